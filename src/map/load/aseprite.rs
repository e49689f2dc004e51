//! Reads Aseprite files: their frames, with the visible layers merged, and their tags.

use std::iter::successors;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use ah_asefile::{AnimationDirection, AsepriteFile};

use crate::error::{ErrorContext, bail};
use crate::files::{disk, text};
use crate::map::{Frame, Image, Texture, TileMap, limits};
use crate::{Limit, Result};

/// The animations of an Aseprite file, whose pictures have been added to a map.
///
/// ```
/// use twinscape::map::*;
///
/// let mut map = TileMap::infinite(Grid::default())?;
/// let hero = Aseprite::open(&mut map, "examples/village/hero.aseprite")?;
/// let walking = map.add_tile(Tile::new(hero.tag("walk side")?))?;
/// # Ok::<(), twinscape::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Aseprite {
    /// Every frame in a loop, with its visible layers merged.
    pub texture: Texture,
    /// Its tags, in the file's order.
    pub tags: Vec<Tag>,
}

/// A named animation of an [`Aseprite`] file. A reference to one converts into a [`Texture`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tag {
    /// Its name.
    pub name: String,
    /// Its frames as they are played: in its direction, and for as many repeats as it has, or for one round.
    pub texture: Texture,
    /// Whether it has a number of repeats, so that it is meant to be played [once](crate::render::DynamicTile::once).
    pub once: bool,
}

impl From<&Tag> for Texture {
    fn from(tag: &Tag) -> Self {
        tag.texture.clone()
    }
}

impl Aseprite {
    /// Reads a file.
    pub fn open(map: &mut TileMap, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::decode(map, &disk::read(path, limits::FILE_BYTES)?).in_file(path)
    }

    /// Reads a file's bytes.
    pub fn decode(map: &mut TileMap, bytes: &[u8]) -> Result<Self> {
        let Some(Header { frames, width, height }) = Header::read(bytes) else { bail!("not an Aseprite file") };
        Image::check_size(width, height)?;
        let pixels = u64::from(width) * u64::from(height) * u64::from(frames);
        Limit::ImagePixels.check(pixels, limits::IMAGE_PIXELS, format_args!("{frames} frames of {width}x{height}"))?;
        read(bytes, |file, reversed| {
            let frame = |index: u32| {
                Ok(Frame {
                    source: map.add_image(merged(file, index)?),
                    milliseconds: file.frame(index).duration().max(1),
                })
            };
            let frames = (0..file.num_frames()).map(frame).collect::<Result<Vec<_>>>()?;
            let mut room = limits::TILES;
            let tags = (0..file.num_tags()).map(|index| {
                let tag = file.tag(index);
                read_tag(tag, reversed.contains(&index), &frames, &mut room)
                    .within(format_args!("tag \"{}\"", text::excerpt(tag.name())))
            });
            Ok(Self { tags: tags.collect::<Result<_>>()?, texture: animation(frames)? })
        })
    }

    /// The tag of this name, in any letter case.
    pub fn tag(&self, name: &str) -> Result<&Tag> {
        let exact = self.tags.iter().find(|tag| tag.name == name);
        exact.map_or_else(|| text::choose("tag", name, self.tags.iter().map(|tag| (&tag.name, tag))), Ok)
    }
}

fn animation(frames: Vec<Frame>) -> Result<Texture> {
    let Some(&Frame { source, .. }) = frames.first() else { bail!("it has no frames") };
    Ok(Texture { source, frames })
}

/// `room` is how many more frames all tags together may play.
fn read_tag(tag: &ah_asefile::Tag, reversed: bool, frames: &[Frame], room: &mut usize) -> Result<Tag> {
    let Some(own) = frames.get(tag.from_frame() as usize..=tag.to_frame() as usize).filter(|own| !own.is_empty())
    else {
        bail!("it has frames that the file lacks")
    };
    let last = own.len() - 1;
    let bounces = tag.animation_direction() == AnimationDirection::PingPong && last > 0;
    // Each way of a bounce is one repeat, and the frame at which it turns shows once.
    let round = if bounces { 2 * last } else { own.len() };
    let count = tag
        .repeat()
        .map_or(round, |repeats| repeats.get() as usize * if bounces { last } else { round } + usize::from(bounces));
    *room = room.checked_sub(count).ok_or_else(|| Limit::Tiles.error(limits::TILES, "with its repeats the file"))?;
    let backwards = reversed || tag.animation_direction() == AnimationDirection::Reverse;
    let forwards = (0..count).map(|step| step % round).map(|step| if step > last { round - step } else { step });
    let played = forwards.map(|index| own[if backwards { last - index } else { index }]);
    Ok(Tag { name: tag.name().to_owned(), texture: animation(played.collect())?, once: tag.repeat().is_some() })
}

pub(super) struct Header {
    frames: u32,
    pub width: u32,
    pub height: u32,
}

impl Header {
    /// Nothing if the file is of another kind.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let [magic, frames, width, height] = [4, 6, 8, 10].map(|at| word(bytes, at));
        (magic? == 0xA5E0).then_some(Self { frames: frames? as u32, width: width? as u32, height: height? as u32 })
    }
}

fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?).into())
}

/// What LDtk shows of a file.
pub(super) fn first_frame(bytes: &[u8]) -> Result<Image> {
    read(bytes, |file, _| merged(file, 0))
}

fn merged(file: &AsepriteFile, frame: u32) -> Result<Image> {
    Image::from_rgba(file.width() as u32, file.height() as u32, file.frame(frame).image().into_raw())
}

/// `take` also gets the indices of the tags that bounce backwards first.
fn read<T>(bytes: &[u8], take: impl FnOnce(&AsepriteFile, &[u32]) -> Result<T>) -> Result<T> {
    const PING_PONG: u8 = 2;
    const PING_PONG_REVERSE: u8 = 3;
    const DAMAGED: &str = "the Aseprite file is damaged";
    if !sizes_are_sound(bytes) {
        bail!("{DAMAGED}");
    }
    // The decoder refuses the reversed ping-pong.
    let mut bytes = bytes.to_vec();
    let mut reversed = Vec::new();
    for (at, index) in tag_directions(&bytes).unwrap_or_default().into_iter().zip(0..) {
        if bytes[at] == PING_PONG_REVERSE {
            bytes[at] = PING_PONG;
            reversed.push(index);
        }
    }
    // It indexes with numbers from the file, so a damaged one can make it panic.
    let decode = || take(&AsepriteFile::read(&bytes[..]).within("the Aseprite file cannot be read")?, &reversed);
    catch_unwind(AssertUnwindSafe(decode)).unwrap_or_else(|_| bail!("{DAMAGED}"))
}

const LAYER: usize = 0x2004;
const CEL: usize = 0x2005;
const TAGS: usize = 0x2018;
const PALETTE: usize = 0x2019;

fn double_word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

/// The kind of each chunk of each frame, and where its data lies.
fn chunks(bytes: &[u8]) -> impl Iterator<Item = (usize, Range<usize>)> {
    // Frames and chunks both begin with their size.
    let parts = move |within: Range<usize>, header: usize| {
        let part =
            move |start: usize| Some(start..start.checked_add(double_word(bytes, start)?.max(header))?.min(within.end));
        successors(part(within.start), move |last| part(last.end)).take_while(move |part| part.len() >= header)
    };
    let chunks = parts(128..bytes.len(), 16).flat_map(move |frame| parts(frame.start + 16..frame.end, 6));
    chunks.filter_map(|chunk| Some((word(bytes, chunk.start + 4)?, chunk.start + 6..chunk.end)))
}

/// Whether no chunk claims more than its bytes can hold, for which the decoder would make room.
fn sizes_are_sound(bytes: &[u8]) -> bool {
    const MOST_INFLATION: usize = 1040;
    const LINKED: usize = 1;
    let layers = chunks(bytes).filter(|(kind, _)| *kind == LAYER).count();
    chunks(bytes).all(|(kind, data)| {
        let data = &bytes[data];
        let [layer, form, width, height] = [0, 7, 16, 18].map(|at| word(data, at).unwrap_or(0));
        let [first, last] = [4, 8].map(|at| double_word(data, at).unwrap_or(0));
        match kind {
            CEL => layer < layers && (form == LINKED || width * height / MOST_INFLATION <= data.len()),
            PALETTE => last.checked_sub(first).is_some_and(|count| count < data.len()),
            _ => true,
        }
    })
}

/// Where each tag's direction lies.
fn tag_directions(bytes: &[u8]) -> Option<Vec<usize>> {
    let (_, data) = chunks(bytes).find(|(kind, _)| *kind == TAGS)?;
    let mut next = data.start + 10;
    let direction = |_| {
        let tag = next;
        next += 19 + word(bytes, tag + 17)?;
        Some(tag + 4)
    };
    (0..word(bytes, data.start)?).map(direction).collect()
}
