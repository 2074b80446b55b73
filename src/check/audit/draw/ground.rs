//! The level from above, with the roofs taken off wherever a bot walked under them.

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::{Vec2, Vec3};
use rayon::prelude::*;

use super::canvas::{Canvas, Colour};
use super::{OUTLINE, WATER, raster};
use crate::check::audit::Audit;
use crate::check::audit::graph::Spot;
use crate::check::audit::task::Stance;

/// The longer side of the ground's picture, in pixels.
const SIDE: f32 = 900.0;

/// A thread draws this many rows at a time.
const BAND: usize = 64;

/// A triangle whose normal has less Y than this is a wall. One is drawn with at most this many dots.
const UPRIGHT: f32 = 0.1;
const LONGEST_WALL: f32 = 10_000.0;

/// The margin that is shown around the walked ground, as a fraction of that ground's width.
const SURROUNDINGS: f32 = 0.15;

pub const LOW: Colour = Colour::new(120.0, 190.0, 160.0);
pub const HIGH: Colour = Colour::new(238.0, 240.0, 170.0);
pub const UNWALKED: Colour = Colour::splat(170.0);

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
    /// The height from which it is seen, and that of the first surface below.
    eye: f32,
    height: f32,
    light: f32,
    /// Which of its band's lists has the spots around it.
    around: usize,
    /// How a bot has been there, if one has.
    visitor: Option<Stance>,
    is_wall: bool,
}

impl Sample {
    const NOTHING: Self =
        Self { eye: f32::INFINITY, height: f32::NEG_INFINITY, light: 0.0, around: 0, visitor: None, is_wall: false };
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
        let (columns, rows) = (self.size.x as usize, self.size.y as usize);
        let mut samples = vec![Sample::NOTHING; columns * rows];
        let bands = samples.par_chunks_mut((columns * BAND).max(1)).enumerate();
        bands.for_each(|(band, samples)| self.sample_band(band * BAND, samples, audit));

        let ledge = audit.world.params.radius / 3.0 + 2.0 / self.pixels_per_metre;
        for (index, here) in samples.iter().enumerate() {
            let (column, row) = (index % columns, index / columns);
            let before = [index - column.min(1), index - row.min(1) * columns].map(|index| samples[index].height);
            // The difference between two voids is not a number, and so is no ledge.
            let is_outline =
                here.is_wall || (here.height - before[0]).abs() > ledge || (here.height - before[1]).abs() > ledge;
            if is_outline || here.height.is_finite() {
                let colour = if is_outline { OUTLINE } else { self.shade(here) };
                canvas.set_pixel(corner + Vec2::new(column as f32, row as f32), colour);
            }
        }
    }

    /// The point under the middle of a pixel.
    fn place(&self, column: usize, row: usize) -> Vec3 {
        self.bounds.mins + Vec3::new(column as f32 + 0.5, 0.0, row as f32 + 0.5) / self.pixels_per_metre
    }

    /// Fills in the `samples` of the rows from `first` on.
    fn sample_band(&self, first: usize, samples: &mut [Sample], Audit { world, graph, .. }: &Audit) {
        let (columns, params) = (self.size.x as usize, &world.params);
        let rows = first..first + samples.len() / columns;
        let index_of = |column: usize, row: usize| (row - first) * columns + column;

        // The pixels of one column of the graph share the spots around them, highest first.
        let cell_of = |column, row| graph.column_of(self.place(column, row));
        let cells_across: Vec<i32> = (0..columns).map(|column| cell_of(column, 0)[0]).collect();
        let mut neighbourhoods: Vec<Vec<&Spot>> = Vec::new();
        for row in rows.clone() {
            let is_as_the_last_row = row > first && cell_of(0, row) == cell_of(0, row - 1);
            for column in 0..columns {
                if is_as_the_last_row {
                    samples[index_of(column, row)] = samples[index_of(column, row - 1)];
                    continue;
                }
                if column == 0 || cells_across[column] != cells_across[column - 1] {
                    let around = graph.around(self.place(column, row)).map(|spot| &graph.spots[spot]);
                    neighbourhoods.push_mut(around.collect()).sort_by(|a, b| b.feet.y.total_cmp(&a.feet.y));
                }
                let around = neighbourhoods.len() - 1;
                // From the head of the highest bot nearby.
                let highest = neighbourhoods[around].first();
                let eye = highest.map_or(f32::INFINITY, |spot| spot.feet.y + params.height - params.radius);
                samples[index_of(column, row)] = Sample { eye, around, ..Sample::NOTHING };
            }
        }

        let (low, high) = (world.level.bounds.mins.y, world.level.bounds.maxs.y);
        let band = Aabb::new(self.place(0, first).with_y(low), self.place(columns, rows.end).with_y(high));
        let mut walls = Vec::new();
        for (triangle, _) in world.query.triangles_in(band.loosened(1.0 / self.pixels_per_metre)) {
            let Some(normal) = triangle.normal() else { continue };
            let corners = triangle.vertices().map(|corner| (self.pixel(corner) - 0.5).extend(corner.y));
            let light = 0.6 + 0.5 * (normal * normal.y.signum()).dot(LIGHT).max(0.0);
            raster::fill(corners, columns, rows.clone(), |column, row, height| {
                let sample = &mut samples[index_of(column, row)];
                if height > sample.height && height <= sample.eye {
                    sample.height = height;
                    sample.light = light;
                }
            });
            walls.extend((normal.y.abs() < UPRIGHT).then_some(corners));
        }

        // A wall with no thickness covers no pixel, so it is drawn where it passes a bot's waist.
        for [a, b, c] in walls {
            let flat_length = |(from, to): &(Vec3, Vec3)| from.truncate().distance(to.truncate());
            let longest = [(a, b), (b, c), (c, a)].into_iter().max_by(|a, b| flat_length(a).total_cmp(&flat_length(b)));
            let (from, to) = longest.unwrap_or((a, b));
            let (heights, steps) =
                (a.z.min(b.z).min(c.z)..a.z.max(b.z).max(c.z), flat_length(&(from, to)).min(LONGEST_WALL).ceil());
            for point in (0..steps as u32).map(|step| from.lerp(to, step as f32 / steps).round()) {
                if (0.0..columns as f32).contains(&point.x) && (first as f32..rows.end as f32).contains(&point.y) {
                    let sample = &mut samples[index_of(point.x as usize, point.y as usize)];
                    sample.is_wall |= heights.contains(&(sample.eye + params.radius - params.height / 2.0));
                }
            }
        }

        for (row, samples) in rows.zip(samples.chunks_mut(columns)) {
            for (column, sample) in samples.iter_mut().enumerate().filter(|(_, sample)| sample.eye.is_finite()) {
                let point = self.place(column, row).with_y(sample.height);
                let visitor = neighbourhoods[sample.around].iter().find(|spot| graph.covers(spot, point, world));
                sample.visitor = visitor.map(|spot| spot.stance);
            }
        }
    }

    fn shade(&self, sample: &Sample) -> Colour {
        let height = (sample.height - self.walked.mins.y) / self.walked.extents().y.max(1.0);
        let colour = match sample.visitor {
            Some(Stance::Floating) => WATER,
            Some(_) => LOW.lerp(HIGH, height.clamp(0.0, 1.0)),
            None => UNWALKED,
        };
        colour * sample.light
    }
}

fn from_above(vector: Vec3) -> Vec2 {
    Vec2::new(vector.x, vector.z)
}
