//! What the player does in the animation, and where the camera stands.

use surefoot::level::{Change, ControllerKind};
use surefoot::parry3d::math::Vec3;
use surefoot::sim::{Command, Simulation};
use surefoot::view::Shot;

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

pub fn all() -> [Clip; 3] {
    [steps(), wall(), ferry()]
}

fn steps() -> Clip {
    let east = [2.2, 0.0];
    Clip {
        eye: Vec3::new(15.9, 2.0, -11.4),
        target: Vec3::new(16.8, 0.85, -15.2),
        lead_in: vec![teleport(14.4, 0.2, -14.9), walk(0.1, east)],
        filmed: vec![
            ("A ray finds the ground", walk(1.7, east)),
            ("A step over the limit is refused", walk(1.3, east)),
        ],
    }
}

fn wall() -> Clip {
    let into_the_wall = [-1.7, 1.4];
    let to_sweep = (TAP, changing(Change::Controller(ControllerKind::Sweep), walk(0.0, into_the_wall).1));
    let (stopped, sliding) = ("The waist cylinder stops it at a wall", "The sweep controller slides along it");
    Clip {
        eye: Vec3::new(-13.3, 1.8, 4.1),
        target: Vec3::new(-11.3, 0.95, 6.7),
        lead_in: vec![teleport(-9.2, 0.0, 5.9), walk(0.1, into_the_wall)],
        filmed: vec![(stopped, walk(2.0, into_the_wall)), (sliding, to_sweep), (sliding, walk(1.15, into_the_wall))],
    }
}

fn ferry() -> Clip {
    let mut press_use = Command::default();
    press_use.r#use = true;
    let get_on_the_horse = [teleport(-6.0, 0.0, -42.0), (TAP, press_use)];
    let ride_to_the_landing = [walk(3.45, [0.0, -4.0]), walk(4.0, [-4.0, 0.0]), walk(8.45, [0.0; 2])];
    let caption = "A rider on a horse on a ferry";
    Clip {
        eye: Vec3::new(-32.0, 3.7, -51.4),
        target: Vec3::new(-28.5, 1.0, -57.0),
        lead_in: [&get_on_the_horse[..], &ride_to_the_landing].concat(),
        filmed: vec![(caption, walk(1.0, [-4.0, 0.0])), (caption, walk(1.7, [0.0; 2]))],
    }
}

/// How long a key is tapped for, in seconds.
const TAP: f64 = 0.05;

fn walk(seconds: f64, [x, z]: [f32; 2]) -> Move {
    (seconds, Command::walking(Vec3::new(x, 0.0, z)))
}

fn teleport(x: f32, y: f32, z: f32) -> Move {
    (TAP, changing(Change::Teleport(Vec3::new(x, y, z)), Command::default()))
}

fn changing(change: Change, mut command: Command) -> Command {
    command.change = Some(change);
    command
}

impl Clip {
    /// Calls `take_picture` whenever one is due.
    pub fn play(&self, mut simulation: Simulation, mut take_picture: impl FnMut(&Simulation, Shot)) {
        let ticks_a_picture = u64::from(simulation.rate().hz()) / u64::from(PICTURES_A_SECOND);
        let lead_in = self.lead_in.iter().map(|&next| (None, next));
        let filmed = self.filmed.iter().map(|&(caption, next)| (Some(caption), next));
        simulation.set_probing(true);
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
    use surefoot::sim::{BodyId, EventKind, TickRate};

    use super::*;

    #[test]
    fn each_clip_shows_what_its_captions_say() {
        let level = Level::playground(&Overrides::default()).unwrap();
        let start = Simulation::new(&level, TickRate::default()).unwrap();
        let [steps, wall, ferry] = all().map(|clip| {
            let mut pictured = Vec::new();
            clip.play(start.clone(), |simulation, _| pictured.push(simulation.clone()));
            pictured
        });
        let has = |it: &Simulation, kind| it.frame().events.iter().any(|event| event.kind == kind);
        assert!(has(steps.last().unwrap(), EventKind::StepRefused));
        assert!(wall.iter().any(|it| has(it, EventKind::WallRollback)));
        let sliding = wall.last().unwrap().frame().velocity;
        assert!(sliding.x < -1.0 && sliding.z.abs() < 0.01, "{sliding}");

        let end = ferry.last().unwrap();
        let chain = end.carriers(BodyId::PLAYER).map(|id| end.body(id).unwrap().name.to_string());
        assert_eq!(chain.collect::<Vec<_>>(), ["horse", "ferry"]);
        assert!(end.frame().body("ferry").unwrap().velocity.x < -1.0);
    }
}
