//! Measures what has stopped a bot, and says whether it is a fault.
//!
//! Walls, ledges and steep slopes are there to stop the player. A snag is what looks as if it was meant to be passed.

use parry3d::math::Vec3;

use super::finding::{Cause, Span, Symptom};
use super::graph::SpotGraph;
use super::params::BotParams;
use super::query::{CLEARANCE, Contact, Hit};
use super::world::BotWorld;

/// A gap or a step that misses by less than this many radii was probably meant to be passed: 4 cm for the built-in figure.
const NEAR_MISS: f32 = 0.4 / 3.0;

/// A gap that misses by up to this many radii is a fault too, unless there is a way round of at most this many cells.
pub const WIDEST_MISS: f32 = 0.35;
const SHORT_DETOUR: usize = 18;

/// In a flight of stairs, a riser of up to this many step heights is a fault. A higher one is a ledge.
const HIGHEST_RISER: f32 = 1.5;

/// The shortest and the longest tread of a flight, in radii, and the lowest riser, in step heights.
const SHORTEST_TREAD: f32 = 0.5;
const LONGEST_TREAD: f32 = 5.5;
const LOWEST_RISER: f32 = 0.5;

/// The ground is followed in steps of this many radii.
const PITCH: f32 = 0.1;

/// A tread has at least this much Y in its normal: it slopes by under 10°.
const LEVEL: f32 = 0.985;

/// A length that is over a limit by less than this may be rounding, in metres.
const ROUNDING: f32 = 0.001;

/// Two contacts are the sides of a gap if their normals are opposite to within 25°: the cosine of that angle.
const OPPOSITE: f32 = 0.9;

/// Walls have less Y than this in their normals, and floors and ceilings more than that.
const WALL: f32 = 0.5;
const FLOOR: f32 = 0.7;

/// A player who pushes at a wall expects to slide no more than this far from the wish, in degrees.
pub const WIDEST_SLIDE: f32 = 45.0;

/// A rise in the ground.
struct Riser {
    /// How far along the way it is.
    distance: f32,
    before: Hit,
    after: Hit,
}

impl Riser {
    fn height(&self) -> f32 {
        self.after.point.y - self.before.point.y
    }
}

/// The step ahead of a bot that is stopped `at` a place, if it is a little too high.
pub fn high_step(at: Vec3, heading: Vec3, world: &BotWorld) -> Option<Symptom> {
    let BotParams { radius, step_height, .. } = world.params;
    let first = risers(at, heading, radius * (1.0 + 3.0 * PITCH), world).into_iter().next()?;
    let height = first.height();
    if height <= step_height + ROUNDING || height > HIGHEST_RISER * step_height {
        return None;
    }
    // The side of a ramp or of a staircase has every height somewhere, but only for a short way.
    let is_as_high_beside = |side: f32| {
        let eye = first.after.point + (heading / 2.0 + heading.cross(Vec3::Y) * side) * radius + Vec3::Y * step_height;
        world
            .query
            .below(eye, 2.0 * step_height)
            .is_some_and(|top| (top.point.y - first.after.point.y).abs() <= CLEARANCE)
    };
    let is_level = first.before.normal.y >= LEVEL && first.after.normal.y >= LEVEL;
    if !(is_level && is_as_high_beside(1.0) && is_as_high_beside(-1.0) && world.query.has_room(first.after.point)) {
        return None;
    }
    let tread = LONGEST_TREAD * radius;
    let is_alike = |rise: f32| (LOWEST_RISER * step_height..=HIGHEST_RISER * step_height).contains(&rise);
    let next_step = [(first.after, 1.0), (first.before, -1.0)].into_iter().find_map(|(from, way)| {
        let next = risers(from.point, heading * way, tread, world).into_iter().next()?;
        // The back of a bench is a rise too, but has no tread on top.
        let eye = next.after.point + heading * way * SHORTEST_TREAD * radius + Vec3::Y * step_height;
        let top = world.query.below(eye, step_height + 3.0 * CLEARANCE)?;
        let is_a_step = next.distance >= SHORTEST_TREAD * radius && is_alike(next.height() * way);
        (is_a_step && top.normal.y >= LEVEL).then_some(next.before.point)
    });
    let riser = Span::upward(first.before.point, height);
    (next_step.is_some() || height <= step_height + NEAR_MISS * radius + ROUNDING)
        .then_some(Symptom { at, cause: Cause::HighStep { riser, next_step } })
}

/// Follows the ground for a `length` from `feet`, as far as a wall or a drop, and lists where it jumps up or down.
fn risers(feet: Vec3, heading: Vec3, length: f32, BotWorld { params, query, .. }: &BotWorld) -> Vec<Riser> {
    let (pitch, lift) = (PITCH * params.radius, Vec3::Y * 2.0 * params.step_height);
    let mut risers = Vec::new();
    let Some(mut before) = query.below(feet + lift, 2.0 * lift.y) else { return risers };
    for step in 1..=(length / pitch) as u32 {
        let eye = before.point + lift + heading * pitch;
        let after = query.below(eye, 2.0 * lift.y).filter(|_| !query.is_blocked(before.point + lift, eye));
        let Some(after) = after else { break };
        if (after.point.y - before.point.y).abs() > LOWEST_RISER * params.step_height {
            risers.push(Riser { distance: step as f32 * pitch, before, after });
        }
        before = after;
    }
    risers
}

/// The tightest place on the `path` that a smaller character took from `at`, if it is between two walls or under a roof.
pub fn tight_gap(at: Vec3, path: &[Vec3], BotWorld { params, query, .. }: &BotWorld) -> Option<Symptom> {
    let beyond = *path.last()?;
    let mut gaps = Vec::new();
    for &feet in path {
        let contacts = query.contacts(feet, WIDEST_MISS * params.radius);
        for (a, b) in contacts.iter().flat_map(|a| contacts.iter().map(move |b| (a, b))) {
            if a.normal.y.abs() < WALL && b.normal.y.abs() < WALL && a.normal.dot(b.normal) < -OPPOSITE {
                let y = a.point.y.max(b.point.y);
                let width = Span(a.point.with_y(y), b.point.with_y(y));
                gaps.push((2.0 * params.radius - width.length(), Cause::Narrow { width, beyond }));
            }
        }
        // On a slope the body needs more than its height between floor and roof, so the overlaps are measured instead.
        let overlap = |side: f32| {
            let faces = contacts.iter().filter(|contact| contact.normal.y * side > FLOOR);
            faces
                .map(|contact| (-contact.gap / contact.normal.y.abs(), contact.point))
                .max_by(|a, b| a.0.total_cmp(&b.0))
        };
        if let (Some((into_floor, _)), Some((into_roof, roof))) = (overlap(1.0), overlap(-1.0)) {
            let miss = into_floor + into_roof;
            gaps.push((miss, Cause::Low { height: Span(roof - Vec3::Y * (params.height - miss), roof), beyond }));
        }
    }
    // Of a passage that is equally tight all along, the mouth is shown.
    let tightest = gaps.iter().map(|gap| gap.0).fold(0.0, f32::max);
    let (miss, cause) = gaps.into_iter().find(|gap| gap.0 >= tightest - ROUNDING)?;
    // A passage has a floor before it, and room behind it.
    let has_floor =
        |feet: Vec3| query.below(feet + Vec3::Y * params.radius, params.radius + params.step_height).is_some();
    let is_a_passage = has_floor(at) && has_floor(beyond) && query.has_room(beyond);
    let leads_somewhere = miss <= NEAR_MISS * params.radius + ROUNDING || is_a_passage;
    (miss > 0.0 && miss <= WIDEST_MISS * params.radius && leads_somewhere).then_some(Symptom { at, cause })
}

/// Whether a symptom is a gap that is plainly too small, beside a way round it: such as that between a crate and a wall.
pub fn is_harmless(symptom: &Symptom, graph: &SpotGraph, params: &BotParams) -> bool {
    let (miss, beyond) = match symptom.cause {
        Cause::Narrow { width, beyond } => (2.0 * params.radius - width.length(), beyond),
        Cause::Low { height, beyond } => (params.height - height.length(), beyond),
        _ => return false,
    };
    miss > NEAR_MISS * params.radius + ROUNDING && graph.is_a_short_walk(symptom.at, beyond, SHORT_DETOUR)
}

/// What a bot has caught on, `at` a place from which the referee saw a clear way.
pub fn catch(at: Vec3, heading: Vec3, world: &BotWorld) -> Option<Symptom> {
    let in_the_way = |contact: &Contact| -contact.normal.dot(heading);
    let obstacle = obstacles(at, world).into_iter().max_by(|a, b| in_the_way(a).total_cmp(&in_the_way(b)))?;
    let is_a_steep_slope = obstacle.is_on_face && obstacle.normal.y > CLEARANCE;
    let floor = world.query.footing(at);
    let height = Span(obstacle.point.with_y(floor.min(obstacle.point.y)), obstacle.point);
    // The side of every ramp is about a step high somewhere. Whether it is taken just there is no matter.
    let is_at_the_step_limit = (height.length() - world.params.step_height).abs() <= NEAR_MISS * world.params.radius;
    (!is_a_steep_slope && !is_at_the_step_limit)
        .then_some(Symptom { at, cause: Cause::Catch { height, is_edge: !obstacle.is_on_face } })
}

/// Whether some way within `WIDEST_SLIDE` of `heading` may be open. In a corner or at a wall, none is.
pub fn may_go_on(at: Vec3, heading: Vec3, world: &BotWorld) -> bool {
    let mut walls = obstacles(at, world);
    walls.retain(|wall| wall.point.y > at.y + world.params.step_height || wall.is_on_face && wall.normal.y > CLEARANCE);
    let mut ways = (-3..=3).map(|third| heading.rotate_y((WIDEST_SLIDE * third as f32 / 3.0).to_radians()));
    ways.any(|way| walls.iter().all(|wall| wall.normal.dot(way) > -CLEARANCE))
}

/// The normals of the two obstacles that a bot `at` a place is between, if there are two.
pub fn corner(at: Vec3, world: &BotWorld) -> Option<[Vec3; 2]> {
    let obstacles = obstacles(at, world);
    let pairs = obstacles.iter().flat_map(|a| obstacles.iter().map(|b| [a.normal, b.normal]));
    pairs.min_by(|[a, b], [c, d]| a.dot(*b).total_cmp(&c.dot(*d))).filter(|[a, b]| a.dot(*b) < OPPOSITE)
}

/// What a bot touches, but for walkable ground. The reach is wider than any controller's skin.
pub fn obstacles(at: Vec3, BotWorld { params, query, .. }: &BotWorld) -> Vec<Contact> {
    let mut contacts = query.contacts(at, 3.0 * CLEARANCE);
    contacts.retain(|contact| !params.is_walkable(contact.normal.y));
    contacts
}
