//! Saves a world as words, and restores it exactly: values, entity ids, iteration order and the next ids handed out.

use bytemuck::{CheckedBitPattern, NoUninit};
use hecs::{Archetype, Component, Entity, EntityBuilder, World};

use crate::Result;
use crate::error::bail;

/// A world at one moment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SavedWorld {
    /// Which entities there are and what components they have.
    pub(super) table: EntityTable,
    /// Each archetype's columns, one after the other.
    pub(super) words: Vec<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct EntityTable {
    entities: Vec<Entity>,
    /// How many of those each archetype has, and a bit for each of its components.
    archetypes: Vec<(u32, u64)>,
    free: Vec<Entity>,
}

impl SavedWorld {
    /// FNV-1a over every component, the same on every little-endian machine and in every build.
    pub fn hash(&self) -> u64 {
        let bytes = self.words.iter().flat_map(|word| word.to_le_bytes());
        bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
    }
}

#[derive(Debug)]
struct Column {
    words: usize,
    present: fn(&Archetype) -> bool,
    save: fn(&Archetype, &mut Vec<u32>),
    restore: fn(&Archetype, &[u32]),
    build: fn(&mut EntityBuilder, &[u32]),
}

/// Knows a game's components. Register every one: a world that has others is refused, not saved in part.
///
/// ```
/// use twinscape::sim::*;
///
/// let codec = WorldCodec::default().with::<u32>();
/// let mut world = hecs::World::new();
/// let score = world.spawn((10_u32,));
/// let mut saved = SavedWorld::default();
/// codec.save(&world, &mut saved)?;
///
/// world.despawn(score).unwrap();
/// codec.restore(&mut world, &saved);
/// assert_eq!(*world.get::<&u32>(score).unwrap(), 10);
/// # Ok::<(), twinscape::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct WorldCodec(Vec<Column>);

impl WorldCodec {
    /// Registers a component, whose size must be a multiple of four bytes. Derive its two traits with `bytemuck`.
    ///
    /// # Panics
    /// On the 65th component.
    pub fn with<T: Component + NoUninit + CheckedBitPattern>(mut self) -> Self {
        const { assert!(size_of::<T>().is_multiple_of(4), "pad a saved component to a multiple of four bytes") };
        assert!(self.0.len() < 64, "a codec holds at most 64 components");
        fn read<T: CheckedBitPattern>(words: &[u32]) -> T {
            bytemuck::checked::pod_read_unaligned(bytemuck::cast_slice(words))
        }
        self.0.push(Column {
            words: size_of::<T>() / 4,
            present: Archetype::has::<T>,
            save: |archetype, words| {
                for component in archetype.get::<&T>().iter().flat_map(|column| column.iter()) {
                    words.extend(
                        bytemuck::bytes_of(component).as_chunks().0.iter().map(|&word| u32::from_ne_bytes(word)),
                    );
                }
            },
            restore: |archetype, words| {
                if let Some(mut column) = archetype.get::<&mut T>() {
                    column
                        .iter_mut()
                        .zip(words.chunks((size_of::<T>() / 4).max(1)))
                        .for_each(|(slot, words)| *slot = read(words));
                }
            },
            build: |builder, words| _ = builder.add(read::<T>(words)),
        });
        self
    }

    fn mask(&self, archetype: &Archetype) -> u64 {
        self.0.iter().enumerate().map(|(index, column)| u64::from((column.present)(archetype)) << index).sum()
    }

    fn columns(&self, mask: u64) -> impl Iterator<Item = &Column> {
        self.0.iter().enumerate().filter(move |(index, _)| mask >> index & 1 == 1).map(|(_, column)| column)
    }

    /// Saves into `saved`, reusing its memory.
    pub fn save(&self, world: &World, saved: &mut SavedWorld) -> Result<()> {
        let SavedWorld { table: EntityTable { entities, archetypes, free }, words } = saved;
        words.clear();
        entities.clear();
        archetypes.clear();
        free.clear();
        entities.extend(world.iter().map(|entity| entity.entity()));
        free.extend(world.freelist());
        for archetype in occupied(world) {
            let mask = self.mask(archetype);
            if mask.count_ones() as usize != archetype.component_types().len() {
                bail!("the world has a component that the codec does not know");
            }
            archetypes.push((archetype.len(), mask));
            self.columns(mask).for_each(|column| (column.save)(archetype, words));
        }
        Ok(())
    }

    /// Restores what this codec saved. If the world still has the same entities, that allocates nothing.
    pub fn restore(&self, world: &mut World, saved: &SavedWorld) {
        let EntityTable { entities, archetypes, free } = &saved.table;
        let unchanged = world.iter().map(|entity| entity.entity()).eq(entities.iter().copied())
            && occupied(world).map(|archetype| (archetype.len(), self.mask(archetype))).eq(archetypes.iter().copied())
            && world.freelist().eq(free.iter().copied());
        let mut words = &saved.words[..];
        let mut take =
            |column: &Column, count: u32| words.split_off(..column.words * count as usize).unwrap_or_default();
        if unchanged {
            for (archetype, &(count, mask)) in occupied(world).zip(archetypes) {
                self.columns(mask).for_each(|column| (column.restore)(archetype, take(column, count)));
            }
            return;
        }
        // Spawning in the saved order brings the iteration order back.
        world.clear();
        let mut builder = EntityBuilder::new();
        let mut entities = entities.iter();
        for &(count, mask) in archetypes {
            let columns: Vec<(&Column, &[u32])> =
                self.columns(mask).map(|column| (column, take(column, count))).collect();
            for (row, &entity) in entities.by_ref().take(count as usize).enumerate() {
                columns.iter().for_each(|(column, words)| {
                    (column.build)(&mut builder, &words[row * column.words..][..column.words])
                });
                world.spawn_at(entity, builder.build());
            }
        }
        world.set_freelist(free);
    }
}

fn occupied(world: &World) -> impl Iterator<Item = &Archetype> {
    world.archetypes().filter(|archetype| !archetype.is_empty())
}
