//! Being carried, pushed and crushed, for the two controllers that take the world to be still.

use parry3d::math::Vec3;
use rapier3d::prelude::{QueryFilter, QueryFilterFlags};

use super::mover::Surroundings;
use super::overlap::{Feeler, Hull, Overlap, Place, TOUCH};

/// How often one piece of a move is pushed out of its deepest overlap. A corner takes three.
const MOST_PUSHES: usize = 6;

/// An overlap under this is rounding, in metres.
const GRAZE: f32 = 0.000_05;

/// A crushed walker is free again at an overlap under this, in metres. It is less than what crushes, so that one crush
/// is not told twice.
const RELEASE: f32 = TOUCH / 4.0;

/// A contact whose normal rises by more than this, 45°, lifts. A steeper one shoves.
const LIFTS: f32 = std::f32::consts::FRAC_1_SQRT_2;

/// A ceiling whose normal leans by less than this, about 15°, cannot squeeze a walker out sideways.
const SQUEEZES: f32 = 0.25;

/// What a walker remembers of the moving bodies around it.
#[derive(Clone, Copy, Default)]
pub(super) struct Drift {
    /// That of its ground or, in the air, of the ground that it left.
    pub velocity: Vec3,
    /// It has no room, and stays where it is.
    pub crushed: bool,
}

impl Drift {
    /// How far the moving bodies take a walker during a tick. They pass through the lowest `legs` metres of its hull.
    pub fn follow(
        &mut self,
        around: &Surroundings,
        hull: Hull,
        legs: f32,
        feet: Vec3,
        grounded: bool,
        seconds: f32,
    ) -> Vec3 {
        let Surroundings { space, filter, carrier, .. } = *around;
        if !space.has_movers() {
            return Vec3::ZERO;
        }
        let unsupported = if grounded { Vec3::ZERO } else { self.velocity * seconds };
        let carrier = carrier.filter(|carrier| carrier.collider.is_some_and(|deck| space.collider(deck).is_enabled()));
        let wish = carrier.map_or(unsupported, |carrier| carrier.carries(feet));
        let reach = space.fastest_near(hull.bounds(feet), filter, seconds);
        let feeler = Feeler { space, filter, hull, reach };

        let way = if self.crushed && is_pinned(feeler, feet) {
            None
        } else if wish == Vec3::ZERO && reach == 0.0 {
            Some(Vec3::ZERO)
        } else {
            solve(Feeler { hull: hull.above(legs), ..feeler }, feet, wish, grounded, carrier.is_some())
        };
        self.crushed = way.is_none();
        let way = way.unwrap_or_default();
        self.velocity = if grounded { wish } else { way.with_y(0.0) }.clamp_length_max(way.length()) / seconds;
        way
    }
}

/// Whether a moving body is still inside a crushed walker.
fn is_pinned(feeler: Feeler, feet: Vec3) -> bool {
    let movers = Feeler { filter: QueryFilter { flags: QueryFilterFlags::EXCLUDE_FIXED, ..feeler.filter }, ..feeler };
    movers.deepest(None, Place::now(feet)).is_some_and(|overlap| overlap.depth > RELEASE)
}

/// The move nearest to `wish`, made in step with the moving bodies. `None` if they leave no room.
fn solve(feeler: Feeler, feet: Vec3, wish: Vec3, grounded: bool, carried: bool) -> Option<Vec3> {
    let pieces = feeler.hull.pieces(wish.length() + feeler.reach);
    let (mut from, mut way) = (Place { feet, share: 0.0 }, Vec3::ZERO);
    for piece in 1..=pieces {
        let place = |way: Vec3| Place { feet: feet + way, share: piece as f32 / pieces as f32 };
        let obstacle = |way: Vec3| feeler.deepest(Some(from), place(way)).filter(|overlap| overlap.depth > GRAZE);
        let (mut tried, mut forced) = (way + wish / pieces as f32, carried);
        let mut left = obstacle(tried);
        for _ in 0..MOST_PUSHES {
            let Some(overlap) = left else { break };
            forced |= overlap.with_mover;
            tried += way_out(overlap, grounded);
            left = obstacle(tried);
        }
        match left.filter(|overlap| overlap.depth > TOUCH) {
            Some(_) if forced => return None,
            Some(_) => {}
            None => way = tried,
        }
        from = place(way);
    }
    Some(way)
}

/// A walker on the ground is lifted or shoved along it, and never pressed into it.
fn way_out(Overlap { normal, depth, .. }: Overlap, grounded: bool) -> Vec3 {
    if normal.y > LIFTS {
        Vec3::Y * (depth / normal.y)
    } else if grounded {
        level_way_out(normal, depth).unwrap_or_default()
    } else {
        normal * depth
    }
}

/// The level move that ends an overlap, unless that is with a floor or a ceiling.
pub(super) fn level_way_out(normal: Vec3, depth: f32) -> Option<Vec3> {
    let level = normal.with_y(0.0);
    (level.length() > SQUEEZES).then(|| level * (depth / level.length_squared()))
}
