//! The critters' part of a simulation's tick, which comes after everything else has moved.

use std::f32::consts::PI;
use std::sync::Arc;

use parry3d::math::Vec3;
use rapier3d::prelude::{Collider, ColliderHandle, QueryFilter};

use super::critter::{Critter, Descriptor, WalkerProxy};
use super::rules;
use super::set::{CritterSet, Report};
use crate::sim::riding::respawn::respawn;
use crate::sim::walkers::{Walker, Walkers};
use crate::sim::world::World;
use crate::sim::world::space::owner;
use crate::sim::{BodyId, BodyKind, Event, EventKind};

/// How fast a homing critter turns, in radians a second.
const HOMING_RATE: f32 = PI;

/// A walker whose velocity differs from its real motion by more than this was blocked, in m/s. Less may be rounding.
const BLOCKED: f32 = 0.1;

/// Added to the clock when it is compared, in seconds, so that rounding never makes something wait a tick more.
const TIME_SLACK: f64 = 1e-4;

/// All that a simulation keeps for its critters.
#[derive(Clone, Default)]
pub struct Critters {
    pub(super) set: CritterSet,
    /// How many of the set's members are the proxies of walkers.
    pub(super) proxy_count: usize,
    /// The critters that the scene lists, in the order of their names.
    pub(super) listed: Arc<[Arc<Descriptor>]>,
    /// Seconds since tick 0.
    pub(super) clock: f64,
    pub(super) score: u64,
    /// How many shots have been fired, which numbers their names.
    pub(super) shots: u64,
    /// The walkers that fire by themselves, and when each can next.
    pub(super) sentries: Vec<(BodyId, f64)>,
    /// The critters that wait to respawn, and when each does.
    pub(super) absent: Vec<(Arc<Descriptor>, f64)>,
}

impl Critters {
    pub fn advance(&mut self, world: &mut World, walkers: &mut Walkers) {
        self.clock += 1.0 / f64::from(world.clock.rate().hz());
        if self.set.critters.len() > self.proxy_count {
            let reports = self.collide(world, walkers);
            for critter in &self.set.critters {
                sync_body(world, walkers, critter);
            }
            for report in reports {
                apply_report(world, walkers, report);
            }
            self.remove_dead(world);
        }
        self.respawn_due(world);
        self.fire_weapons(world, walkers);
    }

    pub(super) fn is_past(&self, time: f64) -> bool {
        time <= self.clock + TIME_SLACK
    }

    fn collide(&mut self, world: &mut World, walkers: &Walkers) -> Vec<Report> {
        for critter in &mut self.set.critters {
            if critter.walker.is_some() {
                sync_proxy(world, &walkers[critter.id], critter);
            } else if let Some(reference) = world.references.of(critter.id) {
                home(world, walkers, critter, reference.to);
            }
        }
        let is_wall = |_: ColliderHandle, collider: &Collider| {
            owner(collider).is_none_or(|id| match world.bodies[id].kind {
                BodyKind::Walker => false,
                BodyKind::Item => world.is_visible(id),
                _ => true,
            })
        };
        self.set.tick(world.space.queries(QueryFilter::new().predicate(&is_wall)), world.gravity, world.seconds())
    }
}

/// Gives a walker's proxy the move that the walker has just made.
fn sync_proxy(world: &World, walker: &Walker, proxy: &mut Critter) {
    let record = &world.bodies[walker.id];
    let moved = (record.pose.translation - record.before.translation) / world.seconds();
    // Climbing a step is not a velocity, so the vertical part comes from the controller.
    let moved = moved.with_y(record.velocity.y);
    let velocity = if moved.distance(record.velocity) > BLOCKED { moved } else { record.velocity }.as_dvec3();

    let capsule = walker.capsule(world);
    if let Some(motion) = &mut proxy.walker {
        **motion = WalkerProxy { centre: capsule.center().as_dvec3(), velocity, sensitive: walker.plan.sensitive };
    }
    proxy.path.velocity = velocity;
    proxy.radius = capsule.radius.into();
    proxy.half_segment = capsule.half_height().into();
    proxy.inverse_mass = walker.mass(world).map_or(0.0, |mass| 1.0 / f64::from(mass));
    proxy.health = record.health.filter(|_| world.is_visible(walker.id)).unwrap_or_default();
}

/// Turns a homing critter toward its target, or lets go of a target that is not solid.
fn home(world: &mut World, walkers: &Walkers, critter: &mut Critter, target: BodyId) {
    if !world.is_solid(target) {
        return world.set_reference(critter.id, None);
    }
    let to_target = (centre_of(world, walkers, target).as_dvec3() - critter.path.position).as_vec3();
    let turned = rules::home(critter.path.velocity.as_vec3(), to_target, HOMING_RATE * world.seconds());
    if turned.is_finite() {
        critter.path.velocity = turned.as_dvec3();
    }
}

pub(super) fn centre_of(world: &World, walkers: &Walkers, id: BodyId) -> Vec3 {
    let record = &world.bodies[id];
    match walkers.get(id) {
        Some(walker) => walker.capsule(world).center(),
        None => {
            record.collider.map_or(record.pose.translation, |collider| world.space.collider(collider).translation())
        }
    }
}

/// Brings a critter's record up to date, or passes on to a walker the knocks that its proxy took.
fn sync_body(world: &mut World, walkers: &mut Walkers, critter: &Critter) {
    match &critter.walker {
        Some(proxy) if critter.inverse_mass > 0.0 && critter.path.velocity != proxy.velocity => {
            walkers[critter.id].add_knock(world, (critter.path.velocity - proxy.velocity).as_vec3());
        }
        Some(_) => {}
        None => {
            let record = &mut world.bodies[critter.id];
            record.pose.translation = critter.path.position.as_vec3();
            record.velocity = critter.path.velocity.as_vec3();
        }
    }
}

fn apply_report(world: &mut World, walkers: &mut Walkers, Report { kind, who, by }: Report) {
    let other = by.map(|by| world.name(by).clone());
    let record = &mut world.bodies[who];
    world.events.push(Event { other, ..Event::new(kind, &record.name) });
    match kind {
        EventKind::Hit => record.health = record.health.map(|health| health.saturating_sub(1)),
        EventKind::Died | EventKind::Swallowed if record.kind == BodyKind::Walker => {
            let shots: Vec<_> =
                world.references.to(who).filter(|&id| world.bodies[id].kind == BodyKind::Critter).collect();
            for shot in shots {
                world.set_reference(shot, None);
            }
            respawn(world, walkers, who);
            world.regroup();
        }
        _ => {}
    }
}
