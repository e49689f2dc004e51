//! The way through the game: what each menu action does, and how pages and levels follow each other.

use super::App;
use super::demonstration::Demonstration;
use super::menus::MenuInput;
use super::menus::pages::{MenuAction, Page};
use super::menus::rebinder::Answer;
use super::saves::Setting;
use super::session::{Driver, Scene, Session};
use super::sound::Effect;
use super::world_map::WorldMap;
use crate::game::present::Accessibility;
use crate::game::rules::MOST_PLAYERS;
use crate::game::{Act, Level, controls};
use twinscape::Result;
use twinscape::files::Watcher;
use twinscape::input::{Action, Bindings, Consume, Context};
use twinscape::map::Loader;

impl App {
    pub(super) fn open(&mut self, page: Page) -> Result<()> {
        match page {
            Page::Prompt(_) => self.rebinder.ask(),
            Page::Credits => self.begin(Session::title()?)?,
            Page::Map => self.make_world_map()?,
            Page::Hints => {
                self.session.hints_given = self.session.hints_given.max(1);
                self.session.demonstration = None;
            }
            _ => {}
        }
        self.menus.push((page, self.build(page, None)?));
        self.set_contexts();
        Ok(())
    }

    /// Closes the top page, and builds the one under it again, since what it shows may have changed.
    pub(super) fn close(&mut self) -> Result<()> {
        self.menus.pop();
        self.world_map = None;
        self.set_contexts();
        self.rebuild()
    }

    pub(super) fn rebuild(&mut self) -> Result<()> {
        if let Some((page, old)) = self.menus.pop() {
            let mut menu = self.build(page, Some(old.focused()))?;
            menu.scroll_like(&old);
            self.menus.push((page, menu));
        }
        Ok(())
    }

    pub(super) fn set_contexts(&mut self) {
        let menu_actions = Act::ALL.iter().copied().filter(|action| action.is_in_menus());
        let game_actions = Act::ALL.iter().copied().filter(|action| action.is_played()).chain([Act::Pause]);
        let page = self.page();
        // The line of help follows the page.
        self.devices = None;
        let is_watched =
            self.session.scene == Some(Scene::Opening) || matches!(self.session.driver, Driver::Replay { .. });
        let in_menu = page.is_some() || is_watched;
        let contexts = [
            (matches!(page, Some(Page::Prompt(_))), Context::new("prompt", 4, [], Consume::CaptureAll)),
            (true, Context::new("window", 3, [Act::Overlay, Act::Fullscreen], Consume::Bound)),
            (
                self.overlay.mode == super::overlay::Mode::Focused,
                Context::new("overlay", 2, [], Consume::CaptureKeyboardAndMouse),
            ),
            (in_menu, Context::new("menu", 1, menu_actions, Consume::All)),
            (true, Context::new("game", 0, game_actions, Consume::Bound)),
        ];
        for (wanted, context) in contexts {
            if wanted { self.input.add_context(context) } else { self.input.remove_context(context.name) }
        }
    }

    /// Puts another level on the screen, with no menu over it.
    pub(super) fn begin(&mut self, session: Session) -> Result<()> {
        let mut old = std::mem::replace(&mut self.session, session);
        if old.is_recording() {
            self.saves.say(match old.finish_recording() {
                Ok(()) => "The recording has ended; what follows is not in it.".to_owned(),
                Err(cause) => format!("The recording is incomplete: {cause}"),
            });
        }
        self.menus.clear();
        self.world_map = None;
        self.won_for = 0;
        self.auto_light.retry();
        self.input.reset();
        self.welcome_session()
    }

    pub(super) fn welcome_session(&mut self) -> Result<()> {
        self.set_contexts();
        self.apply_settings();
        self.sound.set_chapter(self.session.chapter)?;
        self.show_best()
    }

    pub(super) fn play(&mut self, mut level: Level) -> Result<()> {
        level.layout.players = self.saves.settings.players();
        self.begin(Session::play(level, None, None)?)
    }

    /// Starts the present level again from its source, which for a file may have changed or broken.
    pub(super) fn reload(&mut self) -> Result<()> {
        if let Some(scene) = self.session.scene {
            return self.play_scene(scene);
        }
        if let Some(own) = self.session.own.as_ref().filter(|_| !self.session.has_files) {
            return self.play(own.level()?);
        }
        let mut loader = Loader::new();
        match Level::find_with(&mut loader, &self.session.stage().resources.layout.level) {
            Ok(level) => {
                level.warnings().iter().for_each(|lint| complain!("warning: {}: {lint}", level.layout.level));
                self.play(level)
            }
            Err(cause) => {
                // The mistake may be in a file that the level has only now come to use.
                self.session.watch = Watcher::new(loader.files());
                complain!("warning: {cause}");
                self.session.last_error = Some(cause.to_string());
                Ok(())
            }
        }
    }

    pub(super) fn apply_settings(&mut self) {
        let settings = self.saves.settings;
        self.sound.set_volumes(settings.share(Setting::Music), settings.share(Setting::Effects));
        self.window.set_vsync(settings.on(Setting::Vsync));
        self.session.presenter.accessibility = Accessibility {
            reduced_motion: settings.on(Setting::ReducedMotion),
            reduced_flashes: settings.on(Setting::ReducedFlashes),
        };
        self.devices = None;
    }

    /// With two players and one pad, the pad is the second player's, since the first has the keyboard.
    pub(super) fn assign_pads(&mut self) {
        let players = self.session.stage().resources.layout.players;
        let pads = self.input.devices().pads().count();
        if std::mem::replace(&mut self.player_count, players) != players {
            self.input.set_players(players);
            self.most_pads = 0;
        }
        // Only a pad that is new is dealt, so that one that returns goes back to its player.
        if pads > self.most_pads {
            self.most_pads = pads;
            let only = self.input.devices().pads().next().filter(|_| pads == 1);
            // Dealing lets go of what is held, and in a browser a pad arrives with its first press.
            if let Some(pad) = only.filter(|&pad| self.input.pads(players - 1).all(|(own, _)| own != pad)) {
                self.input.assign_pad(pad, players - 1);
            }
        }
    }

    pub(super) fn adjust(&mut self, setting: Setting, step: i8) -> Result<()> {
        self.saves.settings.adjust(setting, step);
        match setting {
            Setting::Fullscreen => self.apply_fullscreen(),
            Setting::Ghost => self.show_best()?,
            Setting::TwoPlayers if matches!(self.session.driver, Driver::Players(_)) => {
                self.saves.say("This takes effect when a level starts.".to_owned())
            }
            _ => {}
        }
        self.apply_settings();
        self.saves.save_settings();
        self.rebuild()
    }

    pub(super) fn apply_fullscreen(&mut self) {
        if let Err(cause) = self.window.set_fullscreen(self.saves.settings.on(Setting::Fullscreen)) {
            self.saves.say(cause.to_string());
        }
    }

    /// Runs the top menu for a tick, and acts on the flag that it raises.
    pub(super) fn tick_menu(&mut self, menu_input: &MenuInput) -> Result<()> {
        let Some(&(page, ref menu)) = self.menus.last() else { return Ok(()) };
        if let Page::Prompt(action) = page {
            return match self.rebinder.listen(&self.input, action) {
                Ok(Answer::Waiting) => Ok(()),
                Ok(Answer::GaveUp) => self.close(),
                Ok(Answer::Clashes) => self.close().and_then(|()| self.open(Page::Clash)),
                Ok(Answer::Done(bindings)) => self.rebind(Ok(Some(bindings))),
                Err(refusal) => self.rebind(Err(refusal)),
            };
        }
        if page == Page::Ghost {
            let goes_on = self.session.demonstration.as_mut().is_some_and(Demonstration::tick);
            let is_left = [Act::Back, Act::Confirm, Act::Click].into_iter().any(|action| self.pressed(action));
            return if goes_on && !is_left { Ok(()) } else { self.close() };
        }
        let focus = |map: &Option<WorldMap>| (menu.focused(), map.as_ref().map(|map| map.focus));
        let before = focus(&self.world_map);
        let chosen = match &mut self.world_map {
            Some(map) => map.tick(menu_input).then_some((MenuAction::Play(map.focus), 0)),
            None => menu.tick(menu_input),
        };
        let has_moved = focus(&self.world_map) != before;
        if has_moved {
            self.sound.play(Effect::MenuMove);
        }
        // Pause may share its control with a menu's own, which then wins.
        let steered = chosen.is_some() || has_moved;
        let leaves = self.pressed(Act::Back) || (page == Page::Pause && self.pressed(Act::Pause) && !steered);
        if leaves && page.can_be_left() {
            self.sound.play(Effect::MenuBack);
            return self.close();
        }
        let Some((action, step)) = chosen else { return Ok(()) };
        self.sound.play(Effect::MenuConfirm);
        self.perform(action, step)
    }

    fn perform(&mut self, action: MenuAction, step: i8) -> Result<()> {
        match action {
            MenuAction::Open(page) => return self.open(page),
            MenuAction::Close => return self.close(),
            MenuAction::Own(action) => return self.perform_own(action),
            MenuAction::Play(stop) => return self.play_stop(stop),
            MenuAction::Watch(scene) => return self.play_scene(scene),
            MenuAction::NextHint => self.session.hints_given += 1,
            MenuAction::Demonstrate { onward } => return self.demonstrate(onward),
            MenuAction::Retry
                if self.won_for > 0
                    || self.session.stage().resources.layout.players != self.saves.settings.players() =>
            {
                return self.reload();
            }
            MenuAction::Retry => {
                self.session.wants_retry = true;
                return self.close();
            }
            MenuAction::ToTitle => return self.begin(Session::title()?).and_then(|()| self.open(Page::Title)),
            MenuAction::Quit => self.running = false,
            MenuAction::Adjust(setting) => return self.adjust(setting, step),
            MenuAction::NextPlayer => self.rebinder.player = (self.rebinder.player + 1) % MOST_PLAYERS,
            MenuAction::NextDevice => self.rebinder.on_pad ^= true,
            MenuAction::ResetControls => self.adopt(controls::defaults()?),
            MenuAction::Swap => {
                let swapped = self.rebinder.swap();
                return self.rebind(swapped);
            }
        }
        self.rebuild()
    }

    fn rebind(&mut self, outcome: Result<Option<Bindings<Act>>>) -> Result<()> {
        match outcome {
            Ok(Some(bindings)) => self.adopt(bindings),
            Ok(None) => {}
            Err(refusal) => self.saves.say(format!("Nothing was changed: {refusal}.")),
        }
        self.close()
    }

    fn adopt(&mut self, bindings: Bindings<Act>) {
        self.saves.save_bindings(&bindings);
        self.input.set_bindings(bindings);
        self.devices = None;
    }
}
