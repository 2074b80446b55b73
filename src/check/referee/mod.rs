//! An independent judge of any trace. It works in `f64`, and shares no geometry code with any controller.

mod body;
mod clear_path;
mod fault;
mod geometry;
mod modes;
mod moving_bodies;
mod passage;
mod scene;
mod speed;
mod stillness;
mod support;
mod terrain;
#[cfg(test)]
mod tests;
mod volumes;

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use parry3d::math::{Rotation, Vec3};

use crate::level::{Change, ControllerKind, Level, VolumeKind};
use crate::sim::{Command, Frame, Mode};
use body::CharacterShape;
pub use fault::{Fault, FaultKind};
use geometry::{Turn, UP, Vector, horizontal, to_f64, to_turn};
use modes::Modes;
use moving_bodies::MovingBodies;
pub use scene::{SceneFault, SceneReferee};
use speed::SpeedBounds;
use stillness::Stillness;
use support::Support;
use terrain::{Capsule, Contact, OneWay, Terrain, depth};
use volumes::Volumes;

/// An overlap under this is ignored, in metres.
const OVERLAP: f64 = 0.001;

/// A move that another body had a part in may have gone this many times as far as the straight line.
const PUSHED_DETOUR: f64 = 1.5;

/// Judges the character's frames, one at a time, against a level's fixed geometry.
///
/// It takes the character's size, abilities and controller from the level, and the length of a tick from the frames.
/// A clone shares the level's triangles, so it is cheap to have one for each of many runs.
///
/// ```
/// use surefoot::check::{Referee, Wanderer};
/// use surefoot::level::Level;
/// use surefoot::sim::{Simulation, TickRate};
///
/// let level = Level::from_toml("plain", "character.spawn = [0, 0, 0]\n[[box]]\ncenter = [0, -1, 0]\nsize = [500, 2, 500]")?;
/// let mut simulation = Simulation::new(&level, TickRate::default())?;
/// let mut referee = Referee::new(&level, &simulation.frame());
/// for command in Wanderer::new(1, simulation.rate()).take(600) {
///     simulation.step(&command);
///     assert_eq!(referee.judge(&command, &simulation.frame()), []);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// To judge a controller of your own, fill in the frames yourself. This one claims to stand on thin air:
///
/// ```
/// use surefoot::check::{FaultKind, Referee};
/// use surefoot::level::Level;
/// use surefoot::sim::{Command, Frame};
///
/// let level = Level::from_toml("pit", "character.controller = 'sweep'\n[[box]]\ncenter = [0, -9, 0]\nsize = [9, 1, 9]")?;
/// let mut frame = Frame::default();
/// let mut referee = Referee::new(&level, &frame);
/// frame.tick = 1;
/// frame.time = 1.0 / 60.0;
/// frame.grounded = true;
/// let faults = referee.judge(&Command::default(), &frame);
/// assert!(matches!(faults[0].kind, FaultKind::FalselyGrounded { .. }));
/// # Ok::<(), surefoot::level::LoadError>(())
/// ```
#[derive(Clone)]
pub struct Referee {
    terrain: Terrain,
    volumes: Arc<Volumes>,
    moving_bodies: Arc<MovingBodies>,
    body: CharacterShape,
    history: History,
    ticks_in_company: u64,
    checks_support: bool,
}

impl fmt::Debug for Referee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Referee").field("ticks_in_company", &self.ticks_in_company).finish_non_exhaustive()
    }
}

/// What the referee keeps from one frame to the next.
#[derive(Clone, Copy)]
struct History {
    /// In the world. Every other place here is in the local frame of `basis`.
    feet: Vector,
    basis: Rotation,
    mode: Mode,
    modes: Modes,
    time: f64,
    grounded: bool,
    /// Whether the character may still be crouching, having had no room to stand up.
    crouched: bool,
    seated: bool,
    /// Whether some of the character's motion may come from another body.
    is_pushed: bool,
    /// How much is left of an overlap that the character was put into.
    initial_overlap: f64,
    speed: SpeedBounds,
    support: Support,
    stillness: Stillness,
}

/// One tick, as each of the checks sees it: in the character's local frame, where +Y is up.
struct Motion<'a> {
    terrain: &'a Terrain,
    volumes: &'a Volumes,
    frame: &'a Frame,
    /// From that frame to the world, and whether it has changed during the tick.
    basis: Turn,
    has_turned: bool,
    last_mode: Mode,
    mode: Mode,
    knock: Vector,
    body: &'a CharacterShape,
    command: &'a Command,
    /// The wished velocity.
    wish: Vector,
    seconds: f64,
    from: Vector,
    to: Vector,
    velocity: Vector,
    was_grounded: bool,
    grounded: bool,
    crouched: bool,
    /// How far `f32` may have put the feet from where they really are, in metres.
    f32_spacing: f64,
    /// What the character touches at the end of the tick.
    contacts: &'a [Contact],
    checks_support: bool,
}

impl Motion<'_> {
    fn displacement(&self) -> Vector {
        self.to - self.from
    }

    fn is_walk(&self) -> bool {
        self.was_grounded && self.grounded
    }

    /// The gap between `capsule` and the nearest volume of this `kind`.
    fn gap_to(&self, kind: VolumeKind, capsule: Capsule) -> f64 {
        self.volumes.gap(kind, self.frame, &self.basis, capsule)
    }
}

impl Referee {
    /// Starts to watch the character from the frame `first`.
    pub fn new(level: &Level, first: &Frame) -> Self {
        let (terrain, body) =
            (Terrain::of(level), CharacterShape::new(&level.scene.character, level.scene.world.gravity));
        let (moving_bodies, history) =
            (Arc::new(MovingBodies::of(&level.scene)), History::start(&terrain, &body, first));
        Self {
            terrain,
            volumes: Arc::new(Volumes::of(&level.scene)),
            moving_bodies,
            body,
            history,
            ticks_in_company: 0,
            checks_support: true,
        }
    }

    /// The same referee, which does not ask whether `grounded` is right. On stairs, that is much of its work.
    #[cfg(feature = "cli")]
    pub(crate) fn ignoring_support(self) -> Self {
        Self { checks_support: false, ..self }
    }

    /// How many ticks were not judged in full, because a platform or another body may have moved the character.
    ///
    /// On those, only sinking into the level and passing through it are faults. In a seat or a saddle, nothing is.
    pub fn ticks_in_company(&self) -> u64 {
        self.ticks_in_company
    }

    /// Forgets the past, and starts again at `first`. Call it after a teleport that was not in a command.
    pub fn restart(&mut self, first: &Frame) {
        self.history = History::start(&self.terrain, &self.body, first);
    }

    /// The faults in `frame`, which `command` made from the frame before it.
    #[must_use]
    pub fn judge(&mut self, command: &Command, frame: &Frame) -> Vec<Fault> {
        let respawned = frame.player_respawned();
        if let Some(Change::Controller(controller)) = command.change {
            self.body = self.body.with_controller(controller);
        }
        let was_placed = respawned || matches!(command.change, Some(Change::Teleport(_) | Change::Controller(_)));
        let kinds = if !(frame.feet.is_finite() && frame.velocity.is_finite()) {
            vec![FaultKind::NotFinite]
        } else if frame.seat.is_some() || self.history.seated {
            self.ticks_in_company += 1;
            self.restart(frame);
            Vec::new()
        } else if was_placed {
            self.restart(frame);
            Vec::new()
        } else {
            self.judge_move(command, frame)
        };
        kinds.into_iter().map(|kind| Fault { tick: frame.tick, feet: frame.feet, kind }).collect()
    }

    fn judge_move(&mut self, command: &Command, frame: &Frame) -> Vec<FaultKind> {
        let Self { terrain, volumes, moving_bodies, body, history, ticks_in_company, checks_support } = self;
        let (basis, has_turned) = (to_turn(frame.basis), frame.basis != history.basis);
        let to_local = |vector: Vec3| basis.inverse_transform_vector(&to_f64(vector));
        let (to, f32_spacing) = (to_local(frame.feet), spacing_at(frame.feet));
        // After a turn, these are the feet of a capsule whose lower ball is where that of the last frame was.
        let swing = if has_turned { (to_turn(history.basis) * UP - basis * UP) * body.radius } else { Vector::zeros() };
        let from = basis.inverse_transform_vector(&(history.feet + swing));
        let terrain = &*seen_by(terrain, body, basis, [from, to]);
        let cannot_stand = |feet: Vector| {
            let overhead = terrain.contacts(body.full_capsule(feet, false), body.touch + f32_spacing);
            overhead.iter().any(|contact| contact.normal.y < 0.0 || contact.gap < -OVERLAP)
        };
        let crouched =
            command.crouch || (history.crouched && (frame.crouched || cannot_stand(from) || cannot_stand(to)));
        let contacts = terrain.contacts(body.solid_capsule(to, crouched), body.touch + f32_spacing);
        let motion = Motion {
            terrain,
            volumes,
            frame,
            basis,
            has_turned,
            last_mode: history.mode,
            mode: frame.mode,
            knock: command.knock.filter(|knock| knock.is_finite()).map_or(Vector::zeros(), to_local),
            body,
            command,
            wish: if command.walk.is_finite() { horizontal(to_f64(command.walk)) } else { Vector::zeros() },
            seconds: frame.time - history.time,
            from,
            to,
            velocity: to_local(frame.velocity),
            was_grounded: history.grounded,
            grounded: frame.grounded,
            crouched,
            f32_spacing,
            contacts: &contacts,
            checks_support: *checks_support,
        };
        history.feet = to_f64(frame.feet);
        history.basis = frame.basis;
        history.mode = frame.mode;
        history.time = frame.time;
        history.grounded = frame.grounded;
        history.crouched = crouched;
        let is_body_near = moving_bodies.is_near(&motion, frame);
        history.is_pushed |= is_body_near;
        *ticks_in_company += u64::from(history.is_pushed);
        let mut faults = history.judge(&motion);
        faults.extend(history.modes.judge(&motion, is_body_near).into_iter().flatten());
        history.is_pushed &= is_body_near || !history.speed.is_only_walking(&motion);
        faults
    }
}

impl History {
    fn start(terrain: &Terrain, body: &CharacterShape, first: &Frame) -> Self {
        let basis = to_turn(first.basis);
        let [feet, velocity] = [first.feet, first.velocity].map(|it| basis.inverse_transform_vector(&to_f64(it)));
        let contacts = seen_by(terrain, body, basis, [feet; 2]).contacts(body.solid_capsule(feet, false), body.touch);
        let mut speed = SpeedBounds::starting(feet, velocity);
        speed.note_surfaces(&contacts);
        Self {
            feet: to_f64(first.feet),
            basis: first.basis,
            mode: first.mode,
            modes: Modes::starting(first.mode),
            time: first.time,
            grounded: first.grounded,
            crouched: false,
            seated: first.seat.is_some(),
            is_pushed: first.on.is_some(),
            initial_overlap: depth(&contacts),
            speed,
            support: Support::default(),
            stillness: Stillness::at(feet),
        }
    }

    fn judge(&mut self, motion: &Motion) -> Vec<FaultKind> {
        let (depth, tolerance) = (depth(motion.contacts), OVERLAP + motion.f32_spacing);
        let was_on_odd_ground = self.speed.is_on_odd_ground();
        let own_speed = modes::own_speed(motion);
        let range = self.speed.advance(motion) + own_speed.unwrap_or(0.0) * motion.seconds;
        let is_escaping = self.initial_overlap > tolerance;
        let sank = (depth > tolerance + if is_escaping { self.initial_overlap } else { 0.0 })
            .then_some(FaultKind::Sank { depth });
        self.initial_overlap = self.initial_overlap.min(depth);

        let mut faults = Vec::from_iter(sank);
        if !is_escaping {
            let range = range
                + if self.is_pushed || motion.has_turned { motion.displacement().norm() * PUSHED_DETOUR } else { 0.0 };
            faults.extend(passage::judge(motion, range));
        }
        if is_escaping || self.is_pushed {
            // Getting out of an overlap, or being carried and pushed, may take any move.
            self.speed.reset_position(motion.to);
            self.support = Support::default();
            self.stillness = Stillness::at(motion.to);
            return faults;
        }
        if own_speed.is_some() || motion.has_turned {
            // A turn may move the feet by as much as the height.
            let own_speed = own_speed.filter(|_| !motion.has_turned);
            faults.extend(own_speed.and_then(|own_speed| modes::judge_speed(motion, own_speed, self.speed.total())));
            self.support = if motion.has_turned { Support::default() } else { self.support };
            faults.extend(self.support.judge(motion, true));
            self.speed.restart(motion);
            self.stillness = Stillness::at(motion.to);
            return faults;
        }
        let could_leave = self.speed.could_jump || motion.knock.y > 0.0;
        faults.extend(self.support.judge(motion, could_leave));
        faults.extend(self.speed.judge(motion).into_iter().flatten());
        if was_on_odd_ground || motion.knock != Vector::zeros() {
            self.stillness = Stillness::at(motion.to);
        } else {
            faults.extend(self.stillness.judge(motion, could_leave, self.speed.walk).into_iter().flatten());
        }
        faults
    }
}

/// The level in a character's local frame, during a move of its feet. Only the sweep controller knows one-way floors.
fn seen_by<'a>(terrain: &'a Terrain, body: &CharacterShape, basis: Turn, feet: [Vector; 2]) -> Cow<'a, Terrain> {
    let terrain =
        if basis == Turn::identity() { Cow::Borrowed(terrain) } else { Cow::Owned(terrain.clone().turned(basis)) };
    if body.character.controller != ControllerKind::Sweep || !terrain.has_one_way() {
        return terrain;
    }
    let [from, to] = feet.map(|feet| feet + UP * body.radius);
    let is_in_a_slab = terrain.is_in_a_slab(body.full_capsule(feet[0], false));
    Cow::Owned(terrain.into_owned().with_one_way(OneWay::FromAbove { from, to, radius: body.radius, is_in_a_slab }))
}

/// The distance between neighbouring `f32` positions at `position`.
fn spacing_at(position: Vec3) -> f64 {
    let largest = position.abs().max_element();
    f64::from(largest.next_up() - largest)
}
