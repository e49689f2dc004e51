//! Decodes image files, checking their size first.

use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::aseprite;
use crate::error::ErrorContext;
use crate::map::{Image, limits};
use crate::{Limit, Result};

const UNREADABLE: &str = "not a readable image";

/// Decodes an image of at most `room` pixels. `path` only hints at formats that have no signature.
pub(crate) fn decode(bytes: &[u8], path: &Path, room: u64) -> Result<Image> {
    let check = |width: u32, height: u32| {
        Image::check_size(width, height)?;
        if u64::from(width) * u64::from(height) > room {
            return Err(Limit::ImagePixels.error(limits::IMAGE_PIXELS, "with this image the map"));
        }
        Ok(())
    };
    if let Some(header) = aseprite::Header::read(bytes) {
        check(header.width, header.height)?;
        return aseprite::first_frame(bytes).within(UNREADABLE);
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
