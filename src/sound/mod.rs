//! Music and effects, mixed into one stereo stream. It knows no device: `platform::AudioOutput` plays a [`Mixer`], and
//! so can a host's own audio callback.

mod clip;
mod mixer;

pub use clip::Sound;
pub use mixer::{Mixer, Voice};
