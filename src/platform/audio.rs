//! Plays a mixer on the default sound device.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Window;
use super::backend::Speaker;
use crate::sound::Mixer;

#[derive(Clone)]
pub struct SharedMixer(Arc<Mutex<Mixer>>);

impl SharedMixer {
    pub fn lock(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The default sound device, which plays a [`Mixer`] until this is dropped. Where no device works, it is silent. In a page it
/// starts at the first key, click or touch, and stops while the tab is hidden.
///
/// ```standalone_crate
/// use twinscape::platform::{AudioOutput, Window, WindowOptions};
/// use twinscape::sound::Sound;
///
/// # let _display = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support/doc_display.rs"));
/// let window = Window::open(&WindowOptions::new("Cave", [1280, 720]))?;
/// let mut audio = AudioOutput::open(&window, 48_000);
/// let tune = Sound::decode(&std::fs::read("assets/sound/grove_a.ogg")?)?;
/// audio.with_mixer(|mixer| mixer.repeat(&tune, 0.5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct AudioOutput {
    mixer: SharedMixer,
    speaker: Option<Speaker>,
}

impl AudioOutput {
    /// Starts a mixer of `rate` frames a second. Give it the rate that most of your sounds have.
    pub fn open(window: &Window, rate: u32) -> Self {
        let mixer = SharedMixer(Arc::new(Mutex::new(Mixer::new(rate))));
        Self { speaker: Speaker::open(&window.shell, rate, mixer.clone()), mixer }
    }

    /// Changes what is playing. All that one call does starts on the same frame. The device waits meanwhile, so be brief.
    pub fn with_mixer<T>(&mut self, change: impl FnOnce(&mut Mixer) -> T) -> T {
        change(&mut self.mixer.lock())
    }
}

impl std::fmt::Debug for AudioOutput {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("AudioOutput").field("has_device", &self.speaker.is_some()).finish_non_exhaustive()
    }
}
