//! A small line chart.

use egui::{Align2, Color32, FontId, Painter, Rect, Stroke, pos2};

/// Draws `values` from the left of `place` to its right, scaled to fit but to no less than `least_span`.
/// `None` leaves a gap.
pub fn line(painter: &Painter, place: Rect, values: &[Option<f32>], least_span: f32, colour: Color32) {
    painter.rect_filled(place, 2.0, Color32::from_white_alpha(8));
    let known = || values.iter().flatten().copied().filter(|value| value.is_finite());
    let (low, high) = (known().fold(f32::MAX, f32::min), known().fold(f32::MIN, f32::max));
    let inner = place.shrink2(egui::vec2(0.0, 3.0));
    let point = |(index, value): (usize, &Option<f32>)| {
        let height = (value.filter(|value| value.is_finite())? - low) / (high - low).max(least_span);
        let along = index as f32 / (values.len() - 1).max(1) as f32;
        Some(pos2(inner.left() + along * inner.width(), inner.bottom() - height * inner.height()))
    };
    painter.line(values.iter().enumerate().filter_map(point).collect(), Stroke::new(1.5, colour));
}

/// Writes a chart's name and present value to the left of it.
pub fn name(painter: &Painter, place: Rect, text: String, colour: Color32) {
    painter.text(
        place.left_center() - egui::vec2(6.0, 0.0),
        Align2::RIGHT_CENTER,
        text,
        FontId::proportional(12.0),
        colour,
    );
}
