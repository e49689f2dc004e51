//! Which gamepad is whose.

use super::devices::MOST_PADS;
use super::{PadId, PadStyle};

#[derive(Clone, Copy, Debug)]
pub(super) struct Pad {
    pub id: PadId,
    identity: u64,
    pub style: PadStyle,
    pub player: usize,
    /// A bit for each direction of a stick or trigger that counts as pressed.
    pub pushed: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Pads {
    pub connected: Vec<Pad>,
    /// For each player, the pad that they lost.
    missing: Vec<Option<u64>>,
}

impl Pads {
    pub fn new(players: usize) -> Self {
        Self { connected: Vec::with_capacity(MOST_PADS), missing: vec![None; players] }
    }

    pub fn get(&mut self, id: PadId) -> Option<&mut Pad> {
        self.connected.iter_mut().find(|pad| pad.id == id)
    }

    /// A pad goes back to the player who lost it; else to one who lost another; else to the one with fewest.
    pub fn add(&mut self, id: PadId, identity: u64, style: PadStyle, players: usize) {
        if self.get(id).is_some() || self.connected.len() == MOST_PADS {
            return;
        }
        self.missing.resize(self.missing.len().max(players), None);
        let claim = |&player: &usize| {
            let owned = self.connected.iter().filter(|pad| pad.player == player).count();
            (self.missing[player] != Some(identity), owned, self.missing[player].is_none())
        };
        let player = (0..players).min_by_key(claim).unwrap_or(0);
        self.missing[player] = None;
        self.connected.push(Pad { id, identity, style, player, pushed: 0 });
    }

    /// Whether it was connected.
    pub fn remove(&mut self, id: PadId) -> bool {
        let Some(place) = self.connected.iter().position(|pad| pad.id == id) else { return false };
        let pad = self.connected.remove(place);
        if let Some(missing) = self.missing.get_mut(pad.player) {
            *missing = Some(pad.identity);
        }
        true
    }
}
