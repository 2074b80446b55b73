//! What a walker is told to do for one tick, whether by keys, a script or a bot.

use parry3d::math::Vec3;

use super::TickRate;
use super::walker::Plan;
use crate::controller::{self, MAX_SPEED};
use crate::level::{Change, Scene, ScriptEntry};

/// One tick's orders for one walker. The default stands still.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Command {
    /// The wished velocity, in metres a second, up to 2,000. Its Y is ignored, and one that is not finite is none.
    pub walk: Vec3,
    /// The jump key went down on this tick.
    pub jump: bool,
    /// The jump key is down.
    pub jump_held: bool,
    /// The crouch key is down.
    pub crouch: bool,
    /// Throttle and steering for the vehicle that it drives, each from -1 to 1. Steering 1 is right.
    pub drive: [f32; 2],
    /// The use key went down on this tick: see [`Simulation::action`](super::Simulation::action).
    pub r#use: bool,
    /// The fire key went down on this tick.
    pub fire: bool,
    /// The direction of a shot. With `None`, or one that is no direction, it goes the way that the walker faces.
    pub aim: Option<Vec3>,
    /// Sets the vehicle that it is in, or beside, on its wheels, if that lies overturned.
    pub put_right: bool,
    /// Go back to the spawn instead of moving.
    pub respawn: bool,
    /// Made just before the tick. Only the player takes one.
    pub change: Option<Change>,
}

impl Command {
    /// Walks at `velocity` and presses nothing.
    pub fn walking(velocity: Vec3) -> Self {
        Self { walk: velocity, ..Self::default() }
    }

    /// The part that a controller acts on, in a form that none refuses.
    pub(super) fn for_controller(&self) -> controller::Command {
        let level = self.walk.with_y(0.0);
        let walk = if level.length().is_finite() { level.clamp_length_max(MAX_SPEED) } else { Vec3::ZERO };
        controller::Command { walk, jump: self.jump, jump_held: self.jump_held, crouch: self.crouch }
    }

    /// Throttle and steering, within their range.
    pub(super) fn controls(&self) -> [f32; 2] {
        self.drive.map(|control| if control.is_finite() { control.clamp(-1.0, 1.0) } else { 0.0 })
    }

    fn scripted(entry: &ScriptEntry, is_first_tick: bool) -> Self {
        let ScriptEntry {
            walk: [x, z],
            drive,
            aim,
            jump,
            hold_jump,
            crouch,
            r#use,
            fire,
            put_right,
            respawn,
            change,
            ..
        } = *entry;
        let (walk, jump_held) = (Vec3::new(x, 0.0, z), hold_jump);
        let command = Self { walk, drive, aim, jump, jump_held, crouch, r#use, fire, put_right, respawn, change };
        if is_first_tick { command } else { command.without_presses() }
    }

    /// This command, with the presses of an `earlier` one that no tick has seen.
    pub fn with_presses_of(self, earlier: &Self) -> Self {
        Self {
            jump: self.jump || earlier.jump,
            r#use: self.r#use || earlier.r#use,
            fire: self.fire || earlier.fire,
            aim: if earlier.fire && !self.fire { earlier.aim } else { self.aim },
            put_right: self.put_right || earlier.put_right,
            respawn: self.respawn || earlier.respawn,
            ..self
        }
    }

    /// What is left of this command on the next tick, if no key changes.
    pub fn without_presses(self) -> Self {
        Self {
            jump: false,
            r#use: false,
            fire: false,
            put_right: false,
            respawn: false,
            aim: None,
            change: None,
            ..self
        }
    }
}

/// The commands of a scene's script, one for each tick.
pub fn script_commands(script: &[ScriptEntry], rate: TickRate) -> impl Iterator<Item = Command> + use<> {
    Vec::from(script)
        .into_iter()
        .flat_map(move |entry| (0..rate.ticks_in(entry.seconds)).map(move |tick| Command::scripted(&entry, tick == 0)))
}

/// How many ticks a script lasts.
pub fn script_ticks(script: &[ScriptEntry], rate: TickRate) -> u64 {
    script.iter().map(|entry| rate.ticks_in(entry.seconds)).sum()
}

/// How many ticks a scene's longest script lasts, be it the player's or another walker's.
pub fn scene_ticks(scene: &Scene, rate: TickRate) -> u64 {
    scene.npcs.iter().map(|npc| script_ticks(&npc.script, rate)).fold(script_ticks(&scene.script, rate), u64::max)
}

/// The player's commands for a whole run of a scene: its script, and then standing still until the others' end.
pub fn scene_commands(scene: &Scene, rate: TickRate) -> impl Iterator<Item = Command> + use<> {
    let commands = script_commands(&scene.script, rate).chain(std::iter::repeat(Command::default()));
    (0..scene_ticks(scene, rate)).zip(commands).map(|(_, command)| command)
}

/// How far a walker has got through its script.
#[derive(Clone, Copy, Default)]
pub(super) struct Playhead {
    entry: usize,
    tick: u64,
    /// A copy of that entry. In a crowd, fetching each walker's script on every tick is slow.
    playing: ScriptEntry,
}

impl Playhead {
    /// The next tick's command. After the end, the walker stands still or starts again.
    pub fn advance(&mut self, plan: &Plan, rate: TickRate) -> Command {
        if self.tick == 0 {
            let Some(&entry) = plan.script.get(self.entry) else { return Command::default() };
            self.playing = entry;
        }
        let command = Command::scripted(&self.playing, self.tick == 0);
        self.tick += 1;
        if self.tick >= rate.ticks_in(self.playing.seconds) {
            let next = self.entry + 1;
            (self.entry, self.tick) = (if plan.repeat { next % plan.script.len() } else { next }, 0);
        }
        command
    }
}
