//! One picture of the program: the level, the HUD, a menu, a message and the overlay.

use super::menus::pages::Page;
use super::overlay::Mode;
use super::saves::Setting;
use super::screen::Screen;
use super::session::Driver;
use super::{App, collision_boxes, transport};
use crate::game::present::SCREEN;
use crate::game::present::hints::{Hints, PromptDevice};
use crate::game::present::painter::{Align, Edge, INK, PAPER};
use crate::game::rules::MOST_PLAYERS;
use crate::game::rules::components::Rect;
use crate::gui::Gui;
use twinscape::Result;
use twinscape::input::Device;
use twinscape::profile::Allocations;
use twinscape::render::View;

const MENU_HELP: &str = "{confirm} select   {back} back";
/// In play, messages stand under the level's title, clear of signs.
const MESSAGE_TOP: i32 = 58;

impl App {
    /// Makes the hints again when a player has taken up another device, or [`App::devices`] has been cleared.
    fn refresh_hints(&mut self) {
        let devices: [PromptDevice; MOST_PLAYERS] =
            std::array::from_fn(|player| match (self.input.last_device(player), self.input.pads(player).next()) {
                (Device::Gamepad, Some((_, style))) => PromptDevice { device: Device::Gamepad, style },
                (_, Some((_, style))) if player > 0 => PromptDevice { device: Device::Gamepad, style },
                _ => PromptDevice::KEYBOARD,
            });
        if self.devices.replace(devices) != Some(devices) {
            let layout = &self.session.stage().resources.layout;
            let hold_to_run = self.saves.settings.on(Setting::HoldToRun);
            self.hints =
                Hints::new(layout, self.input.bindings(), &devices, hold_to_run, &|key| self.window.key_label(key));
            let replaying = matches!(self.session.driver, Driver::Replay { .. });
            self.help = self.hints.fill(0, if replaying { transport::HELP } else { MENU_HELP });
        }
    }

    fn compose(&mut self) -> View {
        self.refresh_hints();
        let presenter = &mut self.session.presenter;
        let driver = &self.session.driver;
        let fraction = self.step.fraction();
        let mut view = presenter.compose(driver.stage(), fraction);
        if self.overlay.mode != Mode::Closed {
            view.debug = self.overlay.debug;
            if self.overlay.boxes {
                collision_boxes::draw(&mut presenter.level_painter(), driver.stage());
            }
        }
        if self.menus.is_empty() {
            presenter.compose_hud(driver.stage(), &view, &self.hints, fraction);
        }
        let mut painter = presenter.screen_painter();
        if let Driver::Replay { playback, paused } = driver {
            transport::draw(&mut painter, playback, *paused, &self.help);
        }
        if let Some((page, menu)) = self.menus.last() {
            let logo = painter.sprites.logo;
            match page {
                Page::Title | Page::Ending => {
                    painter.sprite(logo, [(SCREEN.x - logo.size.x) / 2, if *page == Page::Title { 56 } else { 30 }])
                }
                _ => painter.fill(Rect::new(0, 0, SCREEN.x, SCREEN.y), INK.with_alpha(110)),
            }
            menu.draw(&mut painter);
            // A prompt takes these controls too.
            if !matches!(page, Page::Prompt(_)) {
                let width = painter.width(&self.help) + 12;
                painter.plate(Rect::new((SCREEN.x - width) / 2, SCREEN.y - 20, width, 15));
                painter.text([SCREEN.x / 2, SCREEN.y - 18], Align::Center, PAPER, &self.help);
            }
        }
        if let Some(message) = self.saves.messages.first().or(self.session.last_error.as_ref()) {
            let edge = if self.menus.is_empty() { Edge::Top(MESSAGE_TOP) } else { Edge::Bottom(SCREEN.y - 4) };
            painter.notice(edge, PAPER, message);
        }
        view
    }

    /// Returns what the overlay allocated, which is not the game's.
    pub(super) fn draw(&mut self) -> Result<Allocations> {
        if self.window.recover()? {
            self.screen = Screen::new(&self.window)?;
        }
        self.screen
            .reload_saved_shaders()
            .unwrap_or_else(|cause| self.saves.say(format!("The old shaders stay: {cause}")));
        let view = self.compose();
        let scale = self.window.scale();
        let open = self.overlay.mode != Mode::Closed;
        self.screen.renderer.time_passes(open);
        if open && self.screen.gui.is_none() {
            self.screen.gui = Some(Gui::new(&self.window));
        }
        let mut overlays = Allocations::default();
        let outcome = self.window.frame(|target| {
            self.screen.draw(target, &self.session.presenter, &view)?;
            if let Some(gui) = self.screen.gui.as_mut().filter(|_| open) {
                let stage = self.session.driver.stage();
                let stats = self.screen.renderer.stats();
                (overlays, ()) = Allocations::during(|| {
                    gui.draw(target, scale, |ui| self.overlay.show(ui, &self.input, stage, &stats))
                });
            }
            Ok(())
        });
        if self.refusals.must_rebuild(outcome)? {
            self.screen = Screen::new(&self.window)?;
        }
        Ok(overlays)
    }
}
