//! Which clips play for a gait, how much of each, and how far on each is.

use parry3d::glamx::{Affine3A, Vec3};

use crate::level::animation::{Animation, Motion, Playback, Role};
use crate::sim::{Action, Begun, Gait};

/// How long a mantle takes, in seconds. Its clip is played in that time.
const MANTLE_SECONDS: f32 = 0.5;

/// How much of a landing is left out on the run, where it would stop the legs.
const LANDING_ON_THE_RUN: f32 = 0.8;

/// A clip with less weight than this makes no visible difference.
const NEGLIGIBLE: f32 = 0.002;

/// One clip's part in a pose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layer {
    pub role: Role,
    pub weight: f32,
    /// From 0 at the clip's start to 1 at its end.
    pub phase: f32,
}

/// A model at the size at which it is drawn.
#[derive(Clone, Copy)]
pub struct Figure<'a> {
    pub animation: &'a Animation,
    /// From the model's space to the body's: metres from the feet, facing -Z.
    pub fit: Affine3A,
}

impl Figure<'_> {
    pub fn height(&self) -> f32 {
        self.animation.bounds.extents().y * self.fit.y_axis.length()
    }

    /// The layers, whose weights add up to 1. `time` is in seconds, and drives the clips that loop.
    pub fn layers(&self, gait: &Gait, time: f64) -> Vec<Layer> {
        let mut layers = Vec::new();
        for (begun, share) in shares(gait) {
            for (role, weight) in self.roles(gait, begun).into_iter().map(|(role, weight)| (role, weight * share)) {
                if weight > NEGLIGIBLE {
                    let phase = self.animation.motion(role).map_or(0.0, |it| self.phase(role, it, gait, begun, time));
                    layers.push(Layer { role, weight, phase });
                }
            }
        }
        layers
    }

    fn roles(&self, gait: &Gait, begun: &Begun) -> Vec<(Role, f32)> {
        let [stand, walk, run, sprint] = gait.blend();
        match begun.action {
            Action::Upright => {
                let land = self.landing(begun) * (1.0 - LANDING_ON_THE_RUN * (1.0 - stand));
                let upright = [(Role::Idle, stand), (Role::Walk, walk), (Role::Run, run), (Role::Sprint, sprint)];
                upright
                    .map(|(role, weight)| (role, weight * (1.0 - land)))
                    .into_iter()
                    .chain([(Role::Land, land)])
                    .collect()
            }
            Action::Crouch => vec![(Role::Crouch, stand), (Role::CrouchWalk, 1.0 - stand)],
            Action::Swim => vec![(Role::SwimIdle, stand), (Role::Swim, 1.0 - stand)],
            Action::Jump => vec![(Role::Jump, 1.0)],
            Action::Fall => vec![(Role::Fall, 1.0)],
            Action::Climb => vec![(Role::Climb, 1.0)],
            Action::Mantle => vec![(Role::Mantle, 1.0)],
            Action::Dash => vec![(Role::Dash, 1.0)],
            Action::Wall => vec![(Role::Wall, 1.0)],
            Action::Ride => vec![(Role::Ride, 1.0)],
            Action::Sit => vec![(Role::Sit, 1.0)],
        }
    }

    /// The weight of the landing clip. It fades out over the clip's second half.
    fn landing(&self, begun: &Begun) -> f32 {
        let clip = self.animation.motion(Role::Land).filter(|motion| motion.made_for == Role::Land);
        clip.map_or(0.0, |clip| begun.impact * (1.0 - ease(2.0 * begun.age / self.seconds(clip) - 1.0)))
    }

    fn phase(&self, role: Role, motion: &Motion, gait: &Gait, begun: &Begun, time: f64) -> f32 {
        let cycled = |cycles: f64| (cycles + f64::from(motion.start)).rem_euclid(1.0) as f32;
        match (motion.made_for.playback(), role.playback()) {
            (Playback::Loop, _) => cycled(time / f64::from(self.seconds(motion))),
            (Playback::Distance, Playback::Distance) => {
                // A walk, a run and a sprint share one phase, so that their feet agree while they are blended.
                let is_upright = matches!(role, Role::Walk | Role::Run | Role::Sprint);
                let roles = if is_upright { [Role::Walk, Role::Run, Role::Sprint] } else { [role; 3] };
                cycled(
                    roles.into_iter().zip(gait.distances).map(|(role, far)| far / f64::from(self.stride(role))).sum(),
                )
            }
            (Playback::Once, Playback::Once) => {
                let seconds = if role == Role::Mantle { MANTLE_SECONDS } else { self.seconds(motion) };
                (motion.start + begun.age / seconds).min(1.0)
            }
            // A clip that stands in for one of another kind is held: with its legs apart in the air, and else together.
            (Playback::Distance, _) if matches!(role, Role::Jump | Role::Fall | Role::Dash) => cycled(0.0),
            (Playback::Distance, _) => cycled(0.25),
            (Playback::Once, _) => motion.start.midpoint(1.0),
        }
    }

    /// How far the body goes in one cycle of a role's clip, in metres.
    fn stride(&self, role: Role) -> f32 {
        // In lengths of the model: the least, the usual and the most. Beyond those the legs would be a blur, or in slow
        // motion, and it is better that they skate.
        let [least, usual, most] = match role {
            Role::Climb => return 0.5 * self.height(),
            Role::Swim => return 1.4 * self.height(),
            Role::Run => [0.45, 1.3, 1.6],
            Role::Sprint => [0.75, 2.0, 2.4],
            _ => [0.2, 0.6, 0.9],
        };
        let size = self.animation.bounds.extents();
        let measured = self.animation.motion(role).and_then(|motion| motion.stride);
        let stride = measured.map_or(usual * size.y, Vec3::length).min(most * size.max_element()).max(least * size.y);
        stride * self.fit.z_axis.length()
    }

    /// How long a clip lasts. One that is a single pose is given a moment.
    fn seconds(&self, motion: &Motion) -> f32 {
        self.animation.rig.clips[motion.clip].duration.max(0.01)
    }
}

/// The weight of each of a gait's actions: a cross-fade from the older ones to the newest.
fn shares(gait: &Gait) -> [(&Begun, f32); 3] {
    let [newest, middle, oldest] = &gait.actions;
    let [first, second] = [newest, middle].map(|begun| ease(begun.age / fade_seconds(begun.action)));
    [(newest, first), (middle, (1.0 - first) * second), (oldest, (1.0 - first) * (1.0 - second))]
}

/// How far a walker is into a crouch, from 0 to 1.
pub fn crouching(gait: &Gait) -> f32 {
    shares(gait).iter().filter(|(begun, _)| begun.action == Action::Crouch).map(|(_, share)| share).sum()
}

/// How long an action takes to replace the last one, in seconds.
fn fade_seconds(action: Action) -> f32 {
    match action {
        // The body is put in its seat within one tick.
        Action::Ride | Action::Sit => 0.001,
        Action::Jump | Action::Dash => 0.07,
        Action::Upright | Action::Mantle => 0.12,
        Action::Crouch | Action::Climb | Action::Wall => 0.16,
        // Slow, so that a hop down a step does not show.
        Action::Fall | Action::Swim => 0.3,
    }
}

/// The smoothstep function.
pub fn ease(fraction: f32) -> f32 {
    let t = fraction.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The summed weight of these `roles`.
pub fn weight_of(layers: &[Layer], roles: &[Role]) -> f32 {
    layers.iter().filter(|layer| roles.contains(&layer.role)).map(|layer| layer.weight).sum()
}
