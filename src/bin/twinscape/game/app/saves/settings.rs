//! The options, and their file.

use std::fmt::Write;

use Values::*;
use twinscape::Result;
use twinscape::files::{self, Entry, SettingsFormat};
use twinscape::render::LightQuality;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Music,
    Effects,
    Fullscreen,
    Vsync,
    Light,
    Speed,
    ReducedMotion,
    ReducedFlashes,
    Rumble,
    Ghost,
    HoldToRun,
    TwoPlayers,
}

struct Definition {
    key: &'static str,
    label: &'static str,
    values: Values,
    default: u8,
}

#[derive(Clone, Copy)]
enum Values {
    OnOrOff,
    /// The least and the most.
    PerCent(u8, u8),
    Named(&'static [&'static str]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LightChoice {
    /// The best that keeps the frame rate.
    Auto,
    Fixed(Option<LightQuality>),
}

impl LightChoice {
    const NAMES: [&str; 5] = ["Auto", "Off", "Low", "Medium", "High"];
    const ALL: [Self; 5] = {
        use LightQuality::*;
        [Self::Auto, Self::Fixed(None), Self::Fixed(Some(Low)), Self::Fixed(Some(Medium)), Self::Fixed(Some(High))]
    };

    pub fn quality(self, affordable: Option<LightQuality>) -> Option<LightQuality> {
        if let Self::Fixed(quality) = self { quality } else { affordable }
    }
}

impl Setting {
    pub const ALL: [Self; 12] = {
        use Setting::*;
        [
            Music,
            Effects,
            Fullscreen,
            Vsync,
            Light,
            Speed,
            ReducedMotion,
            ReducedFlashes,
            Rumble,
            Ghost,
            HoldToRun,
            TwoPlayers,
        ]
    };

    fn definition(self) -> Definition {
        let (key, label, values, default) = match self {
            Self::Music => ("music_volume", "Music", PerCent(0, 100), 70),
            Self::Effects => ("effects_volume", "Effects", PerCent(0, 100), 80),
            Self::Fullscreen => ("fullscreen", "Fullscreen", OnOrOff, 0),
            Self::Vsync => ("vsync", "Vsync", OnOrOff, 1),
            Self::Light => ("light", "Light", Named(&LightChoice::NAMES), 0),
            Self::Speed => ("game_speed", "Game speed", PerCent(50, 150), 100),
            Self::ReducedMotion => ("reduced_motion", "Reduced motion", OnOrOff, 0),
            Self::ReducedFlashes => ("reduced_flashes", "Reduced flashes", OnOrOff, 0),
            Self::Rumble => ("rumble", "Rumble", OnOrOff, 1),
            Self::Ghost => ("ghost", "Ghost of your best run", OnOrOff, 1),
            Self::HoldToRun => ("hold_to_run", "Hold a button to run", OnOrOff, 0),
            Self::TwoPlayers => ("two_players", "Two players", OnOrOff, 0),
        };
        Definition { key, label, values, default }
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

    pub fn light(&self) -> LightChoice {
        LightChoice::ALL[usize::from(self.0[Setting::Light as usize])]
    }

    pub fn players(&self) -> usize {
        1 + usize::from(self.on(Setting::TwoPlayers))
    }

    pub fn shown(&self, setting: Setting) -> String {
        match setting.definition().values {
            PerCent(..) => format!("{}%", self.0[setting as usize]),
            Named(names) => names[usize::from(self.0[setting as usize])].to_owned(),
            OnOrOff => if self.on(setting) { "On" } else { "Off" }.to_owned(),
        }
    }

    /// One step down or up. A step of 0, which is confirming, goes up and wraps round.
    pub fn adjust(&mut self, setting: Setting, step: i8) {
        let value = &mut self.0[setting as usize];
        *value = match (setting.definition().values, step) {
            (OnOrOff, _) => 1 - *value,
            (Named(names), _) => (*value as i8 + if step < 0 { -1 } else { 1 }).rem_euclid(names.len() as i8) as u8,
            (PerCent(least, most), 0) if *value == most => least,
            (PerCent(least, most), _) => {
                value.saturating_add_signed(if step < 0 { -10 } else { 10 }).clamp(least, most)
            }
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
    /// Version 2 has `light` and `ghost`.
    const VERSION: u64 = 2;
    const PROGRAM: &'static str = "Twinscape";

    fn read(&mut self, entry: &Entry) -> Result<()> {
        if let Some(heading) = entry.heading {
            bail!("settings stand under no heading, but this is under [{heading}]");
        }
        let setting =
            files::choose("setting", entry.name, Setting::ALL.map(|setting| (setting.definition().key, setting)))?;
        self.0[setting as usize] = match setting.definition().values {
            PerCent(least, most) => entry.number(least.into()..=most.into())? as u8,
            Named(names) => files::choose(entry.name, entry.text()?, names.iter().zip(0..))?,
            OnOrOff => entry.flag()?.into(),
        };
        Ok(())
    }

    fn to_toml(&self) -> String {
        let mut file = String::new();
        for (Definition { key, values, .. }, value) in Setting::ALL.map(Setting::definition).into_iter().zip(self.0) {
            let _ = match values {
                PerCent(least, most) => writeln!(file, "{key} = {value} # {least} to {most}"),
                Named(names) => {
                    let line = format!("{key} = \"{}\" # {}", names[usize::from(value)], names.join(", "));
                    writeln!(file, "{}", line.to_lowercase())
                }
                OnOrOff => writeln!(file, "{key} = {}", value != 0),
            };
        }
        file
    }
}
