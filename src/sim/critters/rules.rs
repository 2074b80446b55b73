//! Who handles a contact, and what balls, baskets and bullets do about it.
//!
//! Lengths are in metres, velocities in metres a second, masses in kilograms and impulses in kg·m/s.

use parry3d::math::Vec3;

use super::{Effect, Fate};

/// Whether a critter is the one that handles its contact with another.
///
/// Both are asked, each with its own numbers first, and exactly one must say yes: the one with the higher priority or,
/// between equals, the one with the lower rank. A rank is a place in the order of names, so no two are the same.
pub fn handles(priority: u32, rank: usize, other_priority: u32, other_rank: usize) -> bool {
    // <solution>
    priority > other_priority || (priority == other_priority && rank < other_rank)
    // </solution>
}

/// The impulse that a smooth sphere gets when it bounces off another body, which gets the opposite impulse.
///
/// `velocity` is the sphere's, relative to the other body, and `normal` is the unit vector from that body toward the
/// sphere. An inverse mass is 1 / mass, and is 0 for what cannot be moved, such as a wall.
///
/// The two must part at `bounciness` times the speed at which they closed, so that 1 loses no energy. There is no
/// impulse if they are not closing, or if neither can be moved.
pub fn bounce(velocity: Vec3, normal: Vec3, inverse_mass: f32, other_inverse_mass: f32, bounciness: f32) -> Vec3 {
    // <solution>
    let closing = -velocity.dot(normal);
    let give = inverse_mass + other_inverse_mass;
    if closing <= 0.0 || give == 0.0 {
        return Vec3::ZERO;
    }
    normal * ((1.0 + bounciness) * closing / give)
    // </solution>
}

/// Whether a basket swallows a sphere whose centre is `offset` from its own.
///
/// A basket is a sphere too. It swallows what is wholly inside it, even if that touches its rim from within.
pub fn swallows(basket_radius: f32, offset: Vec3, radius: f32) -> bool {
    // <solution>
    offset.length() + radius <= basket_radius
    // </solution>
}

/// What happens when a bullet touches a body. In the [`Effect`], `own` is the bullet and `other` is the body.
///
/// A target is hurt, and the bullet dies without bouncing. Off anything else it bounces, and nobody is harmed.
pub fn strike(is_target: bool) -> Effect {
    // <solution>
    if is_target { Effect::NONE.to_own(Fate::Dies).to_other(Fate::Hurt) } else { Effect::BOUNCE }
    // </solution>
}

/// A homing bullet's velocity after it has turned toward its target, by the shortest way and by at most `max_turn`
/// radians. Its speed does not change.
///
/// `to_target` goes from the bullet to the target. If that is straight behind, any way round will do. If either vector
/// is zero, the bullet does not turn.
pub fn home(velocity: Vec3, to_target: Vec3, max_turn: f32) -> Vec3 {
    // <solution>
    let (Some(ahead), Some(wanted)) = (velocity.try_normalize(), to_target.try_normalize()) else { return velocity };
    let axis = ahead.cross(wanted);
    let turn = axis.length().atan2(ahead.dot(wanted)).min(max_turn);
    let aside = axis.cross(ahead).try_normalize().unwrap_or_else(|| ahead.any_orthonormal_vector());
    (ahead * turn.cos() + aside * turn.sin()) * velocity.length()
    // </solution>
}
