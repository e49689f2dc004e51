//! How a view is lit.

use crate::map::Color;

/// How finely light is worked out. Walls keep sharp outlines at each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum LightQuality {
    /// For about every fourth pixel of the target each way, and with no reflected light.
    Low,
    /// For every second pixel, and for every eighth the glow, the reflected light and any wide light that is under a fifth
    /// as bright as white.
    #[default]
    Medium,
    /// For each pixel, and glow and reflected light for every fourth.
    High,
}

impl LightQuality {
    pub(super) fn pixels_in_a_texel(self) -> f64 {
        match self {
            Self::Low => 4.0,
            Self::Medium => 2.0,
            Self::High => 1.0,
        }
    }
}

/// The light of a [`View`](crate::render::View). A lit pixel is its colour times the sum of the ambient and the light that
/// reaches it.
///
/// ```
/// use twinscape::map::*;
/// use twinscape::render::*;
///
/// let mut map = TileMap::finite(Grid::default(), 8, 1)?;
/// let white = map.add_image(Image::from_fn(32, 32, |_, _| Color::WHITE)?);
/// let floor = map.add_tile(Tile::new(white))?;
/// let layer = map.add_layer("ground");
/// (0..8).try_for_each(|x| map.set(layer, TilePos::new(x, 0), Some(floor)))?;
///
/// let mut dynamic = DynamicTiles::new();
/// dynamic.push_light(Light::new(WorldPos::new(16.0, 16.0), Color::rgb(255, 0, 0), 400.0));
/// let mut door = DynamicTile::new(floor, WorldPos::new(128.0, 0.0));
/// door.shadow = true;
/// dynamic.push(layer, door);
///
/// let mut view = View::whole(&map);
/// view.light = Some(Lighting::new(LightQuality::High).with_ambient([Color::BLACK; 2]));
/// let picture = Capture::new(&Gpu::software()?).picture(&map, &dynamic, &view)?;
/// assert!(picture.pixel(100, 16).r > 200 && picture.pixel(200, 16) == Color::BLACK);
/// # Ok::<(), twinscape::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lighting {
    /// How finely it is worked out.
    pub quality: LightQuality,
    /// The light that is everywhere, in A and in B, in place of [the map's own](crate::map::Section::ambient).
    pub ambient: Option<[Color; 2]>,
    /// How much of the light on a wall comes back in the wall's colour. At 1, a long white wall doubles it nearby.
    pub bounce: f32,
    /// How many cells light travels into a wall before it has faded. It never comes out on the other side.
    pub wall_depth: f32,
}

impl Lighting {
    /// The map's own ambient, with a bounce and a wall depth of 1.
    pub const fn new(quality: LightQuality) -> Self {
        Self { quality, ambient: None, bounce: 1.0, wall_depth: 1.0 }
    }

    /// The same with an ambient for A and for B.
    pub const fn with_ambient(self, ambient: [Color; 2]) -> Self {
        Self { ambient: Some(ambient), ..self }
    }
}
