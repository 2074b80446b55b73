//! Looks along a heading for ground that is worth a jump, so that bots do not jump at every wall and off every edge.

use parry3d::math::Vec3;

use crate::check::audit::bot::LEAP;
use crate::check::audit::params::{BotParams, WALK};
use crate::check::audit::query::{CLEARANCE, Hit};
use crate::check::audit::world::BotWorld;

/// The ground is looked at every radius, and farther off at every such fraction of the distance.
const SPREAD: f32 = 0.125;

/// At most this many surfaces above each other are looked at.
const MOST_STOREYS: usize = 8;

/// No more air jumps than this are counted on.
const MOST_AIR_JUMPS: u32 = 8;

/// A surface whose normal has less Y than this is a wall, on which nobody lands.
const WALL: f32 = 0.15;

/// The space that a jump may reach. It errs on the large side.
#[derive(Clone, Copy)]
pub struct Reach {
    /// The highest ledge, in metres above the feet.
    rise: f32,
    /// How far the bot gets before it has to fall below that, and how far at the most.
    level_range: f32,
    range: f32,
    /// Whether a wall leads higher still.
    climbs_walls: bool,
}

impl Reach {
    /// Of stepping off, with no jump.
    pub fn of_a_step(params: &BotParams) -> Self {
        Self::of_jumps(0, 0.0, params.step_height, params)
    }

    /// Of one jump, and a mantle.
    pub fn of_a_jump(params: &BotParams) -> Self {
        Self::of_jumps(1, 0.0, params.mantle_height, params)
    }

    /// Of all that the bot can do in the air.
    pub fn of_all_moves(params: &BotParams) -> Self {
        let jumps = 1 + params.air_jumps.min(MOST_AIR_JUMPS);
        Self {
            climbs_walls: params.can_wall_jump,
            ..Self::of_jumps(jumps, params.dash_length, params.mantle_height, params)
        }
    }

    /// The same reach, from a start that is up to so many metres `farther` on, and `higher`.
    pub fn extended(self, farther: f32, higher: f32) -> Self {
        Self { rise: self.rise + higher, level_range: self.level_range + farther, range: self.range + farther, ..self }
    }

    fn of_jumps(jumps: u32, dash: f32, catch: f32, params: &BotParams) -> Self {
        let (jumps, time_up) = (jumps as f32, params.jump_speed / params.gravity);
        let start = WALK * params.spacing + params.radius + dash;
        let level_range = start + params.speed * time_up * (2.0 * jumps - 1.0).max(0.0);
        let range = start + params.speed * LEAP * jumps.max(1.0);
        let rise = jumps * params.jump_height() + catch.max(params.step_height).max(params.radius);
        Self { rise, level_range, range, climbs_walls: false }
    }

    /// The highest ledge that is this far off.
    pub fn rise_at(&self, distance: f32, params: &BotParams) -> f32 {
        let seconds_falling = (distance - self.level_range).max(0.0) / params.speed;
        self.rise - params.gravity * seconds_falling * seconds_falling / 2.0
    }

    /// Whether a place at this `offset` from the feet is in reach, with no wall to help.
    pub fn includes(&self, offset: Vec3, params: &BotParams) -> bool {
        let distance = offset.with_y(0.0).length();
        distance <= self.range && offset.y <= self.rise_at(distance, params)
    }

    /// The nearest ground along `heading` that `is_wanted`, has room, and is in sight from above `feet`.
    ///
    /// `phase`, from 0 to 1, shifts the places that are looked at.
    pub fn find(
        &self,
        feet: Vec3,
        heading: Vec3,
        phase: f32,
        world: &BotWorld,
        is_wanted: impl Fn(&Hit) -> bool,
    ) -> Option<Hit> {
        let BotWorld { params, query, level, .. } = world;
        let knee = feet + Vec3::Y * params.knee();
        let sky = (level.bounds.maxs.y - feet.y).max(0.0) + params.height;
        let headroom = query.obstacle(knee, Vec3::Y, sky).map_or(sky, |roof| roof.distance - CLEARANCE);
        let to_wall = |rise: f32| {
            let wall = query.obstacle(knee + Vec3::Y * rise.min(headroom), heading, self.range);
            wall.map_or(f32::INFINITY, |wall| wall.distance)
        };
        // Nothing is looked for far behind a wall that is in the way at every height.
        let walls = [0.0, self.rise / 2.0, self.rise].map(to_wall);
        let range = self.range.min(walls.into_iter().fold(0.0, f32::max) + 3.0 * params.radius);
        let wall_to_climb = if self.climbs_walls && walls[1] <= self.level_range { walls[1] } else { f32::INFINITY };

        let is_in_sight = |ground: &Hit| {
            let height = knee.y.max(ground.point.y + params.knee());
            let (over_start, over_ground) = (feet.with_y(height), ground.point.with_y(height));
            let is_clear = |lift: f32| {
                height + lift - knee.y <= headroom
                    && !query.is_blocked(over_start + Vec3::Y * lift, over_ground + Vec3::Y * lift)
                    && !query.is_blocked(over_ground + Vec3::Y * lift, ground.point + Vec3::Y * CLEARANCE)
            };
            is_clear(0.0)
                || is_clear((knee.y + self.rise - height).min(knee.y + headroom - height - CLEARANCE).max(0.0))
        };
        let can_land_on = |ground: &Hit| {
            ground.normal.y > WALL && (!params.is_walkable(ground.normal.y) || query.has_room(ground.point))
        };
        let mut distance = phase * params.radius;
        while distance <= range {
            let is_over_the_wall = distance > wall_to_climb && distance < wall_to_climb + 3.0 * params.radius;
            let rise = if is_over_the_wall { headroom } else { self.rise_at(distance, params).min(headroom) };
            let mut eye = feet + heading * distance + Vec3::Y * rise;
            for _ in 0..MOST_STOREYS {
                let Some(ground) = query.below(eye, f32::MAX) else { break };
                if is_wanted(&ground) && is_in_sight(&ground) && can_land_on(&ground) {
                    return Some(ground);
                }
                if ground.point.y < knee.y {
                    break;
                }
                eye = ground.point - Vec3::Y * CLEARANCE;
            }
            distance += params.radius.max(SPREAD * distance);
        }
        None
    }
}
