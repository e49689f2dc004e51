//! Plays a mixer on the default sound device.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use sdl3::audio::{AudioCallback, AudioFormat, AudioSpec, AudioStream, AudioStreamWithCallback};

use super::Window;
use crate::sound::Mixer;

const BLOCK_FRAMES: usize = 256;

#[derive(Clone)]
struct SharedMixer(Arc<Mutex<Mixer>>);

impl SharedMixer {
    fn lock(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl AudioCallback<f32> for SharedMixer {
    fn callback(&mut self, stream: &mut AudioStream, samples: i32) {
        let mut block = [[0.0; 2]; BLOCK_FRAMES];
        for _ in 0..(samples.max(0) as usize).div_ceil(block.as_flattened().len()) {
            self.lock().fill(&mut block);
            drop(stream.put_data_f32(block.as_flattened()));
        }
    }
}

/// The default sound device, which plays a [`Mixer`] until this is dropped. Where no device works, it is silent.
///
/// ```standalone_crate
/// use twinscape::platform::{AudioOutput, Window, WindowOptions};
/// use twinscape::sound::Sound;
///
/// # let _display = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support/doc_display.rs"));
/// let window = Window::open(&WindowOptions::new("Cave", [1280, 720]))?;
/// let mut audio = AudioOutput::open(&window, 48_000);
/// let tune = Sound::decode(&std::fs::read("assets/sound/music_a.wav")?)?;
/// audio.with_mixer(|mixer| mixer.repeat(&tune, 0.5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct AudioOutput {
    mixer: SharedMixer,
    stream: Option<AudioStreamWithCallback<SharedMixer>>,
}

impl AudioOutput {
    /// Starts a mixer of `rate` frames a second. Give it the rate that most of your sounds have.
    pub fn open(window: &Window, rate: u32) -> Self {
        let mixer = SharedMixer(Arc::new(Mutex::new(Mixer::new(rate))));
        let spec = AudioSpec { freq: Some(rate as i32), channels: Some(2), format: Some(AudioFormat::f32_sys()) };
        let stream = window.sdl.audio().and_then(|audio| audio.open_playback_stream(&spec, mixer.clone()));
        Self { mixer, stream: stream.ok().filter(|stream| stream.resume().is_ok()) }
    }

    /// Changes what is playing. All that one call does starts on the same frame. The device waits meanwhile, so be brief.
    pub fn with_mixer<T>(&mut self, change: impl FnOnce(&mut Mixer) -> T) -> T {
        change(&mut self.mixer.lock())
    }
}

/// The sdl3 crate frees the callback before it stops the stream. Pausing waits until the callback is not running.
impl Drop for AudioOutput {
    fn drop(&mut self) {
        drop(self.stream.as_ref().map(|stream| stream.pause()));
    }
}

impl std::fmt::Debug for AudioOutput {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("AudioOutput").field("has_device", &self.stream.is_some()).finish_non_exhaustive()
    }
}
