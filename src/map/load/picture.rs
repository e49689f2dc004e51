//! Decodes image files, checking their size first.

use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use crate::error::{ErrorContext, bail};
use crate::map::{Image, limits};
use crate::{Limit, Result};

const UNREADABLE: &str = "not a readable image";
const ASEPRITE_MAGIC: [u8; 2] = [0xE0, 0xA5];

/// Decodes an image of at most `room` pixels. `path` only hints at formats that have no signature.
pub(crate) fn decode(bytes: &[u8], path: &Path, room: u64) -> Result<Image> {
    let check = |width: u32, height: u32| {
        Image::check_size(width, height)?;
        if u64::from(width) * u64::from(height) > room {
            return Err(Limit::ImagePixels.error(limits::IMAGE_PIXELS, "with this image the map"));
        }
        Ok(())
    };
    if let [_, _, _, _, m0, m1, _, _, w0, w1, h0, h1, ..] = *bytes
        && [m0, m1] == ASEPRITE_MAGIC
    {
        let width = u16::from_le_bytes([w0, w1]).into();
        let height = u16::from_le_bytes([h0, h1]).into();
        check(width, height)?;
        return Image::from_rgba(width, height, aseprite(bytes)?);
    }
    let mut reader = ImageReader::new(Cursor::new(bytes));
    if let Ok(format) = ImageFormat::from_path(path) {
        reader.set_format(format);
    }
    let mut bounds = image::Limits::default();
    bounds.max_alloc = Some(limits::IMAGE_PIXELS * 8);
    reader.limits(bounds);
    let decoder = reader.with_guessed_format().within(UNREADABLE)?.into_decoder().within(UNREADABLE)?;
    let (width, height) = decoder.dimensions();
    check(width, height)?;
    Image::from_rgba(width, height, DynamicImage::from_decoder(decoder).within(UNREADABLE)?.into_rgba8().into_raw())
}

/// The first frame with its visible layers merged, which is what LDtk shows.
fn aseprite(bytes: &[u8]) -> Result<Vec<u8>> {
    // The decoder indexes with numbers from the file, so a damaged one can make it panic.
    let merged = std::panic::catch_unwind(|| ah_asefile::AsepriteFile::read(bytes).map(|file| file.frame(0).image()));
    let Ok(merged) = merged else { bail!("{UNREADABLE}: the Aseprite file is damaged") };
    Ok(merged.within(UNREADABLE)?.into_raw())
}
