//! Everything of the game's that lives on the GPU. After a lost device, a new one of these is all that is needed.

use std::path::PathBuf;

use twinscape::Result;
use twinscape::files::Watcher;
use twinscape::map::TileMap;
use twinscape::platform::Window;
use twinscape::render::{DynamicTiles, Offscreen, Renderer, Scaling, Upscaler, View};

use crate::game::present::SCREEN;
use crate::gui::Gui;

pub struct Screen {
    pub renderer: Renderer,
    /// The frame at the game's own size.
    pub picture: Offscreen,
    pub upscaler: Upscaler,
    /// Made when the overlay first opens.
    pub gui: Option<Gui>,
    shaders: Option<(PathBuf, Watcher)>,
}

impl Screen {
    pub fn new(window: &Window) -> Result<Self> {
        let gpu = window.gpu();
        // A debug build watches the sources that it was built from.
        let own = cfg!(debug_assertions).then(|| PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("shaders"));
        let folder = std::env::var_os("TWINSCAPE_SHADERS").map(PathBuf::from).or(own);
        let watched = |folder: PathBuf| {
            let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
            (folder, Watcher::new(files))
        };
        let picture = Offscreen::new(gpu.device(), gpu.queue(), SCREEN.as_uvec2().into())?;
        Ok(Self {
            renderer: Renderer::new(gpu.device(), gpu.queue(), Offscreen::FORMAT),
            upscaler: Upscaler::new(&picture, window.format(), Scaling::Fit),
            picture,
            gui: None,
            shaders: folder.map(watched),
        })
    }

    pub fn reload_saved_shaders(&mut self) -> Result<()> {
        let Some((folder, watcher)) = &mut self.shaders else { return Ok(()) };
        if watcher.changed() { self.renderer.context().reload_shaders(folder) } else { Ok(()) }
    }

    pub fn draw(&mut self, target: &wgpu::TextureView, map: &TileMap, tiles: &DynamicTiles, view: &View) -> Result<()> {
        let upscale = |encoder: &mut wgpu::CommandEncoder| self.upscaler.draw(encoder, target);
        self.renderer.render_then(self.picture.view(), map, tiles, view, upscale)
    }
}
