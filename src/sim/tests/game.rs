//! A busy game in the playground, for the tests of players, snapshots and timelines.

use super::run::*;
use crate::check::Wanderer;
use crate::level::{Change, Level, Overrides, Setting};
use crate::sim::{Admin, Input, PlayerId, Simulation, TickRate};

pub const TICKS: usize = 480;

/// Each player's name, where it is put, and the ticks on which it joins and leaves.
const PLAYERS: [(&str, [f32; 3], usize, usize); 10] = [
    ("rider", [-5.4, 0.0, -43.0], 0, 400),
    ("pillion", [-7.6, 0.0, -43.0], 0, 150),
    ("driver", [6.0, 0.0, -52.25], 0, 300),
    ("gunner", [10.0, 0.0, -52.25], 0, TICKS),
    ("swordsman", [-2.8, 0.0, -40.5], 3, 200),
    ("sailor", [-27.3, 0.3, -57.0], 5, TICKS),
    ("spinner", [14.0, 0.3, -41.5], 5, 100),
    ("striker", [33.0, 0.0, -13.0], 7, TICKS),
    ("latecomer", [39.0, 0.0, -5.0], 170, 420),
    ("victim", [-14.0, 0.0, -71.0], 110, TICKS),
];

pub fn playground(controller: ControllerKind) -> Level {
    Level::playground(&Overrides { controller: Some(controller), ..Overrides::default() }).unwrap()
}

pub fn begin(level: &Level) -> Simulation {
    Simulation::new(level, TickRate::default()).unwrap()
}

pub fn player(simulation: &Simulation, name: &str) -> Option<PlayerId> {
    simulation.player_of(simulation.find(name)?)
}

/// What is done before the tick that follows `simulation`.
pub fn admin(simulation: &Simulation) -> Vec<Admin> {
    let (tick, mut admin) = (simulation.tick() as usize, Vec::new());
    for (name, feet, joins, leaves) in PLAYERS {
        match player(simulation, name) {
            None if tick == joins => admin.push(Admin::Join(name.into())),
            Some(id) if tick == joins + 1 => admin.push(Admin::Change(id, Change::Teleport(feet.into()))),
            Some(id) if tick == joins + 60 => admin.push(Admin::Change(id, Change::Set(Setting::JumpSpeed, 6.5))),
            Some(id) if tick == leaves => admin.push(Admin::Leave(id)),
            _ => {}
        }
    }
    match tick {
        50 => admin.push(Admin::TakeOver(simulation.find("dancer").unwrap())),
        250 => admin.push(Admin::Leave(PlayerId::FIRST)),
        330 => admin.push(Admin::Change(player(simulation, "dancer").unwrap(), Change::Rate(45))),
        _ => {}
    }
    admin
}

/// Each player's input for that tick. All press use early on, and then wander and fire.
pub fn inputs(simulation: &Simulation) -> Vec<(PlayerId, Input)> {
    let tick = simulation.tick() as usize;
    let input_of = |player: PlayerId| {
        let input = Wanderer::new(player.slot() as u64, TickRate::default()).nth(tick).unwrap().input();
        let walk = if tick < 30 { Vec3::ZERO } else { input.walk.clamp_length_max(2.0) };
        let drive = [1.0, walk.x / 2.0];
        Input { walk, drive, r#use: tick == 20, fire: tick % 40 == 39, jump: input.jump && tick > 30, ..input }
    };
    simulation.players().map(|(player, _)| (player, input_of(player))).collect()
}

/// Plays the game's next tick, but for its [`admin`].
pub fn step(simulation: &mut Simulation) {
    simulation.step_players(&inputs(simulation));
}

pub fn administer(simulation: &mut Simulation) {
    for admin in admin(simulation) {
        simulation.administer(&admin).unwrap();
    }
}
