//! What is likely a mistake in a level, though it can be played.

use super::level::classed;
use super::present::{hints, painter};
use super::rules::CELL;
use super::rules::layout::{Kind, Thing, ground};
use super::{Act, Level, verify};
use twinscape::files;
use twinscape::input::Action;
use twinscape::map::{Layer, LayerId, Object, Presence, Reality, TileMap, WorldPos};

/// What each class reads, beside `reality`.
const PROPERTIES: [(&str, &[&str]); 7] = [
    ("agent", &["number"]),
    ("switch", &["target"]),
    ("plate", &["target"]),
    ("door", &["locked", "open", "needs"]),
    ("water", &["drained", "needs"]),
    ("node", &["a", "b"]),
    ("sign", &["text"]),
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
        for (index, (class, _, object)) in classed(&self.map).flatten().enumerate() {
            let own = unread_properties(class, object).chain(self.lint_thing(index));
            lints.extend(own.map(|lint| format!("{class} {}: {lint}", object.id)));
        }
        let unknown = self.features.iter().filter_map(|feature| verify::without(feature, &self.layout).err());
        lints.extend(unknown.map(|cause| cause.to_string()));
        lints
    }

    fn lint_thing(&self, index: usize) -> Option<String> {
        let layout = &self.layout;
        let Thing { kind, area, presence } = &self.layout.things[index];
        let is_wired = || layout.things.iter().any(|thing| thing.kind.targets().contains(&index));
        let is_walled = |reality: Reality| {
            let columns = area.x.div_euclid(CELL)..=(area.right() - 1).div_euclid(CELL);
            let rows = area.y.div_euclid(CELL)..=(area.bottom() - 1).div_euclid(CELL);
            rows.into_iter().all(|y| columns.clone().all(|x| layout.ground(reality, x, y) == ground::SOLID))
        };
        match kind {
            Kind::Sign { text } => lint_sign(text),
            Kind::Door { locked: false, open: false, .. } if *presence == Presence::Both && !is_wired() => {
                Some("it has neither a wire nor a lock, so nothing opens it".to_owned())
            }
            Kind::Goal if Reality::BOTH.into_iter().filter(|&it| presence.includes(it)).all(is_walled) => {
                Some("it is inside a wall".to_owned())
            }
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
    let names = hints::names_in(text);
    let unknown =
        names.filter(|name| !files::same_name(name, hints::HOW_TO_RUN)).find(|name| Act::named(name).is_err());
    let letter = text.chars().find(|&letter| !painter::can_write(letter));
    let unknown = unknown.map(|name| format!("{{{name}}} is no action"));
    unknown.or(letter.map(|letter| format!("the font has no \"{letter}\"")))
}
