//! The window.

use std::time::Duration;

use web_time::Instant;

use super::backend::Shell;
use super::surface::{Outcome, Surface};
use super::{IN_BROWSER, WindowEvent};
use crate::input::{InputEvent, Key, PadId};
use crate::map::{Image, TileMap};
use crate::render::{DynamicTiles, Gpu, Renderer, View, at_once};
use crate::{Error, Result};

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
    /// Its icon on a desktop.
    pub icon: Option<Image>,
}

impl WindowOptions {
    /// A window on the fastest adapter.
    pub fn new(title: impl Into<String>, size: [u32; 2]) -> Self {
        Self { title: title.into(), size, software: false, icon: None }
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
    /// Before `shell`, so that it is dropped first. It is missing only while it is being replaced.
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
    last_frame: Instant,
    pub(super) shell: Shell,
}

impl Window {
    /// Opens the window and an adapter that can draw into it. In a browser this fails: use [`Self::request`].
    pub fn open(options: &WindowOptions) -> Result<Self> {
        at_once(Self::request(options))?
    }

    /// Opens it on a desktop or in a page; see [`run`](super::run). In a page it is the first `<canvas>`, whose size is
    /// left to CSS.
    pub async fn request(options: &WindowOptions) -> Result<Self> {
        let shell = Shell::open(options)?;
        let surface = Surface::new(&shell, None, options.software).await?;
        Ok(Self {
            gpu: surface.gpu.clone(),
            format: surface.format,
            surface: Some(surface),
            software: options.software,
            renderer: None,
            vsync: true,
            needs_recovery: false,
            failures: 0,
            last_frame: Instant::now(),
            shell,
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
        self.shell.size().map(|side| side.clamp(1, self.gpu.device().limits().max_texture_dimension_2d))
    }

    /// How many pixels the desktop wants for each pixel of a user interface.
    pub fn scale(&self) -> f32 {
        self.shell.scale().max(0.5)
    }

    /// Waits until the last frame has been drawn and the display has room for the next. Call it just before polling, and
    /// no input grows old behind a queue of frames. The price is that the CPU and the GPU take turns, so a program that
    /// needs most of a frame on both should do without. In a page it does nothing.
    pub fn wait_for_turn(&mut self) {
        if let Some(surface) = self.surface.as_mut().filter(|_| !IN_BROWSER && !self.shell.is_hidden()) {
            surface.wait_for_turn();
        }
    }

    /// Hands over every event that is waiting, in order.
    pub fn poll(&mut self, mut take: impl FnMut(WindowEvent)) {
        let _zone = crate::profile::zone("event pump");
        self.shell.poll(&mut take);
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

    /// Sleeps until there is an event for [`Self::poll`], or at most for `longest`. In a page, the next
    /// [`Self::next_frame`] does that instead.
    pub fn wait(&mut self, longest: Duration) {
        self.shell.wait(longest);
    }

    /// Returns the time since the last call. A program in a page must await this between frames: only then does the browser
    /// show a frame, report events and replace a lost device. It does not return while the tab is hidden.
    pub async fn next_frame(&mut self) -> Result<Duration> {
        self.shell.next_frame().await;
        self.replace_lost_device().await?;
        let now = Instant::now();
        Ok(now - std::mem::replace(&mut self.last_frame, now))
    }

    /// Lets `draw` fill the next frame, and shows it. While the window is minimised or its surface is being replaced, or
    /// if the device is lost, this returns false. A lost device is an error only if [`Self::recover`] is not called
    /// before the next frame.
    ///
    /// An error from `draw` is returned, and so is a call that wgpu has refused on the device. The next frame works.
    pub fn frame(&mut self, draw: impl FnOnce(&wgpu::TextureView) -> Result<()>) -> Result<bool> {
        self.frame_of_size(self.shell.size(), draw)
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
            _ if size.contains(&0) || self.shell.is_hidden() => Ok(Outcome::Skipped),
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
                self.shell.idle();
                let format = self.format;
                at_once(self.replace_surface(Some(self.gpu.clone())))??;
                self.needs_recovery |= self.format != format;
                // Unlike a device, a surface may come back at any time, so later frames try again.
                self.count_failure(cause).inspect_err(|_| self.failures = 0)?;
            }
            Outcome::Skipped => self.shell.idle(),
            Outcome::Shown => {}
        }
        refusal.map(|()| false)
    }

    /// Call this before each frame. If the device was lost, it opens a new one. It returns true if the device or the
    /// format is new: make new renderers then. It fails if one new device after another is lost at once.
    pub fn recover(&mut self) -> Result<bool> {
        at_once(self.replace_lost_device())??;
        self.renderer.take_if(|_| self.needs_recovery);
        Ok(std::mem::take(&mut self.needs_recovery))
    }

    async fn replace_lost_device(&mut self) -> Result<()> {
        let Err(cause) = self.gpu.check_lost() else { return Ok(()) };
        self.count_failure(cause)?;
        self.needs_recovery = true;
        self.replace_surface(None).await
    }

    fn count_failure(&mut self, cause: Error) -> Result<()> {
        if self.failures == MOST_FAILURES {
            return Err(cause);
        }
        self.failures += 1;
        Ok(())
    }

    async fn replace_surface(&mut self, gpu: Option<Gpu>) -> Result<()> {
        // A window takes one swapchain at a time.
        self.surface = None;
        let surface = self.surface.insert(Surface::new(&self.shell, gpu, self.software).await?);
        self.gpu = surface.gpu.clone();
        self.format = surface.format;
        Ok(())
    }

    /// Whether frames wait for the display. At first they do.
    pub fn set_vsync(&mut self, vsync: bool) {
        self.vsync = vsync;
    }

    /// Fills the screen, or stops doing so. A page may have to wait for the next key, click or touch.
    pub fn set_fullscreen(&mut self, fullscreen: bool) -> Result<()> {
        self.shell.set_fullscreen(fullscreen)
    }

    /// Changes the title.
    pub fn set_title(&mut self, title: &str) {
        self.shell.set_title(title);
    }

    /// Puts text on the clipboard. A browser that refuses shows it for the user to copy.
    pub fn copy(&mut self, text: &str) -> Result<()> {
        self.shell.copy(text)
    }

    /// Asks for the clipboard's text, which comes as [`WindowEvent::Pasted`]. A browser may ask the user first.
    pub fn paste(&mut self) {
        self.shell.paste();
    }

    /// Whether typing gives [`Event::Text`](crate::input::Event::Text). At first it does not.
    pub fn set_text_input(&mut self, wanted: bool) {
        self.shell.set_text_input(wanted);
    }

    /// The character that the player's layout has on a key, for [`Control::label`](crate::input::Control::label).
    pub fn key_label(&self, key: Key) -> Option<char> {
        self.shell.key_label(key).filter(|letter| !letter.is_control() && !letter.is_whitespace())
    }

    /// Shakes a gamepad with a strength from 0 to 1, if it can be shaken.
    pub fn rumble(&mut self, pad: PadId, strength: f32, length: Duration) {
        self.shell.rumble(pad, strength, length);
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
