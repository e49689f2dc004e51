//! Copies a section from one map into another, and removes one with what only it used.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::Result;
use crate::map::cells::CHUNK_CELLS;
use crate::map::*;

/// The indices of the images and tilesets that a section has in a map.
#[derive(Clone, Default)]
pub struct Assets {
    pub images: Vec<u32>,
    pub tilesets: Vec<usize>,
}

/// For each of one map's images, tilesets and tiles, what stands for it in the other.
struct Transfer<'a> {
    from: &'a TileMap,
    to: &'a mut TileMap,
    added: &'a mut Assets,
    images: FxHashMap<u32, u32>,
    tilesets: FxHashMap<usize, usize>,
    tiles: FxHashMap<TileId, TileId>,
}

impl Transfer<'_> {
    fn source(&mut self, source: &mut Source) {
        let image = &self.from.images[source.image as usize];
        source.image = *self.images.entry(source.image).or_insert_with(|| {
            if let Some(shared) = self.to.images.iter().rposition(|other| other.lineage() == image.lineage()) {
                return shared as u32;
            }
            let index = match self.to.vacant.images.pop() {
                Some(vacant) => self.to.replace_image(vacant, image.clone()),
                None => self.to.add_image(image.clone()).image,
            };
            self.added.images.push(index);
            index
        });
    }

    fn tileset(&mut self, index: usize) -> usize {
        if let Some(&known) = self.tilesets.get(&index) {
            return known;
        }
        let own = &self.from.tilesets[index];
        let mut pictures = Tileset { cut: own.cut, loose: own.loose.clone(), ..Tileset::default() };
        pictures.sources_mut().for_each(|source| self.source(source));
        let file = |tileset: &Tileset| {
            tileset.origin.as_ref().filter(|origin| origin.external).map(|origin| origin.file.clone())
        };
        let is_same = |other: &Tileset| {
            let is_alike = || {
                (&other.tiles, &other.animations, &other.properties, &other.terrain_sets)
                    == (&own.tiles, &own.animations, &own.properties, &own.terrain_sets)
            };
            (&other.name, other.cut, &other.loose, other.offset, file(other))
                == (&own.name, pictures.cut, &pictures.loose, own.offset, file(own))
                && (file(own).is_some() || is_alike())
        };
        let found = self.to.tilesets.iter().rposition(is_same).unwrap_or_else(|| {
            let index = self.to.vacant.tilesets.pop().unwrap_or(self.to.tilesets.len());
            self.to.tilesets.resize_with(self.to.tilesets.len().max(index + 1), Tileset::default);
            self.to.tilesets[index] = Tileset { index, cut: pictures.cut, loose: pictures.loose, ..own.clone() };
            self.added.tilesets.push(index);
            index
        });
        *self.tilesets.entry(index).or_insert(found)
    }

    fn tile(&mut self, id: TileId) -> Result<TileId> {
        if let Some(&known) = self.tiles.get(&id) {
            return Ok(known);
        }
        let mut tile = self.from.tile(id).clone();
        tile.sources_mut().for_each(|source| self.source(source));
        tile.origin = tile.origin.map(|origin| TileOrigin { tileset: self.tileset(origin.tileset), ..origin });
        let new = self.to.add_loaded_tile(tile)?;
        Ok(*self.tiles.entry(id).or_insert(new))
    }

    fn layer(&mut self, own: &Layer, section: usize) -> Result<()> {
        let mut layer = Layer { section, ..own.without_cells() };
        let of_objects = layer.objects.iter_mut().flat_map(|object| {
            let shown = if let Shape::Tile(tile) = &mut object.shape { Some(tile) } else { None };
            object.picture.stamps.iter_mut().map(|stamp| &mut stamp.tile).chain(shown)
        });
        for tile in of_objects.chain(layer.content.stamps.tiles_mut()) {
            *tile = self.tile(*tile)?;
        }
        if let Some(auto) = &mut layer.content.auto {
            auto.tileset = self.tileset(auto.tileset);
        }
        for (&cell, &(mut painted)) in &own.content.painted {
            painted.original = painted.original.map(|tile| self.tile(tile)).transpose()?;
            if let Some(TerrainId { set, .. }) = &mut painted.stroke {
                set.tileset = self.tileset(set.tileset);
            }
            layer.content.painted.insert(cell, painted);
        }
        let mut numbers = vec![0; self.from.tile_count() + 1];
        for &tile in &own.content.used {
            numbers[tile.0.get() as usize] = self.tile(tile)?.0.get();
        }
        let id = self.to.push_layer(layer);
        for (&chunk, &slot) in &own.content.chunks {
            let cells = self.from.cells.chunks(slot..slot + 1);
            self.to.put_chunk(
                id,
                chunk,
                &std::array::from_fn::<_, CHUNK_CELLS, _>(|index| numbers[cells[index] as usize]),
            )?;
        }
        Ok(())
    }
}

impl Layer {
    pub(super) fn without_cells(&self) -> Self {
        Self {
            name: self.name.clone(),
            class: self.class.clone(),
            properties: self.properties.clone(),
            groups: self.groups.clone(),
            objects: self.objects.clone(),
            int_grid: self.int_grid.clone(),
            origin: self.origin.clone(),
            content: self.content.without_cells(),
            ..*self
        }
    }

    pub(super) fn came_with(&self, section: usize) -> bool {
        self.content.loaded && self.section == section
    }
}

impl TileMap {
    /// Adds a section of `from` with its layers, in front of all others, and with these of its tilesets whether they are
    /// used or not. Images and tilesets that this map already has are shared, and the others join `added`. Returns all
    /// that it uses. After an error, nothing of it shows.
    pub(super) fn copy_section(
        &mut self,
        from: &Self,
        section: usize,
        tilesets: impl Iterator<Item = usize>,
        added: &mut Assets,
    ) -> Result<Assets> {
        let index = self.sections.len();
        self.sections.push(from.sections[section].clone());
        let mut transfer = Transfer {
            from,
            to: self,
            added,
            images: FxHashMap::default(),
            tilesets: FxHashMap::default(),
            tiles: FxHashMap::default(),
        };
        let mut assets =
            Assets { tilesets: tilesets.map(|tileset| transfer.tileset(tileset)).collect(), images: Vec::new() };
        let outcome = from
            .layers
            .iter()
            .filter(|layer| layer.came_with(section))
            .try_for_each(|layer| transfer.layer(layer, index));
        assets.images.extend(transfer.images.into_values());
        outcome.inspect_err(|_| self.remove_section(index)).map(|()| assets)
    }

    pub(super) fn find_section(&self, like: &Section) -> Option<usize> {
        self.sections.iter().position(|own| {
            own.origin.as_ref().zip(like.origin.as_ref()).is_some_and(|(one, other)| Arc::ptr_eq(one, other))
        })
    }

    pub(super) fn remove_section(&mut self, section: usize) {
        while let Some(index) = self.layers.iter().rposition(|layer| layer.came_with(section)) {
            self.remove_layer(LayerId(index as u32));
        }
        self.layers.iter_mut().filter(|layer| layer.section > section).for_each(|layer| layer.section -= 1);
        self.sections.remove(section);
    }

    /// Frees the images and tilesets in `owned` that are not `in_use`, with their tiles, but for what a layer shows or the
    /// program has changed. Their places are used again.
    pub(super) fn free<'a>(&mut self, owned: &mut Assets, in_use: impl Iterator<Item = &'a Assets>) {
        let mut images = FxHashSet::default();
        let mut tilesets = FxHashSet::default();
        for assets in in_use {
            images.extend(&assets.images);
            tilesets.extend(&assets.tilesets);
        }
        images.extend(owned.images.iter().filter(|&&image| self.images[image as usize].edited));
        if owned.images.iter().all(|image| images.contains(image))
            && owned.tilesets.iter().all(|tileset| tilesets.contains(tileset))
        {
            return;
        }
        let shown = self.layers.iter().flat_map(|layer| {
            let of_objects = layer.objects.iter().flat_map(|object| &object.picture.stamps);
            layer.content.used.iter().copied().chain(layer.stamps().iter().chain(of_objects).map(|stamp| stamp.tile))
        });
        let held: FxHashSet<TileId> = shown.chain(self.replaced.values().copied()).collect();
        for tile in held.iter().map(|&tile| self.tile(tile)).chain(self.replaced.keys()) {
            images.extend(tile.sources().map(|source| source.image));
            tilesets.extend(tile.origin.map(|origin| origin.tileset));
        }
        for (_, tileset) in self.tilesets.iter_mut().enumerate().filter(|(index, _)| tilesets.contains(index)) {
            images.extend(tileset.sources_mut().map(|source| source.image));
        }
        let tilesets: Vec<usize> = owned.tilesets.extract_if(.., |index| !tilesets.contains(index)).collect();
        let images: FxHashSet<u32> = owned.images.extract_if(.., |image| !images.contains(image)).collect();
        let Ok(nothing) = Image::from_rgba(1, 1, vec![0; 4]) else { return };
        images.iter().for_each(|&image| self.images[image as usize] = nothing.clone());
        tilesets.iter().for_each(|&index| self.tilesets[index] = Tileset { index, ..Tileset::default() });
        let already: FxHashSet<TileId> = self.free_tiles.iter().copied().collect();
        for id in (1..=self.tiles.len() as u32).filter_map(std::num::NonZeroU32::new).map(TileId) {
            let tile = self.tile(id);
            let is_freed = tile.sources().any(|source| images.contains(&source.image))
                || tile.origin.is_some_and(|origin| tilesets.contains(&origin.tileset));
            if is_freed && !already.contains(&id) {
                let speck = Source { x: 0, y: 0, width: 1, height: 1, ..tile.texture.source };
                self.replace_tile(id, Tile { visible: false, ..Tile::new(speck) });
                self.free_tiles.push(id);
            }
        }
        self.vacant.images.extend(images);
        self.vacant.tilesets.extend(tilesets);
    }
}
