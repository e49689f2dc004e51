//! A tile, and how it looks in each reality.

use std::num::NonZeroU32;

use glam::{Affine2, DVec2, Mat2, UVec2, Vec2};

use super::{Color, limits};

/// One of the two worlds that share a map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Reality {
    /// The first.
    #[default]
    A,
    /// The second.
    B,
}

/// Reads `a` or `b`, in either case.
impl std::str::FromStr for Reality {
    type Err = crate::Error;

    fn from_str(name: &str) -> crate::Result<Self> {
        crate::files::text::choose("reality", name, [("a", Self::A), ("b", Self::B)])
    }
}

impl Reality {
    /// Both, in order.
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    /// The one that this is not.
    pub const fn other(self) -> Self {
        match self {
            Self::A => Self::B,
            Self::B => Self::A,
        }
    }
}

/// The realities in which something exists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Presence {
    /// It always exists.
    #[default]
    Both,
    /// It exists in this reality alone.
    Only(Reality),
    /// It never exists, like a layer for A in a group for B.
    Neither,
}

impl Presence {
    /// Whether it exists in `reality`.
    pub const fn includes(self, reality: Reality) -> bool {
        self.bits() >> reality as u32 & 1 == 1
    }

    /// The realities that both have.
    pub const fn and(self, other: Self) -> Self {
        let in_a = self.includes(Reality::A) && other.includes(Reality::A);
        let in_b = self.includes(Reality::B) && other.includes(Reality::B);
        match (in_a, in_b) {
            (true, true) => Self::Both,
            (true, false) => Self::Only(Reality::A),
            (false, true) => Self::Only(Reality::B),
            (false, false) => Self::Neither,
        }
    }

    /// Bit 0 for A and bit 1 for B.
    pub(crate) const fn bits(self) -> u32 {
        match self {
            Self::Both => 3,
            Self::Only(reality) => 1 << reality as u32,
            Self::Neither => 0,
        }
    }
}

/// A rectangle of one of a map's images. [`TileMap::add_image`](super::TileMap::add_image) gives the whole image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Source {
    pub(crate) image: u32,
    pub(crate) x: u32,
    pub(crate) y: u32,
    pub(crate) width: u32,
    pub(crate) height: u32,
}

impl Source {
    /// In `image`, stands for that image's normal map.
    pub(crate) const NORMALS: u32 = 1 << 31;

    /// A part of this rectangle. What lies outside the image is transparent.
    pub const fn part(self, x: u32, y: u32, width: u32, height: u32) -> Self {
        Self { image: self.image, x: self.x.saturating_add(x), y: self.y.saturating_add(y), width, height }
    }

    /// The width and height in pixels.
    pub const fn size(self) -> [u32; 2] {
        [self.width, self.height]
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        let meet = |one: u32, length: u32, other: u32, other_length: u32| {
            one < other.saturating_add(other_length) && other < one.saturating_add(length)
        };
        self.image == other.image
            && meet(self.x, self.width, other.x, other.width)
            && meet(self.y, self.height, other.y, other.height)
    }

    pub(crate) fn extent(self) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32)
    }
}

/// One picture of an animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Frame {
    /// What is shown.
    pub source: Source,
    /// For how long. A frame of no length stops the animation, as in Tiled.
    pub milliseconds: u32,
}

/// A still or animated picture.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Texture {
    /// The still picture, which also sets the size.
    pub source: Source,
    /// Frames shown in its place, in a loop.
    pub frames: Vec<Frame>,
}

impl Texture {
    /// The picture that shows after so long. This follows `look_at` in looks.wgsl.
    pub(crate) fn shown_at(&self, milliseconds: u32, once: bool) -> Source {
        let ends = self.frames.iter().scan(0_u32, |end, frame| {
            *end = if frame.milliseconds == 0 { u32::MAX } else { end.saturating_add(frame.milliseconds) };
            Some((*end, frame.source))
        });
        let Some((length, last)) = ends.clone().last() else { return self.source };
        let played = milliseconds.max(1) - 1;
        let time = if once { played.cast_signed().max(0).cast_unsigned() } else { played % length };
        ends.clone().find(|(end, _)| time < *end).map_or(last, |(_, source)| source)
    }
}

impl From<Source> for Texture {
    fn from(source: Source) -> Self {
        Self { source, frames: Vec::new() }
    }
}

/// What differs from a tile's defaults in one reality.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Look {
    /// Replaces [`Tile::texture`].
    pub texture: Option<Texture>,
    /// Replaces [`Tile::color`].
    pub color: Option<Color>,
    /// Replaces [`Tile::glow`].
    pub glow: Option<Color>,
}

/// How a tile is mirrored and turned, in the order of the fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Flip {
    /// Swaps x and y.
    pub diagonal: bool,
    /// Swaps left and right.
    pub horizontal: bool,
    /// Swaps top and bottom.
    pub vertical: bool,
    /// Clockwise turns of 60°, for hexagons.
    pub sixths: u8,
}

/// Where in the editor a tile came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TileOrigin {
    /// An index into [`TileMap::tilesets`](super::TileMap::tilesets).
    pub tileset: usize,
    /// The tile's id in that tileset.
    pub id: u32,
}

/// An entry in a map's table of distinct tiles. It means nothing to another map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileId(pub(crate) NonZeroU32);

impl TileId {
    pub(crate) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// What a cell can hold. It stands on the bottom left corner of its cell.
///
/// ```
/// use twinscape::map::*;
///
/// let mut map = TileMap::infinite(Grid::default())?;
/// let sheet = map.add_image(Image::from_fn(64, 32, |_, _| Color::WHITE)?);
/// let mut door = Tile::new(sheet.part(0, 0, 32, 32));
/// door.b.texture = Some(sheet.part(32, 0, 32, 32).into());
/// door.solid = true;
/// assert_ne!(door.look(Reality::A), door.look(Reality::B));
/// map.add_tile(door)?;
/// # Ok::<(), twinscape::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Tile {
    /// The picture, unless a reality has its own.
    pub texture: Texture,
    /// The tint, unless a reality has its own.
    pub color: Color,
    /// A tile that is not visible still exists, and can be solid.
    pub visible: bool,
    /// What differs in reality A.
    pub a: Look,
    /// What differs in reality B.
    pub b: Look,
    /// The realities in which it exists.
    pub presence: Presence,
    /// Whether it blocks agents where it exists.
    pub solid: bool,
    /// Whether it blocks light where it exists, with its collision shapes or else all of itself. If neither it nor its
    /// [layer](super::Layer::shadow) says, it does if it is solid.
    pub shadow: Option<bool>,
    /// The light that it gives off in a lit view, as strongly as this is opaque.
    pub glow: Color,
    /// How it is mirrored and turned.
    pub flip: Flip,
    /// A shift in the picture's pixels.
    pub offset: [i32; 2],
    /// How far below the bottom of its cell, stamp or sprite its foot lies, in a [sorted](super::Layer::y_sort) layer.
    pub sort_offset: i32,
    /// The size at which it is drawn, if not the picture's own.
    pub size: Option<[u32; 2]>,
    /// Fits the picture into `size` without stretching it.
    pub keep_aspect: bool,
    /// Set on loaded tiles.
    pub origin: Option<TileOrigin>,
}

impl Tile {
    /// A visible, untinted tile that is the same in both realities.
    pub fn new(texture: impl Into<Texture>) -> Self {
        Self {
            texture: texture.into(),
            color: Color::WHITE,
            visible: true,
            a: Look::default(),
            b: Look::default(),
            presence: Presence::Both,
            solid: false,
            shadow: None,
            glow: Color::TRANSPARENT,
            flip: Flip::default(),
            offset: [0, 0],
            sort_offset: 0,
            size: None,
            keep_aspect: false,
            origin: None,
        }
    }

    /// The same tile, absent from the other reality.
    pub fn only_in(self, reality: Reality) -> Self {
        Self { presence: Presence::Only(reality), ..self }
    }

    /// The picture and tint that `reality` shows, if it shows any.
    pub fn look(&self, reality: Reality) -> Option<(&Texture, Color)> {
        let look = match reality {
            Reality::A => &self.a,
            Reality::B => &self.b,
        };
        (self.visible && self.presence.includes(reality))
            .then(|| (look.texture.as_ref().unwrap_or(&self.texture), look.color.unwrap_or(self.color)))
    }

    /// The light that it gives off in `reality`.
    pub(crate) fn glow_in(&self, reality: Reality) -> Color {
        let own = [&self.a, &self.b][reality as usize].glow;
        self.look(reality).map_or(Color::TRANSPARENT, |_| own.unwrap_or(self.glow))
    }

    pub(crate) fn textures(&self) -> impl Iterator<Item = &Texture> {
        [Some(&self.texture), self.a.texture.as_ref(), self.b.texture.as_ref()].into_iter().flatten()
    }

    pub(crate) fn sources(&self) -> impl Iterator<Item = Source> {
        self.textures().flat_map(|texture| texture.frames.iter().map(|frame| frame.source).chain([texture.source]))
    }

    pub(crate) fn sources_mut(&mut self) -> impl Iterator<Item = &mut Source> {
        let textures =
            [Some(&mut self.texture), self.a.texture.as_mut(), self.b.texture.as_mut()].into_iter().flatten();
        textures
            .flat_map(|texture| texture.frames.iter_mut().map(|frame| &mut frame.source).chain([&mut texture.source]))
    }

    pub(crate) fn frame_count(&self) -> usize {
        self.textures().map(|texture| texture.frames.len()).sum()
    }

    /// The size at which it is drawn.
    pub(crate) fn natural_size(&self) -> Vec2 {
        UVec2::from(self.size.unwrap_or(self.texture.source.size())).max(UVec2::ONE).as_vec2()
    }

    /// The same tile, less opaque in both realities.
    pub(crate) fn faded(mut self, alpha: u8) -> Self {
        for color in [Some(&mut self.color), self.a.color.as_mut(), self.b.color.as_mut()].into_iter().flatten() {
            *color = color.times(Color::WHITE.with_alpha(alpha));
        }
        self
    }

    /// Whether it must be cut into [parts](Self::part) to be drawn.
    pub(crate) fn is_too_large(&self) -> bool {
        self.texture.source.size().into_iter().any(|side| side > limits::TILE_SIDE)
    }

    /// A tile that shows this part of each of its pictures, at its own size.
    pub(crate) fn part(&self, corner: UVec2, size: UVec2) -> Self {
        let mut part = Self { offset: [0; 2], size: None, flip: Flip { sixths: 0, ..self.flip }, ..self.clone() };
        part.sources_mut().for_each(|source| *source = source.part(corner.x, corner.y, size.x, size.y));
        part
    }

    /// How far from its top left corner the tile can draw, mirrored or not.
    pub(crate) fn reach(&self) -> f32 {
        let from_anchor = self
            .textures()
            .flat_map(|texture| {
                let shown = texture.frames.iter().map(|frame| frame.source).chain([texture.source]);
                shown.map(|source| self.anchor_from_unit(texture, source))
            })
            .map(|placed| {
                (placed.transform_point2(Vec2::splat(0.5)).abs() + placed.matrix2.abs() * Vec2::splat(0.5))
                    .max_element()
            });
        from_anchor.fold(0.0, f32::max) + self.natural_size().max_element()
    }

    /// Maps the unit square of `shown`, a frame of `texture`, to pixels from the cell's bottom left corner.
    pub(crate) fn anchor_from_unit(&self, texture: &Texture, shown: Source) -> Affine2 {
        let size = self.size.map_or(texture.source.extent(), |[w, h]| Vec2::new(w as f32, h as f32));
        let mut scale = size / shown.extent();
        let mut drawn = size;
        if self.keep_aspect {
            scale = Vec2::splat(scale.min_element());
            drawn = shown.extent() * scale;
        }
        let mut axes = Mat2::from_diagonal(drawn);
        let mut outer = size;
        if self.flip.diagonal {
            axes = Mat2::from_cols(Vec2::Y, Vec2::X) * axes;
            outer = Vec2::new(size.y, size.x);
        }
        let sign = |flipped: bool| if flipped { -1.0 } else { 1.0 };
        axes = Mat2::from_diagonal(Vec2::new(sign(self.flip.horizontal), sign(self.flip.vertical))) * axes;
        axes = rotation(f64::from(self.flip.sixths) * 60.0) * axes;
        let center = Vec2::new(self.offset[0] as f32, self.offset[1] as f32) * scale + outer * Vec2::new(0.5, -0.5);
        Affine2::from_mat2_translation(axes, center - axes * Vec2::splat(0.5))
    }
}

/// A clockwise turn that is exact at right angles.
pub(crate) fn rotation(degrees: f64) -> Mat2 {
    let across = turn(degrees).as_vec2();
    Mat2::from_cols(across, across.perp())
}

/// Where such a turn takes the x axis.
pub(crate) fn turn(degrees: f64) -> DVec2 {
    if degrees == 0.0 {
        return DVec2::X;
    }
    DVec2::from_angle((degrees % 360.0).to_radians()).map(|value| if value.abs() < 1e-12 { 0.0 } else { value })
}
