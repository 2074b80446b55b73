//! What a walker's body is doing, for animation. It is worked out from the state, and changes nothing of it.

use parry3d::math::{Rotation, Vec3};
use parry3d::query::Ray;

use super::walkers::Walker;
use super::{BodyId, BodyKind, Mode, Simulation};
use crate::level::{ControllerKind, Setting};
use crate::trig;

/// The paces, in body heights a second, from which a walker takes full steps, runs, and sprints. For someone 1.8 m tall
/// those are 0.5, 2.2 and 5.9 m/s.
const FULL_WALK: f32 = 0.28;
const FASTER: [f32; 2] = [1.2, 3.25];

/// The time in which the pace and the heading follow a sudden change, in seconds.
const SMOOTHING: f32 = 0.07;

/// Slower than this a walker stands, in m/s.
const STILL: f32 = 0.02;

/// Upward speed that grows by this much within a tick is a new jump, in m/s.
const JUMP_KICK: f32 = 1.5;

/// A landing at this speed, in m/s, or more gets the whole of its clip.
const HARD_LANDING: f32 = 6.0;

/// The most that the body turns from where the walker faces to where it goes, in radians. What moves further than
/// `BACKWARD` from its facing steps backward.
const MAX_HEADING: f32 = 1.3;
const BACKWARD: f32 = 1.9;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Action {
    /// Standing, walking or running.
    #[default]
    Upright,
    Crouch,
    Jump,
    Fall,
    Climb,
    Swim,
    Mantle,
    Dash,
    Wall,
    Ride,
    Sit,
}

/// An action that has begun.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Begun {
    pub action: Action,
    /// In seconds.
    pub age: f32,
    /// How hard the walker came down as it began, from 0 to 1.
    pub impact: f32,
}

/// It does not depend on the model, so any model can be posed from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Gait {
    /// What it does, and the two things that it did before.
    pub actions: [Begun; 3],
    /// Its turn in the world, smoothed.
    pub facing: Rotation,
    /// Its speed over what it moves on, smoothed, in body heights a second.
    pace: f32,
    /// How far it has faded into running or faster, and into sprinting. At a steady pace each is 0 or 1, because feet
    /// skate in a mixture of two gaits.
    faster: [f32; 2],
    /// How far it has gone at a walk, at a run and at a sprint, in metres. Each clip covers its own in its own strides.
    pub distances: [f64; 3],
    /// How fast the sum of those grows, in m/s.
    speed: f32,
    /// From where it faces to where it goes, as along a wall, in radians to the left.
    pub heading: f32,
    /// Its upward speed in the air, in m/s.
    rise: f32,
}

impl Default for Gait {
    fn default() -> Self {
        let actions = [Begun { action: Action::Upright, age: f32::INFINITY, impact: 0.0 }; 3];
        Self {
            actions,
            facing: Rotation::IDENTITY,
            pace: 0.0,
            faster: [0.0; 2],
            distances: [0.0; 3],
            speed: 0.0,
            heading: 0.0,
            rise: 0.0,
        }
    }
}

/// What a tick shows of a walker.
struct Observation {
    /// In the air it is `Fall`.
    action: Action,
    /// Over what it moves on, in its own frame.
    velocity: Vec3,
    facing: Rotation,
    height: f32,
}

impl Gait {
    /// How much of standing, walking, running and sprinting there is in it. They add up to 1.
    pub fn blend(&self) -> [f32; 4] {
        let (moving, [run, sprint]) = ((self.pace / FULL_WALK).min(1.0), self.faster);
        [1.0 - moving, moving * (1.0 - run), moving * (run - sprint), moving * sprint]
    }

    /// As it was a fraction of a tick ago.
    pub fn earlier(mut self, seconds: f32) -> Self {
        self.pass(-seconds);
        self
    }

    fn pass(&mut self, seconds: f32) {
        let [stand, walk, run, sprint] = self.blend();
        for (distance, share) in self.distances.iter_mut().zip([stand + walk, run, sprint]) {
            *distance += f64::from(share * self.speed * seconds);
        }
        self.actions.iter_mut().for_each(|begun| begun.age = (begun.age + seconds).max(0.0));
    }

    fn advance(&mut self, Observation { action, velocity, facing, height }: Observation, seconds: f32) {
        let (last, is_in_air) = (self.actions[0].action, action == Action::Fall);
        let jumps = is_in_air && velocity.y > self.rise.max(0.0) + JUMP_KICK;
        let action =
            if jumps || (is_in_air && last == Action::Jump && velocity.y > 0.0) { Action::Jump } else { action };
        if action != last || jumps {
            self.actions.rotate_right(1);
            self.actions[0] = Begun { action, age: 0.0, impact: (-self.rise / HARD_LANDING).clamp(0.0, 1.0) };
        }
        self.rise = if is_in_air { velocity.y } else { 0.0 };

        let mut heading = 0.0;
        let speed = match action {
            Action::Ride | Action::Sit => 0.0,
            Action::Climb => velocity.y,
            Action::Swim => velocity.length(),
            _ => velocity.with_y(0.0).length(),
        };
        let speed = if speed.abs() < STILL { 0.0 } else { speed };
        let mut direction = speed.signum();
        if speed > 0.0 && matches!(action, Action::Upright | Action::Crouch) {
            direction = if trig::atan2(velocity.x, -velocity.z).abs() > BACKWARD { -1.0 } else { 1.0 };
            heading = trig::atan2(-velocity.x * direction, -velocity.z * direction).clamp(-MAX_HEADING, MAX_HEADING);
        }
        let follow = (seconds / SMOOTHING).min(1.0);
        self.pace += (speed.abs() / height - self.pace) * follow;
        for (faded, from) in self.faster.iter_mut().zip(FASTER) {
            *faded += (f32::from(speed.abs() > from * height) - *faded) * follow;
        }
        self.heading += (heading - self.heading) * follow;
        self.facing = self.facing.lerp(facing, follow);
        // A slow walk is blended with standing, which shortens its steps. So it keeps the cadence of a full one.
        self.speed = if speed == 0.0 { 0.0 } else { direction * speed.abs().max(FULL_WALK * height) };
        if action == Action::Climb {
            self.speed = speed;
        }
        self.pass(seconds);
    }

    /// The gait of a walker that has done for long what it does now.
    fn settled(observation: Observation) -> Self {
        let mut gait = Self::default();
        gait.advance(observation, SMOOTHING);
        Self { actions: [Begun { age: f32::INFINITY, ..gait.actions[0] }; 3], ..gait }
    }
}

/// The gait of each walker.
#[derive(Clone, Debug, Default)]
pub(crate) struct Gaits(Vec<Option<(BodyId, Gait)>>);

impl Gaits {
    pub fn of(&self, walker: BodyId) -> Option<Gait> {
        self.0.get(walker.index()).copied().flatten().filter(|&(id, _)| id == walker).map(|(_, gait)| gait)
    }

    /// Takes in the state of `simulation`, which is `seconds` after the last one.
    pub fn advance(&mut self, simulation: &Simulation, seconds: f32) {
        for walker in simulation.walkers.iter() {
            let observation = simulation.observe(walker);
            let gait = match self.of(walker.id) {
                Some(mut gait) => {
                    gait.advance(observation, seconds);
                    gait
                }
                None => Gait::settled(observation),
            };
            self.0.resize(self.0.len().max(walker.id.index() + 1), None);
            self.0[walker.id.index()] = Some((walker.id, gait));
        }
    }
}

impl Simulation {
    /// From now on, each tick keeps the walkers' gaits. They are cloned with the rest, so a timeline rewinds them.
    pub(crate) fn track_gaits(&mut self) {
        self.gaits = Some(Gaits::default());
        self.advance_gaits();
    }

    pub(super) fn advance_gaits(&mut self) {
        if let Some(mut gaits) = self.gaits.take() {
            gaits.advance(self, self.world.seconds());
            self.gaits = Some(gaits);
        }
    }

    /// A walker's gait, if gaits are tracked.
    pub(crate) fn tracked_gait(&self, walker: BodyId) -> Option<Gait> {
        self.gaits.as_ref()?.of(walker)
    }

    /// A walker's gait. Unless gaits are tracked, that is only what this one tick shows of it.
    pub(crate) fn gait(&self, walker: BodyId) -> Gait {
        let present = || self.walkers.get(walker).map(|walker| Gait::settled(self.observe(walker)));
        self.tracked_gait(walker).or_else(present).unwrap_or_default()
    }

    fn observe(&self, walker: &Walker) -> Observation {
        let (record, posture) = (&self.world.bodies[walker.id], walker.motor.posture());
        let seat = self.world.references.fixed(walker.id).map(|held| self.world.bodies[held.to].kind);
        let is_in_air = posture.mode == Mode::Air;
        let action = match (seat, posture.mode) {
            (Some(BodyKind::Walker), _) => Action::Ride,
            (Some(_), _) => Action::Sit,
            (_, Mode::Ladder) => Action::Climb,
            (_, Mode::Swim) => Action::Swim,
            (_, Mode::Mantle) => Action::Mantle,
            (_, Mode::Dash) => Action::Dash,
            (_, Mode::Wall) => Action::Wall,
            _ if posture.crouched => Action::Crouch,
            (_, Mode::Air) => Action::Fall,
            _ => Action::Upright,
        };
        // Some controllers report the velocity that they were asked for, even at a wall. A replica has nothing else.
        let moved = (record.pose.translation - record.before.translation) / self.world.seconds();
        let velocity = if walker.motor.replicated.is_some() || is_in_air { record.velocity } else { moved };
        let velocity = velocity - self.ground_velocity(walker, posture.grounded);
        let facing = record.pose.rotation;
        Observation { action, velocity: facing.inverse() * velocity, facing, height: walker.setting(Setting::Height) }
    }

    /// The velocity of the deck and the conveyor that carry a walker.
    fn ground_velocity(&self, walker: &Walker, is_grounded: bool) -> Vec3 {
        let (world, pose) = (&self.world, self.world.bodies[walker.id].before);
        let deck = world.references.carriers(walker.id).next().map(|deck| &world.bodies[deck]);
        let mut velocity = deck.map_or(Vec3::ZERO, |deck| match deck.kind {
            BodyKind::Platform => deck.displacement_at(pose.translation) / world.seconds(),
            _ => deck.velocity,
        });
        let rides_belts =
            walker.motor.kind == ControllerKind::Sweep && walker.setting(Setting::AcceptsReference) != 0.0;
        if let Some(surface_of) = world.space.tags.surface_of().filter(|_| is_grounded && rides_belts) {
            let (up, radius) = (pose.rotation * Vec3::Y, walker.setting(Setting::Radius));
            let ground = world.ground_along(Ray::new(pose.translation + up * radius, -up), 2.0 * radius);
            velocity +=
                ground.map_or(Vec3::ZERO, |it| surface_of(it.collider, world.space.collider(it.collider)).conveyor);
        }
        velocity
    }
}
