//! Who is playing, and which walker each player drives.

use serde::{Deserialize, Serialize};

use crate::sim::{BodyId, Command, Input};

/// Stands for one player, from joining to leaving. It is never given to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId {
    slot: u8,
    generation: u32,
}

impl PlayerId {
    /// The player that a simulation starts with, who drives the scene's `[character]`.
    pub const FIRST: Self = Self { slot: 0, generation: 0 };

    /// How many players a simulation can hold at once.
    pub const MAX_PLAYERS: usize = 64;

    /// A number under [`Self::MAX_PLAYERS`] that no other present player has, for looking things up in a list.
    pub fn slot(self) -> usize {
        self.slot.into()
    }
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// How many players have left it.
    generation: u32,
    walker: Option<BodyId>,
}

#[derive(Clone)]
pub struct Roster {
    slots: Vec<Slot>,
}

impl Roster {
    /// A roster with the first player.
    pub fn new() -> Self {
        Self { slots: vec![Slot { generation: 0, walker: Some(BodyId::PLAYER) }] }
    }

    /// A roster with no players, unless there are too many slots.
    pub fn with_generations(generations: &[u32]) -> Option<Self> {
        let slots = generations.iter().map(|&generation| Slot { generation, walker: None });
        (generations.len() <= PlayerId::MAX_PLAYERS).then(|| Self { slots: slots.collect() })
    }

    pub fn generations(&self) -> Vec<u32> {
        self.slots.iter().map(|slot| slot.generation).collect()
    }

    pub fn walker_of(&self, player: PlayerId) -> Option<BodyId> {
        self.slots.get(player.slot()).filter(|slot| slot.generation == player.generation)?.walker
    }

    pub fn player_of(&self, walker: BodyId) -> Option<PlayerId> {
        self.iter().find(|&(_, driven)| driven == walker).map(|(player, _)| player)
    }

    /// Each player and its walker, in the order of their slots.
    pub fn iter(&self) -> impl Iterator<Item = (PlayerId, BodyId)> {
        let slots = (0..).zip(&self.slots);
        slots.filter_map(|(slot, &Slot { generation, walker })| Some((PlayerId { slot, generation }, walker?)))
    }

    /// Turns players' inputs into commands for their walkers.
    pub fn commands(&self, inputs: &[(PlayerId, Input)]) -> impl Iterator<Item = (BodyId, Command)> {
        inputs.iter().filter_map(|&(player, input)| Some((self.walker_of(player)?, input.into())))
    }

    /// The id that the next player to join gets, unless the roster is full.
    pub fn next_id(&self) -> Option<PlayerId> {
        let slot = self.slots.iter().position(|slot| slot.walker.is_none()).unwrap_or(self.slots.len());
        let generation = self.slots.get(slot).map_or(0, |slot| slot.generation);
        (slot < PlayerId::MAX_PLAYERS).then_some(PlayerId { slot: slot as u8, generation })
    }

    pub fn insert(&mut self, player: PlayerId, walker: BodyId) {
        self.slots.resize(self.slots.len().max(player.slot() + 1), Slot::default());
        self.slots[player.slot()] = Slot { generation: player.generation, walker: Some(walker) };
    }

    pub fn remove(&mut self, player: PlayerId) {
        self.slots[player.slot()] = Slot { generation: player.generation.wrapping_add(1), walker: None };
    }
}
