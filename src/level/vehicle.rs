//! A vehicle's chassis and seats, from the scene's keys and the named nodes of its model.

use std::sync::Arc;

use parry3d::bounding_volume::Aabb;
use parry3d::glamx::Affine3A;
use parry3d::math::Vec3;

use super::appearance::{Models, Purpose};
use super::error::{LoadError, ReadError, quoted};
use super::formats::NamedNode;
use super::scene::SeatSpec;
use super::scene::values::BODY_LENGTH;
use super::{Seat, Vehicle};

/// The chassis of a vehicle that gives neither a size nor a model.
const DEFAULT_SIZE: Vec3 = Vec3::new(2.0, 1.0, 4.0);

/// The gap under a chassis, as a fraction of its height, and at most, in metres: enough for a kerb.
const CLEARANCE: f32 = 0.4;

/// How far a seated passenger's eyes are above its feet, if the seat gives only one of them, in metres.
const SEATED_EYES: f32 = 1.1;

/// The size of an entry box that a seat leaves out, and how high its centre is, in metres.
const DEFAULT_ENTRY: Vec3 = Vec3::new(1.2, 1.2, 1.0);
const ENTRY_HEIGHT: f32 = 1.6;

pub fn complete(vehicle: &mut Vehicle, models: &mut Models) -> Result<(), LoadError> {
    let spec = &vehicle.spec;
    let Some(source) = &spec.mesh else {
        let chassis = raised_box(spec.size.unwrap_or(DEFAULT_SIZE));
        vehicle.appearance.transform =
            Affine3A::from_translation(chassis.center()) * Affine3A::from_scale(chassis.extents());
        vehicle.seats = spec.seats.iter().map(|seat| with_defaults(seat, &chassis)).collect();
        vehicle.chassis = chassis;
        return Ok(());
    };
    let model = models.get(source, Purpose::Animated)?;
    let in_scene = |error| source.error_in(models.scene, error);
    vehicle.chassis =
        spec.size.map_or_else(|| chassis_of(model.bounds), |size| Ok(raised_box(size))).map_err(in_scene)?;
    vehicle.seats = seats_of(&model.nodes, &spec.seats).map_err(in_scene)?;
    vehicle.appearance.mesh = Arc::clone(&model.mesh);
    vehicle.appearance.animation = model.animation.clone().filter(|animation| !animation.limbs.wheels.is_empty());
    Ok(())
}

fn clearance(height: f32) -> f32 {
    CLEARANCE * height.min(1.0)
}

fn raised_box(size: Vec3) -> Aabb {
    Aabb::from_half_extents(Vec3::Y * (clearance(size.y) + size.y / 2.0), size / 2.0)
}

/// The box around a model, less the part that only its wheels are in.
fn chassis_of(bounds: Aabb) -> Result<Aabb, ReadError> {
    let chassis = Aabb::new(bounds.mins.with_y(clearance(bounds.maxs.y)), bounds.maxs);
    let size = chassis.extents();
    if size.to_array().iter().all(|&side| BODY_LENGTH.contains(side.into()))
        && chassis.center().length() < size.length()
    {
        return Ok(chassis);
    }
    Err(ReadError::new(
        format!("it reaches from {} to {}, which cannot be a chassis", bounds.mins, bounds.maxs),
        format!("Stand the model on its origin, with each side {BODY_LENGTH}, or give a `size`."),
    ))
}

/// A seat of a plain box. Its door is on the side that the passenger sits on.
fn with_defaults(spec: &SeatSpec, chassis: &Aabb) -> Seat {
    let up = Vec3::Y * SEATED_EYES;
    let feet = spec.feet.or(spec.eyes.map(|eyes| eyes - up)).unwrap_or(Vec3::Y * chassis.mins.y);
    let side = (chassis.maxs.x + DEFAULT_ENTRY.x / 2.0) * if feet.x > 0.0 { 1.0 } else { -1.0 };
    let door = Aabb::from_half_extents(Vec3::new(side, ENTRY_HEIGHT, feet.z), DEFAULT_ENTRY / 2.0);
    let (entry, eyes) = (spec.entry.map_or(door, Aabb::from), spec.eyes.unwrap_or(feet + up));
    Seat { entry, feet, eyes, weapons: spec.weapons, visible: spec.visible }
}

/// A seat for every role that the model or the scene has. What the scene leaves out, the model must give.
fn seats_of(nodes: &[NamedNode], specs: &[SeatSpec]) -> Result<Vec<Seat>, ReadError> {
    let mut roles = specs.len().max(1);
    for (node, role) in nodes.iter().filter_map(|node| Some((node, role_of(&node.name)?))) {
        if role >= Vehicle::MOST_SEATS {
            let cause = format!("it has a node {}, and the limit is {} seats", quoted(&node.name), Vehicle::MOST_SEATS);
            return Err(ReadError::new(cause, "Number the roles from 0 to 7."));
        }
        roles = roles.max(role + 1);
    }
    (0..roles).map(|role| seat_of(nodes, role, specs.get(role).copied().unwrap_or_default())).collect()
}

fn role_of(name: &str) -> Option<usize> {
    let passenger = || name.strip_suffix("_feet").or(name.strip_suffix("_eyes"))?.strip_prefix("vehicle_passenger");
    name.strip_prefix("entrybox").or_else(passenger)?.parse().ok()
}

fn seat_of(nodes: &[NamedNode], role: usize, spec: SeatSpec) -> Result<Seat, ReadError> {
    let node = |name: &str, key: &str| {
        let remedy = format!("Add one to the model, or give `{key}` in the [[vehicle.seat]] of role {role}.");
        let found = nodes.iter().find(|node| node.name == name && node.transform.is_finite());
        found.ok_or_else(|| ReadError::new(format!("it has no node named `{name}`"), remedy))
    };
    let point = |key: &str| Ok(node(&format!("vehicle_passenger{role}_{key}"), key)?.transform.translation.into());
    let entry = || {
        let entry = node(&format!("entrybox{role}"), "entry")?;
        node("entryboxes", "entry").map(|_| box_of(entry))
    };
    Ok(Seat {
        entry: spec.entry.map(Aabb::from).map_or_else(entry, Ok)?,
        feet: spec.feet.map_or_else(|| point("feet"), Ok)?,
        eyes: spec.eyes.map_or_else(|| point("eyes"), Ok)?,
        weapons: spec.weapons,
        visible: spec.visible,
    })
}

/// The box around a node's mesh. An empty node is the cube from -1 to 1, as Blender draws one.
fn box_of(node: &NamedNode) -> Aabb {
    let corners = Aabb::new(Vec3::NEG_ONE, Vec3::ONE).vertices();
    node.bounds.unwrap_or_else(|| Aabb::from_points(corners.map(|corner| node.transform.transform_point3(corner))))
}
