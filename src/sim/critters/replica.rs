//! Critters as a network client has them: they are put where the host says, and never run.

use super::Critters;
use super::critter::Critter;
use super::firing::shot_of;
use super::spawning::{as_listed, new_record};
use crate::sim::snapshot::check::{Damage, require};
use crate::sim::snapshot::replica::{Identity, Replica};
use crate::sim::walkers::Walkers;
use crate::sim::world::World;
use crate::sim::{BodyId, PlayerId};

/// No host has had more critters at once than this. It bounds the table of bodies that a client keeps.
const MAX_CRITTER_IDS: usize = 1 << 16;

impl Critters {
    /// What the living critter of this name is.
    pub fn identity_of(&self, name: &str) -> Option<Identity> {
        self.set.named(name).map(|critter| self.identity(critter))
    }

    pub fn radius_of(&self, name: &str) -> Option<f32> {
        self.set.named(name).map(|critter| critter.radius as f32)
    }

    fn identity(&self, Critter { descriptor, .. }: &Critter) -> Identity {
        match descriptor.weapon_of {
            Some(weapon_of) => Identity::Shot { name: descriptor.name.clone(), weapon_of },
            None => Identity::Listed(self.index_of(descriptor)),
        }
    }

    /// Makes the critters those of `replicas`, which are in the order of their ids.
    pub fn replicate(
        &mut self,
        world: &mut World,
        walkers: &Walkers,
        replicas: &[&Replica],
        score: u64,
    ) -> Result<(), Damage> {
        self.score = score;
        let find = |id: BodyId| replicas.binary_search_by_key(&id, |replica| replica.id).ok().map(|at| replicas[at]);
        let is_listed = |critter: &Critter| find(critter.id).is_some_and(|it| it.identity == self.identity(critter));
        let is_unchanged = self.set.critters.len() - self.proxy_count == replicas.len()
            && self.set.critters.iter().all(|critter| critter.walker.is_some() || is_listed(critter));
        if !is_unchanged {
            self.replace_all(world, walkers, replicas)?;
        }
        for critter in &mut self.set.critters {
            if let Some(replica) = find(critter.id) {
                critter.path.position = replica.pose.translation.as_dvec3();
                critter.path.velocity = replica.velocity.as_dvec3();
                critter.health = replica.status.health;
            }
        }
        Ok(())
    }

    fn replace_all(&mut self, world: &mut World, walkers: &Walkers, replicas: &[&Replica]) -> Result<(), Damage> {
        let first = walkers.guest_id(PlayerId::MAX_PLAYERS).index();
        let ids: Vec<BodyId> = replicas.iter().map(|replica| replica.id).collect();
        let end = ids.last().map_or(first, |last| last.index() + 1);
        require(ids.iter().all(|id| (first..first + MAX_CRITTER_IDS).contains(&id.index())), Damage::Bodies)?;

        let new_critter = |replica: &&Replica| {
            let critter = match &replica.identity {
                Identity::Listed(index) => {
                    let descriptor = self.listed.get(*index)?;
                    as_listed(descriptor, descriptor.listing.as_ref()?)
                }
                Identity::Shot { name, weapon_of } => {
                    shot_of(world, walkers.plan(*weapon_of)?, name.clone(), Vec::new(), f64::INFINITY)
                }
                Identity::Scene | Identity::Guest { .. } => return None,
            };
            Some(Critter { id: replica.id, ..critter })
        };
        let critters: Vec<Critter> = replicas.iter().map(new_critter).collect::<Option<_>>().ok_or(Damage::Critters)?;

        for old in self.set.critters.extract_if(.., |critter| critter.walker.is_none()) {
            world.references.set(old.id, None);
        }
        let vacant: Vec<BodyId> = (first..end).map(BodyId::at).filter(|id| ids.binary_search(id).is_err()).collect();
        require(world.bodies.reset_critters(first, &ids, &vacant), Damage::Bodies)?;
        for critter in &critters {
            world.bodies[critter.id] = new_record(critter);
        }
        self.set.add(critters);
        Ok(())
    }
}
