//! Lets a window go on after wgpu has refused a frame, as it does when memory runs out.

use twinscape::{Error, Result};

const MOST_IN_A_ROW: u32 = 5;

#[derive(Default)]
pub struct Refusals {
    in_a_row: u32,
}

impl Refusals {
    /// Takes a frame's outcome, and says whether what is on the GPU must be made again. It fails if that has not helped.
    pub fn must_rebuild(&mut self, frame: Result<bool>) -> Result<bool> {
        self.in_a_row = match frame {
            Ok(_) => 0,
            Err(Error::Gpu(_)) if self.in_a_row < MOST_IN_A_ROW => self.in_a_row + 1,
            Err(cause) => return Err(cause),
        };
        Ok(self.in_a_row > 0)
    }
}
