//! Lines, faces and labels at places in the world, painted over the picture so that the figure hides none of them.

use egui::{Align2, Color32, FontId, Pos2, Rangef, Rect, Shape, Stroke};
use parry3d::glamx::{Mat4, Vec3, Vec4};

use super::viewpoint::{NEAR, Viewpoint};

/// The number of line segments in a circle.
const CIRCLE_SIDES: usize = 24;

/// How far outside the window a shape may reach, in widths of the window. Further out, `f32` loses precision.
const GUARD_BAND: f32 = 1.2;

const LINE_WIDTH: f32 = 2.0;

#[derive(Clone)]
pub struct DebugDraw {
    painter: egui::Painter,
    pub eye: Vec3,
    /// The axis of capsules and cylinders.
    pub up: Vec3,
    screen: Rect,
    clip_from_relative: Mat4,
}

impl DebugDraw {
    pub fn new(context: &egui::Context, viewpoint: Viewpoint) -> Self {
        let screen = context.viewport_rect();
        Self {
            painter: context.layer_painter(egui::LayerId::background()),
            eye: viewpoint.eye,
            up: Vec3::Y,
            screen,
            clip_from_relative: viewpoint.clip_from_relative(screen.aspect_ratio()),
        }
    }

    /// A copy that adds `offset` to every position.
    pub fn shifted(&self, offset: Vec3) -> Self {
        Self { eye: self.eye - offset, ..self.clone() }
    }

    /// A copy for a character whose up is `up`.
    pub fn with_up(&self, up: Vec3) -> Self {
        Self { up, ..self.clone() }
    }

    /// Where `point` is in the window, if it is in view.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        self.clip_and_project(&[point]).first().copied()
    }

    /// Covers the whole picture.
    pub fn fill(&self, colour: Color32) {
        self.painter.rect_filled(self.screen, 0.0, colour);
    }

    pub fn line(&self, from: Vec3, to: Vec3, colour: Color32) {
        // A line is clipped as a polygon with two corners.
        let ends = self.clip_and_project(&[from, to]);
        let Some(&first) = ends.first() else { return };
        let farthest = ends.into_iter().max_by(|a, b| a.distance(first).total_cmp(&b.distance(first)));
        self.painter.line_segment([first, farthest.unwrap_or(first)], Stroke::new(LINE_WIDTH, colour));
    }

    pub fn path(&self, points: &[Vec3], colour: Color32) {
        points.windows(2).for_each(|pair| self.line(pair[0], pair[1], colour));
    }

    /// A convex face with a line around it, filled with `opacity` of its colour.
    pub fn face(&self, corners: &[Vec3], colour: Color32, opacity: f32) {
        let outline = self.clip_and_project(corners);
        if opacity > 0.0 && outline.len() >= 3 {
            let mut fan = egui::Mesh::default();
            outline.iter().for_each(|&corner| fan.colored_vertex(corner, colour.gamma_multiply(opacity)));
            (2..outline.len() as u32).for_each(|last| fan.add_triangle(0, last - 1, last));
            self.painter.add(Shape::mesh(fan));
        }
        let closed: Vec<Vec3> = corners.iter().chain(corners.first()).copied().collect();
        self.path(&closed, colour);
    }

    pub fn disc(&self, centre: Vec3, normal: Vec3, radius: f32, colour: Color32, opacity: f32) {
        let (u, v) = normal.any_orthonormal_pair();
        let corner = |side: usize| {
            let (sin, cos) = (side as f32 / CIRCLE_SIDES as f32 * std::f32::consts::TAU).sin_cos();
            centre + (u * cos + v * sin) * radius
        };
        self.face(&std::array::from_fn::<_, CIRCLE_SIDES, _>(corner), colour, opacity);
    }

    /// An upright cylinder: its two caps, and its sides as the eye sees them.
    pub fn cylinder(&self, centre: Vec3, radius: f32, half_height: f32, colour: Color32, opacity: f32) {
        let (up, side) = (self.up * half_height, self.sideways(centre) * radius);
        for sign in [-1.0, 1.0] {
            self.disc(centre + up * sign, self.up, radius, colour, opacity);
            self.line(centre + side * sign - up, centre + side * sign + up, colour);
        }
    }

    /// The outline of a character that stands at `feet`.
    pub fn capsule(&self, feet: Vec3, radius: f32, height: f32, colour: Color32, opacity: f32) {
        let side = self.sideways(feet);
        let corner = |index: usize| {
            let (sin, cos) = ((index as f32 + 0.5) / CIRCLE_SIDES as f32 * std::f32::consts::TAU).sin_cos();
            let middle = if sin > 0.0 { (height - radius).max(radius) } else { radius };
            feet + self.up * (middle + sin * radius) + side * cos * radius
        };
        self.face(&std::array::from_fn::<_, CIRCLE_SIDES, _>(corner), colour, opacity);
    }

    pub fn dot(&self, point: Vec3, colour: Color32) {
        if let Some(centre) = self.project(point) {
            self.painter.circle(centre, 4.0, colour, Stroke::new(1.0, Color32::from_black_alpha(160)));
        }
    }

    /// White text on a plate, standing on `point`.
    pub fn label(&self, point: Vec3, text: &str, plate: Color32) {
        self.label_clear_of(&[], point, text, plate);
    }

    /// A label that moves so that no card covers it.
    pub fn unobscured_label(&self, point: Vec3, text: &str, plate: Color32) {
        let cards: Vec<Rect> = self.painter.ctx().memory(|memory| {
            memory.areas().visible_layer_ids().into_iter().filter_map(|layer| memory.area_rect(layer.id)).collect()
        });
        self.label_clear_of(&cards, point, text, plate);
    }

    fn label_clear_of(&self, cards: &[Rect], point: Vec3, text: &str, plate: Color32) {
        let Some(anchor) = self.project(point) else { return };
        let widest = (self.screen.width() - 20.0).min(380.0);
        let galley = self.painter.layout(text.to_owned(), FontId::proportional(16.0), Color32::WHITE, widest);
        let place = Align2::CENTER_BOTTOM.anchor_size(anchor - egui::vec2(0.0, 10.0), galley.size());
        let place = place.translate(shift_to_clear(place.expand(8.0), self.screen, cards));
        self.painter.rect_filled(place.expand2(egui::vec2(8.0, 4.0)), 5.0, plate);
        self.painter.galley(place.min, galley, Color32::WHITE);
    }

    /// Small dark text on a coloured plate, hanging `row` rows under `point`.
    pub fn tag(&self, point: Vec3, row: usize, text: &str, plate: Color32) {
        let Some(anchor) = self.project(point) else { return };
        let galley = self.painter.layout_no_wrap(text.to_owned(), FontId::proportional(13.0), Color32::BLACK);
        let place = Align2::CENTER_TOP.anchor_size(anchor + egui::vec2(0.0, 12.0 + 19.0 * row as f32), galley.size());
        self.painter.rect_filled(place.expand2(egui::vec2(5.0, 1.0)), 4.0, plate);
        self.painter.galley(place.min, galley, Color32::BLACK);
    }

    /// The horizontal direction at `point` that is perpendicular to the line of sight.
    fn sideways(&self, point: Vec3) -> Vec3 {
        (point - self.eye).cross(self.up).normalize_or(self.up.any_orthonormal_vector())
    }

    /// The part of a closed outline that is in view, in points of the window.
    fn clip_and_project(&self, corners: &[Vec3]) -> Vec<Pos2> {
        let mut corners: Vec<Vec4> =
            corners.iter().map(|&corner| self.clip_from_relative * (corner - self.eye).extend(1.0)).collect();
        if !corners.iter().all(|corner| corner.is_finite()) {
            return Vec::new();
        }
        corners = clip_polygon(&corners, |corner| corner.w - NEAR);
        for side in [Vec4::X, Vec4::NEG_X, Vec4::Y, Vec4::NEG_Y] {
            corners = clip_polygon(&corners, |corner| corner.w * GUARD_BAND - corner.dot(side));
        }
        let on_screen =
            |clip: Vec4| self.screen.center() + egui::vec2(clip.x, -clip.y) / clip.w * self.screen.size() / 2.0;
        corners.into_iter().map(on_screen).collect()
    }
}

/// Clips a polygon to where `distance` is not negative: one step of Sutherland–Hodgman clipping.
fn clip_polygon(corners: &[Vec4], distance: impl Fn(Vec4) -> f32) -> Vec<Vec4> {
    let mut kept = Vec::new();
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        if distance(from) >= 0.0 {
            kept.push(from);
        }
        if (distance(from) >= 0.0) != (distance(to) >= 0.0) {
            kept.push(from.lerp(to, distance(from) / (distance(from) - distance(to))));
        }
    }
    kept
}

/// How `label` must move to be on the `screen` and clear of the `cards`: between those at its height, or else under them.
fn shift_to_clear(label: Rect, screen: Rect, cards: &[Rect]) -> egui::Vec2 {
    let is_beside = |card: &&Rect| card.y_range().intersects(label.y_range()) && card.width() < screen.width();
    let (left, right): (Vec<&Rect>, Vec<&Rect>) =
        cards.iter().filter(is_beside).partition(|card| card.center().x < screen.center().x);
    let gap = Rangef::new(
        left.iter().map(|card| card.right()).fold(screen.left(), f32::max),
        right.iter().map(|card| card.left()).fold(screen.right(), f32::min),
    );
    let into = |range: Rangef| (range.min - label.left()).max(0.0) + (range.max - label.right()).min(0.0);
    if gap.span() >= label.width() {
        return egui::vec2(into(gap), 0.0);
    }
    let at_the_top = left.iter().chain(&right).filter(|card| card.bottom() < screen.center().y);
    egui::vec2(into(screen.x_range()), at_the_top.map(|card| card.bottom() - label.top()).fold(0.0, f32::max))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_steps_aside_only_for_a_card_at_its_own_height_and_goes_under_it_if_there_is_no_room() {
        let rect = |x: [f32; 2], y: [f32; 2]| Rect::from_x_y_ranges(x[0]..=x[1], y[0]..=y[1]);
        let screen = rect([0.0, 1000.0], [0.0, 600.0]);
        let cards = [screen, rect([10.0, 300.0], [10.0, 200.0]), rect([750.0, 990.0], [10.0, 200.0])];
        let shift = |x, top| shift_to_clear(rect(x, [top, top + 40.0]), screen, &cards);
        assert_eq!(shift([250.0, 450.0], 100.0), egui::vec2(50.0, 0.0));
        assert_eq!(shift([700.0, 900.0], 100.0), egui::vec2(-150.0, 0.0));
        assert_eq!(shift([700.0, 900.0], 300.0), egui::vec2(0.0, 0.0));
        assert_eq!(shift([-20.0, 180.0], 300.0), egui::vec2(20.0, 0.0));
        assert_eq!(shift([510.0, 1010.0], 100.0), egui::vec2(-10.0, 100.0));
    }
}
