//! The window that the game and the viewer open.

use twinscape::platform::WindowOptions;

use crate::game::assets;

pub fn options(software: bool) -> WindowOptions {
    let mut options = WindowOptions::new("Twinscape", [1280, 720]);
    options.software = software;
    options.icon = assets::image("assets/art/icon.png").ok();
    options
}
