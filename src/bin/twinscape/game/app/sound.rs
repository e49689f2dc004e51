//! The game's music and effects.

use std::time::Duration;

use twinscape::map::Reality;
use twinscape::platform::{AudioOutput, Window};
use twinscape::sound::{Sound, Voice};
use twinscape::{ErrorContext, Result};

use crate::game::present::RIPPLE_TICKS;
use crate::game::rules::components::Cue;
use crate::game::{assets, rules};

const RATE: u32 = 22_050;
/// As long as the ripple of a switch.
const CROSSFADE: Duration = Duration::from_millis(RIPPLE_TICKS as u64 * 1000 / rules::RATE as u64);
const VOLUME_FADE: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Cue(Cue),
    Rewind,
    MenuMove,
    MenuConfirm,
    MenuBack,
}

const EFFECT_FILES: [(Effect, &str); 19] = [
    (Effect::Cue(Cue::Jump), "jump"),
    (Effect::Cue(Cue::DoubleJump), "double_jump"),
    (Effect::Cue(Cue::Land), "land"),
    (Effect::Cue(Cue::Dash), "dash"),
    (Effect::Cue(Cue::Shift), "shift"),
    (Effect::Cue(Cue::Refuse), "refuse"),
    (Effect::Cue(Cue::Possess), "possess"),
    (Effect::Cue(Cue::Lever), "lever"),
    (Effect::Cue(Cue::Plate), "plate"),
    (Effect::Cue(Cue::Door), "door"),
    (Effect::Cue(Cue::Chop), "chop"),
    (Effect::Cue(Cue::Node), "node"),
    (Effect::Cue(Cue::Splash), "splash"),
    (Effect::Cue(Cue::Lost), "lost"),
    (Effect::Cue(Cue::Win), "win"),
    (Effect::Rewind, "rewind"),
    (Effect::MenuMove, "menu_move"),
    (Effect::MenuConfirm, "menu_confirm"),
    (Effect::MenuBack, "menu_back"),
];

struct LoadedEffect {
    effect: Effect,
    sound: Sound,
    /// An effect that is still playing starts again, and does not pile up.
    voice: Option<Voice>,
}

pub struct Soundtrack {
    output: AudioOutput,
    effects: Vec<LoadedEffect>,
    chapter: &'static str,
    /// Both arrangements of the chapter's piece always play, in step, and the reality decides which is heard.
    tunes: Vec<(Reality, Voice)>,
    /// Those of the chapter before, which fade out.
    leaving: Vec<(Reality, Voice)>,
    reality: Reality,
    music_volume: f32,
    effects_volume: f32,
}

pub fn load(name: &str) -> Result<Sound> {
    let path = format!("assets/sound/{name}.ogg");
    Sound::decode(assets::get(&path)?).in_file(path)
}

impl Soundtrack {
    pub fn open(window: &Window) -> Result<Self> {
        let effects =
            EFFECT_FILES.into_iter().map(|(effect, name)| Ok(LoadedEffect { effect, sound: load(name)?, voice: None }));
        let effects = effects.collect::<Result<_>>()?;
        Ok(Self {
            output: AudioOutput::open(window, RATE),
            effects,
            chapter: "",
            tunes: Vec::new(),
            leaving: Vec::new(),
            reality: Reality::A,
            music_volume: 0.0,
            effects_volume: 0.0,
        })
    }

    pub fn set_chapter(&mut self, chapter: &'static str) -> Result<()> {
        if std::mem::replace(&mut self.chapter, chapter) == chapter {
            return Ok(());
        }
        let tunes = [(Reality::A, load(&format!("{chapter}_a"))?), (Reality::B, load(&format!("{chapter}_b"))?)];
        self.output.with_mixer(|mixer| {
            self.leaving.drain(..).for_each(|(_, voice)| mixer.stop(voice));
            self.leaving.append(&mut self.tunes);
            self.leaving.iter().for_each(|&(_, voice)| mixer.fade(voice, 0.0, CROSSFADE));
            self.tunes.extend(tunes.map(|(reality, tune)| (reality, mixer.repeat(&tune, 0.0))));
        });
        self.fade_music(CROSSFADE);
        Ok(())
    }

    pub fn play(&mut self, effect: Effect) {
        self.play_all(|other| other == effect);
    }

    /// Plays the effect of each cue whose bit is set.
    pub fn play_cues(&mut self, cues: u32) {
        self.play_all(|effect| matches!(effect, Effect::Cue(cue) if cues & cue.bit() != 0));
    }

    fn play_all(&mut self, is_due: impl Fn(Effect) -> bool) {
        for loaded in self.effects.iter_mut().filter(|loaded| is_due(loaded.effect)) {
            self.output.with_mixer(|mixer| {
                if let Some(earlier) = loaded.voice.replace(mixer.play(&loaded.sound, self.effects_volume)) {
                    mixer.stop(earlier);
                }
            });
        }
    }

    pub fn set_reality(&mut self, reality: Reality) {
        if std::mem::replace(&mut self.reality, reality) != reality {
            self.fade_music(CROSSFADE);
        }
    }

    /// Both are from 0 to 1. Squaring makes the steps sound even.
    pub fn set_volumes(&mut self, music: f32, effects: f32) {
        self.music_volume = music * music;
        self.effects_volume = effects * effects;
        self.fade_music(VOLUME_FADE);
    }

    fn fade_music(&mut self, length: Duration) {
        self.output.with_mixer(|mixer| {
            for &(reality, voice) in &self.tunes {
                mixer.fade(voice, if reality == self.reality { self.music_volume } else { 0.0 }, length);
            }
        });
    }
}
