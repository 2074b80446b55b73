//! What the player does in the animation, and where the camera stands.

use surefoot::level::{Change, ControllerKind};
use surefoot::parry3d::math::Vec3;
use surefoot::sim::{Command, Simulation};
use surefoot::view::{Film, Shot};

/// A GIF counts in hundredths of a second, so this must divide both 100 and the tick rate.
pub const PICTURES_A_SECOND: u16 = 20;

/// One command, held for so many seconds.
type Move = (f64, Command);

/// A stretch of film from one place. Each starts from the playground as it opens.
pub struct Clip {
    eye: Vec3,
    target: Vec3,
    /// Played before the camera runs.
    lead_in: Vec<Move>,
    /// Each with its caption.
    filmed: Vec<(&'static str, Move)>,
}

pub fn all() -> [Clip; 6] {
    [steps(), ledges(), pool(), planet(), ferry(), bus()]
}

fn steps() -> Clip {
    let east = [1.5, 0.0];
    Clip {
        eye: Vec3::new(16.2, 1.8, -11.7),
        target: Vec3::new(16.9, 0.9, -15.2),
        lead_in: vec![teleport(15.0, 0.2, -14.9), walk(0.2, east)],
        filmed: vec![
            ("A ray finds the ground", walk(2.0, east)),
            ("A step over the limit is refused", walk(1.1, east)),
        ],
    }
}

fn ledges() -> Clip {
    let (south, caption) = ([0.0, 4.0], "The sweep controller runs, jumps and mantles");
    let leap = (caption, jumping(walk(1.15, south)));
    Clip {
        eye: Vec3::new(27.6, 3.6, 20.2),
        target: Vec3::new(33.0, 2.9, 23.6),
        lead_in: vec![to_sweep(), teleport(32.0, 0.0, 18.2), walk(0.2, south)],
        filmed: vec![(caption, walk(0.7, south)), leap, leap],
    }
}

fn pool() -> Clip {
    let (west, caption) = ([-4.0, 0.0], "It climbs, falls and swims");
    Clip {
        eye: Vec3::new(20.5, 4.6, 21.2),
        target: Vec3::new(22.4, 2.9, 29.0),
        lead_in: vec![to_sweep(), teleport(26.0, 0.0, 27.5), walk(2.1, [0.0, 4.0])],
        filmed: vec![
            (caption, walk(1.55, [0.0, 4.0])),
            (caption, walk(0.4, west)),
            (caption, jumping(walk(3.6, west))),
        ],
    }
}

fn planet() -> Clip {
    let (on, caption) = ([-0.5, 4.5], "Its up is its own");
    Clip {
        eye: Vec3::new(25.0, 9.5, 42.5),
        target: Vec3::new(36.0, 8.2, 38.5),
        lead_in: vec![to_sweep(), teleport(35.0, 11.8, 37.0), walk(0.3, on)],
        filmed: vec![(caption, walk(2.6, on))],
    }
}

fn ferry() -> Clip {
    let ride_to_the_landing = [walk(3.45, [0.0, -4.0]), walk(2.5, [-4.0, 0.0]), walk(9.3, [0.0; 2])];
    let caption = "A rider on a horse on a ferry";
    Clip {
        eye: Vec3::new(-28.5, 2.9, -49.8),
        target: Vec3::new(-25.2, 1.2, -57.0),
        lead_in: [&[teleport(-6.0, 0.0, -42.0), press_use()][..], &ride_to_the_landing].concat(),
        filmed: vec![(caption, walk(1.25, [-8.0, 0.0])), (caption, walk(1.5, [0.0; 2]))],
    }
}

fn bus() -> Clip {
    let drive = |seconds, controls| {
        let mut command = Command::default();
        command.drive = controls;
        (seconds, command)
    };
    Clip {
        eye: Vec3::new(0.5, 3.4, -63.0),
        target: Vec3::new(6.8, 0.9, -57.0),
        lead_in: vec![teleport(6.2, 0.0, -52.25), press_use(), drive(0.6, [0.45, 0.0])],
        filmed: vec![("A bus, with a seat for each of eight", drive(2.2, [0.45, 0.35]))],
    }
}

/// How long a key is tapped for, in seconds.
const TAP: f64 = 0.05;

fn walk(seconds: f64, [x, z]: [f32; 2]) -> Move {
    (seconds, Command::walking(Vec3::new(x, 0.0, z)))
}

fn teleport(x: f32, y: f32, z: f32) -> Move {
    (TAP, changing(Change::Teleport(Vec3::new(x, y, z))))
}

fn to_sweep() -> Move {
    (TAP, changing(Change::Controller(ControllerKind::Sweep)))
}

fn changing(change: Change) -> Command {
    let mut command = Command::default();
    command.change = Some(change);
    command
}

fn press_use() -> Move {
    let mut command = Command::default();
    command.r#use = true;
    (TAP, command)
}

fn jumping((seconds, mut command): Move) -> Move {
    command.jump = true;
    command.jump_held = true;
    (seconds, command)
}

impl Clip {
    /// Calls `take_picture` whenever one is due.
    pub fn play(&self, mut simulation: Simulation, mut take_picture: impl FnMut(&Simulation, Shot)) {
        let ticks_a_picture = u64::from(simulation.rate().hz()) / u64::from(PICTURES_A_SECOND);
        let lead_in = self.lead_in.iter().map(|&next| (None, next));
        let filmed = self.filmed.iter().map(|&(caption, next)| (Some(caption), next));
        simulation.set_probing(true);
        Film::prepare(&mut simulation);
        for (caption, (seconds, mut command)) in lead_in.chain(filmed) {
            for tick in 1..=simulation.rate().ticks_in(seconds) {
                simulation.step(&command);
                command = command.without_presses();
                if let Some(caption) = caption.filter(|_| tick % ticks_a_picture == 0) {
                    take_picture(&simulation, Shot { eye: self.eye, target: self.target, caption });
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use surefoot::level::{Level, Overrides};
    use surefoot::sim::{BodyId, EventKind, Mode, TickRate};

    use super::*;

    #[test]
    fn each_clip_shows_what_its_captions_say() {
        let level = Level::playground(&Overrides::default()).unwrap();
        let start = Simulation::new(&level, TickRate::default()).unwrap();
        let [steps, ledges, pool, planet, ferry, bus] = all().map(|clip| {
            let mut pictured = Vec::new();
            clip.play(start.clone(), |simulation, _| pictured.push(simulation.clone()));
            pictured
        });
        let has = |it: &Simulation, kind| it.frame().events.iter().any(|event| event.kind == kind);
        assert!(has(steps.last().unwrap(), EventKind::StepRefused));
        let shows = |clip: &[Simulation], modes: &[Mode]| {
            modes.iter().all(|&mode| clip.iter().any(|it| it.frame().mode == mode))
        };
        assert!(shows(&ledges, &[Mode::Ground, Mode::Air, Mode::Mantle]));
        assert!(shows(&pool, &[Mode::Ladder, Mode::Air, Mode::Swim]));
        assert!((planet.last().unwrap().frame().basis * Vec3::Y).y < -0.5);
        let driven = bus.last().unwrap().frame();
        assert!(driven.seat == Some(0) && driven.velocity.length() > 3.0);

        let end = ferry.last().unwrap();
        let chain = end.carriers(BodyId::PLAYER).map(|id| end.body(id).unwrap().name.to_string());
        assert_eq!(chain.collect::<Vec<_>>(), ["horse", "ferry"]);
        assert!(end.frame().body("ferry").unwrap().velocity.x < -1.0);
    }
}
