//! Points to the better controller when somebody runs into a limit of the ray controller.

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
pub struct Coach {
    at_a_wall_for: f32,
}

impl Coach {
    /// The limit that the player has run into, if any, after `seconds` more on the ray controller.
    pub fn watch(&mut self, probes: &[Probe], tried_to_jump: bool, seconds: f32) -> Option<RayLimit> {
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
    fn speaks_up_at_a_jump_or_a_long_stay_at_a_wall_but_not_at_a_bump() {
        let wall = [Probe::Refused { feet: Vec3::ZERO, reason: Refusal::Wall { depth: 0.1 } }];
        let mut coach = Coach::default();
        assert_eq!(coach.watch(&[], true, 0.0), Some(RayLimit::Jump));
        assert_eq!([&wall[..], &[], &wall].map(|probes| coach.watch(probes, false, 0.4)), [None; 3]);
        assert_eq!(coach.watch(&wall, false, 0.4), Some(RayLimit::Slide));
    }
}
