//! Walkers' weapons. A shot is a bullet that starts at the eyes.

use std::sync::Arc;

use parry3d::math::Vec3;

use super::Kind;
use super::critter::{Critter, Nature, Targets};
use crate::sim::body::{upright, yaw_toward};
use crate::sim::{BodyId, BodyKind, Event, EventKind, Hold, Simulation, saddle};

impl Simulation {
    pub(super) fn fire_weapons(&mut self) {
        let aim = |id: BodyId| {
            let facing = self.bodies[id].pose.rotation * Vec3::NEG_Z;
            (id, self.walkers[id.index()].command.aim.and_then(Vec3::try_normalize).unwrap_or(facing))
        };
        let mut volley: Vec<(BodyId, Vec3)> = self.shooters().map(aim).collect();
        volley.extend((0..self.critters.sentries.len()).filter_map(|sentry| self.take_aim(sentry)));
        let shots = volley.into_iter().map(|(shooter, direction)| self.shot(shooter, direction)).collect();
        self.admit(shots);
    }

    /// A walker that fires by itself watches the nearest of its targets, and fires when it has reloaded.
    fn take_aim(&mut self, sentry: usize) -> Option<(BodyId, Vec3)> {
        let (id, ready) = self.critters.sentries[sentry];
        let (weapon, eyes) = (&self.walkers[id.index()].plan.weapon, self.eyes_of(id));
        let targets = weapon.targets.iter().flatten().filter_map(|name| self.critters.world.named(name));
        let in_sight = targets.filter(|target| target.id != id && self.is_visible(target.id));
        let offsets = in_sight.map(|target| (self.mark_on(target.id) - eyes, self.bodies[target.id].velocity));
        let in_range = offsets.filter(|(offset, _)| offset.length() <= weapon.range);
        let (offset, velocity) = in_range.min_by(|a, b| a.0.length().total_cmp(&b.0.length()))?;
        let direction = lead(offset, velocity, weapon.speed).try_normalize()?;
        let reloaded = self.critters.clock + f64::from(weapon.every?);

        let walker = &mut self.walkers[id.index()];
        if walker.command.walk == Vec3::ZERO && self.references.followers_of(self.references.root(id)).is_empty() {
            walker.yaw = yaw_toward(direction);
            self.bodies[id].pose = upright(self.bodies[id].pose.translation, walker.yaw);
        }
        (self.critters.is_past(ready) && self.may_fire(id)).then(|| {
            self.critters.sentries[sentry].1 = reloaded;
            (id, direction)
        })
    }

    /// Where to aim at a body. For a walker it is the head, which a mount does not hide.
    fn mark_on(&self, id: BodyId) -> Vec3 {
        let to_head = (self.bodies[id].kind == BodyKind::Walker).then(|| self.capsule(id).half_height());
        self.centre_of(id) + Vec3::Y * to_head.unwrap_or_default()
    }

    /// A new shot, and the name of what it homes on.
    fn shot(&mut self, shooter: BodyId, direction: Vec3) -> (Critter, Option<String>) {
        let name = self.name_for_shot(shooter);
        self.events.push(Event::between(EventKind::Fired, &self.bodies[shooter].name, &name));

        let (weapon, bullet) = (&self.walkers[shooter.index()].plan.weapon, Kind::bullet());
        let spared_bodies = self.spared_by(shooter);
        let nature = Nature {
            targets: weapon.targets.as_deref().map_or(Targets::Everyone, Targets::named),
            spared_walls: spared_bodies.iter().filter_map(|&id| self.bodies[id].collider).collect(),
            spared_bodies,
            colour: weapon.colour.unwrap_or(bullet.colour),
            expires: self.critters.clock + f64::from(weapon.lifetime),
            ..Nature::new(name, bullet)
        };
        let (radius, inverse_mass) = (weapon.radius.into(), 1.0 / f64::from(weapon.mass));
        let mut shot = Critter { radius, inverse_mass, falls: weapon.falls, ..Critter::new(BodyId::default(), nature) };
        // It goes where it is aimed, and a shooter who is fast does not overtake it.
        let speed = weapon.speed + self.bodies[shooter].velocity.dot(direction).max(0.0);
        (shot.path.position, shot.path.velocity) = (self.eyes_of(shooter).as_dvec3(), (direction * speed).as_dvec3());
        (shot, weapon.homing.clone())
    }

    /// The shooter, all that it rides, and what any of those hold.
    fn spared_by(&self, shooter: BodyId) -> Vec<BodyId> {
        let chain = saddle::spared_by_shot(shooter.index(), &self.references.holders(self.walkers.len()));
        let chain: Vec<BodyId> = chain.into_iter().map(BodyId::at).collect();
        let is_held = |&id: &BodyId| {
            self.references.of(id).is_some_and(|held| held.hold == Hold::Hand && chain.contains(&held.to))
        };
        self.references.moving_order().iter().copied().filter(is_held).chain(chain.iter().copied()).collect()
    }

    fn name_for_shot(&mut self, shooter: BodyId) -> Arc<str> {
        loop {
            self.critters.shots += 1;
            let name = format!("{}/shot#{}", self.bodies[shooter].name, self.critters.shots);
            if self.find_quickly(&name).is_none() {
                return name.into();
            }
        }
    }
}

/// The way for a shot of this `speed` to meet what is at `offset` and keeps its `velocity`, or else straight at it.
fn lead(offset: Vec3, velocity: Vec3, speed: f32) -> Vec3 {
    // The shot matches the motion across the line of sight, and spends the rest of its speed along it.
    let sight = offset.normalize_or_zero();
    let across = velocity.reject_from_normalized(sight);
    let along = speed * speed - across.length_squared();
    if along > 0.0 { across + sight * along.sqrt() } else { offset }
}
