use super::*;
use crate::level::Overrides;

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
        r#"{"tick":0,"time":0.0,"feet":[0.0,0.0,0.0],"yaw":0.0,"velocity":[0.0,0.0,0.0],"grounded":true,"on":null,"seat":null,"health":3,"events":[],"bodies":{}}"#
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
        simulation.set_rate(TickRate::new(hz).unwrap());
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
