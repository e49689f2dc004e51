//! What each menu holds.

use super::{Menu, Row, control_card};
use crate::game::app::App;
use crate::game::app::own_levels::OwnAction;
use crate::game::app::saves::Setting;
use crate::game::app::session::{Scene, Session};
use crate::game::journey::{JOURNEY, Stop};
use crate::game::present::captions::chord_label;
use crate::game::present::painter::wrapped;
use crate::game::present::{Clock, SCREEN};
use crate::game::{Act, campaign};
use twinscape::Result;
use twinscape::input::{Action, Chord, Device};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Title,
    Map,
    /// The lines before a chapter.
    Story(usize),
    Hints,
    /// The last hint plays, with no menu to be seen.
    Ghost,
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
    Credits,
}

impl Page {
    /// Whether there is something to go back to.
    pub fn can_be_left(self) -> bool {
        !matches!(self, Self::Title | Self::Won(_) | Self::Credits)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuAction {
    Open(Page),
    Close,
    Play(&'static Stop),
    Watch(Scene),
    NextHint,
    Demonstrate { onward: bool },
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

/// Of the pages that are mostly text.
const TEXT_WIDTH: i32 = 360;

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
    (Act::Next, "Next robot"),
    (Act::Previous, "Previous robot"),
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
        Act::POSSESS.iter().position(|&own| own == action).map(|index| format!("Possess robot {}", index + 1));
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
        let levels = || if is_own { own_levels() } else { Row::new("World map", Open(Page::Map)) };
        let quit = (!twinscape::platform::IN_BROWSER).then(|| Row::new("Quit", Quit));
        let mut text = Vec::new();
        let mut width = 220;
        let mut middle = SCREEN / 2;
        let (title, rows) = match page {
            Page::Title => {
                let is_begun = JOURNEY.stops().any(|stop| best_times.is_won(stop));
                let play = match is_begun {
                    true => Row::new("Continue", best_times.next().map_or(Watch(Scene::Ending), Play)),
                    false => Row::new("Play", Watch(Scene::Opening)),
                };
                width = 130;
                middle.y = 194;
                let pages = [
                    ("World map", Page::Map),
                    ("Options", Page::Options),
                    ("Your levels", Page::OwnLevels),
                    ("Credits", Page::Credits),
                ];
                (
                    "",
                    [play]
                        .into_iter()
                        .chain(pages.map(|(label, page)| Row::new(label, Open(page))))
                        .chain(quit)
                        .collect(),
                )
            }
            Page::Map | Page::Ghost => ("", Vec::new()),
            Page::Story(chapter) => {
                width = TEXT_WIDTH;
                text = wrapped(&JOURNEY.chapters[chapter].story, width - 40);
                (&JOURNEY.chapters[chapter].title[..], vec![Row::new("Go on", Close)])
            }
            Page::Hints => {
                let rows;
                (text, rows) = self.hints_page();
                width = TEXT_WIDTH;
                ("Hints", rows)
            }
            Page::OwnLevels | Page::OwnLevel(_) | Page::Remove(_) => {
                let rows;
                (text, rows) = self.own_page(page);
                width = 340;
                ("Your levels", rows)
            }
            Page::Pause => {
                let hints = &self.session.hints;
                let hint =
                    (!hints.texts.is_empty() || hints.solution.is_some()).then(|| Row::new("Hint", Open(Page::Hints)));
                let pages = [levels(), Row::new("Options", Open(Page::Options)), Row::new("Title screen", ToTitle)];
                let rows = [Row::new("Resume", Close), Row::new("Retry", Retry)].into_iter().chain(hint).chain(pages);
                width = 170;
                middle.x = (SCREEN.x - control_card::WIDTH) / 2 - 10;
                ("Paused", rows.chain(quit).collect())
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
                if let Some(stop) = self.session.stop {
                    let par = campaign::find(&stop.name)?.par()?;
                    text.push(format!("{}  {}", if ticks <= par { "[Within par]" } else { "Par" }, Clock(par.into())));
                }
                let first = match self.session.stop {
                    Some(stop) if JOURNEY.main_path().last() == Some(stop) => {
                        Row::new("Go up to the roof", Watch(Scene::Ending))
                    }
                    Some(_) => Row::new("Go on", Open(Page::Map)),
                    None => Row::new(format!("Copy its {}", self.code_word()), Own(OwnAction::CopyWon)),
                };
                let rows = [first, Row::new("Play again", Retry)].into_iter().chain(is_own.then(own_levels));
                ("Level complete", rows.chain([Row::new("Title screen", ToTitle)]).collect())
            }
            Page::Credits => {
                let won = JOURNEY.stops().filter(|stop| best_times.is_won(stop)).count();
                let within_par = JOURNEY.stops().filter(|stop| best_times.is_within_par(stop)).count();
                text.extend(JOURNEY.credits.iter().cloned());
                text.push(format!(
                    "You have won [{won}] of {} levels, [{within_par}] within par.",
                    JOURNEY.stops().count()
                ));
                width = TEXT_WIDTH;
                middle.y = 200;
                ("", vec![Row::new("Title screen", ToTitle)])
            }
        };
        Menu::new(title, text, rows, width, middle, focused.unwrap_or(0))
    }

    /// The hints that have been asked for, and the way to the next.
    fn hints_page(&self) -> (Vec<String>, Vec<Row<MenuAction>>) {
        let Session { hints, hints_given, demonstration, .. } = &self.session;
        let given =
            hints.texts.iter().take(*hints_given).map(|text| wrapped(&self.captions.fill(0, text), TEXT_WIDTH - 40));
        let ghost = |label: &str, onward: bool| Row::new(label, MenuAction::Demonstrate { onward });
        let mut rows = vec![Row::new("Back", MenuAction::Close)];
        if *hints_given < hints.texts.len() {
            rows.push(Row::new("Tell me the idea", MenuAction::NextHint));
        } else if hints.solution.is_some() {
            rows.push(ghost("Let a ghost show the next part", false));
            rows.extend(
                demonstration.iter().filter(|shown| !shown.is_spent()).map(|_| ghost("And the part after that", true)),
            );
        }
        (given.collect::<Vec<_>>().join(&String::new()), rows)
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
