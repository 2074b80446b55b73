//! A character in the simulation, and its part of the tick.

use std::sync::Arc;

use parry3d::math::{Pose, Vec3};
use parry3d::shape::SharedShape;
use rapier3d::prelude::{Collider, ColliderHandle, QueryFilter};

use super::body::{upright, yaw_toward};
use super::mover::{Mover, Stride, Surroundings};
use super::overlap::Hull;
use super::reference::References;
use super::script::Playhead;
use super::space::owner;
use super::{BodyId, BodyKind, Command, Event, EventKind, Simulation};
use crate::controller::{self, InputError, Outcome};
use crate::level::{Character, ScriptEntry};

/// How quickly a knock wears off on the ground, in m/s²: about the grip of a shoe.
const KNOCK_FRICTION: f32 = 8.0;

/// What the scene says of a walker.
pub(super) struct Plan {
    pub character: Character,
    pub script: Vec<ScriptEntry>,
    pub repeat: bool,
}

impl std::ops::Deref for Plan {
    type Target = Character;

    fn deref(&self) -> &Character {
        &self.character
    }
}

#[derive(Clone)]
pub(super) struct Walker {
    pub plan: Arc<Plan>,
    pub spawn: Vec3,
    /// The mount or vehicle that it starts on.
    pub starts_on: Option<BodyId>,
    pub mover: Mover,
    pub yaw: f32,
    pub playhead: Playhead,
    /// What it has been told for this tick.
    pub command: Command,
    /// Whether its commands go to the mount or vehicle that it is on.
    pub steers: bool,
    /// Whether one of its riders has no room.
    pub pinned: bool,
    /// The level velocity that is left of being knocked.
    pub knock: Vec3,
}

impl Walker {
    pub fn new(plan: Plan, mover: Mover) -> Self {
        Self {
            spawn: mover.feet(),
            starts_on: None,
            mover,
            yaw: plan.yaw,
            playhead: Playhead::default(),
            command: Command::default(),
            steers: false,
            pinned: false,
            knock: Vec3::ZERO,
            plan: Arc::new(plan),
        }
    }

    /// It faces the way that it is told to walk, or else turns with its ground.
    pub fn yaw_after(&self, stride: &Stride) -> f32 {
        match self.command.for_controller().walk.try_normalize() {
            Some(heading) => yaw_toward(heading),
            None if stride.outcome.turned == 0.0 => self.yaw,
            None => (self.yaw + stride.outcome.turned + 180.0).rem_euclid(360.0) - 180.0,
        }
    }
}

/// A walker's collider, whose origin is at its feet.
pub(super) fn shape_of(hull: Hull) -> SharedShape {
    let axis = hull.axis();
    SharedShape::capsule(axis.a, axis.b, hull.radius)
}

/// The test for what stands in the way of `id` and all that is fixed to it, wherever in its chain it is.
///
/// Unlike a group, this is right at once after a reference has changed.
pub(super) fn outside(references: &References, id: BodyId) -> impl Fn(ColliderHandle, &Collider) -> bool {
    move |_, collider| owner(collider).is_none_or(|other| !references.hangs_from(other, id))
}

impl Simulation {
    pub(super) fn walker_ids(&self) -> impl Iterator<Item = BodyId> + use<> {
        (0..self.walkers.len()).map(BodyId::at)
    }

    pub(super) fn is_walker(&self, id: BodyId) -> bool {
        id.index() < self.walkers.len()
    }

    /// Moves each walker that is not fixed to something. Each meets the others where they are by then.
    pub(super) fn move_walkers(&mut self) {
        // Neighbours on a deck would otherwise be carried into those who have not had their turn.
        if self.space.has_movers() {
            self.walker_ids().for_each(|id| self.carry_colliders(id));
        }
        let has_moved = self.move_crowd();
        for id in self.walker_ids() {
            if has_moved.get(id.index()) == Some(&true) {
                continue;
            }
            if self.walkers[id.index()].command.respawn {
                self.respawn(id);
                self.regroup();
            } else if self.references.fixed(id).is_none() {
                self.move_walker(id);
            }
        }
    }

    fn carry_colliders(&mut self, id: BodyId) {
        let record = &self.bodies[id];
        if let Some((deck, collider)) = self.references.standing(self.references.root(id)).zip(record.collider) {
            let feet = record.pose.translation;
            self.space.put(collider, Pose::from_translation(feet + self.bodies[deck].carries(feet)));
        }
    }

    fn move_walker(&mut self, id: BodyId) {
        let walker = &self.walkers[id.index()];
        let (height, command) = (walker.mover.hull().top, walker.command);
        let command = Command { walk: command.for_controller().walk + walker.knock, ..command }.for_controller();
        let (stride, yaw) = if self.has_riders(id) {
            self.stride_with_riders(id, command)
        } else {
            let stride = self.stride(id, &command);
            (stride, self.walkers[id.index()].yaw_after(&stride))
        };

        let walker = &mut self.walkers[id.index()];
        walker.yaw = yaw;
        if walker.mover.is_grounded() {
            walker.knock -= walker.knock.clamp_length_max(KNOCK_FRICTION * self.rate.seconds_per_tick());
        }
        if walker.mover.hull().top != height {
            self.reshape(id);
        }
        self.tell_of(id, &stride);
        self.take_in(id);
    }

    /// Runs one tick of a walker's controller.
    pub(super) fn stride(&mut self, id: BodyId, command: &controller::Command) -> Stride {
        let obstacles = self.references.obstacles_of(id);
        let around = Surroundings {
            space: &self.space,
            filter: QueryFilter::new().predicate(&obstacles),
            method: &*self.method,
            carrier: self.references.standing(id).map(|deck| &self.bodies[deck]),
        };
        let mut probes = self.probes.as_mut().filter(|_| id == self.references.root(BodyId::PLAYER));
        probes.iter_mut().for_each(|probes| probes.clear());
        self.walkers[id.index()].mover.tick(&around, command, self.rate.seconds_per_tick(), probes).unwrap_or_default()
    }

    fn tell_of(&mut self, id: BodyId, stride: &Stride) {
        let (name, Outcome { jumped, landed, crushed, .. }) = (&self.bodies[id].name, stride.outcome);
        let happenings = [(jumped, EventKind::Jumped), (landed, EventKind::Landed), (crushed, EventKind::Crushed)];
        self.events.extend(happenings.iter().filter(|(did, _)| *did).map(|&(_, kind)| Event::new(kind, name)));
        self.events.extend(stride.refusal.map(|refusal| Event::refused(refusal, name)));
    }

    /// Brings a walker's record, collider and standing reference up to date with its controller.
    fn take_in(&mut self, id: BodyId) {
        let (Walker { mover, yaw, .. }, record) = (&self.walkers[id.index()], &mut self.bodies[id]);
        (record.pose, record.velocity) = (upright(mover.feet(), *yaw), mover.velocity());
        let (ground, accepts) = (mover.ground(&self.space), mover.controllers.sweep.settings().accepts_reference);
        let is_held_fast = mover.is_held_fast();
        self.update_collider(id);
        // Whatever slides through the feet of a crushed walker is not a new floor.
        if !is_held_fast {
            self.stand_on(id, ground, accepts);
        }
    }

    /// Puts a walker's controller at rest at `feet`, and tells nobody.
    pub(super) fn place_mover(&mut self, id: BodyId, feet: Vec3) -> Result<(), InputError> {
        let is_obstacle = outside(&self.references, id);
        let filter = QueryFilter::new().predicate(&is_obstacle);
        let around = Surroundings { space: &self.space, filter, method: &*self.method, carrier: None };
        self.walkers[id.index()].mover.place(&around, feet)
    }

    /// Puts a walker at rest at `feet`, off whatever it was riding. If that is no place, it stays as it is.
    pub(super) fn place(&mut self, id: BodyId, feet: Vec3) -> Result<(), InputError> {
        let height = self.walkers[id.index()].mover.hull().top;
        self.place_mover(id, feet)?;
        let walker = &mut self.walkers[id.index()];
        (walker.knock, walker.steers, walker.pinned) = (Vec3::ZERO, false, false);
        if walker.mover.hull().top != height {
            self.reshape(id);
        }
        self.take_in(id);
        self.bodies[id].before = self.bodies[id].pose;
        self.bring_followers(id);
        Ok(())
    }

    pub(super) fn reshape(&mut self, id: BodyId) {
        if let Some(collider) = self.bodies[id].collider {
            self.space.set_shape(collider, shape_of(self.walkers[id.index()].mover.hull()));
        }
    }

    /// Puts the collider of a walker or an item where its record says.
    pub(super) fn update_collider(&mut self, id: BodyId) {
        let record = &self.bodies[id];
        // An upright capsule is the same whichever way it faces, and is quicker to test unturned.
        let is_upright_walker = record.kind == BodyKind::Walker && self.references.fixed(id).is_none();
        let pose = if is_upright_walker { Pose::from_translation(record.pose.translation) } else { record.pose };
        record.collider.into_iter().for_each(|collider| self.space.put(collider, pose));
    }
}
