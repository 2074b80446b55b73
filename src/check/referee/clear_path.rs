//! Whether a character that has stalled had a clear path: straight on, along a wall, or up a step.

use nalgebra::Rotation3;

use super::Motion;
use super::geometry::{UP, Vector};
use super::terrain::{Capsule, Contact, depth};

/// The directions that are tried, in degrees from the wish. At 60°, a slide still has half of the wished speed.
const TURNS: [f64; 9] = [0.0, 15.0, -15.0, 30.0, -30.0, 45.0, -45.0, 60.0, -60.0];

/// A path is tested at these distances, as fractions of the radius. They start close, so that nothing thin is skipped.
const LOOK_AHEAD: [f64; 6] = [0.004, 0.015, 0.05, 0.1, 0.15, 0.2];

/// A place that overlaps by less than this is clear, in metres.
const CLEAR: f64 = 0.000_01;

/// A step this close to the limit, in metres, may be refused.
const STEP_TOLERANCE: f64 = 0.005;

/// Finds the height of a step to a millionth of the limit.
const BISECTIONS: u32 = 20;

/// How far above an edge a face that rises from it is looked for, in metres.
const COVER: f64 = 0.002;

/// The angle between the wish and a clear way, in degrees, if there is one.
pub fn find(motion: &Motion) -> Option<f64> {
    let search = Search { motion, tolerance: depth(motion.contacts).min(motion.body.touch) + CLEAR };
    let touches = motion.contacts.iter().filter(|contact| contact.gap <= motion.body.touch + motion.f32_spacing);
    let is_ground = |contact: &&Contact| {
        contact.normal.y >= motion.body.surely_walkable && !motion.contacts.iter().any(|other| other.hides(contact))
    };
    let walkable = touches.filter(is_ground);
    let ground = walkable.min_by(|a, b| a.point.y.total_cmp(&b.point.y));

    let stride = motion.wish.normalize() * motion.body.radius;
    let is_clear = |turn: &f64| {
        let stride = Rotation3::from_axis_angle(&Vector::y_axis(), turn.to_radians()) * stride;
        LOOK_AHEAD.iter().all(|&fraction| search.can_reach(stride * fraction, ground))
    };
    TURNS.into_iter().find(is_clear).map(f64::abs)
}

/// The horizontal move `step`, raised or lowered onto the plane of the ground.
fn along_ground(step: Vector, ground: Option<&Contact>) -> Vector {
    step - UP * ground.map_or(0.0, |ground| step.dot(&ground.normal) / ground.normal.y)
}

struct Search<'a> {
    motion: &'a Motion<'a>,
    tolerance: f64,
}

impl Search<'_> {
    /// Whether the character fits after the horizontal move `step`, on the plane of its ground or on a step above that.
    fn can_reach(&self, step: Vector, ground: Option<&Contact>) -> bool {
        let along = along_ground(step, ground);
        self.fits(along) || ground.is_some_and(|ground| self.can_step_up(along, ground))
    }

    /// The lowest clear place between `blocked` and `clear`, which is straight above it.
    fn lowest_fit(&self, mut blocked: Vector, mut clear: Vector) -> Vector {
        for _ in 0..BISECTIONS {
            let middle = (blocked + clear) / 2.0;
            if self.fits(middle) {
                clear = middle;
            } else {
                blocked = middle;
            }
        }
        clear
    }

    fn can_step_up(&self, along: Vector, ground: &Contact) -> bool {
        let body = self.motion.body;
        let above = along + UP * body.step_height.min(body.radius + self.capsule_length());
        if !self.fits(above) {
            return false;
        }
        let on_step = self.lowest_fit(along, above);
        // No step may be higher than the capsule less half its radius.
        let step_height = body.step_height.min(1.5 * body.radius + self.capsule_length());
        let is_tread = |contact: &Contact| {
            contact.gap < CLEAR - self.tolerance
                && contact.face.y >= body.surely_walkable
                && contact.normal.y > 0.0
                && contact.point.y - ground.point.y <= step_height - STEP_TOLERANCE - self.motion.f32_spacing
                && !self.is_covered(contact)
        };
        self.fits(UP * on_step.y.max(0.0)) && self.contacts(on_step).iter().any(is_tread)
    }

    /// Whether a steep face rises from the edge at `contact`. The lower edge of a tilted box is like that: it is part of a
    /// gentle face, but that face is the box's underside.
    fn is_covered(&self, contact: &Contact) -> bool {
        let just_above = Capsule { bottom: contact.point + UP * COVER, length: 0.0, radius: COVER };
        let rises_from_edge = |other: &Contact| {
            other.face.y < self.motion.body.surely_walkable && other.point.y > contact.point.y + COVER / 10.0
        };
        self.motion.terrain.contacts(just_above, 0.0).iter().any(rises_from_edge)
    }

    fn fits(&self, offset: Vector) -> bool {
        depth(&self.contacts(offset)) <= self.tolerance
    }

    fn contacts(&self, offset: Vector) -> Vec<Contact> {
        self.motion
            .terrain
            .contacts(self.motion.body.full_capsule(self.motion.to + offset, self.motion.command.crouch), CLEAR)
    }

    fn capsule_length(&self) -> f64 {
        self.motion.body.full_capsule(self.motion.to, self.motion.command.crouch).length
    }
}
