//! The state that a frame draws, interpolated between two ticks.

use parry3d::math::{Pose, Vec3};
use rapier3d::prelude::QueryPipeline;

use crate::level::{Character, ControllerKind, Level, Setting};
use crate::net::Picture;
use crate::sim::{Body, BodyId, Frame, Gait, Gaits, Mode, PlayerId, Simulation};

#[derive(Clone, Copy)]
pub struct RenderState<'a> {
    pub level: &'a Level,
    /// The world as it is at `latest`.
    pub simulation: &'a Simulation,
    pub latest: &'a Frame,
    previous: &'a Frame,
    /// The interpolation factor: 0 at `previous`, and 1 at `latest`.
    alpha: f32,
    /// The walker that the camera follows: the subject of `latest`. It may be absent, before a player has joined.
    pub player: BodyId,
    /// Where the player is drawn.
    pub feet: Vec3,
    /// The part of `feet` that hides a correction from the host. What the player rides is drawn with it too.
    pub easing: Vec3,
    /// Those of a game together, whose simulation does not run every walker.
    gaits: Option<&'a Gaits>,
}

impl<'a> RenderState<'a> {
    pub fn between(
        level: &'a Level,
        simulation: &'a Simulation,
        (previous, latest): (&'a Frame, &'a Frame),
        alpha: f32,
    ) -> Self {
        let feet = match latest.subject {
            Some(_) if previous.subject == latest.subject => blend(previous.feet, latest.feet, alpha),
            Some(_) => latest.feet,
            None => level.spawn.unwrap_or_default(),
        };
        let player = latest.subject.unwrap_or(BodyId::PLAYER);
        Self { level, simulation, latest, previous, alpha, player, feet, easing: Vec3::ZERO, gaits: None }
    }

    pub fn of(
        Picture { level, simulation, previous, latest, fraction, easing }: Picture<'a>,
        gaits: &'a Gaits,
    ) -> Self {
        let state = Self::between(level, simulation, (previous, latest), fraction);
        Self { feet: state.feet + easing, easing, gaits: Some(gaits), ..state }
    }

    /// What the scene says of the player.
    pub fn character(&self) -> &'a Character {
        self.simulation.character_of(self.player)
    }

    pub fn controller(&self) -> ControllerKind {
        self.simulation.controller_of(self.player).unwrap_or(self.character().controller)
    }

    /// The player's up.
    pub fn up(&self) -> Vec3 {
        self.latest.basis * Vec3::Y
    }

    /// The player's radius, and its height now.
    pub fn size(&self) -> (f32, f32) {
        (self.simulation.radius_of(self.player), self.simulation.height_of(self.player))
    }

    /// The mode of the walker that the keys move: the player, or the mount under it.
    pub fn moved_mode(&self) -> Mode {
        self.simulation.body(self.simulation.root_of(self.player)).and_then(|root| root.mode).unwrap_or_default()
    }

    /// A setting of that walker.
    pub fn moved_setting(&self, setting: Setting) -> f32 {
        self.simulation.setting_of(self.simulation.root_of(self.player), setting)
    }

    /// What can block the camera.
    pub fn scenery(&self) -> QueryPipeline<'a> {
        self.simulation.scenery_around(self.player)
    }

    /// The walkers of the players who have joined.
    pub fn guests(&self) -> impl Iterator<Item = Body> + use<'a> {
        let simulation = self.simulation;
        let guests = simulation.players().filter(|&(player, _)| player != PlayerId::FIRST);
        guests.filter_map(|(_, walker)| simulation.body(walker))
    }

    /// The number of the tick, with its fraction.
    pub fn tick(&self) -> f64 {
        self.previous.tick as f64 + self.latest.tick.saturating_sub(self.previous.tick) as f64 * f64::from(self.alpha)
    }

    /// How long before `latest` the picture is, in seconds.
    fn delay(&self) -> f32 {
        (self.latest.time - self.previous.time).max(0.0) as f32 * (1.0 - self.alpha)
    }

    /// The seconds since tick 0.
    pub fn time(&self) -> f64 {
        self.latest.time - f64::from(self.delay())
    }

    pub fn gait(&self, walker: BodyId) -> Gait {
        let together = self.gaits.and_then(|gaits| gaits.of(walker));
        together.unwrap_or_else(|| self.simulation.gait(walker).earlier(self.delay()))
    }

    /// The offset of the drawn player from its position at `latest`.
    pub fn lag(&self) -> Vec3 {
        (self.previous.feet - self.latest.feet) * (1.0 - self.alpha) + self.easing
    }

    /// The interpolated pose of a body of `latest`.
    pub fn pose_of(&self, body: &Body) -> Pose {
        let found = self.previous.bodies.binary_search_by_key(&body.id, |previous| previous.id);
        let previous =
            found.ok().map(|index| &self.previous.bodies[index]).filter(|previous| previous.name == body.name);
        let previous = previous.unwrap_or(body);
        let rotation = previous.rotation.slerp(body.rotation, self.alpha);
        Pose::from_parts(blend(previous.position, body.position, self.alpha), rotation)
    }
}

/// Like `lerp`, but with no rounding jitter when the two ends are the same point far from the origin.
fn blend(from: Vec3, to: Vec3, alpha: f32) -> Vec3 {
    to + (from - to) * (1.0 - alpha)
}
