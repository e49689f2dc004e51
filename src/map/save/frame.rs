//! The one grid and size that a Tiled map has, for layers that may each have their own.

use glam::{DVec2, I64Vec2, IVec2};

use super::{Output, put, put_unless};
use crate::Result;
use crate::map::origin::Fields;
use crate::map::tile_map::ENDLESS;
use crate::map::*;

/// A finite map has every cell in every layer. Past this many, an infinite one is smaller.
const MOST_FINITE_CELLS: u64 = 1 << 24;
/// A grid finer than this would be of no use in the editor.
const LEAST_CELL: i64 = 4;

pub struct Frame {
    pub grid: Grid,
    pub extent: CellRect,
    /// The point of our map that becomes the file's origin.
    pub origin: DVec2,
    pub parallax_origin: Option<DVec2>,
    /// Whether layers' offsets move their cells, since they stand for the places of levels.
    shifts_cells: bool,
    /// Those of the Tiled map, if it is just one.
    written: Fields,
}

/// Where a layer's cells go.
#[derive(Clone, Copy)]
pub struct Placing {
    scale: IVec2,
    shift: I64Vec2,
    /// The offset that is left for the layer.
    pub offset: DVec2,
}

impl Placing {
    /// A larger cell stands on the bottom left one of those that it covers.
    pub fn cell(&self, own: IVec2) -> IVec2 {
        let cell = (own.as_i64vec2() + I64Vec2::Y) * self.scale.as_i64vec2() + self.shift - I64Vec2::Y;
        cell.clamp(IVec2::MIN.into(), IVec2::MAX.into()).as_ivec2()
    }
}

fn common_divisor(one: i64, other: i64) -> i64 {
    if other == 0 { one.abs() } else { common_divisor(other, one % other) }
}

impl Frame {
    pub fn of(map: &TileMap, output: &mut Output) -> Result<Self> {
        let layers = || map.layers().map(|(_, layer)| layer);
        let first = map.sections.first().and_then(|section| section.origin.as_deref());
        let parallax_origin = layers().find(|layer| layer.parallax != [1.0; 2]).or(layers().next());
        let mut frame = Self {
            grid: map.grid(),
            extent: map.extent,
            origin: first.map_or(DVec2::ZERO, |origin| origin.place),
            parallax_origin: parallax_origin.map(|layer| layer.parallax_origin.vec()),
            shifts_cells: false,
            written: first.map(|origin| origin.written.clone()).unwrap_or_default(),
        };
        let is_plain = layers().all(|layer| layer.grid == frame.grid && layer.extent == frame.extent);
        if let Orientation::Isometric { rows } = &mut frame.grid.orientation
            && frame.extent != ENDLESS
        {
            // Tiled's left corner follows from the height.
            *rows = frame.extent.max.y as u32 + 1;
        }
        let tile_layers = layers().filter(|layer| layer.objects.is_empty() && !layer.content.is_picture).count() as u64;
        if !frame.is_infinite() && frame.extent.count().saturating_mul(tile_layers) > limits::CELLS {
            output
                .warn("with every cell in every layer it would be past the limit of cells, so it is saved as infinite");
            frame.extent = ENDLESS;
        }
        if map.sections.is_empty() || (map.sections.len() == 1 && !frame.written.is_empty() && is_plain) {
            return Ok(frame);
        }

        frame.written.clear();
        frame.extent = ENDLESS;
        frame.origin = DVec2::ZERO;
        let with_cells = || layers().filter(|layer| layer.content.occupied.is_some());
        frame.grid = with_cells().next().map_or(frame.grid, Layer::grid);
        if frame.grid.orientation != Orientation::Orthogonal {
            return Ok(frame);
        }
        // The largest cell of which all layers' cells, and if possible all their places, are multiples.
        let bounds = map.sections.iter().map(|section| section.bounds).reduce(WorldRect::union).unwrap_or_default();
        let size = bounds.max.vec() - bounds.min.vec();
        let common = |all: I64Vec2, one: DVec2| {
            I64Vec2::new(
                common_divisor(all.x, one.x.clamp(-1e15, 1e15) as i64),
                common_divisor(all.y, one.y.clamp(-1e15, 1e15) as i64),
            )
        };
        let of_cells =
            with_cells().map(|layer| layer.grid.cell_size()).fold(frame.grid.cell_size().as_i64vec2(), common);
        let of_places =
            with_cells().map(|layer| layer.offset.vec() - bounds.min.vec()).chain([size]).fold(of_cells, common);
        let cell = [of_places, of_cells]
            .into_iter()
            .find(|cell| cell.min_element() >= LEAST_CELL)
            .unwrap_or(frame.grid.cell_size().as_i64vec2());
        [frame.grid.cell_width, frame.grid.cell_height] = cell.as_uvec2().into();
        frame.shifts_cells = true;
        let cells = (size / cell.as_dvec2()).ceil().as_uvec2();
        let count = (u64::from(cells.x) * u64::from(cells.y)).saturating_mul(with_cells().count().max(1) as u64);
        if count <= MOST_FINITE_CELLS && with_cells().all(|layer| layer.extent != ENDLESS) {
            frame.extent = TileMap::checked_extent(cells.x, cells.y)?;
            frame.origin = bounds.min.vec();
        }
        if frame.origin != DVec2::ZERO && map.sections.len() > 1 {
            output.warn(format_args!(
                "a Tiled map begins at (0, 0), so all has been moved by ({}, {})",
                0.0 - frame.origin.x,
                0.0 - frame.origin.y
            ));
        }
        Ok(frame)
    }

    pub fn is_infinite(&self) -> bool {
        self.extent == ENDLESS
    }

    pub fn is_hexagonal(&self) -> bool {
        let written = self.written.get("orientation").and_then(|name| name.as_str()).unwrap_or_default();
        matches!(self.grid.orientation, Orientation::Staggered { side: 1.., .. })
            || written.eq_ignore_ascii_case("hexagonal")
    }

    /// Nothing for a layer whose cells do not lie on this grid.
    pub fn placing(&self, layer: &Layer) -> Option<Placing> {
        let offset = layer.offset.vec() - self.origin;
        let cell = self.grid.cell_size();
        let scale = layer.grid.cell_size() / cell;
        match (layer.grid.orientation, self.grid.orientation) {
            (Orientation::Orthogonal, Orientation::Orthogonal) if self.shifts_cells && scale.fract() == DVec2::ZERO => {
                let shift = (offset / cell).floor().clamp(DVec2::splat(-1e9), DVec2::splat(1e9));
                Some(Placing { scale: scale.as_ivec2(), shift: shift.as_i64vec2(), offset: offset - shift * cell })
            }
            (own, other)
                if scale == DVec2::ONE
                    && (own == other
                        || matches!((own, other), (Orientation::Isometric { .. }, Orientation::Isometric { .. }))) =>
            {
                Some(Placing {
                    scale: IVec2::ONE,
                    shift: I64Vec2::ZERO,
                    offset: offset + layer.grid.anchor(IVec2::ZERO) - self.grid.anchor(IVec2::ZERO),
                })
            }
            _ => None,
        }
    }

    /// Where a point of a layer's picture lies in the units of objects.
    pub fn unprojected(&self, point: DVec2) -> DVec2 {
        self.grid.projection().inverse().transform_point2(point)
    }

    /// The map's own fields.
    pub fn fields(&self) -> Fields {
        let mut fields = self.written.clone();
        let Grid { orientation, cell_width, cell_height, order } = self.grid;
        let mut size = if self.is_infinite() { IVec2::splat(32) } else { self.extent.max + 1 };
        let name = match orientation {
            Orientation::Orthogonal => "orthogonal",
            Orientation::Isometric { rows } => {
                size.y = if self.is_infinite() { rows as i32 } else { size.y };
                "isometric"
            }
            Orientation::Staggered { axis, even, side } => {
                put(&mut fields, "staggeraxis", if axis == Axis::X { "x" } else { "y" });
                put(&mut fields, "staggerindex", if even { "even" } else { "odd" });
                fields.extend(self.is_hexagonal().then(|| ("hexsidelength".to_owned(), side.into())));
                if self.is_hexagonal() { "hexagonal" } else { "staggered" }
            }
            Orientation::Oblique { skew: [x, y] } => {
                put(&mut fields, "skewx", x);
                put(&mut fields, "skewy", y);
                "oblique"
            }
        };
        let order = match order {
            RenderOrder::RightDown => "right-down",
            RenderOrder::RightUp => "right-up",
            RenderOrder::LeftDown => "left-down",
            RenderOrder::LeftUp => "left-up",
        };
        fields.remove("tiledversion");
        for (key, value) in [("type", "map"), ("version", "1.10"), ("orientation", name), ("renderorder", order)] {
            put(&mut fields, key, value);
        }
        for (key, value) in [
            ("width", size.x),
            ("height", size.y),
            ("tilewidth", cell_width as i32),
            ("tileheight", cell_height as i32),
        ] {
            fields.entry(key).or_insert(value.into());
        }
        put(&mut fields, "infinite", self.is_infinite());
        if let Some(point) = self.parallax_origin {
            put_unless(&mut fields, "parallaxoriginx", point.x - self.origin.x, 0.0);
            put_unless(&mut fields, "parallaxoriginy", point.y - self.origin.y, 0.0);
        }
        fields
    }
}
