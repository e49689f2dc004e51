//! A sound in memory.

use std::io::Cursor;
use std::sync::Arc;

use lewton::inside_ogg::OggStreamReader;

use crate::error::{ErrorContext, bail};
use crate::{Limit, Result};

const MOST_DECODED_BYTES: u64 = 256 << 20;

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

    /// Reads the bytes of an Ogg Vorbis file, or of a WAV file whose samples are whole numbers or floats. An Ogg file may
    /// come to 256 MiB of samples, which is 23 minutes of stereo at 48 kHz.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        if bytes.starts_with(b"OggS") { Self::from_ogg(bytes) } else { Self::from_wav(bytes) }
    }

    /// The last block of a file is padded, which would be a gap in a loop. Its last page says where the sound ends.
    fn from_ogg(bytes: &[u8]) -> Result<Self> {
        const UNREADABLE: &str = "not a readable Ogg Vorbis file";
        let mut packets = ogg::PacketReader::new(Cursor::new(bytes));
        let frames = loop {
            let packet = packets.read_packet_expected().within(UNREADABLE)?;
            if packet.last_in_stream() {
                break packet.absgp_page();
            }
        };
        let mut reader = OggStreamReader::new(Cursor::new(bytes)).within(UNREADABLE)?;
        let channels = reader.ident_hdr.audio_channels;
        let length = frames.saturating_mul(channels.into());
        Limit::FileBytes.check(length.saturating_mul(2), MOST_DECODED_BYTES, "the sound's decoded size")?;
        let mut samples: Vec<i16> = Vec::new();
        while samples.len() < length as usize
            && let Some(block) = reader.read_dec_packet_itl().within(UNREADABLE)?
        {
            samples.extend(block);
        }
        samples.truncate(length as usize);
        Self::from_samples(reader.ident_hdr.audio_sample_rate, channels.into(), samples)
    }

    fn from_wav(bytes: &[u8]) -> Result<Self> {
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
