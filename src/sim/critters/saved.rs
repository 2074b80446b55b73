//! The critters' part of a snapshot.

use std::sync::Arc;

use parry3d::glamx::DVec3;
use serde::{Deserialize, Serialize};

use super::Critters;
use super::broad_phase::BroadPhase;
use super::critter::{Critter, Descriptor};
use super::firing::shot_of;
use super::set::Pair;
use super::spawning::{as_listed, new_record};
use crate::sim::BodyId;
use crate::sim::snapshot::check::{Damage, MAX_COUNT, is_time, is_vector, is_velocity, require};
use crate::sim::walkers::{PlanId, Walkers};
use crate::sim::world::World;

/// No lasting contact has a larger impulse, in kg·m/s.
const MAX_IMPULSE: f64 = 1e15;

/// What the critters share. The proxies of walkers are made again on every tick, so they are not saved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedCritters {
    clock: f64,
    score: u64,
    shots: u64,
    sentries: Vec<(BodyId, f64)>,
    /// The index in the scene's list of each critter that waits to respawn, and when it does.
    absent: Vec<(usize, f64)>,
    applied: Vec<Pair>,
    supports: Vec<(Pair, DVec3)>,
    is_sparse: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedCritter {
    origin: Origin,
    position: DVec3,
    velocity: DVec3,
    crushed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Origin {
    /// With its index in the scene's list, by name.
    Listed(usize),
    Shot {
        name: Arc<str>,
        weapon_of: PlanId,
        spared: Vec<BodyId>,
        expires: f64,
    },
}

impl Critters {
    pub fn save(&self) -> SavedCritters {
        SavedCritters {
            clock: self.clock,
            score: self.score,
            shots: self.shots,
            sentries: self.sentries.clone(),
            absent: self.absent.iter().map(|(descriptor, time)| (self.index_of(descriptor), *time)).collect(),
            applied: self.set.applied.iter().copied().collect(),
            supports: self.set.supports.clone(),
            is_sparse: self.set.broad_phase.is_sparse(),
        }
    }

    /// Saves the living critter of this name.
    pub fn save_critter(&self, name: &str) -> SavedCritter {
        let Critter { path, crushed, descriptor, .. } =
            self.set.named(name).expect("each critter's body is in the set");
        let origin = match descriptor.weapon_of {
            Some(weapon_of) => Origin::Shot {
                name: descriptor.name.clone(),
                weapon_of,
                spared: descriptor.spared_bodies.clone(),
                expires: descriptor.expires,
            },
            None => Origin::Listed(self.index_of(descriptor)),
        };
        SavedCritter { origin, position: path.position, velocity: path.velocity, crushed: *crushed }
    }

    pub(super) fn index_of(&self, descriptor: &Descriptor) -> usize {
        self.listed.partition_point(|listed| listed.name < descriptor.name)
    }

    /// Replaces all critters with `living`, each with its id and health. Those ids must be free in the world's table.
    pub fn restore<'a>(
        &mut self,
        world: &mut World,
        walkers: &Walkers,
        saved: &SavedCritters,
        living: impl Iterator<Item = (BodyId, &'a SavedCritter, u32)>,
    ) -> Result<(), Damage> {
        let SavedCritters { clock, score, shots, sentries, absent, applied, supports, is_sparse } = saved;
        let is_valid = is_time(*clock)
            && *score.max(shots) <= MAX_COUNT
            && sentries.iter().all(|&(id, time)| walkers.get(id).is_some() && is_time(time))
            && supports.iter().all(|(_, impulse)| impulse.length() <= MAX_IMPULSE);
        require(is_valid, Damage::Critters)?;

        *self =
            Self { listed: Arc::clone(&self.listed), clock: *clock, score: *score, shots: *shots, ..Self::default() };
        self.add_walkers(world, walkers.iter());
        self.sentries.clone_from(sentries);
        let mut critters = Vec::new();
        // Whether each listed critter has been seen, alive or absent. None may be seen twice.
        let mut is_seen = vec![false; self.listed.len()];
        let mut claim = |index: usize| match is_seen.get_mut(index).map(|seen| std::mem::replace(seen, true)) {
            Some(false) => Ok(&self.listed[index]),
            _ => Err(Damage::Critters),
        };
        for (id, saved, health) in living {
            let mut critter = match &saved.origin {
                Origin::Listed(index) => {
                    let descriptor = claim(*index)?;
                    as_listed(descriptor, descriptor.listing.as_ref().ok_or(Damage::Critters)?)
                }
                Origin::Shot { name, weapon_of, spared, expires } => {
                    require(is_time(*expires) && !self.lists(name), Damage::Critters)?;
                    shot_of(
                        world,
                        walkers.plan(*weapon_of).ok_or(Damage::Critters)?,
                        name.clone(),
                        spared.clone(),
                        *expires,
                    )
                }
            };
            let is_valid = health > 0 && is_vector(saved.position.as_vec3()) && is_velocity(saved.velocity.as_vec3());
            require(is_valid, Damage::Number(id))?;
            critter.path.position = saved.position;
            critter.path.velocity = saved.velocity;
            let critter = Critter { id, health, crushed: saved.crushed, ..critter };
            world.bodies[id] = new_record(&critter);
            critters.push(critter);
        }
        for &(index, time) in absent {
            require(is_time(time), Damage::Critters)?;
            self.absent.push((Arc::clone(claim(index)?), time));
        }

        self.set.add(critters);
        self.set.applied = applied.iter().copied().collect();
        self.set.supports.clone_from(supports);
        self.set.broad_phase = BroadPhase::new(*is_sparse);
        Ok(())
    }
}
