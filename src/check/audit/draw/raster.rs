//! Finds the pixels that a triangle covers.

use std::ops::Range;

use parry3d::math::Vec3;

/// Calls `visit` with the column, the row and the depth of each pixel of a triangle, within these `columns` and `rows`.
///
/// The X and Y of the `corners` are in pixels, and Z is the depth. Whole coordinates are the centres of pixels.
pub fn fill(corners: [Vec3; 3], columns: usize, rows: Range<usize>, mut visit: impl FnMut(usize, usize, f32)) {
    let [a, b, c] = corners.map(|corner| corner.as_dvec3());
    let normal = (b - a).cross(c - a);
    if normal.z == 0.0 {
        return;
    }
    let (per_column, per_row) = (-normal.x / normal.z, -normal.y / normal.z);
    let (top, bottom) = (a.y.min(b.y).min(c.y).ceil(), a.y.max(b.y).max(c.y).ceil());
    for row in (top as usize).max(rows.start)..(bottom as usize).min(rows.end) {
        let (y, mut left, mut right) = (row as f64, f64::INFINITY, f64::NEG_INFINITY);
        for (start, end) in [(a, b), (b, c), (c, a)] {
            // Two triangles that share an edge must find the same point on it, or a pixel may fall between them.
            let (start, end) = if start.y < end.y { (start, end) } else { (end, start) };
            if start.y <= y && y < end.y {
                let x = start.x + (end.x - start.x) * (y - start.y) / (end.y - start.y);
                left = left.min(x);
                right = right.max(x);
            }
        }
        let at_column_0 = a.z + per_row * (y - a.y) - per_column * a.x;
        for column in left.ceil() as usize..(right.ceil() as usize).min(columns) {
            visit(column, row, (at_column_0 + per_column * column as f64) as f32);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_halves_of_a_square_cover_each_pixel_once_at_its_depth() {
        let [a, b, c, d] =
            [(-9.0, -9.0), (13.0, -9.0), (13.0, 13.0), (-9.0, 13.0)].map(|(x, y)| Vec3::new(x, y, x + 2.0 * y));
        let mut visits = [[0; 4]; 3];
        for corners in [[a, b, c], [a, d, c]] {
            fill(corners, 4, 0..3, |column, row, depth| {
                visits[row][column] += 1;
                assert_eq!(depth, (column + 2 * row) as f32);
            });
        }
        assert_eq!(visits, [[1; 4]; 3]);
    }
}
