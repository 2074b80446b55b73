//! A level being played against the clock: runs the ticks that are due, and says where to draw between them.

use std::sync::Arc;

use parry3d::math::Vec3;

use super::stage::Moment;
use crate::controller::ray::Method;
use crate::level::Level;
use crate::sim::{Command, EventKind, Frame, SimError, Simulation, TickRate};

/// The most time that one frame may catch up on, in seconds. After a longer stall the game just runs late.
const LONGEST_FRAME: f32 = 0.25;

/// Who gives the commands.
enum Driver {
    Keys,
    /// When the commands run out, the game pauses if `then_pause` is set, and otherwise goes back to the keys.
    Script {
        commands: Box<dyn Iterator<Item = Command>>,
        then_pause: bool,
    },
    Paused,
}

pub struct Game {
    pub level: Level,
    pub simulation: Simulation,
    driver: Driver,
    /// The feet one tick ago.
    earlier_feet: Vec3,
    /// Time that has passed and is not yet a whole tick, in seconds.
    owed: f32,
    /// The keys' command. Its presses wait here for the next tick, which may be some frames away.
    keyed: Command,
    /// The frames that nobody has taken yet.
    fresh: Vec<Frame>,
}

impl Game {
    pub fn new(level: Level, rate: TickRate, method: &Arc<dyn Method>) -> Result<Self, SimError> {
        let mut simulation = Simulation::with_method(&level, rate, Arc::clone(method))?;
        simulation.set_probing(true);
        let first = simulation.frame();
        let (driver, keyed) = (Driver::Keys, Command::default());
        Ok(Self { level, simulation, driver, earlier_feet: first.feet, owed: 0.0, keyed, fresh: vec![first] })
    }

    /// Takes over from a game of an earlier version of the same level: the character stays where it was, and the
    /// settings that the file did not change stay as the panel left them.
    pub fn carry_on_from(&mut self, earlier: &Game) {
        let (character, was) = (&self.level.scene.character, &earlier.level.scene.character);
        if character == was {
            self.simulation.set_tuning(earlier.simulation.tuning());
        }
        if character.controller == was.controller {
            self.simulation.set_controller(earlier.simulation.controller());
        }
        self.simulation.carry_on_from(&earlier.simulation);
        self.earlier_feet = self.simulation.frame().feet;
        self.fresh.clear();
    }

    /// Goes back to the spawn and plays `commands`.
    pub fn play(&mut self, commands: impl Iterator<Item = Command> + 'static, then_pause: bool) {
        self.tick(&Command { respawn: true, ..Command::default() });
        self.driver = Driver::Script { commands: Box::new(commands), then_pause };
    }

    pub fn is_scripted(&self) -> bool {
        !matches!(self.driver, Driver::Keys)
    }

    pub fn is_paused(&self) -> bool {
        matches!(self.driver, Driver::Paused)
    }

    /// Runs the ticks that fall due in `seconds`. A command that asks for anything ends a script.
    pub fn advance(&mut self, seconds: f32, keyed: Command) {
        if keyed != Command::default() {
            self.driver = Driver::Keys;
        }
        self.keyed = keyed.with_presses_of(&self.keyed);
        self.owed += seconds.min(LONGEST_FRAME);
        let length = self.simulation.rate().seconds_per_tick();
        while self.owed >= length {
            self.owed -= length;
            match self.next_command() {
                Some(command) => self.tick(&command),
                None => self.earlier_feet = self.simulation.frame().feet,
            }
        }
    }

    fn next_command(&mut self) -> Option<Command> {
        match &mut self.driver {
            Driver::Keys => {
                let command = self.keyed;
                self.keyed = command.without_presses();
                Some(command)
            }
            Driver::Script { commands, then_pause } => {
                let (command, then_pause) = (commands.next(), *then_pause);
                if command.is_none() {
                    self.driver = if then_pause { Driver::Paused } else { Driver::Keys };
                }
                command
            }
            Driver::Paused => None,
        }
    }

    fn tick(&mut self, command: &Command) {
        self.earlier_feet = self.simulation.frame().feet;
        self.simulation.step(command);
        let frame = self.simulation.frame();
        if frame.events.iter().any(|event| event.kind == EventKind::Respawned) {
            self.earlier_feet = frame.feet;
        }
        self.fresh.push(frame);
    }

    /// The frames of the ticks that have run since the last call.
    pub fn take_frames(&mut self) -> Vec<Frame> {
        std::mem::take(&mut self.fresh)
    }

    pub fn moment(&self) -> Moment<'_> {
        let share = (self.owed / self.simulation.rate().seconds_per_tick()).min(1.0);
        let feet = self.earlier_feet + (self.simulation.frame().feet - self.earlier_feet) * share;
        Moment { level: &self.level, simulation: &self.simulation, feet }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::controller::ray::Standard;

    fn game(hz: u32, floor_top: f32) -> Game {
        let scene =
            format!("character.spawn = [0, 1, 0]\n[[box]]\ncenter = [0, {}, 0]\nsize = [99, 2, 99]", floor_top - 1.0);
        let method: Arc<dyn Method> = Arc::new(Standard);
        Game::new(Level::from_toml("floor", &scene).unwrap(), TickRate::new(hz).unwrap(), &method).unwrap()
    }

    #[test]
    fn the_figure_moves_evenly_between_slow_ticks() {
        let mut game = game(10, 0.0);
        let mut drawn = || {
            game.advance(1.0 / 64.0, Command::walking(Vec3::X * 4.0));
            game.moment().feet.x
        };
        let places: Vec<f32> = (0..64).map(|_| drawn()).skip(10).collect();
        assert!(places.windows(2).all(|pair| (pair[1] - pair[0] - 4.0 / 64.0).abs() < 1e-4), "{places:?}");
    }

    #[test]
    fn a_stall_is_not_caught_up_on() {
        let mut game = game(100, 0.0);
        game.advance(60.0, Command::default());
        assert!(game.simulation.frame().time <= f64::from(LONGEST_FRAME));
    }

    #[test]
    fn a_press_between_ticks_counts_once() {
        let mut game = game(10, 0.0);
        game.advance(0.01, Command { respawn: true, ..Command::default() });
        game.advance(0.25, Command::default());
        assert_eq!(game.take_frames().iter().map(|frame| frame.events.len()).collect::<Vec<_>>(), [0, 1, 0]);
    }

    #[test]
    fn a_reload_keeps_the_place_and_the_clock_and_finds_the_new_ground() {
        let mut earlier = game(60, 0.0);
        earlier.advance(0.2, Command::walking(Vec3::X * 4.0));
        let mut later = game(60, 0.5);
        later.carry_on_from(&earlier);
        let (was, is) = (earlier.simulation.frame(), later.simulation.frame());
        assert_eq!((is.feet, is.tick, is.yaw), (was.feet.with_y(0.5), was.tick, was.yaw));
    }
}
