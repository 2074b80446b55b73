//! The app that each test plays.

use std::cell::RefCell;
use std::time::Duration;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_rapier3d::prelude::*;
use surefoot_bevy::*;

/// Bevy's default timestep. It is exact in binary, and so are its quarters.
pub const DT: f32 = 1.0 / 64.0;

pub struct Game(App);

#[derive(Resource)]
struct Heard<M>(Vec<M>);

impl Game {
    /// An empty world that is set up as the manual says.
    pub fn new() -> Self {
        Self::with(RapierPhysicsPlugin::default().in_fixed_schedule(), TimestepMode::Fixed { dt: DT, substeps: 1 })
    }

    pub fn with(rapier: RapierPhysicsPlugin<NoUserData>, mode: TimestepMode) -> Self {
        if log::set_logger(&Logger).is_ok() {
            log::set_max_level(log::LevelFilter::Warn);
        }
        LOG.take();
        let mut app = App::new();
        app.insert_resource(mode).add_plugins((MinimalPlugins, TransformPlugin, rapier, SurefootPlugin));
        // Each test then hears only its own log.
        app.edit_schedule(FixedUpdate, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
        let mut game = Self(app);
        game.listen::<ContactStarted>();
        game.listen::<Jumped>();
        game.listen::<Landed>();
        game.listen::<ModeChanged>();
        game.listen::<VolumeEntered>();
        game.listen::<VolumeLeft>();
        game.0.finish();
        game.frame(0.0);
        game
    }

    /// A world with a floor at height zero, and a character that has had one tick at the origin.
    pub fn on_floor(character: impl Bundle) -> (Self, Entity) {
        let mut game = Self::new();
        game.spawn(floor());
        let character = game.spawn(character);
        game.ticks(1);
        (game, character)
    }

    fn listen<M: Message + Clone>(&mut self) {
        let hear = |mut reader: MessageReader<M>, mut heard: ResMut<Heard<M>>| heard.0.extend(reader.read().cloned());
        self.0.insert_resource(Heard::<M>(Vec::new())).add_systems(Update, hear);
    }

    /// What a system in `Update` has read since the last call.
    pub fn heard<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.0.world_mut().resource_mut::<Heard<M>>().0)
    }

    /// The warnings and errors since the last call.
    pub fn log(&self) -> Vec<String> {
        LOG.take()
    }

    /// One frame that is as long as this many ticks.
    pub fn frame(&mut self, ticks: f32) {
        self.0.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(ticks * DT)));
        self.0.update();
    }

    /// Frames of one tick each.
    pub fn ticks(&mut self, count: u32) {
        (0..count).for_each(|_| self.frame(1.0));
    }

    pub fn app(&mut self) -> &mut App {
        &mut self.0
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.0.world_mut().spawn(bundle).id()
    }

    pub fn get<C: Component<Mutability = bevy::ecs::component::Mutable>>(&mut self, entity: Entity) -> Mut<'_, C> {
        self.0.world_mut().get_mut(entity).unwrap()
    }

    pub fn input(&mut self, character: Entity) -> Mut<'_, CharacterInput> {
        self.get(character)
    }

    pub fn transform(&mut self, entity: Entity) -> Mut<'_, Transform> {
        self.get(entity)
    }

    pub fn state(&self, character: Entity) -> &CharacterState {
        self.0.world().get(character).unwrap()
    }

    /// Where the last tick left a character.
    pub fn feet(&self, character: Entity) -> Vec3 {
        self.state(character).get().unwrap().feet()
    }
}

/// A box between two corners.
pub fn block(min: [f32; 3], max: [f32; 3]) -> (Collider, Transform) {
    let (min, max) = (Vec3::from(min), Vec3::from(max));
    let half = (max - min) / 2.0;
    (Collider::cuboid(half.x, half.y, half.z), Transform::from_translation(min + half))
}

pub fn floor() -> (Collider, Transform) {
    block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0])
}

/// To within 2 mm, which is the gap that the controller counts as touching.
#[track_caller]
pub fn assert_near(actual: Vec3, expected: impl Into<Vec3>) {
    let expected = expected.into();
    assert!(actual.abs_diff_eq(expected, 0.002), "{actual} is not {expected}");
}

thread_local! {
    static LOG: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

struct Logger;

impl log::Log for Logger {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        if record.target().starts_with("surefoot_bevy") {
            LOG.with_borrow_mut(|log| log.push(record.args().to_string()));
        }
    }

    fn flush(&self) {}
}
