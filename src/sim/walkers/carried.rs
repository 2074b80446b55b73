//! A walker's part in being carried and pushed. The mover solves that for all three controllers.

use parry3d::math::Vec3;
use parry3d::query::Ray;
use rapier3d::prelude::{QueryFilter, QueryFilterFlags};
use serde::{Deserialize, Serialize};

use super::Walker;
use super::motor::{Motor, MotorState};
use crate::controller::mover::{Deck, Hull, Proxy};
use crate::controller::pushing::{PassiveMove, Room};
use crate::controller::sweep::{self, Cache};
use crate::controller::tolerance::{OVERLAP, TOUCH};
use crate::controller::{Capsule, Neighbour};
use crate::level::ControllerKind;
use crate::sim::BodyId;
use crate::sim::world::World;
use crate::sim::world::space::is_wall;

/// What a walker remembers of moving bodies, on the two controllers that assume a static world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PassiveMotion {
    /// The velocity of its ground or, in the air, of the ground that it left.
    pub velocity: Vec3,
    /// It has no room, and stays where it is.
    pub crushed: bool,
    /// It has run out of room in this tick, which has yet to report that.
    #[serde(skip)]
    pub is_newly_crushed: bool,
}

impl Motor {
    /// Whether it must be carried even if no platform or vehicle is near.
    pub fn is_restless(&self) -> bool {
        match &self.state {
            MotorState::Sweep(state) => state.is_crushed() || state.is_drifting(),
            MotorState::Ray { passive, .. } | MotorState::Rapier { passive, .. } => {
                *passive != PassiveMotion::default()
            }
            MotorState::Custom(_) => false,
        }
    }

    /// Its state after `deck` has carried it, and its `neighbours` and the colliders that pass `filter` have pushed it.
    pub fn carry(
        &self,
        world: &World,
        cache: &mut Cache,
        filter: QueryFilter,
        neighbours: &[Neighbour],
        riders: &[Capsule],
        deck: Option<BodyId>,
    ) -> (MotorState, PassiveMove) {
        let (space, seconds, controller) = (&world.space, world.seconds(), &self.controllers.sweep);
        let around = self.world(space, space.queries(filter));
        let around = around.with_neighbours(neighbours).with_riders(riders);
        let deck = deck.and_then(|deck| world.bodies[deck].collider);
        let deck = deck.map(|collider| Deck { collider, before: space.start_pose(space.collider(collider)) });

        let mut moved = self.state;
        let motion = match &mut moved {
            MotorState::Sweep(state) => {
                let own = state
                    .deck()
                    .filter(|ground| space.get(ground.collider).is_some_and(|it| is_wall(ground.collider, it)));
                let motion;
                (*state, motion) = controller.for_riders(riders).carry(&around, cache, *state, own.or(deck), seconds);
                motion
            }
            MotorState::Rapier { state, passive } => {
                let proxy = Proxy::new(controller, around, cache, self.hull(), state.feet());
                let proxy = proxy.standing(state.is_grounded()).crushed(passive.crushed);
                let motion = proxy.carry(deck, passive.velocity * seconds, seconds);
                state.displace(motion.shift, 0.0);
                passive.take_velocity(&motion, seconds);
                motion
            }
            MotorState::Ray { state, passive, .. } => {
                let motion = if passive.crushed {
                    self.wait_for_room(world, cache, filter, riders)
                } else {
                    let hull = self.solid_part(around, cache, state.feet, seconds);
                    let below = || world.ground_under(state.feet + Vec3::Y * (self.hull().top / 2.0), f32::MAX);
                    let floor = (!state.is_grounded()).then(|| below().map_or(f32::MIN, |ground| ground.point.y));
                    let proxy = Proxy::new(controller, around, cache, hull, state.feet).standing(true).above(floor);
                    proxy.carry(deck, Vec3::ZERO, seconds)
                };
                state.feet += motion.shift;
                passive.take_velocity(&motion, seconds);
                motion
            }
            // Following a platform is part of its own tick.
            MotorState::Custom(_) => PassiveMove::default(),
        };
        (moved, motion)
    }

    /// The part of its capsule that it keeps clear when it is at `feet`, as the world was `seconds` ago.
    ///
    /// A ray walker's legs pass through whatever it could step onto. It can also walk its head or its knees into
    /// things, and then only the ball inside its waist is solid.
    pub(super) fn solid_part(&self, around: sweep::World, cache: &mut Cache, feet: Vec3, seconds: f32) -> Hull {
        if !matches!(self.state, MotorState::Ray { .. }) {
            return self.hull();
        }
        let legless = self.legless();
        let is_clear = Proxy::new(&self.controllers.sweep, around, cache, legless, feet).was_clear(OVERLAP, seconds);
        if is_clear { legless } else { self.waist() }
    }

    /// The part of its capsule that others meet. A ray walker's legs stop for nothing, so they must push nobody.
    pub(super) fn collider_hull(&self) -> Hull {
        if self.kind == ControllerKind::Ray { self.legless() } else { self.hull() }
    }

    fn legless(&self) -> Hull {
        self.hull().above(self.controllers.ray.step_height.min(self.waist().bottom))
    }

    /// The largest ball inside the ray controller's waist.
    pub(super) fn waist(&self) -> Hull {
        let Hull { radius, top, .. } = self.hull();
        let (middle, radius) = (top / 2.0, radius.min(top / 8.0));
        Hull { radius, bottom: middle - radius, top: middle + radius }
    }

    /// A crushed ray walker is free once no platform or vehicle is in it. As it cannot fall, it is then set down on a
    /// deck that has gone on from under its feet.
    fn wait_for_room(&self, world: &World, cache: &mut Cache, filter: QueryFilter, riders: &[Capsule]) -> PassiveMove {
        let (space, feet) = (&world.space, self.feet());
        let kinematics =
            sweep::World::new(space.queries(QueryFilter { flags: QueryFilterFlags::EXCLUDE_FIXED, ..filter }));
        let mut proxy = Proxy::new(&self.controllers.sweep, kinematics.with_riders(riders), cache, self.hull(), feet);
        let mut motion = PassiveMove::waiting(proxy.is_clear(OVERLAP));
        let (down, depth) = (Ray::new(feet + Vec3::Y * TOUCH, Vec3::NEG_Y), space.max_speed * world.seconds() + TOUCH);
        if let Some((_, hit)) = space.cast_ray(down, depth, QueryFilter::new().predicate(&is_wall))
            && motion.room == Room::Free
            && hit.time_of_impact > self.controllers.ray.step_height
        {
            motion.shift = down.point_at(hit.time_of_impact) - feet;
        }
        motion
    }
}

impl PassiveMotion {
    fn take_velocity(&mut self, motion: &PassiveMove, seconds: f32) {
        let offset = if motion.is_airborne { motion.shift.with_y(0.0) } else { motion.wish };
        self.velocity = offset.clamp_length_max(motion.shift.length()) / seconds;
    }

    fn set_crushed(&mut self, is_crushed: bool) {
        self.is_newly_crushed = is_crushed && !self.crushed;
        self.crushed = is_crushed;
        if is_crushed {
            self.velocity = Vec3::ZERO;
        }
    }
}

impl Walker {
    /// Takes on the `state` from [`Motor::carry`]. Its own move comes later in the tick, and reports what happened.
    pub fn finish_carry(&mut self, world: &mut World, mut state: MotorState, is_crushed: bool) {
        match &mut state {
            MotorState::Sweep(state) => state.set_crushed(is_crushed),
            MotorState::Ray { passive, .. } | MotorState::Rapier { passive, .. } => passive.set_crushed(is_crushed),
            MotorState::Custom(_) => {}
        }
        self.motor.state = state;
        world.bodies[self.id].pose.translation = self.motor.feet();
        world.sync_collider(self.id);
    }
}
