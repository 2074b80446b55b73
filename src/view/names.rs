//! The names over the heads of players who have joined.

use egui::{Color32, Rgba};
use parry3d::math::Vec3;

use super::body_models::{self, BodyModels};
use super::debug_draw::DebugDraw;
use super::render_state::RenderState;
use crate::sim::{BodyId, Simulation};

/// Names are shown within this distance, in metres.
const RANGE: f32 = 60.0;

/// A player's colour, for the panels.
pub fn colour_of(simulation: &Simulation, walker: BodyId) -> Color32 {
    let [red, green, blue] = body_models::colour_of(simulation, walker).unwrap_or([1.0; 3]);
    Rgba::from_rgb(red, green, blue).into()
}

pub fn draw(painter: &DebugDraw, state: RenderState, models: &BodyModels) {
    let others = state.guests().filter(|body| body.id != state.player && body.visible);
    let mut heads: Vec<_> = others
        .map(|body| (models.pose(body.id) * (Vec3::Y * state.simulation.height_of(body.id)), body))
        .filter(|(head, _)| head.distance(painter.eye) < RANGE)
        .collect();
    // The nearest goes on top.
    heads.sort_by(|(a, _), (b, _)| b.distance(painter.eye).total_cmp(&a.distance(painter.eye)));
    for (head, body) in heads {
        // Darker, so that white letters can be read on any hue.
        painter.label(head, &body.name, colour_of(state.simulation, body.id).lerp_to_gamma(Color32::BLACK, 0.4));
    }
}
