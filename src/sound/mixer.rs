//! Adds up the sounds that are playing.

use std::time::Duration;

use super::Sound;

/// Past this many, the oldest sound that does not repeat makes way.
const MOST_VOICES: usize = 64;

/// One playing of a sound. Once that has ended, the mixer ignores this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Voice(u64);

#[derive(Debug)]
struct Playing {
    voice: Voice,
    sound: Sound,
    repeats: bool,
    /// In the sound's own frames.
    position: f64,
    /// The square of the volume, where that is heading, and how far it moves in a frame.
    power: f32,
    target_power: f32,
    power_step: f32,
}

/// Plays up to 64 sounds at once, without allocating.
///
/// ```
/// use twinscape::sound::{Mixer, Sound};
///
/// let click = Sound::from_samples(48_000, 1, [i16::MAX, 0])?;
/// let mut mixer = Mixer::new(48_000);
/// mixer.play(&click, 0.5);
///
/// let mut frames = [[0.0; 2]; 3];
/// mixer.fill(&mut frames);
/// assert_eq!(frames, [[0.5, 0.5], [0.0, 0.0], [0.0, 0.0]]);
/// # Ok::<(), twinscape::Error>(())
/// ```
#[derive(Debug)]
pub struct Mixer {
    rate: u32,
    /// Oldest first.
    playing: Vec<Playing>,
    started: u64,
}

impl Mixer {
    /// A mixer that makes `rate` frames a second. Sounds of another rate are interpolated linearly.
    pub fn new(rate: u32) -> Self {
        Self { rate: rate.max(1), playing: Vec::with_capacity(MOST_VOICES), started: 0 }
    }

    /// Plays a sound once. A volume of 1 leaves it as it is.
    pub fn play(&mut self, sound: &Sound, volume: f32) -> Voice {
        self.start(sound, volume, false)
    }

    /// Plays a sound over and over, without a gap, until it is stopped.
    pub fn repeat(&mut self, sound: &Sound, volume: f32) -> Voice {
        self.start(sound, volume, true)
    }

    fn start(&mut self, sound: &Sound, volume: f32, repeats: bool) -> Voice {
        if self.playing.len() == MOST_VOICES {
            self.playing.remove(self.playing.iter().position(|playing| !playing.repeats).unwrap_or(0));
        }
        self.started += 1;
        let voice = Voice(self.started);
        let power = power(volume);
        let sound = sound.clone();
        self.playing.push(Playing {
            voice,
            sound,
            repeats,
            position: 0.0,
            power,
            target_power: power,
            power_step: 0.0,
        });
        voice
    }

    /// Moves a voice to another volume. Its power changes evenly, so a crossfade of two tunes has no dip.
    pub fn fade(&mut self, voice: Voice, volume: f32, length: Duration) {
        let frames = (length.as_secs_f32() * self.rate as f32).max(1.0);
        for playing in self.playing.iter_mut().filter(|playing| playing.voice == voice) {
            playing.target_power = power(volume);
            playing.power_step = (playing.target_power - playing.power).abs() / frames;
        }
    }

    /// Ends a voice at once.
    pub fn stop(&mut self, voice: Voice) {
        self.playing.retain(|playing| playing.voice != voice);
    }

    /// Writes the next frames, each a left and a right sample from -1 to 1.
    pub fn fill(&mut self, frames: &mut [[f32; 2]]) {
        frames.fill([0.0; 2]);
        self.playing.retain_mut(|playing| playing.add_to(frames, self.rate));
        frames.as_flattened_mut().iter_mut().for_each(|sample| *sample = sample.clamp(-1.0, 1.0));
    }
}

/// A volume that is negative or no number is silence.
fn power(volume: f32) -> f32 {
    if volume > 0.0 { volume.min(1000.0).powi(2) } else { 0.0 }
}

impl Playing {
    /// Returns whether there is more to play.
    fn add_to(&mut self, frames: &mut [[f32; 2]], rate: u32) -> bool {
        let length = self.sound.frames();
        let speed = f64::from(self.sound.rate()) / f64::from(rate);
        for [left, right] in frames {
            if self.position >= length as f64 {
                if !self.repeats || length == 0 {
                    return false;
                }
                self.position %= length as f64;
            }
            let index = self.position as usize;
            let next = if self.repeats { (index + 1) % length } else { (index + 1).min(length - 1) };
            let sample = self.sound.frame(index).lerp(self.sound.frame(next), (self.position - index as f64) as f32);
            self.power += (self.target_power - self.power).clamp(-self.power_step, self.power_step);
            let volume = self.power.max(0.0).sqrt();
            *left += sample.x * volume;
            *right += sample.y * volume;
            self.position += speed;
        }
        true
    }
}
