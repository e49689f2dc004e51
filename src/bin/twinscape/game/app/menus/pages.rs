//! What each menu holds.

use super::{Menu, Row};
use crate::game::app::App;
use crate::game::app::own_levels::OwnAction;
use crate::game::app::saves::Setting;
use crate::game::present::hints::chord_label;
use crate::game::present::{Clock, SCREEN};
use crate::game::{Act, campaign};
use twinscape::Result;
use twinscape::input::{Action, Chord, Device};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Title,
    Levels,
    OwnLevels,
    /// One of those, by its id.
    OwnLevel(u32),
    Remove(u32),
    Pause,
    Options,
    Controls,
    /// Waits for a control for an action.
    Prompt(Act),
    Clash,
    /// With the level's best time before this win.
    Won(Option<u32>),
    Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuAction {
    Open(Page),
    Close,
    Play(usize),
    Own(OwnAction),
    Retry,
    ToTitle,
    Quit,
    Adjust(Setting),
    NextPlayer,
    NextDevice,
    ResetControls,
    Swap,
}

const REBINDABLE: [(Act, &str); 21] = [
    (Act::Left, "Left"),
    (Act::Right, "Right"),
    (Act::Up, "Look up"),
    (Act::Down, "Down"),
    (Act::Jump, "Jump"),
    (Act::Run, "Run (when held)"),
    (Act::Interact, "Interact"),
    (Act::Ability, "Use ability"),
    (Act::Switch, "Switch reality"),
    (Act::Peek, "Peek"),
    (Act::Rewind, "Rewind"),
    (Act::Retry, "Retry"),
    (Act::Next, "Next agent"),
    (Act::Previous, "Previous agent"),
    (Act::Pause, "Pause"),
    (Act::Confirm, "Menu: confirm"),
    (Act::Back, "Menu: back"),
    (Act::MenuUp, "Menu: up"),
    (Act::MenuDown, "Menu: down"),
    (Act::MenuLeft, "Menu: left"),
    (Act::MenuRight, "Menu: right"),
];

fn action_label(action: Act) -> String {
    let possess =
        Act::POSSESS.iter().position(|&own| own == action).map(|index| format!("Possess agent {}", index + 1));
    let named = REBINDABLE.iter().find(|(own, _)| *own == action).map(|(_, label)| *label);
    possess.unwrap_or_else(|| named.unwrap_or(action.name()).to_owned())
}

impl App {
    /// `focused` is the row to start on, if not the page's own choice.
    pub(in crate::game::app) fn build(&self, page: Page, focused: Option<usize>) -> Result<Menu<MenuAction>> {
        use MenuAction::*;
        let best_times = &self.saves.best_times;
        let settings = &self.saves.settings;
        let back = || Row::new("Back", Close);
        let own_levels = || Row::new("Your levels", Open(Page::OwnLevels));
        let is_own = self.session.own.is_some();
        let levels = || if is_own { own_levels() } else { Row::new("Levels", Open(Page::Levels)) };
        let quit = (!twinscape::platform::IN_BROWSER).then(|| Row::new("Quit", Quit));
        let mut text = Vec::new();
        let mut width = 220;
        let mut middle = SCREEN.y / 2;
        let mut start = 0;
        let (title, rows) = match page {
            Page::Title => {
                let next = best_times.unfinished().next();
                let play =
                    Row::new(if next == Some(0) { "Play" } else { "Continue" }, next.map_or(Open(Page::Ending), Play));
                width = 130;
                middle = 186;
                let rows = [play, Row::new("Levels", Open(Page::Levels)), Row::new("Options", Open(Page::Options))];
                ("", rows.into_iter().chain([own_levels()]).chain(quit).collect())
            }
            Page::OwnLevels | Page::OwnLevel(_) | Page::Remove(_) => {
                let rows;
                (text, rows) = self.own_page(page);
                width = 340;
                ("Your levels", rows)
            }
            Page::Levels => {
                let rows = self.level_rows()?;
                let wanted = self.session.index.or(best_times.unfinished().next());
                width = 280;
                start = rows
                    .iter()
                    .position(|row| row.action == wanted.map(Play))
                    .filter(|_| wanted.is_some())
                    .unwrap_or(0);
                ("Levels", rows.into_iter().chain([back()]).collect())
            }
            Page::Pause => {
                text.push(self.session.presenter.title.clone());
                let pages = [levels(), Row::new("Options", Open(Page::Options))];
                let rows = [Row::new("Resume", Close), Row::new("Retry", Retry)].into_iter().chain(pages);
                ("Paused", rows.chain([Row::new("Title screen", ToTitle)]).chain(quit).collect())
            }
            Page::Options => {
                width = 260;
                let rows = Setting::ALL
                    .map(|it| Row { adjustable: true, ..Row::new(it.label(), Adjust(it)).showing(settings.shown(it)) });
                ("Options", rows.into_iter().chain([Row::new("Controls", Open(Page::Controls)), back()]).collect())
            }
            Page::Controls => {
                width = 340;
                (
                    "Controls",
                    self.control_rows()
                        .into_iter()
                        .chain([Row::new("Reset all to defaults", ResetControls), back()])
                        .collect(),
                )
            }
            Page::Prompt(action) => {
                text.extend([
                    format!("Press a control for [{}].", action_label(action)),
                    "[Escape] cancels, as does waiting five seconds.".to_owned(),
                ]);
                width = 320;
                ("Controls", Vec::new())
            }
            Page::Clash => {
                text.extend(self.rebinder.clashes().iter().map(|clash| {
                    let owner = if clash.other_player == clash.player {
                        String::new()
                    } else {
                        format!(" for player {}", clash.other_player + 1)
                    };
                    format!(
                        "[{}] is already [{}]{owner}.",
                        self.chord_label(clash.chord),
                        action_label(clash.other_action)
                    )
                }));
                width = 340;
                ("That control is in use", vec![Row::new("Swap the two", Swap), Row::new("Cancel", Close)])
            }
            Page::Won(before) => {
                let ticks = self.session.stage().progress().clock;
                text.push(format!("Time  [{}]", Clock(ticks.into())));
                text.extend(before.map(|best| {
                    if ticks < best { "A new best!".to_owned() } else { format!("Best  {}", Clock(best.into())) }
                }));
                let later = self.session.index.and_then(|own| {
                    best_times.unfinished().find(|&index| index > own).or(best_times.unfinished().next())
                });
                let following = self
                    .session
                    .index
                    .map(|own| own + 1)
                    .filter(|&next| next < campaign::entries().count() && best_times.is_open(next));
                let onward = following.or(later).map(|next| Row::new("Next level", Play(next)));
                let finale =
                    (self.session.index.is_some() && later.is_none() && (before.is_none() || following.is_none()))
                        .then(|| Row::new("Go home", Open(Page::Ending)));
                let rest = [Row::new("Play again", Retry), levels(), Row::new("Title screen", ToTitle)];
                let code = is_own.then(|| Row::new(format!("Copy its {}", self.code_word()), Own(OwnAction::CopyWon)));
                ("Level complete", finale.or(onward).or(code).into_iter().chain(rest).collect())
            }
            Page::Ending => {
                let total: u64 =
                    campaign::entries().filter_map(|entry| best_times.best(entry.name)).map(u64::from).sum();
                let story = [
                    "Nine small bodies stand in the same light.",
                    "The mind that walked in each of them lets go,",
                    "and for the first time day and night are one sky.",
                    "",
                ];
                text.extend(story.map(str::to_owned).into_iter().chain([
                    format!("Your best times add up to [{}].", Clock(total)),
                    "Thank you for playing.".to_owned(),
                ]));
                width = 320;
                middle = 170;
                ("Everyone is home", vec![Row::new("Title screen", ToTitle)])
            }
        };
        Menu::new(title, text, rows, [width, middle], focused.unwrap_or(start))
    }

    fn level_rows(&self) -> Result<Vec<Row<MenuAction>>> {
        let mut rows = Vec::new();
        let mut last_chapter = String::new();
        for (index, entry) in campaign::entries().enumerate() {
            let (title, chapter) = entry.heading()?;
            if chapter != last_chapter {
                rows.push(Row::heading(format!("THE {}", chapter.to_uppercase())));
                last_chapter = chapter;
            }
            let best =
                self.saves.best_times.best(entry.name).map(|ticks| Clock(ticks.into()).to_string()).unwrap_or_default();
            let row = Row::new(format!("{:02}  {title}", index + 1), MenuAction::Play(index)).showing(best);
            rows.push(Row { locked: !self.saves.best_times.is_open(index), ..row });
        }
        Ok(rows)
    }

    fn chord_label(&self, chord: Chord) -> String {
        let style = self.input.pads(self.rebinder.player).next().map(|(_, style)| style).unwrap_or_default();
        chord_label(chord, style, &|key| self.window.key_label(key))
    }

    fn control_rows(&self) -> Vec<Row<MenuAction>> {
        let player = self.rebinder.player;
        let pad = self.rebinder.on_pad;
        let choices = [
            ("Player", MenuAction::NextPlayer, (player + 1).to_string()),
            ("Device", MenuAction::NextDevice, if pad { "Pad" } else { "Keys" }.to_owned()),
        ];
        let choices =
            choices.map(|(label, command, value)| Row { adjustable: true, ..Row::new(label, command).showing(value) });
        let actions = REBINDABLE.map(|(action, _)| action).into_iter().chain(Act::POSSESS).map(|action| {
            let chords = self
                .input
                .bindings()
                .command(player, action)
                .chords
                .iter()
                .filter(|chord| (chord.device() == Device::Gamepad) == pad);
            let labels: Vec<String> = chords.take(3).map(|&chord| self.chord_label(chord)).collect();
            Row::new(action_label(action), MenuAction::Open(Page::Prompt(action))).showing(if labels.is_empty() {
                "-".to_owned()
            } else {
                labels.join(", ")
            })
        });
        choices.into_iter().chain(actions).collect()
    }
}
