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

pub fn all() -> [Clip; 7] {
    [steps(), ledges(), ladder(), pool(), planet(), ferry(), bus()]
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
        eye: Vec3::new(40.2, 3.0, 20.6),
        target: Vec3::new(34.4, 2.4, 23.2),
        lead_in: vec![to_sweep(), teleport(34.4, 0.0, 18.6), walk(0.3, south)],
        filmed: vec![(caption, walk(0.5, south)), leap, leap],
    }
}

fn ladder() -> Clip {
    Clip {
        eye: Vec3::new(29.8, 5.4, 25.8),
        target: Vec3::new(26.0, 5.2, 28.6),
        lead_in: vec![to_sweep(), teleport(26.0, 0.0, 27.5), walk(1.7, [0.0, 4.0])],
        filmed: vec![("It climbs", walk(1.4, [0.0, 4.0]))],
    }
}

fn pool() -> Clip {
    let to_the_bank = [-3.0, 2.4];
    Clip {
        eye: Vec3::new(19.6, 2.3, 36.6),
        target: Vec3::new(18.6, 0.1, 31.8),
        lead_in: vec![to_sweep(), teleport(22.0, -1.5, 29.9), walk(0.7, to_the_bank)],
        filmed: vec![("It swims", walk(2.5, to_the_bank))],
    }
}

fn planet() -> Clip {
    let on = [0.8, 4.5];
    Clip {
        eye: Vec3::new(45.0, 10.4, 42.6),
        target: Vec3::new(36.0, 9.3, 39.8),
        lead_in: vec![to_sweep(), teleport(37.0, 11.8, 37.0), walk(0.3, on)],
        filmed: vec![("Its up is its own", walk(2.2, on))],
    }
}

fn ferry() -> Clip {
    let ride_to_the_landing = [walk(3.45, [0.0, -4.0]), walk(2.5, [-4.0, 0.0]), walk(9.3, [0.0; 2])];
    let caption = "A rider on a horse on a ferry";
    Clip {
        eye: Vec3::new(-26.6, 3.0, -50.6),
        target: Vec3::new(-25.4, 1.4, -57.0),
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
        eye: Vec3::new(14.6, 3.0, -61.0),
        target: Vec3::new(8.6, 0.8, -56.4),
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
        let [steps, ledges, ladder, pool, planet, ferry, bus] = all().map(|clip| {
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
        assert!(shows(&ladder, &[Mode::Ladder]) && shows(&pool, &[Mode::Swim]));
        assert!((planet.last().unwrap().frame().basis * Vec3::Y).y < -0.3);
        let driven = bus.last().unwrap().frame();
        assert!(driven.seat == Some(0) && driven.velocity.length() > 3.0);

        let end = ferry.last().unwrap();
        let chain = end.carriers(BodyId::PLAYER).map(|id| end.body(id).unwrap().name.to_string());
        assert_eq!(chain.collect::<Vec<_>>(), ["horse", "ferry"]);
        assert!(end.frame().body("ferry").unwrap().velocity.x < -1.0);
    }
}
