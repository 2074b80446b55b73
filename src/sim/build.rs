//! From a level to tick 0.

use std::collections::HashMap;
use std::sync::Arc;

use parry3d::math::Vec3;
use parry3d::shape::SharedShape;
use rapier3d::prelude::ColliderHandle;

use super::critters::{Critters, Kind};
use super::loose::Loose;
use super::placing::place_walkers;
use super::players::Roster;
use super::riding::take_starting_seat;
use super::vehicles::Vehicles;
use super::walkers::{Control, Plan, PlanId, Walkers};
use super::world::World;
use super::world::items::Items;
use super::world::platforms::{self, Platform};
use super::world::tags::Tags;
use super::{BodyId, SimError, Simulation, TickRate, snapshot};
use crate::controller::{InputError, MAX_SPEED, ray};
use crate::level::{Appearance, Level, PLAYER, Scene, Solid, Surface, Volume};

/// What falls this far below the lowest part of a scene has left it, in metres.
pub const KILL_DEPTH: f32 = 50.0;

/// Queries allow for a vehicle that goes this many times its top speed, since it can also fall or be carried.
const VEHICLE_SPEED_MARGIN: f32 = 2.0;

pub fn build(
    level: &Level,
    rate: TickRate,
    method: Arc<dyn ray::Method>,
    kinds: &[Kind],
) -> Result<Simulation, SimError> {
    let scene = &level.scene;
    let spawn = level.spawn.or(scene.character.riding.as_ref().map(|_| Vec3::ZERO));
    let spawn = spawn.ok_or_else(|| SimError::NowhereToStand(level.name.clone()))?;
    let bad_character = |error| SimError::Character(level.name.clone(), error);

    let mut world = World::new(rate, scene.world.gravity, lowest_point(level, spawn) - KILL_DEPTH);
    world.space.max_speed = max_kinematic_speed(scene);
    let add_solid = |solid: &Solid| (world.space.add(solid.shape.clone(), solid.pose, None), solid.surface);
    let surfaces = level.solids.iter().map(add_solid).collect();
    let mut walkers = spawn_walkers(&mut world, scene, spawn, method).map_err(bad_character)?;
    let platforms: Arc<[Platform]> = scene.platforms.iter().map(|plan| Platform::spawn(&mut world, plan)).collect();
    let mut items = Items::spawn(&mut world, &scene.items);
    let mut vehicles = Vehicles::spawn(&mut world, &scene.vehicles);
    tag_colliders(&mut world, surfaces, &platforms, &scene.volumes);
    walkers.reserve_guests(&mut world, &scene.players).map_err(bad_character)?;
    world.space.rebuild();

    platforms::advance(&mut world, &platforms);
    vehicles.settle(&mut world);
    start_references(&mut world, &mut walkers, &mut items);
    place_walkers(&mut world, &mut walkers).map_err(bad_character)?;
    walkers.update_triggers(&mut world, walkers.ids());
    let critters = Critters::new(&mut world, &walkers, level, kinds)?;
    Ok(Simulation {
        world,
        platforms,
        items,
        walkers,
        vehicles,
        loose: Loose::default(),
        critters,
        roster: Roster::new(),
        pending_events: Vec::new(),
        appearances: appearances(level).collect(),
        gaits: None,
        fingerprint: snapshot::fingerprint(level),
    })
}

/// Adds the sensors of the `volumes`. `surfaces` are those of the level.
fn tag_colliders(
    world: &mut World,
    mut surfaces: Vec<(ColliderHandle, Surface)>,
    platforms: &[Platform],
    volumes: &[Volume],
) {
    let World { bodies, space, .. } = world;
    let collider_of = |platform: &Platform| bodies[platform.id].collider;
    surfaces.extend(platforms.iter().filter_map(|platform| Some((collider_of(platform)?, platform.plan.surface))));
    let add_sensor = |volume: &Volume| {
        let (half, platform) = (volume.size / 2.0, volume.platform.and_then(|index| collider_of(&platforms[index])));
        (space.add_sensor(SharedShape::cuboid(half.x, half.y, half.z), volume.pose(), platform), volume.clone())
    };
    let sensors = volumes.iter().map(add_sensor).collect();
    space.tags = Tags::new(surfaces, sensors);
}

fn spawn_walkers(
    world: &mut World,
    scene: &Scene,
    spawn: Vec3,
    method: Arc<dyn ray::Method>,
) -> Result<Walkers, InputError> {
    let mut walkers = Walkers::new(method);
    walkers.spawn(
        world,
        PLAYER,
        Plan { id: PlanId::Character, character: scene.character.clone(), script: Vec::new(), repeat: false },
        spawn,
    )?;
    walkers[BodyId::PLAYER].control = Control::Player;
    for (id, npc) in (1..).map(BodyId::at).map(PlanId::Npc).zip(&scene.npcs) {
        let plan = Plan { id, character: npc.character.clone(), script: npc.script.clone(), repeat: npc.repeat };
        walkers.spawn(world, &npc.name, plan, npc.character.spawn.unwrap_or(spawn))?;
    }
    Ok(walkers)
}

/// Seats the riders and lays out the items. The loader has checked the names, the free seats, and that there is no cycle.
fn start_references(world: &mut World, walkers: &mut Walkers, items: &mut Items) {
    let ids: HashMap<Arc<str>, BodyId> = world.bodies.iter().map(|(id, body)| (Arc::clone(&body.name), id)).collect();
    let find = |name: &str| ids.get(name).copied();
    // Those who ask for a certain seat go first.
    let mut order: Vec<BodyId> = walkers.ids().collect();
    order.sort_by_key(|&id| walkers[id].plan.seat.is_none());
    for id in order {
        let walker = &mut walkers[id];
        walker.starts_on = walker.plan.riding.as_deref().and_then(find);
        take_starting_seat(world, walker);
    }
    items.start(world, find);
    world.regroup();
    // Riders have only now left their spawns, which may all be one spot, and the tree still groups them by those.
    if walkers.iter().any(|walker| walker.starts_on.is_some()) {
        world.space.rebuild();
    }
}

/// In the order of the bodies' ids, and then that of each `[[player]]`.
fn appearances(level: &Level) -> impl Iterator<Item = Appearance> {
    let Scene { npcs, players, platforms, items, vehicles, .. } = &level.scene;
    let walkers = npcs.iter().map(|npc| &npc.appearance);
    let things = platforms.iter().map(|platform| &platform.appearance).chain(items.iter().map(|item| &item.appearance));
    let others = walkers.chain(things).chain(vehicles.iter().map(|vehicle| &vehicle.appearance));
    let others = others.chain(players.iter().map(|player| &player.appearance));
    [&level.appearance].into_iter().chain(others).cloned()
}

fn lowest_point(level: &Level, spawn: Vec3) -> f32 {
    let under = |plan: &crate::level::Platform| {
        plan.path.iter().map(|point| point.y).fold(f32::MAX, f32::min) + plan.shape.compute_local_aabb().mins.y
    };
    let walkers = level.scene.npcs.iter().chain(&level.scene.players);
    let spawns = walkers.filter_map(|npc| npc.character.spawn).chain([spawn]);
    level.scene.platforms.iter().map(under).chain(spawns.map(|feet| feet.y)).fold(level.bounds.mins.y, f32::min)
}

fn max_kinematic_speed(scene: &Scene) -> f32 {
    let vehicles = scene.vehicles.iter().map(|vehicle| VEHICLE_SPEED_MARGIN * vehicle.top_speed);
    scene.platforms.iter().map(platforms::top_speed_of).chain(vehicles).fold(0.0, f32::max).min(MAX_SPEED)
}
