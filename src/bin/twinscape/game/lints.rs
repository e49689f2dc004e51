//! What is likely a mistake in a level, though it can be played.

use super::level::{classed, objects};
use super::present::{captions, painter};
use super::rules::components::{Ability, Agent, Rect, State};
use super::rules::layout::{Kind, Thing, ground};
use super::rules::{CELL, RATE, Stage, agent_area};
use super::{Act, Level, verify};
use twinscape::files;
use twinscape::input::Action;
use twinscape::map::{Layer, LayerId, Object, Presence, Reality, TileMap, WorldPos};
use twinscape::sim::Simulation;

/// An agent that starts over a drop is lost within this long, in all but the tallest levels.
const FALL_TICKS: u32 = 10 * RATE;

/// What each class reads, beside `reality`.
const PROPERTIES: [(&str, &[&str]); 8] = [
    ("agent", &["number"]),
    ("switch", &["target"]),
    ("plate", &["target"]),
    ("door", &["locked", "open", "needs"]),
    ("water", &["drained", "needs"]),
    ("node", &["a", "b"]),
    ("sign", &["text"]),
    ("light", &["color", "intensity", "radius", "size", "cone", "shadows"]),
];

impl Level {
    /// Its map's warnings, and its lints.
    pub fn warnings(&self) -> Vec<String> {
        [self.map.warnings(), &self.lints()].concat()
    }

    /// One sentence for each.
    pub fn lints(&self) -> Vec<String> {
        let mut lints: Vec<String> = shifted_layers(&self.map).collect();
        lints.extend(classed(&self.map).filter_map(Result::err).map(|unknown| unknown.to_string()));
        let doomed = self.doomed_agents();
        for (index, (class, _, object)) in classed(&self.map).flatten().enumerate() {
            let own = unread_properties(class, object).chain(self.lint_thing(index, &doomed));
            lints.extend(own.map(|lint| format!("{class} {}: {lint}", object.id)));
        }
        for light in objects(&self.map).map(|(.., object)| object).filter(|it| files::same_name(&it.class, "light")) {
            lints.extend(unread_properties("light", light).map(|lint| format!("light {}: {lint}", light.id)));
        }
        lints.extend(lint_letters(&self.title).map(|lint| format!("the title: {lint}")));
        lints.extend(self.hints.texts.iter().filter_map(|text| lint_sign(text)).map(|lint| format!("a hint: {lint}")));
        let unknown = self.features.iter().filter_map(|feature| verify::without(feature, &self.layout).err());
        lints.extend(unknown.map(|cause| cause.to_string()));
        lints.extend(self.hints.fault.clone());
        lints.extend(self.missing_abilities().map(|name| format!("\"features\" has {name}, which no node gives")));
        lints
    }

    fn gives(&self, ability: Ability) -> bool {
        let gives = |thing: &Thing| matches!(thing.kind, Kind::Node { abilities } if abilities.contains(&ability));
        ability == Ability::None || self.layout.things.iter().any(gives)
    }

    fn missing_abilities(&self) -> impl Iterator<Item = &str> {
        let is_missing = move |name: &&str| files::choose("", name, Ability::NAMED).is_ok_and(|own| !self.gives(own));
        self.features.iter().map(String::as_str).filter(is_missing)
    }

    /// The numbers of the agents that are lost first if nothing is pressed.
    fn doomed_agents(&self) -> Vec<u8> {
        let Ok(mut stage) = Stage::without_history(&self.layout) else { return Vec::new() };
        (0..FALL_TICKS).for_each(|_| stage.step(&[]));
        let mut agents = stage.world.query::<&Agent>();
        agents.iter().filter(|agent| agent.state == State::Lost).map(|agent| agent.number).collect()
    }

    fn lint_thing(&self, index: usize, doomed: &[u8]) -> Option<String> {
        let layout = &self.layout;
        let Thing { kind, area, presence } = &self.layout.things[index];
        let is_wired = || layout.things.iter().any(|thing| thing.kind.targets().contains(&index));
        let is_walled = |area: Rect, reality: Reality| {
            let columns = area.x.div_euclid(CELL)..=(area.right() - 1).div_euclid(CELL);
            let rows = area.y.div_euclid(CELL)..=(area.bottom() - 1).div_euclid(CELL);
            rows.into_iter().all(|y| columns.clone().all(|x| layout.ground(reality, x, y) == ground::SOLID))
        };
        let is_buried = |thing: &Thing| {
            Reality::BOTH.into_iter().filter(|&it| thing.presence.includes(it)).all(|it| is_walled(thing.area, it))
        };
        let is_locked_out = |&target: &usize| is_buried(&layout.things[target]);
        match kind {
            Kind::Agent { number } if doomed.contains(number) => {
                Some("it starts over a drop or a hazard, and is lost if nothing is pressed".to_owned())
            }
            Kind::Agent { .. } if is_walled(agent_area(*area), layout.reality.other()) => {
                Some("it starts inside a wall of the other reality, so there is no switching until it moves".to_owned())
            }
            Kind::Switch { .. } | Kind::Plate { .. } if is_buried(&layout.things[index]) => {
                Some("it works nothing, since it is inside a wall or in neither reality".to_owned())
            }
            Kind::Switch { targets } | Kind::Plate { targets } if targets.iter().all(is_locked_out) => {
                Some("it works nothing, since its targets are inside walls or in neither reality".to_owned())
            }
            Kind::Sign { text } => lint_sign(text),
            Kind::Door { locked: false, open: false, .. } if *presence == Presence::Both && !is_wired() => {
                Some("it has neither a wire nor a lock, so nothing opens it".to_owned())
            }
            Kind::Door { locked: true, open: false, .. } if !is_wired() && !self.gives(Ability::Keycard) => {
                Some("it has no wire and no node gives a keycard, so nothing opens it".to_owned())
            }
            Kind::Goal if is_buried(&layout.things[index]) => Some("it is inside a wall".to_owned()),
            Kind::Tree if area.width > CELL => Some("a tree should be one cell wide".to_owned()),
            _ => None,
        }
    }
}

/// Agents collide with cells where they would be without an offset or parallax.
fn shifted_layers(map: &TileMap) -> impl Iterator<Item = String> {
    let blocks = |id: LayerId| map.cells(id).any(|(_, tile)| map.layer(id).solid || map.tile(tile).solid);
    let is_shifted = |layer: &Layer| layer.offset != WorldPos::default() || layer.parallax != [1.0; 2];
    map.layers().filter(move |(id, layer)| is_shifted(layer) && blocks(*id)).map(|(_, layer)| {
        format!("layer \"{}\" is solid, but its offset or parallax moves only its picture", layer.name)
    })
}

fn unread_properties(class: &str, object: &Object) -> impl Iterator<Item = String> {
    let read = PROPERTIES.into_iter().find(|(own, _)| *own == class).map_or(&[][..], |(_, names)| names);
    object.properties.iter().filter_map(move |(name, _)| {
        let name = if super::level::is_target(name) { "target" } else { name };
        let known = read.iter().chain(&["reality"]).map(|known| (known, ()));
        files::choose("property", name, known).err().map(|unknown| unknown.to_string())
    })
}

/// A name in braces that is no action, or a letter that the font lacks.
fn lint_sign(text: &str) -> Option<String> {
    let names = captions::names_in(text);
    let unknown =
        names.filter(|name| !files::same_name(name, captions::HOW_TO_RUN)).find(|name| Act::named(name).is_err());
    unknown.map(|name| format!("{{{name}}} is no action")).or_else(|| lint_letters(text))
}

fn lint_letters(text: &str) -> Option<String> {
    text.chars().find(|&letter| !painter::can_write(letter)).map(|letter| format!("the font has no \"{letter}\""))
}
