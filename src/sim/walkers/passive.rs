//! Being carried, pushed and crushed, for the two controllers that assume a static world.

use parry3d::math::Vec3;
use rapier3d::prelude::{QueryFilter, QueryFilterFlags};
use serde::{Deserialize, Serialize};

use super::motor::Surroundings;
use crate::sim::world::overlap::{Hull, Overlap, OverlapQuery, TOUCH, Waypoint};

/// How often one substep of a move is pushed out of its deepest overlap. A corner takes three.
const MAX_PUSHES: usize = 6;

/// An overlap under this is rounding, in metres.
const ROUNDING: f32 = 0.000_05;

/// A crushed walker is free again at an overlap under this, in metres. It is less than what crushes, so that one crush
/// gives one event.
const RELEASE: f32 = TOUCH / 4.0;

/// A contact lifts a walker if the Y of its normal is above this: a slope under 45°. A steeper one pushes it sideways.
const MIN_LIFT_NORMAL_Y: f32 = std::f32::consts::FRAC_1_SQRT_2;

/// A ceiling whose normal leans by less than this, about 15°, cannot squeeze a walker out sideways.
const MIN_SIDEWAYS_NORMAL: f32 = 0.25;

/// What a walker remembers of the moving bodies around it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PassiveMotion {
    /// The velocity of its ground or, in the air, of the ground that it left.
    pub velocity: Vec3,
    /// It has no room, and stays where it is.
    pub crushed: bool,
}

impl PassiveMotion {
    /// How far the moving bodies take a walker during a tick. They pass through the lowest `legs` metres of its hull.
    pub fn advance(
        &mut self,
        around: &Surroundings,
        hull: Hull,
        legs: f32,
        feet: Vec3,
        grounded: bool,
        seconds: f32,
    ) -> Vec3 {
        let Surroundings { space, filter, carrier, .. } = *around;
        if !space.has_kinematics() {
            return Vec3::ZERO;
        }
        let unsupported = if grounded { Vec3::ZERO } else { self.velocity * seconds };
        let carrier = carrier.filter(|carrier| carrier.collider.is_some_and(|deck| space.collider(deck).is_enabled()));
        let wish = carrier.map_or(unsupported, |carrier| carrier.displacement_at(feet));
        let reach = space.max_travel_near(hull.bounds(feet), filter, seconds);
        let query = OverlapQuery { space, filter, hull, reach };

        let shift = if self.crushed && is_pinned(query, feet) {
            None
        } else if wish == Vec3::ZERO && reach == 0.0 {
            Some(Vec3::ZERO)
        } else {
            solve(OverlapQuery { hull: hull.above(legs), ..query }, feet, wish, grounded, carrier.is_some())
        };
        self.crushed = shift.is_none();
        let shift = shift.unwrap_or_default();
        self.velocity = if grounded { wish } else { shift.with_y(0.0) }.clamp_length_max(shift.length()) / seconds;
        shift
    }
}

/// Whether a moving body is still inside a crushed walker.
fn is_pinned(query: OverlapQuery, feet: Vec3) -> bool {
    let kinematics =
        OverlapQuery { filter: QueryFilter { flags: QueryFilterFlags::EXCLUDE_FIXED, ..query.filter }, ..query };
    kinematics.deepest(None, Waypoint::at_end(feet)).is_some_and(|overlap| overlap.depth > RELEASE)
}

/// The move nearest to `wish`, made in step with the moving bodies. `None` if they leave no room.
fn solve(query: OverlapQuery, feet: Vec3, wish: Vec3, grounded: bool, carried: bool) -> Option<Vec3> {
    let substeps = query.hull.substeps(wish.length() + query.reach);
    let (mut from, mut shift) = (Waypoint { feet, fraction: 0.0 }, Vec3::ZERO);
    for substep in 1..=substeps {
        let waypoint = |shift: Vec3| Waypoint { feet: feet + shift, fraction: substep as f32 / substeps as f32 };
        let obstacle =
            |shift: Vec3| query.deepest(Some(from), waypoint(shift)).filter(|overlap| overlap.depth > ROUNDING);
        let (mut tried, mut forced) = (shift + wish / substeps as f32, carried);
        let mut remaining = obstacle(tried);
        for _ in 0..MAX_PUSHES {
            let Some(overlap) = remaining else { break };
            forced |= overlap.is_kinematic;
            tried += push_out(overlap, grounded);
            remaining = obstacle(tried);
        }
        match remaining.filter(|overlap| overlap.depth > TOUCH) {
            Some(_) if forced => return None,
            Some(_) => {}
            None => shift = tried,
        }
        from = waypoint(shift);
    }
    Some(shift)
}

/// A walker on the ground is lifted or pushed along it, and never pressed into it.
fn push_out(Overlap { normal, depth, .. }: Overlap, grounded: bool) -> Vec3 {
    if normal.y > MIN_LIFT_NORMAL_Y {
        Vec3::Y * (depth / normal.y)
    } else if grounded {
        horizontal_push_out(normal, depth).unwrap_or_default()
    } else {
        normal * depth
    }
}

/// The horizontal move that ends an overlap, unless that is with a floor or a ceiling.
pub fn horizontal_push_out(normal: Vec3, depth: f32) -> Option<Vec3> {
    let horizontal = normal.with_y(0.0);
    (horizontal.length() > MIN_SIDEWAYS_NORMAL).then(|| horizontal * (depth / horizontal.length_squared()))
}
