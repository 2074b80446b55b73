//! Slipping off a perch. A capsule that is pressed into a pocket of steep faces may climb one, walk off it and slide
//! back. No local test tells that from a useful fall, so the capsule tries, and does not slip twice in the same place.

use parry3d::math::Vec3;

use super::Mover;
use super::candidate::Candidate;
#[cfg(feature = "serde")]
use crate::controller::checked;

/// Two slips are in the same place if they start within this fraction of the radius.
const SAME_PLACE: f32 = 0.5;

/// Two slips go the same way if the cosine of their angle is above this: 60°.
const SAME_WAY: f32 = 0.5;

/// A slip is forgotten once the capsule is this many radii away, beyond the height of a step.
const FORGET_DISTANCE: f32 = 2.0;

/// The last walk off a perch, or off the ground beside an obstacle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Slip {
    /// Where the feet were.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::vector"))]
    from: Vec3,
    /// The horizontal move.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::vector"))]
    step: Vec3,
}

impl Mover<'_> {
    /// The slip that the move to `target` is, if it leaves the ground among obstacles.
    pub(super) fn slip_to(&self, target: &Candidate) -> Option<Slip> {
        let leaves_ground = self.is_grounded() && target.ground.is_none();
        let may_slide_back = leaves_ground && (self.is_perched() || !target.obstacles.is_empty());
        may_slide_back.then(|| Slip { from: self.feet(), step: target.feet.with_y(0.0) })
    }

    /// Whether the capsule has made this slip before, and has lost more than half of it again.
    pub(super) fn has_tried(&self, slip: &Slip) -> bool {
        self.body.slip.is_some_and(|last| {
            let gained = self.to_local(slip.from - last.from);
            gained.length() < SAME_PLACE * self.settings.radius
                && gained.dot(last.step) < last.step.length_squared() / 2.0
                && last.step.dot(slip.step) > SAME_WAY * last.step.length() * slip.step.length()
        })
    }

    /// Forgets the last slip when the capsule stops, turns back, jumps, is carried or gets away.
    #[inline(always)]
    pub(super) fn forget_old_slip(&mut self) {
        let Some(slip) = self.body.slip else { return };
        let is_far =
            slip.from.distance(self.feet()) > FORGET_DISTANCE * self.settings.radius + self.limits().step_height;
        if is_far || self.body.walk.dot(slip.step) <= 0.0 || self.body.passive.y > 0.0 || self.ride.is_some() {
            self.body.slip = None;
        }
    }

    /// Whether the capsule stands on an edge, a steep face or a wedge, and not on a walkable face.
    #[inline]
    pub(super) fn is_perched(&self) -> bool {
        self.ground().is_some_and(|ground| {
            ground.is_wedged() || ground.local_normal.dot(ground.footing.slope) < super::contact::SAME_SURFACE
        })
    }
}
