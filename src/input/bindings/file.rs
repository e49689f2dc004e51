//! Bindings as a TOML file that a person can edit.

use std::fmt::Write;
use std::path::Path;

use toml::de::{DeTable, DeValue};

use crate::Result;
use crate::error::{ErrorContext, bail};
use crate::files::{disk, text, toml_file};
use crate::input::{Action, Bindings, Chord, Device, Opposites};

const VERSION: u64 = 1;
const PREFACE: &str = "\
# A line that starts with # shows a default; remove the # to change it.
# Keys are named by their place on a US keyboard. A chord is written as \"shift+1\".
# opposites, such as left and right held together, can be \"last wins\", \"neutral\" or \"both\".";
const OPPOSITES: [(&str, Opposites); 3] =
    [("last wins", Opposites::LastWins), ("neutral", Opposites::Neutral), ("both", Opposites::Both)];

impl<A: Action> Bindings<A> {
    /// These bindings with what a file changes in them. Actions that it leaves out stay as they are, and so does
    /// everything if there is no file. An error names the line, and the file is never touched.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        if !disk::exists(path) {
            return Ok(self.clone());
        }
        self.with_toml(&disk::read_text(path)?).in_file(path)
    }

    /// Writes the file whole or not at all. A file from a newer version is left alone, and one that `defaults` cannot
    /// [`load`](Self::load) is first set aside as `NAME.damaged`; its new path is returned.
    pub fn save(&self, path: impl AsRef<Path>, defaults: &Self) -> Result<Option<std::path::PathBuf>> {
        let path = path.as_ref();
        let set_aside = defaults.load(path).err().map(|_| disk::copy_aside(path, VERSION)).transpose()?;
        disk::write_text(path, &self.to_toml(defaults))?;
        Ok(set_aside)
    }

    /// The text that [`Self::save`] writes. What is as in `defaults` stands in a comment, so that it follows the
    /// defaults of later versions. Commands that are locked on every device are left out.
    pub fn to_toml(&self, defaults: &Self) -> String {
        let mark = |is_default: bool| if is_default { "# " } else { "" };
        let policy = OPPOSITES.iter().find(|(_, policy)| *policy == self.opposites).map_or("", |(name, _)| name);
        let mut file = format!("version = {VERSION}\n\n{PREFACE}\n\n");
        let _ = writeln!(file, "{}dead_zone = {:?}", mark(self.dead_zone == defaults.dead_zone), self.dead_zone);
        let _ = writeln!(file, "{}opposites = {policy:?}", mark(self.opposites == defaults.opposites));
        for player in 0..self.players() {
            let _ = write!(file, "\n[player{}]\n", player + 1);
            for &action in A::ALL {
                let command = self.command(player, action);
                if !Device::ALL.iter().all(|device| command.locked.contains(device)) {
                    let is_default =
                        player < defaults.players() && defaults.command(player, action).chords == command.chords;
                    let chords: Vec<String> = command.chords.iter().map(Chord::to_string).collect();
                    let _ = writeln!(file, "{}{} = {chords:?}", mark(is_default), action.name());
                }
            }
        }
        file
    }

    /// These bindings with what `content` changes in them, as for [`Self::load`].
    pub fn with_toml(&self, content: &str) -> Result<Self> {
        let content = &toml_file::tidy(content);
        let mut bindings = self.clone();
        let mut lines = Vec::new();
        for (key, value) in &toml_file::parse(content, VERSION)? {
            let line = format!("line {}", text::line_at(content, key.span().start));
            let players = (0..self.players()).map(|player| (format!("player{}", player + 1), Some(player)));
            let others = ["dead_zone", "opposites"].map(|name| (name.to_owned(), None));
            match (text::choose("setting", key.get_ref(), players.chain(others)).within(&line)?, value.get_ref()) {
                (Some(player), DeValue::Table(table)) => {
                    self.read_player(&mut bindings, player, table, content, &mut lines)?
                }
                (Some(_), _) => bail!("{line}: a player's bindings go under a heading such as [player1]"),
                (None, value) if text::same_name(key.get_ref(), "dead_zone") => {
                    bindings.dead_zone = toml_file::number(value, 0.05..=0.95).within(line)? as f32;
                }
                (None, value) => {
                    bindings.opposites =
                        text::choose("policy", value.as_str().unwrap_or_default(), OPPOSITES).within(line)?
                }
            }
        }
        // A control shared with confirm or back could take it away in menus.
        for clash in bindings.clashes_since(self) {
            let sides = [(clash.player, clash.action), (clash.other_player, clash.other_action)];
            if sides.iter().any(|&(player, action)| self.command(player, action).essential) {
                let line =
                    lines.iter().filter(|(side, _)| sides.contains(side)).map(|(_, line)| *line).max().unwrap_or(1);
                bail!("line {line}: {clash}");
            }
        }
        Ok(bindings)
    }

    fn read_player(
        &self,
        into: &mut Self,
        player: usize,
        table: &DeTable,
        content: &str,
        lines: &mut Vec<((usize, A), usize)>,
    ) -> Result<()> {
        let line = |span: std::ops::Range<usize>| text::line_at(content, span.start);
        for (name, value) in table {
            let at = line(name.span());
            let action = A::named(name.get_ref()).within(format_args!("line {at}"))?;
            let items = value.get_ref().as_array().map_or(std::slice::from_ref(value), |items| items);
            if items.len() > 64 {
                bail!("line {at}: an action takes at most 64 controls");
            }
            let chords = items.iter().map(|item| {
                let written = item.get_ref().as_str().unwrap_or(&content[item.span()]);
                written.parse::<Chord>().within(format_args!("line {}", line(item.span())))
            });
            let chords: Vec<Chord> = chords.collect::<Result<_>>()?;
            self.check_change(player, action, &chords).within(format_args!("line {at}"))?;
            into.command_mut(player, action).chords = chords;
            lines.push(((player, action), at));
        }
        Ok(())
    }
}
