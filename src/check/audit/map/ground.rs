//! The level from above, with the roofs taken off wherever a bot walked under them.

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::{Vec2, Vec3};

use super::canvas::{Canvas, Colour};
use crate::check::audit::feeler::{Feeler, Ground};
use crate::check::audit::{Audit, crew};

/// The longer side of the ground's picture, in pixels.
const SIDE: f32 = 900.0;

/// The picture shows up to this share of the walked ground's width beyond it.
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
struct Sight {
    ground: Ground,
    is_walked: bool,
}

impl View {
    pub fn of(audit: &Audit) -> Self {
        let height = audit.site.gauge.height;
        let walked = Aabb::from_points(audit.atlas.spots.iter().map(|spot| spot.feet));
        let longest = |bounds: &Aabb| bounds.extents().with_y(0.0).max_element();
        let wanted = walked.loosened(SURROUNDINGS * longest(&walked) + height);
        let bounds = wanted.intersection(&audit.site.level.bounds.loosened(height / 2.0)).unwrap_or(wanted);
        let pixels_per_metre = SIDE / longest(&bounds);
        Self { bounds, walked, pixels_per_metre, size: (from_above(bounds.extents()) * pixels_per_metre).ceil() }
    }

    pub fn pixel(&self, point: Vec3) -> Vec2 {
        from_above(point - self.bounds.mins) * self.pixels_per_metre
    }

    pub fn draw(&self, audit: &Audit, canvas: &mut Canvas, corner: Vec2) {
        let (rows, threads) = (Vec::from_iter(0..self.size.y as usize), audit.site.options.threads);
        let sights = crew::map(&rows, threads, |&row| self.look_along(row, audit));
        let colours = crew::map(&rows, threads, |&row| self.colour_row(row, &sights, audit));
        for (row, colours) in colours.into_iter().enumerate() {
            for (column, colour) in colours.into_iter().enumerate() {
                let at = corner + Vec2::new(column as f32, row as f32);
                colour.into_iter().for_each(|colour| canvas.paint(at, colour, 1.0));
            }
        }
    }

    fn look_along(&self, row: usize, Audit { site, atlas, .. }: &Audit) -> Vec<Option<Sight>> {
        let (feeler, sky) = (Feeler::of(&site.start), site.level.bounds.maxs.y + site.gauge.height);
        let (mut column, mut around) = (None, Vec::new());
        let look = |across: usize| {
            let place =
                self.bounds.mins + Vec3::new(across as f32 + 0.5, 0.0, row as f32 + 0.5) / self.pixels_per_metre;
            if column.replace(atlas.column_of(place)) != column {
                around = atlas.around(atlas.column_of(place));
                around.sort_by(|a, b| b.y.total_cmp(&a.y));
            }
            // From the head of the highest bot nearby.
            let eye = around.first().map_or(sky, |feet| feet.y + site.gauge.height - site.gauge.radius);
            let ground = feeler.below(place.with_y(eye), f32::MAX)?;
            Some(Sight { ground, is_walked: atlas.covers(&around, ground.point) })
        };
        (0..self.size.x as usize).map(look).collect()
    }

    fn colour_row(&self, row: usize, sights: &[Vec<Option<Sight>>], audit: &Audit) -> Vec<Option<Colour>> {
        let (feeler, gauge) = (Feeler::of(&audit.site.start), &audit.site.gauge);
        let ledge = gauge.radius / 3.0 + 2.0 / self.pixels_per_metre;
        let is_parted = |here: Option<Sight>, there: Option<Sight>| match (here, there) {
            (Some(Sight { ground: here, is_walked }), Some(Sight { ground: there, .. })) => {
                // A wall with no thickness cannot be seen from above.
                let waist = Vec3::Y * gauge.height / 2.0;
                (here.point.y - there.point.y).abs() > ledge
                    || (is_walked && feeler.is_between(here.point + waist, there.point + waist))
            }
            _ => here.is_some() != there.is_some(),
        };
        let colour = |across: usize| {
            let here = sights[row][across];
            let before = [sights[row][across.saturating_sub(1)], sights[row.saturating_sub(1)][across]];
            if before.into_iter().any(|there| is_parted(here, there)) {
                Some(OUTLINE)
            } else {
                here.map(|it| self.shade(it))
            }
        };
        (0..sights[row].len()).map(colour).collect()
    }

    fn shade(&self, Sight { ground, is_walked }: Sight) -> Colour {
        let height = (ground.point.y - self.walked.mins.y) / self.walked.extents().y.max(1.0);
        let colour = if is_walked { LOW.lerp(HIGH, height.clamp(0.0, 1.0)) } else { UNWALKED };
        colour * (0.6 + 0.5 * ground.normal.dot(LIGHT).max(0.0))
    }
}

fn from_above(vector: Vec3) -> Vec2 {
    Vec2::new(vector.x, vector.z)
}
