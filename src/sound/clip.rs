//! A sound in memory.

use std::sync::Arc;

use crate::Result;
use crate::error::{ErrorContext, bail};

/// Mono or stereo samples. A clone shares them.
#[derive(Clone)]
pub struct Sound {
    rate: u32,
    channels: usize,
    samples: Arc<[i16]>,
}

impl Sound {
    /// Takes `rate` frames a second, each of one sample or of a left and a right one.
    pub fn from_samples(rate: u32, channels: u16, samples: impl Into<Arc<[i16]>>) -> Result<Self> {
        if rate == 0 || !(1..=2).contains(&channels) {
            bail!("a sound needs a rate and 1 or 2 channels; this has {channels} at {rate} Hz");
        }
        Ok(Self { rate, channels: channels.into(), samples: samples.into() })
    }

    /// Reads the bytes of a WAV file, whose samples are whole numbers or floats.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        const UNREADABLE: &str = "not a readable WAV file";
        let mut reader = hound::WavReader::new(bytes).within(UNREADABLE)?;
        let spec = reader.spec();
        let samples: Result<Vec<i16>, hound::Error> = match spec.sample_format {
            hound::SampleFormat::Float => {
                reader.samples::<f32>().map(|sample| Ok((sample? * f32::from(i16::MAX)) as i16)).collect()
            }
            hound::SampleFormat::Int => {
                let unused_bits = 32 - spec.bits_per_sample.clamp(1, 32);
                reader.samples::<i32>().map(|sample| Ok((sample? << unused_bits >> 16) as i16)).collect()
            }
        };
        Self::from_samples(spec.sample_rate, spec.channels, samples.within(UNREADABLE)?)
    }

    pub(super) fn rate(&self) -> u32 {
        self.rate
    }

    pub(super) fn frames(&self) -> usize {
        self.samples.len() / self.channels
    }

    /// Left and right, from -1 to 1.
    pub(super) fn frame(&self, index: usize) -> glam::Vec2 {
        let left = self.samples[index * self.channels];
        let right = self.samples[(index + 1) * self.channels - 1];
        glam::Vec2::new(left.into(), right.into()) / f32::from(i16::MAX)
    }
}

impl std::fmt::Debug for Sound {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Sound({} frames at {} Hz)", self.frames(), self.rate)
    }
}
