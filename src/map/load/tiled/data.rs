//! Decodes a block of cells in any of Tiled's encodings.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::schema::Data;
use crate::Result;
use crate::error::{ErrorContext, bail};
use crate::files::text;

pub fn base64(written: &str) -> Result<Vec<u8>> {
    let digits: Vec<u8> = written.bytes().filter(|&byte| !byte.is_ascii_whitespace() && byte != b'=').collect();
    STANDARD_NO_PAD.decode(digits).within("broken base64")
}

/// Exactly `count` global tile ids. Compressed data is never inflated past that.
pub fn decode(data: Data, encoding: &str, compression: &str, count: usize) -> Result<Vec<u32>> {
    let ids = match data {
        Data::Ids(ids) => ids,
        Data::Text(written) => {
            match text::choose("encoding", encoding, [("base64", true), ("csv", false), ("", false)])? {
                true => {
                    let bytes = inflate(base64(&written)?, compression, count as u64 * 4 + 4)?;
                    let (ids, rest) = bytes.as_chunks::<4>();
                    if !rest.is_empty() {
                        bail!("the data ends in the middle of a cell");
                    }
                    ids.iter().map(|&id| u32::from_le_bytes(id)).collect()
                }
                false => csv(&written, count + 1)?,
            }
        }
    };
    match ids.len() {
        found if found < count => {
            bail!("the data has {found} cells, but its size needs {count}; restore the file from a backup")
        }
        found if found > count => {
            bail!("the data has more than the {count} cells that its size needs; restore the file from a backup")
        }
        _ => Ok(ids),
    }
}

fn csv(written: &str, most: usize) -> Result<Vec<u32>> {
    let fields = written.split(|c: char| c == ',' || c.is_ascii_whitespace()).filter(|field| !field.is_empty());
    fields.take(most).map(|id| id.parse().or_else(|_| bail!("\"{}\" is not a tile id", text::excerpt(id)))).collect()
}

fn inflate(packed: Vec<u8>, compression: &str, most: u64) -> Result<Vec<u8>> {
    let stream: Box<dyn Read> = match compression.trim().to_ascii_lowercase().as_str() {
        "" => return Ok(packed),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).within("broken zstd data")?),
        other => bail!("unknown compression \"{}\"; Tiled has zlib, gzip and zstd", text::excerpt(other)),
    };
    let mut bytes = Vec::new();
    stream.take(most).read_to_end(&mut bytes).within(format_args!("broken {compression} data"))?;
    Ok(bytes)
}
