//! Keeps the part of a large world that is near the camera in a map.

mod present;
pub(crate) mod transfer;
mod worker;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::load::members::Members;
use super::{Loader, TileMap, WorldRect};
use crate::profile::zone;
use crate::{Error, Result};
use present::{Present, snapshot};
use transfer::Assets;
use worker::{IN_FLIGHT, Job, Worker};

/// An update stops adding and dropping maps once they have had this many chunks and layers.
const WORK_IN_A_FRAME: usize = 12;

/// A map of a Tiled world, or a level of an LDtk project.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Member {
    /// The name of its [`Section`](super::Section).
    pub name: String,
    /// The map's file, or the project's.
    pub file: PathBuf,
    /// Where it lies.
    pub bounds: WorldRect,
    pub(crate) index: usize,
}

/// What [`Stream::update`] has done with a member.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum StreamEvent {
    /// It has been added.
    #[non_exhaustive]
    Loaded {
        /// Its index in [`TileMap::sections`], until the next event.
        section: usize,
        /// What its file holds that is lost, stale or not drawn.
        warnings: Vec<String>,
    },
    /// It has been taken out.
    #[non_exhaustive]
    Dropped {
        /// Whether it had been changed. If so it is kept, comes back as it was, and is among the [`Stream::edits`].
        edited: bool,
    },
    /// It could not be loaded. It is tried again when the camera has left and come back.
    Failed(Error),
}

/// Loads the maps of a Tiled world or the levels of an LDtk project into one [`TileMap`] as the camera comes near, and
/// drops them when it has left. A thread reads the files. A browser has none, so there each update reads at most one.
///
/// Their layers go behind the map's own, so [`LayerId`](super::LayerId)s change with each event: look layers up after an
/// update. A tileset's tiles last while a member that has it is loaded, or a layer shows one of them.
///
/// ```no_run
/// use twinscape::{map::*, render::*};
///
/// let mut stream = Stream::open("overworld.world")?;
/// let mut map = TileMap::infinite(Grid::default())?;
/// let camera = Camera::new(WorldPos::new(0.0, 0.0), [1280, 720]);
/// // In each frame:
/// stream.update(&mut map, camera.world_rect().inset(-512.0), |member, event| println!("{}: {event:?}", member.name));
/// # Ok::<(), twinscape::Error>(())
/// ```
#[non_exhaustive]
pub struct Stream {
    /// This many of the map's own layers stay behind those of the members, as a sky does.
    pub layers_behind: usize,
    members: Vec<Member>,
    states: Vec<State>,
    /// The members that are in the map, in order.
    present: Vec<Present>,
    /// The members that were dropped with edits.
    kept: BTreeMap<usize, TileMap>,
    /// The members that are read from a Tiled map of the program's choice.
    moved: BTreeMap<usize, PathBuf>,
    /// What members have brought into the map. Nothing else is ever freed.
    owned: Assets,
    worker: Worker,
    in_flight: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Far,
    Loading,
    Present,
    Failed,
}

impl Loader {
    /// Opens a [`Stream`] with these options. [`Self::level`] picks one of an LDtk project's worlds.
    pub fn stream(self, path: impl AsRef<Path>) -> Result<Stream> {
        let (source, members) = Members::open(self, path.as_ref())?;
        let states = vec![State::Far; members.len()];
        Ok(Stream {
            layers_behind: 0,
            members,
            states,
            present: Vec::new(),
            kept: BTreeMap::new(),
            moved: BTreeMap::new(),
            owned: Assets::default(),
            worker: Worker::new(Box::new(source.into_reader())).on_a_thread(),
            in_flight: 0,
        })
    }
}

impl Stream {
    /// Reads a world's list of maps, and none of them yet.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Loader::new().stream(path)
    }

    /// All its maps, near or far.
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    /// Asks for the members that overlap `area`, adds those that have arrived to `map`, and drops those that are well
    /// outside. It never waits, and stops after a few members, or after one that is large. Give it the same map each time.
    ///
    /// Returns whether every member that overlaps `area` is now there, or has failed.
    pub fn update(&mut self, map: &mut TileMap, area: WorldRect, mut take: impl FnMut(&Member, StreamEvent)) -> bool {
        let _zone = zone("stream maps");
        self.worker.take_turn();
        // A camera that paces at the edge must not load and drop one map over and over.
        let kept = area.inset(-area.width().min(area.height()).max(0.0) / 4.0);
        let mut work = 0;
        while work < WORK_IN_A_FRAME
            && let Some(at) =
                self.present.iter().position(|present| !self.members[present.member].bounds.overlaps(&kept))
        {
            let member = self.present[at].member;
            work += map.find_section(&self.present[at].section).map_or(0, |section| work_for(map, section));
            match self.drop_member(map, at) {
                Ok(edited) => take(&self.members[member], StreamEvent::Dropped { edited }),
                Err(cause) => {
                    take(&self.members[member], StreamEvent::Failed(cause));
                    return false;
                }
            }
        }
        while work < WORK_IN_A_FRAME
            && let Some((member, loaded, edited)) = self.next_arrival(area)
        {
            self.states[member] = State::Far;
            if !(edited || self.members[member].bounds.overlaps(&kept)) {
                continue;
            }
            let event = loaded.and_then(|loaded| {
                work += work_for(&loaded, 0);
                self.add_member(map, member, loaded, edited)
            });
            if event.is_err() {
                self.states[member] = State::Failed;
            }
            take(&self.members[member], event.unwrap_or_else(StreamEvent::Failed));
        }
        self.ask(area, kept)
    }

    /// [Updates](Self::update) until all that overlaps `area` is there, as at the start of a game.
    pub fn wait(&mut self, map: &mut TileMap, area: WorldRect, mut take: impl FnMut(&Member, StreamEvent)) {
        loop {
            let mut failed = false;
            let is_complete = self.update(map, area, |member, event| {
                failed = matches!(event, StreamEvent::Failed(_));
                take(member, event);
            });
            if is_complete || (failed && self.in_flight == 0) {
                return;
            }
            self.worker.pause_caller();
        }
    }

    /// Each member that has been changed, whether it is loaded or dropped, as a map of its own that can be
    /// [saved](TileMap::save). Its layers' cells, stamps, objects and fields count. Changed looks and pixels belong to no
    /// member, and stay in the map.
    pub fn edits(&self, map: &TileMap) -> Result<Vec<(Member, TileMap)>> {
        let present = self
            .present
            .iter()
            .filter(|present| present.is_edited(map))
            .map(|present| Ok((present.member, present.extract(map)?)));
        let dropped = self.kept.iter().map(|(&member, kept)| Ok((member, kept.clone())));
        present
            .chain(dropped)
            .map(|found| found.map(|(member, edited)| (self.members[member].clone(), edited)))
            .collect()
    }

    /// Forgets that a member has been changed, which frees it once it is dropped. Call this after saving it, or after
    /// changes that the program makes again whenever it is loaded.
    pub fn forget_edits(&mut self, map: &TileMap, member: &Member) {
        self.kept.remove(&member.index);
        if let Some(present) = self.present.iter_mut().find(|present| present.member == member.index) {
            present.pristine = map.find_section(&present.section).map(|section| snapshot(map, section));
        }
    }

    /// Makes a Tiled map stand in for a member's own file whenever it is next read: the one that its edits were saved as.
    pub fn read_from(&mut self, member: &Member, file: impl Into<PathBuf>) {
        if let Some(own) = self.members.get_mut(member.index) {
            own.file = file.into();
            self.moved.insert(member.index, own.file.clone());
        }
    }

    /// A member with its map, and whether that was kept for its edits.
    fn next_arrival(&mut self, area: WorldRect) -> Option<(usize, Result<TileMap>, bool)> {
        let is_back =
            |&member: &usize| self.states[member] == State::Far && self.members[member].bounds.overlaps(&area);
        if let Some(member) = self.kept.keys().copied().find(is_back) {
            return Some((member, Ok(self.kept.remove(&member)?), true));
        }
        let ((member, file), loaded) = self.worker.answer()?;
        self.in_flight -= 1;
        self.states[member] = State::Far;
        (file.as_ref() == self.moved.get(&member)).then_some((member, loaded, false))
    }

    /// Asks for the nearest members that are missing, and says whether none is.
    fn ask(&mut self, area: WorldRect, kept: WorldRect) -> bool {
        let mut is_complete = true;
        loop {
            let mut nearest: Option<(f64, usize)> = None;
            for (index, (member, state)) in self.members.iter().zip(&mut self.states).enumerate() {
                match state {
                    State::Failed if !member.bounds.overlaps(&kept) => *state = State::Far,
                    State::Present | State::Failed => {}
                    _ if !member.bounds.overlaps(&area) => {}
                    _ => {
                        is_complete = false;
                        let distance = member.bounds.center().distance(area.center());
                        if *state == State::Far
                            && !self.kept.contains_key(&index)
                            && nearest.is_none_or(|(least, _)| distance < least)
                        {
                            nearest = Some((distance, index));
                        }
                    }
                }
            }
            match nearest.filter(|_| self.in_flight < IN_FLIGHT) {
                Some((_, index)) if self.worker.give(Job::Read((index, self.moved.get(&index).cloned()))) => {
                    self.states[index] = State::Loading
                }
                _ => return is_complete,
            }
            self.in_flight += 1;
        }
    }

    fn add_member(
        &mut self,
        map: &mut TileMap,
        member: usize,
        mut loaded: TileMap,
        edited: bool,
    ) -> Result<StreamEvent> {
        let first_new = map.layers.len();
        let assets = match map.copy_section(&loaded, 0, 0..loaded.tilesets.len(), &mut self.owned) {
            Ok(assets) => assets,
            Err(cause) => {
                self.kept.extend(edited.then_some((member, loaded)));
                return Err(cause);
            }
        };
        let section = map.sections.len() - 1;
        // The numbers of sorted layers count from 0 in each file.
        map.layers[first_new..]
            .iter_mut()
            .filter(|_| !edited)
            .for_each(|layer| layer.y_sort = layer.y_sort.map(|own| own ^ (member as u32 + 1).reverse_bits()));
        let at = self.present.partition_point(|present| present.member < member);
        let earlier: Vec<usize> =
            self.present[..at].iter().filter_map(|present| map.find_section(&present.section)).collect();
        let behind =
            map.layers[..first_new].iter().rposition(|layer| layer.content.loaded && earlier.contains(&layer.section));
        let count = map.layers.len() - first_new;
        map.layers[behind.map_or(self.layers_behind.min(first_new), |last| last + 1)..].rotate_right(count);
        map.arrangement += 1;

        self.members[member].bounds = self.members[member].bounds.union(map.sections[section].bounds);
        let pristine = (!edited).then(|| snapshot(map, section));
        self.present.insert(at, Present { member, section: map.sections[section].clone(), assets, pristine });
        self.states[member] = State::Present;
        let warnings = std::mem::take(&mut loaded.warnings);
        self.worker.give(Job::Free(Box::new(loaded)));
        Ok(StreamEvent::Loaded { section, warnings })
    }

    /// Returns whether it was edited.
    fn drop_member(&mut self, map: &mut TileMap, at: usize) -> Result<bool> {
        let edited = self.present[at].is_edited(map).then(|| self.present[at].extract(map)).transpose()?;
        let Present { member, section, .. } = self.present.remove(at);
        let was_edited = edited.is_some();
        self.states[member] = State::Far;
        self.kept.extend(edited.map(|edited| (member, edited)));
        let Some(section) = map.find_section(&section) else { return Ok(false) };
        map.remove_section(section);
        map.free(&mut self.owned, self.present.iter().map(|present| &present.assets));
        Ok(was_edited)
    }
}

fn work_for(map: &TileMap, section: usize) -> usize {
    map.layers.iter().filter(|layer| layer.came_with(section)).map(|layer| 1 + layer.content.chunks.len()).sum()
}

impl std::fmt::Debug for Stream {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Stream({} of {} maps)", self.present.len(), self.members.len())
    }
}
