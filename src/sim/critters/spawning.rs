//! How critters enter a simulation, leave it and come back.

use std::sync::Arc;

use parry3d::math::Pose;

use super::critter::{Critter, Descriptor, Targets};
use super::{Critters, Kind};
use crate::level::{self, Level, PLAYER};
use crate::sim::walkers::{PlanId, Walker, Walkers};
use crate::sim::world::World;
use crate::sim::world::bodies::BodyRecord;
use crate::sim::{BodyId, BodyKind, Event, EventKind, Hold, Reference, SimError};

impl Critters {
    /// Adds a level's critters, after all of its other bodies. One of `kinds` replaces a built-in one of its name.
    pub fn new(world: &mut World, walkers: &Walkers, level: &Level, kinds: &[Kind]) -> Result<Self, SimError> {
        let kinds = [kinds, &Kind::built_in()].concat();
        let mut descriptors = Vec::new();
        for listing in &level.scene.critters {
            let Some(kind) = kinds.iter().find(|kind| *kind.name == *listing.kind.as_str()) else {
                let known: Vec<&str> = kinds.iter().map(|kind| &*kind.name).collect();
                return Err(SimError::UnknownKind(listing.unknown_kind(&level.name, &known)));
            };
            descriptors.push(Arc::new(Descriptor {
                targets: Targets::named(&listing.targets),
                colour: listing.colour.unwrap_or(kind.colour),
                listing: Some(listing.clone()),
                ..Descriptor::new(listing.name.as_str().into(), kind.clone())
            }));
        }
        // Sorted, so that not even their ids depend on the order in the scene.
        descriptors.sort_by(|a, b| a.name.cmp(&b.name));

        let mut critters = Self { listed: descriptors.as_slice().into(), ..Self::default() };
        critters.add_walkers(world, walkers.iter());
        critters.spawn_listed(world, &descriptors);
        Ok(critters)
    }

    /// Gives each walker a proxy that critters collide with.
    pub fn add_walkers<'a>(&mut self, world: &World, walkers: impl IntoIterator<Item = &'a Walker>) {
        let (kind, mut proxies) = (Kind::player(), Vec::new());
        for walker in walkers {
            let is_player = !matches!(walker.plan.id, PlanId::Npc(_));
            let descriptor = Descriptor { is_player, ..Descriptor::new(world.name(walker.id).clone(), kind.clone()) };
            proxies.push(Critter { walker: Some(Box::default()), ..Critter::new(walker.id, descriptor) });
            self.sentries.extend(walker.plan.weapon.every.map(|_| (walker.id, 0.0)));
        }
        self.proxy_count += proxies.len();
        self.set.add(proxies);
    }

    pub fn remove_walker(&mut self, id: BodyId) {
        self.set.remove(id);
        self.proxy_count -= 1;
        self.sentries.retain(|&(sentry, _)| sentry != id);
    }

    /// Whether the scene lists a critter of this name, be it alive or not.
    pub fn lists(&self, name: &str) -> bool {
        self.listed.iter().any(|descriptor| *descriptor.name == *name)
    }

    /// Puts critters where the scene lists them.
    fn spawn_listed(&mut self, world: &mut World, descriptors: &[Arc<Descriptor>]) {
        let listed = descriptors.iter().filter_map(|descriptor| Some((descriptor, descriptor.listing.as_ref()?)));
        self.spawn(
            world,
            listed.map(|(descriptor, listing)| (as_listed(descriptor, listing), listing.homing.clone())).collect(),
        );
    }

    /// Gives each critter a body, and a reference to the body that it homes on, if that is there.
    pub(super) fn spawn(&mut self, world: &mut World, newcomers: Vec<(Critter, Option<String>)>) {
        let (mut critters, homing): (Vec<Critter>, Vec<_>) = newcomers.into_iter().unzip();
        for critter in &mut critters {
            critter.id = world.bodies.add(new_record(critter));
        }
        let ids: Vec<BodyId> = critters.iter().map(|critter| critter.id).collect();
        self.set.add(critters);
        for (id, name) in ids.into_iter().zip(homing) {
            let target = name.and_then(|name| match name.as_str() {
                PLAYER => self.nearest_player(world, id),
                name => self.find_body(world, name),
            });
            world.set_reference(id, target.map(|to| Reference { to, hold: Hold::Homing }));
        }
    }

    /// The player that is nearest to a critter. The one who fired it comes last.
    fn nearest_player(&self, world: &World, id: BodyId) -> Option<BodyId> {
        let (critter, position) = (self.set.named(world.name(id))?, |id| world.bodies[id].pose.translation);
        let players = self.set.critters.iter().filter(|other| other.descriptor.is_player);
        let rank = |player: &&Critter| (critter.spares(player), position(player.id).distance(position(id)).to_bits());
        players.min_by_key(rank).map(|player| player.id)
    }

    /// Finds a body by name, with a binary search among the critters and walkers.
    pub(super) fn find_body(&self, world: &World, name: &str) -> Option<BodyId> {
        let others = world.bodies.iter().take_while(|(_, record)| record.kind != BodyKind::Critter);
        let mut others = others.filter(|(_, record)| *record.name == *name).map(|(id, _)| id);
        self.set.named(name).map(|critter| critter.id).or_else(|| others.next())
    }

    /// Takes out the critters that were killed or swallowed, and those that have expired, strayed or fallen.
    pub(super) fn remove_dead(&mut self, world: &mut World) {
        let mut gone = Vec::new();
        for index in 0..self.set.critters.len() {
            let critter = &self.set.critters[index];
            if critter.walker.is_some() || (critter.is_alive() && !self.is_lost(critter, world.kill_height)) {
                continue;
            }
            let Descriptor { name, listing, .. } = &*critter.descriptor;
            if critter.is_alive() {
                world.events.push(Event::new(EventKind::Died, name));
            } else {
                self.score += listing.as_ref().map_or(0, |listing| u64::from(listing.score));
            }
            if let Some(delay) = listing.as_ref().and_then(|listing| listing.respawn) {
                self.absent.push((Arc::clone(&critter.descriptor), self.clock + f64::from(delay)));
            }
            gone.push(critter.id);
            self.set.critters[index].health = 0;
        }
        if !gone.is_empty() {
            gone.into_iter().for_each(|id| world.remove_body(id));
            self.set.remove_dead();
        }
    }

    fn is_lost(&self, critter: &Critter, kill_height: f32) -> bool {
        let (centre, Descriptor { listing, expires, .. }) = (critter.path.position, &*critter.descriptor);
        let has_strayed = listing.as_ref().is_some_and(|listing| {
            listing.range.is_some_and(|range| centre.as_vec3().distance(listing.position) > range)
        });
        has_strayed || self.is_past(*expires) || (critter.is_free() && centre.y < f64::from(kill_height))
    }

    pub(super) fn respawn_due(&mut self, world: &mut World) {
        let absent = std::mem::take(&mut self.absent);
        let (due, absent): (Vec<_>, _) = absent.into_iter().partition(|(_, time)| self.is_past(*time));
        self.absent = absent;
        let descriptors: Vec<Arc<Descriptor>> = due.into_iter().map(|(descriptor, _)| descriptor).collect();
        world.events.extend(descriptors.iter().map(|descriptor| Event::new(EventKind::Respawned, &descriptor.name)));
        self.spawn_listed(world, &descriptors);
    }
}

/// A critter as the scene starts it.
pub(super) fn as_listed(descriptor: &Arc<Descriptor>, listing: &level::Critter) -> Critter {
    let mut critter = Critter {
        radius: listing.radius.into(),
        bounce: listing.bounce.into(),
        friction: listing.friction.into(),
        health: listing.health,
        ..Critter::new(BodyId::default(), Arc::clone(descriptor))
    };
    critter.path.position = listing.position.as_dvec3();
    if !listing.fixed {
        critter.path.velocity = listing.velocity.as_dvec3();
        critter.inverse_mass = 1.0 / f64::from(listing.mass);
        critter.falls = listing.falls;
    }
    critter
}

pub(super) fn new_record(critter: &Critter) -> BodyRecord {
    let pose = Pose::from_translation(critter.path.position.as_vec3());
    let record = BodyRecord::new(critter.descriptor.name.clone(), BodyKind::Critter, pose);
    BodyRecord { velocity: critter.path.velocity.as_vec3(), health: Some(critter.health), ..record }
}
