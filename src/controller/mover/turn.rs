//! Changing which way is up. The capsule turns about its feet, and makes way for whatever it swings into.

use std::f32::consts::FRAC_PI_2;

use parry3d::math::{Rotation, Vec3};
use rapier3d::prelude::ColliderHandle;

use super::Mover;
use crate::controller::carry;
use crate::controller::collision::tolerance::TOUCH;
use crate::controller::collision::{Basis, Sensor};

/// Bounds the work of one turn. A person who turns upside down takes 40.
const MAX_SUBSTEPS: f32 = 2000.0;

/// After a turn, ground whose normal has less Y than this holds nothing up.
const MIN_GROUND_Y: f32 = 0.01;

/// A gravity volume that the capsule is in.
#[derive(Clone, Copy)]
struct Field {
    up: Vec3,
    /// The least wins, so that a small volume overrides a large one around it: the bits of its size, and its handle.
    rank: (u32, (u32, u32)),
}

impl Mover<'_> {
    /// Turns the capsule to the up of the gravity volume that it is in. Outside all of them it takes the basis `home`.
    #[inline(always)]
    pub(in crate::controller) fn follow_gravity(&mut self, home: &Basis) {
        if self.world.has_volumes() || self.body.position.basis != *home {
            let basis = self.wanted_basis(home);
            if basis != self.body.position.basis && !self.body.crushed {
                self.turn_to(basis);
            }
        }
    }

    /// The same for a capsule that has yet to be placed. It meets nothing on the way.
    pub(in crate::controller) fn start_in_gravity(&mut self, home: &Basis) {
        self.body.position.basis = self.wanted_basis(home);
    }

    #[inline(never)]
    fn wanted_basis(&self, home: &Basis) -> Basis {
        let now = self.body.position.basis;
        let basis_in = |field: Option<Field>| field.map_or(*home, |field| now.tilted_to(field.up));
        // It must get further out of a volume to leave than to enter, or it would turn back and forth at the edge.
        let reach = if now == *home { TOUCH } else { self.settings.radius / 2.0 };
        let field = self.field_when(now, reach);
        if basis_in(field) == now {
            return now;
        }
        // Turning may take the capsule into a volume that wins. It would then turn back and forth on every tick.
        let fields = field.into_iter().chain(self.field_when(basis_in(field), reach));
        basis_in(fields.min_by_key(|field| field.rank))
    }

    /// The gravity volume that the capsule would be within `reach` of if it had this `basis`.
    fn field_when(&self, basis: Basis, reach: f32) -> Option<Field> {
        let capsule = self.capsule(Vec3::ZERO);
        let field_of = |sensor: Sensor| {
            let up = sensor.volume.up_at(self.feet()).filter(|_| sensor.gap(&capsule) <= reach)?;
            let size = sensor.collider.shape().compute_local_aabb().volume();
            Some(Field { up, rank: (size.to_bits(), ColliderHandle::into_raw_parts(sensor.handle)) })
        };
        let sensors = self.world.sensors(self.body.position.with_basis(basis), capsule.shrunk(-reach).bounds());
        sensors.filter_map(field_of).min_by_key(|field| field.rank)
    }

    /// Turns in substeps, so that the capsule's axis swings through no surface. With no room for the whole turn, it makes none.
    #[inline(never)]
    fn turn_to(&mut self, basis: Basis) {
        let (before, from) = (*self.body, self.body.position.basis);
        let tilt = Rotation::from_rotation_arc(from.up().normalize(), basis.up().normalize());
        // No arc is longer than its chord by more than this factor.
        let swing = from.up().distance(basis.up()) * FRAC_PI_2 * self.region(0.0, 0.0).longest_side();
        let substeps = (swing / self.limits().max_substep).ceil().clamp(1.0, MAX_SUBSTEPS) as u32;
        for substep in 1..=substeps {
            let partly = || Rotation::from_scaled_axis(tilt.to_scaled_axis() * (substep as f32 / substeps as f32));
            let (last, radius) = (self.body.position.basis, self.settings.radius);
            self.set_basis(if substep == substeps { basis } else { Basis::new(partly() * from.rotation()) });
            // The lower sphere moves from where it was, so a one-way floor under it stays solid.
            let swing = (Vec3::Y - self.to_local(last.up())) * radius;
            self.body.position.shift(-swing);
            self.find_nearby(swing);
            match self.solve_passive(swing, 2.0 * self.limits().max_substep) {
                Ok(offset) => self.body.position.shift(offset),
                Err(_) => return *self.body = before,
            }
        }
        // The walk is carried along with the tilt. Only the way back to the home basis can twist the frame as well.
        let twist = basis.rotation().inverse() * tilt * from.rotation();
        if Basis::new(twist).is_turned() {
            self.body.walk = (twist * self.body.walk).with_y(0.0);
            self.report.turned += carry::turned_by(twist);
        }
        self.substep(Vec3::ZERO);
        self.body.bounds = self.cache.nearby.bounds();
    }

    /// Changes the local frame. The flight and the ground stay as they are in the world.
    fn set_basis(&mut self, basis: Basis) {
        let from = std::mem::replace(&mut self.body.position.basis, basis);
        let convert = |vector: &mut Vec3| *vector = basis.to_local(from.to_world(*vector));
        convert(&mut self.body.passive);
        if let Some(hold) = &mut self.body.hold {
            convert(&mut hold.velocity);
        }
        if let Some(ground) = &mut self.body.ground {
            [&mut ground.local_normal, &mut ground.footing.point, &mut ground.footing.slope]
                .into_iter()
                .for_each(convert);
            if ground.local_normal.y < MIN_GROUND_Y || !self.settings.slope.allows(ground.footing.slope) {
                self.body.ground = None;
                self.body.hold = None;
            }
        }
        self.body.slip = None;
    }
}
