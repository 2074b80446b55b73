//! Draws what holds bodies together: their references, and the entry boxes of vehicles.

use egui::Color32;
use parry3d::bounding_volume::Aabb;
use parry3d::math::Vec3;

use super::body_models::BodyModels;
use super::debug_draw::DebugDraw;
use super::render_state::RenderState;
use crate::sim::{BodyId, BodyKind, Hold};

pub const REFERENCE: Color32 = Color32::from_rgb(255, 255, 255);
const FREE: Color32 = Color32::from_rgb(90, 230, 200);
const TAKEN: Color32 = Color32::from_rgb(230, 110, 110);

/// References and entry boxes are drawn within these distances, in metres.
const REFERENCE_RANGE: f32 = 14.0;
const ENTRY_RANGE: f32 = 4.0;

/// The most references that are drawn. Those of a crowd on a ferry would fill the picture.
const MOST_REFERENCES: usize = 24;

pub fn draw(painter: &DebugDraw, state: RenderState, models: &BodyModels) {
    let simulation = state.simulation;
    let place = |id| models.pose(id).translation;
    let everybody = std::iter::once(state.player).chain(state.latest.bodies.iter().map(|body| body.id));
    let near = everybody.filter(|&id| place(id).distance(state.feet) < REFERENCE_RANGE);
    for (id, reference) in near.filter_map(|id| Some((id, simulation.reference(id)?))).take(MOST_REFERENCES) {
        painter.line(place(id), place(reference.to), REFERENCE);
        painter.dot(place(id), REFERENCE);
        painter.disc(place(reference.to), Vec3::Y, 0.12, REFERENCE, 0.0);
        if reference.hold == Hold::Homing {
            painter.tag(place(id), 0, "homing", REFERENCE);
        }
    }
    if state.latest.seat.is_none() {
        let vehicles = state.latest.bodies.iter().filter(|body| body.kind == BodyKind::Vehicle);
        vehicles.for_each(|vehicle| entry_boxes(painter, state, models, vehicle.id));
    }
}

fn entry_boxes(painter: &DebugDraw, state: RenderState, models: &BodyModels, vehicle: BodyId) {
    let (simulation, pose) = (state.simulation, models.pose(vehicle));
    let eyes = pose.inverse_transform_point(simulation.eyes(state.player).unwrap_or(state.feet));
    for (role, seat) in simulation.seats(vehicle).iter().enumerate() {
        // Those on the far side would show through the vehicle.
        let centre = seat.entry.center();
        if centre.distance(eyes) > ENTRY_RANGE || centre.x * eyes.x < 0.0 {
            continue;
        }
        let holds = |id| simulation.reference(id).is_some_and(|held| (held.to, held.seat()) == (vehicle, Some(role)));
        let colour = if state.latest.bodies.iter().any(|body| holds(body.id)) { TAKEN } else { FREE };
        let corners = seat.entry.vertices().map(|corner| pose * corner);
        for (from, to) in Aabb::EDGES_VERTEX_IDS {
            painter.line(
                corners[from],
                corners[to],
                colour.gamma_multiply(if seat.entry.contains_local_point(eyes) { 1.0 } else { 0.5 }),
            );
        }
        painter.tag(pose * centre, 0, &if role == 0 { "driver".to_owned() } else { format!("seat {role}") }, colour);
    }
}
