//! A page's canvas and its events.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::input::{Control, Event, Key, PadId, PadStyle};
use crate::platform::{WindowEvent, WindowOptions, failed};
use crate::render::Gpu;
use crate::{Error, Result};

#[wasm_bindgen(module = "/src/platform/browser/shell.js")]
extern "C" {
    type Stage;
    #[wasm_bindgen(constructor)]
    fn new(width: u32, height: u32, keyboard: Keyboard, pointers: Pointers, gamepads: Gamepads, drops: Drops) -> Stage;
    #[wasm_bindgen(method, getter)]
    fn canvas(this: &Stage) -> web_sys::HtmlCanvasElement;
    #[wasm_bindgen(method)]
    fn side(this: &Stage, axis: u32) -> u32;
    #[wasm_bindgen(method)]
    fn scale(this: &Stage) -> f32;
    #[wasm_bindgen(method, js_name = takeReports)]
    fn take_reports(this: &Stage) -> Option<String>;
    #[wasm_bindgen(method, js_name = nextFrame)]
    fn next_frame(this: &Stage, rest_ms: f64) -> js_sys::Promise;
    #[wasm_bindgen(method, js_name = setFullscreen)]
    fn set_fullscreen(this: &Stage, wanted: bool) -> bool;
    #[wasm_bindgen(method, js_name = setTitle)]
    fn set_title(this: &Stage, title: &str);
    #[wasm_bindgen(method)]
    fn copy(this: &Stage, text: &str);
    #[wasm_bindgen(method)]
    fn paste(this: &Stage);
    #[wasm_bindgen(method)]
    fn close(this: &Stage);
    #[wasm_bindgen(js_name = hasWebGpu)]
    fn has_web_gpu() -> bool;
}

#[wasm_bindgen(module = "/src/platform/browser/keyboard.js")]
extern "C" {
    #[derive(Clone)]
    type Keyboard;
    #[wasm_bindgen(constructor)]
    fn new() -> Keyboard;
    #[wasm_bindgen(method)]
    fn label(this: &Keyboard, usage: u16) -> Option<String>;
}

#[wasm_bindgen(module = "/src/platform/browser/pointers.js")]
extern "C" {
    type Pointers;
    #[wasm_bindgen(constructor)]
    fn new() -> Pointers;
}

#[wasm_bindgen(module = "/src/platform/browser/gamepads.js")]
extern "C" {
    type Gamepads;
    #[wasm_bindgen(constructor)]
    fn new() -> Gamepads;
    fn rumble(pad: u32, strength: f32, milliseconds: f64);
    fn names() -> Vec<String>;
}

#[wasm_bindgen(module = "/src/platform/browser/drops.js")]
extern "C" {
    #[derive(Clone)]
    type Drops;
    #[wasm_bindgen(constructor)]
    fn new() -> Drops;
    #[wasm_bindgen(method, js_name = takeContent)]
    fn take_content(this: &Drops) -> Vec<u8>;
}

/// What the scripts have seen. Controls have the names of a bindings file.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Report {
    Key { usage: u16, down: bool, repeat: bool },
    Text { text: String },
    Motion { position: [f32; 2], delta: [f32; 2] },
    Wheel { notches: f32 },
    Control { name: String, value: f32, pad: Option<u32> },
    PadAdded { pad: u32, name: String },
    PadRemoved { pad: u32 },
    FocusLost,
    Exposed,
    LeftFullscreen,
    Files { paths: Vec<PathBuf> },
    Refused { cause: String },
    Pasted { text: Option<String> },
}

pub struct Shell {
    stage: Stage,
    keyboard: Keyboard,
    drops: Drops,
    wants_text: bool,
    /// How long the next frame may wait for an event.
    rest: Duration,
}

pub fn gamepad_names() -> Result<Vec<String>> {
    Ok(names())
}

impl Shell {
    pub fn open(options: &WindowOptions) -> Result<Self> {
        if !has_web_gpu() {
            return Err(Error::Gpu("this browser offers no WebGPU".to_owned()));
        }
        let keyboard = Keyboard::new();
        let drops = Drops::new();
        let [width, height] = options.size;
        let stage = Stage::new(width, height, keyboard.clone(), Pointers::new(), Gamepads::new(), drops.clone());
        stage.set_title(&options.title);
        Ok(Self { stage, keyboard, drops, wants_text: false, rest: Duration::ZERO })
    }

    pub fn surface(&self, _software: bool) -> Result<wgpu::Surface<'static>> {
        let surface = Gpu::instance().create_surface(wgpu::SurfaceTarget::Canvas(self.stage.canvas()));
        surface.map_err(|cause| failed("the canvas takes no WebGPU", cause))
    }

    pub fn size(&self) -> [u32; 2] {
        [0, 1].map(|axis| self.stage.side(axis))
    }

    pub fn scale(&self) -> f32 {
        self.stage.scale()
    }

    /// A hidden tab gets no frames at all.
    pub fn is_hidden(&self) -> bool {
        false
    }

    pub fn poll(&mut self, take: &mut dyn FnMut(WindowEvent)) {
        let Some(lines) = self.stage.take_reports() else { return };
        for (milliseconds, report) in lines.lines().filter_map(|line| serde_json::from_str::<(f64, Report)>(line).ok())
        {
            self.translate(report, Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default(), take);
        }
    }

    fn translate(&self, report: Report, time: Duration, take: &mut dyn FnMut(WindowEvent)) {
        let mut input = |event: Event| take(WindowEvent::Input(event.at(time)));
        match report {
            Report::Key { usage, down, repeat } => {
                Key::from_usage(usage).map(|key| Event::Key { key, down, repeat }).into_iter().for_each(input)
            }
            Report::Text { text } => text.chars().filter(|_| self.wants_text).map(Event::Text).for_each(input),
            Report::Motion { position, delta } => input(Event::MouseMotion { position, delta }),
            Report::Wheel { notches } => input(Event::Wheel(notches)),
            Report::Control { name, value, pad } => match (name.parse(), pad.map(PadId)) {
                (Ok(Control::Mouse(button)), _) => input(Event::MouseButton(button, value > 0.5)),
                (Ok(Control::Button(button)), Some(pad)) => input(Event::PadButton(pad, button, value > 0.5)),
                (Ok(Control::Axis(axis)), Some(pad)) => input(Event::PadAxis(pad, axis, value)),
                _ => {}
            },
            Report::PadAdded { pad, name } => {
                let identity = BuildHasherDefault::<DefaultHasher>::new().hash_one((pad, &name));
                input(Event::PadAdded { pad: PadId(pad), identity, style: style(&name) });
            }
            Report::PadRemoved { pad } => input(Event::PadRemoved(PadId(pad))),
            Report::FocusLost => input(Event::FocusLost),
            Report::Exposed => take(WindowEvent::Exposed),
            Report::LeftFullscreen => take(WindowEvent::LeftFullscreen),
            Report::Files { paths } => {
                let files = paths.into_iter().map(|path| (path, self.drops.take_content()));
                take(WindowEvent::Received(Ok(files.collect())));
            }
            Report::Refused { cause } => take(WindowEvent::Received(Err(Error::Invalid(cause)))),
            Report::Pasted { text } => take(WindowEvent::Pasted(text.ok_or_else(|| {
                failed("the clipboard cannot be read", "the browser allows it only for Control+V or Command+V")
            }))),
        }
    }

    pub fn wait(&mut self, longest: Duration) {
        self.rest = longest;
    }

    /// The browser sets the pace, so nothing can spin.
    pub fn idle(&mut self) {}

    pub async fn next_frame(&mut self) {
        drop(JsFuture::from(self.stage.next_frame(milliseconds(std::mem::take(&mut self.rest)))).await);
    }

    pub fn set_fullscreen(&mut self, fullscreen: bool) -> Result<()> {
        let is_allowed = self.stage.set_fullscreen(fullscreen);
        is_allowed.then_some(()).ok_or_else(|| failed("fullscreen is not available", "the browser does not allow it"))
    }

    pub fn set_title(&mut self, title: &str) {
        self.stage.set_title(title);
    }

    pub fn copy(&mut self, text: &str) -> Result<()> {
        self.stage.copy(text);
        Ok(())
    }

    pub fn paste(&mut self) {
        self.stage.paste();
    }

    pub fn set_text_input(&mut self, wanted: bool) {
        self.wants_text = wanted;
    }

    pub fn key_label(&self, key: Key) -> Option<char> {
        self.keyboard.label(key.usage())?.parse().ok()
    }

    pub fn rumble(&mut self, pad: PadId, strength: f32, length: Duration) {
        rumble(pad.0, strength, milliseconds(length));
    }
}

impl Drop for Shell {
    fn drop(&mut self) {
        self.stage.close();
    }
}

fn milliseconds(length: Duration) -> f64 {
    length.as_millis().min(1 << 30) as f64
}

/// Browsers put the maker's USB id or the model into a pad's name.
fn style(name: &str) -> PadStyle {
    let name = name.to_lowercase();
    let has = |words: [&str; 3]| words.iter().any(|word| name.contains(word));
    if has(["054c", "dualshock", "dualsense"]) {
        PadStyle::PlayStation
    } else if has(["057e", "pro controller", "joy-con"]) {
        PadStyle::Nintendo
    } else {
        PadStyle::Xbox
    }
}
