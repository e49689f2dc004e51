//! Lights as data, and how a map's objects and properties state them.

use glam::DVec2;

use super::{Color, Image, Layer, Object, Presence, Reality, Section, Shape, Source, TileMap, WorldPos, limits, tile};
use crate::Result;
use crate::error::{ErrorContext, bail};
use crate::files::text;

/// The radius of a light whose object has neither that property nor a size.
const USUAL_RADIUS: f64 = 128.0;

/// A point or cone of light, which a [lit](crate::render::View::lit) view shows. A map has one for each object of class
/// `light`, and a program [pushes](crate::render::DynamicTiles::push_light) its own each frame.
///
/// At a share `x` of its radius, it gives its colour times `intensity × (1 − x²)²`.
///
/// ```
/// use twinscape::map::{Color, Light, WorldPos};
///
/// let mut torch = Light::new(WorldPos::new(80.0, 40.0), Color::rgb(255, 200, 120), 160.0);
/// torch.cone = 60.0;
/// torch.rotation = 90.0; // downwards
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// Where it stands, in the map's pixels.
    pub position: WorldPos,
    /// Its colour. The alpha dims it.
    pub color: Color,
    /// The distance at which it has faded to nothing, up to [`limits::LIGHT_RADIUS`].
    pub radius: f64,
    /// Multiplies its colour, from 0 to 1,000.
    pub intensity: f32,
    /// The width of its source in pixels. The wider it is, the more a shadow softens with distance.
    pub size: f64,
    /// The angle that it shines into, in degrees. The outer fifth of each half is its soft edge, and 360 is all around.
    pub cone: f64,
    /// Where the cone points, in degrees clockwise from the right.
    pub rotation: f64,
    /// Whether walls block it and reflect it.
    pub shadows: bool,
    /// The realities in which it shines.
    pub presence: Presence,
}

impl Light {
    /// A light of intensity 1 that shines all around from a source 8 pixels wide, in both realities.
    pub const fn new(position: WorldPos, color: Color, radius: f64) -> Self {
        let presence = Presence::Both;
        Self { position, color, radius, intensity: 1.0, size: 8.0, cone: 360.0, rotation: 0.0, shadows: true, presence }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let ranges = [
            ("radius", self.radius, limits::LIGHT_RADIUS),
            ("intensity", self.intensity.into(), 1000.0),
            ("size", self.size, limits::LIGHT_RADIUS),
            ("cone", self.cone, 360.0),
        ];
        if let Some((name, value, most)) = ranges.iter().find(|(_, value, most)| !(0.0..=*most).contains(value)) {
            bail!("its {name} is {value}; it must be from 0 to {most}");
        }
        if !(self.position.vec().is_finite() && self.rotation.is_finite()) {
            bail!("its position and its rotation must be numbers");
        }
        Ok(())
    }

    fn of_object(layer: &Layer, object: &Object) -> Result<Self> {
        let properties = &object.properties;
        let to_middle = object.bounds().center().vec() - object.position.vec();
        let to_middle = match object.shape {
            Shape::Tile(_) | Shape::Text { .. } => to_middle,
            _ => layer.grid.projection().matrix2 * to_middle,
        };
        let anchor = layer.grid.project(object.position).vec() + layer.offset.vec();
        let position = WorldPos::at(anchor + tile::turn(object.rotation).rotate(to_middle));
        let drawn = DVec2::new(object.width, object.height).max_element() / 2.0;
        let is_drawn_round = object.shape == Shape::Ellipse && drawn > 0.0;
        let plain = Self::new(position, Color::WHITE, if is_drawn_round { drawn } else { USUAL_RADIUS });
        let light = Self {
            color: properties.color("color")?.unwrap_or(plain.color),
            radius: properties.number("radius")?.unwrap_or(plain.radius),
            intensity: properties.number("intensity")?.map_or(plain.intensity, |intensity| intensity as f32),
            size: properties.number("size")?.unwrap_or(plain.size),
            // A class gives an unset number the value 0.
            cone: properties.number("cone")?.filter(|&cone| cone != 0.0).unwrap_or(plain.cone),
            rotation: object.rotation,
            shadows: properties.get("shadows").is_none() || properties.flag("shadows")?,
            presence: layer.presence.and(object.presence),
            ..plain
        };
        light.check().map(|()| light)
    }
}

impl Object {
    pub(super) fn is_light(&self) -> bool {
        text::same_name(&self.class, "light")
    }
}

impl Section {
    /// The light that is everywhere in it: its `ambient`, or in B its `b_ambient` if it has one, and otherwise white.
    pub fn ambient(&self, reality: Reality) -> Result<Color> {
        let own = if reality == Reality::B { self.properties.color("b_ambient") } else { Ok(None) };
        let stated = own.and_then(|own| Ok(own.or(self.properties.color("ambient")?)));
        Ok(stated.within(format_args!("map \"{}\"", self.name))?.unwrap_or(Color::WHITE))
    }
}

impl TileMap {
    /// The lights of its visible objects of class `light`, as they are now. An error names its object.
    pub fn lights(&self) -> impl Iterator<Item = Result<Light>> {
        self.layers.iter().filter(|layer| layer.visible && !layer.on_screen).flat_map(|layer| {
            layer.objects.iter().filter(|object| object.visible && object.is_light()).map(move |object| {
                let Object { id, name, position: WorldPos { x, y }, .. } = object;
                let [open, close] = if name.is_empty() { [""; 2] } else { [" \"", "\""] };
                Light::of_object(layer, object).within(format_args!(
                    "layer \"{}\": object {id}{open}{name}{close}, a light at ({x}, {y})",
                    layer.name
                ))
            })
        })
    }

    /// Gives an image a normal map of its size, which shapes the light on every tile that is cut from it. Its red points
    /// right and its green up. [`Self::save`] keeps only those that came with a tileset.
    pub fn set_normal_map(&mut self, image: Source, normals: Image) -> Result<()> {
        let Some(own) = self.images.get_mut(image.image as usize) else { bail!("the image belongs to another map") };
        let [[width, height], [own_width, own_height]] = [&normals, &*own].map(|it| [it.width(), it.height()]);
        if [width, height] != [own_width, own_height] {
            bail!("a normal map of {width}x{height} does not fit its image of {own_width}x{own_height}");
        }
        own.normals = Some(Box::new(normals));
        self.look_edits.forget();
        Ok(())
    }

    /// The part of a normal map that belongs to a picture, if its image has one.
    pub(crate) fn normals_of(&self, source: Source) -> Option<Source> {
        let normals = Source { image: source.image | Source::NORMALS, ..source };
        self.images[source.image as usize].normals.is_some().then_some(normals)
    }

    /// The image, or the normal map, that a source is a part of.
    pub(crate) fn image_of(&self, source: Source) -> &Image {
        let image = &self.images[(source.image & !Source::NORMALS) as usize];
        image.normals.as_deref().filter(|_| source.image & Source::NORMALS != 0).unwrap_or(image)
    }
}
