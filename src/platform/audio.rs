//! Plays mono sound on the default device.

use sdl3::audio::{AudioCallback, AudioFormat, AudioSpec, AudioStream, AudioStreamWithCallback};

type Source = Box<dyn FnMut(&mut [f32]) + Send>;

struct Feed(Source);

impl AudioCallback<f32> for Feed {
    fn callback(&mut self, stream: &mut AudioStream, requested: i32) {
        let mut block = [0.0; 256];
        for _ in 0..(requested.max(0) as usize).div_ceil(block.len()) {
            self.0(&mut block);
            drop(stream.put_data_f32(&block));
        }
    }
}

/// Sound plays until this is dropped.
pub(crate) struct Speaker {
    stream: AudioStreamWithCallback<Feed>,
}

/// The sdl3 crate frees the callback before it stops the stream. Pausing waits until the callback is not running.
impl Drop for Speaker {
    fn drop(&mut self) {
        drop(self.stream.pause());
    }
}

impl Speaker {
    /// `source` fills blocks of samples on the audio thread. `None` if there is no device that works.
    pub fn open(window: &super::Window, rate: i32, source: impl FnMut(&mut [f32]) + Send + 'static) -> Option<Self> {
        let spec = AudioSpec { freq: Some(rate), channels: Some(1), format: Some(AudioFormat::f32_sys()) };
        let stream = window.sdl.audio().ok()?.open_playback_stream(&spec, Feed(Box::new(source))).ok()?;
        stream.resume().ok()?;
        Some(Self { stream })
    }
}

/// The samples of a 16-bit WAV file.
pub(crate) fn samples(wav: &[u8]) -> Option<Vec<i16>> {
    let decoded = sdl3::audio::AudioSpecWAV::load_wav_rw(&mut sdl3::iostream::IOStream::from_bytes(wav).ok()?).ok()?;
    Some(decoded.buffer().as_chunks().0.iter().map(|&sample| i16::from_le_bytes(sample)).collect())
}
