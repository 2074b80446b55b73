//! How critters enter a simulation, leave it and come back.

use std::sync::Arc;

use parry3d::glamx::DVec3;
use parry3d::math::Pose;

use super::Kind;
use super::critter::{Critter, Nature, Targets};
use super::world::World;
use crate::level::Level;
use crate::sim::{BodyId, BodyKind, Event, EventKind, Hold, Reference, SimError, Simulation};

/// Added to the clock when it is compared, in seconds, so that rounding never makes something wait a tick more.
const TIME_SLACK: f64 = 1e-4;

/// All that a simulation keeps for its critters.
#[derive(Clone, Default)]
pub struct Critters {
    pub(super) world: World,
    /// Seconds since the critters were listed.
    pub(super) clock: f64,
    pub(super) score: u64,
    /// How many shots have been fired, which numbers their names.
    pub(super) shots: u64,
    /// The walkers that fire by themselves, and when each can next.
    pub(super) sentries: Vec<(BodyId, f64)>,
    /// The critters that are gone for a while, and when each comes back.
    absent: Vec<(Arc<Nature>, f64)>,
}

impl Critters {
    pub(super) fn is_past(&self, time: f64) -> bool {
        time <= self.clock + TIME_SLACK
    }
}

impl Simulation {
    /// Adds a level's critters, after all of its other bodies. One of `kinds` replaces a built-in one of its name.
    pub(in crate::sim) fn add_critters(&mut self, level: &Level, kinds: &[Kind]) -> Result<(), SimError> {
        let player = Kind::player();
        let stand_ins = self.walker_ids().map(|id| {
            let nature = Nature::new(self.bodies[id].name.clone(), player.clone());
            Critter { walker: Some(Box::default()), ..Critter::new(id, nature) }
        });
        self.critters.world.add(stand_ins.collect::<Vec<_>>());
        let is_sentry = |id: &BodyId| self.walkers[id.index()].plan.weapon.every.is_some();
        self.critters.sentries = self.walker_ids().filter(is_sentry).map(|id| (id, 0.0)).collect();

        let kinds = [kinds, &Kind::built_in()].concat();
        let mut natures = Vec::new();
        for listing in &level.scene.critters {
            let Some(kind) = kinds.iter().find(|kind| *kind.name == *listing.kind.as_str()) else {
                let known: Vec<&str> = kinds.iter().map(|kind| &*kind.name).collect();
                return Err(SimError::UnknownKind(listing.unknown_kind(&level.name, &known)));
            };
            natures.push(Arc::new(Nature {
                targets: Targets::named(&listing.targets),
                colour: listing.colour.unwrap_or(kind.colour),
                listing: Some(listing.clone()),
                ..Nature::new(listing.name.as_str().into(), kind.clone())
            }));
        }
        // Even their ids do not depend on the order of the listing.
        natures.sort_by(|a, b| a.name.cmp(&b.name));
        self.admit_listed(&natures);
        Ok(())
    }

    /// Puts critters where the scene lists them.
    fn admit_listed(&mut self, natures: &[Arc<Nature>]) {
        let listed = natures.iter().filter_map(|nature| Some((nature, nature.listing.as_ref()?)));
        let newcomers = listed.map(|(nature, listing)| {
            let mut critter = Critter {
                radius: listing.radius.into(),
                bounce: listing.bounce.into(),
                friction: listing.friction.into(),
                health: listing.health,
                ..Critter::new(BodyId::default(), Arc::clone(nature))
            };
            critter.path.position = listing.position.as_dvec3();
            if !listing.fixed {
                critter.path.velocity = listing.velocity.as_dvec3();
                (critter.inverse_mass, critter.falls) = (1.0 / f64::from(listing.mass), listing.falls);
            }
            (critter, listing.homing.clone())
        });
        self.admit(newcomers.collect());
    }

    /// Gives each critter a body, and a reference to the body that it homes on, if that is there.
    pub(super) fn admit(&mut self, newcomers: Vec<(Critter, Option<String>)>) {
        let (mut critters, homing): (Vec<Critter>, Vec<_>) = newcomers.into_iter().unzip();
        for critter in &mut critters {
            let pose = Pose::from_translation(critter.path.position.as_vec3());
            critter.id = self.bodies.add(critter.nature.name.clone(), BodyKind::Critter, pose);
            let record = &mut self.bodies[critter.id];
            (record.velocity, record.health) = (critter.path.velocity.as_vec3(), Some(critter.health));
        }
        let ids: Vec<BodyId> = critters.iter().map(|critter| critter.id).collect();
        self.critters.world.add(critters);
        for (id, name) in ids.into_iter().zip(homing) {
            let target = name.and_then(|name| self.find_quickly(&name));
            self.refer(id, target.map(|to| Reference { to, hold: Hold::Homing }));
        }
    }

    pub(super) fn find_quickly(&self, name: &str) -> Option<BodyId> {
        let others = self.bodies.iter().take_while(|(_, record)| record.kind != BodyKind::Critter);
        let mut others = others.filter(|(_, record)| *record.name == *name).map(|(id, _)| id);
        self.critters.world.named(name).map(|critter| critter.id).or_else(|| others.next())
    }

    /// Takes out the critters that were killed or swallowed, and those that have expired, strayed or fallen.
    pub(super) fn bury_critters(&mut self) {
        let mut gone = Vec::new();
        for index in 0..self.critters.world.critters.len() {
            let critter = &self.critters.world.critters[index];
            if critter.walker.is_some() || (critter.is_alive() && !self.is_lost(critter)) {
                continue;
            }
            let Nature { name, listing, .. } = &*critter.nature;
            if critter.is_alive() {
                self.events.push(Event::new(EventKind::Died, name));
            } else {
                self.critters.score += listing.as_ref().map_or(0, |listing| u64::from(listing.score));
            }
            if let Some(delay) = listing.as_ref().and_then(|listing| listing.respawn) {
                self.critters.absent.push((Arc::clone(&critter.nature), self.critters.clock + f64::from(delay)));
            }
            gone.push(critter.id);
            self.critters.world.critters[index].health = 0;
        }
        if !gone.is_empty() {
            gone.into_iter().for_each(|id| self.remove_body(id));
            self.critters.world.remove_dead();
        }
    }

    fn is_lost(&self, critter: &Critter) -> bool {
        let (centre, Nature { listing, expires, .. }): (DVec3, _) = (critter.path.position, &*critter.nature);
        let has_strayed = listing.as_ref().is_some_and(|listing| {
            listing.range.is_some_and(|range| centre.as_vec3().distance(listing.position) > range)
        });
        has_strayed || self.critters.is_past(*expires) || (critter.is_free() && centre.y < f64::from(self.abyss))
    }

    pub(super) fn respawn_critters(&mut self) {
        let absent = std::mem::take(&mut self.critters.absent);
        let (due, absent): (Vec<_>, _) = absent.into_iter().partition(|(_, time)| self.critters.is_past(*time));
        self.critters.absent = absent;
        let natures: Vec<Arc<Nature>> = due.into_iter().map(|(nature, _)| nature).collect();
        self.events.extend(natures.iter().map(|nature| Event::new(EventKind::Respawned, &nature.name)));
        self.admit_listed(&natures);
    }
}
