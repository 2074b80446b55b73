//! What a controller looked at during a tick, as data that a window can draw.

use parry3d::math::Vec3;

use super::ray::{Refusal, Waist};

/// One thing that a controller looked at, in world space. Recorded only when a caller asks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Probe {
    /// The ray that looked for the ground.
    Ray {
        /// Where it started.
        origin: Vec3,
        /// Which way it went.
        direction: Vec3,
        /// The hit that was taken for the ground.
        hit: Option<Vec3>,
    },
    /// The heights at which the ground would be accepted.
    StepBand {
        /// The middle of the band: the last accepted height, at the place that was tried.
        centre: Vec3,
        /// How far the band reaches up and down, in metres.
        reach: f32,
    },
    /// The cylinder that looked for walls.
    Waist(Waist),
    /// The triangle that the cylinder was deepest in.
    Touched([Vec3; 3]),
    /// A position that was tried and refused.
    Refused {
        /// Where the feet would have been.
        feet: Vec3,
        /// Why they are not.
        reason: Refusal,
    },
    /// A move of the capsule that was tried.
    Sweep {
        /// Where the feet were.
        from: Vec3,
        /// Where they would have gone.
        to: Vec3,
    },
    /// A place where the capsule touched something, or would have gone into it.
    Contact {
        /// On the obstacle.
        point: Vec3,
        /// The way out of it.
        normal: Vec3,
    },
    /// The plane that was made of the last contact, for the move to slide along.
    Plane {
        /// The contact's point.
        point: Vec3,
        /// Points to the allowed side.
        normal: Vec3,
    },
    /// An edge or a steep face that was judged as a step.
    Tread {
        /// Where the capsule would rest on it.
        point: Vec3,
        /// Whether it is one. If not, it is a wall or a cliff.
        accepted: bool,
    },
    /// What the capsule stands on at the end of the tick.
    Ground {
        /// Where it rests.
        point: Vec3,
        /// The direction in which it is held up.
        normal: Vec3,
    },
    /// The wall that was found for climbing, mantling or sliding.
    Wall {
        /// Its nearest point.
        point: Vec3,
        /// The way out of it.
        normal: Vec3,
    },
    /// The top of a wall, which was tried as a place to climb onto.
    Ledge {
        /// Where the feet would be.
        feet: Vec3,
        /// Whether there is room there, and on the way.
        accepted: bool,
    },
    /// The water around the character.
    Water {
        /// The point of the surface that is above the feet.
        surface: Vec3,
        /// The character swims if the surface is above this point.
        chest: Vec3,
    },
    /// The ladder that the character is in or near.
    Ladder {
        /// Where the feet are.
        from: Vec3,
        /// How high they can climb.
        to: Vec3,
    },
}
