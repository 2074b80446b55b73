//! The writing on a scene's signposts: a title from afar, and what to try from close by.

use egui::Color32;
use parry3d::math::{Pose, Vec3};
use parry3d::query::Ray;
use parry3d::shape::Cylinder;
use rapier3d::prelude::QueryPipeline;

use super::camera::Camera;
use super::debug_draw::DebugDraw;
use super::game::Game;
use super::render_state::RenderState;
use crate::level::{Change, Character, ControllerKind, Level, Sign};

/// From how far a title, and the text under it, can be read, in metres.
const TITLE_RANGE: f32 = 17.0;
const TEXT_RANGE: f32 = 4.5;

/// How far from a sign a teleport ends, in metres.
const READING_DISTANCE: f32 = 1.5;

/// Only this many of the nearest signs are shown.
const MOST_SHOWN: usize = 8;

/// What lies this close in front of a sign is its own board, and does not hide it, in metres.
const BOARD: f32 = 0.7;

const PLATE: Color32 = Color32::from_rgba_premultiplied(52, 36, 24, 215);

pub fn draw(painter: &DebugDraw, state: RenderState) {
    let (signs, reader, scenery) = (&state.level.scene.signs, state.feet, state.scenery());
    let distance = |sign: &Sign| sign.position.distance(reader);
    let in_sight = |sign: &Sign| {
        let (direction, length) = (sign.position - painter.eye).normalize_and_length();
        painter.project(sign.position).is_some()
            && scenery.cast_ray(&Ray::new(painter.eye, direction), length - BOARD, false).is_none()
    };
    let mut shown: Vec<&Sign> = signs.iter().filter(|sign| distance(sign) < TITLE_RANGE && in_sight(sign)).collect();
    shown.sort_by(|a, b| distance(a).total_cmp(&distance(b)));

    for (rank, sign) in shown.into_iter().enumerate().take(MOST_SHOWN).rev() {
        let text = text_for(sign, state.controller());
        if rank == 0 && distance(sign) < TEXT_RANGE && !text.is_empty() {
            painter.unobscured_label(sign.position, &format!("{}\n{text}", sign.title), PLATE);
        } else {
            painter.label(sign.position, &sign.title, PLATE);
        }
    }
}

/// What a sign says under its title to a player on `controller`.
pub fn text_for(sign: &Sign, controller: ControllerKind) -> String {
    match sign.controller.filter(|&needed| needed != controller) {
        Some(needed) => format!("The {controller} controller cannot do this. Press Tab for the {needed} controller."),
        None => sign.text.clone(),
    }
}

/// Teleports the player to the level's sign of this `index`, and turns the camera to it. False if there is no room.
pub fn go_to(index: usize, game: &mut Game, camera: &mut Camera) -> bool {
    let place = arrival(&game.level.scene.signs[index], &game.level, &game.simulation().scenery());
    if let Some((feet, yaw)) = place {
        camera.yaw = yaw;
        game.change(Change::Teleport(feet));
    }
    place.is_some()
}

/// Where a teleport to `sign` ends, and the camera's yaw there in radians.
fn arrival(sign: &Sign, level: &Level, scenery: &QueryPipeline) -> Option<(Vec3, f32)> {
    sign.start.map(|start| (start, sign.yaw.to_radians())).or_else(|| {
        let feet = reading_spot(sign, level.spawn.unwrap_or_default(), &level.scene.character, scenery)?;
        Some((feet, (feet.x - sign.position.x).atan2(feet.z - sign.position.z)))
    })
}

/// Clear ground from which to read `sign`, on the side that faces `home` if there is room.
fn reading_spot(sign: &Sign, home: Vec3, character: &Character, scenery: &QueryPipeline) -> Option<Vec3> {
    let Character { radius, height, step_height, .. } = *character;
    let body = Cylinder::new((height - step_height).max(0.0) / 2.0, radius);
    let homeward = (home - sign.position).with_y(0.0).normalize_or(Vec3::Z);
    [0_f32, 45.0, -45.0, 90.0, -90.0, 135.0, -135.0, 180.0].into_iter().find_map(|degrees| {
        let down = Ray::new(sign.position + homeward.rotate_y(degrees.to_radians()) * READING_DISTANCE, Vec3::NEG_Y);
        let feet = down.point_at(scenery.cast_ray(&down, TEXT_RANGE, true)?.1);
        let above_steps = Pose::from_translation(feet + Vec3::Y * (height - body.half_height));
        scenery.intersect_shape(above_steps, &body).next().is_none().then_some(feet)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Overrides;
    use crate::sim::{Simulation, TickRate};

    #[test]
    fn a_sign_in_the_park_points_to_tab_until_the_sweep_controller_is_on() {
        let level = Level::playground(&Overrides::default()).unwrap();
        let pool = level.scene.signs.iter().find(|sign| sign.title == "Pool").unwrap();
        assert!(text_for(pool, ControllerKind::Ray).contains("Press Tab for the sweep controller"));
        assert_eq!(text_for(pool, ControllerKind::Sweep), pool.text);
    }

    #[test]
    fn every_sign_of_the_playground_can_be_teleported_to() {
        let level = Level::playground(&Overrides::default()).unwrap();
        let mut simulation = Simulation::new(&level, TickRate::default()).unwrap();
        for sign in &level.scene.signs {
            let spot = arrival(sign, &level, &simulation.scenery()).map(|(feet, _)| feet);
            simulation.teleport(spot.unwrap_or_else(|| panic!("nowhere to read {:?} from", sign.title))).unwrap();
            let frame = simulation.frame();
            assert!(frame.grounded && frame.feet.distance(spot.unwrap()) < 0.1, "{}", sign.title);
        }
    }
}
