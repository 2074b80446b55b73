//! How much of a level's ground the bots walked, measured from its triangles and not from the bots' own count.

use parry3d::math::Vec3;
use parry3d::shape::Triangle;
use serde::Serialize;

use super::graph::SpotGraph;
use super::world::BotWorld;
use crate::level::{Level, Rng, Solid};

/// How many points are spread over the walkable triangles.
const SAMPLES: f64 = 20_000.0;

/// Areas are in square metres.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Coverage {
    /// Ground that is within the slope limit and has room to stand, whether or not it can be reached.
    pub standable_area: f64,
    /// The part of that which bots walked.
    pub walked_area: f64,
    /// `walked_area` as a fraction of `standable_area`.
    pub share: f64,
    /// How many spots tasks started from.
    pub spots: usize,
    /// How far apart the spots are, in metres.
    pub spacing: f32,
    /// False if the search stopped at its limit, with ground still ahead.
    pub complete: bool,
}

impl Coverage {
    pub(super) fn of(world: &BotWorld, graph: &SpotGraph) -> Self {
        let area_of_sample = walkable_triangles(&world.level).map(|(_, area)| area).sum::<f64>() / SAMPLES;
        let mut rng = Rng(0);
        let (mut standable_area, mut walked_area, mut unsampled) = (0.0, 0.0, 0.0);
        for (triangle, area) in walkable_triangles(&world.level) {
            unsampled += area;
            while unsampled >= area_of_sample {
                unsampled -= area_of_sample;
                let point = point_in(&triangle, &mut rng);
                let is_walked = graph.around(point).any(|spot| graph.covers(&graph.spots[spot], point, world));
                // A face that is wound downward is a ceiling, unless a bot has shown otherwise.
                if (is_walked || faces_up(&triangle)) && world.query.has_room(point) {
                    standable_area += area_of_sample;
                    walked_area += if is_walked { area_of_sample } else { 0.0 };
                }
            }
        }
        let spots = graph.spots.iter().filter(|spot| spot.is_explored).count();
        Self {
            standable_area,
            walked_area,
            share: if standable_area > 0.0 { walked_area / standable_area } else { 0.0 },
            spots,
            spacing: world.params.spacing,
            complete: spots == graph.spots.len(),
        }
    }
}

/// The area of the walkable triangles that are wound upward: a first guess at how much ground there is.
pub(super) fn upward_area(level: &Level) -> f64 {
    walkable_triangles(level).filter(|(triangle, _)| faces_up(triangle)).map(|(_, area)| area).sum()
}

/// The triangles that are within the slope limit on either side, and their areas.
fn walkable_triangles(level: &Level) -> impl Iterator<Item = (Triangle, f64)> {
    let min_normal_y = level.scene.character.max_slope.to_radians().cos();
    level.solids.iter().flat_map(Solid::triangles).filter_map(move |triangle| {
        let normal = triangle.scaled_normal();
        let area = normal.length() / 2.0;
        (area > 0.0 && normal.y.abs() >= min_normal_y * normal.length()).then_some((triangle, area.into()))
    })
}

fn faces_up(triangle: &Triangle) -> bool {
    triangle.scaled_normal().y > 0.0
}

fn point_in(triangle: &Triangle, rng: &mut Rng) -> Vec3 {
    let outward = rng.next_f32().sqrt();
    triangle.a.lerp(triangle.b.lerp(triangle.c, rng.next_f32()), outward)
}
