//! The game's sprites, cut from one sheet and added to a level's table of tiles.

use std::collections::HashMap;
use std::path::Path;

use glam::IVec2;

use crate::error::{Context, bail};
use crate::game::assets;
use crate::map::load::picture;
use crate::map::*;
use crate::{Result, text};

const INDEX: &str = "assets/art/sprites.toml";
/// In the order of `State`, and then the clip of an agent that nobody possesses.
const CLIPS: [&str; 9] = ["idle", "walk", "run", "jump", "fall", "dash", "chop", "lost", "sleep"];
pub const SLEEP: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    pub tile: TileId,
    pub size: IVec2,
}

/// Frames that the game picks from, where a [`Sprite`] with several plays by itself.
pub type Strip = Vec<Sprite>;

pub struct Sprites {
    /// For each clip, the body and the parts that take the agent's colour.
    pub agent: Vec<[Strip; 2]>,
    /// Top, middle and bottom.
    pub door: Strip,
    pub locked: Strip,
    pub door_flat: Sprite,
    pub water: Strip,
    pub switch: Strip,
    pub plate: Strip,
    pub trunk: Sprite,
    pub trunk_base: Sprite,
    pub stump: Sprite,
    pub log: Sprite,
    pub crown: Sprite,
    pub node: Sprite,
    pub goal: Sprite,
    pub sign: Sprite,
    /// In the order of `Ability`.
    pub abilities: Strip,
    pub realities: Strip,
    pub check: Sprite,
    pub rewind: Sprite,
    pub clock: Sprite,
    pub head: Sprite,
    pub mind: Sprite,
    pub dust: Strip,
    pub spark: Strip,
    pub pixel: Sprite,
    pub wire: Sprite,
    pub blocked: Sprite,
    /// Nine slices, row by row.
    pub panel: Strip,
    /// The logo, the cursor and the padlock.
    #[cfg(feature = "window")]
    pub menu: [Sprite; 3],
}

#[derive(serde::Deserialize)]
struct Entry {
    x: u32,
    y: u32,
    w: u32,
    h: u32,
    frames: u32,
}

struct Cutter<'a> {
    map: &'a mut TileMap,
    sheet: Source,
    index: HashMap<String, Entry>,
}

pub fn embedded_image(path: &str) -> Result<Image> {
    picture::decode(assets::get(path)?, Path::new(path), limits::IMAGE_PIXELS).in_file(path)
}

impl Cutter<'_> {
    /// Each frame in A and in B. `name_a` and `name_b` are the two looks of `name`.
    fn frames(&self, name: &str) -> Result<Vec<[Source; 2]>> {
        let entry = |ending: &str| self.index.get(name).or(self.index.get(&format!("{name}_{ending}")));
        let (Some(a), Some(b)) = (entry("a"), entry("b")) else { bail!("{INDEX} has no sprite \"{name}\"") };
        Ok((0..a.frames.max(1))
            .map(|frame| [a, b].map(|at| self.sheet.part(at.x + frame * at.w, at.y, at.w, at.h)))
            .collect())
    }

    fn add(&mut self, [a, b]: [Texture; 2]) -> Result<Sprite> {
        let size = a.source.extent().as_ivec2();
        let tile = Tile { b: Look { texture: Some(b), color: None }, ..Tile::new(a) };
        Ok(Sprite { tile: self.map.add_tile(tile)?, size })
    }

    fn strip(&mut self, name: &str) -> Result<Strip> {
        self.frames(name)?.into_iter().map(|looks| self.add(looks.map(Texture::from))).collect()
    }

    fn one(&mut self, name: &str) -> Result<Sprite> {
        let frames = self.frames(name)?;
        self.add([0, 1].map(|reality| {
            let animation = frames
                .iter()
                .filter(|_| frames.len() > 1)
                .map(|looks| Frame { source: looks[reality], milliseconds: 160 });
            Texture { source: frames[0][reality], frames: animation.collect() }
        }))
    }

    fn each<'n>(&mut self, prefix: &str, names: impl IntoIterator<Item = &'n str>) -> Result<Strip> {
        names.into_iter().map(|name| self.one(&format!("{prefix}_{name}"))).collect()
    }
}

impl Sprites {
    pub fn load(map: &mut TileMap) -> Result<Self> {
        let index = toml::from_str(&text::decode(assets::get(INDEX)?)).in_file(INDEX)?;
        let mut cut = Cutter { sheet: map.add_image(embedded_image("assets/art/sprites.png")?), index, map };
        let frame = cut.frames("panel")?[0][0];
        let mut clip = |clip: &&str| Ok([cut.strip(&format!("agent_{clip}"))?, cut.strip(&format!("trim_{clip}"))?]);
        Ok(Self {
            agent: CLIPS.iter().map(&mut clip).collect::<Result<_>>()?,
            door: cut.each("door", ["top", "mid", "bottom"])?,
            locked: cut.each("locked", ["top", "mid", "bottom"])?,
            door_flat: cut.one("door_flat")?,
            water: cut.each("water", ["top", "body"])?,
            switch: cut.strip("switch")?,
            plate: cut.strip("plate")?,
            trunk: cut.one("trunk")?,
            trunk_base: cut.one("trunk_base")?,
            stump: cut.one("stump")?,
            log: cut.one("log")?,
            crown: cut.one("crown")?,
            node: cut.one("node")?,
            goal: cut.one("goal")?,
            sign: cut.one("sign")?,
            abilities: cut.each("icon", crate::game::rules::components::Ability::NAMED.map(|(name, _)| name))?,
            realities: cut.each("icon", ["a", "b"])?,
            check: cut.one("icon_check")?,
            rewind: cut.one("icon_rewind")?,
            clock: cut.one("icon_clock")?,
            head: cut.one("head")?,
            mind: cut.one("mind")?,
            dust: cut.strip("dust")?,
            spark: cut.strip("spark")?,
            pixel: cut.one("pixel")?,
            wire: cut.one("wire")?,
            blocked: cut.one("blocked")?,
            panel: (0..9)
                .map(|slice| cut.add([frame.part(slice % 3 * 8, slice / 3 * 8, 8, 8); 2].map(Texture::from)))
                .collect::<Result<_>>()?,
            #[cfg(feature = "window")]
            menu: [cut.one("logo")?, cut.one("cursor")?, cut.one("icon_lock")?],
        })
    }
}
