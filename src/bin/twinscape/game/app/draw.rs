//! One picture of the program: the level, the HUD, a menu, a message and the overlay.

use super::menus::control_card::ControlCard;
use super::menus::pages::Page;
use super::overlay::Mode;
use super::saves::Setting;
use super::screen::Screen;
use super::session::{Driver, Scene, Session};
use super::world_map::WorldMap;
use super::{App, collision_boxes, transport};
use crate::game::present::SCREEN;
use crate::game::present::captions::{Captions, PromptDevice};
use crate::game::present::painter::{Align, FAINT, GOLD, INK, PAPER};
use crate::game::rules::MOST_PLAYERS;
use crate::game::rules::components::Rect;
use crate::gui::Gui;
use twinscape::Result;
use twinscape::input::Device;
use twinscape::map::Color;
use twinscape::profile::Allocations;
use twinscape::render::View;

const MENU_HELP: &str = "{confirm} select   {back} back";
const LAST_MENU_HELP: &str = "{confirm} select";
const OPENING_HELP: &str = "{confirm} skip";
/// In play, messages stand clear of signs.
const MESSAGE_TOP: i32 = 26;
const GHOST_VEIL: Color = Color::rgba(150, 200, 255, 36);

impl App {
    /// Makes the captions again when a player has taken up another device, or [`App::devices`] has been cleared.
    fn refresh_captions(&mut self) {
        let devices: [PromptDevice; MOST_PLAYERS] =
            std::array::from_fn(|player| match (self.input.last_device(player), self.input.pads(player).next()) {
                (Device::Gamepad, Some((_, style))) => PromptDevice { device: Device::Gamepad, style },
                (_, Some((_, style))) if player > 0 => PromptDevice { device: Device::Gamepad, style },
                _ => PromptDevice::KEYBOARD,
            });
        if self.devices.replace(devices) != Some(devices) {
            let layout = &self.session.stage().resources.layout;
            let hold_to_run = self.saves.settings.on(Setting::HoldToRun);
            self.captions =
                Captions::new(layout, self.input.bindings(), &devices, hold_to_run, &|key| self.window.key_label(key));
            self.control_card = ControlCard::new(&self.captions, layout.players);
            let help = match self.session.driver {
                Driver::Replay { .. } => transport::HELP,
                _ if self.session.scene == Some(Scene::Opening) => OPENING_HELP,
                _ if self.page().is_some_and(|page| !page.can_be_left()) => LAST_MENU_HELP,
                _ => MENU_HELP,
            };
            self.help = self.captions.fill(0, help);
        }
    }

    fn compose(&mut self) -> View {
        self.refresh_captions();
        let view = match &mut self.world_map {
            Some(map) => map.compose(&self.help),
            None => self.compose_level(),
        };
        if let Some(message) = self.saves.messages.first().or(self.session.last_error.as_ref()) {
            let mut painter =
                self.world_map.as_mut().map_or(self.session.presenter.screen_painter(), WorldMap::painter);
            if self.menus.is_empty() {
                painter.notice(MESSAGE_TOP, message)
            } else {
                _ = painter.bottom_bar(PAPER, message)
            }
        }
        view
    }

    fn compose_level(&mut self) -> View {
        let caption = self.session.caption();
        let Session { presenter, driver, demonstration, .. } = &mut self.session;
        let stage = demonstration.as_ref().filter(|_| presenter.ghostly).map_or(driver.stage(), |shown| &shown.stage);
        let fraction = self.step.fraction();
        let mut view = presenter.compose(stage, fraction);
        if self.overlay.mode != Mode::Closed {
            view.debug = self.overlay.debug;
            if self.overlay.boxes {
                collision_boxes::draw(&mut presenter.level_painter(), stage);
            }
        }
        if caption.is_none() && !matches!(driver, Driver::Title(_)) {
            presenter.compose_hud(stage, &view, &self.captions, fraction);
        }
        let mut painter = presenter.screen_painter();
        if let Some(caption) = caption {
            painter.top_bar();
            painter.text([SCREEN.x - 6, 4], Align::Right, FAINT, &self.help);
            painter.bottom_bar(GOLD, caption);
        }
        if let Driver::Replay { playback, paused } = driver {
            transport::draw(&mut painter, playback, *paused, &self.help);
        }
        let Some((page, menu)) = self.menus.last() else { return view };
        let logo = painter.sprites.logo;
        match page {
            Page::Ghost => {
                painter.fill(Rect::new(0, 0, SCREEN.x, SCREEN.y), GHOST_VEIL);
                painter.bottom_bar(PAPER, "A ghost shows the way. Your own robots stay where you left them.");
                return view;
            }
            Page::Title | Page::Credits => {
                painter.sprite(logo, [(SCREEN.x - logo.size.x) / 2, if *page == Page::Title { 56 } else { 14 }])
            }
            _ => painter.fill(Rect::new(0, 0, SCREEN.x, SCREEN.y), INK.with_alpha(110)),
        }
        menu.draw(&mut painter);
        if *page == Page::Pause {
            self.control_card.draw(&mut painter);
        }
        // A prompt takes these controls too.
        painter.bottom_bar(PAPER, if matches!(page, Page::Prompt(_)) { "" } else { &self.help });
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
            match &self.world_map {
                Some(WorldMap { map, tiles, .. }) => self.screen.draw(target, map, tiles, &view)?,
                None => self.screen.draw(target, &self.session.presenter.map, &self.session.presenter.tiles, &view)?,
            }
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
