//! A steady move into an obstacle, made from a part along the obstacle and a part into it.

use parry3d::math::{Rotation, Vec3};

use super::scripted::{ScriptedCharacter, TICK_DISTANCE, is_miss};
use crate::lab::kit::report::Failure;
use crate::lab::kit::rng::Rng;
use crate::trig;

const TICKS: usize = 50;

/// The obstacle is met in the middle of a tick, so that a move is cut short as well as turned.
const TICKS_TO_TOUCH: f32 = 12.5;

pub struct Approach {
    /// One tick's move along the obstacle.
    along: Vec3,
    /// One tick's move straight into the obstacle.
    inward: Vec3,
}

impl Approach {
    /// A move that is `degrees` from `inward` toward `along`, which are unit vectors at right angles.
    pub fn new(inward: Vec3, along: Vec3, degrees: f32) -> Self {
        let (sine, cosine) = trig::sin_cos(degrees.to_radians());
        Self { along: along * sine * TICK_DISTANCE, inward: inward * cosine * TICK_DISTANCE }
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

    /// Moves `character` along `obstacle`. If it leaves the right path, returns a description of the error.
    ///
    /// `clip` is called for each move that meets the obstacle. It is given the move, and the vector from the feet to
    /// [`Self::touch`], both turned by `turn` into the world.
    pub fn play(
        &self,
        character: &mut ScriptedCharacter,
        turn: Rotation,
        obstacle: &str,
        clip: impl Fn(Vec3, Vec3) -> Result<Vec3, Failure>,
    ) -> Result<Option<String>, Failure> {
        let wish = self.along + self.inward;
        for tick in 1..=TICKS {
            let to_touch = self.touch() - character.feet;
            let is_free = (wish - to_touch).dot(self.inward) < 0.0;
            character.go(if is_free { wish } else { turn.inverse() * clip(turn * wish, turn * to_touch)? })?;
            let miss = character.feet - self.place_after(tick as f32);
            if is_miss(miss.length(), tick == TICKS) {
                return Ok(Some(self.describe(miss, obstacle)));
            }
        }
        Ok(None)
    }

    fn describe(&self, miss: Vec3, obstacle: &str) -> String {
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
pub fn random_point(rng: &mut Rng) -> Vec3 {
    Vec3::new(rng.vary(1.0, -3.0, 3.0), rng.vary(2.0, -3.0, 3.0), rng.vary(-3.0, -3.0, 3.0))
}

/// A random rotation, or none in the first variation.
pub fn random_rotation(rng: &mut Rng) -> Rotation {
    let [yaw, pitch, roll] = [(); 3].map(|()| rng.vary(0.0, -3.1, 3.1));
    Rotation::from_rotation_y(yaw) * Rotation::from_rotation_x(pitch) * Rotation::from_rotation_z(roll)
}
