//! The scene of most checks: a deck that moves and turns over a floor, with the character on it.

use parry3d::math::Vec3;

use crate::lab::dice::Dice;
use crate::lab::scenery::{CLOSE, MOVER, THICKNESS, floor, pose_of};
use crate::sim::Frame;

pub const DECK: &str = "deck";
pub const TICKS: usize = 60;

/// A slip of this size is plain to see in the window, in metres. A smaller one is given until the last tick to grow.
const PLAIN: f32 = 0.25;

pub struct Deck {
    /// The middle of its top, at the start.
    pub top: Vec3,
    pub velocity: Vec3,
    /// In degrees a second.
    pub spin: f32,
    pub offers_reference: bool,
}

impl Deck {
    /// A deck that stands still.
    pub fn new(dice: &mut Dice) -> Self {
        Self { top: dice.place(), velocity: Vec3::ZERO, spin: 0.0, offers_reference: true }
    }

    /// A deck that sails on the level.
    pub fn sailing(dice: &mut Dice) -> Self {
        let heading = dice.vary(0.0, -3.1, 3.1);
        Self { velocity: Vec3::X.rotate_y(heading) * dice.vary(2.0, 1.0, 2.5), ..Self::new(dice) }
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

/// Where the feet are, as the deck sees them.
pub fn place_on_deck(frame: &Frame) -> Vec3 {
    pose_of(frame, DECK).inverse_transform_point(frame.feet)
}

/// Whether to stop at `frame` for a slip of `metres`.
pub fn is_slip(metres: f32, frame: &Frame) -> bool {
    metres > if frame.tick < TICKS as u64 { PLAIN } else { 2.0 * CLOSE }
}
