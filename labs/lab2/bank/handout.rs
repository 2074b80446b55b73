//! What the handout says of the lab's own scene, as one function after another is written.

use engine::lab::Code;
use engine::lab::proof::{Dispatch, Student, sign_start};
use engine::level::{Level, Overrides};
use engine::sim::{Command, Frame, Simulation, TickRate};
use parry3d::math::Vec3;

use super::{lab, solved};

/// Two positions this close are the same, in metres.
const SAME_PLACE: f32 = 0.005;

const FORWARD: Vec3 = Vec3::new(0.0, 0.0, -4.0);

/// The terrace's height, in metres.
const TERRACE: f32 = 2.0;

/// Plays each of `legs`, a command and its ticks, from a sign's start and with the first `written` functions.
fn visit(sign: &str, written: usize, legs: &[(Command, usize)]) -> Vec<Frame> {
    let student = Student::new(solved(), Vec::new());
    let student_functions = lab().functions()[..written].to_vec();
    let _installed = Dispatch { student, student_functions, placeholders: Code::default() }.install();
    let level = Level::load("scenes/lab2.toml", &Overrides::default()).unwrap();
    let mut simulation = Simulation::new(&level, TickRate::default()).unwrap();
    simulation.teleport(sign_start(&level, sign).unwrap()).unwrap();
    let commands = legs.iter().flat_map(|&(command, ticks)| std::iter::repeat_n(command, ticks));
    let frames: Vec<_> = commands
        .map(|command| {
            simulation.step(&command);
            simulation.frame()
        })
        .collect();
    assert!(frames.iter().all(|frame| frame.feet.y > -SAME_PLACE), "it sank at {sign} with {written} written");
    frames
}

/// A run at a slope, a jump onto it, and a wait.
fn jump(run_up: usize) -> Vec<(Command, usize)> {
    let walk = Command::walking(FORWARD);
    let mut take_off = walk;
    take_off.jump = true;
    vec![(walk, run_up), (take_off, 1), (walk, 35), (Command::default(), 100)]
}

#[test]
fn each_function_makes_its_own_difference() {
    for written in 0..=5 {
        let end = |sign, legs: &[_]| visit(sign, written, legs).pop().unwrap();
        let (walk, wait) = ([(Command::walking(FORWARD), 140)], [(Command::default(), 100)]);
        let after_a_jump = end("Ramp", &jump(35));
        let seen = [
            end("Wall", &walk).feet.x < -1.0,
            end("Chute", &wait).grounded,
            after_a_jump.grounded && after_a_jump.feet.y > 0.5,
            end("Ramp", &walk).feet.y > TERRACE - SAME_PLACE,
            end("Stairs", &walk).feet.y > TERRACE - SAME_PLACE,
        ];
        assert_eq!(seen, [1, 2, 3, 4, 5].map(|needed| written >= needed), "with {written} written");
        assert_eq!(end("Too steep", &jump(35)).feet.y < SAME_PLACE, written >= 1, "with {written} written");
    }
}

#[test]
fn the_way_down_a_ramp_is_in_hops_until_the_ball_rests_on_it() {
    let legs = [jump(35), vec![(Command::walking(-FORWARD), 30)]].concat();
    let hops = |written| visit("Ramp", written, &legs).iter().rev().take(30).any(|frame| !frame.grounded);
    assert!(hops(3) && !hops(4));
}

#[test]
fn the_corner_and_only_the_red_block_stop_a_walk() {
    let frames = visit("Corner", 2, &[(Command::walking(FORWARD), 140)]);
    let against_both_walls = Vec3::new(-7.0, 0.0, -5.0 + 0.3 / 20_f32.to_radians().sin());
    assert!(frames[130..].iter().all(|frame| frame.feet.distance(against_both_walls) < SAME_PLACE));

    let crosses = |rightward: f32| {
        let legs = [(Command::walking(Vec3::X * rightward), 60), (Command::walking(FORWARD), 90)];
        visit("Blocks", 5, &legs).pop().unwrap().feet.z < 5.0
    };
    assert_eq!([-2.5, 0.0, 2.5].map(crosses), [true, true, false]);
}
