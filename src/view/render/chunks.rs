//! Cuts a large mesh into compact chunks, so that only those in view need be drawn.

use std::ops::Range;

use parry3d::bounding_volume::Aabb;
use parry3d::glamx::{Mat4, Vec3};

/// Small enough to cull well, and large enough that a million triangles take only a few hundred draw calls.
const MOST_TRIANGLES: usize = 2048;

/// The same for triangles that are blended. Those are drawn from back to front, one chunk at a time.
const MOST_SORTED_TRIANGLES: usize = 32;

/// A run of triangles that lie close together.
pub struct Chunk {
    pub triangles: Range<u32>,
    pub bounds: Aabb,
}

/// Reorders `triangles` into chunks, by recursive median splits along the longest axis.
pub fn cut(triangles: &mut [[u32; 3]], position: &impl Fn(u32) -> Vec3, is_sorted: bool) -> Vec<Chunk> {
    let mut located: Vec<_> = triangles.iter().map(|&triangle| (position(triangle[0]), triangle)).collect();
    let mut chunks = Vec::new();
    // However many there are, they take few draw calls.
    let most =
        if is_sorted { (triangles.len() / 256).clamp(MOST_SORTED_TRIANGLES, MOST_TRIANGLES) } else { MOST_TRIANGLES };
    split(&mut located, 0, most, position, &mut chunks);
    triangles.iter_mut().zip(located).for_each(|(place, (_, triangle))| *place = triangle);
    chunks
}

fn split(
    run: &mut [(Vec3, [u32; 3])],
    start: u32,
    most: usize,
    position: &impl Fn(u32) -> Vec3,
    chunks: &mut Vec<Chunk>,
) {
    if run.len() > most {
        let axis = Aabb::from_points(run.iter().map(|&(corner, _)| corner)).extents().max_position();
        let middle = run.len() / 2;
        run.select_nth_unstable_by(middle, |a, b| a.0[axis].total_cmp(&b.0[axis]));
        let (low, high) = run.split_at_mut(middle);
        split(low, start, most, position, chunks);
        split(high, start + middle as u32, most, position, chunks);
    } else if !run.is_empty() {
        let bounds = Aabb::from_points(run.iter().flat_map(|(_, triangle)| triangle.map(position)));
        chunks.push(Chunk { triangles: start..start + run.len() as u32, bounds });
    }
}

impl Chunk {
    /// Draws the chunk once for each of `instances`. Its batch must be bound.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, instances: Range<u32>) {
        pass.draw_indexed(self.triangles.start * 3..self.triangles.end * 3, 0, instances);
    }

    pub fn distance_from(&self, eye: Vec3) -> f32 {
        eye.clamp(self.bounds.mins, self.bounds.maxs).distance(eye)
    }

    /// Frustum culling: false if the chunk lies wholly beyond one side of the picture.
    pub fn may_be_seen(&self, eye: Vec3, clip_from_relative: Mat4) -> bool {
        let (centre, reach) = (self.bounds.center() - eye, self.bounds.half_extents());
        let [x, y, w] = [0, 1, 3].map(|row| clip_from_relative.row(row));
        [w + x, w - x, w + y, w - y]
            .iter()
            .all(|side| side.dot(centre.extend(1.0)) + side.truncate().abs().dot(reach) >= 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::viewpoint::Viewpoint;

    #[test]
    fn every_triangle_ends_in_one_chunk_that_holds_it() {
        let position = |index: u32| Vec3::new((index * 7919 % 1000) as f32, 0.0, (index % 97) as f32);
        let original: Vec<[u32; 3]> = (0..10_000).map(|first| [first, first + 1, first + 2]).collect();
        let mut triangles = original.clone();
        let chunks = cut(&mut triangles, &position, false);

        let mut found = Vec::new();
        for chunk in &chunks {
            assert!(chunk.triangles.len() <= MOST_TRIANGLES);
            for triangle in chunk.triangles.clone().map(|index| triangles[index as usize]) {
                assert!(triangle.iter().all(|&corner| chunk.bounds.contains_local_point(position(corner))));
                found.push(triangle);
            }
        }
        found.sort();
        assert_eq!(found, original);
    }

    #[test]
    fn only_what_lies_ahead_may_be_seen() {
        let viewpoint = Viewpoint { eye: Vec3::X * 500.0, ..Viewpoint::default() };
        let seen = |offset: Vec3| {
            let bounds = Aabb::from_half_extents(viewpoint.eye + offset, Vec3::ONE);
            Chunk { triangles: 0..1, bounds }.may_be_seen(viewpoint.eye, viewpoint.clip_from_relative(1.5))
        };
        assert!(seen(Vec3::NEG_Z * 9.0) && seen(Vec3::ZERO));
        assert!(!seen(Vec3::Z * 9.0) && !seen(Vec3::new(30.0, 0.0, -9.0)));
    }
}
