//! The viewer's terrain brush, with undo.

use std::collections::HashMap;

use twinscape::Result;
use twinscape::map::{LayerId, TerrainId, TileId, TileMap, TilePos, TileRect};
use twinscape::render::{ScreenPos, View};

/// A fast drag paints every this many pixels of the screen.
const SPACING: f64 = 2.0;
/// How many of a layer's cells are looked at to guess whether a terrain belongs there.
const SAMPLE: usize = 4096;

/// One drag: each cell that it reached, and whether it erased there.
struct Stroke {
    terrain: TerrainId,
    layer: LayerId,
    cells: Vec<(TilePos, bool)>,
}

impl Stroke {
    fn apply(&self, map: &mut TileMap, first: usize) -> Result<()> {
        self.cells[first..].iter().try_for_each(|&(cell, erases)| {
            if erases { map.erase(self.layer, cell, self.terrain) } else { map.paint(self.layer, cell, self.terrain) }
        })
    }
}

#[derive(Default)]
pub struct Brush {
    /// What it paints, and where. Without one, dragging pans.
    pub choice: Option<(TerrainId, LayerId)>,
    /// The stroke under way, and where it has got to.
    stroke: Option<(Stroke, ScreenPos)>,
    /// What each cell near a stroke held before any.
    originals: HashMap<(LayerId, TilePos), Option<TileId>>,
    done: Vec<Stroke>,
    undone: Vec<Stroke>,
    /// How many strokes were done when the map was last as its file has it, unless those are gone.
    saved_at: Option<usize>,
}

impl Brush {
    pub fn new() -> Self {
        Self { saved_at: Some(0), ..Self::default() }
    }

    /// Takes a terrain, with the first layer that already has some of its set, or else the first with any cells.
    pub fn choose(&mut self, map: &TileMap, terrain: TerrainId) {
        let set_of = |id: TerrainId| map.terrains().find(|(own, _)| *own == id).map(|(_, terrain)| &terrain.set);
        let layers = || map.layers().map(|(id, _)| id);
        let has_set = |&layer: &LayerId| {
            map.cells(layer)
                .take(SAMPLE)
                .any(|(cell, _)| map.terrain_at(layer, cell).and_then(set_of) == set_of(terrain))
        };
        let is_named = |&layer: &LayerId| {
            set_of(terrain).is_some_and(|set| twinscape::files::same_name(set, &map.layer(layer).name))
        };
        let layer = layers()
            .find(has_set)
            .or_else(|| layers().find(is_named))
            .or_else(|| layers().find(|&layer| map.cells(layer).next().is_some()));
        self.choice = layer.or(layers().next()).map(|layer| (terrain, layer));
    }

    pub fn is_down(&self) -> bool {
        self.stroke.is_some()
    }

    /// Begins or continues a stroke.
    pub fn drag(&mut self, map: &mut TileMap, view: &View, to: ScreenPos, erases: bool) -> Result<()> {
        let Some((terrain, layer)) = self.choice else { return Ok(()) };
        let (stroke, last) = self.stroke.get_or_insert_with(|| (Stroke { terrain, layer, cells: Vec::new() }, to));
        let layer = stroke.layer;
        let from = std::mem::replace(last, to);
        let steps = ((to.x - from.x).hypot(to.y - from.y) / SPACING).ceil().max(1.0);
        let along = |step: u32| {
            ScreenPos::new(
                from.x + (to.x - from.x) * f64::from(step) / steps,
                from.y + (to.y - from.y) * f64::from(step) / steps,
            )
        };
        let first = stroke.cells.len();
        let cells = (1..=steps as u32)
            .map(|step| view.cell_at(map.layer(layer), along(step)))
            .filter(|&cell| map.layer(layer).contains(cell));
        for cell in cells {
            if stroke.cells.last() == Some(&(cell, erases)) {
                continue;
            }
            // On a staggered grid a neighbour can be two rows away.
            for near in TileRect::new(TilePos::new(cell.x - 2, cell.y - 2), 5, 5)
                .iter()
                .filter(|&near| map.layer(layer).contains(near))
            {
                self.originals.entry((layer, near)).or_insert(map.get(layer, near));
            }
            stroke.cells.push((cell, erases));
        }
        stroke.apply(map, first)
    }

    pub fn lift(&mut self) {
        if let Some((stroke, _)) = self.stroke.take().filter(|(stroke, _)| !stroke.cells.is_empty()) {
            self.saved_at.take_if(|count| *count > self.done.len());
            self.done.push(stroke);
            self.undone.clear();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Paints the other strokes again from the start, since the map remembers strokes as well as tiles.
    pub fn undo(&mut self, map: &mut TileMap) -> Result<()> {
        self.lift();
        self.undone.extend(self.done.pop());
        self.originals.iter().try_for_each(|(&(layer, cell), &tile)| map.set(layer, cell, tile))?;
        self.done.iter().try_for_each(|stroke| stroke.apply(map, 0))
    }

    pub fn redo(&mut self, map: &mut TileMap) -> Result<()> {
        self.lift();
        let Some(stroke) = self.undone.pop() else { return Ok(()) };
        self.done.push_mut(stroke).apply(map, 0)
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.is_down() || self.saved_at != Some(self.done.len())
    }

    pub fn mark_saved(&mut self) {
        self.saved_at = Some(self.done.len());
    }
}
