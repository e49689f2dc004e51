//! Decodes a block of cells in any of Tiled's encodings.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use zlib_rs::ReturnCode;

use super::schema::Data;
use crate::Result;
use crate::error::{ErrorContext, bail};
use crate::files::text;

pub fn base64(written: &str) -> Result<Vec<u8>> {
    let digits = written.trim_ascii().trim_end_matches('=');
    // Tiled writes one line, and others wrap it.
    STANDARD_NO_PAD.decode(digits).or_else(|_| {
        let digits: Vec<u8> = digits.bytes().filter(|&byte| !byte.is_ascii_whitespace() && byte != b'=').collect();
        STANDARD_NO_PAD.decode(digits).within("broken base64")
    })
}

/// Exactly `count` global tile ids. Compressed data is never inflated past that.
pub fn decode(data: Data, encoding: &str, compression: &str, count: usize) -> Result<Vec<u32>> {
    let most = count.saturating_add(1);
    let ids = match data {
        Data::Ids(ids) => ids,
        Data::Text(written) => {
            match text::choose("encoding", encoding, [("base64", true), ("csv", false), ("", false)])? {
                true => inflate(&base64(&written)?, compression, most)?,
                false => plain_csv(written.as_bytes(), most).map_or_else(|| any_csv(&written, most), Ok)?,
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

fn any_csv(written: &str, most: usize) -> Result<Vec<u32>> {
    let fields = written.split(|c: char| c == ',' || c.is_ascii_whitespace()).filter(|field| !field.is_empty());
    fields.take(most).map(|id| id.parse().or_else(|_| bail!("\"{}\" is not a tile id", text::excerpt(id)))).collect()
}

/// Reads text that is nothing but ids and separators. No branch depends on it, since the length of an id is hard to predict.
fn plain_csv(written: &[u8], most: usize) -> Option<Vec<u32>> {
    const BLOCK: usize = 256;
    let mut ids = Vec::with_capacity(most.min(written.len() / 2) + BLOCK);
    let mut id = 0_u64;
    let mut was_digit = false;
    for block in written.chunks(BLOCK).chain([&b","[..]]) {
        let is_plain =
            |byte: u8| byte.is_ascii_digit() | (byte == b',') | (byte == b'\n') | (byte == b'\r') | (byte == b' ');
        let mut found = [0; BLOCK];
        let mut count = 0;
        let mut all_bits = 0;
        for &byte in block {
            let is_digit = byte >= b'0';
            found[count % BLOCK] = id as u32;
            count += usize::from(was_digit & !is_digit);
            id = std::hint::select_unpredictable(is_digit, id.wrapping_mul(10).wrapping_add((byte & 15).into()), 0);
            all_bits |= id;
            was_digit = is_digit;
        }
        if all_bits > u32::MAX.into() || !block.iter().fold(true, |all, &byte| all & is_plain(byte)) {
            return None;
        }
        ids.extend_from_slice(&found[..count]);
        if ids.len() >= most {
            break;
        }
    }
    Some(ids)
}

fn inflate(packed: &[u8], compression: &str, most: usize) -> Result<Vec<u32>> {
    let stream: Box<dyn Read> = match compression.trim().to_ascii_lowercase().as_str() {
        "" => Box::new(packed),
        "zlib" => return zlib(packed, most),
        "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).within("broken zstd data")?),
        other => bail!("unknown compression \"{}\"; Tiled has zlib, gzip and zstd", text::excerpt(other)),
    };
    let mut bytes = Vec::new();
    stream
        .take((most as u64).saturating_mul(4))
        .read_to_end(&mut bytes)
        .within(format_args!("broken {compression} data"))?;
    whole_cells(bytes.len())?;
    Ok(bytes.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id)).collect())
}

/// Straight into the ids, whose memory costs nothing until it is written.
fn zlib(packed: &[u8], most: usize) -> Result<Vec<u32>> {
    const MOST_CELLS_IN_A_BYTE: usize = 258;
    let mut ids = vec![0_u32; most.min((packed.len() + 1).saturating_mul(MOST_CELLS_IN_A_BYTE))];
    let (bytes, outcome) = zlib_rs::decompress_slice(bytemuck::cast_slice_mut(&mut ids), packed, Default::default());
    let length = bytes.len();
    if !matches!(outcome, ReturnCode::Ok | ReturnCode::BufError) {
        bail!("broken zlib data: it is damaged or cut off");
    }
    ids.truncate(whole_cells(length)?);
    ids.iter_mut().for_each(|id| *id = u32::from_le(*id));
    Ok(ids)
}

fn whole_cells(bytes: usize) -> Result<usize> {
    if !bytes.is_multiple_of(4) {
        bail!("the data ends in the middle of a cell");
    }
    Ok(bytes / 4)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_way_through_csv_reads_what_the_plain_way_reads() {
        let mut random = fastrand::Rng::with_seed(1);
        let parts = ["0", "7", "35", "2147483649", "4294967295", "4294967296", "18446744073709551617", "x", "-1", "\t"];
        let mut taken = 0;
        for _ in 0..500 {
            let kinds = [5, 5, parts.len()][random.usize(..3)];
            let field = |_| [parts[random.usize(..kinds)], [",", ",\r\n", " ", ", "][random.usize(..4)]].concat();
            let written: String = (0..taken % 150).map(field).collect();
            let written = written.trim_end_matches(',');
            if let Some(fast) = plain_csv(written.as_bytes(), 1000) {
                assert_eq!(fast, any_csv(written, 1000).unwrap(), "{written}");
                taken += 1;
            }
        }
        assert!((300..400).contains(&taken), "{taken}");
    }
}
