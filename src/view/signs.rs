//! The writing on a scene's signposts: a title from afar, and what to try from close by.

use egui::Color32;
use parry3d::math::Vec3;
use parry3d::query::Ray;
use rapier3d::prelude::QueryPipeline;

use super::sketch::Sketch;
use crate::level::Sign;

/// From how far a title, and the text under it, can be read, in metres.
const TITLE_RANGE: f32 = 17.0;
const TEXT_RANGE: f32 = 4.5;

/// Only this many of the nearest signs are shown.
const MOST_SHOWN: usize = 8;

/// What lies this close in front of a sign is its own board, and does not hide it, in metres.
const BOARD: f32 = 0.7;

const PLATE: Color32 = Color32::from_rgba_premultiplied(52, 36, 24, 215);

pub fn draw(sketch: &Sketch, signs: &[Sign], reader: Vec3, scenery: &QueryPipeline) {
    let distance = |sign: &Sign| sign.position.distance(reader);
    let in_sight = |sign: &Sign| {
        let (direction, length) = (sign.position - sketch.eye).normalize_and_length();
        sketch.project(sign.position).is_some()
            && scenery.cast_ray(&Ray::new(sketch.eye, direction), length - BOARD, false).is_none()
    };
    let mut shown: Vec<&Sign> = signs.iter().filter(|sign| distance(sign) < TITLE_RANGE && in_sight(sign)).collect();
    shown.sort_by(|a, b| distance(a).total_cmp(&distance(b)));

    for (rank, sign) in shown.into_iter().enumerate().take(MOST_SHOWN).rev() {
        if rank == 0 && distance(sign) < TEXT_RANGE && !sign.text.is_empty() {
            sketch.label(sign.position, &format!("{}\n{}", sign.title, sign.text), PLATE);
        } else {
            sketch.label(sign.position, &sign.title, PLATE);
        }
    }
}
