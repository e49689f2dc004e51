//! A window on any map: pan, zoom, switch reality, toggle layers, inspect, paint terrain, and reload on save.

mod brush;
mod bundle;
mod document;
mod panel;
#[cfg(test)]
mod tests;
mod tools;

use std::path::PathBuf;
use std::time::Duration;

use glam::DVec2;

use crate::gui::Gui;
use crate::refusals::Refusals;
pub(crate) use document::Document;
use twinscape::Result;
use twinscape::input::{Bindings, Chord, Event, Input};
use twinscape::map::{Color, Light, Reality, WorldPos};
use twinscape::platform::{IN_BROWSER, Window, WindowEvent};
use twinscape::profile::{self, Allocations};
use twinscape::render::{Camera, Circle, DynamicTiles, LightQuality, Lighting, Renderer, ScreenPos, View};

twinscape::actions! {
    enum ViewerAction {
        Left = "left",
        Right = "right",
        Up = "up",
        Down = "down",
        In = "in",
        Out = "out",
        Fit = "fit",
        Actual = "actual",
        Switch = "switch",
        Lens = "lens",
        Light = "light",
        Lamp = "lamp",
        Drag = "drag",
        Paint = "paint",
        Erase = "erase",
        Undo = "undo",
        Redo = "redo",
        Save = "save",
        Quit = "quit",
    }
}

const KEYS: [(ViewerAction, &[&str]); 19] = [
    (ViewerAction::Left, &["a", "left"]),
    (ViewerAction::Right, &["d", "right"]),
    (ViewerAction::Up, &["w", "up"]),
    (ViewerAction::Down, &["s", "down"]),
    (ViewerAction::In, &["equals", "keypad plus"]),
    (ViewerAction::Out, &["minus", "keypad minus"]),
    (ViewerAction::Fit, &["f", "home"]),
    (ViewerAction::Actual, &["1"]),
    (ViewerAction::Switch, &["r"]),
    (ViewerAction::Lens, &["q"]),
    (ViewerAction::Light, &["l"]),
    (ViewerAction::Lamp, &["p"]),
    (ViewerAction::Drag, &["mouse middle", "mouse right"]),
    (ViewerAction::Paint, &["mouse left"]),
    (ViewerAction::Erase, &["left shift", "right shift"]),
    (ViewerAction::Undo, &["ctrl+z"]),
    (ViewerAction::Redo, &["ctrl+y", "ctrl+shift+z"]),
    (ViewerAction::Save, &["ctrl+s"]),
    (ViewerAction::Quit, &["escape"]),
];
const BACKGROUND: Color = Color::rgb(40, 42, 50);
/// Screen pixels, and doublings of the zoom, for each second that a key is held.
const PAN_SPEED: f64 = 800.0;
const ZOOM_SPEED: f64 = 2.0;
const WHEEL_FACTOR: f64 = 1.25;
const LENS_PIXELS: f64 = 160.0;
const LAMP_PIXELS: f64 = 320.0;
const LAMP_COLOR: Color = Color::rgb(255, 228, 180);
/// Under the lamp, a map with no ambient of its own gets this, since the lamp would not show in white.
const DUSK: Color = Color::rgb(70, 76, 110);
const USUAL_FRAME: Duration = Duration::from_millis(16);
/// How long a still view sleeps before it looks whether its files have been saved.
const LONGEST_REST: Duration = Duration::from_millis(200);

struct Viewer {
    window: Window,
    renderer: Renderer,
    gui: Gui,
    refusals: Refusals,
    input: Input<ViewerAction>,
    document: Document,
    view: View,
    /// Whether a light follows the pointer.
    lamp: bool,
    dragging: bool,
    /// The view's time at which the picture is next out of date, if it ever is by itself.
    redraw_at: Option<Duration>,
    /// Why the last frame could not be drawn.
    last_error: Option<String>,
}

/// With no document, it waits to be given files.
pub(crate) async fn run(
    document: Option<Document>,
    reality: Reality,
    rotation: f64,
    light: Option<Lighting>,
    software: bool,
) -> Result<()> {
    let window = Window::request(&crate::window::options(software)).await?;
    let mut viewer = Viewer::new(window, document.map_or_else(Document::empty, Ok)?, reality)?;
    viewer.view.camera.rotation = rotation;
    viewer.view.light = light;
    viewer.fit();
    loop {
        let elapsed = viewer.window.next_frame().await?;
        let (allocations, open) = Allocations::during(|| viewer.frame(elapsed));
        profile::end_frame(allocations);
        if !open? {
            return Ok(());
        }
        viewer.rest();
    }
}

impl Viewer {
    fn new(window: Window, document: Document, reality: Reality) -> Result<Self> {
        let mut bindings = Bindings::new(1);
        // A page can neither save nor quit.
        let works = |action: ViewerAction| !IN_BROWSER || !matches!(action, ViewerAction::Save | ViewerAction::Quit);
        for (action, names) in KEYS.into_iter().filter(|(action, _)| works(*action)) {
            for name in names {
                bindings.bind(0, action, name.parse::<Chord>()?);
            }
        }
        let mut viewer = Self {
            renderer: window.renderer(),
            gui: Gui::new(&window),
            refusals: Refusals::default(),
            input: Input::new(bindings),
            view: View::new(Camera::new(WorldPos::default(), window.size())).in_reality(reality),
            document,
            window,
            lamp: false,
            dragging: false,
            redraw_at: Some(Duration::ZERO),
            last_error: None,
        };
        viewer.fit();
        Ok(viewer)
    }

    /// Shows the whole map in the part of the window that the panel leaves.
    fn fit(&mut self) {
        let [width, height] = self.window.size();
        let panel = f64::from(panel::WIDTH * self.window.scale());
        let camera = &mut self.view.camera;
        camera.size = [width.saturating_sub(panel as u32).max(1), height];
        camera.fit(self.document.map.bounds());
        camera.zoom = if camera.zoom > 1.0 { camera.zoom.floor() } else { camera.zoom };
        camera.size = [width, height];
        pan(camera, DVec2::X * panel / 2.0);
        self.window.set_title(&format!("{} - Twinscape", self.document.path.display()));
    }

    fn pointer(&self) -> ScreenPos {
        let [x, y] = self.input.devices().pointer();
        ScreenPos::new(x.into(), y.into())
    }

    fn frame(&mut self, elapsed: Duration) -> Result<bool> {
        let mut events = Vec::new();
        self.window.poll(|event| events.push(event));
        // A key that has ended a rest was not held during it.
        let moving = if self.is_steered() { elapsed } else { elapsed.min(USUAL_FRAME) };
        let had_events = !events.is_empty();
        for event in events {
            match event {
                WindowEvent::Quit if self.document.may_close() => return Ok(false),
                WindowEvent::Dropped(path) if self.document.replace(&path) => self.fit(),
                WindowEvent::Received(files) => self.receive(files),
                WindowEvent::Input(stamped) => {
                    self.gui.feed(&stamped.event);
                    // What is typed into the name of a file steers nothing.
                    if self.document.save_as.name.is_some()
                        && matches!(stamped.event, Event::Key { key, down: true, .. } if key.to_string() != "escape")
                    {
                        continue;
                    }
                    self.input.push(stamped);
                    // A tick for each event keeps a drag's motion between its press and its release.
                    self.input.tick();
                    if self.input.actions(0).just_pressed(ViewerAction::Quit)
                        && std::mem::take(&mut self.document.save_as).name.is_none()
                        && self.document.may_close()
                    {
                        return Ok(false);
                    }
                    self.edit();
                    self.react(stamped.event);
                }
                _ => {}
            }
        }
        self.view.time += elapsed;
        let is_due = self.redraw_at.is_some_and(|time| time <= self.view.time);
        if self.document.reload_if_saved() || had_events || is_due {
            self.glide(moving);
            let shown = self.draw()?;
            self.document.warning_drawn = self.document.warned_of_loss;
            let is_busy = !shown || had_events || self.is_steered() || self.gui.wants_another_frame();
            let still_for =
                if is_busy { Some(Duration::ZERO) } else { self.document.map.until_next_frame(self.view.time) };
            self.redraw_at = still_for.map(|length| self.view.time + length);
        }
        Ok(true)
    }

    fn receive(&mut self, files: Result<Vec<(PathBuf, Vec<u8>)>>) {
        if self.document.receive(files) {
            self.fit();
        }
    }

    fn is_steered(&self) -> bool {
        use ViewerAction::*;
        [Left, Right, Up, Down, In, Out].into_iter().any(|action| self.input.actions(0).active(action))
    }

    fn rest(&mut self) {
        let until_due = self.redraw_at.map_or(LONGEST_REST, |time| time.saturating_sub(self.view.time));
        self.window.wait(until_due.min(LONGEST_REST));
    }

    fn edit(&mut self) {
        let actions = self.input.actions(0);
        let pointer = self.pointer();
        let Document { map, brush, warned_of_loss, .. } = &mut self.document;
        let begins = actions.just_pressed(ViewerAction::Paint) && !self.gui.has_pointer();
        let outcome = if actions.just_pressed(ViewerAction::Undo) {
            brush.undo(map)
        } else if actions.just_pressed(ViewerAction::Redo) {
            brush.redo(map)
        } else if begins || (brush.is_down() && actions.active(ViewerAction::Paint)) {
            *warned_of_loss = false;
            brush.drag(map, &self.view, pointer, actions.active(ViewerAction::Erase))
        } else {
            brush.lift();
            Ok(())
        };
        self.document.report(outcome);
        if actions.just_pressed(ViewerAction::Save) {
            self.document.open_save_as();
        }
    }

    fn react(&mut self, event: Event) {
        let actions = self.input.actions(0).clone();
        let pointer = self.pointer();
        let drags = || {
            [ViewerAction::Drag].into_iter().chain(self.document.brush.choice.is_none().then_some(ViewerAction::Paint))
        };
        let begins = drags().any(|action| actions.just_pressed(action)) && !self.gui.has_pointer();
        self.dragging = drags().any(|action| actions.active(action)) && (self.dragging || begins);
        let camera = &mut self.view.camera;
        match event {
            Event::MouseMotion { delta, .. } if self.dragging => pan(camera, -glam::Vec2::from(delta).as_dvec2()),
            Event::Wheel(notches) if !self.gui.has_pointer() => {
                camera.zoom_at(pointer, WHEEL_FACTOR.powf(notches.into()))
            }
            _ if actions.just_pressed(ViewerAction::Actual) => camera.zoom = 1.0,
            _ if actions.just_pressed(ViewerAction::Fit) => self.fit(),
            _ if actions.just_pressed(ViewerAction::Switch) => self.view.reality = self.view.reality.other(),
            _ if actions.just_pressed(ViewerAction::Light) => {
                self.view.light = self.view.light.xor(Some(Lighting::new(LightQuality::Medium)))
            }
            _ if actions.just_pressed(ViewerAction::Lamp) => {
                self.lamp = !(self.lamp && self.view.light.is_some());
                self.view.light.get_or_insert(Lighting::new(LightQuality::Medium));
            }
            _ => {}
        }
    }

    fn glide(&mut self, elapsed: Duration) {
        let actions = self.input.actions(0);
        let pointer = self.pointer();
        let seconds = elapsed.as_secs_f64().min(0.1);
        let axis = |less: ViewerAction, more: ViewerAction| f64::from(actions.axis(less, more)) * seconds;
        let camera = &mut self.view.camera;
        camera.size = self.window.size();
        pan(
            camera,
            DVec2::new(axis(ViewerAction::Left, ViewerAction::Right), axis(ViewerAction::Up, ViewerAction::Down))
                * PAN_SPEED,
        );
        let middle = camera.screen_from_world(camera.center);
        camera.zoom_at(middle, (axis(ViewerAction::Out, ViewerAction::In) * ZOOM_SPEED).exp2());
        let lens = Circle { center: camera.world_from_screen(pointer), radius: LENS_PIXELS / camera.zoom };
        self.view.lens = actions.active(ViewerAction::Lens).then_some(lens);
        self.view.background = self
            .document
            .map
            .sections()
            .iter()
            .find_map(|section| section.background)
            .unwrap_or(BACKGROUND)
            .with_alpha(255);
    }

    fn rebuild(&mut self) {
        self.renderer = self.window.renderer();
        self.gui = Gui::new(&self.window);
    }

    fn place_lamp(&mut self) -> DynamicTiles {
        let camera = self.view.camera;
        let radius = (LAMP_PIXELS / camera.zoom).min(twinscape::map::limits::LIGHT_RADIUS);
        let mut lamp = DynamicTiles::new();
        if self.lamp {
            lamp.push_light(Light::new(camera.world_from_screen(self.pointer()), LAMP_COLOR, radius));
        }
        let is_white = self.document.map.sections().iter().all(|it| it.ambient(self.view.reality) == Ok(Color::WHITE));
        self.view.light.iter_mut().for_each(|light| light.ambient = (self.lamp && is_white).then_some([DUSK; 2]));
        lamp
    }

    /// Returns whether the frame was shown.
    fn draw(&mut self) -> Result<bool> {
        if self.window.recover()? {
            self.rebuild();
        }
        self.window.set_text_input(self.document.save_as.name.is_some());
        let scale = self.window.scale();
        let pointer = self.pointer();
        let lamp = self.place_lamp();
        let mut chosen = None;
        let shown = self.window.frame(|target| {
            self.last_error = self
                .renderer
                .render(target, &self.document.map, &lamp, &self.view)
                .err()
                .map(|cause| cause.to_string());
            let last_error = self.last_error.as_deref();
            self.gui.draw(target, scale, |ui| {
                chosen = chosen.or(panel::show(ui, &mut self.document, &mut self.view, pointer, last_error))
            });
            Ok(())
        });
        if self.refusals.must_rebuild(shown.clone())? {
            self.rebuild();
        }
        if chosen.is_some_and(|index| self.document.choose(index)) {
            self.fit();
        }
        Ok(shown == Ok(true))
    }
}

fn pan(camera: &mut Camera, screen_pixels: DVec2) {
    let way = DVec2::from_angle(-camera.rotation.to_radians()).rotate(screen_pixels) / camera.zoom;
    camera.center = camera.center.moved(way.x, way.y);
}
