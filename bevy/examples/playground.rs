//! A floor, a ferry, a tower with a ladder, a pool and a crate.
//!
//! WASD walks, Space jumps or swims up, C crouches or dives, Shift dashes, and the left and right arrows turn.

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use surefoot_bevy::{
    Character, CharacterInput, CharacterState, CharacterVolume, ContactKind, ContactStarted, ModeChanged, Smoothed,
    Solid, SurefootPlugin,
};

const TICKS_PER_SECOND: f32 = 60.0;

/// In m/s.
const WALK_SPEED: f32 = 5.0;

/// In radians per second.
const TURN_SPEED: f32 = 2.5;

const START: Vec3 = Vec3::new(0.0, 0.0, 6.0);

#[derive(Component)]
struct Ferry;

#[derive(Component)]
struct Figure;

fn main() -> AppExit {
    App::new()
        .add_plugins(DefaultPlugins)
        .insert_resource(ClearColor(Color::srgb(0.6, 0.75, 0.9)))
        .insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND.into()))
        .insert_resource(TimestepMode::Fixed { dt: 1.0 / TICKS_PER_SECOND, substeps: 1 })
        .add_plugins((RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(), SurefootPlugin))
        .add_systems(Startup, (spawn_level, spawn_player))
        .add_systems(FixedUpdate, move_ferry.before(PhysicsSet::SyncBackend))
        .add_systems(Update, (steer, show_crouch, rescue, log_messages))
        .run()
}

fn spawn_level(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut paints: ResMut<Assets<StandardMaterial>>) {
    let mut block = |name: &'static str, min: [f32; 3], max: [f32; 3], color: Color| {
        let half = (Vec3::from(max) - Vec3::from(min)) / 2.0;
        (
            Name::new(name),
            Transform::from_translation(Vec3::from(min) + half),
            Collider::cuboid(half.x, half.y, half.z),
            Mesh3d(meshes.add(Cuboid::from_size(half * 2.0))),
            MeshMaterial3d(paints.add(color)),
        )
    };
    let (grass, stone) = (Color::srgb(0.35, 0.5, 0.3), Color::srgb(0.55, 0.55, 0.6));
    let (wood, water) = (Color::srgb(0.7, 0.45, 0.2), Color::srgba(0.1, 0.4, 0.8, 0.6));

    // The floor is in four parts, around the pool.
    commands.spawn(block("floor", [-15.0, -4.0, -15.0], [3.0, 0.0, 15.0], grass));
    commands.spawn(block("floor", [9.0, -4.0, -15.0], [15.0, 0.0, 15.0], grass));
    commands.spawn(block("floor", [3.0, -4.0, -15.0], [9.0, 0.0, -4.0], grass));
    commands.spawn(block("floor", [3.0, -4.0, 2.0], [9.0, 0.0, 15.0], grass));
    commands.spawn(block("pool", [3.0, -4.0, -4.0], [9.0, -3.0, 2.0], stone));
    commands.spawn((block("water", [3.0, -3.0, -4.0], [9.0, -0.2, 2.0], water), CharacterVolume::Water));

    commands.spawn(block("tower", [-1.5, 0.0, -6.0], [1.5, 4.0, -3.0], stone));
    commands.spawn((block("ladder", [-0.4, 0.0, -3.0], [0.4, 4.0, -2.85], wood), CharacterVolume::Ladder));

    let ferry = block("ferry", [-7.5, 0.05, -1.5], [-4.5, 0.3, 1.5], wood);
    commands.spawn((ferry, Ferry, RigidBody::KinematicPositionBased, Smoothed::default()));
    let cargo = block("crate", [-3.0, 0.0, 1.0], [-2.0, 1.0, 2.0], wood);
    commands.spawn((cargo, RigidBody::Dynamic, ColliderMassProperties::Mass(30.0), Smoothed::default()));

    let sun = DirectionalLight { illuminance: 3000.0, shadow_maps_enabled: true, ..default() };
    commands.spawn((sun, Transform::default().looking_to(Vec3::new(-1.0, -3.0, -2.0), Vec3::Y)));
}

fn spawn_player(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut paints: ResMut<Assets<StandardMaterial>>,
) {
    let character = Character::with(|settings| {
        settings.acceleration = Some(40.0);
        settings.crouch_height = Some(1.0);
        settings.jump_release = 0.5;
        settings.dash_speed = 14.0;
    });
    let figure = (
        Figure,
        Mesh3d(meshes.add(Capsule3d::new(character.radius, character.height - 2.0 * character.radius))),
        MeshMaterial3d(paints.add(Color::srgb(0.9, 0.3, 0.2))),
        Transform::from_xyz(0.0, character.height / 2.0, 0.0),
    );
    // The default tone mapping needs tables, which this build of Bevy leaves out.
    let camera = (
        Camera3d::default(),
        Tonemapping::None,
        DebandDither::Disabled,
        Transform::from_xyz(0.0, 4.0, 7.0).looking_at(Vec3::Y, Vec3::Y),
    );
    commands.spawn((
        character,
        Solid,
        Transform::from_translation(START),
        Visibility::default(),
        children![figure, camera],
    ));
}

fn steer(keys: Res<ButtonInput<KeyCode>>, time: Res<Time>, player: Single<(&mut CharacterInput, &mut Transform)>) {
    let (mut input, mut transform) = player.into_inner();
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));

    transform.rotate_local_y(axis(KeyCode::ArrowRight, KeyCode::ArrowLeft) * TURN_SPEED * time.delta_secs());
    let wish = Vec3::new(axis(KeyCode::KeyA, KeyCode::KeyD), 0.0, axis(KeyCode::KeyW, KeyCode::KeyS));
    input.walk = transform.rotation * wish.normalize_or_zero() * WALK_SPEED;
    input.rise = axis(KeyCode::KeyC, KeyCode::Space);
    input.crouch = keys.pressed(KeyCode::KeyC);
    input.jump_held = keys.pressed(KeyCode::Space);
    if keys.just_pressed(KeyCode::Space) {
        input.press_jump();
    }
    if keys.just_pressed(KeyCode::ShiftLeft) {
        input.press_dash();
    }
}

fn show_crouch(player: Single<(&Character, &CharacterState)>, mut figure: Single<&mut Transform, With<Figure>>) {
    let (character, state) = *player;
    let is_crouched = state.get().is_some_and(|state| state.is_crouched());
    let height = character.crouch_height.filter(|_| is_crouched).unwrap_or(character.height);
    figure.translation.y = height / 2.0;
    figure.scale.y = height / character.height;
}

fn move_ferry(time: Res<Time>, mut ferry: Single<&mut Transform, With<Ferry>>) {
    ferry.translation.z = 5.0 * ops::sin(time.elapsed_secs() / 2.0);
}

/// Teleports a player who has fallen off the edge.
fn rescue(player: Single<(&mut CharacterInput, &mut Transform)>) {
    let (mut input, mut transform) = player.into_inner();
    if transform.translation.y < -20.0 {
        transform.translation = START;
        input.set_velocity(Vec3::ZERO);
    }
}

fn log_messages(
    mut contacts: MessageReader<ContactStarted>,
    mut modes: MessageReader<ModeChanged>,
    names: Query<&Name>,
) {
    for hit in contacts.read().filter(|hit| hit.contact.kind == ContactKind::Wall) {
        if let Ok(name) = names.get(hit.other) {
            info!("ran into the {name}");
        }
    }
    for change in modes.read() {
        info!("from {:?} to {:?}", change.from, change.to);
    }
}
