//! The calls that a game makes.

use parry3d::math::Vec3;

use super::jump::JumpState;
use super::modes::{Context, Memory};
use super::{Command, Mode, Outcome, Settings, State, check_seconds};
use crate::controller::InputError;
use crate::controller::collision::{Basis, Position, SlopeLimit, World};
use crate::controller::error::check_feet;
use crate::controller::mover::{Cache, Limits, Mover, MoverSettings};

/// Moves every character of one kind. It holds checked [`Settings`] and nothing that changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SweepController {
    settings: Settings,
    /// The local frame outside all gravity volumes.
    home: Basis,
    has_abilities: bool,
    pub(in crate::controller) mover: MoverSettings,
}

impl SweepController {
    /// Checks `settings`.
    pub fn new(settings: Settings) -> Result<Self, InputError> {
        settings.validate()?;
        let Settings { radius, step_height, accepts_reference, fastest_body, .. } = settings;
        let slope = SlopeLimit::new(settings.max_slope);
        let limits = |crouched| Limits::new(radius, settings.height_when(crouched), step_height, slope);
        let mover = MoverSettings {
            radius,
            step_height,
            slope,
            accepts_reference,
            fastest_body,
            can_crouch: settings.crouch_height.is_some(),
            legs: 0.0,
            floor: None,
            standing: limits(false),
            crouching: limits(true),
        };
        Ok(Self {
            settings,
            has_abilities: settings.has_abilities(),
            home: Basis::default().tilted_to(settings.up.normalize()),
            mover,
        })
    }

    /// The settings that it was made with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// A new character at rest at `feet`, pushed out of anything that it overlaps, and standing if it touches ground.
    ///
    /// It does not crouch. To load a saved character, deserialise its [`State`] instead.
    pub fn spawn(&self, world: &World, cache: &mut Cache, feet: impl Into<Vec3>) -> Result<State, InputError> {
        let mut state = State::new();
        self.set_feet(world, cache, &mut state, feet)?;
        Ok(state)
    }

    /// Teleports a character, which keeps its own velocity and its crouch. It is placed as [`Self::spawn`] places one.
    ///
    /// Where up is another, it is turned first, and its velocity with it.
    pub fn set_feet(
        &self,
        world: &World,
        cache: &mut Cache,
        state: &mut State,
        feet: impl Into<Vec3>,
    ) -> Result<(), InputError> {
        let feet = feet.into();
        check_feet(feet)?;
        state.body.position = Position::new(feet, self.home);
        state.body.hold = None;
        state.body.crushed = false;
        if state.body.ground.take().is_some() {
            // That velocity was the old ground's.
            state.body.passive = Vec3::ZERO;
        }
        let mut mover = Mover::new(&self.mover, world, cache, &mut state.body, 0.0);
        mover.follow_ground();
        mover.start_in_gravity(&self.home);
        mover.place();
        state.memory = Memory::default();
        let (settings, command) = (&self.settings, &Command::default());
        let mut context =
            Context { settings, command, jump: &mut state.jump, memory: &mut state.memory, jumped: false };
        state.mode = Mode::Air.after_move(&mut mover, &mut context, self.has_abilities)?;
        Ok(())
    }

    /// Moves one character through a tick of `seconds`. Call it after rapier has stepped by the same time.
    ///
    /// What it hit is in [`Cache::contacts`] afterwards. A tick of zero seconds, as in a paused game, does nothing.
    pub fn tick(
        &self,
        world: &World,
        cache: &mut Cache,
        state: &mut State,
        command: &Command,
        seconds: f32,
    ) -> Result<Outcome, InputError> {
        command.validate()?;
        check_seconds(seconds)?;
        if seconds == 0.0 {
            cache.start_tick();
            return Ok(Outcome::default());
        }
        let mut mover = Mover::new(&self.mover, world, cache, &mut state.body, seconds);
        mover.follow_ground();
        let (jump, memory) = (&mut state.jump, &mut state.memory);
        let mut context = Context { settings: &self.settings, command, jump, memory, jumped: false };
        let mode = state.mode.before_move(&mover, &mut context);
        mode.tick(&mut mover, &mut context)?;
        mover.follow_gravity(&self.home);
        state.mode = mode.after_move(&mut mover, &mut context, self.has_abilities)?;

        let (report, jumped) = (mover.report(), context.jumped);
        self.outcome(world, cache.contacts(), state, seconds, report, jumped)
    }

    /// Runs a tick in a mode of your own, in place of [`Self::tick`]: `mode` is given the character's [`Mover`].
    ///
    /// No gravity, steering or jump applies, though a gravity volume still sets its up. The next ordinary tick goes on from the position and the velocity that
    /// your mode leaves. If `mode` fails, the state is as it was. `examples/grappling_hook.rs` is a whole program.
    ///
    /// ```
    /// use surefoot::controller::mover::ContactKind;
    /// use surefoot::controller::sweep::{Cache, SweepController, World};
    /// use surefoot::controller::Settings;
    /// use surefoot::rapier3d::prelude::*;
    ///
    /// let mut physics = PhysicsWorld::new();
    /// let roof = ColliderBuilder::cuboid(9.0, 0.5, 9.0).translation(Vector::Y * 3.5);
    /// let roof = physics.insert_collider(roof, None);
    /// physics.step();
    /// let controller = SweepController::new(Settings::default())?;
    /// let (world, mut cache) = (World::new(physics.query_pipeline()), Cache::default());
    /// let mut state = controller.spawn(&world, &mut cache, Vector::ZERO)?;
    ///
    /// // A jet pack: up and ahead, and then along the roof.
    /// controller.tick_with(&world, &mut cache, &mut state, 1.0, |mover| mover.move_and_slide([2.0, 5.0, 0.0]))?;
    /// assert!(state.feet().abs_diff_eq(Vector::new(2.0, 1.2, 0.0), 0.001));
    /// assert_eq!((cache.contacts()[0].collider, cache.contacts()[0].kind), (roof, ContactKind::Ceiling));
    /// # Ok::<(), surefoot::controller::InputError>(())
    /// ```
    pub fn tick_with(
        &self,
        world: &World,
        cache: &mut Cache,
        state: &mut State,
        seconds: f32,
        mode: impl FnOnce(&mut Mover) -> Result<(), InputError>,
    ) -> Result<Outcome, InputError> {
        check_seconds(seconds)?;
        if seconds == 0.0 {
            cache.start_tick();
            return Ok(Outcome::default());
        }
        let mut body = state.body;
        let mut mover = Mover::new(&self.mover, world, cache, &mut body, seconds);
        mover.follow_ground();
        mode(&mut mover)?;
        mover.follow_gravity(&self.home);

        let report = mover.report();
        let mode = if body.crushed { Mode::Crushed } else { Mode::Custom };
        *state = State { mode, body, jump: JumpState::default(), memory: Memory::default(), ..*state };
        self.outcome(world, cache.contacts(), state, seconds, report, false)
    }

    /// How tall the character is now, in metres: less while it crouches.
    pub fn height(&self, state: &State) -> f32 {
        self.settings.height_when(state.is_crouched())
    }
}
