//! The F1 overlay: live input, the world, and what a frame costs.

use std::collections::VecDeque;
use std::time::Duration;

use egui::{Color32, Ui};

use crate::game::Act;
use crate::game::rules::Stage;
use crate::game::rules::components::*;
use twinscape::input::{Action, Input, Phase};
use twinscape::profile::{self, Allocations};
use twinscape::render::{DebugView, FrameStats};

const FRAMES_KEPT: usize = 120;

/// F1 steps through these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Closed,
    /// It has the keyboard and the mouse.
    Focused,
    /// It shows, and the game has them.
    Watching,
}

#[derive(Default)]
pub struct Overlay {
    pub mode: Mode,
    pub debug: DebugView,
    pub boxes: bool,
    pub filter: String,
    /// How many events back the log's cursor stands.
    back: u64,
    frames: VecDeque<Duration>,
    zones: Vec<(&'static str, Duration)>,
    allocations: Allocations,
}

impl Overlay {
    pub fn end_frame(&mut self, length: Duration, allocations: Allocations) {
        profile::set_zone_timing(self.mode != Mode::Closed);
        profile::take_zone_times(&mut self.zones);
        self.allocations = allocations;
        if self.mode != Mode::Closed {
            self.frames.push_front(length);
            self.frames.truncate(FRAMES_KEPT);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, input: &Input<Act>, stage: &Stage, stats: &FrameStats) {
        let title = if self.mode == Mode::Focused { "Debug (F1: back to the game)" } else { "Debug (F1: close)" };
        let window = egui::Window::new(title)
            .id(egui::Id::unique("debug"))
            .default_pos([8.0, 56.0])
            .default_size([360.0, 600.0])
            .vscroll(true);
        window.show(ui.ctx(), |ui| {
            ui.horizontal(|ui| {
                ui.checkbox(&mut self.boxes, "Collision boxes");
                for (view, label) in
                    [(DebugView::Off, "Picture"), (DebugView::Overdraw, "Overdraw"), (DebugView::Chunks, "Chunks")]
                {
                    ui.selectable_value(&mut self.debug, view, label);
                }
            });
            egui::CollapsingHeader::new("Frame").default_open(true).show(ui, |ui| self.frame(ui, stats));
            egui::CollapsingHeader::new("Actions").default_open(true).show(ui, |ui| actions(ui, input));
            egui::CollapsingHeader::new("Agents and combos").default_open(true).show(ui, |ui| agents(ui, stage));
            ui.collapsing("Zones", |ui| {
                self.zones.iter().for_each(|(name, time)| drop(ui.monospace(format!("{name:<22}{time:>10.1?}"))))
            });
            ui.collapsing("Events", |ui| self.events(ui, input));
            ui.collapsing("Entities", |ui| self.entities(ui, stage));
        });
    }

    fn frame(&self, ui: &mut Ui, stats: &FrameStats) {
        let (area, _) = ui.allocate_exact_size([2.0 * FRAMES_KEPT as f32, 40.0].into(), egui::Sense::hover());
        ui.painter().rect_filled(area, 0.0, Color32::BLACK);
        for (age, length) in self.frames.iter().enumerate() {
            let x = area.right() - 2.0 * age as f32 - 1.0;
            let milliseconds = length.as_secs_f32() * 1000.0;
            let color = if milliseconds > 17.5 { Color32::ORANGE } else { Color32::LIGHT_GREEN };
            ui.painter().vline(x, area.bottom() - milliseconds.min(40.0)..=area.bottom(), (2.0, color));
        }
        let mean = self.frames.iter().sum::<Duration>() / self.frames.len().max(1) as u32;
        let gpu = stats
            .gpu_times
            .map_or("no timestamps".to_owned(), |twinscape::render::GpuTimes { compute, render, .. }| {
                format!("compute {compute:.1?}, render {render:.1?}")
            });
        ui.monospace(format!("frame {mean:.1?}\nGPU: {gpu}"));
        ui.monospace(format!(
            "{} visible tiles, {} dynamic, {} draws",
            stats.visible_tiles, stats.dynamic_tiles, stats.draws
        ));
        ui.monospace(format!("{} B uploaded, {} KiB on the GPU", stats.uploaded_bytes, stats.gpu_bytes / 1024));
        ui.monospace(format!("allocations: {} own, {} wgpu", self.allocations.own, self.allocations.wgpu))
            .on_hover_text("Without this overlay's");
    }

    fn events(&mut self, ui: &mut Ui, input: &Input<Act>) {
        let range = input.store().range();
        ui.add(egui::Slider::new(&mut self.back, 0..=range.end - range.start).text("events back"));
        let mut cursor = input.store().cursor(range.end.saturating_sub(self.back));
        let devices = cursor.devices();
        let keys = (0..u16::MAX).filter_map(twinscape::input::Key::from_usage).filter(|&key| devices.key_down(key));
        ui.monospace(format!(
            "pointer {:?}, keys {:?}",
            devices.pointer(),
            keys.map(|key| key.to_string()).collect::<Vec<_>>()
        ));
        for stamped in std::iter::from_fn(|| cursor.back()).take(12) {
            ui.monospace(format!("{:9.3} {:?}", stamped.time.as_secs_f64(), stamped.event));
        }
    }

    fn entities(&mut self, ui: &mut Ui, stage: &Stage) {
        ui.add(egui::TextEdit::singleline(&mut self.filter).hint_text("filter"));
        for entity in stage.world.iter() {
            let mut line = format!("{:?}", entity.entity());
            macro_rules! list {
                ($($component:ty),*) => {$(
                    line.extend(entity.get::<&$component>().map(|component| format!(" {:?}", *component)));
                )*};
            }
            list!(Progress, Mind, Agent, Body, Place, Obstacle, Sensor, Gate, Tree, Node, Goal);
            if line.to_lowercase().contains(&self.filter.to_lowercase()) {
                ui.small(line);
            }
        }
    }
}

fn actions(ui: &mut Ui, input: &Input<Act>) {
    for player in 0..input.bindings().players() {
        ui.horizontal_wrapped(|ui| {
            ui.strong(format!("P{}", player + 1));
            let state = input.actions(player);
            for &action in Act::ALL.iter().filter(|&&action| player == 0 || state.active(action)) {
                match state.phase(action) {
                    Phase::Released => ui.weak(action.name()),
                    Phase::Pressed => ui.colored_label(Color32::YELLOW, action.name()),
                    Phase::Held => ui
                        .colored_label(Color32::LIGHT_GREEN, format!("{} {}", action.name(), state.held_ticks(action))),
                };
            }
        });
    }
}

fn agents(ui: &mut Ui, stage: &Stage) {
    for (agent, body) in &mut stage.world.query::<(&Agent, &Body)>() {
        ui.monospace(format!(
            "{} {:?} at ({}, {}) speed {:?}",
            agent.number, agent.state, body.area.x, body.area.y, body.speed
        ));
    }
    for player in &stage.resources.players[..stage.resources.layout.players] {
        let steps = player
            .combo_buffer
            .iter()
            .take(8)
            .map(|(event, _)| format!("{}{}", if event.down { '+' } else { '-' }, event.action.name()));
        ui.monospace(format!("newest: {}", steps.collect::<Vec<_>>().join(" ")));
    }
}
