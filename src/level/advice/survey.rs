//! Measures what people build to their own size: stairs, doors, ceilings and ledges.
//!
//! Every tolerance is a fraction of what is measured, so a level gives the same answers in any unit.

use parry3d::math::Vec3;
use parry3d::shape::Triangle;

use crate::level::spawn::SolidQuery;

/// The most horizontal triangles that are looked at. They are picked by number, so a small tread counts as a large floor.
const SAMPLES: usize = 1500;
/// The least cosine between a horizontal triangle's normal and the vertical.
const FLAT: f32 = 0.995;
/// A ray starts this far from a surface, as a fraction of the length at hand.
const NUDGE: f32 = 0.02;
/// Equal steps in a row that make a stair.
const STEPS: usize = 3;
/// Steps that differ by less than this fraction are equal.
const ALIKE: f32 = 0.1;
/// The least and the greatest rise of a step over its run.
const PITCH: [f32; 2] = [0.2, 1.05];
/// The least and the greatest width of a door or a corridor over its height.
const DOOR_SHAPE: [f32; 2] = [0.3, 1.5];
/// A wall within this fraction of the level's width from its edge is an outer wall.
const RIM: f32 = 0.1;

/// Each list is sorted, and in the level's own units.
#[derive(Default)]
pub struct Survey {
    pub width: f32,
    /// The heights of the steps of stairs.
    pub risers: Vec<f32>,
    /// The heights of doors and corridors.
    pub doors: Vec<f32>,
    /// The heights of rooms.
    pub ceilings: Vec<f32>,
    /// The heights of crates, platforms and walls over the ground beside them.
    pub ledges: Vec<f32>,
    /// Whether a wall runs all round the level, as round an arena.
    pub is_walled: bool,
}

impl Survey {
    /// `up` is +Y or +Z.
    pub fn of(query: &SolidQuery, up: Vec3) -> Self {
        let query = &query.with_new_budget();
        let is_flat = |triangle: &Triangle| triangle.scaled_normal().normalize_or_zero().dot(up).abs() > FLAT;
        let mut count = 0_usize;
        query.for_each_triangle(|triangle| count += usize::from(is_flat(&triangle)));

        let ruler = Ruler { query, up };
        let mut survey = Self { width: query.bounds.extents().max_element(), ..Self::default() };
        // An odd stride takes both triangles of a quad in turn.
        let (stride, mut seen) = (count.div_ceil(SAMPLES) | 1, 0);
        query.for_each_triangle(|triangle| {
            if is_flat(&triangle) {
                seen += 1;
                if seen % stride == 0 && !query.is_over_budget() {
                    survey.measure(&ruler, &triangle);
                }
            }
        });
        for list in [&mut survey.risers, &mut survey.doors, &mut survey.ceilings, &mut survey.ledges] {
            list.sort_by(f32::total_cmp);
        }
        survey.is_walled = ruler.is_walled();
        survey
    }

    fn measure(&mut self, ruler: &Ruler, triangle: &Triangle) {
        let (up, middle, edges) = (ruler.up, triangle.center(), triangle.edges());
        let nudge = NUDGE * edges.iter().map(|edge| edge.length()).fold(f32::MAX, f32::min);
        // The longest edge is the diagonal of a quad.
        let mut sides = edges;
        sides.sort_by(|a, b| a.length().total_cmp(&b.length()));
        let sides = sides[..2].iter().map(|edge| {
            let (point, across) = (edge.a.midpoint(edge.b), edge.scaled_direction().cross(up).normalize_or_zero());
            (point, across * across.dot(middle - point).signum())
        });
        let faces_up = triangle.scaled_normal().dot(up) > 0.0;
        let headroom = ruler.to_floor(middle - up * nudge).map(|drop| drop + nudge).filter(|_| !faces_up);
        self.ceilings.extend(headroom.filter(|height| ruler.is_indoors(middle - up * height / 2.0)));
        for (point, inward) in sides {
            self.risers.extend(ruler.riser(point + (inward + up) * nudge, inward, nudge));
            if let Some(height) = headroom {
                self.doors.extend(ruler.is_door(middle - up * height / 2.0, inward, height).then_some(height));
            } else if faces_up {
                let drop = ruler.distance(point + (up - inward) * nudge, -up).map(|drop| drop - nudge);
                self.ledges.extend(drop.filter(|&drop| drop > nudge));
            }
        }
    }
}

struct Ruler<'a> {
    query: &'a SolidQuery<'a>,
    up: Vec3,
}

impl Ruler<'_> {
    fn distance(&self, from: Vec3, direction: Vec3) -> Option<f32> {
        self.query.cast(from, direction, f32::MAX).map(|hit| hit.point.distance(from))
    }

    /// The distance to a surface that faces the ray. Many stairs are covered by a ramp to walk on.
    fn past_ramps(&self, from: Vec3, direction: Vec3) -> Option<f32> {
        let faces_the_ray =
            |triangle: &Triangle| triangle.scaled_normal().normalize_or_zero().dot(direction).abs() > FLAT;
        self.query.cast_at(from, direction, f32::MAX, faces_the_ray).map(|hit| hit.point.distance(from))
    }

    /// How far down the floor is. From inside a solid, the first thing below faces down.
    fn to_floor(&self, from: Vec3) -> Option<f32> {
        let floor = self.query.cast(from, -self.up, f32::MAX).filter(|hit| hit.normal.dot(self.up) > FLAT)?;
        Some(floor.point.distance(from))
    }

    /// The height of the steps of a stair that goes up `ahead` of `start`, which is `nudge` over the front of a tread.
    fn riser(&self, start: Vec3, ahead: Vec3, nudge: f32) -> Option<f32> {
        let run = self.past_ramps(start, ahead)? + nudge;
        // From higher than the steepest stair would bring that step's tread.
        let height_of = |step: usize, along: f32| {
            let above = run * (step as f32 * PITCH[1] + ALIKE);
            let from = start + ahead * run * (step as f32 + along) + self.up * above;
            Some(above + nudge - self.past_ramps(from, -self.up)?)
        };
        let rise = height_of(1, 0.5).filter(|rise| (PITCH[0]..=PITCH[1]).contains(&(rise / run)))?;
        let is_at =
            |step, along| height_of(step, along).is_some_and(|it| (it - step as f32 * rise).abs() < ALIKE * rise);
        // A tread is whole from front to back, unlike a row of houses.
        (0..=STEPS).all(|step| is_at(step, 0.2) && is_at(step, 0.75)).then_some(rise)
    }

    fn is_indoors(&self, point: Vec3) -> bool {
        let depth = Vec3::X.cross(self.up);
        [Vec3::X, -Vec3::X, depth, -depth].into_iter().all(|way| self.distance(point, way).is_some())
    }

    /// Whether `middle` has a wall on either side along `across`, and a way through the other way.
    fn is_door(&self, middle: Vec3, across: Vec3, height: f32) -> bool {
        let span = |way: Vec3| Some(self.distance(middle, way)? + self.distance(middle, -way)?);
        let is_narrow = span(across).is_some_and(|width| (DOOR_SHAPE[0]..=DOOR_SHAPE[1]).contains(&(width / height)));
        is_narrow && span(across.cross(self.up)).is_none_or(|length| length > 2.0 * height)
    }

    /// Looks in from outside, at half the level's height, at three places on each side.
    fn is_walled(&self) -> bool {
        let (centre, half) = (self.query.bounds.center(), self.query.bounds.half_extents());
        let depth = Vec3::X.cross(self.up);
        [Vec3::X, -Vec3::X, depth, -depth].into_iter().all(|outward| {
            [-0.53, 0.07, 0.61].into_iter().all(|along| {
                let from = centre + half * (outward * (1.0 + RIM) + outward.cross(self.up) * along);
                let wall = self.query.cast(from, -outward, 3.0 * RIM * half.dot(outward).abs());
                wall.is_some_and(|wall| wall.normal.dot(self.up).abs() < 1.0 - FLAT)
            })
        })
    }
}
