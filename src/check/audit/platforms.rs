//! How the audit treats platforms. Bots do not ride them, but must not take a lift shaft for a trap or a hole.

use std::f32::consts::TAU;

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::Vec3;

use super::params::BotParams;
use super::query::LevelQuery;
use crate::level::Platform;
use crate::sim::Simulation;

/// Ground is looked for in this many directions around a deck.
const DIRECTIONS: u32 = 16;

/// The most positions along their paths at which landings are searched for, for all platforms together.
const MOST_STOPS: usize = 10_000;

pub struct Platforms {
    /// Ground that one can step onto from a deck, somewhere along its path.
    pub landings: Vec<Vec3>,
    /// The space that each leg of each path takes.
    legs: Vec<Aabb>,
}

impl Platforms {
    pub fn new(platforms: &[Platform], simulation: &Simulation, params: &BotParams) -> Self {
        let (query, mut landings, mut legs) = (LevelQuery::of(simulation), Vec::new(), Vec::new());
        let most_stops = MOST_STOPS / platforms.iter().map(|platform| platform.path.len()).sum::<usize>().max(1);
        for platform in platforms {
            let deck = platform.shape.compute_local_aabb();
            let across = deck.half_extents().with_y(0.0).length() + params.radius;
            let ends = platform.path.iter().skip(1).chain(platform.path.last());
            for (&from, &to) in platform.path.iter().zip(ends) {
                let stops = ((from.distance(to) / params.height * 2.0) as usize).min(most_stops) + 1;
                for stop in 0..stops {
                    let top = from.lerp(to, stop as f32 / stops as f32) + Vec3::Y * deck.maxs.y;
                    landings.extend(landings_around(top, deck.half_extents(), platform.yaw, &query, params));
                }
                let room = Vec3::new(across, deck.half_extents().y + params.height, across);
                legs.push(Aabb::from_half_extents(from, room).merged(&Aabb::from_half_extents(to, room)));
            }
        }
        Self { landings, legs }
    }

    /// Whether a platform may pass by `point`.
    pub fn may_pass(&self, point: Vec3) -> bool {
        self.legs.iter().any(|leg| leg.contains_local_point(point))
    }
}

/// The ground just beyond the edge of a deck, within half of the character's height of its `top`.
fn landings_around(top: Vec3, half: Vec3, yaw: f32, query: &LevelQuery, params: &BotParams) -> Vec<Vec3> {
    let waist = top + Vec3::Y * params.height / 2.0;
    let landing = |index: u32| {
        let direction = Vec3::X.rotate_y(index as f32 * TAU / DIRECTIONS as f32);
        let beyond = direction / direction.abs().max_element() * (half + 2.0 * params.radius);
        let over = waist + beyond.rotate_y(yaw.to_radians());
        let ground = query.below(over, params.height).filter(|ground| ground.slope() <= params.max_slope)?;
        (!query.is_blocked(waist, over) && query.has_room(ground.point, params)).then_some(ground.point)
    };
    (0..DIRECTIONS).filter_map(landing).collect()
}
