//! Replicas: what a network client is told of the bodies that it does not predict. It is enough to draw them and to
//! bump into them, and not enough to run them.

use std::sync::Arc;

use parry3d::math::{Pose, Vec3};
use serde::{Deserialize, Serialize};

use super::check::{Damage, require};
use super::restore::{add_player, may_follow, remove_player};
use crate::level::ControllerKind;
use crate::sim::walkers::PlanId;
use crate::sim::world::World;
use crate::sim::world::space::owner;
use crate::sim::{BodyId, BodyKind, Hold, Mode, PlayerId, Reference, Simulation};

/// A critter that is this close above a deck is in that deck's frame, in metres.
const RESTING_GAP: f32 = 0.2;

#[derive(Clone, Debug, PartialEq)]
pub struct Replica {
    pub id: BodyId,
    pub identity: Identity,
    pub status: Status,
    /// In the frame of `status.frame`.
    pub pose: Pose,
    /// In the world. It is zero for a body that is fixed to another.
    pub velocity: Vec3,
    /// A vehicle's steering and the turn of its wheels, in radians, and the mean length of its springs, in metres.
    pub wheels: Vec3,
}

/// Which body it is, as far as its id does not say.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Identity {
    /// An NPC, a mount, an item or a vehicle.
    Scene,
    Guest {
        player: PlayerId,
        name: Arc<str>,
    },
    /// A critter, by its index in the scene's list.
    Listed(usize),
    Shot {
        name: Arc<str>,
        weapon_of: PlanId,
    },
}

/// What changes seldom, and is never interpolated. The references of all passengers are a vehicle's table of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub reference: Option<Reference>,
    /// The body that it moves with: what carries it or, in the air, the deck that it left. `None` is the world.
    pub frame: Option<BodyId>,
    pub health: u32,
    pub posture: Posture,
    pub steers: bool,
    pub controller: ControllerKind,
}

/// What a walker's controller shows of itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Posture {
    pub mode: Mode,
    pub grounded: bool,
    pub crouched: bool,
}

impl Replica {
    /// The body that it sits on, or is held by.
    pub fn holder(&self) -> Option<BodyId> {
        self.status.reference.filter(Reference::is_fixed).map(|held| held.to)
    }

    /// The replica of `id`, in a list that is in the order of ids.
    pub fn find(replicas: &[Self], id: BodyId) -> Option<&Self> {
        replicas.binary_search_by_key(&id, |replica| replica.id).ok().map(|index| &replicas[index])
    }
}

impl Simulation {
    /// Every body but the platforms, in the order of ids. `earlier` is what the last call returned.
    pub(crate) fn replicas(&self, earlier: &[Replica]) -> impl Iterator<Item = Replica> {
        let moving = self.world.bodies.iter().filter(|(_, record)| record.kind != BodyKind::Platform);
        moving.map(move |(id, record)| {
            let (body, walker) = (self.describe(id), self.walkers.get(id));
            let last_frame = Replica::find(earlier, id).and_then(|replica| replica.status.frame);
            let frame = self.frame_for(id, last_frame.filter(|_| !body.grounded));
            let identity = match (record.kind, self.roster.player_of(id)) {
                (BodyKind::Critter, _) => self.critters.identity_of(&record.name),
                (_, player) => player.map(|player| Identity::Guest { player, name: record.name.clone() }),
            };
            let status = Status {
                reference: self.world.references.of(id),
                frame,
                health: record.health.unwrap_or_default(),
                posture: Posture {
                    mode: body.mode.unwrap_or_default(),
                    grounded: body.grounded,
                    crouched: body.crouched,
                },
                steers: walker.is_some_and(|walker| walker.steers),
                controller: walker.map(|walker| walker.motor.kind).unwrap_or_default(),
            };
            Replica {
                id,
                identity: identity.unwrap_or(Identity::Scene),
                status,
                pose: frame.map_or(record.pose, |frame| self.world.bodies[frame].pose.inv_mul(&record.pose)),
                velocity: if self.world.references.fixed(id).is_some() { Vec3::ZERO } else { record.velocity },
                wheels: self.vehicles.get(&self.world, id).map(|vehicle| vehicle.wheel_summary()).unwrap_or_default(),
            }
        })
    }

    /// The body that `id` moves with. If it is in the air, it was last in the frame of `left`.
    fn frame_for(&self, id: BodyId, left: Option<BodyId>) -> Option<BodyId> {
        let (world, record) = (&self.world, &self.world.bodies[id]);
        let is_deck = |&deck: &BodyId| {
            world.bodies.get(deck).is_some_and(|deck| matches!(deck.kind, BodyKind::Platform | BodyKind::Vehicle))
        };
        let otherwise = || match record.kind {
            BodyKind::Critter if world.space.has_kinematics() => {
                let depth = self.critters.radius_of(&record.name)? + RESTING_GAP;
                owner(world.space.collider(world.ground_under(record.pose.translation, depth)?.collider))
            }
            BodyKind::Walker | BodyKind::Vehicle => left.filter(is_deck),
            _ => None,
        };
        world.references.carriers(id).next().or_else(otherwise)
    }

    /// Puts every body but the platforms and those that are `predicted` as `replicas` say, and adds and removes players
    /// and critters to match. The replicas are in the order of their ids, and their poses are in the world.
    ///
    /// After an error the simulation is of no use.
    pub(crate) fn replicate(&mut self, replicas: &[Replica], predicted: &[BodyId], score: u64) -> Result<(), Damage> {
        // A player who has left and come back may be in an old replica under another id.
        let is_predicted = |replica: &&Replica| match &replica.identity {
            Identity::Guest { name, .. } if predicted.iter().any(|&id| self.world.name(id) == name) => true,
            _ => predicted.contains(&replica.id),
        };
        let replicas: Vec<&Replica> = replicas.iter().filter(|replica| !is_predicted(replica)).collect();
        self.replicate_players(&replicas, predicted)?;

        let is_critter = |replica: &&Replica| matches!(replica.identity, Identity::Listed(_) | Identity::Shot { .. });
        let critters: Vec<&Replica> = replicas.iter().copied().filter(is_critter).collect();
        self.critters.replicate(&mut self.world, &self.walkers, &critters, score)?;

        let is_movable = |id| self.world.bodies.get(id).is_some_and(|record| record.kind != BodyKind::Platform);
        require(replicas.iter().all(|replica| is_movable(replica.id)), Damage::Bodies)?;
        replicate_references(&mut self.world, &replicas, predicted);
        for replica in &replicas {
            self.replicate_body(replica);
        }
        for replica in &replicas {
            let root = self.world.references.root(replica.id);
            self.world.bodies[replica.id].velocity = self.world.bodies[root].velocity;
        }
        Ok(())
    }

    fn replicate_players(&mut self, replicas: &[&Replica], predicted: &[BodyId]) -> Result<(), Damage> {
        let is_listed = |id| predicted.contains(&id) || replicas.binary_search_by_key(&id, |it| it.id).is_ok();
        for (player, _) in self.roster.iter().filter(|&(_, id)| !is_listed(id)).collect::<Vec<_>>() {
            remove_player(self, player);
        }
        for replica in replicas {
            if let Identity::Guest { player, name } = &replica.identity {
                add_player(self, replica.id, Some(*player), Some(name))?;
            }
        }
        Ok(())
    }

    fn replicate_body(&mut self, &Replica { id, status, pose, velocity, wheels, .. }: &Replica) {
        let record = &mut self.world.bodies[id];
        record.teleport(pose);
        record.velocity = velocity;
        record.health = record.health.map(|_| status.health);
        if record.kind == BodyKind::Vehicle {
            return self.vehicles.replicate(&mut self.world, id, wheels, status.posture.grounded);
        }
        if let Some(walker) = self.walkers.get_mut(id) {
            walker.replicate(&mut self.world, &status);
        }
        self.world.sync_collider(id);
    }
}

/// A reference that does not fit is left out: the replicas are older than what is predicted, and may disagree with it.
fn replicate_references(world: &mut World, replicas: &[&Replica], predicted: &[BodyId]) {
    let is_alive = |world: &World, held: Reference| world.bodies.get(held.to).is_some();
    let mut changed = Vec::new();
    for &&Replica { id, status, .. } in replicas {
        if world.references.of(id) != status.reference.filter(|&held| is_alive(world, held)) {
            world.references.set(id, None);
            changed.extend(status.reference.map(|held| (id, held)));
        }
    }
    for (id, held) in changed {
        let joins_the_predicted = held.is_fixed() && predicted.contains(&held.to);
        let is_cycle = held.hold != Hold::Homing
            && std::iter::once(held.to).chain(world.references.carriers(held.to)).any(|link| link == id);
        if may_follow(world, id, held) && !joins_the_predicted && !is_cycle {
            world.references.set(id, Some(held));
        }
    }
    world.references.update_groups();
}
