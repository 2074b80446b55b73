//! The short tasks that bots carry out.

use std::f32::consts::TAU;

use parry3d::math::Vec3;

use crate::level::Rng;

/// Where a bot has come to rest: on the ground, or afloat.
#[derive(Clone, Copy, Debug)]
pub struct Footstep {
    pub feet: Vec3,
    pub stance: Stance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    Upright,
    Floating,
    /// A gravity volume has given it another up.
    Turned,
}

impl Footstep {
    pub fn upright(feet: Vec3) -> Self {
        Self { feet, stance: Stance::Upright }
    }
}

/// One task. The bot starts at rest, so a task has the same result whenever it is run.
#[derive(Clone, Copy, Debug)]
pub struct Task {
    pub start: Footstep,
    /// The wished velocity, in the bot's local frame.
    pub walk: Vec3,
    pub action: Action,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Only falls to the ground below.
    Stand,
    /// Walks or swims into the next cell, and pushes for a moment at any obstacle. At an edge, stops walking and falls.
    /// At a ladder, climbs.
    Walk,
    Jump(Jump),
    /// Jumps out over an edge toward `via`, and steers back to `to`: round the end of a wall.
    Swerve {
        via: Vec3,
        to: Vec3,
    },
    /// Goes crouched until there is room to stand again.
    Crawl,
    /// Swims downward and on, until it has gone so many metres.
    Dive {
        range: f32,
    },
    /// Gets on the ladder at this point, with a jump if it must, climbs to the point's height, and walks off.
    Climb {
        to: Vec3,
        jump: bool,
    },
    /// Starts among the moving platforms. If it ends on one, it stands there until that one's next stop.
    Ride(Ride),
}

/// Runs for `run_up` seconds, or to an edge, and then jumps and steers on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jump {
    pub run_up: f32,
    /// Where it means to land: this many metres from its start, and this many higher. Either may be infinite.
    pub range: f32,
    pub rise: f32,
    pub moves: AirMoves,
}

/// What a bot does in the air, besides steering and mantling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AirMoves {
    None,
    /// Air jumps, a dash, and wall jumps up the wall ahead.
    Straight,
    /// The same, but it turns round after each wall jump, as in a chimney.
    Zigzag,
}

impl Jump {
    /// One jump, as far as it goes.
    pub fn plain(run_up: f32) -> Self {
        Self { run_up, range: f32::INFINITY, rise: f32::INFINITY, moves: AirMoves::None }
    }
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
    /// Goes at the task's wished velocity, into the next cell of its deck.
    NextCell,
    /// The same, until it is off its deck.
    Off,
    /// Goes aboard the platform with this index.
    Deck(usize),
}

impl Task {
    pub fn standing_at(feet: Vec3) -> Self {
        Self { start: Footstep::upright(feet), walk: Vec3::ZERO, action: Action::Stand }
    }

    pub fn riding(feet: Vec3, walk: Vec3, ride: Ride) -> Self {
        Self { start: Footstep::upright(feet), walk, action: Action::Ride(ride) }
    }
}

/// `count` horizontal directions, evenly spread, and all turned by one random angle.
pub fn headings(count: u32, rng: &mut Rng) -> impl Iterator<Item = Vec3> + use<> {
    let turn = rng.next_f32();
    (0..count).map(move |index| Vec3::X.rotate_y((index as f32 + turn) * TAU / count as f32))
}

/// Corridors and beams mostly follow the axes, so these are always tried.
pub const AXES: [Vec3; 4] = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];
