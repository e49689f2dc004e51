//! The options, and their file.

use std::fmt::Write;

use twinscape::Result;
use twinscape::files::{self, Entry, SettingsFormat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Music,
    Effects,
    Fullscreen,
    Vsync,
    Speed,
    ReducedMotion,
    ReducedFlashes,
    Rumble,
    HoldToRun,
    TwoPlayers,
}

struct Definition {
    key: &'static str,
    label: &'static str,
    /// The least and most per cent, or `None` for on and off.
    range: Option<(u8, u8)>,
    default: u8,
}

impl Setting {
    pub const ALL: [Self; 10] = {
        use Setting::*;
        [Music, Effects, Fullscreen, Vsync, Speed, ReducedMotion, ReducedFlashes, Rumble, HoldToRun, TwoPlayers]
    };

    fn definition(self) -> Definition {
        let (key, label, range, default) = match self {
            Self::Music => ("music_volume", "Music", Some((0, 100)), 70),
            Self::Effects => ("effects_volume", "Effects", Some((0, 100)), 80),
            Self::Fullscreen => ("fullscreen", "Fullscreen", None, 0),
            Self::Vsync => ("vsync", "Vsync", None, 1),
            Self::Speed => ("game_speed", "Game speed", Some((50, 150)), 100),
            Self::ReducedMotion => ("reduced_motion", "Reduced motion", None, 0),
            Self::ReducedFlashes => ("reduced_flashes", "Reduced flashes", None, 0),
            Self::Rumble => ("rumble", "Rumble", None, 1),
            Self::HoldToRun => ("hold_to_run", "Hold a button to run", None, 0),
            Self::TwoPlayers => ("two_players", "Two players", None, 0),
        };
        Definition { key, label, range, default }
    }

    pub fn label(self) -> &'static str {
        self.definition().label
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings([u8; Setting::ALL.len()]);

impl Default for Settings {
    fn default() -> Self {
        Self(Setting::ALL.map(|setting| setting.definition().default))
    }
}

impl Settings {
    pub fn on(&self, setting: Setting) -> bool {
        self.0[setting as usize] != 0
    }

    /// Per cent as a factor.
    pub fn share(&self, setting: Setting) -> f32 {
        f32::from(self.0[setting as usize]) / 100.0
    }

    pub fn players(&self) -> usize {
        1 + usize::from(self.on(Setting::TwoPlayers))
    }

    pub fn shown(&self, setting: Setting) -> String {
        match setting.definition().range {
            Some(_) => format!("{}%", self.0[setting as usize]),
            None => if self.on(setting) { "On" } else { "Off" }.to_owned(),
        }
    }

    /// One step down or up. A step of 0, which is confirming, goes up and wraps round.
    pub fn adjust(&mut self, setting: Setting, step: i8) {
        let value = &mut self.0[setting as usize];
        *value = match (setting.definition().range, step) {
            (None, _) => 1 - *value,
            (Some((least, most)), 0) if *value == most => least,
            (Some((least, most)), _) => value.saturating_add_signed(if step < 0 { -10 } else { 10 }).clamp(least, most),
        };
    }

    /// Takes the values in which `after` differs from `before`.
    pub fn take_changes(&mut self, before: &Self, after: &Self) {
        for ((own, before), after) in self.0.iter_mut().zip(before.0).zip(after.0) {
            if before != after {
                *own = after;
            }
        }
    }
}

impl SettingsFormat for Settings {
    const VERSION: u64 = 1;
    const PROGRAM: &'static str = "Twinscape";

    fn read(&mut self, entry: &Entry) -> Result<()> {
        if let Some(heading) = entry.heading {
            bail!("settings stand under no heading, but this is under [{heading}]");
        }
        let setting =
            files::choose("setting", entry.name, Setting::ALL.map(|setting| (setting.definition().key, setting)))?;
        self.0[setting as usize] = match setting.definition().range {
            Some((least, most)) => entry.number(least.into()..=most.into())? as u8,
            None => entry.flag()?.into(),
        };
        Ok(())
    }

    fn to_toml(&self) -> String {
        let mut file = String::new();
        for (Definition { key, range, .. }, value) in Setting::ALL.map(Setting::definition).into_iter().zip(self.0) {
            let _ = match range {
                Some((least, most)) => writeln!(file, "{key} = {value} # {least} to {most}"),
                None => writeln!(file, "{key} = {}", value != 0),
            };
        }
        file
    }
}
