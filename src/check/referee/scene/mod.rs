//! The referee of a whole scene: what its bodies do to each other, and where that leaves them.

mod crush;
mod overlap;
mod passage;
mod plan;
mod riding;
pub(super) mod shape;
mod support;
mod surroundings;
#[cfg(test)]
mod tests;
mod tick;
mod tracked;

use std::fmt;
use std::sync::Arc;

use parry3d::math::Vec3;

use super::FaultKind;
use super::geometry::{Vector, to_f64};
use super::terrain::{OneWay, Terrain};
use crate::level::{Level, Solid};
use crate::sim::{Command, Frame};
use plan::Plans;
use shape::{Pose, Shape};
use tick::{Bodies, Tick};
use tracked::{Arrival, Report, Role, Tracked};

/// Judges every body of a scene, one frame at a time: walkers, riders, items, vehicles, balls and shots.
///
/// [`Referee`](super::Referee) judges how one character walks on fixed ground. This one judges that nothing goes
/// through anything, and that what is carried or crushed stays in its place. Give it the frames of
/// [`Simulation::frame`](crate::sim::Simulation::frame). It takes it that the scene's other walkers follow their scripts.
///
/// ```
/// use surefoot::check::SceneReferee;
/// use surefoot::level::Level;
/// use surefoot::sim::{Command, Simulation, TickRate};
///
/// let level = Level::from_toml("yard", "
///     character.spawn = [0, 0, 0]
///     box = [{ center = [0, -1, 0], size = [20, 2, 20] }]
///     item = [{ name = 'crate', position = [3, 0.5, 0], size = [1, 1, 1] }]
/// ")?;
/// let mut simulation = Simulation::new(&level, TickRate::default())?;
/// let mut referee = SceneReferee::new(&level, &simulation.frame());
/// simulation.step(&Command::default());
/// let mut frame = simulation.frame();
/// frame.bodies[0].position.y -= 0.1;
/// let faults = referee.judge(&Command::default(), &frame);
/// assert_eq!(faults[0].to_string(), "tick 1, crate at [3.000, 0.400, 0.000]: sank 0.1000 m into the level");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct SceneReferee {
    level: Shape,
    /// The same without its one-way floors.
    two_way_level: Shape,
    boxes: Arc<[Shape]>,
    gravity: f64,
    plans: Arc<Plans>,
    time: f64,
    bodies: Bodies,
    /// One for each of `bodies`.
    histories: Vec<History>,
}

/// What each rule keeps of one body from one frame to the next.
#[derive(Clone, Default)]
struct History {
    crush: crush::History,
    overlap: overlap::History,
    riding: riding::History,
    support: support::History,
}

/// One thing that went wrong with one body of a scene.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SceneFault {
    /// The tick of the frame that showed it.
    pub tick: u64,
    /// The name of the body.
    pub body: Arc<str>,
    /// Where that frame has the body.
    pub position: Vec3,
    /// The other body, if there is one: what it sank into, what carries it, or the shot that hit it.
    pub other: Option<Arc<str>>,
    /// What went wrong.
    pub kind: FaultKind,
}

impl SceneReferee {
    /// Starts to watch the scene from the frame `first`.
    pub fn new(level: &Level, first: &Frame) -> Self {
        let (terrain, pose) = (Terrain::of(level), Pose::at(Vector::zeros()));
        let mut referee = Self {
            two_way_level: Shape::Mesh { pose, triangles: terrain.clone().with_one_way(OneWay::Absent) },
            level: Shape::Mesh { pose, triangles: terrain },
            boxes: level.solids.iter().filter_map(as_box).collect(),
            gravity: level.scene.world.gravity.into(),
            plans: Arc::new(Plans::of(level)),
            time: first.time,
            bodies: Bodies::default(),
            histories: Vec::new(),
        };
        referee.restart(first);
        referee
    }

    /// Forgets the past, and starts again at `first`. Call it after a teleport that was not in a command.
    pub fn restart(&mut self, first: &Frame) {
        self.time = first.time;
        self.bodies = Bodies::default();
        // Whatever is wrong with the first frame is how the bodies were put, and no move of theirs.
        drop(self.judge(&Command::default(), first));
    }

    /// The faults in `frame`, which the player's `command` made from the frame before it.
    #[must_use]
    pub fn judge(&mut self, command: &Command, frame: &Frame) -> Vec<SceneFault> {
        let bodies = self.bodies.next(&self.plans, command, frame);
        let mut history_of = |body: &Tracked| match self.bodies.index_of(body.name()) {
            Some(index) if body.arrival != Arrival::Put => std::mem::take(&mut self.histories[index]),
            _ => History::default(),
        };
        let mut histories: Vec<History> = bodies.list.iter().map(&mut history_of).collect();
        let pushes =
            |body: &&Tracked| matches!(body.role, Role::Platform | Role::Vehicle) && body.arrival != Arrival::Put;
        let tick = Tick {
            level: &self.level,
            two_way_level: &self.two_way_level,
            boxes: &self.boxes,
            gravity: self.gravity,
            command,
            frame,
            seconds: frame.time - self.time,
            bodies: &bodies,
            earlier: &self.bodies,
            longest_push: bodies.list.iter().filter(pushes).map(Tracked::travel).fold(0.0, f64::max),
        };

        let not_finite = Report::all(frame).filter(|report| !report.is_finite()).map(|report| SceneFault {
            tick: frame.tick,
            body: report.name,
            position: report.position,
            other: None,
            kind: FaultKind::NotFinite,
        });
        let mut faults: Vec<SceneFault> = not_finite.collect();
        // The other rules ask who is crushed.
        crush::judge(&tick, &mut histories, &mut faults);
        overlap::judge(&tick, &mut histories, &mut faults);
        passage::judge(&tick, &histories, &mut faults);
        riding::judge(&tick, &mut histories, &mut faults);
        support::judge(&tick, &mut histories, &mut faults);

        self.time = frame.time;
        self.bodies = bodies;
        self.histories = histories;
        faults
    }
}

fn as_box(solid: &Solid) -> Option<Shape> {
    let half = to_f64(solid.shape.as_cuboid()?.half_extents);
    Some(Shape::Cuboid { pose: Pose::new(solid.pose.translation, solid.pose.rotation), half })
}

impl fmt::Debug for SceneReferee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SceneReferee").field("time", &self.time).finish_non_exhaustive()
    }
}

impl SceneFault {
    /// What went wrong, in words that name the other body.
    pub(crate) fn what(&self) -> String {
        let obstacle = self.other.as_deref().unwrap_or("the level");
        match (self.kind, &self.other) {
            (FaultKind::Sank { depth }, _) => format!("sank {depth:.4} m into {obstacle}"),
            (FaultKind::PassedThrough { at }, _) => format!("passed through {obstacle} at {at:.3}"),
            (kind, Some(other)) => format!("{kind} ({other})"),
            (kind, None) => kind.to_string(),
        }
    }
}

impl fmt::Display for SceneFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tick {}, {} at {:.3}: {}", self.tick, self.body, self.position, self.what())
    }
}
