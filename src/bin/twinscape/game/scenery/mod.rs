//! What the game adds to a level's map before it is shown, and the map of a level that comes without one.
//!
//! A tile of our tilesets has a class that names its role, such as `terrain 17` or `turf`; `art/tileset.py` lists them.

mod decoration;
mod joins;

use std::collections::BTreeMap;

use twinscape::Result;
use twinscape::map::*;

use super::rules::CELL;
use super::rules::layout::{Layout, ground};
use super::{Level, assets, present::SCREEN};

/// Each has a tileset and backdrops.
pub const CHAPTERS: [&str; 4] = ["grove", "ruins", "works", "spire"];
/// The name, the height, and the parallax across and down.
const BACKDROPS: [(&str, i32, [f64; 2]); 3] =
    [("sky", 360, [0.0, 0.0]), ("far", 300, [0.2, 0.06]), ("near", 300, [0.45, 0.14])];
/// The columns of a chapter's sheet.
const SHEET_COLUMNS: u32 = 24;
/// How the other reality's spikes, ledges and phase walls show.
const FAINT: Color = Color::rgba(255, 255, 255, 110);

/// The ids of a tileset's tiles, by role.
struct Roles(BTreeMap<String, Vec<u32>>, usize);

impl Roles {
    fn of(map: &TileMap, tileset: usize) -> Self {
        let mut roles: BTreeMap<String, Vec<u32>> = BTreeMap::new();
        for (&id, data) in &map.tilesets()[tileset].tiles {
            roles.entry(data.class.clone()).or_default().push(id);
        }
        Self(roles, tileset)
    }

    fn ids(&self, role: &str) -> &[u32] {
        self.0.get(role).map_or(&[], Vec::as_slice)
    }

    fn tile(&self, map: &TileMap, id: u32) -> Result<Tile> {
        map.tilesets()[self.1].tile(id)
    }
}

/// Seeded by cell, so that editing one corner of a level leaves the rest as it was.
fn dice(purpose: &str, cell: TilePos) -> fastrand::Rng {
    let place = u64::from(cell.x.cast_unsigned()) << 20 | u64::from(cell.y.cast_unsigned());
    fastrand::Rng::with_seed(purpose.bytes().fold(place, |seed, letter| seed.rotate_left(41) ^ u64::from(letter)))
}

/// The first word of a tile's role.
fn kind_of(map: &TileMap, tile: TileId) -> &str {
    map.tile_data(tile).and_then(|data| data.class.split(' ').next()).unwrap_or_default()
}

fn cells_of(layout: &Layout) -> impl Iterator<Item = TilePos> + use<> {
    let [columns, rows] = layout.size();
    (0..rows).flat_map(move |y| (0..columns).map(move |x| TilePos::new(x, y)))
}

/// Every tile of a map, with its place.
fn placed(map: &TileMap) -> impl Iterator<Item = (LayerId, TilePos, TileId)> {
    map.layers().flat_map(|(layer, _)| map.cells(layer).map(move |(cell, tile)| (layer, cell, tile)))
}

impl Level {
    /// Gives it the outlines of the other reality. If it is painted with our tiles and has no decoration, they are also
    /// joined up and decorated.
    pub fn dress(&mut self) -> Result<()> {
        let map = &self.map;
        let Some((ground, ..)) = placed(map).find(|&(layer, _, tile)| map.layer(layer).solid || map.tile(tile).solid)
        else {
            return Ok(());
        };
        let is_plain = !placed(map).any(|(.., tile)| decoration::is_one(kind_of(map, tile)));
        self.outline(ground)?;
        if let Some(roles) = self.chapter_tileset().filter(|_| is_plain).map(|index| Roles::of(&self.map, index)) {
            joins::join(&mut self.map, &self.layout)?;
            let layer = self.insert_layer("decoration", ground);
            decoration::scatter(&mut self.map, layer, &self.layout, &roles)?;
        }
        Ok(())
    }

    /// Adds a layer in the place of `before`, which moves up by one with all later ones.
    pub fn insert_layer(&mut self, name: &str, before: LayerId) -> LayerId {
        let new = self.map.add_layer(name);
        self.map.move_layer(new, before);
        let things = self.map.layers().nth(self.layer.index() + usize::from(before <= self.layer));
        self.layer = things.map_or(new, |(id, _)| id);
        before
    }

    /// The chapter whose tiles it is painted with, or else the first.
    pub fn chapter(&self) -> &'static str {
        let tileset = self.chapter_tileset().map(|index| self.map.tilesets()[index].name.as_str());
        CHAPTERS.into_iter().find(|&own| Some(own) == tileset).unwrap_or(CHAPTERS[0])
    }

    /// The tileset of its first tile of our terrain.
    fn chapter_tileset(&self) -> Option<usize> {
        let mut tiles = placed(&self.map).map(|(.., tile)| tile);
        let terrain = tiles.find(|&tile| joins::Family::of(&self.map, tile).is_some())?;
        Some(self.map.tile(terrain).origin?.tileset)
    }

    /// The cells that have a back wall of ours.
    pub fn back_walls(&self) -> impl Iterator<Item = TilePos> {
        placed(&self.map).filter(|&(.., tile)| kind_of(&self.map, tile) == "wall").map(|(_, cell, _)| cell)
    }

    /// Marks the ground that only the other reality has. The marks are the same whatever the level is painted with.
    fn outline(&mut self, ground: LayerId) -> Result<()> {
        // Older maps have them painted in.
        let painted: Vec<_> = placed(&self.map).filter(|&(.., tile)| kind_of(&self.map, tile) == "ghost").collect();
        painted.into_iter().try_for_each(|(layer, cell, _)| self.map.set(layer, cell, None))?;
        // Each cell's ground that only one reality has, with that reality's name and the other.
        let owner = |layout: &Layout, TilePos { x, y }: TilePos| match Reality::BOTH
            .map(|reality| layout.ground(reality, x, y))
        {
            [a, b] if a == b => None,
            [kind @ ground::SOLID, _] | [kind, ground::EMPTY] => Some((kind, "a", Reality::B)),
            [_, kind] => Some((kind, "b", Reality::A)),
        };
        if cells_of(&self.layout).all(|cell| owner(&self.layout, cell).is_none()) {
            return Ok(());
        }
        let roles = Roles::of(&blank(CHAPTERS[0], [1, 1], &[])?, 0);
        let sheet = self.map.add_image(assets::image(&format!("assets/art/{}.png", CHAPTERS[0]))?);
        let layer = self.insert_layer("outlines", ground);
        for cell in cells_of(&self.layout) {
            let Some(own @ (kind, name, seen_in)) = owner(&self.layout, cell) else { continue };
            let mask = joins::mask(&self.layout, cell, |near| owner(&self.layout, near) == Some(own)) & joins::SIDES;
            let Some(id) = roles.ids(role(kind, &format!("ghost {name} {mask}"))).first() else { continue };
            let side = CELL as u32;
            let mut tile = Tile::new(sheet.part(id % SHEET_COLUMNS * side, id / SHEET_COLUMNS * side, side, side));
            tile.color = if kind == ground::SOLID { Color::WHITE } else { FAINT };
            let tile = self.map.add_tile(tile.only_in(seen_in))?;
            self.map.set(layer, cell, Some(tile))?;
        }
        Ok(())
    }

    /// A level that has no map, painted plainly with the tiles of one of the [`CHAPTERS`].
    pub fn painted(layout: Layout, chapter: &'static str, has_wall: impl Fn(TilePos) -> bool) -> Result<Self> {
        layout.check()?;
        let mut map = blank(chapter, layout.size(), &BACKDROPS)?;
        let roles = Roles::of(&map, 0);
        let [walls, in_a, in_b, layer] = ["back walls", "terrain", "only b", "things"].map(|name| map.add_layer(name));
        let mut put = |layer: LayerId, cell: TilePos, role: &str, presence: Presence| {
            let Some(&id) = roles.ids(role).first() else { return Ok(()) };
            let tile = map.add_tile(roles.tile(&map, id).map(|tile| with_presence(tile, presence))?)?;
            map.set(layer, cell, Some(tile))
        };
        for cell in cells_of(&layout) {
            if has_wall(cell) {
                put(walls, cell, "wall 0", Presence::Both)?;
            }
            match Reality::BOTH.map(|reality| layout.ground(reality, cell.x, cell.y)) {
                [a, b] if a == b => put(in_a, cell, role(a, "terrain 0"), Presence::Both)?,
                [a, b] => {
                    put(in_a, cell, role(a, "block a 0"), Presence::Only(Reality::A))?;
                    put(in_b, cell, role(b, "block b 0"), Presence::Only(Reality::B))?;
                }
            }
        }
        let title = layout.level.clone();
        Ok(Self {
            title,
            features: Vec::new(),
            hints: Default::default(),
            map,
            layout,
            layer,
            files: Vec::new(),
            proof: None,
        })
    }
}

/// The role of the tile for a kind of ground.
fn role(kind: u8, wall: &str) -> &str {
    match kind {
        ground::SOLID => wall,
        ground::PHASE => "phase",
        ground::HAZARD => "spikes",
        ground::LEDGE => "ledge single",
        _ => "nothing",
    }
}

fn with_presence(mut tile: Tile, presence: Presence) -> Tile {
    tile.presence = presence;
    tile
}

/// A map with a chapter's tileset and no tiles. Only our own words and numbers go into its text.
fn blank(chapter: &'static str, [columns, rows]: [i32; 2], backdrops: &[(&str, i32, [f64; 2])]) -> Result<TileMap> {
    const PATH: &str = "assets/levels/blank.tmx";
    let bottom = rows * CELL;
    let mut text = format!(
        r#"<map orientation="orthogonal" width="{columns}" height="{rows}" tilewidth="{CELL}" tileheight="{CELL}"
        parallaxoriginx="{}" parallaxoriginy="{}"><tileset firstgid="1" source="../tilesets/{chapter}.tsx"/>"#,
        SCREEN.x / 2,
        bottom - SCREEN.y / 2
    );
    for ((name, height, [across, down]), reality) in backdrops.iter().flat_map(|own| [(own, 'a'), (own, 'b')]) {
        text += &format!(
            r#"<imagelayer offsetx="0" offsety="{}" parallaxx="{across}" parallaxy="{down}" repeatx="1">
            <image source="../art/{chapter}-{name}-{reality}.png"/>
            <properties><property name="reality" value="{reality}"/></properties></imagelayer>"#,
            bottom - height
        );
    }
    text += "</map>";
    let read = move |path: &std::path::Path| {
        if path == PATH { Ok(text.clone().into_bytes()) } else { assets::find(path).map(<[u8]>::to_vec) }
    };
    Loader::new().reader(read).load(PATH)
}
