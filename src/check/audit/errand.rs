//! The short trips that bots make.

use std::f32::consts::TAU;

use parry3d::math::Vec3;

use crate::level::Rng;

/// One trip. It starts at rest, so it goes the same way whenever it is run.
#[derive(Clone, Copy, Debug)]
pub struct Errand {
    pub start: Vec3,
    /// The wished velocity.
    pub walk: Vec3,
    pub gait: Gait,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gait {
    /// Only comes down on what is below.
    Stand,
    /// Goes into the next cell, and leans for a moment on what is in the way. At an edge it lets go, and drops.
    Walk,
    /// Runs for so many seconds, or to an edge, and then jumps and steers on.
    Jump { run_up: f32 },
    /// Goes a long way crouched.
    Crawl,
}

impl Errand {
    pub fn standing_at(start: Vec3) -> Self {
        Self { start, walk: Vec3::ZERO, gait: Gait::Stand }
    }
}

/// `count` level directions, evenly spread, and all turned by one random angle.
pub fn headings(count: u32, rng: &mut Rng) -> impl Iterator<Item = Vec3> + use<> {
    let turn = rng.next_f32();
    (0..count).map(move |index| Vec3::X.rotate_y((index as f32 + turn) * TAU / count as f32))
}

/// Corridors and beams mostly follow the axes, so these are always tried.
pub const AXES: [Vec3; 4] = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];
