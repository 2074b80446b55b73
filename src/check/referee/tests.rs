use std::collections::BTreeSet;

use parry3d::math::Vec3;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::geometry::{Triangle, UP, Vector};
use super::{FaultKind, Referee};
use crate::check::Wanderer;
use crate::level::{Change, ControllerKind, Level, Overrides};
use crate::sim::{Command, Frame, Mode, Simulation, TickRate, script_commands};

const FLOOR: &str = "{ center = [0, -0.5, 0], size = [100, 1, 100] }";
/// A thin wall across X = 2.
const WALL: &str = "{ center = [2, 1.5, 0], size = [0.01, 3, 100] }";
const WALK: &str = "{ seconds = 1, walk = [4, 0] }";
const WAIT: &str = "{ seconds = 1 }";

/// An honest run of the sweep controller, for a test to corrupt.
struct Trace {
    level: Level,
    commands: Vec<Command>,
    frames: Vec<Frame>,
}

impl Trace {
    fn of(boxes: &[&str], script: &str) -> Self {
        Self::with("spawn = [0, 0, 0]", boxes, script)
    }

    fn with(character: &str, boxes: &[&str], script: &str) -> Self {
        let boxes = boxes.join(", ");
        let text = format!("box = [{boxes}]\nscript = [{script}]\n[character]\ncontroller = 'sweep'\n{character}");
        let level = Level::from_toml("test", &text).unwrap();
        let commands = script_commands(&level.scene.script, TickRate::default()).collect();
        Self::play(level, TickRate::default(), commands)
    }

    #[track_caller]
    fn play(level: Level, rate: TickRate, commands: Vec<Command>) -> Self {
        let mut simulation = Simulation::new(&level, rate).unwrap();
        let mut frames = vec![simulation.frame()];
        for command in &commands {
            simulation.step(command);
            frames.push(simulation.frame());
        }
        let trace = Self { level, commands, frames };
        assert_eq!(trace.faults(), [], "an honest trace was faulted");
        trace
    }

    /// Changes every frame from `tick` on.
    fn corrupted(mut self, tick: usize, change: impl Fn(&mut Frame)) -> Self {
        self.frames[tick..].iter_mut().for_each(change);
        self
    }

    fn faults(&self) -> Vec<(u64, FaultKind)> {
        let mut referee = Referee::new(&self.level, &self.frames[0]);
        let ticks = self.commands.iter().zip(&self.frames[1..]);
        ticks.flat_map(|(command, frame)| referee.judge(command, frame)).map(|fault| (fault.tick, fault.kind)).collect()
    }

    #[track_caller]
    fn assert_only(&self, name: &str) {
        let names: BTreeSet<_> = self.faults().iter().map(|(_, kind)| kind.name()).collect();
        assert_eq!(names, BTreeSet::from([name]));
    }
}

#[test]
fn passes_a_random_walk_through_the_playground_at_any_rate() {
    let overrides = Overrides { controller: Some(ControllerKind::Sweep), ..Overrides::default() };
    let level = Level::playground(&overrides).unwrap();
    for rate in [10, 60, 1000].map(|hz| TickRate::new(hz).unwrap()) {
        let trace = Trace::play(level.clone(), rate, Wanderer::new(7, rate).take(5000).collect());
        assert!(trace.frames.iter().any(|frame| frame.feet.distance(trace.frames[0].feet) > 2.0));
    }
}

#[test]
fn passes_the_ray_controller_on_a_slope_that_a_capsule_would_sink_into() {
    let text =
        "character.spawn = [0, 0.5, 0]\n[[box]]\ncenter = [0, 0, 0]\nsize = [99, 0.1, 99]\nrotation = [0, 0, 30]";
    let level = Level::from_toml("slope", text).unwrap();
    let mut trace = Trace::play(level, TickRate::default(), vec![Command::walking(Vec3::X); 60]);
    trace.level.scene.character.controller = ControllerKind::Sweep;
    trace.frames[0].feet.y += 1.0;
    assert!(trace.faults().iter().any(|(_, kind)| kind.name() == "sank"));
}

#[test]
fn passes_a_respawn_and_coarse_positions_far_from_the_origin() {
    let trace =
        Trace::with("spawn = [99000, 0, 0]", &["{ center = [99000, -1, 0], size = [2, 2, 2] }"], &[WALK; 5].join(","));
    assert!(trace.frames.windows(2).any(|pair| pair[1].feet.y - pair[0].feet.y > 40.0), "it never respawned");
}

#[test]
fn passes_a_ride_on_a_platform_and_judges_in_full_again_after_it() {
    let ferry = "[[platform]]\nname = 'ferry'\nsize = [2, 0.2, 2]\npath = [[0, 0.9, 0], [0, 0.9, 40]]\nspeed = 3";
    let script = [WAIT, "{ seconds = 1, walk = [4, 0], jump = true }", WALK, WALK].join(",");
    let trace = Trace::with(&format!("spawn = [0, 1, 0]\n{ferry}"), &[FLOOR], &script);
    assert!(trace.frames[60].feet.z > 2.9, "it was not carried");
    trace.corrupted(200, |frame| frame.feet.x += 0.1).assert_only("gained speed");
}

#[test]
fn passes_a_teleport_and_a_change_of_controller_that_were_commanded() {
    let Trace { level, mut commands, .. } = Trace::of(&[FLOOR, WALL], WAIT);
    commands[10].change = Some(Change::Teleport(Vec3::X * 5.0));
    commands[20].change = Some(Change::Controller(ControllerKind::Rapier));
    let mut trace = Trace::play(level, TickRate::default(), commands);
    trace.commands[10].change = None;
    assert!(trace.faults().iter().any(|(_, kind)| kind.name() == "passed through"));
}

#[test]
fn catches_a_position_that_is_not_a_number() {
    Trace::of(&[FLOOR], WALK).corrupted(30, |frame| frame.feet.x = f32::NAN).assert_only("not finite");
}

#[test]
fn catches_passing_through_a_wall_at_full_speed() {
    let trace = Trace::of(&[FLOOR, WALL], "{ seconds = 0.02, walk = [1000, 0] }");
    let faults = trace.corrupted(1, |frame| frame.feet.x = 1000.0 / 60.0).faults();
    assert!(matches!(faults[..], [(1, FaultKind::PassedThrough { at })] if (at.x - 2.0).abs() < 0.01), "{faults:?}");
}

#[test]
fn catches_passing_through_a_wall_with_speed_to_spare() {
    let trace = Trace::of(&[FLOOR, WALL], "{ seconds = 0.02, walk = [1000, 0] }");
    trace.corrupted(1, |frame| frame.feet.x = 2.5).assert_only("passed through");
}

#[test]
fn passes_a_long_move_that_bends_over_a_hill() {
    let ramp = "{ center = [4, 1, 0], size = [4, 0.1, 9], rotation = [0, 0, 30] }";
    let plateau = "{ center = [20, 1, 0], size = [28.6, 2, 9] }";
    let trace = Trace::of(&[FLOOR, ramp, plateau], "{ seconds = 0.02, walk = [1000, 0] }");
    let referee = Referee::new(&trace.level, &trace.frames[0]);
    let [from, to] = [0, 1].map(|tick| super::to_f64(trace.frames[tick].feet) + UP);
    assert!(referee.terrain.crossing(from, to).is_some(), "the straight line is clear, so this tests nothing");
}

#[test]
fn catches_sinking_and_says_how_deep() {
    let faults = Trace::of(&[FLOOR], WALK).corrupted(60, |frame| frame.feet.y -= 0.002).faults();
    assert!(matches!(faults[..], [(60, FaultKind::Sank { depth })] if (depth - 0.002).abs() < 1e-5), "{faults:?}");
}

#[test]
fn catches_walking_under_a_beam_without_crouching() {
    let beam = "{ center = [2, 2, 0], size = [1, 1.4, 9] }";
    let script = "{ seconds = 0.5, walk = [4, 0], crouch = true }, { seconds = 0.5, walk = [4, 0] }";
    let mut trace = Trace::with("spawn = [0, 0, 0]\ncrouch_height = 1.2", &[FLOOR, beam], script);
    trace.commands.iter_mut().for_each(|command| command.crouch = false);
    assert!(trace.faults().iter().any(|(_, kind)| kind.name() == "sank"));
}

#[test]
fn catches_being_grounded_in_the_air() {
    Trace::of(&[FLOOR], WALK).corrupted(30, |frame| frame.feet.y += 0.01).assert_only("falsely grounded");
}

#[test]
fn catches_standing_on_a_steep_slope() {
    let slope = "{ center = [0, 0, 0], size = [99, 0.001, 99], rotation = [0, 0, 47] }";
    let trace = Trace::with("spawn = [0, 0.14, 0]", &[slope], WAIT);
    let feet = trace.frames[0].feet;
    trace.corrupted(0, |frame| (frame.feet, frame.grounded) = (feet, true)).assert_only("falsely grounded");
}

#[test]
fn catches_hanging_off_a_cliff_but_not_off_a_step() {
    let (sine, cosine) = 70_f32.to_radians().sin_cos();
    let on_the_edge = |frame: &mut Frame| frame.feet = Vec3::new(1.0 + 0.3 * sine, 0.3 * (cosine - 1.0), 0.0);
    let (cliff, below) = ("{ center = [0, -1, 0], size = [2, 2, 2] }", "{ center = [0, -1.3, 0], size = [9, 2, 9] }");
    Trace::of(&[cliff], WAIT).corrupted(0, on_the_edge).assert_only("falsely grounded");
    assert_eq!(Trace::of(&[cliff, below], WAIT).corrupted(0, on_the_edge).faults(), []);
}

#[test]
fn catches_one_tick_of_lost_ground() {
    Trace::of(&[FLOOR], WALK).corrupted(30, |frame| frame.grounded = frame.tick != 30).assert_only("falsely airborne");
}

#[test]
fn catches_hanging_on_a_wall() {
    let trace = Trace::with("spawn = [1.695, 1, 0]", &[FLOOR, WALL], WAIT);
    let feet = trace.frames[0].feet;
    trace.corrupted(0, |frame| (frame.feet, frame.grounded) = (feet, false)).assert_only("hung");
}

#[test]
fn passes_a_fall_at_the_terminal_speed_only_if_the_scene_sets_one() {
    let mut trace = Trace::with("spawn = [0, 20, 0]\nterminal_speed = 2", &[FLOOR], WAIT);
    let last_drop = trace.frames[59].feet.y - trace.frames[60].feet.y;
    assert!((last_drop - 2.0 / 60.0).abs() < 1e-4, "{last_drop}");
    trace.level.scene.character.terminal_speed = None;
    trace.assert_only("flung");
}

#[test]
fn catches_shaking_against_a_wall() {
    let shake = |frame: &mut Frame| frame.feet.x -= 0.0005 * (frame.tick % 2) as f32;
    Trace::of(&[FLOOR, WALL], WALK).corrupted(30, shake).assert_only("jitter");
}

#[test]
fn catches_a_small_gain_of_speed_and_creeping() {
    Trace::of(&[FLOOR], WALK).corrupted(0, |frame| frame.feet.x *= 1.01).assert_only("gained speed");
    Trace::of(&[FLOOR], WAIT)
        .corrupted(0, |frame| frame.feet.x = 0.002 * frame.time as f32)
        .assert_only("gained speed");
}

#[test]
fn catches_ignoring_the_acceleration() {
    let trace = Trace::with("spawn = [0, 0, 0]\nacceleration = 5", &[FLOOR], &[WALK, WAIT].join(","));
    trace.corrupted(0, |frame| frame.feet.x = 4.0 * frame.time.min(1.0) as f32).assert_only("gained speed");
}

#[test]
fn catches_a_jump_that_goes_too_high() {
    let trace = Trace::of(&[FLOOR], "{ seconds = 1.5, jump = true }");
    trace.corrupted(0, |frame| frame.feet.y *= 1.5).assert_only("flung");
}

#[test]
fn catches_sticking_on_open_ground_along_a_wall_and_at_a_step() {
    let step = "{ center = [4, 0, 0], size = [4.01, 0.6, 100] }";
    for (boxes, walk_z, wanted) in [(&[FLOOR][..], 0, 0.0), (&[FLOOR, WALL], 4, 45.0), (&[FLOOR, step], 0, 0.0)] {
        let trace = Trace::with("spawn = [1.695, 0, 0]", boxes, &format!("{{ seconds = 1, walk = [4, {walk_z}] }}"));
        let faults = trace.corrupted(0, |frame| frame.feet = Vec3::X * 1.695).faults();
        assert!(matches!(faults[..], [(_, FaultKind::Stuck { turn, .. })] if turn == wanted), "{faults:?}");
    }
}

#[test]
fn a_mode_that_does_not_fit_is_a_fault() {
    for mode in [Mode::Ladder, Mode::Swim, Mode::Mantle, Mode::Dash, Mode::Wall] {
        Trace::of(&[FLOOR], WAIT).corrupted(30, |frame| frame.mode = mode).assert_only("wrong mode");
    }
}

#[test]
fn going_to_and_fro_between_two_modes_is_a_flicker() {
    let shallows = "spawn = [0, 0, 0]\n[[volume]]\nkind = 'water'\ncenter = [0, 0, 0]\nsize = [9, 2, 9]";
    let flicker = |frame: &mut Frame| frame.mode = [Mode::Swim, Mode::Ground][frame.tick as usize % 2];
    Trace::with(shallows, &[FLOOR], WAIT).corrupted(30, flicker).assert_only("flicker");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_point_of_a_triangle_is_nearer_than_the_nearest(corners: [[i8; 3]; 3], length in 0.0..100.0) {
        let corners = corners.map(|corner| Vector::from(corner.map(f64::from)));
        let [a, b, c] = corners;
        let triangle = Triangle::new(corners, Default::default()).ok_or(TestCaseError::reject("no area"))?;
        let (on_axis, on_triangle) = triangle.nearest_to_vertical_segment(Vector::zeros(), length);

        let samples = (0..=40).flat_map(|i| (0..=40 - i).map(move |j| a + ((b - a) * i as f64 + (c - a) * j as f64) / 40.0));
        let least = samples.map(|point| (point - UP * point.y.clamp(0.0, length)).norm()).fold(f64::INFINITY, f64::min);
        let spacing = ((b - a).norm() + (c - a).norm()) / 40.0;
        prop_assert!((least - spacing..=least + 1e-9).contains(&(on_axis - on_triangle).norm()));
    }
}
