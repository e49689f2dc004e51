//! Everything of the game's that lives on the GPU. After a lost device, a new one of these is all that is needed.

use std::path::PathBuf;

use crate::Result;
use crate::game::show::{SCREEN, Show};
use crate::gui::Gui;
use crate::platform::Window;
use crate::render::upscale::Upscale;
use crate::render::{Offscreen, Renderer, SHADER_FILES, View};
use crate::watch::Watch;

pub struct Screen {
    pub renderer: Renderer,
    pub upscale: Upscale,
    /// Made when the overlay first opens.
    pub gui: Option<Gui>,
    shaders: Option<(PathBuf, Watch)>,
}

impl Screen {
    pub fn new(window: &Window) -> Self {
        let gpu = window.gpu();
        // A debug build watches the sources that it was built from.
        let own = cfg!(debug_assertions).then(|| PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("shaders"));
        let folder = std::env::var_os("TWINSCAPE_SHADERS").map(PathBuf::from).or(own);
        Self {
            renderer: Renderer::new(gpu.device(), gpu.queue(), Offscreen::FORMAT),
            upscale: Upscale::new(gpu, SCREEN.as_uvec2().into(), window.format()),
            gui: None,
            shaders: folder.map(|folder| (folder.clone(), Watch::new(SHADER_FILES.map(|(name, _)| folder.join(name))))),
        }
    }

    pub fn reload_saved_shaders(&mut self) -> Result<()> {
        let Some((folder, watch)) = &mut self.shaders else { return Ok(()) };
        if watch.changed() { self.renderer.reload_shaders(folder) } else { Ok(()) }
    }

    pub fn draw(&mut self, target: &wgpu::TextureView, show: &Show, view: &View) -> Result<()> {
        self.renderer.render_then(&self.upscale.picture.view, &show.map, &show.tiles, view, |encoder| {
            self.upscale.draw(encoder, target)
        })
    }
}
