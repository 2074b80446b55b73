//! Critters: who handles a contact, and what balls, baskets and bullets do about it.
//!
//! A critter is a sphere with a rule. The engine finds when two touch, and these functions say what comes of it.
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
/// `velocity` is the sphere's less the other body's, and `normal` is the unit vector from that body toward the sphere.
/// An impulse changes a body's velocity by the impulse times its inverse mass. That is 1 / mass, and is 0 for what
/// cannot be moved, such as a wall. Either of the two may be such a thing.
///
/// Along `normal`, the two must part at `bounciness` (from 0 to 1) times the speed at which they closed, so that 1
/// loses no energy. Across it, nothing changes. The impulse is zero if they are not closing, or if neither can be moved.
///
/// To look up: `dot` in <https://docs.rs/glam/0.33.12/glam/f32/struct.Vec3.html>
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

/// Whether a basket swallows a sphere of this `radius`, whose centre is `offset` from the basket's.
///
/// A basket is a sphere too. It swallows what is wholly inside it, even if that touches its rim from within. So it
/// never swallows what is larger than itself.
///
/// To look up: `length` in <https://docs.rs/glam/0.33.12/glam/f32/struct.Vec3.html>
pub fn swallows(basket_radius: f32, offset: Vec3, radius: f32) -> bool {
    // <solution>
    offset.length() + radius <= basket_radius
    // </solution>
}

/// What happens when a bullet touches a body, which may be one of its targets.
///
/// A target loses 1 health, and the bullet dies, whatever its own health. They do not bounce. Off anything else the
/// bullet bounces, and nobody is harmed.
///
/// An [`Effect`] starts as `Effect::NONE` or `Effect::BOUNCE`, which harm nobody. `effect.to_own(fate)` gives a copy
/// with a fate for the bullet, and `effect.to_other(fate)` a copy with a fate for the body. A [`Fate`] is
/// `Fate::Unharmed`, `Fate::Hurt` (it loses 1 health), `Fate::Dies` or `Fate::Swallowed`.
pub fn strike(is_target: bool) -> Effect {
    // <solution>
    if is_target { Effect::NONE.to_own(Fate::Dies).to_other(Fate::Hurt) } else { Effect::BOUNCE }
    // </solution>
}

/// A homing bullet's velocity after it has turned toward its target. Its speed does not change.
///
/// It turns the shortest way, by `max_turn` radians, or by less if that is enough to point straight at the target.
/// `to_target` goes from the bullet to the target. If that is straight behind, any way round will do. If either vector
/// is zero, the velocity stays as it is.
///
/// To look up: `angle_between`, `cross`, `try_normalize`, `rotate_axis` and `any_orthonormal_vector` in
/// <https://docs.rs/glam/0.33.12/glam/f32/struct.Vec3.html>
pub fn home(velocity: Vec3, to_target: Vec3, max_turn: f32) -> Vec3 {
    // <solution>
    let (Some(ahead), Some(wanted)) = (velocity.try_normalize(), to_target.try_normalize()) else { return velocity };
    let axis = ahead.cross(wanted);
    // `Vec2` does `atan2`, `cos` and `sin` with the same bits on every machine.
    let angle = parry3d::glamx::vec2(ahead.dot(wanted), axis.length()).to_angle();
    let turn = parry3d::glamx::Vec2::from_angle(angle.min(max_turn));
    let aside = axis.cross(ahead).try_normalize().unwrap_or_else(|| ahead.any_orthonormal_vector());
    (ahead * turn.x + aside * turn.y) * velocity.length()
    // </solution>
}
