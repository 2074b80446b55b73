//! Health, knocks, and going back to the spawn.

use parry3d::math::Vec3;
use parry3d::shape::Capsule;

use super::{BodyId, BodyKind, Event, EventKind, Simulation};

impl Simulation {
    /// A walker's body, in the world.
    pub(super) fn capsule(&self, id: BodyId) -> Capsule {
        let hull = self.walkers[id.index()].mover.hull();
        Capsule { segment: hull.axis().transformed(&self.bodies[id].pose), radius: hull.radius }
    }

    /// What a walker weighs, if a knock can move it: the scene gives it a mass, and it is not fixed to anything.
    pub(super) fn mass(&self, id: BodyId) -> Option<f32> {
        self.walkers[id.index()].plan.mass.filter(|_| self.references.fixed(id).is_none())
    }

    /// Adds `velocity` to that of a walker. On the ground it soon wears off.
    pub(super) fn knock(&mut self, id: BodyId, velocity: Vec3) {
        let walker = &mut self.walkers[id.index()];
        walker.knock += velocity.with_y(0.0);
        if velocity.y > 0.0 || !walker.mover.is_grounded() {
            // A knock that is faster than anything may move is dropped.
            walker.mover.launch(velocity.y).ok();
        }
        self.bodies[id].velocity += velocity;
    }

    /// The walkers that pressed fire on this tick, and whose role allows it.
    pub(super) fn shooters(&self) -> impl Iterator<Item = BodyId> {
        self.walker_ids().filter(|&id| self.walkers[id.index()].command.fire && self.may_fire(id))
    }

    /// Sends a walker back to where it started, in full health. It keeps what it holds, and its riders stay behind.
    pub(super) fn respawn(&mut self, id: BodyId) {
        for slot in 0..self.walkers[id.index()].plan.slots.len() {
            if let Some(rider) = self.references.occupant(id, slot) {
                self.put_off(rider);
            }
        }
        let walker = &mut self.walkers[id.index()];
        let (spawn, starts_on) = (walker.spawn, walker.starts_on);
        (walker.yaw, self.bodies[id].health) = (walker.plan.yaw, Some(walker.plan.health));
        // The spawn was accepted when the level was loaded.
        self.place(id, spawn).ok();
        if let Some(carrier) = starts_on.filter(|&carrier| !self.references.hangs_from(carrier, id)) {
            self.start_on(id, carrier);
        }
        self.events.push(Event::new(EventKind::Respawned, &self.bodies[id].name));
    }

    /// Sends back each walker and vehicle that has fallen out of the scene, and everyone who fell with it.
    pub(super) fn recover_the_fallen(&mut self) {
        let can_fall = |id: BodyId| matches!(self.bodies[id].kind, BodyKind::Walker | BodyKind::Vehicle);
        let lost = self.bodies.iter().filter(|&(id, body)| body.pose.translation.y < self.abyss && can_fall(id));
        let roots: Vec<BodyId> = lost.map(|(id, _)| id).filter(|&id| self.references.fixed(id).is_none()).collect();
        for root in roots {
            let mut riders = self.references.followers_of(root).to_vec();
            riders.retain(|&id| self.is_walker(id));
            riders.iter().for_each(|&rider| self.refer(rider, None));
            if self.bodies[root].kind == BodyKind::Vehicle {
                self.respawn_vehicle(root)
            } else {
                self.respawn(root)
            }
            riders.into_iter().for_each(|rider| self.respawn(rider));
        }
        self.regroup();
    }
}
