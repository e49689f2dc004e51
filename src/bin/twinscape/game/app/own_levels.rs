//! The player's own levels: taking them in, their pages, and handing out their codes.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::App;
use super::menus::Row;
use super::menus::pages::{MenuAction, Page};
use super::saves::MOST_LEVELS;
use crate::game::present::Clock;
use crate::game::share::{self, Shared};
use crate::game::{Act, Level, assets};
use twinscape::map::Loader;
use twinscape::platform::WindowEvent;
use twinscape::sim::Script;
use twinscape::{ErrorContext, Result, files};

/// As many letters of a title as fit beside a time.
const MOST_SHOWN: usize = 32;
const REFUSED: &str = "No level was added";
const MAP_ENDINGS: [&str; 5] = ["tmx", "tmj", "json", "xml", "ldtk"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OwnAction {
    Paste,
    Play(u32),
    Copy(u32),
    Remove(u32),
    /// The code of the level that has just been won.
    CopyWon,
}

fn is_map(path: &Path) -> bool {
    path.extension().is_some_and(|own| MAP_ENDINGS.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

fn from_code(text: &str) -> Result<Shared> {
    let shared: Shared = text.parse()?;
    shared.proven_level().map(|_| shared)
}

/// Reads no more than a code with a line break after every letter could take.
fn from_text_file(file: impl Read) -> Result<Shared> {
    from_code(&io::read_to_string(file.take(4 * share::MOST_LETTERS as u64)).within("it is no map and no code")?)
}

fn from_disk(path: &Path) -> Result<Shared> {
    if is_map(path) {
        let level = Level::from_file(Loader::new().load(path)?, path)?;
        let shared = Shared::of(&level);
        // A solution that the map has outgrown is left behind.
        let prove =
            |script: Script<Act>| shared.clone().proven_by(&script, script.length().min(share::MOST_PROOF)).ok();
        return Ok(level.hints.solution.and_then(prove).unwrap_or(shared));
    }
    from_text_file(std::fs::File::open(path).in_file(path)?).in_file(path)
}

/// A page gets files without those beside them, so what a map names is looked for by its name alone: among the files,
/// and then in the game's own art.
fn from_page(given: Vec<(PathBuf, Vec<u8>)>) -> Result<Shared> {
    let Some((path, bytes)) = given.iter().find(|(path, _)| is_map(path)).or(given.first()) else { bail!("no file") };
    let path = path.clone();
    if !is_map(&path) {
        return from_text_file(&bytes[..]).in_file(path);
    }
    let read = move |wanted: &Path| {
        let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let own = assets::FILES.iter().map(|&(path, bytes)| (Path::new(path), bytes));
        let mut all = given.iter().map(|(path, bytes)| (path.as_path(), &bytes[..])).chain(own);
        let found = all.find(|(path, _)| files::same_name(&name(path), &name(wanted)));
        found.map(|(_, bytes)| bytes.to_vec()).ok_or_else(|| io::Error::other("drop it together with the map"))
    };
    Ok(Shared::of(&Level::from_map(Loader::new().reader(read).load(&path)?, "").in_file(path)?))
}

fn shortened(title: &str) -> String {
    let mut letters = title.chars();
    let start: String = letters.by_ref().take(MOST_SHOWN).collect();
    if letters.next().is_some() { start + "..." } else { start }
}

impl App {
    /// Takes in the level of a paste or a drop, and shows its page. Pasting counts only in menus.
    pub(super) fn receive(&mut self, event: WindowEvent) -> Result<()> {
        let page = self.page();
        let level = match event {
            _ if matches!(page, Some(Page::Prompt(_) | Page::Clash)) || !self.session.is_interactive() => return Ok(()),
            WindowEvent::Pasted(text) if page.is_some() => text.and_then(|text| from_code(&text)),
            WindowEvent::Dropped(path) => from_disk(&path),
            WindowEvent::Received(given) => given.and_then(from_page),
            _ => return Ok(()),
        };
        let Some(id) = self.keep(level) else { return Ok(()) };
        self.menus.retain(|(page, _)| matches!(page, Page::Title | Page::Pause | Page::Won(_) | Page::Credits));
        self.world_map = None;
        if self.menus.is_empty() {
            self.open(Page::Pause)?;
        }
        self.open(Page::OwnLevels).and_then(|()| self.open(Page::OwnLevel(id)))
    }

    /// Makes codes into links to `address`, and plays the level that it links to itself.
    #[cfg(target_family = "wasm")]
    pub fn follow_link(&mut self, address: &str) -> Result<()> {
        let (page, code) = address.split_once('#').unwrap_or((address, ""));
        self.link = format!("{page}#");
        let id = if code.is_empty() { None } else { self.keep(from_code(code)) };
        id.map_or(Ok(()), |id| self.perform_own(OwnAction::Play(id)))
    }

    fn keep(&mut self, level: Result<Shared>) -> Option<u32> {
        let list = &self.saves.own_levels;
        let level = level.and_then(|level| match list.ids().count() {
            MOST_LEVELS.. if !list.has(level.id()) => bail!("the list is full, at {MOST_LEVELS} levels"),
            // One that is too large for a code could not be read again.
            _ => level.to_string().parse::<Shared>(),
        });
        // The answer to an earlier try would stand in front of this one's.
        self.saves.messages.retain(|message| !message.starts_with(REFUSED));
        self.message_age = 0;
        let level = level.map_err(|cause| self.saves.say(format!("{REFUSED}: {cause}"))).ok()?;
        self.saves.change_own_levels(|list| list.add(&level));
        Some(level.id())
    }

    /// Keeps the time and the proof of a win, if the level is in the list. Returns its best time before.
    pub(super) fn keep_own_win(&mut self, ticks: u32) -> Option<u32> {
        let id = self.session.own.as_ref().map(Shared::id).filter(|&id| self.saves.own_levels.has(id))?;
        let before = self.saves.own_levels.best(id);
        let proven = self.session.won_code().ok();
        self.saves.change_own_levels(|list| {
            proven.iter().for_each(|level| list.add(level));
            list.add_time(id, ticks);
        });
        before
    }

    pub(super) fn perform_own(&mut self, action: OwnAction) -> Result<()> {
        let outcome = match action {
            OwnAction::Paste => {
                self.window.paste();
                Ok(())
            }
            OwnAction::Play(id) => {
                self.saves.own_levels.level(id).and_then(|own| own.level()).and_then(|level| self.play(level))
            }
            OwnAction::Copy(id) => self.saves.own_levels.level(id).and_then(|level| self.copy(&level)),
            OwnAction::CopyWon => self.session.won_code().and_then(|level| self.copy(&level)),
            OwnAction::Remove(id) => {
                self.saves.change_own_levels(|list| list.remove(id));
                self.saves.forget_run(&format!("{id:08x}"));
                self.menus.pop();
                self.close()
            }
        };
        outcome.unwrap_or_else(|cause| self.saves.say(cause.to_string()));
        Ok(())
    }

    fn copy(&mut self, level: &Shared) -> Result<()> {
        self.window.copy(&format!("{}{level}", self.link))?;
        self.saves.messages.push(format!("The {} is copied. Paste it to a friend.", self.code_word()));
        Ok(())
    }

    pub(super) fn code_word(&self) -> &'static str {
        if self.link.is_empty() { "code" } else { "link" }
    }

    fn own_title(&self, id: u32) -> String {
        self.saves.own_levels.level(id).map_or("(cannot be opened)".to_owned(), |level| shortened(&level.title))
    }

    /// The lines and rows of one of the three pages.
    pub(super) fn own_page(&self, page: Page) -> (Vec<String>, Vec<Row<MenuAction>>) {
        use MenuAction::{Close, Open, Own};
        let list = &self.saves.own_levels;
        let best = |id: u32| list.best(id).map(|ticks| Clock(ticks.into()).to_string());
        match page {
            Page::OwnLevel(id) => {
                let copy = Row::new(format!("Copy its {}", self.code_word()), Own(OwnAction::Copy(id)));
                let locked = !list.level(id).is_ok_and(|level| level.has_proof());
                let note = best(id).map(|best| format!("Best  [{best}]"));
                let note = note.or(locked.then(|| "Win it once, and it can be shared.".to_owned()));
                let rows = vec![
                    Row::new("Play", Own(OwnAction::Play(id))),
                    Row { locked, ..copy },
                    Row::new("Remove", Open(Page::Remove(id))),
                    Row::new("Back", Close),
                ];
                ([self.own_title(id)].into_iter().chain(note).collect(), rows)
            }
            Page::Remove(id) => (
                vec![self.own_title(id), "Remove it, with its best time?".to_owned()],
                vec![Row::new("Keep it", Close), Row::new("Remove it", Own(OwnAction::Remove(id)))],
            ),
            _ => {
                let row = |id: u32| Row::new(self.own_title(id), Open(Page::OwnLevel(id)));
                let mut rows: Vec<_> = list.ids().map(|id| row(id).showing(best(id).unwrap_or_default())).collect();
                rows.sort_by_cached_key(|row| row.label.to_lowercase());
                rows.extend([Row::new("Paste a code", Own(OwnAction::Paste)), Row::new("Back", Close)]);
                (vec!["Paste a level's code, or drop its map on this window.".to_owned()], rows)
            }
        }
    }
}
