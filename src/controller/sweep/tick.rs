//! One tick of the sweep controller: its phases in order, and what they share.

use parry3d::glamx::Vec3A;
use parry3d::math::Vec3;
use rapier3d::prelude::ColliderHandle;

use super::geometry::{Capsule, Region};
use super::measures::Measures;
use super::nearby::{Hit, Motion, Outlook, Timing};
use super::ride::Drift;
use super::tolerance::{OVERLAP, TOUCH};
use super::{Cache, Ground, Plane, State, SweepController, World};
use crate::controller::{Command, Outcome, Probe, Settings};

/// A fall that makes less than this share of its way has gone as far as it can.
const HELD_UP: f32 = 0.01;

/// One character in the middle of a tick. Every point that its methods handle is relative to the feet.
pub struct Tick<'a> {
    pub controller: &'a SweepController,
    pub settings: &'a Settings,
    pub world: &'a World<'a>,
    pub cache: &'a mut Cache,
    pub state: &'a mut State,
    pub seconds: f32,
    pub outcome: Outcome,
    /// The share of the tick that moving bodies have still to go through.
    pub rewind: f32,
}

impl<'a> Tick<'a> {
    pub fn new(
        controller: &'a SweepController,
        world: &'a World<'a>,
        cache: &'a mut Cache,
        state: &'a mut State,
        seconds: f32,
    ) -> Self {
        cache.probes.iter_mut().for_each(Vec::clear);
        let settings = &controller.settings;
        Self { controller, settings, world, cache, state, seconds, outcome: Outcome::default(), rewind: 0.0 }
    }

    /// Jumps, drifts while the world moves, and then walks against where the world has ended up.
    pub fn run(&mut self, command: &Command) {
        let ride = self.follow_ground();
        self.steer(command);
        let drift = self.plan_drift(ride);

        self.survey(drift.whole(), ride.map(|ride| (ride.collider, ride.motion)));
        self.crouch(command.crouch);
        if self.state.crushed || !self.take_shortcut(&drift) {
            self.drift_and_walk(&drift);
        }

        self.press_on_ground();
        self.note_ground();
        self.state.view = self.cache.nearby.view();
    }

    fn drift_and_walk(&mut self, drift: &Drift) {
        let (start, was_airborne) = (self.state.position, !self.state.is_grounded());
        if self.state.crushed {
            self.wriggle_free();
        } else {
            self.drift(drift);
        }
        if self.state.crushed {
            (self.state.momentum, self.state.steering.walk) = (Vec3::ZERO, Vec3::ZERO);
        } else {
            let fell_freely = self.state.position.since(&start).length() > drift.whole().length() * HELD_UP;
            self.land(fell_freely);
            self.outcome.landed = was_airborne && self.state.is_grounded();
            self.walk();
        }
        self.outcome.landed |= was_airborne && self.state.is_grounded();
    }

    /// Makes room for a new character, and stands it on what it touches.
    pub fn place(mut self) {
        self.survey(Vec3::ZERO, None);
        self.get_out();
        self.land(false);
        self.stride(Vec3::ZERO);
        self.state.view = self.cache.nearby.view();
    }

    fn steer(&mut self, command: &Command) {
        let State { steering, momentum, ground, crushed, .. } = &mut *self.state;
        steering.steer(self.settings, command, ground.is_some(), self.seconds);
        if !*crushed && steering.jump(self.settings, command, ground.is_some(), &mut momentum.y, self.seconds) {
            (*ground, self.outcome.jumped) = (None, true);
        }
    }

    /// Finds the colliders along the way, and gathers enough of them that a short tick need not look again.
    fn survey(&mut self, drift: Vec3, ground: Option<(ColliderHandle, Motion)>) {
        let seconds = self.seconds;
        let walk = (self.state.steering.walk.length() * seconds).min(self.measures().longest_piece);
        let region = self.region(walk + TOUCH, self.measures().greatest_lift + TOUCH);

        let timing = Timing { seconds, passing_distance: self.settings.fastest_body * seconds, ground };
        let outlook = Outlook { radius: self.settings.radius, walk: self.state.steering.walk };
        let first_piece = region.swept(drift.clamp_length_max(self.measures().longest_piece));
        self.cache.nearby.start_tick(timing, outlook, self.state.view, &self.state.position, &first_piece);
        self.cache.nearby.survey(self.world, &region.swept(drift));
    }

    /// Crouches at once, but stands up only where there is room.
    fn crouch(&mut self, wanted: bool) {
        let wanted = wanted && self.settings.crouch_height.is_some();
        if std::mem::replace(&mut self.state.crouched, wanted) && !wanted {
            let (standing, mut head) = (self.settings.height, self.capsule(Vec3::ZERO));
            // Only the part that it would gain must be clear: a rising lift may still be around its feet.
            head.length = standing - self.settings.height_when(true);
            head.bottom.y = standing - head.radius - head.length;
            self.look(self.region(0.0, 0.0));
            self.state.crouched = !self.cache.nearby.is_clear(&head, OVERLAP);
        }
    }

    /// The capsule, were the feet at `feet`.
    pub fn capsule(&self, feet: Vec3) -> Capsule {
        let radius = self.settings.radius;
        Capsule { bottom: feet.with_y(feet.y + radius), length: self.measures().height - 2.0 * radius, radius }
    }

    /// Where the capsule touches `ground`.
    pub fn resting_point(&self, ground: &Ground) -> Vec3 {
        (Vec3::Y - ground.normal) * self.settings.radius
    }

    pub fn measures(&self) -> &Measures {
        &self.controller.measures[usize::from(self.state.crouched)]
    }

    /// The box around the capsule and all that it touches, after a move of up to `level` sideways and `upright` along Y.
    pub fn region(&self, level: f32, upright: f32) -> Region {
        let side = self.settings.radius + level + 2.0 * TOUCH;
        let margin = Vec3A::new(side, upright + 2.0 * TOUCH, side);
        Region { mins: -margin, maxs: margin + Vec3A::new(0.0, self.measures().height, 0.0) }
    }

    /// Gets ready for questions about `region`. True if that made the pieces of earlier answers useless.
    pub fn look(&mut self, region: Region) -> bool {
        self.cache.nearby.look(self.world, &self.state.position, &region, self.rewind)
    }

    /// Keeps a probe, if anyone asked. `probe` is given the feet's place in the world.
    pub fn note(&mut self, probe: impl FnOnce(Vec3) -> Probe) {
        if let Some(probes) = &mut self.cache.probes {
            probes.push(probe(self.state.position.feet));
        }
    }

    fn note_ground(&mut self) {
        if let Some(ground) = self.state.ground {
            let (point, reach) = (self.resting_point(&ground), self.settings.step_height);
            self.note(|feet| Probe::Ground { point: feet + point, normal: ground.normal });
            self.note(|feet| Probe::StepBand { centre: feet + Vec3::Y * ground.footing.point.y, reach });
        }
    }

    /// Keeps an obstacle and the plane that was made of it.
    pub fn note_obstacle(&mut self, hit: &Hit, plane: &Plane) {
        self.note(|feet| Probe::Contact { point: feet + hit.point, normal: hit.normal });
        self.note(|feet| Probe::Plane { point: feet + hit.point, normal: plane.normal });
    }
}
