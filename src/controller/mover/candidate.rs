//! From a horizontal move to a candidate position for the feet.

use std::ops::Range;

use parry3d::math::Vec3;

use super::Mover;
use super::body::{Footing, Ground, GroundKind};
use super::contact::SAME_SURFACE;
use crate::controller::collision::tolerance::{ROUNDING, TOUCH};
use crate::controller::collision::{Primitive, Support};

/// How the feet may follow the ground during one solve, and what that solve has met.
#[derive(Clone, Copy)]
pub struct StepOptions {
    /// The normal of the ground at the start.
    pub slope: Vec3,
    pub wedged: bool,
    pub may_snap_down: bool,
    pub may_step_up: bool,
    /// Whether the feet go on down the slope where the ground ends, and not horizontally.
    pub keeps_descending: bool,
    /// Whether an obstacle was a ceiling, or was met on top of a step.
    pub met_obstacle_above: bool,
    /// Whether an obstacle was anything but a flat, vertical face.
    pub met_more_than_walls: bool,
}

impl StepOptions {
    pub fn on(ground: Option<Ground>) -> Self {
        let (slope, wedged) = ground.map_or((Vec3::Y, false), |ground| (ground.local_normal, ground.is_wedged()));
        Self {
            slope,
            wedged,
            may_snap_down: !wedged,
            may_step_up: true,
            keeps_descending: false,
            met_obstacle_above: false,
            met_more_than_walls: false,
        }
    }

    /// Stays low: a step with no room on top is a wall, and a slope may lead under a ceiling.
    pub fn low(self) -> Self {
        Self { may_step_up: false, keeps_descending: true, ..self }
    }

    /// Leaves a perch horizontally, to fall, to slide down or to find another groove.
    pub fn horizontal(self) -> Self {
        Self { slope: Vec3::Y, may_snap_down: false, may_step_up: false, ..self }
    }

    /// How high the feet would be after the horizontal move `step`, if the ground kept its slope.
    pub fn height_after(&self, step: Vec3) -> f32 {
        rise_along(step, self.slope)
    }
}

/// A position that a substep might end at.
pub struct Candidate {
    pub feet: Vec3,
    /// The normal of the slope that the feet would follow from there.
    pub slope: Vec3,
    pub ground: Option<Ground>,
    /// How much of the way up to `feet` is due to a step.
    pub step_up: f32,
    /// What was in the way, as indices into the cache's `obstacles`.
    pub obstacles: Range<usize>,
}

impl Candidate {
    pub fn unsupported(feet: Vec3, slope: Vec3) -> Self {
        Self { feet, slope, ground: None, step_up: 0.0, obstacles: 0..0 }
    }

    /// The fraction of `wish` that is made by going here.
    pub fn progress(&self, wish: Vec3) -> f32 {
        if wish == Vec3::ZERO { 1.0 } else { self.feet.dot(wish) / wish.length_squared().max(f32::MIN_POSITIVE) }
    }
}

impl Mover<'_> {
    /// Where the horizontal move `step` would put the capsule, if no wall were in the way.
    #[inline(always)]
    pub(super) fn candidate_at(&mut self, step: Vec3, options: &StepOptions) -> Candidate {
        // A wedged capsule has no tread, and follows the slope of its groove.
        let height = options.height_after(step);
        let descends = options.keeps_descending && height < 0.0 && self.is_walkable(options.slope);
        let unsupported = if options.wedged || descends {
            Candidate::unsupported(step.with_y(height), options.slope)
        } else {
            Candidate::unsupported(step, Vec3::Y)
        };
        let Some(before) = self.body.ground else {
            let slope = self.find_slope_in_the_air(step);
            return slope.map_or(unsupported, |slope| Candidate::unsupported(slope.feet, slope.normal));
        };

        let highest = if options.may_step_up { f32::INFINITY } else { height.max(0.0) + ROUNDING };
        let lowest = if options.may_snap_down { f32::NEG_INFINITY } else { unsupported.feet.y - ROUNDING };
        let tread = self.find_tread(step, highest).filter(|tread| tread.feet.y >= lowest);
        tread.map_or(unsupported, |tread| self.candidate_on(&tread, &before))
    }

    /// Where the capsule is after no move at all.
    pub(super) fn stay(&mut self) -> Candidate {
        self.solve_substep(Vec3::ZERO, &mut StepOptions::on(self.body.ground))
    }

    /// Where a capsule that stood on `before` would be on `tread`.
    #[inline(always)]
    fn candidate_on(&self, tread: &Support, before: &Ground) -> Candidate {
        let stays_put = tread.feet.with_y(0.0) == Vec3::ZERO && tread.feet.y.abs() < ROUNDING;
        let feet = if stays_put { Vec3::ZERO } else { tread.feet };
        let footing = if self.is_walkable(tread.normal) {
            let slope = if self.is_walkable(tread.face) { tread.face } else { Vec3::Y };
            Footing { point: tread.point - feet, slope }
        } else {
            Footing { point: before.footing.point - feet, ..before.footing }
        };
        let is_on_step = feet.y >= 0.0 && self.is_stepping_up(tread, before);
        let kind = if is_on_step && !self.is_on_a_face(tread) { GroundKind::SteppingUp } else { GroundKind::Plain };
        let ground = self.ground_on(tread.primitive, tread.point, tread.normal, footing, kind);
        let step_up = if is_on_step { feet.y } else { 0.0 };
        Candidate { feet, slope: tread.normal, ground: Some(ground), step_up, obstacles: 0..0 }
    }

    #[inline(always)]
    pub(super) fn ground_on(
        &self,
        primitive: Primitive,
        point: Vec3,
        normal: Vec3,
        footing: Footing,
        kind: GroundKind,
    ) -> Ground {
        let (collider, triangle) =
            (self.cache.nearby.collider_of(primitive), self.cache.nearby.triangle_of(primitive, point));
        let (local_normal, normal) = (normal, self.body.position.basis.to_world(normal));
        Ground { collider: collider.handle, triangle, normal, local_normal, pose: collider.pose, footing, kind }
    }

    /// Whether the way up to `tread` is part of a step, and not of a slope. This decides only what is reported.
    #[inline(always)]
    fn is_stepping_up(&self, tread: &Support, before: &Ground) -> bool {
        let step = tread.feet.with_y(0.0);
        // Over the crest of a slope the contact point moves with the feet. At a step it jumps ahead to the edge.
        let jumped_to_an_edge = || {
            let contact_moved = (tread.point - self.resting_point(before.local_normal)).with_y(0.0);
            !self.is_on_a_face(tread) && contact_moved.length() > step.length() + TOUCH
        };
        before.kind == GroundKind::SteppingUp
            || (tread.feet.y > ROUNDING && (jumped_to_an_edge() || is_above_both_slopes(tread, before)))
    }

    /// Whether `support` is inside a walkable face, and not on its edge.
    #[inline(always)]
    pub(super) fn is_on_a_face(&self, support: &Support) -> bool {
        support.normal.dot(support.face) > SAME_SURFACE && self.is_walkable(support.face)
    }
}

/// Whether `tread` is higher than following its own slope, or that of `before`, would have taken the feet.
#[inline(always)]
pub fn is_above_both_slopes(tread: &Support, before: &Ground) -> bool {
    let lowered = tread.feet - Vec3::Y * TOUCH;
    lowered.dot(before.local_normal) > 0.0 && lowered.dot(tread.normal) > 0.0
}

/// How far a slope with this `normal` rises along the horizontal move `step`.
pub fn rise_along(step: Vec3, normal: Vec3) -> f32 {
    -step.dot(normal) / normal.y
}
