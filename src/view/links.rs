//! Draws what holds bodies together: their references, and the entry boxes of vehicles.

use egui::Color32;
use parry3d::bounding_volume::Aabb;
use parry3d::math::Vec3;

use super::cast::Cast;
use super::moment::Moment;
use super::sketch::Sketch;
use crate::sim::{BodyId, BodyKind, Hold};

pub const REFERENCE: Color32 = Color32::from_rgb(255, 255, 255);
const FREE: Color32 = Color32::from_rgb(90, 230, 200);
const TAKEN: Color32 = Color32::from_rgb(230, 110, 110);

/// From how near they are drawn, in metres.
const REFERENCE_RANGE: f32 = 14.0;
const ENTRY_RANGE: f32 = 4.0;

/// A crowd on a ferry would hide the picture.
const MOST_REFERENCES: usize = 24;

pub fn draw(sketch: &Sketch, moment: Moment, cast: &Cast) {
    let simulation = moment.simulation;
    let place = |id| cast.pose(id).translation;
    let everybody = std::iter::once(BodyId::PLAYER).chain(moment.latest.bodies.iter().map(|body| body.id));
    let near = everybody.filter(|&id| place(id).distance(moment.feet) < REFERENCE_RANGE);
    for (id, reference) in near.filter_map(|id| Some((id, simulation.reference(id)?))).take(MOST_REFERENCES) {
        sketch.line(place(id), place(reference.to), REFERENCE);
        sketch.dot(place(id), REFERENCE);
        sketch.disc(place(reference.to), Vec3::Y, 0.12, REFERENCE, 0.0);
        if reference.hold == Hold::Homing {
            sketch.tag(place(id), 0, "homing", REFERENCE);
        }
    }
    if moment.latest.seat.is_none() {
        let vehicles = moment.latest.bodies.iter().filter(|body| body.kind == BodyKind::Vehicle);
        vehicles.for_each(|vehicle| entry_boxes(sketch, moment, cast, vehicle.id));
    }
}

fn entry_boxes(sketch: &Sketch, moment: Moment, cast: &Cast, vehicle: BodyId) {
    let (simulation, pose) = (moment.simulation, cast.pose(vehicle));
    let eyes = pose.inverse_transform_point(simulation.eyes(BodyId::PLAYER).unwrap_or(moment.feet));
    for (role, seat) in simulation.seats(vehicle).iter().enumerate() {
        // Those on the far side would show through the vehicle.
        let centre = seat.entry.center();
        if centre.distance(eyes) > ENTRY_RANGE || centre.x * eyes.x < 0.0 {
            continue;
        }
        let holds = |id| simulation.reference(id).is_some_and(|held| (held.to, held.seat()) == (vehicle, Some(role)));
        let colour = if moment.latest.bodies.iter().any(|body| holds(body.id)) { TAKEN } else { FREE };
        let corners = seat.entry.vertices().map(|corner| pose * corner);
        for (from, to) in Aabb::EDGES_VERTEX_IDS {
            sketch.line(
                corners[from],
                corners[to],
                colour.gamma_multiply(if seat.entry.contains_local_point(eyes) { 1.0 } else { 0.5 }),
            );
        }
        sketch.tag(pose * centre, 0, &if role == 0 { "driver".to_owned() } else { format!("seat {role}") }, colour);
    }
}
