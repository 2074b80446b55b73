//! A steady move into an obstacle. It is put together from the part that may go on and the part that must end.

use parry3d::math::{Rotation, Vec3};

use super::puppet::{Puppet, STRIDE, is_miss};
use crate::lab::dice::Dice;
use crate::lab::report::Failure;

const TICKS: usize = 50;

/// The obstacle is met in the middle of a tick, so that a move is cut short as well as turned.
const TICKS_TO_TOUCH: f32 = 12.5;

pub struct Approach {
    /// One tick's move along the obstacle.
    along: Vec3,
    /// One tick's move straight at it.
    inward: Vec3,
}

impl Approach {
    /// A move that is `degrees` from `inward` toward `along`, which are unit vectors at right angles.
    pub fn new(inward: Vec3, along: Vec3, degrees: f32) -> Self {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        Self { along: along * sine * STRIDE, inward: inward * cosine * STRIDE }
    }

    /// A fall straight down onto `bed`, which rises ahead by `degrees`.
    pub fn falling_on(bed: Rotation, degrees: f32) -> Self {
        Self::new(bed * Vec3::NEG_Y, bed * Vec3::Z, degrees)
    }

    /// Where the feet are when the obstacle is met.
    pub fn touch(&self) -> Vec3 {
        self.place_after(TICKS_TO_TOUCH)
    }

    /// Where the feet belong at the end.
    pub fn end(&self) -> Vec3 {
        self.place_after(TICKS as f32)
    }

    fn place_after(&self, ticks: f32) -> Vec3 {
        self.along * ticks + self.inward * ticks.min(TICKS_TO_TOUCH)
    }

    /// Moves `puppet`, and says in words how it missed its way along `obstacle`, if it did.
    ///
    /// `clip` answers for each move that meets the obstacle. It is given the move, and the way from the feet to
    /// [`Self::touch`], both turned by `turn` into the world.
    pub fn play(
        &self,
        puppet: &mut Puppet,
        turn: Rotation,
        obstacle: &str,
        clip: impl Fn(Vec3, Vec3) -> Result<Vec3, Failure>,
    ) -> Result<Option<String>, Failure> {
        let wish = self.along + self.inward;
        for tick in 1..=TICKS {
            let to_touch = self.touch() - puppet.feet;
            let is_free = (wish - to_touch).dot(self.inward) < 0.0;
            puppet.go(if is_free { wish } else { turn.inverse() * clip(turn * wish, turn * to_touch)? })?;
            let miss = puppet.feet - self.place_after(tick as f32);
            if is_miss(miss.length(), tick == TICKS) {
                return Ok(Some(self.in_words(miss, obstacle)));
            }
        }
        Ok(None)
    }

    fn in_words(&self, miss: Vec3, obstacle: &str) -> String {
        let [deeper, further] = [self.inward, self.along].map(|way| miss.dot(way.normalize_or_zero()));
        match miss.length() {
            whole if deeper > whole / 2.0 => format!("you were {deeper:.2} m too far into the {obstacle}"),
            whole if -deeper > whole / 2.0 => format!("you were {:.2} m short of the {obstacle}", -deeper),
            whole if further > whole / 2.0 => format!("you had slid {further:.2} m too far along the {obstacle}"),
            whole if -further > whole / 2.0 => {
                format!("you had slid {:.2} m too little along the {obstacle}", -further)
            }
            whole => format!("you were {whole:.2} m to one side of your way along the {obstacle}"),
        }
    }
}

/// A point for a direct question, a few metres from the origin.
pub fn somewhere(dice: &mut Dice) -> Vec3 {
    Vec3::new(dice.vary(1.0, -3.0, 3.0), dice.vary(2.0, -3.0, 3.0), dice.vary(-3.0, -3.0, 3.0))
}

/// Any turn, or none in the first variation.
pub fn any_turn(dice: &mut Dice) -> Rotation {
    let [yaw, pitch, roll] = [(); 3].map(|()| dice.vary(0.0, -3.1, 3.1));
    Rotation::from_rotation_y(yaw) * Rotation::from_rotation_x(pitch) * Rotation::from_rotation_z(roll)
}
