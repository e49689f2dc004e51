//! What a level that is played with no window leaves: a report, a screenshot, or an animated PNG.

use std::io::BufWriter;
use std::path::Path;

use super::present::captions::{Captions, PromptDevice};
use super::present::{Presenter, SCREEN};
use super::rules::{MOST_PLAYERS, RATE, Stage};
use super::{Act, Level, controls};
use twinscape::ErrorContext;
use twinscape::map::Image;
use twinscape::render::{Capture, Gpu};
use twinscape::sim::{Script, Simulation, Tick};
use twinscape::{Result, files};

const TICKS_PER_FRAME: u64 = 3;

pub fn report(stage: &Stage) -> String {
    format!(r#"{{"won":{},"ticks":{},"hash":"{:016x}"}}"#, stage.progress().won, stage.ticks, stage.hash())
}

pub struct HeadlessRenderer {
    presenter: Presenter,
    captions: Captions,
    capture: Capture,
}

impl HeadlessRenderer {
    pub fn new(gpu: &Gpu, level: Level, stage: &Stage) -> Result<Self> {
        let captions = Captions::new(
            &level.layout,
            &controls::defaults()?,
            &[PromptDevice::KEYBOARD; MOST_PLAYERS],
            false,
            &|_| None,
        );
        Ok(Self { presenter: Presenter::new(level, stage)?, captions, capture: Capture::new(gpu) })
    }

    /// Follows the stage by one tick.
    pub fn tick(&mut self, stage: &Stage) {
        self.presenter.tick(stage);
    }

    pub fn picture(&mut self, stage: &Stage) -> Result<Image> {
        let view = self.presenter.compose(stage, 1.0);
        self.presenter.compose_hud(stage, &view, &self.captions, 1.0);
        self.capture.picture(&self.presenter.map, &self.presenter.tiles, &view)
    }
}

/// Plays a script for `length` ticks into an animated PNG. The file begins with its number of frames, so the length
/// must be known for each frame to be written as it is drawn. A frame holds only the pixels that changed.
pub fn save_animation(gpu: &Gpu, level: Level, script: &Script<Act>, length: Tick, path: &Path) -> Result<()> {
    let mut stage = Stage::begin(&level.layout)?;
    let mut renderer = HeadlessRenderer::new(gpu, level, &stage)?;
    let frames = (length.0 / TICKS_PER_FRAME).max(1);
    files::write_atomically(path, |file| {
        let mut encoder = png::Encoder::new(BufWriter::new(file), SCREEN.x as u32, SCREEN.y as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_animated(frames as u32, 0).in_file(path)?;
        encoder.set_frame_delay(TICKS_PER_FRAME as u16, RATE as u16).in_file(path)?;
        encoder.set_blend_op(png::BlendOp::Over).in_file(path)?;
        let mut writer = encoder.write_header().in_file(path)?;
        let mut shown = vec![[0; 4]; SCREEN.element_product() as usize];
        for _ in 0..frames {
            for _ in 0..TICKS_PER_FRAME.min(length.0) {
                stage.step(&script.events_after(stage.ticks).collect::<Vec<_>>());
                renderer.tick(&stage);
            }
            let frame = renderer.picture(&stage)?;
            let pixels = frame.rgba().as_chunks().0.iter().zip(&mut shown);
            let changes: Vec<[u8; 4]> =
                pixels.map(|(&new, old)| if std::mem::replace(old, new) == new { [0; 4] } else { new }).collect();
            writer.write_image_data(changes.as_flattened()).in_file(path)?;
        }
        writer.finish().in_file(path)
    })
}
