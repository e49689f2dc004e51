//! Reads a level out of an ordinary map. `docs/levels.md` says what a map must hold.

use std::path::{Path, PathBuf};

use super::hints::Hints;
use super::rules::components::{Ability, Rect};
use super::rules::layout::{Kind, Layout, MOST_SIDE, Thing, ground};
use super::rules::tuning::Tuning;
use super::rules::version::RulesVersion;
use super::rules::{CELL, Stage};
use super::share::{self, Shared};
use super::{Act, assets, campaign, footing};
use twinscape::ErrorContext;
use twinscape::files;
use twinscape::map::*;
use twinscape::sim::Script;
use twinscape::{Error, Result};

const CLASSES: [&str; 9] = ["agent", "goal", "switch", "plate", "door", "water", "tree", "node", "sign"];

#[derive(Clone)]
pub struct Level {
    pub title: String,
    /// The mechanics that its solution cannot do without.
    pub features: Vec<String>,
    pub hints: Hints,
    pub map: TileMap,
    pub layout: Layout,
    /// The layer that holds the agents. Things are drawn there.
    pub layer: LayerId,
    /// For a level on disk, the files that it was read from.
    pub files: Vec<PathBuf>,
    /// For a level from a code, the script that wins it.
    pub proof: Option<Script<Act>>,
}

impl Level {
    /// A file, a code, or a level of the campaign by its name or number.
    pub fn find(name: &str) -> Result<Self> {
        Self::find_with(&mut Loader::new(), name)
    }

    /// Afterwards `loader` knows the files that were looked for, also if this failed.
    pub fn find_with(loader: &mut Loader, name: &str) -> Result<Self> {
        let path = Path::new(name);
        if share::is_meant(name) && !path.is_file() {
            return name.parse::<Shared>()?.proven_level();
        }
        if path.is_file() || path.extension().is_some() || name.contains(['/', '\\']) {
            let level = Self::from_file(loader.load(path)?, path)?;
            return Ok(Self { files: loader.files().map(Path::to_owned).collect(), ..level });
        }
        campaign::find(name)?.load()
    }

    /// The map that was loaded from `path`, with the solution that it names.
    pub fn from_file(map: TileMap, path: &Path) -> Result<Self> {
        let level = Self::from_map(map, &path.to_string_lossy()).in_file(path)?;
        let hints = level.hints.with_solution(&level.map.sections()[0].properties, path);
        Ok(Self { hints, ..level })
    }

    pub fn embedded(path: &str, name: &str) -> Result<Self> {
        Self::from_map(assets::loader().load(path)?, name).in_file(path)
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.layout.level
    }

    /// Whether a map is meant to be a level.
    pub fn is_meant(map: &TileMap) -> bool {
        let has = |class: &str| objects(map).any(|(_, _, object)| files::same_name(&object.class, class));
        // Other games' maps have goals too, but no chapter.
        let chapter = map.sections().iter().any(|section| section.properties.get("chapter").is_some());
        let sixteen = map.layers().all(|(_, layer)| layer.grid().cell_width == CELL as u32);
        [has("agent"), has("goal"), chapter].into_iter().filter(|&sign| sign).count() >= 2 || (sixteen && has("agent"))
    }

    pub fn from_map(map: TileMap, name: &str) -> Result<Self> {
        let [section] = map.sections() else { bail!("a level is one map, not a world of several") };
        let properties = &section.properties;
        let bounds = section.bounds;
        let is_square = |grid: Grid| {
            grid.orientation == Orientation::Orthogonal && [grid.cell_width, grid.cell_height] == [CELL as u32; 2]
        };
        if !map.layers().all(|(_, layer)| is_square(layer.grid())) || bounds.min.x.min(bounds.min.y) < 0.0 {
            bail!("a level is an orthogonal map of {CELL} px tiles with no cells left of or above (0, 0)");
        }
        let [columns, rows] = [bounds.max.x, bounds.max.y].map(|pixels| pixels as usize / CELL as usize);
        if columns.max(rows) > MOST_SIDE {
            bail!("a level is at most {MOST_SIDE} cells a side, not {columns}x{rows}");
        }
        let rows_in = |reality: Reality| -> Result<Vec<String>> {
            let row = |y: i32| {
                (0..columns as i32).map(|x| ground_at(&map, TilePos::new(x, y), reality).map(char::from)).collect()
            };
            (0..rows as i32).map(row).collect()
        };
        let mut layout = Layout {
            rules_version: properties
                .whole_number("rules_version")?
                .map(RulesVersion::try_from)
                .transpose()?
                .unwrap_or_default(),
            level: name.to_owned(),
            players: 1,
            reality: properties.text("start")?.unwrap_or("a").parse::<Reality>().within("property \"start\"")?,
            cells: [rows_in(Reality::A)?, rows_in(Reality::B)?],
            things: things(&map)?,
            tuning: Tuning::STANDARD,
        };
        if layout.check().is_ok() {
            footing::settle(&mut layout);
        }
        // A misspelt class is the likely reason for a missing goal or agent.
        Stage::without_history(&layout).map_err(|cause| match classed(&map).find_map(Result::err) {
            Some(unknown) => Error::Invalid(format!("{cause} ({unknown})")),
            None => cause,
        })?;
        let agent = objects(&map).find(|(_, _, object)| files::same_name(&object.class, "agent"));
        let Some((layer, _, _)) = agent else { bail!("the level has no agent") };
        let features =
            properties.text("features")?.unwrap_or_default().split([',', ' ']).filter(|word| !word.is_empty());
        Ok(Self {
            title: properties.text("title")?.filter(|title| !title.is_empty()).unwrap_or(&section.name).to_owned(),
            features: features.map(str::to_owned).collect(),
            hints: Hints::of(properties),
            layer,
            layout,
            files: Vec::new(),
            proof: None,
            map,
        })
    }
}

pub(super) fn objects(map: &TileMap) -> impl Iterator<Item = (LayerId, &Layer, &Object)> {
    map.layers().flat_map(|(id, layer)| layer.objects.iter().map(move |object| (id, layer, object)))
}

fn ground_at(map: &TileMap, cell: TilePos, reality: Reality) -> Result<u8> {
    // Under the rules, a layer's offset moves only its picture.
    let tiles = || map.layers().filter_map(|(id, layer)| Some((layer, map.get(id, cell)?)));
    let present = || tiles().filter(|(layer, tile)| layer.presence.and(map.tile(*tile).presence).includes(reality));
    if present().any(|(layer, tile)| layer.solid || map.tile(tile).solid) {
        return Ok(ground::SOLID);
    }
    for (name, kind) in [("phase", ground::PHASE), ("hazard", ground::HAZARD), ("platform", ground::LEDGE)] {
        for (layer, tile) in present() {
            let own = map.tile_data(tile).map_or(Ok(false), |data| data.properties.flag(name))?;
            if own || layer.properties.flag(name)? {
                return Ok(kind);
            }
        }
    }
    Ok(ground::EMPTY)
}

/// The objects that are things, each with its class.
pub(super) fn classed(map: &TileMap) -> impl Iterator<Item = Result<(&'static str, &Layer, &Object)>> {
    let is_thing = |object: &Object| !object.class.is_empty() && !files::same_name(&object.class, "light");
    objects(map).filter(move |(_, _, object)| is_thing(object)).map(|(_, layer, object)| {
        let class = files::choose("class", &object.class, CLASSES.map(|class| (class, class)));
        Ok((class.within(format_args!("object {} does nothing", object.id))?, layer, object))
    })
}

fn things(map: &TileMap) -> Result<Vec<Thing>> {
    let known: Vec<(&str, &Layer, &Object)> = classed(map).flatten().collect();
    let ids: Vec<&Object> = known.iter().map(|(_, _, object)| *object).collect();
    let stated = |object: &&Object| files::same_name(&object.class, "agent").then(|| number_of(object).ok())??;
    let taken: Vec<u32> = ids.iter().filter_map(stated).collect();
    let mut free = (1..).filter(|number| !taken.contains(number));
    let read = |&(class, layer, object): &(&str, &Layer, &Object)| {
        let [width, height] = [object.width, object.height].map(|side| if side < 1.0 { CELL.into() } else { side });
        let [across, down] = object.pivot;
        let corner = object.position.moved(-across * width, -down * height).moved(layer.offset.x, layer.offset.y);
        let area =
            Rect::new(corner.x.round() as i32, corner.y.round() as i32, width.round() as i32, height.round() as i32);
        let kind = kind(class, object, &ids, &mut free)
            .within(format_args!("{class} {} at ({}, {})", object.id, area.x, area.y))?;
        let presence = layer.presence.and(object.presence);
        if object.rotation % 360.0 != 0.0 {
            bail!("{class} {} is rotated; give it another width and height instead", object.id);
        }
        if class == "agent" && presence != Presence::Both {
            bail!("agent {} has a reality, but agents are always in both", object.id);
        }
        Ok(Thing { kind, area, presence })
    };
    known.iter().map(read).collect()
}

/// 0 stands for none, since a class in Tiled cannot leave a number out.
fn number_of(agent: &Object) -> Result<Option<u32>> {
    Ok(agent.properties.whole_number("number")?.filter(|&number| number > 0))
}

fn kind(class: &str, object: &Object, all: &[&Object], free: &mut impl Iterator<Item = u32>) -> Result<Kind> {
    let properties = &object.properties;
    let needs_all = || {
        files::choose("value of \"needs\"", properties.text("needs")?.unwrap_or("any"), [("any", false), ("all", true)])
    };
    let ability = |name: &str| files::choose("ability", properties.text(name)?.unwrap_or("none"), Ability::NAMED);
    Ok(match class {
        "agent" => Kind::Agent { number: number_of(object)?.or_else(|| free.next()).unwrap_or(0).min(255) as u8 },
        "switch" => Kind::Switch { targets: targets(object, all)? },
        "plate" => Kind::Plate { targets: targets(object, all)? },
        "door" => {
            Kind::Door { locked: properties.flag("locked")?, open: properties.flag("open")?, needs_all: needs_all()? }
        }
        "water" => Kind::Water { drained: properties.flag("drained")?, needs_all: needs_all()? },
        "node" => Kind::Node { abilities: [ability("a")?, ability("b")?] },
        "sign" => Kind::Sign { text: properties.text("text")?.unwrap_or_default().to_owned() },
        "tree" => Kind::Tree,
        _ => Kind::Goal,
    })
}

pub(super) fn is_target(property: &str) -> bool {
    property.trim().to_ascii_lowercase().starts_with("target")
}

/// Every property whose name starts with `target` refers to a door or water, by id or by name.
fn targets(object: &Object, all: &[&Object]) -> Result<Vec<usize>> {
    let named = object.properties.iter().filter(|(name, _)| is_target(name));
    let mut targets = Vec::new();
    for (name, value) in named {
        let items = if let Property::List(items) = value { items.as_slice() } else { std::slice::from_ref(value) };
        for reference in items.iter().filter(|reference| !matches!(reference, Property::Object(0) | Property::Null)) {
            let is_meant = |other: &Object| match reference {
                Property::Object(id) => other.id == *id,
                Property::Int(id) => i64::from(other.id) == *id,
                Property::Text(name) => !other.name.is_empty() && files::same_name(&other.name, name),
                Property::Class(entity) => entity.text("entityIid").is_ok_and(|iid| iid == Some(&other.name)),
                _ => false,
            };
            let is_gate = |other: &Object| ["door", "water"].iter().any(|class| files::same_name(&other.class, class));
            let before = targets.len();
            targets.extend((0..all.len()).filter(|&index| is_meant(all[index]) && is_gate(all[index])));
            if targets.len() == before {
                bail!("property \"{name}\" is {reference}, which is no door or water of this level");
            }
        }
    }
    if targets.is_empty() {
        return Err(Error::Invalid(
            "it is wired to nothing; choose a door or water as its object property \"target\"".to_owned(),
        ));
    }
    Ok(targets)
}
