//! How volumes look: water is clear, a ladder has rails and rungs, and the overlay outlines the other kinds.

use egui::Color32;
use parry3d::math::{Pose, Rot3, Vec3};

use super::body_models::{BodyModels, placed};
use super::debug_draw::DebugDraw;
use super::overlay;
use super::render::Instance;
use super::render_state::RenderState;
use crate::level::{Volume, VolumeKind};

const WATER: [f32; 3] = [0.05, 0.42, 0.6];
const UNDER_WATER: Color32 = Color32::from_rgba_premultiplied(12, 62, 88, 120);
const WOOD: [f32; 3] = [0.2, 0.09, 0.04];

/// The distance between two rungs, and the thickness of a rung or a rail, in metres.
const RUNG_SPACING: f32 = 0.3;
const BAR: f32 = 0.06;

/// A ladder that is taller than this many rungs gets them further apart.
const MOST_RUNGS: f32 = 200.0;

/// Outlines are drawn within this distance of the player, in metres.
const OUTLINE_RANGE: f32 = 6.0;

/// The scene's volumes of one kind, each with the pose that it is drawn at.
fn of_kind<'a>(
    state: RenderState<'a>,
    models: &'a BodyModels,
    kind: VolumeKind,
) -> impl Iterator<Item = (&'a Volume, Pose)> {
    let volumes = state.level.scene.volumes.iter().filter(move |volume| volume.kind == kind);
    volumes.filter_map(move |volume| {
        let Some(index) = volume.platform else { return Some((volume, volume.pose())) };
        let platform = state.simulation.body(state.simulation.platform_id(index)).filter(|body| body.visible)?;
        Some((volume, models.pose(platform.id) * volume.pose()))
    })
}

/// The water, as instances of a unit cube.
pub fn water(state: RenderState, models: &BodyModels) -> Vec<Instance> {
    let cube = |(volume, pose): (&Volume, Pose)| Instance::new(placed(pose, volume.size)).tinted(WATER);
    of_kind(state, models, VolumeKind::Water).filter(|(volume, _)| !volume.is_modelled).map(cube).collect()
}

/// Tints the whole picture while the camera is under water.
pub fn draw_under_water(painter: &DebugDraw, state: RenderState, models: &BodyModels) {
    let holds_the_eye = |(volume, pose): (&Volume, Pose)| {
        pose.inverse_transform_point(painter.eye).abs().cmplt(volume.size / 2.0).all()
    };
    if of_kind(state, models, VolumeKind::Water).any(holds_the_eye) {
        painter.fill(UNDER_WATER);
    }
}

/// The bars of the ladders, as instances of a unit cube. A ladder stands in the middle of its volume, across the wider side.
pub fn ladders(state: RenderState, models: &BodyModels) -> Vec<Instance> {
    let mut bars = Vec::new();
    for (volume, mut pose) in of_kind(state, models, VolumeKind::Ladder).filter(|(volume, _)| !volume.is_modelled) {
        let (width, height) = (volume.size.x.max(volume.size.z), volume.size.y);
        if volume.size.z > volume.size.x {
            pose.rotation *= Rot3::from_rotation_y(std::f32::consts::FRAC_PI_2);
        }
        let rails = [-0.5, 0.5].map(|side| (Vec3::X * side * width, Vec3::new(BAR, height, BAR)));
        let count = (height / RUNG_SPACING).round().clamp(1.0, MOST_RUNGS);
        let rung = |index: u32| (Vec3::Y * height * ((index as f32 + 0.5) / count - 0.5), Vec3::new(width, BAR, BAR));
        for (centre, size) in rails.into_iter().chain((0..count as u32).map(rung)) {
            bars.push(Instance::new(placed(pose * Pose::from_translation(centre), size)).tinted(WOOD));
        }
    }
    bars
}

/// Outlines the gravity and trigger volumes that are near the player.
pub fn draw_outlines(painter: &DebugDraw, state: RenderState, models: &BodyModels) {
    let unseen = [VolumeKind::Gravity, VolumeKind::Trigger].into_iter().flat_map(|kind| of_kind(state, models, kind));
    for (volume, pose) in unseen {
        let half = volume.size / 2.0;
        if (pose.inverse_transform_point(state.feet).abs() - half).max_element() > OUTLINE_RANGE {
            continue;
        }
        let ring = |y: f32| {
            [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, z)| pose * (Vec3::new(x, y, z) * half))
        };
        let (bottom, top, colour) = (ring(-1.0), ring(1.0), overlay::VOLUME.gamma_multiply(0.4));
        painter.face(&bottom, colour, 0.0);
        painter.face(&top, colour, 0.0);
        bottom.into_iter().zip(top).for_each(|(from, to)| painter.line(from, to, colour));
    }
}
