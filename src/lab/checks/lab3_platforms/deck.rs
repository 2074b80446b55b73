//! The scene of most checks: a deck that moves and turns over a floor, with the character on it.

use parry3d::math::Vec3;

use crate::lab::checks::common::{MOVER, SAME_PLACE, THICKNESS, floor, pose_of};
use crate::lab::kit::rng::Rng;
use crate::sim::Frame;

pub const DECK: &str = "deck";
pub const TICKS: usize = 60;

/// A slip of this size is easy to see in the window, in metres. A smaller one may grow until the last tick.
const VISIBLE_ERROR: f32 = 0.25;

pub struct Deck {
    /// The centre of the deck's top, at the start.
    pub top: Vec3,
    pub velocity: Vec3,
    /// In degrees a second.
    pub spin: f32,
    pub offers_reference: bool,
}

impl Deck {
    /// A deck that stands still.
    pub fn new(rng: &mut Rng) -> Self {
        Self { top: rng.place(), velocity: Vec3::ZERO, spin: 0.0, offers_reference: true }
    }

    /// A deck that moves horizontally.
    pub fn sailing(rng: &mut Rng) -> Self {
        let heading = rng.vary(0.0, -3.1, 3.1);
        Self { velocity: Vec3::X.rotate_y(heading) * rng.vary(2.0, 1.0, 2.5), ..Self::new(rng) }
    }

    pub fn centre(&self) -> Vec3 {
        self.top - Vec3::Y * (THICKNESS / 2.0)
    }

    /// The scene, with the character at `from_middle` on the deck, and any more keys of the `character`.
    pub fn scene(&self, from_middle: Vec3, character: &str) -> String {
        let Self { top, velocity, spin, offers_reference } = *self;
        let (spawn, start, speed) = (top + from_middle, self.centre(), velocity.length().max(0.1));
        let path =
            if velocity == Vec3::ZERO { format!("{start}") } else { format!("{start}, {}", start + velocity * 9.0) };
        format!(
            "[character]\ncontroller = \"rapier\"\nspawn = {spawn}\n{character}\n\
             [[platform]]\nname = \"{DECK}\"\nsize = [8, {THICKNESS}, 8]\npath = [{path}]\nspeed = {speed}\n\
             spin = {spin}\noffers_reference = {offers_reference}\ncolor = \"{MOVER}\"\n{}",
            floor(top - Vec3::Y * 2.5, 40.0)
        )
    }
}

/// The position of the feet in the deck's frame.
pub fn place_on_deck(frame: &Frame) -> Vec3 {
    pose_of(frame, DECK).inverse_transform_point(frame.feet)
}

/// Whether to stop at `frame` for a slip of `metres`.
pub fn is_slip(metres: f32, frame: &Frame) -> bool {
    metres > if frame.tick < TICKS as u64 { VISIBLE_ERROR } else { 2.0 * SAME_PLACE }
}
