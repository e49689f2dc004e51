//! Mixes music and effects. The game and the audio thread share a few atomics, so neither waits or allocates.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use crate::game::assets;
use crate::platform::{Window, audio};

const RATE: i32 = 22_050;
const CROSSFADE_SECONDS: f32 = 0.5;
const VOLUME_SECONDS: f32 = 0.05;
/// One for each `Cue` in order, then one for each [`Chime`].
const EFFECTS: [&str; 19] = [
    "jump",
    "double_jump",
    "land",
    "dash",
    "shift",
    "refuse",
    "possess",
    "lever",
    "plate",
    "door",
    "chop",
    "node",
    "splash",
    "lost",
    "win",
    "rewind",
    "menu_move",
    "menu_confirm",
    "menu_back",
];

/// The effects that are not cues of the simulation.
#[derive(Clone, Copy)]
pub enum Chime {
    Rewind = 15,
    Move,
    Confirm,
    Back,
}

#[derive(Default)]
struct Desk {
    /// A bit for each effect to start.
    start: AtomicU32,
    in_b: AtomicBool,
    /// Music and effects, as the bits of an `f32`.
    volumes: [AtomicU32; 2],
}

struct Mixer {
    desk: Arc<Desk>,
    music: [Vec<i16>; 2],
    played: usize,
    /// From 0 in A to 1 in B.
    blend: f32,
    music_volume: f32,
    /// Each effect's samples, and how many of them have been played.
    effects: Vec<(Vec<i16>, usize)>,
}

impl Mixer {
    fn fill(&mut self, block: &mut [f32]) {
        let start = self.desk.start.swap(0, Relaxed);
        let [music_volume, effects_volume] =
            self.desk.volumes.each_ref().map(|volume| f32::from_bits(volume.load(Relaxed)));
        let towards = |value: f32, goal: f32, seconds: f32| {
            value + (goal - value).clamp(-1.0 / (seconds * RATE as f32), 1.0 / (seconds * RATE as f32))
        };
        let blend = f32::from(u8::from(self.desk.in_b.load(Relaxed)));
        for out in &mut *block {
            self.blend = towards(self.blend, blend, CROSSFADE_SECONDS);
            self.music_volume = towards(self.music_volume, music_volume, VOLUME_SECONDS);
            let [a, b] = self
                .music
                .each_ref()
                .map(|samples| samples.get(self.played % samples.len().max(1)).map_or(0.0, |&sample| sample.into()));
            // The two tunes are unrelated signals, so their powers add up, not their amplitudes.
            *out = (a * (1.0 - self.blend).sqrt() + b * self.blend.sqrt()) * self.music_volume;
            self.played += 1;
        }
        for (index, (samples, played)) in self.effects.iter_mut().enumerate() {
            if start >> index & 1 == 1 {
                *played = 0;
            }
            block
                .iter_mut()
                .zip(&samples[*played..])
                .for_each(|(out, &sample)| *out += f32::from(sample) * effects_volume);
            *played = samples.len().min(*played + block.len());
        }
        block.iter_mut().for_each(|out| *out = (*out / f32::from(i16::MAX)).clamp(-1.0, 1.0));
    }
}

pub struct Sound {
    desk: Arc<Desk>,
    /// Without a device the game runs silent.
    _speaker: Option<audio::Speaker>,
}

impl Sound {
    pub fn open(window: &Window) -> crate::Result<Self> {
        let load = |name: &str| {
            crate::Result::Ok(audio::samples(assets::get(&format!("assets/sound/{name}.wav"))?).unwrap_or_default())
        };
        let effects = EFFECTS.into_iter().map(|name| {
            load(name).map(|samples| {
                let end = samples.len();
                (samples, end)
            })
        });
        let desk = Arc::<Desk>::default();
        let music = [load("music_a")?, load("music_b")?];
        let effects = effects.collect::<crate::Result<_>>()?;
        let mut mixer = Mixer { desk: desk.clone(), music, played: 0, blend: 0.0, music_volume: 0.0, effects };
        Ok(Self { desk, _speaker: audio::Speaker::open(window, RATE, move |block| mixer.fill(block)) })
    }

    /// Starts the effect of each cue whose bit is set.
    pub fn cue(&self, cues: u32) {
        self.desk.start.fetch_or(cues, Relaxed);
    }

    pub fn chime(&self, chime: Chime) {
        self.cue(1 << chime as u32);
    }

    pub fn set_reality(&self, in_b: bool) {
        self.desk.in_b.store(in_b, Relaxed);
    }

    /// Music and effects, from 0 to 1. Squaring makes the steps sound even.
    pub fn set_volumes(&self, volumes: [f32; 2]) {
        self.desk
            .volumes
            .iter()
            .zip(volumes)
            .for_each(|(slot, volume)| slot.store((volume * volume).to_bits(), Relaxed));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_switch_crossfades_the_music_and_a_cue_plays_once_without_allocating() {
        let desk = Arc::<Desk>::default();
        let music = [vec![8192], vec![-8192]];
        let effects = vec![(vec![4096; 10], 10)];
        let mut mixer = Mixer { desk: desk.clone(), music, played: 0, blend: 0.0, music_volume: 1.0, effects };
        let sound = Sound { desk, _speaker: None };
        let mut second = vec![0.0; RATE as usize];
        sound.set_volumes([1.0, 1.0]);
        sound.set_reality(true);
        sound.cue(1);
        assert_eq!(crate::profile::Allocations::during(|| mixer.fill(&mut second)).0.own, 0);
        let eighths = [0, 10, RATE / 4, RATE - 1].map(|sample| (second[sample as usize] * 8.0).round());
        assert_eq!(eighths, [3.0, 2.0, 0.0, -2.0]);
    }
}
