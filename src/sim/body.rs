//! The table of named bodies: what every kind has in common.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use parry3d::math::{Pose, Rotation, Vec3};
use rapier3d::prelude::ColliderHandle;

use crate::controller::carry;

/// Stands for one body of a simulation, and of its clones. That of a dead critter may be given to a new one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId(u32);

impl BodyId {
    /// The scene's `[character]`.
    pub const PLAYER: Self = Self(0);

    /// A small number that no other living body has, for looking things up in a list.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub(super) fn at(index: usize) -> Self {
        Self(index as u32)
    }
}

/// The kinds of body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyKind {
    /// The player, an NPC or a mount.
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

#[derive(Clone)]
pub(super) struct Record {
    pub name: Arc<str>,
    pub kind: BodyKind,
    /// Its place in the list of its own kind. Walkers come first in the table, so theirs is that of their id.
    pub index: usize,
    /// Of a walker's feet, of a vehicle's frame, and of the centre of anything else.
    pub pose: Pose,
    /// The pose at the start of the tick, or after a jump to somewhere else.
    pub before: Pose,
    pub velocity: Vec3,
    pub health: Option<u32>,
    pub collider: Option<ColliderHandle>,
    pub alive: bool,
}

impl Record {
    /// Puts it somewhere else, which is not a movement.
    pub fn jump_to(&mut self, pose: Pose) {
        (self.before, self.pose, self.velocity) = (pose, pose, Vec3::ZERO);
    }

    /// Ends a tick of `seconds` at `pose`.
    pub fn move_to(&mut self, pose: Pose, seconds: f32) {
        (self.pose, self.velocity) = (pose, (pose.translation - self.before.translation) / seconds);
    }

    /// How it has turned during the tick.
    pub fn turn(&self) -> Rotation {
        let (before, after) = (self.before.rotation, self.pose.rotation);
        if before == after { Rotation::IDENTITY } else { (after * before.inverse()).normalize() }
    }

    /// How far it has carried what was at `point` when the tick began.
    pub fn carries(&self, point: Vec3) -> Vec3 {
        carry::carried_by(point - self.before.translation, self.pose.translation - self.before.translation, self.turn())
    }
}

#[derive(Clone, Default)]
pub(super) struct Bodies {
    records: Vec<Record>,
    vacant: Vec<BodyId>,
}

impl Bodies {
    pub fn add(&mut self, name: Arc<str>, kind: BodyKind, pose: Pose) -> BodyId {
        let (velocity, health, collider) = (Vec3::ZERO, None, None);
        let record = Record { name, kind, index: 0, pose, before: pose, velocity, health, collider, alive: true };
        let id = self.vacant.pop().unwrap_or(BodyId::at(self.records.len()));
        match self.records.get_mut(id.index()) {
            Some(vacant) => *vacant = record,
            None => self.records.push(record),
        }
        id
    }

    /// Only [`Simulation::remove_body`](super::Simulation::remove_body) also ends the references to it.
    pub fn remove(&mut self, id: BodyId) {
        if std::mem::take(&mut self[id].alive) {
            self.vacant.push(id);
        }
    }

    /// For an id that came from outside.
    pub fn get(&self, id: BodyId) -> Option<&Record> {
        self.records.get(id.index()).filter(|record| record.alive)
    }

    /// The living bodies, in the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = (BodyId, &Record)> {
        (0..).map(BodyId).zip(&self.records).filter(|(_, record)| record.alive)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (BodyId, &mut Record)> {
        (0..).map(BodyId).zip(&mut self.records).filter(|(_, record)| record.alive)
    }

    pub fn start_tick(&mut self) {
        self.records.iter_mut().for_each(|record| record.before = record.pose);
    }
}

impl Index<BodyId> for Bodies {
    type Output = Record;

    fn index(&self, id: BodyId) -> &Record {
        &self.records[id.index()]
    }
}

impl IndexMut<BodyId> for Bodies {
    fn index_mut(&mut self, id: BodyId) -> &mut Record {
        &mut self.records[id.index()]
    }
}

/// Upright at `position`, facing `yaw` degrees about +Y from -Z.
pub(super) fn upright(position: Vec3, yaw: f32) -> Pose {
    Pose::from_parts(position, Rotation::from_rotation_y(yaw.to_radians()))
}

/// The yaw that faces along `heading`, in degrees.
pub(super) fn yaw_toward(heading: Vec3) -> f32 {
    (0.0 - heading.x).atan2(-heading.z).to_degrees()
}

pub(super) fn yaw_of(pose: &Pose) -> f32 {
    yaw_toward(pose.rotation * Vec3::NEG_Z)
}
