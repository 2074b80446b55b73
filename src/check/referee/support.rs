//! Whether `grounded` is right, both when it is true and when it is false.

use super::geometry::{Bounds, UP, UPRIGHT, Vector, horizontal};
use super::terrain::{Capsule, Contact};
use super::{FaultKind, Motion};

/// A character this close to walkable ground, in metres, cannot claim to be off it.
const RESTING: f64 = 0.001;

/// The edge of a step may be this far above the ball's equator and still hold it, as the Y of its normal.
const EQUATOR: f64 = -0.02;

/// Ground must be this far beyond or below an edge to be other ground than the edge's own, in metres.
const APART: f64 = 0.001;

/// A step's riser is followed for at most this many step heights, horizontally.
const LONGEST_RISER: f64 = 8.0;

/// What the referee remembers of the ground.
#[derive(Clone, Copy, Debug, Default)]
pub struct Support {
    /// The least and the greatest height that the last walkable contact can have had. It may lie between two frames.
    footing: Option<(f64, f64)>,
    was_resting: bool,
}

impl Support {
    pub fn judge(&mut self, motion: &Motion, could_jump: bool) -> Option<FaultKind> {
        if !motion.checks_support {
            return None;
        }
        let rest = motion.contacts.iter().find(|contact| {
            contact.gap + motion.f32_spacing <= RESTING
                && contact.normal.y >= motion.body.surely_walkable
                && contact.is_on_face()
        });
        let was_resting = std::mem::replace(&mut self.was_resting, rest.is_some());
        if motion.grounded {
            return self.judge_grounded(motion);
        }
        // A jump may skim up a slope, or be stopped by a ceiling before it leaves the floor.
        // One that slides down a steep face may take a few short ticks to close the last gap.
        let is_closing = motion.to.y < motion.from.y - motion.f32_spacing;
        let rest = rest.filter(|_| was_resting && !could_jump && !is_closing && motion.velocity.y <= 0.0)?;
        Some(FaultKind::FalselyAirborne { slope: slope_of(rest) })
    }

    fn judge_grounded(&mut self, motion: &Motion) -> Option<FaultKind> {
        let (body, touch) = (motion.body, motion.body.touch + motion.f32_spacing);
        if body.stands_on_a_point() {
            let feet = Capsule { bottom: motion.to, length: 0.0, radius: 0.0 };
            return motion
                .terrain
                .contacts(feet, touch)
                .is_empty()
                .then_some(FaultKind::FalselyGrounded { slope: None });
        }
        let touches = || motion.contacts.iter().filter(|contact| contact.gap <= touch);
        let tolerance = motion.f32_spacing / body.radius;
        let below = || touches().filter(|contact| contact.normal.y >= EQUATOR - tolerance);
        let Some(flattest) = below().max_by(|a, b| a.normal.y.total_cmp(&b.normal.y)) else {
            return Some(FaultKind::FalselyGrounded { slope: None });
        };

        let is_wedged = || {
            let normals: Vec<_> = touches().map(|touch| touch.normal).collect();
            slope_between(&normals) >= body.perhaps_walkable - tolerance
        };
        if flattest.normal.y >= body.perhaps_walkable - tolerance {
            self.footing = Some((flattest.point.y, flattest.point.y));
            return None;
        }
        let (low, high) = self.footing_before(motion);
        if is_wedged() {
            // It may also be on a step, beside a wall.
            self.footing = Some((motion.to.y, high.clamp(motion.to.y, motion.to.y + body.radius)));
        } else {
            self.footing = Some((low, high));
            if !below().any(|contact| is_step(motion, contact, (low, high))) {
                return Some(FaultKind::FalselyGrounded { slope: Some(slope_of(flattest)) });
            }
        }
        None
    }

    /// The footing, allowing for ground that was stood on during this tick and left again.
    fn footing_before(&self, motion: &Motion) -> (f64, f64) {
        let (body, distance) = (motion.body, horizontal(motion.to - motion.from).norm());
        let highest = motion.from.y.max(motion.to.y) + body.radius * (1.0 - body.perhaps_walkable);
        if !motion.was_grounded {
            return (motion.from.y.min(motion.to.y), highest);
        }
        let near = motion.terrain.contacts(body.full_capsule(motion.from, true), distance + body.touch);
        let (low, high) = self.footing.unwrap_or_else(|| {
            // Nothing is known of the time before the first frame.
            let touches: Vec<_> = near.iter().filter(|near| near.gap <= body.touch).map(|near| near.normal).collect();
            let was_held_up = slope_between(&touches) >= body.perhaps_walkable;
            if was_held_up { (motion.from.y, motion.from.y) } else { (f64::INFINITY, f64::NEG_INFINITY) }
        });
        // Rolling on over an edge makes the contact with it walkable.
        let could_be_walkable = |contact: &&Contact| {
            let run = (body.radius + contact.gap) * horizontal(contact.normal).norm();
            contact.normal.y > 0.0 && run - distance <= body.radius * body.perhaps_walkable * body.gradient
        };
        let reached = near.iter().filter(could_be_walkable).map(|contact| contact.point.y + distance * body.gradient);
        (low, reached.fold(high, |high, reached| high.max(reached.min(highest))))
    }
}

/// Whether a steep contact is part of a step: walkable ground lies at its foot. If not, it is a cliff or a hillside.
fn is_step(motion: &Motion, contact: &Contact, (low, high): (f64, f64)) -> bool {
    let (body, edge) = (motion.body, contact.point);
    let step = body.step_height + body.touch + motion.f32_spacing;
    // A wall holds nothing up.
    if contact.face.y < UPRIGHT && contact.is_on_face() {
        return false;
    }
    let mut found = (low + APART..=high + step).contains(&edge.y);

    let outward = horizontal(contact.normal).normalize();
    let reach = 2.0 * body.radius + step / body.gradient.max(1.0 / LONGEST_RISER);
    motion.terrain.search(&Bounds::around(edge, edge, reach + step), &mut |ground| {
        let over_ground = (edge.y - ground.bounds.max[1]).min(ground.height_of(edge) / ground.normal.y);
        if !found && ground.normal.y >= body.perhaps_walkable && over_ground <= step {
            let foot = ground.nearest_to_point(edge + outward * body.radius) - edge;
            let is_other_ground = foot.dot(&outward) > APART || foot.y < -APART;
            found = is_other_ground && foot.y <= step && horizontal(foot).norm() <= reach;
        }
    });
    found
}

/// The cosine of the effective slope of a wedge of steep faces: that of the steepest direction in which gravity can
/// still slide along them.
fn slope_between(normals: &[Vector]) -> f64 {
    /// A slide that enters a face by less than this fraction of its length runs along it.
    const ALONG: f64 = 1e-9;
    let on_faces = normals.iter().map(|normal| normal * normal.y - UP);
    let creases = normals.iter().flat_map(|a| normals.iter().filter_map(move |b| a.cross(b).try_normalize(ALONG)));
    let slides = on_faces.chain(creases.map(|crease| crease * -crease.y)).chain([-UP]);
    let possible = slides.filter(|slide| normals.iter().all(|normal| slide.dot(normal) >= -ALONG));
    (1.0 - possible.map(|slide| slide.norm_squared()).fold(0.0, f64::max)).max(0.0).sqrt()
}

fn slope_of(contact: &Contact) -> f64 {
    contact.normal.y.clamp(-1.0, 1.0).acos().to_degrees()
}
