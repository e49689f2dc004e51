//! The game's sprites, cut from one sheet and added to a level's table of tiles.

use std::collections::HashMap;

use glam::IVec2;
use rustc_hash::FxHashMap;

use crate::game::assets;
use crate::game::rules::components::{Ability, State};
use twinscape::ErrorContext;
use twinscape::Result;
use twinscape::map::*;
#[cfg(feature = "window")]
use twinscape::render::Panel;

const INDEX: &str = "assets/art/sprites.toml";
const CLIPS: [(State, &str); 8] = [
    (State::Idle, "idle"),
    (State::Walk, "walk"),
    (State::Run, "run"),
    (State::Jump, "jump"),
    (State::Fall, "fall"),
    (State::Dash, "dash"),
    (State::Chop, "chop"),
    (State::Lost, "lost"),
];

#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    pub tile: TileId,
    pub size: IVec2,
}

/// Frames that the game picks from, where a [`Sprite`] with several plays by itself.
pub type Strip = Vec<Sprite>;

pub struct AgentClip {
    pub body: Strip,
    /// The parts that take the agent's colour.
    pub trim: Strip,
}

pub struct DoorParts {
    pub top: Sprite,
    pub middle: Sprite,
    pub bottom: Sprite,
}

pub struct Sprites {
    clips: FxHashMap<State, AgentClip>,
    /// An agent that nobody possesses.
    pub asleep: AgentClip,
    pub door: DoorParts,
    pub locked: DoorParts,
    pub door_flat: Sprite,
    pub water_top: Sprite,
    pub water_body: Sprite,
    /// Off and on, like `plate`.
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
    ability_icons: FxHashMap<Ability, Sprite>,
    reality_icons: FxHashMap<Reality, Sprite>,
    pub check: Sprite,
    pub rewind: Sprite,
    pub clock: Sprite,
    pub head: Sprite,
    pub mind: Sprite,
    pub dust: Strip,
    pub spark: Strip,
    pub wire: Sprite,
    /// The shapes of triggers: hollow, and filled.
    pub emblems: [Strip; 2],
    pub blocked: Sprite,
    #[cfg(feature = "window")]
    pub panel: Panel,
    #[cfg(feature = "window")]
    pub logo: Sprite,
    #[cfg(feature = "window")]
    pub cursor: Sprite,
    #[cfg(feature = "window")]
    pub padlock: Sprite,
    /// The world map's stops, on the main path and off it: closed, open, won, and won within par.
    #[cfg(feature = "window")]
    pub stops: [Strip; 2],
}

#[derive(serde::Deserialize)]
struct SheetRegion {
    x: u32,
    y: u32,
    w: u32,
    h: u32,
    frames: u32,
}

struct SheetSlicer<'a> {
    map: &'a mut TileMap,
    sheet: Source,
    index: HashMap<String, SheetRegion>,
}

impl SheetSlicer<'_> {
    /// Each frame in A and in B. `name_a` and `name_b` are the two looks of `name`.
    fn frames(&self, name: &str) -> Result<Vec<[Source; 2]>> {
        let entry = |ending: &str| self.index.get(name).or(self.index.get(&format!("{name}_{ending}")));
        let (Some(a), Some(b)) = (entry("a"), entry("b")) else { bail!("{INDEX} has no sprite \"{name}\"") };
        Ok((0..a.frames.max(1))
            .map(|frame| [a, b].map(|at| self.sheet.part(at.x + frame * at.w, at.y, at.w, at.h)))
            .collect())
    }

    fn add(&mut self, [a, b]: [Texture; 2]) -> Result<Sprite> {
        let size = glam::UVec2::from(a.source.size()).as_ivec2();
        let mut tile = Tile::new(a);
        tile.b.texture = Some(b);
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
            let mut texture = Texture::from(frames[0][reality]);
            texture.frames = animation.collect();
            texture
        }))
    }

    fn clip(&mut self, name: &str) -> Result<AgentClip> {
        Ok(AgentClip { body: self.strip(&format!("agent_{name}"))?, trim: self.strip(&format!("trim_{name}"))? })
    }

    fn door(&mut self, name: &str) -> Result<DoorParts> {
        let mut part = |part: &str| self.one(&format!("{name}_{part}"));
        Ok(DoorParts { top: part("top")?, middle: part("mid")?, bottom: part("bottom")? })
    }

    fn icons<K: Eq + std::hash::Hash, const N: usize>(
        &mut self,
        named: [(&str, K); N],
    ) -> Result<FxHashMap<K, Sprite>> {
        named.into_iter().map(|(name, key)| Ok((key, self.one(&format!("icon_{name}"))?))).collect()
    }
}

impl Sprites {
    pub fn load(map: &mut TileMap) -> Result<Self> {
        let index = toml::from_str(assets::text(INDEX)?).in_file(INDEX)?;
        let mut slicer = SheetSlicer { sheet: map.add_image(assets::image("assets/art/sprites.png")?), index, map };
        Ok(Self {
            clips: CLIPS.into_iter().map(|(state, name)| Ok((state, slicer.clip(name)?))).collect::<Result<_>>()?,
            asleep: slicer.clip("sleep")?,
            door: slicer.door("door")?,
            locked: slicer.door("locked")?,
            door_flat: slicer.one("door_flat")?,
            water_top: slicer.one("water_top")?,
            water_body: slicer.one("water_body")?,
            switch: slicer.strip("switch")?,
            plate: slicer.strip("plate")?,
            trunk: slicer.one("trunk")?,
            trunk_base: slicer.one("trunk_base")?,
            stump: slicer.one("stump")?,
            log: slicer.one("log")?,
            crown: slicer.one("crown")?,
            node: slicer.one("node")?,
            goal: slicer.one("goal")?,
            sign: slicer.one("sign")?,
            ability_icons: slicer.icons(Ability::NAMED)?,
            reality_icons: slicer.icons([("a", Reality::A), ("b", Reality::B)])?,
            check: slicer.one("icon_check")?,
            rewind: slicer.one("icon_rewind")?,
            clock: slicer.one("icon_clock")?,
            head: slicer.one("head")?,
            mind: slicer.one("mind")?,
            dust: slicer.strip("dust")?,
            spark: slicer.strip("spark")?,
            wire: slicer.one("wire")?,
            emblems: [slicer.strip("emblem_off")?, slicer.strip("emblem_on")?],
            blocked: slicer.one("blocked")?,
            #[cfg(feature = "window")]
            panel: slicer
                .frames("panel")
                .and_then(|frames| Panel::new(slicer.map, &Tile::new(frames[0][0]), [8; 4]))?,
            #[cfg(feature = "window")]
            logo: slicer.one("logo")?,
            #[cfg(feature = "window")]
            cursor: slicer.one("cursor")?,
            #[cfg(feature = "window")]
            padlock: slicer.one("icon_lock")?,
            #[cfg(feature = "window")]
            stops: [slicer.strip("stop_main")?, slicer.strip("stop_side")?],
        })
    }

    pub fn agent(&self, state: State) -> &AgentClip {
        &self.clips[&state]
    }

    pub fn ability_icon(&self, ability: Ability) -> Sprite {
        self.ability_icons[&ability]
    }

    pub fn reality_icon(&self, reality: Reality) -> Sprite {
        self.reality_icons[&reality]
    }
}
