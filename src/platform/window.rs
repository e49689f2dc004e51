//! The window.

use std::time::Duration;

use sdl3::keyboard::Scancode;

use super::gamepads::Gamepads;
use super::surface::{Outcome, Surface};
use super::{WindowEvent, events, failed};
use crate::input::{Key, PadId};
use crate::render::Gpu;
use crate::{Error, Result};

/// How long a frame that cannot be shown waits, so that a hidden window does not spin.
const IDLE: Duration = Duration::from_millis(10);

/// How a window opens.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WindowOptions {
    /// Its title.
    pub title: String,
    /// Its size, before any scaling by the desktop.
    pub size: [u32; 2],
    /// Forces the software adapter.
    pub software: bool,
}

impl WindowOptions {
    /// A window on the fastest adapter.
    pub fn new(title: impl Into<String>, size: [u32; 2]) -> Self {
        Self { title: title.into(), size, software: false }
    }
}

/// A resizable window that wgpu draws into. A program has one, on its main thread.
pub struct Window {
    /// Before `window`, so that it is dropped first. It is missing only while it is being replaced.
    pub(super) surface: Option<Surface>,
    gpu: Gpu,
    format: wgpu::TextureFormat,
    software: bool,
    vsync: bool,
    gamepads: Gamepads,
    pump: sdl3::EventPump,
    pub(super) window: sdl3::video::Window,
    pub(super) sdl: sdl3::Sdl,
}

impl Window {
    /// Opens the window and an adapter that can draw into it.
    pub fn open(options: &WindowOptions) -> Result<Self> {
        const NO_DISPLAY: &str = "there is no display to open a window on";
        let sdl = sdl3::init().map_err(|cause| failed("SDL did not start", cause))?;
        let video = sdl.video().map_err(|cause| failed(NO_DISPLAY, cause))?;
        // These drivers have no window handle, and asking for one panics.
        if let driver @ ("dummy" | "offscreen" | "evdev" | "kmsdrm") = video.current_video_driver() {
            return Err(Error::Platform(format!(
                "{NO_DISPLAY}: SDL found only its \"{driver}\" driver; is DISPLAY or WAYLAND_DISPLAY set?"
            )));
        }
        let mut builder = video.window(&options.title, options.size[0], options.size[1]);
        builder.position_centered().resizable().high_pixel_density();
        if cfg!(target_os = "macos") {
            builder.metal_view();
        }
        let window = builder.build().map_err(|cause| failed("the window did not open", cause))?;
        let surface = Surface::new(&window, None, options.software)?;
        Ok(Self {
            gpu: surface.gpu.clone(),
            format: surface.format,
            surface: Some(surface),
            software: options.software,
            vsync: true,
            gamepads: Gamepads::new(&sdl),
            pump: sdl.event_pump().map_err(|cause| failed("SDL gives no events", cause))?,
            window,
            sdl,
        })
    }

    /// The adapter that draws into it.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The format of its frames, for [`Renderer::new`](crate::render::Renderer::new).
    pub fn format(&self) -> wgpu::TextureFormat {
        self.format
    }

    /// Its size in pixels: at least 1×1, and at most the largest texture.
    pub fn size(&self) -> [u32; 2] {
        let (width, height) = self.window.size_in_pixels();
        [width, height].map(|side| side.clamp(1, self.gpu.device().limits().max_texture_dimension_2d))
    }

    /// How many pixels the desktop wants for each pixel of a user interface.
    pub fn scale(&self) -> f32 {
        self.window.display_scale().max(0.5)
    }

    /// Hands over every event that is waiting, in order.
    pub fn poll(&mut self, mut take: impl FnMut(WindowEvent)) {
        let _zone = crate::profile::zone("event pump");
        while let Some(event) = self.pump.poll_event() {
            events::translate(event, self.window.pixel_density(), &mut self.gamepads, &mut take);
        }
    }

    /// Lets `draw` fill the next frame, and shows it. While the window is hidden or its surface is being replaced,
    /// this returns false without calling `draw`.
    pub fn frame(&mut self, draw: impl FnOnce(&wgpu::TextureView) -> Result<()>) -> Result<bool> {
        let ((width, height), size) = (self.window.size_in_pixels(), self.size());
        let outcome = match &mut self.surface {
            _ if width == 0 || height == 0 || self.window.is_minimized() => Outcome::Skipped,
            Some(surface) => surface.frame(size, self.vsync, draw)?,
            None => Outcome::Lost,
        };
        if matches!(outcome, Outcome::Shown) {
            return Ok(true);
        }
        // A lost device looks like a surface with no frame to give, and says what it is only when it is polled.
        drop(self.gpu.device().poll(wgpu::PollType::Poll));
        self.gpu.check()?;
        match outcome {
            Outcome::Lost => self.replace_surface(Some(self.gpu.clone()))?,
            _ => std::thread::sleep(IDLE),
        }
        Ok(false)
    }

    /// If the device was lost or failed, opens a new one and returns true. Make new renderers then.
    pub fn recover(&mut self) -> Result<bool> {
        let failed = self.gpu.check().is_err();
        if failed {
            self.replace_surface(None)?;
        }
        Ok(failed)
    }

    fn replace_surface(&mut self, gpu: Option<Gpu>) -> Result<()> {
        // A window takes one swapchain at a time.
        self.surface = None;
        let surface = self.surface.insert(Surface::new(&self.window, gpu, self.software)?);
        (self.gpu, self.format) = (surface.gpu.clone(), surface.format);
        Ok(())
    }

    /// Whether frames wait for the display. At first they do.
    pub fn set_vsync(&mut self, vsync: bool) {
        self.vsync = vsync;
    }

    /// Fills the screen, or stops doing so.
    pub fn set_fullscreen(&mut self, fullscreen: bool) -> Result<()> {
        self.window.set_fullscreen(fullscreen).map_err(|cause| failed("fullscreen is not available", cause))
    }

    /// Changes the title.
    pub fn set_title(&mut self, title: &str) {
        drop(self.window.set_title(title));
    }

    /// Whether typing gives [`Event::Text`](crate::input::Event::Text). At first it does not.
    pub fn set_text_input(&mut self, wanted: bool) {
        let input = self.window.subsystem().text_input();
        if wanted { input.start(&self.window) } else { input.stop(&self.window) }
    }

    /// The character that the player's layout has on a key, for [`Control::label`](crate::input::Control::label).
    pub fn key_label(&self, key: Key) -> Option<char> {
        let code = Scancode::from_i32(key.usage().into())?;
        #[allow(unsafe_code)]
        // SAFETY: this takes plain numbers, and runs on SDL's thread. The safe wrapper drops non-ASCII characters.
        let symbol = unsafe {
            sdl3::sys::keyboard::SDL_GetKeyFromScancode(code.into(), sdl3::sys::keycode::SDL_KMOD_NONE, false)
        };
        char::from_u32(symbol.0).filter(|letter| !letter.is_control() && !letter.is_whitespace())
    }

    /// Shakes a gamepad with a strength from 0 to 1, if it can be shaken.
    pub fn rumble(&mut self, pad: PadId, strength: f32, length: Duration) {
        self.gamepads.rumble(pad, strength, length);
    }
}
