//! The critters' part of a simulation's tick, which comes after everything else has moved.

use std::f32::consts::PI;
use std::mem;

use parry3d::math::Vec3;
use rapier3d::prelude::{Collider, ColliderHandle, QueryFilter};

use super::critter::{Critter, Walker};
use super::rules;
use super::world::{Report, World};
use crate::sim::space::owner;
use crate::sim::{BodyId, BodyKind, Event, EventKind, Simulation};

/// How fast a homing critter turns, in radians a second.
const HOMING_RATE: f32 = PI;

/// A walker whose velocity is further than this from how it really moved was blocked, in m/s. Less may be rounding.
const BLOCKED: f32 = 0.1;

impl Simulation {
    pub(in crate::sim) fn move_critters(&mut self) {
        self.critters.clock += 1.0 / f64::from(self.rate.hz());
        if self.critters.world.critters.len() > self.walkers.len() {
            let mut world = mem::take(&mut self.critters.world);
            let reports = self.collide(&mut world);
            world.critters.iter().for_each(|critter| self.take_in_critter(critter));
            self.critters.world = world;
            reports.into_iter().for_each(|report| self.take_report(report));
            self.bury_critters();
        }
        self.respawn_critters();
        self.fire_weapons();
    }

    fn collide(&mut self, world: &mut World) -> Vec<Report> {
        for critter in &mut world.critters {
            if critter.walker.is_some() {
                self.stand_in(critter);
            } else if let Some(reference) = self.references.of(critter.id) {
                self.steer(critter, reference.to);
            }
        }
        let is_wall = |_: ColliderHandle, collider: &Collider| {
            owner(collider).is_none_or(|id| match self.bodies[id].kind {
                BodyKind::Walker => false,
                BodyKind::Item => self.is_visible(id),
                _ => true,
            })
        };
        world.tick(
            self.space.queries(QueryFilter::new().predicate(&is_wall)),
            self.gravity,
            self.rate.seconds_per_tick(),
        )
    }

    /// Makes a walker's stand-in do what the walker has just done.
    fn stand_in(&self, critter: &mut Critter) {
        let (id, record) = (critter.id, &self.bodies[critter.id]);
        let moved = (record.pose.translation - record.before.translation) / self.rate.seconds_per_tick();
        // Popping up a step is not a velocity, so the controller's word is taken for the vertical part.
        let moved = moved.with_y(record.velocity.y);
        let velocity = if moved.distance(record.velocity) > BLOCKED { moved } else { record.velocity }.as_dvec3();

        let (capsule, sensitive) = (self.capsule(id), self.walkers[id.index()].plan.sensitive);
        let walker = Walker { centre: capsule.center().as_dvec3(), velocity, sensitive };
        critter.walker.iter_mut().for_each(|old| **old = walker);
        critter.path.velocity = velocity;
        (critter.radius, critter.half_spine) = (capsule.radius.into(), capsule.half_height().into());
        critter.inverse_mass = self.mass(id).map_or(0.0, |mass| 1.0 / f64::from(mass));
        critter.health = record.health.filter(|_| self.is_visible(id)).unwrap_or_default();
    }

    fn steer(&mut self, critter: &mut Critter, target: BodyId) {
        if !self.is_solid(target) {
            return self.refer(critter.id, None);
        }
        let to_target = (self.centre_of(target).as_dvec3() - critter.path.position).as_vec3();
        let turned =
            rules::home(critter.path.velocity.as_vec3(), to_target, HOMING_RATE * self.rate.seconds_per_tick());
        if turned.is_finite() {
            critter.path.velocity = turned.as_dvec3();
        }
    }

    pub(super) fn centre_of(&self, id: BodyId) -> Vec3 {
        match &self.bodies[id] {
            record if record.kind == BodyKind::Walker => self.capsule(id).center(),
            record => record.collider.map_or(record.pose.translation, |shape| self.space.collider(shape).translation()),
        }
    }

    /// Brings a critter's record up to date, or passes on to a walker the knocks that its stand-in took.
    fn take_in_critter(&mut self, critter: &Critter) {
        match &critter.walker {
            Some(walker) if critter.inverse_mass > 0.0 && critter.path.velocity != walker.velocity => {
                self.knock(critter.id, (critter.path.velocity - walker.velocity).as_vec3());
            }
            Some(_) => {}
            None => {
                let record = &mut self.bodies[critter.id];
                (record.pose.translation, record.velocity) =
                    (critter.path.position.as_vec3(), critter.path.velocity.as_vec3());
            }
        }
    }

    fn take_report(&mut self, Report { kind, who, by }: Report) {
        let other = by.map(|by| self.bodies[by].name.clone());
        let record = &mut self.bodies[who];
        self.events.push(Event { other, ..Event::new(kind, &record.name) });
        match kind {
            EventKind::Hit => record.health = record.health.map(|health| health.saturating_sub(1)),
            EventKind::Died | EventKind::Swallowed if record.kind == BodyKind::Walker => {
                let homing: Vec<_> =
                    self.references.to(who).filter(|&id| self.bodies[id].kind == BodyKind::Critter).collect();
                homing.into_iter().for_each(|shot| self.refer(shot, None));
                self.respawn(who);
                self.regroup();
            }
            _ => {}
        }
    }
}
