//! The functions of lab 6: the placeholder of each, and which answers the engine cannot go on with.

use parry3d::math::Vec3;

use crate::lab::kit::code::functions;
use crate::lab::kit::guard::BadAnswer;
use crate::sim::critters::{Effect, Fate, Kind};

/// A bullet that is steered to more than this has run away, in m/s. The engine's work grows with its speed.
const FASTEST: f32 = 10_000.0;

functions! {
    rules in sim::critters;

    fn handles(priority: u32, rank: usize, other_priority: u32, other_rank: usize) -> bool {
        // Enough for a shot and a wall.
        placeholder: priority >= Kind::BULLET && other_priority != Kind::WALL,
        validate: |_| None,
    }
    fn bounce(velocity: Vec3, normal: Vec3, inverse_mass: f32, other_inverse_mass: f32, bounciness: f32) -> Vec3 {
        placeholder: Vec3::ZERO,
        validate: |&impulse| BadAnswer::of_vector(impulse),
    }
    fn swallows(basket_radius: f32, offset: Vec3, radius: f32) -> bool {
        placeholder: false,
        validate: |_| None,
    }
    fn strike(is_target: bool) -> Effect {
        // It hurts whatever it meets, and flies on.
        placeholder: Effect::NONE.to_other(Fate::Hurt),
        validate: |_| None,
    }
    fn home(velocity: Vec3, to_target: Vec3, max_turn: f32) -> Vec3 {
        placeholder: velocity,
        validate: |&turned| {
            let is_possible = turned.length() <= FASTEST.max(2.0 * velocity.length());
            BadAnswer::of_vector(turned).or_else(|| BadAnswer::unless(is_possible, "speed-changed", "which is far too fast"))
        },
    }
}
