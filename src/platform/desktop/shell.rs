//! SDL's window and its events.

use std::time::Duration;

use sdl3::event::Event;
use sdl3::keyboard::{Keycode, Mod, Scancode};
use sdl3::pixels::PixelFormat;

use super::events;
use super::gamepads::Gamepads;
use crate::input::{Key, PadId};
use crate::map::Image;
use crate::platform::{WindowEvent, WindowOptions, failed};
use crate::render::Gpu;
use crate::{Error, Result};

/// How long a frame that cannot be shown waits, so that a hidden window does not spin.
const IDLE: Duration = Duration::from_millis(10);
/// How much longer it waits for an event while the window is minimised.
const REST: Duration = Duration::from_millis(100);

pub struct Shell {
    gamepads: Gamepads,
    wants_paste: bool,
    pump: sdl3::EventPump,
    window: sdl3::video::Window,
    pub(super) sdl: sdl3::Sdl,
}

impl Shell {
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
        if driver == "cocoa" {
            builder.metal_view();
        }
        let mut window = builder.build().map_err(|cause| failed("the window did not open", cause))?;
        options.icon.iter().for_each(|icon| set_icon(&mut window, icon));
        let gamepads = Gamepads::new(&sdl);
        Ok(Self {
            gamepads,
            wants_paste: false,
            pump: sdl.event_pump().map_err(|cause| failed("SDL gives no events", cause))?,
            window,
            sdl,
        })
    }

    /// The caller must drop it before this shell.
    pub fn surface(&self, software: bool) -> Result<wgpu::Surface<'static>> {
        #[allow(unsafe_code)]
        // SAFETY: the handles are those of a live window, which `Window` drops after this surface.
        let surface = unsafe {
            let target = wgpu::SurfaceTargetUnsafe::from_display_and_window(&self.window, &self.window);
            Gpu::instance().create_surface_unsafe(target.map_err(|cause| failed("the window has no handle", cause))?)
        };
        surface.map_err(|_| Gpu::no_adapter(software))
    }

    pub fn size(&self) -> [u32; 2] {
        self.window.size_in_pixels().into()
    }

    pub fn scale(&self) -> f32 {
        self.window.display_scale()
    }

    pub fn is_hidden(&self) -> bool {
        self.window.is_minimized()
    }

    pub fn poll(&mut self, take: &mut dyn FnMut(WindowEvent)) {
        while let Some(event) = self.pump.poll_event() {
            if let Event::KeyDown { keycode: Some(Keycode::V), keymod, repeat: false, .. } = event {
                self.wants_paste |= keymod.intersects(Mod::LCTRLMOD | Mod::RCTRLMOD | Mod::LGUIMOD | Mod::RGUIMOD);
            }
            events::translate(event, self.window.pixel_density(), &mut self.gamepads, take);
        }
        if std::mem::take(&mut self.wants_paste) {
            let text = self.window.subsystem().clipboard().clipboard_text();
            take(WindowEvent::Pasted(text.map_err(|cause| failed("the clipboard cannot be read", cause))));
        }
    }

    pub fn wait(&mut self, longest: Duration) {
        #[allow(unsafe_code)]
        // SAFETY: this is SDL's thread. Given no place for the event, it leaves it in the queue.
        unsafe {
            sdl3::sys::events::SDL_WaitEventTimeout(std::ptr::null_mut(), longest.as_millis().min(1 << 30) as i32)
        };
    }

    /// Takes the place of a frame that could not be shown.
    pub fn idle(&mut self) {
        std::thread::sleep(IDLE);
        if self.is_hidden() {
            self.wait(REST);
        }
    }

    /// Presenting sets the pace here.
    pub async fn next_frame(&mut self) {}

    pub fn set_fullscreen(&mut self, fullscreen: bool) -> Result<()> {
        self.window.set_fullscreen(fullscreen).map_err(|cause| failed("fullscreen is not available", cause))
    }

    pub fn set_title(&mut self, title: &str) {
        drop(self.window.set_title(title));
    }

    pub fn copy(&mut self, text: &str) -> Result<()> {
        // SDL's wrapper panics on a null.
        let copied = self.window.subsystem().clipboard().set_clipboard_text(&text.replace('\0', ""));
        copied.map_err(|cause| failed("the clipboard cannot be written", cause))
    }

    pub fn paste(&mut self) {
        self.wants_paste = true;
    }

    pub fn set_text_input(&mut self, wanted: bool) {
        let input = self.window.subsystem().text_input();
        if wanted { input.start(&self.window) } else { input.stop(&self.window) }
    }

    pub fn key_label(&self, key: Key) -> Option<char> {
        let code = Scancode::from_i32(key.usage().into())?;
        #[allow(unsafe_code)]
        // SAFETY: this takes plain numbers, and runs on SDL's thread. The safe wrapper drops non-ASCII characters.
        let symbol = unsafe {
            sdl3::sys::keyboard::SDL_GetKeyFromScancode(code.into(), sdl3::sys::keycode::SDL_KMOD_NONE, false)
        };
        char::from_u32(symbol.0)
    }

    pub fn rumble(&mut self, pad: PadId, strength: f32, length: Duration) {
        self.gamepads.rumble(pad, strength, length);
    }
}

/// Not every desktop takes one.
fn set_icon(window: &mut sdl3::video::Window, icon: &Image) {
    let mut pixels = icon.rgba().to_vec();
    let width = icon.width();
    if let Ok(picture) =
        sdl3::surface::Surface::from_data(&mut pixels, width, icon.height(), width * 4, PixelFormat::RGBA32)
    {
        window.set_icon(picture);
    }
}
