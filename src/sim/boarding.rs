//! Getting on and off mounts, in and out of vehicles, and who steers.

use parry3d::math::Vec3;
use rapier3d::prelude::{Collider, ColliderHandle, QueryFilter};

use super::body::yaw_of;
use super::overlap::Feeler;
use super::space::is_wall;
use super::{BodyId, BodyKind, Hold, Reference, Simulation, UseRefusal, saddle, seating};

impl Simulation {
    /// Seats `rider` in the first free slot of `mount`, wherever the two are, and says which slot that is.
    ///
    /// The mount goes on as before until [`Self::pass_control`]. The use key does both.
    pub fn mount(&mut self, rider: BodyId, mount: BodyId) -> Result<usize, UseRefusal> {
        if rider.max(mount).index() >= self.walkers.len() {
            return Err(UseRefusal::WrongBody);
        }
        let slot = self.slot_for(rider, mount)?;
        self.take_seat(rider, mount, slot, false);
        self.regroup();
        Ok(slot)
    }

    /// Sends the commands of `rider` to what it rides, or stops doing so. Only slot or role 0 can steer.
    pub fn pass_control(&mut self, rider: BodyId, passed: bool) -> Result<(), UseRefusal> {
        self.references.of(rider).filter(|held| held.hold == Hold::Seat(0)).ok_or(UseRefusal::WrongBody)?;
        self.walkers[rider.index()].steers = passed;
        Ok(())
    }

    /// Puts `rider` on clear ground beside its mount or vehicle.
    pub fn get_off(&mut self, rider: BodyId) -> Result<(), UseRefusal> {
        self.references.of(rider).and_then(|held| held.seat()).ok_or(UseRefusal::WrongBody)?;
        self.leave(rider)?;
        self.regroup();
        Ok(())
    }

    /// How many slots or roles a body has.
    pub(super) fn seat_count(&self, id: BodyId) -> usize {
        match self.bodies[id].kind {
            BodyKind::Walker => self.walkers[id.index()].plan.slots.len(),
            BodyKind::Vehicle => self.vehicles[self.bodies[id].index].plan.seats.len(),
            _ => 0,
        }
    }

    pub(super) fn slot_for(&self, rider: BodyId, mount: BodyId) -> Result<usize, UseRefusal> {
        if self.references.hangs_from(mount, rider) {
            return Err(UseRefusal::Cycle);
        }
        if self.walkers[mount.index()].plan.locked {
            return Err(UseRefusal::Locked);
        }
        let is_free = |&slot: &usize| self.references.occupant(mount, slot).is_none();
        let slot = (0..self.seat_count(mount)).find(is_free).ok_or(UseRefusal::NoFreeSlot)?;

        let feet = self.fixed_pose(rider, Reference { to: mount, hold: Hold::Seat(slot) }).translation;
        let obstacles = self.references.obstacles_of(mount);
        let blocks =
            |handle: ColliderHandle, collider: &Collider| is_wall(handle, collider) && obstacles(handle, collider);
        let (filter, hull) = (QueryFilter::new().predicate(&blocks), self.walkers[rider.index()].mover.hull());
        let fits = Feeler { space: &self.space, filter, hull, reach: 0.0 }.is_clear(feet);
        fits.then_some(slot).ok_or(UseRefusal::NoRoom)
    }

    pub(super) fn role_for(&self, walker: BodyId, vehicle: BodyId) -> Result<usize, UseRefusal> {
        let (pose, plan) = (self.bodies[vehicle].pose, &self.vehicles[self.bodies[vehicle].index].plan);
        let boxes: Vec<_> = plan.seats.iter().map(|seat| seat.entry).collect();
        let role = seating::role_from_eyes(self.eyes_of(walker), pose.translation, pose.rotation, &boxes);
        let taken = seating::taken_roles(vehicle.index(), boxes.len(), &self.references.seats());
        seating::try_to_enter(role, &taken, plan.locked)
    }

    /// Gives a walker its own or else the first free place on the body that the scene starts it on, even if locked.
    pub(super) fn start_on(&mut self, rider: BodyId, carrier: BodyId) {
        let mut seats = self.walkers[rider.index()].plan.seat.into_iter().chain(0..self.seat_count(carrier));
        if let Some(seat) = seats.find(|&seat| self.references.occupant(carrier, seat).is_none()) {
            self.take_seat(rider, carrier, seat, true);
        }
    }

    pub(super) fn take_seat(&mut self, rider: BodyId, carrier: BodyId, seat: usize, steers: bool) {
        let reference = Reference { to: carrier, hold: Hold::Seat(seat) };
        self.refer(rider, Some(reference));
        self.walkers[rider.index()].steers = steers && seat == 0;
        let pose = self.fixed_pose(rider, reference);
        self.bodies[rider].jump_to(pose);
        self.update_collider(rider);
    }

    pub(super) fn leave(&mut self, rider: BodyId) -> Result<(), UseRefusal> {
        let feet = self.spot_to_get_off(rider).ok_or(UseRefusal::NoRoom)?;
        self.step_off(rider, feet);
        Ok(())
    }

    /// Makes a rider get off, on the spot if there is no better one.
    pub(super) fn put_off(&mut self, rider: BodyId) {
        self.step_off(rider, self.spot_to_get_off(rider).unwrap_or(self.bodies[rider].pose.translation));
    }

    fn step_off(&mut self, rider: BodyId, feet: Vec3) {
        self.walkers[rider.index()].yaw = yaw_of(&self.bodies[rider].pose);
        // Only a place thousands of kilometres out is refused, and the rider then stays on.
        self.place(rider, feet).ok();
    }

    /// Hands the commands of those who steer down their chains, from the top.
    pub(super) fn pass_commands(&mut self) {
        for &rider in self.references.moving_order().iter().rev() {
            let steering = self.walkers.get(rider.index()).filter(|walker| walker.steers).map(|walker| walker.command);
            let mount = self.references.fixed(rider).and_then(|held| self.walkers.get_mut(held.to.index()));
            if let Some((command, mount)) = steering.zip(mount) {
                mount.command = saddle::pass_control(command, mount.command);
            }
        }
    }
}
