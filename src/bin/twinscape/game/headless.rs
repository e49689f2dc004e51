//! Pictures of a level that is played with no window: a screenshot, or an animated PNG.

use std::path::Path;

use super::present::hints::{Hints, PromptDevice};
use super::present::{Presenter, SCREEN};
use super::rules::{MOST_PLAYERS, RATE, Stage};
use super::{Level, controls};
use twinscape::ErrorContext;
use twinscape::map::Image;
use twinscape::render::{Capture, Gpu};
use twinscape::{Result, files};

const TICKS_PER_FRAME: u64 = 3;
/// A minute. Frames are kept until the end, since the file begins with their number.
const MOST_FRAMES: usize = 1200;

pub struct HeadlessRenderer {
    presenter: Presenter,
    hints: Hints,
    capture: Capture,
    frames: Option<Vec<Image>>,
}

impl HeadlessRenderer {
    pub fn new(gpu: &Gpu, level: Level, stage: &Stage, animated: bool) -> Result<Self> {
        let hints =
            Hints::new(&level.layout, &controls::defaults()?, &[PromptDevice::KEYBOARD; MOST_PLAYERS], false, &|_| {
                None
            });
        Ok(Self {
            presenter: Presenter::new(level, stage)?,
            hints,
            capture: Capture::new(gpu),
            frames: animated.then(Vec::new),
        })
    }

    /// Follows the stage by one tick.
    pub fn tick(&mut self, stage: &Stage) -> Result<()> {
        self.presenter.tick(stage);
        match self.frames.as_ref().map(Vec::len) {
            Some(MOST_FRAMES) => bail!("an animation lasts at most a minute"),
            Some(_) if stage.ticks.0.is_multiple_of(TICKS_PER_FRAME) => {
                let frame = self.picture(stage)?;
                self.frames.get_or_insert_default().push(frame);
            }
            _ => {}
        }
        Ok(())
    }

    pub fn picture(&mut self, stage: &Stage) -> Result<Image> {
        let view = self.presenter.compose(stage, 1.0);
        self.presenter.compose_hud(stage, &view, &self.hints, 1.0);
        self.capture.picture(&self.presenter.map, &self.presenter.tiles, &view)
    }

    /// Each frame holds only the pixels that changed, which keeps the file small.
    pub fn save_animation(&self, path: &Path) -> Result<()> {
        let frames = self.frames.as_deref().unwrap_or_default();
        let write = |file: &mut dyn std::io::Write| -> Result<(), png::EncodingError> {
            let mut encoder = png::Encoder::new(std::io::BufWriter::new(file), SCREEN.x as u32, SCREEN.y as u32);
            encoder.set_color(png::ColorType::Rgba);
            encoder.set_filter(png::Filter::NoFilter);
            encoder.set_animated(frames.len() as u32, 0)?;
            encoder.set_frame_delay(TICKS_PER_FRAME as u16, RATE as u16)?;
            encoder.set_blend_op(png::BlendOp::Over)?;
            let mut writer = encoder.write_header()?;
            let mut shown = vec![[0; 4]; SCREEN.element_product() as usize];
            for frame in frames {
                let pixels = frame.rgba().as_chunks().0.iter().zip(&mut shown);
                let changes: Vec<[u8; 4]> =
                    pixels.map(|(&new, old)| if std::mem::replace(old, new) == new { [0; 4] } else { new }).collect();
                writer.write_image_data(changes.as_flattened())?;
            }
            writer.finish()
        };
        files::write_atomically(path, |file| write(file).in_file(path))
    }
}
