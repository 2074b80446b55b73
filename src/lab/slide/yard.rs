//! What the handout says of the lab's own scene, as one function after another is written.

use parry3d::math::Vec3;

use super::LAB;
use crate::lab::Code;
use crate::lab::cast::Cast;
use crate::lab::guard::Student;
use crate::lab::scenery::CLOSE;
use crate::level::Level;
use crate::sim::{Command, Frame, Simulation, TickRate};

const FORWARD: Vec3 = Vec3::new(0.0, 0.0, -4.0);

/// The terrace's height, in metres.
const TERRACE: f32 = 2.0;

/// Plays each of `legs`, a command and its ticks, from a sign's start and with the first `written` functions.
fn visit(sign: &str, written: usize, legs: &[(Command, usize)]) -> Vec<Frame> {
    let (student, own) = (Student::new(Code::SOLVED, Vec::new()), LAB.functions()[..written].to_vec());
    let _on_stage = Cast { student, own, makeshifts: Code::MAKESHIFT }.take_stage();
    let level = Level::from_toml("yard", include_str!("../../../labs/lab2/scene.toml")).unwrap();
    let mut simulation = Simulation::new(&level, TickRate::default()).unwrap();
    simulation.teleport(level.scene.signs.iter().find(|it| it.title == sign).unwrap().start.unwrap()).unwrap();
    let commands = legs.iter().flat_map(|&(command, ticks)| std::iter::repeat_n(command, ticks));
    let frames: Vec<_> = commands
        .map(|command| {
            simulation.step(&command);
            simulation.frame()
        })
        .collect();
    assert!(frames.iter().all(|frame| frame.feet.y > -CLOSE), "it sank at {sign} with {written} written");
    frames
}

/// A run at a slope, a jump onto it, and a wait.
fn jump(run_up: usize) -> Vec<(Command, usize)> {
    let walk = Command::walking(FORWARD);
    vec![(walk, run_up), (Command { jump: true, ..walk }, 1), (walk, 35), (Command::default(), 100)]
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
            end("Ramp", &walk).feet.y > TERRACE - CLOSE,
            end("Stairs", &walk).feet.y > TERRACE - CLOSE,
        ];
        assert_eq!(seen, [1, 2, 3, 4, 5].map(|needed| written >= needed), "with {written} written");
        assert_eq!(end("Too steep", &jump(35)).feet.y < CLOSE, written >= 1, "with {written} written");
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
    assert!(frames[130..].iter().all(|frame| frame.feet.distance(against_both_walls) < CLOSE));

    let crosses = |rightward: f32| {
        let legs = [(Command::walking(Vec3::X * rightward), 60), (Command::walking(FORWARD), 90)];
        visit("Blocks", 5, &legs).pop().unwrap().feet.z < 5.0
    };
    assert_eq!([-2.5, 0.0, 2.5].map(crosses), [true, true, false]);
}
