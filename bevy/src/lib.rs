//! A Bevy plugin for surefoot's character controller, on bevy_rapier3d. The manual is `docs/bevy.md`.
//!
//! ```
//! use bevy::prelude::*;
//! use bevy_rapier3d::prelude::*;
//! use surefoot_bevy::{Character, CharacterInput, SurefootPlugin};
//!
//! fn spawn(mut commands: Commands) {
//!     commands.spawn((Collider::cuboid(20.0, 0.5, 20.0), Transform::from_xyz(0.0, -0.5, 0.0)));
//!     commands.spawn((Character::default(), Transform::from_xyz(0.0, 2.0, 0.0)));
//! }
//!
//! fn steer(mut input: Single<&mut CharacterInput>) {
//!     input.walk = Vec3::X * 4.0;
//! }
//!
//! App::new()
//!     .add_plugins((MinimalPlugins, TransformPlugin))
//!     .insert_resource(Time::<Fixed>::from_hz(60.0))
//!     .insert_resource(TimestepMode::Fixed { dt: 1.0 / 60.0, substeps: 1 })
//!     .add_plugins((RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(), SurefootPlugin))
//!     .add_systems(Startup, spawn)
//!     .add_systems(Update, steer)
//!     .update();
//! ```

#![warn(missing_docs)]
#![forbid(unsafe_code)]

mod character;
mod input;
mod level;
mod messages;
mod physics;
mod smoothing;
mod solid;
mod state;
mod tick;
mod timestep;

use bevy::prelude::*;
use bevy::transform::systems::{StaticTransformOptimizations, mark_dirty_trees};
use bevy_rapier3d::plugin::{PhysicsSet, RapierTransformPropagateSet};

pub use character::Character;
pub use input::CharacterInput;
pub use level::{CharacterSurface, CharacterVolume};
pub use messages::{ContactStarted, Jumped, Landed, ModeChanged, VolumeEntered, VolumeLeft};
pub use smoothing::Smoothed;
pub use solid::Solid;
pub use state::CharacterState;
pub use surefoot;
pub use surefoot::controller::mover::{Contact, ContactKind};
pub use surefoot::controller::{Mode, Outcome, Settings};

/// Moves every [`Character`] in `FixedUpdate`, after rapier's step.
///
/// Rapier must be there too: add its plugin with `in_fixed_schedule()`, and give it a `TimestepMode::Fixed` whose `dt`
/// is the timestep of `Time<Fixed>`. If it is not so, a warning says what to change.
#[derive(Clone, Copy, Debug, Default)]
pub struct SurefootPlugin;

/// The system set in which characters move. It is in `FixedUpdate`, after rapier's `PhysicsSet::Writeback`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CharacterTick;

impl Plugin for SurefootPlugin {
    fn build(&self, app: &mut App) {
        // Rapier propagates transforms without marking the changed trees first. A body with children would then
        // move only in the first tick of a frame.
        let before_rapier = (state::read_transforms, solid::fit_capsules, mark_dirty_trees)
            .chain()
            .in_set(PhysicsSet::SyncBackend)
            .before(RapierTransformPropagateSet);
        let checks = (timestep::check_setup, state::check_parents, level::check_surfaces, level::check_volumes);

        app.add_message::<ContactStarted>()
            .add_message::<Jumped>()
            .add_message::<Landed>()
            .add_message::<ModeChanged>()
            .add_message::<VolumeEntered>()
            .add_message::<VolumeLeft>()
            .init_resource::<StaticTransformOptimizations>()
            .configure_sets(FixedUpdate, CharacterTick.after(PhysicsSet::Writeback))
            .add_systems(FixedFirst, smoothing::start_tick)
            .add_systems(FixedUpdate, (before_rapier, (checks, tick::tick_characters).chain().in_set(CharacterTick)))
            .add_systems(FixedLast, (state::read_transforms, smoothing::end_tick).chain())
            .add_systems(RunFixedMainLoop, smoothing::interpolate.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop));
    }
}
