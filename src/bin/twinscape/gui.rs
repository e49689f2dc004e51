//! Runs egui on our own input events, for the F1 overlay and the map viewer.

use egui::{Modifiers, PointerButton, Pos2, Vec2};
use web_time::Instant;

use twinscape::input::{Event, Key, MouseButton};
use twinscape::platform::Window;
use twinscape::render::Gpu;

pub(crate) struct Gui {
    context: egui::Context,
    renderer: egui_wgpu::Renderer,
    gpu: Gpu,
    events: Vec<egui::Event>,
    modifiers: Modifiers,
    pointer: Pos2,
    scale: f32,
    start: Instant,
}

impl Gui {
    pub fn new(window: &Window) -> Self {
        let gpu = window.gpu();
        let format = window.format();
        let context = egui::Context::default();
        context.set_theme(egui::Theme::Dark);
        Self {
            context,
            renderer: egui_wgpu::Renderer::new(gpu.device(), format, egui_wgpu::RendererOptions::default()),
            gpu: gpu.clone(),
            events: Vec::new(),
            modifiers: Modifiers::NONE,
            pointer: Pos2::ZERO,
            scale: 1.0,
            start: Instant::now(),
        }
    }

    pub fn has_pointer(&self) -> bool {
        self.context.egui_wants_pointer_input()
    }

    /// Whether it is in the middle of something, such as a fade.
    pub fn wants_another_frame(&self) -> bool {
        self.context.has_requested_repaint()
    }

    pub fn feed(&mut self, event: &Event) {
        let modifiers = self.modifiers;
        let translated = match *event {
            Event::Key { key, down, repeat } => self.key(key, down, repeat),
            Event::Text(letter) => Some(egui::Event::Text(letter.into())),
            Event::MouseMotion { position, .. } => {
                self.pointer = Pos2::from(position) / self.scale;
                Some(egui::Event::PointerMoved(self.pointer))
            }
            Event::MouseButton(button @ (MouseButton::Left | MouseButton::Right), pressed) => {
                let button =
                    if button == MouseButton::Left { PointerButton::Primary } else { PointerButton::Secondary };
                Some(egui::Event::PointerButton { pos: self.pointer, button, pressed, modifiers })
            }
            Event::Wheel(notches) => Some(egui::Event::MouseWheel {
                unit: egui::MouseWheelUnit::Line,
                delta: Vec2::new(0.0, notches),
                phase: egui::TouchPhase::Move,
                source: egui::MouseWheelSource::Unknown,
                modifiers,
            }),
            Event::FocusLost => {
                // Keys that go up from now on are not seen.
                self.modifiers = Modifiers::NONE;
                self.events.push(egui::Event::ModifiersChanged(self.modifiers));
                Some(egui::Event::PointerGone)
            }
            _ => None,
        };
        self.events.extend(translated);
    }

    fn key(&mut self, key: Key, pressed: bool, repeat: bool) -> Option<egui::Event> {
        let name = key.to_string();
        match name.split_once(' ') {
            Some((_, "shift")) => self.modifiers.shift = pressed,
            Some((_, "ctrl" | "super")) => {
                self.modifiers.ctrl = pressed;
                self.modifiers.command = pressed;
            }
            _ => {
                let key =
                    egui::Key::ALL.iter().copied().find(|known| twinscape::files::same_name(known.name(), &name))?;
                return Some(egui::Event::Key {
                    key,
                    physical_key: Some(key),
                    pressed,
                    repeat,
                    modifiers: self.modifiers,
                });
            }
        }
        Some(egui::Event::ModifiersChanged(self.modifiers))
    }

    /// Builds the interface and draws it over `target`.
    pub fn draw(&mut self, target: &wgpu::TextureView, scale: f32, build: impl FnMut(&mut egui::Ui)) {
        let _zone = twinscape::profile::zone("egui");
        let size_in_pixels = [target.texture().width(), target.texture().height()];
        self.scale = scale;
        let mut input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(
                Pos2::ZERO,
                Vec2::from(size_in_pixels.map(|side| side as f32)) / scale,
            )),
            time: Some(self.start.elapsed().as_secs_f64()),
            events: std::mem::take(&mut self.events),
            ..Default::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
        let mut output = self.context.run_ui(input, build);
        let shapes = self.context.tessellate(output.shapes, output.pixels_per_point);
        let device = self.gpu.device();
        let queue = self.gpu.queue();
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| self.renderer.update_texture(device, queue, id, delta));
        }
        let screen = egui_wgpu::ScreenDescriptor { size_in_pixels, pixels_per_point: output.pixels_per_point };
        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("egui") });
        let uploads = self.renderer.update_buffers(device, queue, &mut encoder, &shapes, &screen);
        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        let color_attachments =
            &[Some(wgpu::RenderPassColorAttachment { view: target, depth_slice: None, resolve_target: None, ops })];
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("egui"),
            color_attachments,
            ..Default::default()
        });
        self.renderer.render(&mut pass.forget_lifetime(), &shapes, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        output.textures_delta.free.drain().for_each(|id| self.renderer.free_texture(&id));
    }
}
