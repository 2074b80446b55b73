//! The table of named bodies: what every kind has in common.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use parry3d::math::{Pose, Rotation, Vec3};
use rapier3d::prelude::ColliderHandle;
use serde::{Deserialize, Serialize};

use crate::controller::{Basis, carry};
use crate::level;
use crate::sim::threads;
use crate::trig;

/// Stands for one body of a simulation, and of its clones. That of a dead critter, or of a player who has left, may be
/// given to a new one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BodyId(u32);

impl BodyId {
    /// The scene's `[character]`.
    pub const PLAYER: Self = Self(0);

    /// A small number that no other living body has, for looking things up in a list.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub(in crate::sim) fn at(index: usize) -> Self {
        Self(index as u32)
    }
}

/// The kinds of body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyKind {
    /// A player, an NPC or a mount.
    Walker,
    /// A `[[platform]]`.
    Platform,
    /// An `[[item]]`.
    Item,
    /// A `[[vehicle]]`.
    Vehicle,
    /// A ball, a bullet or a basket.
    Critter,
}

/// The points at which bodies are fixed to each other, in the carrier's frame.
#[derive(Clone)]
pub enum Anchors {
    None,
    /// Where the feet of a mount's riders go.
    Slots(Arc<[Vec3]>),
    /// A vehicle's description, which has its roles.
    Seats(Arc<level::Vehicle>),
    /// Where an item is while it is held, from its holder's feet.
    Grip(Vec3),
}

impl Anchors {
    pub fn slots(slots: &[Vec3]) -> Self {
        if slots.is_empty() { Self::None } else { Self::Slots(slots.into()) }
    }
}

#[derive(Clone)]
pub struct BodyRecord {
    pub name: Arc<str>,
    pub kind: BodyKind,
    /// An item's or a vehicle's index in the list of its own kind.
    pub index: usize,
    /// Of a walker's feet, of a vehicle's frame, and of the centre of anything else.
    pub pose: Pose,
    /// The pose at the start of the tick, or after a teleport.
    pub before: Pose,
    pub velocity: Vec3,
    pub health: Option<u32>,
    pub collider: Option<ColliderHandle>,
    pub anchors: Anchors,
    pub alive: bool,
}

impl BodyRecord {
    /// A living body at rest.
    pub fn new(name: impl Into<Arc<str>>, kind: BodyKind, pose: Pose) -> Self {
        Self {
            name: name.into(),
            kind,
            index: 0,
            pose,
            before: pose,
            velocity: Vec3::ZERO,
            health: None,
            collider: None,
            anchors: Anchors::None,
            alive: true,
        }
    }

    /// What the scene says of it, if it is a vehicle.
    pub fn vehicle(&self) -> Option<&level::Vehicle> {
        if let Anchors::Seats(vehicle) = &self.anchors { Some(vehicle) } else { None }
    }

    /// How many slots or roles it has.
    pub fn seat_count(&self) -> usize {
        match &self.anchors {
            Anchors::Slots(slots) => slots.len(),
            Anchors::Seats(vehicle) => vehicle.seats.len(),
            Anchors::None | Anchors::Grip(_) => 0,
        }
    }

    /// Puts it at rest at `pose`. It carries and pushes nothing on the way.
    pub fn teleport(&mut self, pose: Pose) {
        self.before = pose;
        self.pose = pose;
        self.velocity = Vec3::ZERO;
    }

    /// Ends a tick of `seconds` at `pose`.
    pub fn move_to(&mut self, pose: Pose, seconds: f32) {
        self.pose = pose;
        self.velocity = (pose.translation - self.before.translation) / seconds;
    }

    /// How it has turned during the tick.
    pub fn turn(&self) -> Rotation {
        let (before, after) = (self.before.rotation, self.pose.rotation);
        if before == after { Rotation::IDENTITY } else { (after * before.inverse()).normalize() }
    }

    /// How far it has carried what was at `point` when the tick began.
    pub fn displacement_at(&self, point: Vec3) -> Vec3 {
        carry::carried_by(point - self.before.translation, self.pose.translation - self.before.translation, self.turn())
    }
}

/// The ids go in this order: the scene's walkers, platforms, items, vehicles, a place for each player, and critters.
#[derive(Clone, Default)]
pub struct Bodies {
    records: Vec<BodyRecord>,
    /// The ids of dead critters. The last is used first.
    vacant: Vec<BodyId>,
}

impl Bodies {
    pub fn add(&mut self, record: BodyRecord) -> BodyId {
        let id = self.vacant.pop().unwrap_or(BodyId::at(self.records.len()));
        match self.records.get_mut(id.index()) {
            Some(vacant) => *vacant = record,
            None => self.records.push(record),
        }
        id
    }

    /// Keeps the next `count` ids for walkers that are added later, and returns the index of the first.
    pub fn reserve_walkers(&mut self, count: usize) -> usize {
        let first = self.records.len();
        let unused = BodyRecord { alive: false, ..BodyRecord::new("", BodyKind::Walker, Pose::IDENTITY) };
        self.records.resize(first + count, unused);
        first
    }

    /// Only [`World::remove_body`](super::World::remove_body) also ends the references to it.
    pub fn remove(&mut self, id: BodyId) {
        if std::mem::take(&mut self[id].alive) && self[id].kind == BodyKind::Critter {
            self.vacant.push(id);
        }
    }

    pub fn vacant(&self) -> &[BodyId] {
        &self.vacant
    }

    /// Removes every critter, and makes room for those of a snapshot.
    ///
    /// False unless `living` and `vacant` together have each id from the index `first` on exactly once.
    pub fn reset_critters(&mut self, first: usize, living: &[BodyId], vacant: &[BodyId]) -> bool {
        let mut ids = [living, vacant].concat();
        ids.sort_unstable();
        let unused = BodyRecord { alive: false, ..BodyRecord::new("", BodyKind::Critter, Pose::IDENTITY) };
        self.records.truncate(first);
        self.records.resize(first + ids.len(), unused);
        self.vacant = vacant.to_vec();
        ids.into_iter().eq((first..self.records.len()).map(BodyId::at))
    }

    /// For an id that came from outside.
    pub fn get(&self, id: BodyId) -> Option<&BodyRecord> {
        self.records.get(id.index()).filter(|record| record.alive)
    }

    pub fn find(&self, name: &str) -> Option<BodyId> {
        self.iter().find(|(_, record)| *record.name == *name).map(|(id, _)| id)
    }

    /// The living bodies, in the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = (BodyId, &BodyRecord)> {
        (0..).map(BodyId).zip(&self.records).filter(|(_, record)| record.alive)
    }

    /// The living bodies that are below `height`.
    pub fn below(&self, height: f32) -> impl Iterator<Item = BodyId> + use<> {
        threads::positions(&self.records, |record| record.pose.translation.y < height && record.alive)
            .into_iter()
            .map(BodyId::at)
    }

    /// Every record, living or not, by the index of its id.
    pub fn records_mut(&mut self) -> &mut [BodyRecord] {
        &mut self.records
    }

    pub fn start_tick(&mut self) {
        threads::for_each_chunk(&mut self.records, |chunk| {
            chunk.iter_mut().for_each(|record| record.before = record.pose)
        });
    }
}

impl Index<BodyId> for Bodies {
    type Output = BodyRecord;

    fn index(&self, id: BodyId) -> &BodyRecord {
        &self.records[id.index()]
    }
}

impl IndexMut<BodyId> for Bodies {
    fn index_mut(&mut self, id: BodyId) -> &mut BodyRecord {
        &mut self.records[id.index()]
    }
}

/// Upright at `position`, facing `yaw` degrees about +Y from -Z.
pub fn upright(position: Vec3, yaw: f32) -> Pose {
    Pose::from_parts(position, Rotation::from_rotation_y(yaw.to_radians()))
}

/// The same in the local frame of `basis`.
pub fn standing(position: Vec3, yaw: f32, basis: Basis) -> Pose {
    let pose = upright(position, yaw);
    if basis.is_turned() { Pose::from_parts(position, basis.rotation() * pose.rotation) } else { pose }
}

/// The yaw of `pose` in the local frame of `basis`, as [`standing`] takes it.
pub fn yaw_in(basis: Basis, pose: &Pose) -> f32 {
    yaw_toward(basis.to_local(pose.rotation * Vec3::NEG_Z))
}

/// Whether a pose is turned only about +Y.
pub fn is_upright(pose: &Pose) -> bool {
    pose.rotation.x == 0.0 && pose.rotation.z == 0.0
}

/// Where a pose takes +Y. For an upright one that is exact.
pub fn up_of(pose: &Pose) -> Vec3 {
    if is_upright(pose) { Vec3::Y } else { pose.rotation * Vec3::Y }
}

/// The yaw that faces along `heading`, in degrees.
pub fn yaw_toward(heading: Vec3) -> f32 {
    trig::atan2(0.0 - heading.x, -heading.z).to_degrees()
}

pub fn yaw_of(pose: &Pose) -> f32 {
    yaw_toward(pose.rotation * Vec3::NEG_Z)
}
