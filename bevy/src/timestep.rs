//! Keeping time with rapier. A platform carries by the right distance only if both move by the same time.

use bevy::ecs::system::{SystemChangeTick, SystemParam};
use bevy::prelude::*;
use bevy_rapier3d::prelude::{DefaultRapierContext, RapierContextSimulation, TimestepMode};

/// Two timesteps that differ by less than this fraction are the same, apart from rounding.
const SAME_TIMESTEP: f32 = 1e-4;

#[derive(SystemParam)]
pub(crate) struct Timestep<'w> {
    time: Res<'w, Time>,
    mode: Option<Res<'w, TimestepMode>>,
}

impl Timestep<'_> {
    /// How long a character's tick is: as long as rapier's step, where that is known.
    pub fn seconds(&self) -> f32 {
        self.of_rapier().unwrap_or(self.time.delta_secs())
    }

    fn of_rapier(&self) -> Option<f32> {
        match **self.mode.as_ref()? {
            TimestepMode::Fixed { dt, .. } => Some(dt),
            TimestepMode::Variable { max_dt, time_scale, .. } => Some(max_dt.min(self.time.delta_secs() * time_scale)),
            TimestepMode::Interpolated { .. } => None,
        }
    }
}

pub(crate) fn check_setup(
    timestep: Timestep,
    simulation: Query<Ref<RapierContextSimulation>, With<DefaultRapierContext>>,
    ticks: SystemChangeTick,
    mut has_warned: Local<bool>,
) {
    if *has_warned {
        return;
    }
    // Bevy sets `Time` at the start of each fixed tick, and rapier's step changes the simulation.
    let tick_start = timestep.time.last_changed();
    let has_stepped = simulation.single().is_ok_and(|it| it.last_changed().is_newer_than(tick_start, ticks.this_run()));
    let dt = timestep.time.delta_secs();
    if !has_stepped {
        log::warn!(
            "rapier's default context is not stepped in `FixedUpdate`, which characters need: add \
             `RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule()`"
        );
        *has_warned = true;
    } else if !timestep.of_rapier().is_some_and(|seconds| (seconds - dt).abs() <= SAME_TIMESTEP * dt) {
        log::warn!(
            "rapier does not step by the timestep of `Time<Fixed>`, so characters do not keep time: insert the \
             resource `TimestepMode::Fixed {{ dt: {dt}, substeps: 1 }}`"
        );
        *has_warned = true;
    }
}
