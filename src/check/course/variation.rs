//! The ways in which one run of a station differs from its scene.

use std::fmt;

use parry3d::math::{Vec2, Vec3};

use crate::check::Wanderer;
use crate::level::{Level, ScriptEntry};
use crate::sim::{Command, TickRate, script_commands};
use crate::trig;

/// How far apart a scene's lanes are along X, in metres.
const LANE_WIDTH: f32 = 8.0;

/// How long a wanderer replaces the script for, in seconds.
const WANDERING: f64 = 30.0;

#[derive(Clone, Copy, Debug)]
pub enum Tweak {
    /// Ticks a second.
    Hz(u32),
    /// Starts this many lanes to the right.
    Lane(usize),
    /// Starts this many metres farther forward.
    Ahead(f32),
    /// Turns every walk to the left by this many degrees.
    Turn(f32),
    /// Turns every walk like `Turn`, and walks for longer, so as to get as far forward.
    Slant(f32),
    /// Walks this many times as fast, over the same distance.
    Pace(f32),
    /// A character of this radius and height.
    Size(f32, f32),
    /// Random commands from this seed, in place of the script.
    Wander(u64),
    /// Presses jump once more, this many ticks after the first press.
    JumpAgain(usize),
    /// In m/s².
    Gravity(f32),
    /// In m/s.
    JumpSpeed(f32),
    /// In metres.
    StepHeight(f32),
    /// In degrees.
    MaxSlope(f32),
}

/// A scene with some tweaks made.
pub struct Variation {
    tweaks: Vec<Tweak>,
    pub level: Level,
    pub rate: TickRate,
    pub lane: usize,
    pub commands: Vec<Command>,
}

impl Variation {
    pub fn of(level: &Level, tweaks: &[Tweak]) -> Self {
        let (mut level, mut rate, mut lane, mut seed) = (level.clone(), TickRate::default(), 0, None);
        let mut again = None;
        for tweak in tweaks {
            let (script, character) = (&mut level.scene.script, &mut level.scene.character);
            match *tweak {
                Tweak::Hz(hz) => rate = TickRate::new(hz).expect("a station's tick rate is in range"),
                Tweak::Lane(index) => lane = index,
                Tweak::Ahead(metres) => level.spawn = level.spawn.map(|feet| feet - Vec3::Z * metres),
                Tweak::Turn(degrees) => change_walks(script, degrees, 1.0, 1.0),
                Tweak::Slant(degrees) => change_walks(script, degrees, 1.0, trig::cos(degrees.to_radians()).recip()),
                Tweak::Pace(pace) => change_walks(script, 0.0, pace, pace.recip()),
                Tweak::Size(radius, height) => {
                    character.radius = radius;
                    character.height = height;
                }
                Tweak::Wander(from) => seed = Some(from),
                Tweak::JumpAgain(ticks) => again = Some(ticks),
                Tweak::Gravity(gravity) => level.scene.world.gravity = gravity,
                Tweak::JumpSpeed(speed) => character.jump_speed = speed,
                Tweak::StepHeight(height) => character.step_height = height,
                Tweak::MaxSlope(degrees) => character.max_slope = degrees,
            }
        }
        level.spawn = level.spawn.map(|feet| feet + Vec3::X * (lane as f32 * LANE_WIDTH));
        let mut commands: Vec<Command> = match seed {
            Some(seed) => Wanderer::new(seed, rate).take(rate.ticks_in(WANDERING) as usize).collect(),
            None => script_commands(&level.scene.script, rate).collect(),
        };
        if let Some((first, ticks)) = commands.iter().position(|command| command.jump).zip(again) {
            commands[first + ticks].jump = true;
        }
        Self { tweaks: tweaks.to_vec(), level, rate, lane, commands }
    }
}

fn change_walks(script: &mut [ScriptEntry], degrees: f32, speed: f32, time: f32) {
    for entry in script.iter_mut().filter(|entry| entry.walk != [0.0; 2]) {
        entry.walk = (Vec2::from_angle(-degrees.to_radians()).rotate(entry.walk.into()) * speed).into();
        entry.seconds *= f64::from(time);
    }
}

impl fmt::Display for Variation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} Hz", self.rate)?;
        self.tweaks.iter().try_for_each(|tweak| match *tweak {
            Tweak::Hz(_) => Ok(()),
            Tweak::Lane(lane) => write!(f, ", lane {}", lane + 1),
            Tweak::Ahead(metres) => write!(f, ", {metres} m ahead"),
            Tweak::Turn(degrees) | Tweak::Slant(degrees) => write!(f, ", turned {degrees}°"),
            Tweak::Pace(pace) => write!(f, ", {pace} times the speed"),
            Tweak::Size(radius, height) => write!(f, ", radius {radius} m and height {height} m"),
            Tweak::Wander(seed) => write!(f, ", random commands from seed {seed}"),
            Tweak::JumpAgain(ticks) => write!(f, ", jump pressed again after {ticks} ticks"),
            Tweak::Gravity(gravity) => write!(f, ", gravity {gravity} m/s²"),
            Tweak::JumpSpeed(speed) => write!(f, ", jump speed {speed} m/s"),
            Tweak::StepHeight(height) => write!(f, ", step height {height} m"),
            Tweak::MaxSlope(degrees) => write!(f, ", slope limit {degrees}°"),
        })
    }
}
