mod company;
mod game;
mod items;
mod mounts;
mod moves;
mod platforms;
mod players;
mod prediction;
mod references;
mod run;
mod snapshots;
mod squeezes;
mod vehicles;

use parry3d::math::Vec3;

use super::*;
use crate::controller::Probe;
use crate::level::{ControllerKind, Overrides};

const FLOOR: &str = "character.spawn = [0, 1, 0]\n[[box]]\ncenter = [0, -0.5, 0]\nsize = [20, 1, 20]\n";

fn on_the_floor() -> Simulation {
    Simulation::new(&Level::from_toml("floor", FLOOR).unwrap(), TickRate::default()).unwrap()
}

fn play(level: &Level) -> Vec<Frame> {
    let mut simulation = Simulation::new(level, TickRate::default()).unwrap();
    let frames = script_commands(&level.scene.script, simulation.rate()).map(|command| {
        simulation.step(&command);
        simulation.frame()
    });
    frames.collect()
}

#[test]
fn tick_zero_is_a_trace_line_with_every_field() {
    assert_eq!(
        serde_json::to_string(&on_the_floor().frame()).unwrap(),
        r#"{"tick":0,"time":0.0,"feet":[0.0,0.0,0.0],"yaw":0.0,"velocity":[0.0,0.0,0.0],"grounded":true,"mode":"ground","crouched":false,"on":null,"seat":null,"health":3,"events":[],"bodies":{}}"#
    );
}

#[test]
fn script_entries_round_halves_up_and_last_at_least_a_tick() {
    let rate = TickRate::new(10).unwrap();
    assert_eq!([0.001, 0.14, 0.25, 2.0].map(|seconds| rate.ticks_in(seconds)), [1, 1, 3, 20]);
}

#[test]
fn a_script_presses_jump_on_the_first_tick_of_its_entry() {
    let level = Level::from_toml("jump", &format!("{FLOOR}[[script]]\nseconds = 0.05\njump = true")).unwrap();
    let presses: Vec<bool> = script_commands(&level.scene.script, TickRate::default()).map(|c| c.jump).collect();
    assert_eq!(presses, [true, false, false]);
}

#[test]
fn the_character_faces_where_it_last_walked() {
    let mut simulation = on_the_floor();
    for (walk, yaw) in [(Vec3::NEG_X, 90.0), (Vec3::ZERO, 90.0), (Vec3::X, -90.0), (Vec3::NEG_Z, 0.0)] {
        simulation.step(&Command::walking(walk));
        assert_eq!(simulation.frame().yaw, yaw);
    }
}

#[test]
fn speed_and_time_survive_a_change_of_rate() {
    let mut simulation = on_the_floor();
    for hz in [60, 10, 1000] {
        simulation.world.clock.set_rate(TickRate::new(hz).unwrap());
        (0..hz).for_each(|_| simulation.step(&Command::walking(Vec3::X * 2.0)));
    }
    assert_eq!(simulation.frame().time, 3.0);
    assert!((simulation.frame().feet.x - 6.0).abs() < 0.001);
}

#[test]
fn respawning_goes_back_and_says_so() {
    let mut simulation = on_the_floor();
    simulation.step(&Command::walking(Vec3::X * 60.0));
    simulation.step(&Command { respawn: true, ..Command::default() });
    let frame = simulation.frame();
    assert_eq!((frame.feet, frame.yaw, frame.events[0].kind), (Vec3::ZERO, 0.0, EventKind::Respawned));
}

#[test]
fn the_playground_tour_meets_every_refusal_and_plays_the_same_twice() {
    let playground = Level::playground(&Overrides::default()).unwrap();
    let frames = play(&playground);
    for kind in [EventKind::NoGround, EventKind::StepRefused, EventKind::WallRollback] {
        assert!(frames.iter().flat_map(|frame| &frame.events).any(|event| event.kind == kind), "no {kind}");
    }
    assert_eq!(frames, play(&playground));
}

/// A simulation of `FLOOR` with the character on the ground, and more keys for it.
fn standing(controller: ControllerKind, keys: &str) -> Simulation {
    let level = Level::from_toml("floor", &format!("{keys}\n{FLOOR}")).unwrap();
    let mut simulation = Simulation::new(&level, TickRate::default()).unwrap();
    simulation.set_controller(controller);
    simulation
}

fn events_of(simulation: &mut Simulation, commands: impl Iterator<Item = Command>) -> Vec<EventKind> {
    let events = commands.flat_map(|command| {
        simulation.step(&command);
        simulation.frame().events
    });
    events.map(|event| event.kind).collect()
}

#[test]
fn a_jump_is_told_once_at_each_end_on_the_controllers_that_jump() {
    for &controller in ControllerKind::ALL {
        let presses = (0..90).map(|tick| Command { jump: tick == 0, ..Command::default() });
        let told = if controller == ControllerKind::Ray { &[][..] } else { &[EventKind::Jumped, EventKind::Landed] };
        assert_eq!(events_of(&mut standing(controller, ""), presses), told, "{controller:?}");
    }
}

#[test]
fn each_controller_takes_over_on_the_spot() {
    let mut simulation = on_the_floor();
    for (seconds, controller) in (1..).zip(ControllerKind::ALL.iter().copied().cycle().take(4)) {
        simulation.set_controller(controller);
        (0..60).for_each(|_| simulation.step(&Command::walking(Vec3::X)));
        let frame = simulation.frame();
        assert_eq!((simulation.controller(), frame.grounded), (controller, true));
        assert!(frame.feet.abs_diff_eq(Vec3::X * seconds as f32, 0.02), "{controller:?} is at {}", frame.feet);
    }
}

#[test]
fn a_walker_that_falls_out_of_the_scene_respawns() {
    for controller in [ControllerKind::Sweep, ControllerKind::Rapier] {
        let mut simulation = standing(controller, "");
        simulation.teleport(Vec3::X * 30.0).unwrap();
        let fall = ((2.0 * (build::KILL_DEPTH + 1.0) / 9.81).sqrt() * 60.0).ceil() as usize;
        assert_eq!(events_of(&mut simulation, std::iter::repeat_n(Command::default(), fall - 1)), []);
        assert_eq!(events_of(&mut simulation, std::iter::once(Command::default())), [EventKind::Respawned]);
        assert_eq!(simulation.frame().feet, Vec3::Y);
    }
}

#[test]
fn a_teleport_to_no_place_is_refused_by_every_controller() {
    for &controller in ControllerKind::ALL {
        let mut simulation = standing(controller, "");
        let before = simulation.frame();
        for feet in [Vec3::NAN, Vec3::INFINITY, Vec3::X * 1e20] {
            assert_eq!(simulation.teleport(feet).unwrap_err().name, "feet", "{controller:?}");
        }
        assert_eq!(simulation.frame(), before);
    }
}

#[test]
fn a_simulation_on_another_thread_plays_the_same() {
    let (mut here, mut there) = (standing(ControllerKind::Sweep, ""), standing(ControllerKind::Sweep, ""));
    let command = Command::walking(Vec3::X);
    here.step(&command);
    std::thread::scope(|scope| _ = scope.spawn(|| there.step(&command)));
    std::thread::scope(|scope| _ = scope.spawn(|| assert_eq!(here.frame(), there.frame())));
}

#[test]
fn crouching_shortens_the_character() {
    for controller in [ControllerKind::Sweep, ControllerKind::Rapier] {
        let mut simulation = standing(controller, "character.crouch_height = 1");
        let standing = simulation.height_of(BodyId::PLAYER);
        for (crouch, height) in [(true, 1.0), (false, standing)] {
            simulation.step(&Command { crouch, ..Command::default() });
            assert_eq!(simulation.height_of(BodyId::PLAYER), height, "{controller:?}");
            assert_eq!(simulation.frame().crouched, crouch, "{controller:?}");
        }
    }
}

#[test]
fn every_walker_says_its_mode_and_whether_it_crouches() {
    let tables = format!(
        "box = [{}]\nmount = [{}]
        npc = [
            {{ name = 'rider', riding = 'horse' }},
            {{ name = 'jumper', spawn = [4, 0, 0], script = [{{ seconds = 1, jump = true }}] }},
            {{ name = 'croucher', spawn = [6, 0, 0], crouch_height = 1, script = [{{ seconds = 1, crouch = true }}] }},
            {{ name = 'victim', spawn = [20, 0, 0] }},
        ]
        platform = [{{ name = 'press', size = [6, 1, 6], path = [[20, 2.4, 0], [20, 1, 0]], speed = 2 }}]",
        run::FLOOR,
        run::HORSE
    );
    for controller in [ControllerKind::Sweep, ControllerKind::Rapier] {
        let run = run::run(controller, [0.0; 3], &tables);
        let seen = ["horse", "rider", "jumper", "croucher", "victim", "press"].map(|name| {
            let body = run.at(0.5).body(name).unwrap();
            (body.mode, body.crouched)
        });
        let upright = |mode| (Some(mode), false);
        let [ground, riding, air, crushed] = [Mode::Ground, Mode::Riding, Mode::Air, Mode::Crushed].map(upright);
        assert_eq!(seen, [ground, riding, air, (Some(Mode::Ground), true), crushed, (None, false)], "{controller}");
    }
}

#[test]
fn a_walk_that_is_not_finite_is_none_and_a_wide_character_still_plays() {
    for &controller in ControllerKind::ALL {
        let mut simulation = standing(controller, "character.radius = 2");
        simulation.step(&Command::walking(Vec3::NAN));
        assert!(simulation.frame().feet.abs_diff_eq(Vec3::ZERO, 0.04) && simulation.frame().grounded);
    }
}

#[test]
fn the_sweep_controller_tells_what_it_looked_at_only_when_asked() {
    let mut simulation = standing(ControllerKind::Sweep, "");
    simulation.step(&Command::default());
    assert_eq!(simulation.probes(), []);
    simulation.set_probing(true);
    simulation.step(&Command::default());
    assert!(simulation.probes().contains(&Probe::Ground { point: Vec3::ZERO, normal: Vec3::Y }));
}
