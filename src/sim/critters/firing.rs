//! Walkers' weapons. A shot is a bullet that starts at the eyes.

use std::sync::Arc;

use parry3d::math::Vec3;

use super::critter::{Critter, Descriptor, Targets};
use super::system::centre_of;
use super::{Critters, Kind};
use crate::level::PLAYER;
use crate::sim::walkers::{Plan, Walker, Walkers};
use crate::sim::world::World;
use crate::sim::world::bodies::{standing, up_of, yaw_toward};
use crate::sim::{BodyId, Event, EventKind, Hold, saddle};

impl Critters {
    pub(super) fn fire_weapons(&mut self, world: &mut World, walkers: &mut Walkers) {
        let aim = |walker: &Walker| {
            let facing = world.bodies[walker.id].pose.rotation * Vec3::NEG_Z;
            (walker.id, walker.command.aim.and_then(Vec3::try_normalize).unwrap_or(facing))
        };
        let firing = walkers.pressing(|command| command.fire).into_iter().filter(|&id| world.may_fire(id));
        let shooters = firing.filter_map(|id| walkers.get(id));
        let mut volley: Vec<(BodyId, Vec3)> = shooters.map(aim).collect();
        volley.extend((0..self.sentries.len()).filter_map(|sentry| self.aim_sentry(world, walkers, sentry)));
        let shots = volley.into_iter().map(|(id, direction)| self.new_shot(world, walkers, id, direction)).collect();
        self.spawn(world, shots);
    }

    /// Turns a sentry to the nearest of its targets. If it has reloaded, returns it and the direction of its shot.
    fn aim_sentry(&mut self, world: &mut World, walkers: &mut Walkers, sentry: usize) -> Option<(BodyId, Vec3)> {
        let (id, ready) = self.sentries[sentry];
        let (weapon, eyes) = (&walkers[id].plan.weapon, walkers[id].eyes(world));
        let targets = weapon.targets.iter().flatten().flat_map(|name| {
            let players = walkers.players().take_while(move |_| name == PLAYER).map(|player| player.id);
            players.chain(self.set.named(name).map(|target| target.id))
        });
        let in_sight = targets.filter(|&target| target != id && world.is_visible(target));
        let offsets = in_sight.map(|target| (aim_point(world, walkers, target) - eyes, world.bodies[target].velocity));
        let in_range = offsets.filter(|(offset, _)| offset.length() <= weapon.range);
        let (offset, velocity) = in_range.min_by(|a, b| a.0.length().total_cmp(&b.0.length()))?;
        let direction = lead(offset, velocity, weapon.speed).try_normalize()?;
        let reloaded = self.clock + f64::from(weapon.every?);

        let walker = &mut walkers[id];
        if walker.command.walk == Vec3::ZERO && world.references.followers_of(world.references.root(id)).is_empty() {
            let basis = walker.motor.basis();
            walker.yaw = yaw_toward(basis.to_local(direction));
            world.bodies[id].pose = standing(world.bodies[id].pose.translation, walker.yaw, basis);
        }
        (self.is_past(ready) && world.may_fire(id)).then(|| {
            self.sentries[sentry].1 = reloaded;
            (id, direction)
        })
    }

    /// A new shot, and the name of what it homes on.
    fn new_shot(
        &mut self,
        world: &mut World,
        walkers: &Walkers,
        shooter: BodyId,
        direction: Vec3,
    ) -> (Critter, Option<String>) {
        let name = self.name_for_shot(world, shooter);
        world.events.push(Event::between(EventKind::Fired, world.name(shooter), &name));

        let weapon = &walkers[shooter].plan.weapon;
        let expires = self.clock + f64::from(weapon.lifetime);
        let mut shot = shot_of(world, &walkers[shooter].plan, name, spared_by(world, walkers, shooter), expires);
        // It goes where it is aimed, and a shooter who is fast does not overtake it.
        let speed = weapon.speed + world.bodies[shooter].velocity.dot(direction).max(0.0);
        shot.path.position = walkers[shooter].eyes(world).as_dvec3();
        shot.path.velocity = (direction * speed).as_dvec3();
        (shot, weapon.homing.clone())
    }

    fn name_for_shot(&mut self, world: &World, shooter: BodyId) -> Arc<str> {
        loop {
            self.shots += 1;
            let name = format!("{}/shot#{}", world.name(shooter), self.shots);
            if self.find_body(world, &name).is_none() {
                return name.into();
            }
        }
    }
}

/// A shot of the weapon of `plan`, at rest at the origin.
pub(super) fn shot_of(world: &World, plan: &Plan, name: Arc<str>, spared_bodies: Vec<BodyId>, expires: f64) -> Critter {
    let (weapon, bullet) = (&plan.weapon, Kind::bullet());
    let descriptor = Descriptor {
        targets: weapon.targets.as_deref().map_or(Targets::Everyone, Targets::named),
        spared_walls: spared_bodies.iter().filter_map(|&id| world.bodies.get(id)?.collider).collect(),
        spared_bodies,
        colour: weapon.colour.unwrap_or(bullet.colour),
        weapon_of: Some(plan.id),
        expires,
        ..Descriptor::new(name, bullet)
    };
    let (radius, inverse_mass) = (weapon.radius.into(), 1.0 / f64::from(weapon.mass));
    Critter { radius, inverse_mass, falls: weapon.falls, ..Critter::new(BodyId::default(), descriptor) }
}

/// Where to aim at a body. For a walker it is the head, which a mount does not hide.
fn aim_point(world: &World, walkers: &Walkers, id: BodyId) -> Vec3 {
    let to_head = walkers.get(id).map(|walker| walker.capsule(world).half_height());
    centre_of(world, walkers, id) + up_of(&world.bodies[id].pose) * to_head.unwrap_or_default()
}

/// The shooter, all that it rides, and what any of those hold.
fn spared_by(world: &World, walkers: &Walkers, shooter: BodyId) -> Vec<BodyId> {
    let references = &world.references;
    let holders = references.holders(walkers.of_scene().len().max(shooter.index() + 1));
    let chain: Vec<BodyId> = saddle::spared_by_shot(shooter.index(), &holders).into_iter().map(BodyId::at).collect();
    let is_held =
        |&id: &BodyId| references.of(id).is_some_and(|held| held.hold == Hold::Hand && chain.contains(&held.to));
    references.moving_order().iter().copied().filter(is_held).chain(chain.iter().copied()).collect()
}

/// The direction for a shot of this `speed` to meet what is at `offset` and keeps its `velocity`, or else straight at it.
fn lead(offset: Vec3, velocity: Vec3, speed: f32) -> Vec3 {
    // The shot matches the motion across the line of sight, and spends the rest of its speed along it.
    let sight = offset.normalize_or_zero();
    let across = velocity.reject_from_normalized(sight);
    let along = speed * speed - across.length_squared();
    if along > 0.0 { across + sight * along.sqrt() } else { offset }
}
