//! Feeds a mixer to Web Audio.

use wasm_bindgen::prelude::*;

use super::Shell;
use crate::platform::audio::SharedMixer;

/// Takes a number of frames, and gives their samples, left and right in turn.
type Mix = Closure<dyn FnMut(usize) -> Vec<f32>>;

#[wasm_bindgen(module = "/src/platform/browser/speaker.js")]
extern "C" {
    type Output;
    #[wasm_bindgen(constructor, catch)]
    fn new(rate: u32, mix: &Mix) -> Result<Output, JsValue>;
    #[wasm_bindgen(method)]
    fn close(this: &Output);
}

pub struct Speaker {
    output: Output,
    _mix: Mix,
}

impl Speaker {
    pub fn open(_shell: &Shell, rate: u32, mixer: SharedMixer) -> Option<Self> {
        let mix = Mix::new(move |count: usize| {
            let mut frames = vec![[0.0; 2]; count];
            mixer.lock().fill(&mut frames);
            frames.into_flattened()
        });
        Some(Self { output: Output::new(rate, &mix).ok()?, _mix: mix })
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.output.close();
    }
}
