//! The level from above, with the roofs taken off wherever a bot walked under them.

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::{Vec2, Vec3};
use rayon::prelude::*;

use super::canvas::{Canvas, Colour};
use crate::check::audit::Audit;
use crate::check::audit::query::{Ground, LevelQuery};

/// The longer side of the ground's picture, in pixels.
const SIDE: f32 = 900.0;

/// The margin that is shown around the walked ground, as a fraction of that ground's width.
const SURROUNDINGS: f32 = 0.15;

pub const LOW: Colour = Colour::new(120.0, 190.0, 160.0);
pub const HIGH: Colour = Colour::new(238.0, 240.0, 170.0);
pub const UNWALKED: Colour = Colour::splat(170.0);
const OUTLINE: Colour = Colour::new(50.0, 56.0, 62.0);

/// Toward the light, which comes from the top left.
const LIGHT: Vec3 = Vec3::new(-0.36, 0.8, -0.48);

/// The part of the level that is drawn, and its size in the picture.
pub struct View {
    pub bounds: Aabb,
    /// The box around the spots.
    walked: Aabb,
    pub pixels_per_metre: f32,
    /// In pixels.
    pub size: Vec2,
}

/// What lies under one pixel.
#[derive(Clone, Copy)]
struct Sample {
    ground: Ground,
    is_walked: bool,
}

impl View {
    pub fn of(audit: &Audit) -> Self {
        let height = audit.world.params.height;
        let walked = Aabb::from_points(audit.graph.spots.iter().map(|spot| spot.feet));
        let longest = |bounds: &Aabb| bounds.extents().with_y(0.0).max_element();
        let wanted = walked.loosened(SURROUNDINGS * longest(&walked) + height);
        let bounds = wanted.intersection(&audit.world.level.bounds.loosened(height / 2.0)).unwrap_or(wanted);
        let pixels_per_metre = SIDE / longest(&bounds);
        Self { bounds, walked, pixels_per_metre, size: (from_above(bounds.extents()) * pixels_per_metre).ceil() }
    }

    pub fn pixel(&self, point: Vec3) -> Vec2 {
        from_above(point - self.bounds.mins) * self.pixels_per_metre
    }

    pub fn draw(&self, audit: &Audit, canvas: &mut Canvas, corner: Vec2) {
        let rows = (0..self.size.y as usize).into_par_iter();
        let samples: Vec<_> = rows.clone().map(|row| self.sample_row(row, audit)).collect();
        let colours: Vec<_> = rows.map(|row| self.colour_row(row, &samples, audit)).collect();
        for (row, colours) in colours.into_iter().enumerate() {
            for (column, colour) in colours.into_iter().enumerate() {
                if let Some(colour) = colour {
                    canvas.set_pixel(corner + Vec2::new(column as f32, row as f32), colour);
                }
            }
        }
    }

    fn sample_row(&self, row: usize, Audit { world, graph, .. }: &Audit) -> Vec<Option<Sample>> {
        let (query, sky) = (LevelQuery::of(&world.start), world.level.bounds.maxs.y + world.params.height);
        let (mut column, mut around) = (None, Vec::new());
        let sample = |across: usize| {
            let place =
                self.bounds.mins + Vec3::new(across as f32 + 0.5, 0.0, row as f32 + 0.5) / self.pixels_per_metre;
            if column.replace(graph.column_of(place)) != column {
                around = graph.around(graph.column_of(place));
                around.sort_by(|a, b| b.y.total_cmp(&a.y));
            }
            // From the head of the highest bot nearby.
            let eye = around.first().map_or(sky, |feet| feet.y + world.params.height - world.params.radius);
            let ground = query.below(place.with_y(eye), f32::MAX)?;
            Some(Sample { ground, is_walked: graph.covers(&around, ground.point) })
        };
        (0..self.size.x as usize).map(sample).collect()
    }

    fn colour_row(&self, row: usize, samples: &[Vec<Option<Sample>>], audit: &Audit) -> Vec<Option<Colour>> {
        let (query, params) = (LevelQuery::of(&audit.world.start), &audit.world.params);
        let ledge = params.radius / 3.0 + 2.0 / self.pixels_per_metre;
        let is_outline = |here: Option<Sample>, there: Option<Sample>| match (here, there) {
            (Some(Sample { ground: here, is_walked }), Some(Sample { ground: there, .. })) => {
                // A wall with no thickness cannot be seen from above.
                let waist = Vec3::Y * params.height / 2.0;
                (here.point.y - there.point.y).abs() > ledge
                    || (is_walked && query.is_blocked(here.point + waist, there.point + waist))
            }
            _ => here.is_some() != there.is_some(),
        };
        let colour = |across: usize| {
            let here = samples[row][across];
            let before = [samples[row][across.saturating_sub(1)], samples[row.saturating_sub(1)][across]];
            if before.into_iter().any(|there| is_outline(here, there)) {
                Some(OUTLINE)
            } else {
                here.map(|sample| self.shade(sample))
            }
        };
        (0..samples[row].len()).map(colour).collect()
    }

    fn shade(&self, Sample { ground, is_walked }: Sample) -> Colour {
        let height = (ground.point.y - self.walked.mins.y) / self.walked.extents().y.max(1.0);
        let colour = if is_walked { LOW.lerp(HIGH, height.clamp(0.0, 1.0)) } else { UNWALKED };
        colour * (0.6 + 0.5 * ground.normal.dot(LIGHT).max(0.0))
    }
}

fn from_above(vector: Vec3) -> Vec2 {
    Vec2::new(vector.x, vector.z)
}
