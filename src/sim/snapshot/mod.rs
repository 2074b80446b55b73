//! Snapshots: all that moves, or one walker's part of it, as plain data.

pub mod check;
pub mod replica;
mod restore;

use std::sync::Arc;

use parry3d::math::{Pose, Vec3};
use parry3d::shape::Shape;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::critters::{SavedCritter, SavedCritters};
use super::vehicles::VehicleState;
use super::walkers::SavedWalker;
use super::world::clock::Clock;
use super::world::items::ItemState;
use super::{BodyId, BodyKind, EventKind, Reference, Simulation};
use crate::level::Level;
pub use check::{Damage, SnapshotError};

/// The version of the layout of both kinds of snapshot.
const FORMAT: u32 = 2;

/// All that moves in a simulation, between two ticks. It holds nothing of the level, and works with any serde format.
///
/// ```
/// use surefoot::level::{Level, Overrides};
/// use surefoot::sim::{Command, Simulation, Snapshot, TickRate};
///
/// let level = Level::playground(&Overrides::default())?;
/// let mut game = Simulation::new(&level, TickRate::default())?;
/// (0..30).for_each(|_| game.step(&Command::walking([0.0, 0.0, -4.0])));
/// let saved = serde_json::to_string(&game.snapshot())?;
///
/// let mut loaded = Simulation::new(&level, TickRate::default())?;
/// loaded.restore(&serde_json::from_str::<Snapshot>(&saved)?)?;
/// for simulation in [&mut game, &mut loaded] {
///     simulation.step(&Command::default());
/// }
/// assert_eq!(loaded.frame(), game.frame());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    header: Header,
    /// The living bodies, in the order of their ids.
    bodies: Vec<SavedBody>,
    /// The ids that dead critters have left free.
    vacant: Vec<BodyId>,
    /// The generation of each slot of the roster.
    generations: Vec<u32>,
    critters: SavedCritters,
    pending_events: Vec<SavedEvent>,
}

/// One walker with its group: what it rides or drives, the other riders, and what they all hold.
///
/// It is what a client needs in order to predict that walker: see [`Simulation::step_walker`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WalkerSnapshot {
    header: Header,
    walker: BodyId,
    /// In the order of their ids.
    bodies: Vec<SavedBody>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Header {
    format: u32,
    /// The level's [`fingerprint`].
    level: u64,
    clock: Clock,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedBody {
    id: BodyId,
    pose: Pose,
    velocity: Vec3,
    health: Option<u32>,
    reference: Option<Reference>,
    state: SavedState,
}

/// What a body has beyond that, by its kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedState {
    Walker(Box<SavedWalker>),
    Platform,
    Item(ItemState),
    Vehicle(Box<VehicleState>),
    Critter(SavedCritter),
}

/// An event of joining or leaving, which has no detail.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedEvent {
    kind: EventKind,
    who: Arc<str>,
    other: Option<Arc<str>>,
}

impl Snapshot {
    /// How many ticks had run.
    pub fn tick(&self) -> u64 {
        self.header.clock.tick()
    }
}

impl WalkerSnapshot {
    /// How many ticks had run.
    pub fn tick(&self) -> u64 {
        self.header.clock.tick()
    }

    /// The walker that it is of.
    pub fn walker(&self) -> BodyId {
        self.walker
    }
}

impl Simulation {
    /// Saves all that moves.
    pub fn snapshot(&self) -> Snapshot {
        let events = self.pending_events.iter().cloned();
        Snapshot {
            header: self.header(),
            bodies: self.world.bodies.iter().map(|(id, _)| self.save_body(id)).collect(),
            vacant: self.world.bodies.vacant().to_vec(),
            generations: self.roster.generations(),
            critters: self.critters.save(),
            pending_events: events
                .map(|event| SavedEvent { kind: event.kind, who: event.who, other: event.other })
                .collect(),
        }
    }

    /// Saves one walker and its group. `None` if that is not a walker.
    pub fn snapshot_of(&self, walker: BodyId) -> Option<WalkerSnapshot> {
        let group = self.world.references.group_of(self.walkers.get(walker)?.id);
        Some(WalkerSnapshot {
            header: self.header(),
            walker,
            bodies: group.into_iter().map(|id| self.save_body(id)).collect(),
        })
    }

    /// Makes this simulation the one that was saved, to the bit. It must be of the same level, with the same kinds of critter.
    ///
    /// The frame has no events until the next tick. After an error nothing has changed.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), SnapshotError> {
        self.restore_with(&snapshot.header, |copy| restore::everything(copy, snapshot))
    }

    /// Puts one walker and its group, the clock and the platforms as they were saved. Every other body keeps its place on
    /// the ground or on its platform.
    ///
    /// A player of the group that this simulation lacks is added, in place of any that has its slot or its name.
    /// After an error nothing has changed.
    pub fn restore_walker(&mut self, snapshot: &WalkerSnapshot) -> Result<(), SnapshotError> {
        self.restore_with(&snapshot.header, |copy| restore::group(copy, snapshot))
    }

    /// Restores into a clone, so that damage that is found halfway changes nothing.
    fn restore_with(
        &mut self,
        header: &Header,
        restore: impl FnOnce(&mut Self) -> Result<(), Damage>,
    ) -> Result<(), SnapshotError> {
        if header.format != FORMAT {
            return Err(SnapshotError::Format(header.format));
        } else if header.level != self.fingerprint {
            return Err(SnapshotError::OtherLevel);
        }
        check::require(header.clock.is_valid(), Damage::Clock)?;
        let mut copy = self.clone();
        copy.world.clock = header.clock;
        restore(&mut copy)?;
        copy.world.events.clear();
        *self = copy;
        Ok(())
    }

    fn header(&self) -> Header {
        Header { format: FORMAT, level: self.fingerprint, clock: self.world.clock }
    }

    fn save_body(&self, id: BodyId) -> SavedBody {
        let (world, record) = (&self.world, &self.world.bodies[id]);
        let state = match record.kind {
            BodyKind::Walker => {
                let name = self.walkers.guest_slot(id).map(|_| record.name.clone());
                SavedState::Walker(Box::new(self.walkers[id].save(self.roster.player_of(id), name)))
            }
            BodyKind::Platform => SavedState::Platform,
            BodyKind::Item => SavedState::Item(self.items.state(record.index)),
            BodyKind::Vehicle => SavedState::Vehicle(Box::new(self.vehicles.state(record.index))),
            BodyKind::Critter => SavedState::Critter(self.critters.save_critter(&record.name)),
        };
        let reference = world.references.of(id);
        SavedBody { id, pose: record.pose, velocity: record.velocity, health: record.health, reference, state }
    }
}

/// A hash of what decides how a level plays: its scene file, its spawn and controller, and all that is collided with.
pub fn fingerprint(level: &Level) -> u64 {
    let (scene, mut hash) = (&level.scene, Xxh3::new());
    // Git may change the line endings of a file.
    let text = level.origin.scene.as_deref().or(level.origin.overrides.feel.as_deref());
    text.unwrap_or_default().lines().for_each(|line| hash.update(line.as_bytes()));
    hash.update(scene.character.controller.to_string().as_bytes());

    let mut add = |point: Vec3| point.to_array().iter().for_each(|axis| hash.update(&axis.to_le_bytes()));
    add(level.spawn.unwrap_or_default());
    let solids = level.solids.iter().map(|solid| &*solid.shape);
    let shapes: Vec<&dyn Shape> = solids.chain(scene.platforms.iter().map(|platform| &*platform.shape)).collect();
    for shape in shapes {
        add(shape.compute_local_aabb().extents());
        shape.as_trimesh().iter().flat_map(|mesh| mesh.vertices()).for_each(|&vertex| add(vertex));
    }
    // These sizes may come from models.
    let others = scene.npcs.iter().chain(&scene.players).map(|npc| &npc.character);
    let characters = [&scene.character].into_iter().chain(others);
    characters.for_each(|character| add(Vec3::new(character.radius, character.height, 0.0)));
    scene.items.iter().for_each(|item| add(item.size));
    scene.vehicles.iter().for_each(|vehicle| add(vehicle.chassis.extents()));
    hash.digest()
}
