//! One tile layer's global ids, and their encoding.

use std::collections::BTreeMap;
use std::io::Write;

use base64::Engine;
use glam::IVec2;
use serde_json::{Value, json};

use super::{Frame, put};
use crate::Result;
use crate::error::ErrorContext;
use crate::map::origin::Fields;

/// The side of Tiled's chunks.
const BLOCK: i32 = 16;
/// A layer with more cells than this is compressed.
const MOST_PLAIN: usize = 1 << 16;

/// Blocks by their row and column.
#[derive(Default)]
pub struct Plane(BTreeMap<[i32; 2], [u32; (BLOCK * BLOCK) as usize]>);

impl Plane {
    pub fn set(&mut self, cell: IVec2, gid: u32) {
        let block = cell >> BLOCK.ilog2();
        let inside = cell & (BLOCK - 1);
        self.0.entry([block.y, block.x]).or_insert([0; _])[(inside.y * BLOCK + inside.x) as usize] = gid;
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn row(&self, y: i32, width: i32) -> impl Iterator<Item = u32> {
        let blocks = (0..).map(move |x| {
            self.0
                .get(&[y / BLOCK, x])
                .map_or(&[0; BLOCK as usize][..], |block| &block[(y % BLOCK * BLOCK) as usize..][..BLOCK as usize])
        });
        blocks.flatten().copied().take(width as usize)
    }

    /// Gives a layer its size and data. One that was in base64 stays so.
    pub fn write(&self, fields: &mut Fields, frame: &Frame) -> Result<()> {
        let count =
            if frame.is_infinite() { self.0.len() * (BLOCK * BLOCK) as usize } else { frame.extent.count() as usize };
        let packs = count > MOST_PLAIN || fields.get("encoding").is_some_and(|written| written == "base64");
        fields.retain(|key, _| !["encoding", "compression", "startx", "starty"].contains(&key.as_str()));
        if packs {
            put(fields, "encoding", "base64");
            put(fields, "compression", "zlib");
        }
        let mut size = frame.extent.max.saturating_add(IVec2::ONE);
        if frame.is_infinite() {
            let corners = self.0.keys().map(|&[y, x]| IVec2::new(x, y) * BLOCK);
            let first = corners.clone().reduce(IVec2::min).unwrap_or_default();
            size = corners.clone().fold(first, IVec2::max) + BLOCK - first;
            let chunk = |(corner, block): (IVec2, &[u32; _])| {
                Ok(
                    json!({ "x": corner.x, "y": corner.y, "width": BLOCK, "height": BLOCK, "data": encode(block.iter().copied(), packs)? }),
                )
            };
            put(fields, "chunks", corners.zip(self.0.values()).map(chunk).collect::<Result<Value>>()?);
            put(fields, "startx", first.x);
            put(fields, "starty", first.y);
        } else {
            put(fields, "data", encode((0..size.y).flat_map(|y| self.row(y, size.x)), packs)?);
        }
        put(fields, "width", size.x);
        put(fields, "height", size.y);
        Ok(())
    }
}

fn encode(mut gids: impl Iterator<Item = u32>, packs: bool) -> Result<Value> {
    if !packs {
        return Ok(gids.collect());
    }
    let mut packer =
        std::io::BufWriter::new(flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default()));
    let written = gids.try_for_each(|gid| packer.write_all(&gid.to_le_bytes()));
    let packed = written.and_then(|()| packer.into_inner()?.finish()).within("compressing the cells")?;
    Ok(base64::engine::general_purpose::STANDARD.encode(packed).into())
}
