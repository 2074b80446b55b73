//! The short tasks that bots carry out.

use std::f32::consts::TAU;

use parry3d::math::Vec3;

use crate::level::Rng;

/// One task. The bot starts at rest, so a task has the same result whenever it is run.
#[derive(Clone, Copy, Debug)]
pub struct Task {
    pub start: Vec3,
    /// The wished velocity.
    pub walk: Vec3,
    pub action: Action,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Only falls to the ground below.
    Stand,
    /// Walks into the next cell, and pushes for a moment at any obstacle. At an edge, stops walking and falls.
    Walk,
    /// Runs for so many seconds, or to an edge, and then jumps and steers on.
    Jump { run_up: f32 },
    /// Goes a long way crouched.
    Crawl,
    /// Starts among the moving platforms. If it ends on one, it stands there until that one's next stop.
    Ride(Ride),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ride {
    /// The platforms are where this many ticks put them.
    pub tick: u64,
    pub aim: Aim,
    /// Whether it starts with a jump.
    pub jump: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    /// Stays where it is.
    Stay,
    /// Goes at the task's wished velocity.
    Heading,
    /// Goes aboard the platform with this index.
    Deck(usize),
}

impl Task {
    pub fn standing_at(start: Vec3) -> Self {
        Self { start, walk: Vec3::ZERO, action: Action::Stand }
    }

    pub fn riding(start: Vec3, walk: Vec3, ride: Ride) -> Self {
        Self { start, walk, action: Action::Ride(ride) }
    }
}

/// `count` horizontal directions, evenly spread, and all turned by one random angle.
pub fn headings(count: u32, rng: &mut Rng) -> impl Iterator<Item = Vec3> + use<> {
    let turn = rng.next_f32();
    (0..count).map(move |index| Vec3::X.rotate_y((index as f32 + turn) * TAU / count as f32))
}

/// Corridors and beams mostly follow the axes, so these are always tried.
pub const AXES: [Vec3; 4] = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];
