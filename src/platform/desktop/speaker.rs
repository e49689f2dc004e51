//! SDL's default sound device.

use sdl3::audio::{AudioCallback, AudioFormat, AudioSpec, AudioStream, AudioStreamWithCallback};

use super::Shell;
use crate::platform::audio::SharedMixer;

const BLOCK_FRAMES: usize = 256;

pub struct Speaker(AudioStreamWithCallback<SharedMixer>);

impl Speaker {
    pub fn open(shell: &Shell, rate: u32, mixer: SharedMixer) -> Option<Self> {
        let spec = AudioSpec { freq: Some(rate as i32), channels: Some(2), format: Some(AudioFormat::f32_sys()) };
        let stream = shell.sdl.audio().and_then(|audio| audio.open_playback_stream(&spec, mixer)).ok()?;
        stream.resume().is_ok().then(|| Self(stream))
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

/// The sdl3 crate frees the callback before it stops the stream. Pausing waits until the callback is not running.
impl Drop for Speaker {
    fn drop(&mut self) {
        drop(self.0.pause());
    }
}
