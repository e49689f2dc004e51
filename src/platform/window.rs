//! The window.

use std::time::Duration;

use sdl3::keyboard::Scancode;

use super::gamepads::Gamepads;
use super::surface::{Outcome, Surface};
use super::{WindowEvent, events, failed};
use crate::input::{InputEvent, Key, PadId};
use crate::map::TileMap;
use crate::render::{DynamicTiles, Gpu, Renderer, View};
use crate::{Error, Result};

/// How long a frame that cannot be shown waits, so that a hidden window does not spin.
const IDLE: Duration = Duration::from_millis(10);
/// How much longer it waits for an event while the window is minimised.
const REST: Duration = Duration::from_millis(100);

/// It is an error when this many devices or surfaces in a row have been lost before showing a frame.
const MOST_FAILURES: u32 = 5;

/// How a window opens.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WindowOptions {
    /// Its title.
    pub title: String,
    /// Its size in the desktop's units: points on macOS and Wayland, pixels on Windows and X11.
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
///
/// ```standalone_crate
/// use twinscape::{map::*, platform::*, render::*};
///
/// # let _display = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support/doc_display.rs"));
/// let map = TileMap::open("assets/levels/template.tmx")?;
/// let mut window = Window::open(&WindowOptions::new("Cave", [1280, 720]))?;
/// while window.pump(|_| {}) {
///     let view = View::new(Camera::fitting(map.bounds(), window.size()));
///     window.show(&map, &DynamicTiles::new(), &[view])?;
/// #   break;
/// }
/// # Ok::<(), twinscape::Error>(())
/// ```
///
/// A program that draws more than a map uses [`Self::poll`], [`Self::recover`] and [`Self::frame`] instead.
pub struct Window {
    /// Before `window`, so that it is dropped first. It is missing only while it is being replaced.
    pub(super) surface: Option<Surface>,
    gpu: Gpu,
    format: wgpu::TextureFormat,
    /// The one that `show` uses.
    renderer: Option<Renderer>,
    software: bool,
    vsync: bool,
    /// Whether `frame` has met a change that renderers must follow, and `recover` has not yet reported it.
    needs_recovery: bool,
    failures: u32,
    gamepads: Gamepads,
    pump: sdl3::EventPump,
    window: sdl3::video::Window,
    pub(super) sdl: sdl3::Sdl,
}

impl Window {
    /// Opens the window and an adapter that can draw into it.
    pub fn open(options: &WindowOptions) -> Result<Self> {
        const NO_DISPLAY: &str = "there is no display to open a window on";
        let sdl = sdl3::init().map_err(|cause| failed("SDL did not start", cause))?;
        let video = sdl.video().map_err(|cause| failed(NO_DISPLAY, cause))?;
        // Other drivers have no window handle, and asking for one panics.
        let driver = video.current_video_driver();
        if !["x11", "wayland", "windows", "cocoa"].contains(&driver) {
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
            renderer: None,
            vsync: true,
            needs_recovery: false,
            failures: 0,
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

    /// A new renderer for its frames.
    pub fn renderer(&self) -> Renderer {
        Renderer::new(self.gpu.device(), self.gpu.queue(), self.format)
    }

    /// The format of its frames.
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

    /// Waits until the last frame has been drawn and the display has room for the next. Call it just before polling, and
    /// no input grows old behind a queue of frames. The price is that the CPU and the GPU take turns, so a program that
    /// needs most of a frame on both should do without.
    pub fn wait_for_turn(&mut self) {
        if let Some(surface) = self.surface.as_mut().filter(|_| !self.window.is_minimized()) {
            surface.wait_for_turn();
        }
    }

    /// Hands over every event that is waiting, in order.
    pub fn poll(&mut self, mut take: impl FnMut(WindowEvent)) {
        let _zone = crate::profile::zone("event pump");
        while let Some(event) = self.pump.poll_event() {
            events::translate(event, self.window.pixel_density(), &mut self.gamepads, &mut take);
        }
    }

    /// Hands over only the input that is waiting, and returns false if the user has asked to close the window.
    pub fn pump(&mut self, mut take: impl FnMut(InputEvent)) -> bool {
        let mut open = true;
        self.poll(|event| match event {
            WindowEvent::Input(input) => take(input),
            other => open &= other != WindowEvent::Quit,
        });
        open
    }

    /// Shows a frame of `map`: the first view over the whole window, and any others as [insets](View::at). It keeps a
    /// renderer for that, and replaces it when the device is lost. It returns what [`Self::frame`] does.
    pub fn show(&mut self, map: &TileMap, dynamic: &DynamicTiles, views: &[View]) -> Result<bool> {
        self.recover()?;
        let mut renderer = self.renderer.take().unwrap_or_else(|| self.renderer());
        let shown = self.frame(|target| renderer.render_views(target, map, dynamic, views));
        // Uploads are lost with a frame that wgpu refuses.
        self.renderer = (!matches!(shown, Err(Error::Gpu(_)))).then_some(renderer);
        shown
    }

    /// Sleeps until there is an event for [`Self::poll`], or at most for `longest`.
    pub fn wait(&mut self, longest: Duration) {
        #[allow(unsafe_code)]
        // SAFETY: this is SDL's thread. Given no place for the event, it leaves it in the queue.
        unsafe {
            sdl3::sys::events::SDL_WaitEventTimeout(std::ptr::null_mut(), longest.as_millis().min(1 << 30) as i32)
        };
    }

    /// Lets `draw` fill the next frame, and shows it. While the window is minimised or its surface is being replaced, or
    /// if the device is lost, this returns false. A lost device is an error only if [`Self::recover`] is not called
    /// before the next frame.
    ///
    /// An error from `draw` is returned, and so is a call that wgpu has refused on the device. The next frame works.
    pub fn frame(&mut self, draw: impl FnOnce(&wgpu::TextureView) -> Result<()>) -> Result<bool> {
        let (width, height) = self.window.size_in_pixels();
        self.frame_of_size([width, height], draw)
    }

    pub(super) fn frame_of_size(
        &mut self,
        size: [u32; 2],
        draw: impl FnOnce(&wgpu::TextureView) -> Result<()>,
    ) -> Result<bool> {
        if self.needs_recovery {
            self.gpu.check_lost()?;
        }
        let most = self.gpu.device().limits().max_texture_dimension_2d;
        let outcome = match &mut self.surface {
            _ if size.contains(&0) || self.window.is_minimized() => Ok(Outcome::Skipped),
            Some(surface) => surface.frame(size.map(|side| side.min(most)), self.vsync, draw),
            None => Ok(Outcome::lost()),
        };
        // Where `draw` has failed, a refusal waits for the next frame.
        let refusal = if outcome.is_ok() { self.gpu.take_error() } else { Ok(()) };
        if matches!(outcome, Ok(Outcome::Shown)) && refusal.is_ok() && self.gpu.check_lost().is_ok() {
            self.failures = 0;
            return Ok(true);
        }
        // A lost device can look like any other failure, or like a surface with no frame to give.
        if self.gpu.wait().is_err_and(|cause| cause.is_device_lost()) {
            self.needs_recovery = true;
            return Ok(false);
        }
        match outcome? {
            Outcome::Lost(cause) => {
                std::thread::sleep(IDLE);
                let format = self.format;
                self.replace_surface(Some(self.gpu.clone()))?;
                self.needs_recovery |= self.format != format;
                // Unlike a device, a surface may come back at any time, so later frames try again.
                self.count_failure(cause).inspect_err(|_| self.failures = 0)?;
            }
            Outcome::Skipped => {
                std::thread::sleep(IDLE);
                if self.window.is_minimized() {
                    self.wait(REST);
                }
            }
            Outcome::Shown => {}
        }
        refusal.map(|()| false)
    }

    /// Call this before each frame. If the device was lost, it opens a new one. It returns true if the device or the
    /// format is new: make new renderers then. It fails if one new device after another is lost at once.
    pub fn recover(&mut self) -> Result<bool> {
        if let Err(cause) = self.gpu.check_lost() {
            self.count_failure(cause)?;
            self.needs_recovery = true;
            self.replace_surface(None)?;
        }
        self.renderer.take_if(|_| self.needs_recovery);
        Ok(std::mem::take(&mut self.needs_recovery))
    }

    fn count_failure(&mut self, cause: Error) -> Result<()> {
        if self.failures == MOST_FAILURES {
            return Err(cause);
        }
        self.failures += 1;
        Ok(())
    }

    fn replace_surface(&mut self, gpu: Option<Gpu>) -> Result<()> {
        // A window takes one swapchain at a time.
        self.surface = None;
        let surface = self.surface.insert(Surface::new(&self.window, gpu, self.software)?);
        self.gpu = surface.gpu.clone();
        self.format = surface.format;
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

impl std::fmt::Debug for Window {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Window")
            .field("size", &self.size())
            .field("format", &self.format)
            .finish_non_exhaustive()
    }
}
