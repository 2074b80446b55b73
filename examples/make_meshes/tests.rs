//! The meshes are up to date, and the playground's stations do to the ray controller what their signs say.

use surefoot::level::{ControllerKind, Level, Overrides};
use surefoot::parry3d::math::Vec3;
use surefoot::sim::{BodyId, Command, EventKind, Frame, Simulation, TickRate};

const SPEED: f32 = 4.0;

/// Walks straight from one place toward another. Returns where the feet end, and the first refusal.
fn walk(from: [f32; 3], to: [f32; 2]) -> (Vec3, Option<EventKind>) {
    let mut simulation = Simulation::new(&playground(), TickRate::default()).unwrap();
    simulation.teleport(from).unwrap();
    let way = Vec3::new(to[0] - from[0], 0.0, to[1] - from[2]);
    let mut refusal = None;
    for _ in 0..simulation.rate().ticks_in((way.length() / SPEED).into()) {
        simulation.step(&Command::walking(way.normalize() * SPEED));
        refusal = refusal.or(simulation.frame().events.first().map(|event| event.kind));
    }
    (simulation.frame().feet, refusal)
}

fn playground() -> Level {
    static LEVEL: std::sync::OnceLock<Level> = std::sync::OnceLock::new();
    LEVEL.get_or_init(|| Level::playground(&Overrides::default()).unwrap()).clone()
}

#[test]
fn the_committed_meshes_are_the_generated_ones() {
    for (path, text) in super::files() {
        let committed = std::fs::read_to_string(&path).unwrap();
        assert!(committed == text, "{} is out of date: run `cargo run --example make_meshes`", path.display());
    }
}

#[test]
fn what_is_meant_to_be_walked_can_be() {
    let routes = [
        ("10° ramp", [-20.4, 0.0, -7.5], [-20.4, -25.0], 2.4),
        ("20° ramp", [-17.3, 0.0, -14.0], [-17.3, -25.0], 2.4),
        ("30° ramp", [-14.2, 0.0, -14.0], [-14.2, -25.0], 2.4),
        ("40° ramp", [-11.1, 0.0, -17.0], [-11.1, -25.0], 2.4),
        ("60° ramp", [-7.5, 0.0, -17.0], [-7.5, -25.0], 2.4),
        ("stairs", [7.5, 0.0, -15.0], [7.5, -25.0], 2.4),
        ("0.3 m step", [17.0, 0.0, -12.0], [17.0, -15.6], 0.3),
        ("over the bridge", [8.0, 2.4, -25.0], [-8.0, -25.0], 2.4),
        ("under the bridge and across the meadow", [0.0, 0.0, -12.0], [0.0, -76.0], 0.0),
        ("to the court and across it", [4.0, 0.0, -8.5], [45.0, -8.5], 0.0),
        ("doorway", [4.0, 0.0, 5.6], [11.0, 5.6], 0.04),
        ("low lintel", [-12.0, 0.0, -5.8], [-17.0, -5.8], 0.0),
        ("low fence", [-13.0, 0.0, 1.4], [-18.0, 1.4], 0.0),
    ];
    for (name, from, to, height) in routes {
        let (feet, refusal) = walk(from, to);
        assert!(refusal.is_none() && (feet.y - height).abs() < 0.001, "{name}: {refusal:?} at {feet}");
    }
}

#[test]
fn what_is_meant_to_stop_a_walker_does() {
    let routes = [
        ("0.4 m step", [19.2, 0.0, -12.0], [19.2, -15.6], EventKind::StepRefused),
        ("ledge", [11.0, 2.4, -23.0], [11.0, -17.0], EventKind::StepRefused),
        ("door frame", [4.0, 0.0, 5.9], [11.0, 5.9], EventKind::WallRollback),
        ("sharp corner", [17.5, 0.0, -4.2], [21.0, -4.2], EventKind::WallRollback),
        ("wall", [-12.0, 0.0, 5.0], [-14.0, 9.0], EventKind::WallRollback),
        ("pier", [0.0, 0.0, 0.0], [0.0, 17.0], EventKind::NoGround),
    ];
    for (name, from, to, wanted) in routes {
        assert_eq!(walk(from, to).1, Some(wanted), "{name}");
    }
}

#[test]
fn forward_from_the_spawn_is_six_metres_of_floor_and_then_a_wall() {
    let (feet, refusal) = walk([0.0; 3], [0.0, -9.0]);
    assert_eq!(refusal, Some(EventKind::WallRollback));
    assert!(feet.abs_diff_eq(Vec3::NEG_Z * 6.0, 0.1), "{feet}");
}

/// The playground, with a player who is told where to go.
struct Visit(Simulation);

impl Visit {
    fn on(controller: ControllerKind) -> Self {
        let mut simulation = Simulation::new(&playground(), TickRate::default()).unwrap();
        simulation.set_controller(controller);
        simulation.teleport(Vec3::NEG_Z * 28.0).unwrap();
        let mut visit = Self(simulation);
        visit.go(0.0, -39.5);
        visit
    }

    #[track_caller]
    fn until(&mut self, done: impl Fn(&Frame) -> bool, command: impl Fn(&Frame) -> Command) {
        for _ in 0..60 * 30 {
            let frame = self.0.frame();
            if done(&frame) {
                return;
            }
            self.0.step(&command(&frame));
        }
        panic!("the {} controller got no further than {}", self.0.controller(), self.0.frame().feet);
    }

    #[track_caller]
    fn go(&mut self, x: f32, z: f32) {
        let way = |frame: &Frame| (Vec3::new(x, 0.0, z) - frame.feet).with_y(0.0);
        self.until(|frame| way(frame).length() < 0.1, |frame| Command::walking(way(frame).normalize() * SPEED));
    }

    /// Waits until a platform has just come to a place.
    #[track_caller]
    fn meet(&mut self, name: &str, is_there: impl Fn(Vec3) -> bool) {
        for wanted in [false, true] {
            self.until(|frame| is_there(frame.body(name).unwrap().position) == wanted, |_| Command::default());
        }
    }

    #[track_caller]
    fn press_use(&mut self, prompt: &str) {
        assert_eq!(self.0.prompt(BodyId::PLAYER).as_deref(), Some(prompt));
        let mut command = Command::default();
        command.r#use = true;
        self.0.step(&command);
    }
}

#[test]
fn on_any_controller_the_sword_and_the_horse_go_over_on_the_ferry() {
    for mut visit in ControllerKind::ALL.iter().copied().map(Visit::on) {
        visit.go(-1.5, -40.5);
        visit.press_use("pick up the sword");
        visit.go(-4.6, -43.0);
        visit.press_use("ride the horse");
        visit.go(-22.0, -56.5);
        visit.meet("ferry", |ferry| ferry.x > -27.31);
        visit.go(-27.3, -56.5);
        assert_eq!(visit.0.carriers(visit.0.find("sword").unwrap()).last(), visit.0.find("ferry"));
        visit.meet("ferry", |ferry| ferry.x < -38.69);
        visit.go(-46.0, -56.5);
        visit.press_use("get off the horse");
        assert!(visit.0.frame().grounded && visit.0.frame().on.is_none());
    }
}

#[test]
fn on_any_controller_the_lift_the_crusher_the_turntable_and_the_bus_work() {
    for mut visit in ControllerKind::ALL.iter().copied().map(Visit::on) {
        visit.go(-9.5, -41.0);
        visit.meet("lift", |lift| lift.y < 0.021);
        visit.go(-12.0, -41.0);
        visit.meet("lift", |lift| lift.y > 3.919);
        visit.go(-16.0, -41.0);
        assert!((visit.0.frame().feet.y - 4.0).abs() < 0.03);

        visit.0.teleport([-14.0, 0.0, -68.0]).unwrap();
        visit.meet("crusher", |crusher| crusher.y > 3.69);
        visit.go(-14.0, -71.0);
        visit.until(|frame| frame.events.iter().any(|event| event.kind == EventKind::Crushed), |_| Command::default());

        visit.0.teleport([10.0, 0.0, -41.5]).unwrap();
        visit.go(14.5, -41.5);
        assert_eq!(visit.0.frame().on.as_deref(), Some("turntable"));
        visit.go(6.0, -44.0);
        visit.go(6.0, -52.25);
        visit.press_use("drive the bus");
        let mut forward = Command::default();
        forward.drive = [1.0, 0.0];
        visit.until(|frame| frame.body("tourist").unwrap().position.z < -65.0, |_| forward);
    }
}

/// Plays on the sweep controller: for each leg, its seconds, its walk along X and Z, and whether it starts with a jump.
fn route(from: [f32; 3], legs: &[(f64, [f32; 2], bool)]) -> Frame {
    let mut simulation = Simulation::new(&playground(), TickRate::default()).unwrap();
    simulation.set_controller(ControllerKind::Sweep);
    simulation.teleport(from).unwrap();
    for &(seconds, [x, z], jump) in legs {
        for tick in 0..simulation.rate().ticks_in(seconds) {
            let mut command = Command::walking(Vec3::new(x, 0.0, z));
            (command.jump, command.jump_held) = (jump && tick == 0, true);
            simulation.step(&command);
        }
    }
    simulation.frame()
}

#[test]
fn the_park_does_what_its_signs_say() {
    let (south, still, rest) = ([0.0, SPEED], [0.0; 2], (2.0, [0.0; 2], false));
    let zigzag = (0..7).map(|jump| (0.4, [SPEED * [1.0, -1.0][jump % 2], 0.0], true));
    let shaft: Vec<_> = zigzag.chain([rest]).collect();
    let routes: [(&str, _, &[_], _); 6] = [
        ("causeway", [0.0, 0.1, 13.4], &[(2.5, [SPEED, 0.0], false)], 0.0),
        ("one-way floors", [42.5, 0.0, 17.0], &[(1.2, still, true); 3], 3.3),
        ("pool and bank", [18.0, 0.0, 20.3], &[(6.5, south, false), rest], 0.0),
        ("ladder", [26.0, 0.0, 24.5], &[(4.5, south, false), rest], 6.0),
        ("ledges", [33.0, 0.0, 21.5], &[(1.7, [0.0, 2.0], true); 3], 6.4),
        ("shaft", [40.9, 0.0, 25.0], &shaft, 9.0),
    ];
    for (name, from, legs, height) in routes {
        let end = route(from, legs);
        assert!(end.grounded && (end.feet.y - height).abs() < 0.01, "{name}: {:?} at {}", end.mode, end.feet);
    }
    let end = route([36.0, 0.0, 37.0], &[(3.0, still, true), (2.0, south, false)]);
    assert!(end.grounded && (end.feet.distance(Vec3::new(36.0, 7.8, 37.8)) - 4.0).abs() < 0.1, "planet: {}", end.feet);
}
