//! Tests of one spot: whether the character fits, what is overhead, and how much room there is to walk.

use std::f32::consts::TAU;

use parry3d::math::Vec3;

use super::query::{Hit, SolidQuery};
use crate::level::Character;
use crate::trig;

/// The directions in which the surroundings are looked at.
const DIRECTIONS: usize = 12;
/// The strides taken in each direction. Each is as long as the character is wide.
const STRIDES: usize = 6;
/// The room that the character needs, as a multiple of its radius.
const CLEARANCE: f32 = 1.15;
/// Surfaces closer than this, in metres, are at one height: above `f32` rounding at 100 km.
pub const SAME_HEIGHT: f32 = 0.02;
/// A surface whose normal has less than this of Y is a wall; one whose normal has less than this sideways is flat.
const UPRIGHT: f32 = 0.05;
/// Nobody starts on ground that is steeper than this, in degrees, whatever they can climb.
const STEEPEST_START: f32 = 60.0;
/// Keeps a ramp of exactly the greatest slope walkable in spite of rounding, in degrees.
const SLOPE_SLACK: f32 = 0.1;
/// The most gaps in the stack of balls that stands for a character, however thin that is.
const MOST_GAPS: f32 = 32.0;
/// The floors under a spot that are looked at, to tell whether it is on a roof.
const FLOORS_BELOW: usize = 4;
/// The least openness of ground that is worth starting on: about that of a corridor 2 m wide.
const ROOMY: f32 = 0.45;

/// What is over a spot.
#[derive(Clone, Copy, PartialEq)]
pub enum Cover {
    Sky,
    Ceiling,
    /// Either a room whose faces all point outward, or a block that was modelled without a bottom.
    Uncertain,
    /// The spot is inside a solid, or under the ground.
    Buried,
}

/// How far the character can walk from a spot.
pub struct FreeSpace {
    /// From 0, enclosed, to 1, free in every direction.
    pub openness: f32,
    pub ends: Vec<Vec3>,
}

pub struct SpotTester<'a> {
    query: &'a SolidQuery<'a>,
    character: &'a Character,
    /// The least Y of a walkable normal.
    min_normal_y: f32,
}

impl<'a> SpotTester<'a> {
    pub fn new(query: &'a SolidQuery<'a>, character: &'a Character) -> Self {
        Self {
            query,
            character,
            min_normal_y: trig::cos((character.max_slope.min(STEEPEST_START) + SLOPE_SLACK).to_radians()),
        }
    }

    /// Triangles are two-sided, so ground that faces down is walkable too.
    pub fn is_walkable(&self, normal: Vec3) -> bool {
        normal.y.abs() >= self.min_normal_y
    }

    /// Whether the character, as a stack of balls, touches nothing but the ground.
    pub fn fits(&self, spot: &Hit) -> bool {
        let Character { radius, height, .. } = *self.character;
        let wide = radius * CLEARANCE;
        let lowest = wide / spot.normal.y.abs() + SAME_HEIGHT;
        let highest = (height - wide + SAME_HEIGHT).max(lowest);
        let gaps = ((highest - lowest) / (radius / 2.0)).ceil().clamp(1.0, MOST_GAPS);
        let centre = |ball: usize| spot.point + Vec3::Y * (lowest + (highest - lowest) * ball as f32 / gaps);
        (0..=gaps as usize).all(|ball| self.query.is_clear(centre(ball), wide))
    }

    /// From inside a solid or under terrain, one sees only the backs of faces. In a room one sees fronts as well.
    pub fn cover(&self, spot: &Hit) -> Cover {
        let column = self.query.column(spot.point, f32::INFINITY, f32::INFINITY);
        let (below, above) = column.split_at(column.partition_point(|hit| hit.point.y <= spot.point.y + SAME_HEIGHT));
        let Some(ceiling) = above.first() else { return Cover::Sky };
        // Where one solid stands on another, the lower one's top and the upper one's bottom are at one height.
        let mut overhead = above.iter().take_while(|hit| hit.point.y <= ceiling.point.y + SAME_HEIGHT);
        if overhead.all(|hit| hit.normal.y < 0.0) {
            return Cover::Ceiling;
        }
        let waist = spot.point + Vec3::Y * self.character.height / 2.0;
        let seen: Vec<Hit> = directions().filter_map(|direction| self.query.cast(waist, direction, f32::MAX)).collect();
        let fronts = seen.iter().filter(|hit| hit.normal.dot(hit.point - waist) < 0.0).count();
        let has_bottom = below.iter().map(|hit| hit.normal.y.signum()).sum::<f32>() <= 0.0;
        let walled = seen.iter().filter(|hit| hit.normal.y.abs() < UPRIGHT).count() >= DIRECTIONS * 3 / 4;
        let flat_ceiling = ceiling.normal.with_y(0.0).length() < UPRIGHT;
        if fronts >= DIRECTIONS / 4 {
            Cover::Ceiling
        } else if walled && flat_ceiling && !has_bottom {
            Cover::Uncertain
        } else {
            Cover::Buried
        }
    }

    pub fn is_under_sky(&self, feet: Vec3) -> bool {
        self.query.column(feet, -SAME_HEIGHT, f32::INFINITY).is_empty()
    }

    /// Whether there are walls on nearly every side. Under the sky they must be upright, so that a valley has none.
    pub fn is_walled(&self, feet: Vec3) -> bool {
        let (waist, is_roofed) = (feet + Vec3::Y * self.character.height / 2.0, !self.is_under_sky(feet));
        let is_wall = |hit: Hit| is_roofed || hit.normal.y.abs() < UPRIGHT;
        let mut gaps =
            directions().filter(|&direction| !self.query.cast(waist, direction, f32::MAX).is_some_and(is_wall));
        gaps.nth(DIRECTIONS / 6).is_none()
    }

    pub fn is_roomy(&self, feet: Vec3) -> bool {
        self.free_space(feet).openness >= ROOMY
    }

    /// Whether one could also stand somewhere straight below a point.
    pub fn has_room_below(&self, point: Vec3) -> bool {
        let column = self.query.column(point, f32::INFINITY, -self.character.height);
        let mut floors = column.iter().rev().filter(|hit| self.is_walkable(hit.normal)).take(FLOORS_BELOW);
        floors.any(|floor| self.cover(floor) != Cover::Buried)
    }

    /// Takes a few strides in every direction.
    pub fn free_space(&self, start: Vec3) -> FreeSpace {
        let mut space = FreeSpace { openness: 0.0, ends: Vec::new() };
        for direction in directions() {
            let path = std::iter::successors(Some(start), |&feet| self.stride(feet, direction));
            let (strides, end) = path.take(STRIDES + 1).enumerate().last().unwrap_or((0, start));
            // The first stride counts most: a wall right beside the spot is worse than one across the room.
            space.openness += (strides as f32 / STRIDES as f32).sqrt() / DIRECTIONS as f32;
            space.ends.push(end);
        }
        space
    }

    fn stride(&self, feet: Vec3, direction: Vec3) -> Option<Vec3> {
        let length = 2.0 * self.character.radius;
        if self.query.is_over_budget()
            || self.query.cast(feet + Vec3::Y * self.character.height / 2.0, direction, length).is_some()
        {
            return None;
        }
        let reach = self.character.step_height.max(length / 2.0);
        let ground = self.query.column(feet + direction * length, reach, self.character.height).pop()?;
        (ground.point.y - feet.y <= reach && self.is_walkable(ground.normal)).then_some(ground.point)
    }
}

/// Evenly around the compass, but off the axes and diagonals, along which a ray would run down a seam.
fn directions() -> impl Iterator<Item = Vec3> {
    (0..DIRECTIONS).map(|index| {
        let (sin, cos) = trig::sin_cos((index as f32 + 0.25) * TAU / DIRECTIONS as f32);
        Vec3::new(cos, 0.0, sin)
    })
}
