//! Gives a scene's moving bodies their models, and the shapes and sizes that follow from them.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use parry3d::glamx::Affine3A;
use parry3d::math::{Pose, Vec3};
use parry3d::shape::SharedShape;

use super::appearance::{Models, Purpose};
use super::error::{LoadError, ReadError, quoted};
use super::scene::values::LENGTH;
use super::scene::{BoxSpec, MOUNT_HEIGHT, MOUNT_RADIUS, Names, PLAYER};
use super::{Appearance, Npc, Platform, Scene, Solid, Volume, figure, vehicle};

pub fn complete(scene: &mut Scene, names: &Names, models: &mut Models) -> Result<(), LoadError> {
    scene.npcs.iter_mut().chain(&mut scene.players).try_for_each(|npc| complete_npc(npc, models))?;
    for (index, platform) in scene.platforms.iter_mut().enumerate() {
        scene.volumes.extend(complete_platform(platform, index, models)?);
    }
    for item in &mut scene.items {
        item.size = fit_box(&item.spec, item.size, &mut item.appearance, Purpose::Item, models)?;
    }
    scene.vehicles.iter_mut().try_for_each(|each| vehicle::complete(each, models))?;
    check_riders(scene, names).and_then(|()| check_holders(scene, names)).map_err(|error| error.in_file(models.scene))
}

/// The platforms as solids, at the positions where they start.
pub fn platform_solids(scene: &Scene) -> Vec<Solid> {
    let pose = |platform: &Platform| Pose::new(platform.path[0], Vec3::Y * platform.yaw.to_radians());
    let solid = |it: &Platform| Solid { pose: pose(it), shape: it.shape.clone(), surface: it.surface };
    scene.platforms.iter().map(solid).collect()
}

fn complete_npc(npc: &mut Npc, models: &mut Models) -> Result<(), LoadError> {
    let spec = &mut npc.character.spec;
    let is_horse = npc.is_mount && spec.mesh.is_none();
    if is_horse {
        spec.radius.get_or_insert(MOUNT_RADIUS);
        spec.height.get_or_insert(MOUNT_HEIGHT);
        spec.keep_proportions.get_or_insert(true);
    }
    let colour = npc.appearance.colour;
    npc.appearance = Appearance { colour, ..figure::fit(&mut npc.character, is_horse, models)? };
    Ok(())
}

/// Returns the volumes of its model.
fn complete_platform(platform: &mut Platform, index: usize, models: &mut Models) -> Result<Vec<Volume>, LoadError> {
    let size = platform.shape.compute_local_aabb().extents();
    let half = fit_box(&platform.spec, size, &mut platform.appearance, Purpose::Platform, models)? / 2.0;
    let Some(source) = &platform.spec.mesh else {
        platform.shape = SharedShape::cuboid(half.x, half.y, half.z);
        return Ok(Vec::new());
    };
    let (model, transform, scene) =
        (models.get(source, Purpose::Platform)?, platform.appearance.transform, models.scene);
    models.count(&model.solid)?;
    let shape = model.solid.to_shape(|point| transform.transform_point3(point));
    platform.shape = shape.map_err(|error| source.error_in(scene, ReadError::damaged(error.to_string())))?;
    let mut warn = |text: &str| models.files.warn(source.path(), text);
    let volumes = model.volumes.iter().map(|volume| Volume::of_model(volume, transform, Some(index), &mut warn));
    volumes.collect::<Result<_, _>>().map_err(|error| source.error_in(scene, error))
}

/// Centres a body's model and stretches it to the body's size, which is returned.
fn fit_box(
    spec: &BoxSpec,
    default: Vec3,
    appearance: &mut Appearance,
    purpose: Purpose,
    models: &mut Models,
) -> Result<Vec3, LoadError> {
    let Some(source) = &spec.mesh else {
        let size = spec.size.unwrap_or(default);
        appearance.transform = Affine3A::from_scale(size);
        return Ok(size);
    };
    let model = models.get(source, purpose)?;
    let own = model.bounds.extents();
    if !LENGTH.contains(own.max_element().into()) {
        let cause = format!("it is {} m across", own.max_element());
        return Err(source.error_in(models.scene, ReadError::new(cause, format!("Export it with a size {LENGTH}."))));
    }
    let size = spec.size.unwrap_or(own);
    // A flat model stays flat.
    let scale = Vec3::select((size / own).is_finite_mask(), size / own, Vec3::ONE);
    appearance.mesh = Arc::clone(&model.mesh);
    appearance.transform = Affine3A::from_scale(scale) * Affine3A::from_translation(-model.bounds.center());
    Ok(size)
}

/// Refuses a `riding` that names something with no free place.
fn check_riders(scene: &Scene, names: &Names) -> Result<(), ReadError> {
    let npcs = scene.npcs.iter().map(|npc| (npc.name.as_str(), &npc.character));
    let walkers = [(PLAYER, &scene.character)].into_iter().chain(npcs);
    let seats = scene.vehicles.iter().map(|vehicle| (vehicle.name.as_str(), vehicle.seats.len()));
    let places = walkers.clone().map(|(name, character)| (name, character.slots.len())).chain(seats);
    let mut free: HashMap<&str, BTreeSet<usize>> =
        places.filter(|&(_, count)| count > 0).map(|(name, count)| (name, (0..count).collect())).collect();

    let players = scene.players.iter().map(|player| (player.name.as_str(), &player.character));
    let mut riders: Vec<_> =
        walkers.chain(players).filter_map(|(name, rider)| Some((name, rider.riding.as_deref()?, rider.seat))).collect();
    riders.sort_by_key(|(_, _, seat)| seat.is_none());
    for (rider, carrier, seat) in riders {
        let Some(free) = free.get_mut(carrier) else {
            return Err(names.carrier_error(rider, "which has no slots or seats", "Name a mount or a vehicle."));
        };
        if !seat.or(free.first().copied()).is_some_and(|seat| free.remove(&seat)) {
            let place = seat.map_or("place".to_owned(), |seat| format!("seat {seat}"));
            let complaint = format!("which has no {place} left for {}", quoted(rider));
            return Err(names.carrier_error(
                rider,
                &complaint,
                "Give each rider its own slot or seat. They count from 0.",
            ));
        }
    }
    Ok(())
}

/// Refuses a `held_by` that names something which cannot hold an item, such as a critter.
fn check_holders(scene: &Scene, names: &Names) -> Result<(), ReadError> {
    let walkers = scene.npcs.iter().map(|npc| npc.name.as_str()).chain([PLAYER]);
    let things = scene.items.iter().map(|item| &item.name).chain(scene.platforms.iter().map(|platform| &platform.name));
    let things = things.chain(scene.vehicles.iter().map(|vehicle| &vehicle.name));
    let holders: HashSet<&str> = walkers.chain(things.map(String::as_str)).collect();
    let misplaced = scene.items.iter().find(|item| item.held_by.as_deref().is_some_and(|name| !holders.contains(name)));
    misplaced
        .map_or(Ok(()), |item| Err(names.carrier_error(&item.name, "which cannot hold anything", "Name a walker.")))
}
