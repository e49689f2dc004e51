//! Colours.

use crate::Error;
use crate::error::bail;
use crate::files::text;

/// An sRGB colour with straight (not premultiplied) alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity: 255 is opaque.
    pub a: u8,
}

impl Color {
    /// As a tint, this changes nothing.
    pub const WHITE: Self = Self::rgb(255, 255, 255);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Nothing at all.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// A colour with an opacity.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// The same colour with another opacity.
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    pub(crate) const fn bytes(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// The channels as WGSL's `unpack4x8unorm` reads them.
    pub(crate) const fn packed(self) -> u32 {
        u32::from_le_bytes(self.bytes())
    }

    pub(crate) fn premultiplied(self) -> [f32; 4] {
        let [r, g, b, a] = self.bytes().map(|channel| f32::from(channel) / 255.0);
        [r * a, g * a, b * a, a]
    }

    pub(crate) fn times(self, other: Self) -> Self {
        Self::rgba(scale(self.r, other.r), scale(self.g, other.g), scale(self.b, other.b), scale(self.a, other.a))
    }
}

/// `channel × factor / 255`, rounded.
pub(crate) fn scale(channel: u8, factor: u8) -> u8 {
    ((u32::from(channel) * u32::from(factor) + 127) / 255) as u8
}

/// Reads `#rrggbb` or `#aarrggbb`, as Tiled writes them. The `#` is optional.
impl std::str::FromStr for Color {
    type Err = Error;

    fn from_str(written: &str) -> Result<Self, Error> {
        let digits = written.trim().trim_start_matches('#');
        match (digits.len(), u32::from_str_radix(digits, 16).map(u32::to_be_bytes)) {
            (6, Ok([_, r, g, b])) => Ok(Self::rgb(r, g, b)),
            (8, Ok([a, r, g, b])) => Ok(Self::rgba(r, g, b, a)),
            _ => bail!("\"{}\" is not a colour; write #rrggbb or #aarrggbb", text::excerpt(written)),
        }
    }
}
