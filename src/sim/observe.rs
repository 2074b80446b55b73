//! What can be read from a simulation: frames, and what a window needs in order to draw one.

use parry3d::math::Vec3;
use rapier3d::prelude::{QueryFilter, QueryPipeline};

use super::body::yaw_of;
use super::space::is_wall;
use super::{Body, BodyId, BodyKind, Frame, Hold, Mode, Reference, Simulation, seating};
use crate::controller::Probe;
use crate::level::{Appearance, ControllerKind, Seat};

/// How far a walker's eyes are below its top, in metres.
pub(crate) const BROW: f32 = 0.1;

impl Simulation {
    /// The state after the last tick, and what happened during it.
    pub fn frame(&self) -> Frame {
        let player = self.describe(BodyId::PLAYER);
        Frame {
            tick: self.tick,
            time: self.time(),
            feet: player.position,
            yaw: player.yaw,
            velocity: player.velocity,
            grounded: player.grounded,
            mode: player.mode.unwrap_or_default(),
            crouched: player.crouched,
            on: player.on,
            seat: player.seat,
            health: player.health.unwrap_or_default(),
            events: self.events.clone(),
            bodies: self.bodies().skip(1).collect(),
        }
    }

    /// The player's feet, without the cost of a whole frame.
    pub(crate) fn feet(&self) -> Vec3 {
        self.bodies[BodyId::PLAYER].pose.translation
    }

    /// Which controller moves the player.
    pub fn controller(&self) -> ControllerKind {
        self.walkers[0].mover.kind
    }

    /// How tall the player is now, in metres: less while it crouches.
    pub(crate) fn height(&self) -> f32 {
        self.walkers[0].mover.hull().top
    }

    /// A body's height as a fraction of its standing height: under 1 for a walker that crouches.
    pub(crate) fn height_fraction(&self, id: BodyId) -> f32 {
        self.walkers.get(id.index()).map_or(1.0, |walker| walker.mover.hull().top / walker.plan.height)
    }

    /// Starts or stops keeping what the player's controller looks at.
    pub fn set_probing(&mut self, probing: bool) {
        self.probes = probing.then(Vec::new);
    }

    /// What the player's controller looked at during the last tick; empty unless probing is on.
    pub fn probes(&self) -> &[Probe] {
        self.probes.as_deref().unwrap_or_default()
    }

    /// Every living body, in the order of their ids. The player is the first.
    pub fn bodies(&self) -> impl Iterator<Item = Body> {
        self.bodies.iter().map(|(id, _)| self.describe(id))
    }

    /// One body, if it is alive.
    pub fn body(&self, id: BodyId) -> Option<Body> {
        self.bodies.get(id).map(|_| self.describe(id))
    }

    /// The body with this name. It looks through them all, so keep the answer.
    pub fn find(&self, name: &str) -> Option<BodyId> {
        self.bodies.iter().find(|(_, record)| *record.name == *name).map(|(id, _)| id)
    }

    /// How a body is drawn. A critter has none: it is a sphere.
    pub(crate) fn appearance(&self, id: BodyId) -> Option<&Appearance> {
        self.appearances.get(id.index())
    }

    /// What a body follows, if anything.
    pub fn reference(&self, id: BodyId) -> Option<Reference> {
        self.references.of(id)
    }

    /// What carries a body, what carries that, and so on: for a sword, its rider, the horse and the ferry.
    pub fn carriers(&self, id: BodyId) -> impl Iterator<Item = BodyId> {
        let carrier =
            |&link: &BodyId| self.references.of(link).filter(|held| held.hold != Hold::Homing).map(|held| held.to);
        std::iter::successors(carrier(&id), carrier)
    }

    /// The roles of a vehicle, with their entry boxes. Any other body has none.
    pub(crate) fn seats(&self, id: BodyId) -> &[Seat] {
        self.vehicle(id).map_or(&[], |vehicle| &vehicle.plan.seats)
    }

    /// Where a walker's eyes are: in a vehicle, where its role says.
    pub fn eyes(&self, id: BodyId) -> Option<Vec3> {
        self.is_walker(id).then(|| self.eyes_of(id))
    }

    /// Whether a walker may use a weapon: everywhere but in a role that forbids it.
    pub(crate) fn may_fire(&self, id: BodyId) -> bool {
        self.is_walker(id) && self.role_of(id).is_none_or(|(_, seat)| seat.weapons)
    }

    /// What can block the view of the player: the level, platforms, and vehicles other than the one that it is in.
    pub(crate) fn scenery(&self) -> QueryPipeline<'_> {
        let exclude_collider = self.bodies[self.references.root(BodyId::PLAYER)].collider;
        self.space.queries(QueryFilter { exclude_collider, ..QueryFilter::new().predicate(&is_wall) })
    }

    pub(super) fn eyes_of(&self, walker: BodyId) -> Vec3 {
        match self.role_of(walker) {
            Some((vehicle, seat)) => {
                let pose = self.bodies[vehicle].pose;
                seating::place_passenger(pose.translation, pose.rotation, seat.feet, seat.eyes).eyes
            }
            None => {
                self.bodies[walker].pose.translation + Vec3::Y * (self.walkers[walker.index()].mover.hull().top - BROW)
            }
        }
    }

    fn role_of(&self, id: BodyId) -> Option<(BodyId, &Seat)> {
        let reference = self.references.of(id)?;
        Some((reference.to, self.seats(reference.to).get(reference.seat()?)?))
    }

    /// A passenger that is not drawn hides what it holds.
    pub(super) fn is_visible(&self, id: BodyId) -> bool {
        let holder = self.references.of(id).filter(|held| held.hold == Hold::Hand).map_or(id, |held| held.to);
        self.is_solid(id) && self.role_of(holder).is_none_or(|(_, seat)| seat.visible)
    }

    fn describe(&self, id: BodyId) -> Body {
        let (record, root) = (&self.bodies[id], self.references.root(id));
        let carrier = self.references.of(id).filter(|held| held.hold != Hold::Homing);
        let steers_itself = record.kind == BodyKind::Walker && root == id;
        let mover = self.walkers.get(id.index()).map(|walker| &walker.mover);
        let is_riding = carrier.is_some_and(|held| held.is_fixed());
        Body {
            id,
            name: record.name.clone(),
            kind: record.kind,
            position: record.pose.translation,
            rotation: record.pose.rotation,
            yaw: if steers_itself { self.walkers[id.index()].yaw } else { yaw_of(&record.pose) },
            velocity: record.velocity,
            grounded: self
                .walkers
                .get(root.index())
                .map_or_else(|| self.has_wheels_down(root), |root| root.mover.is_grounded()),
            mode: mover.map(|mover| if is_riding { Mode::Riding } else { mover.mode() }),
            crouched: mover.is_some_and(|mover| mover.is_crouched()),
            on: carrier.map(|held| self.bodies[held.to].name.clone()),
            seat: carrier.and_then(|held| held.seat()),
            health: record.health,
            visible: self.is_visible(id),
        }
    }
}
