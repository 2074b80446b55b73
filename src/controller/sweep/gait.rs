//! From a level move to a place for the feet.

use parry3d::math::Vec3;

use super::nearby::Support;
use super::state::{Footing, Ground};
use super::tick::Tick;
use super::tolerance::GRAZE;

/// How the feet follow the ground during one solve.
#[derive(Clone, Copy)]
pub struct Gait {
    /// The normal of the ground at the start.
    pub slope: Vec3,
    pub wedged: bool,
    pub may_snap: bool,
    pub may_climb: bool,
    /// Whether an obstacle was met on top of a step.
    pub climbed: bool,
    /// Whether an obstacle was anything but a flat, upright face.
    pub met_more_than_walls: bool,
}

impl Gait {
    pub fn on(ground: Option<Ground>) -> Self {
        let (slope, wedged) = ground.map_or((Vec3::Y, false), |ground| (ground.normal, ground.wedged));
        Self { slope, wedged, may_snap: !wedged, may_climb: true, climbed: false, met_more_than_walls: false }
    }

    /// Another gait that may get further than this one did.
    pub fn second_choice(&self, is_precarious: bool) -> Option<Self> {
        if is_precarious {
            // Walk off on the level, to slide down or to find another groove.
            Some(Self { slope: Vec3::Y, may_snap: false, may_climb: false, ..*self })
        } else {
            // A step with no room on top is a wall.
            self.climbed.then_some(Self { may_climb: false, ..*self })
        }
    }

    /// How high the feet would be after the level move `step`, if the ground went on as it is.
    pub fn height_after(&self, step: Vec3) -> f32 {
        -step.dot(self.slope) / self.slope.y
    }
}

/// Where a level move would put the character.
#[derive(Clone, Copy)]
pub struct Spot {
    pub feet: Vec3,
    /// The slope that the feet would follow from there.
    pub slope: Vec3,
    pub ground: Option<Ground>,
}

impl Tick<'_> {
    /// Where the level move `step` would put the character, if nothing were in the way.
    pub fn spot_at(&mut self, step: Vec3, gait: &Gait) -> Spot {
        // A wedged character has no tread, and follows the slope of its groove.
        let unsupported = if gait.wedged {
            Spot { feet: step.with_y(gait.height_after(step)), slope: gait.slope, ground: None }
        } else {
            Spot { feet: step, slope: Vec3::Y, ground: None }
        };
        let Some(before) = self.state.ground else {
            let lifted = self.slope_at(step);
            return lifted.map_or(unsupported, |slope| Spot { feet: slope.feet, slope: slope.normal, ground: None });
        };
        let highest = if gait.may_climb { f32::INFINITY } else { gait.height_after(step).max(0.0) + GRAZE };
        let lowest = if gait.may_snap { f32::NEG_INFINITY } else { unsupported.feet.y - GRAZE };
        let tread = self.tread_at(step, highest).filter(|tread| tread.feet.y >= lowest);
        tread.map_or(unsupported, |tread| self.spot_on(&tread, &before))
    }

    /// Where a character that stood on `before` would be on `tread`.
    #[inline(always)]
    pub fn spot_on(&self, tread: &Support, before: &Ground) -> Spot {
        let stays_put = tread.feet.with_y(0.0) == Vec3::ZERO && tread.feet.y.abs() < GRAZE;
        let feet = if stays_put { Vec3::ZERO } else { tread.feet };
        let footing = if self.controller.is_walkable(tread.normal) {
            let slope = if self.controller.is_walkable(tread.face) { tread.face } else { Vec3::Y };
            Footing { point: tread.point - feet, slope }
        } else {
            Footing { point: before.footing.point - feet, ..before.footing }
        };
        let (source, normal) = (self.cache.nearby.source(tread.piece), tread.normal);
        let ground = Ground { collider: source.collider, normal, pose: source.pose, footing, wedged: false };
        Spot { feet, slope: normal, ground: Some(ground) }
    }
}
