//! Suggests another controller when the player runs into a limit of the ray controller.

use crate::controller::Probe;
use crate::controller::ray::Refusal;

/// Leaning on a wall for this long counts as being stuck to it, in seconds.
const STUCK: f32 = 0.6;

/// Something that the ray controller cannot do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RayLimit {
    Jump,
    Slide,
}

impl RayLimit {
    pub fn hint(self) -> &'static str {
        match self {
            Self::Jump => "The ray controller cannot jump. Press Tab for one that can.",
            Self::Slide => "The ray controller sticks to walls. Press Tab for one that slides.",
        }
    }
}

#[derive(Default)]
pub struct RayHints {
    at_a_wall_for: f32,
}

impl RayHints {
    /// The limit that the player has run into, if any, after `seconds` more on the ray controller.
    pub fn update(&mut self, probes: &[Probe], tried_to_jump: bool, seconds: f32) -> Option<RayLimit> {
        let at_a_wall = probes.iter().any(|probe| matches!(probe, Probe::Refused { reason: Refusal::Wall { .. }, .. }));
        self.at_a_wall_for = if at_a_wall { self.at_a_wall_for + seconds } else { 0.0 };
        if tried_to_jump { Some(RayLimit::Jump) } else { (self.at_a_wall_for > STUCK).then_some(RayLimit::Slide) }
    }
}

#[cfg(test)]
mod tests {
    use parry3d::math::Vec3;

    use super::*;

    #[test]
    fn a_jump_or_a_long_stay_at_a_wall_gets_a_hint_and_a_bump_does_not() {
        let wall = [Probe::Refused { feet: Vec3::ZERO, reason: Refusal::Wall { depth: 0.1 } }];
        let mut hints = RayHints::default();
        assert_eq!(hints.update(&[], true, 0.0), Some(RayLimit::Jump));
        assert_eq!([&wall[..], &[], &wall].map(|probes| hints.update(probes, false, 0.4)), [None; 3]);
        assert_eq!(hints.update(&wall, false, 0.4), Some(RayLimit::Slide));
    }
}
