//! Turns a scene's scripts into commands, one for each tick.

use parry3d::math::Vec3;

use super::snapshot::check::MAX_COUNT;
use super::walkers::Plan;
use super::{Command, Input, TickRate};
use crate::level::{Level, Scene, ScriptEntry};

/// The commands of a scene's script, one for each tick.
pub(crate) fn script_commands(script: &[ScriptEntry], rate: TickRate) -> impl Iterator<Item = Command> + use<> {
    Vec::from(script)
        .into_iter()
        .flat_map(move |entry| (0..rate.ticks_in(entry.seconds)).map(move |tick| Command::scripted(&entry, tick == 0)))
}

/// How many ticks a script lasts.
pub(crate) fn script_ticks(script: &[ScriptEntry], rate: TickRate) -> u64 {
    script.iter().map(|entry| rate.ticks_in(entry.seconds)).sum()
}

/// How many ticks a scene's longest script lasts, be it the player's or another walker's.
pub(crate) fn scene_ticks(scene: &Scene, rate: TickRate) -> u64 {
    scene.npcs.iter().map(|npc| script_ticks(&npc.script, rate)).fold(script_ticks(&scene.script, rate), u64::max)
}

/// The player's commands for a whole run of a level's scene: its script, and then standing still until the others' end.
///
/// ```
/// use surefoot::level::Level;
/// use surefoot::sim::{Simulation, TickRate, scene_commands};
///
/// let level = Level::from_toml("stroll", "
///     character.spawn = [0, 0, 0]
///     box = [{ center = [0, -1, 0], size = [20, 2, 20] }]
///     script = [{ seconds = 2, walk = [3, 0] }]
/// ")?;
/// let mut simulation = Simulation::new(&level, TickRate::default())?;
/// scene_commands(&level, simulation.rate()).for_each(|command| simulation.step(&command));
/// assert!((simulation.frame().feet.x - 6.0).abs() < 0.001);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn scene_commands(level: &Level, rate: TickRate) -> impl Iterator<Item = Command> + use<> {
    let scene = &level.scene;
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
    /// The playhead at a [`Self::position`], if the script has that.
    pub fn at(plan: &Plan, (entry, tick): (usize, u64)) -> Option<Self> {
        match plan.script.get(entry) {
            Some(&playing) => (tick <= MAX_COUNT).then_some(Self { entry, tick, playing }),
            None => (entry == plan.script.len() && tick == 0).then(|| Self { entry, ..Self::default() }),
        }
    }

    /// The entry that is playing, and how many ticks of it have passed.
    pub fn position(&self) -> (usize, u64) {
        (self.entry, self.tick)
    }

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
            self.entry = if plan.repeat { next % plan.script.len() } else { next };
            self.tick = 0;
        }
        command
    }
}

impl Command {
    fn scripted(entry: &ScriptEntry, is_first_tick: bool) -> Self {
        let ScriptEntry { walk: [x, z], jump, hold_jump, crouch, rise, dash, knock, change, .. } = *entry;
        let ScriptEntry { drive, aim, r#use, fire, put_right, respawn, .. } = *entry;
        let (walk, jump_held) = (Vec3::new(x, 0.0, z), hold_jump);
        let input = Input { walk, jump, jump_held, crouch, rise, dash, drive, r#use, fire, aim, put_right, respawn };
        let command = Self { knock, change, ..input.into() };
        if is_first_tick { command } else { command.without_presses() }
    }
}
