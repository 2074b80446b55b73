//! The head-up display: where the character is, and the plates that cards and panels stand on.

use std::time::Duration;

use egui::{Align2, Color32, RichText, Ui};

use crate::sim::Mode;
use crate::view::game::Game;
use crate::view::render_state::RenderState;
use crate::view::{links, overlay};

/// The gap between a card and the edge of the window, in points.
pub const MARGIN: f32 = 10.0;

/// A window that is narrower or lower than this, in points, is a phone's: it has no room for all the cards.
const SMALL_WINDOW: egui::Vec2 = egui::vec2(640.0, 420.0);

/// The width of the panel's contents, in points.
const PANEL_WIDTH: f32 = 240.0;

const CARD: Color32 = Color32::from_rgba_premultiplied(20, 24, 31, 228);
pub const TEXT: Color32 = Color32::from_rgb(222, 227, 234);
pub const GOOD: Color32 = Color32::from_rgb(120, 225, 150);
pub const CAUTION: Color32 = Color32::from_rgb(255, 208, 110);
pub const BAD: Color32 = Color32::from_rgb(255, 135, 125);

pub fn set_style(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        style.visuals.override_text_color = Some(TEXT);
        style.visuals.window_fill = CARD;
        style.visuals.window_shadow = egui::Shadow::NONE;
        style.visuals.window_stroke = egui::Stroke::NONE;
        style.spacing.slider_width = 84.0;
        style.spacing.interact_size.x = 62.0;
        style.interaction.selectable_labels = false;
    });
}

/// What egui needs for one pass over a window of this `size` in pixels.
pub fn raw_input(size: [u32; 2], pixels_per_point: f32, time: Duration, events: Vec<egui::Event>) -> egui::RawInput {
    let size = egui::vec2(size[0] as f32, size[1] as f32) / pixels_per_point;
    let mut input = egui::RawInput {
        screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size)),
        time: Some(time.as_secs_f64()),
        events,
        ..Default::default()
    };
    input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(pixels_per_point);
    input
}

pub fn is_small(context: &egui::Context) -> bool {
    let size = context.viewport_rect().size();
    size.x < SMALL_WINDOW.x || size.y < SMALL_WINDOW.y
}

/// The panel at the top right, which folds away and scrolls. In a small window it never `starts_open`.
pub fn panel(context: &egui::Context, title: &str, starts_open: bool, fill: impl FnOnce(&mut Ui)) {
    let heading = RichText::new(title).size(16.0).color(Color32::WHITE);
    card(context, title, Align2::RIGHT_TOP, 0.0, |ui| {
        let header = egui::CollapsingHeader::new(heading).id_salt(starts_open);
        header.default_open(starts_open && !is_small(context)).show_unindented(ui, |ui| {
            let tallest = context.viewport_rect().height() - 70.0;
            ui.set_width(PANEL_WIDTH);
            // A finger reaches egui as a mouse, so dragging has to be allowed for both.
            let area = egui::ScrollArea::vertical().scroll_source(egui::scroll_area::ScrollSource::ALL);
            area.max_height(tallest).min_scrolled_height(tallest).show(ui, fill);
        });
    });
}

/// A dark plate at one edge or corner of the window, `inset` points further in from the top or bottom than usual.
/// Returns how much more inset the next card needs.
pub fn card(context: &egui::Context, name: &str, place: Align2, inset: f32, fill: impl FnOnce(&mut Ui)) -> f32 {
    let offset = -place.to_sign() * egui::vec2(MARGIN, MARGIN + inset);
    let card = egui::Area::new(egui::Id::new(name)).anchor(place, offset).fade_in(false).show(context, |ui| {
        ui.set_max_width(context.viewport_rect().width() * 0.6);
        egui::Frame::new().fill(CARD).corner_radius(6.0).inner_margin(8.0).show(ui, fill);
    });
    card.response.rect.height() + MARGIN / 2.0
}

/// The level, and what moves the character.
pub fn title(ui: &mut Ui, state: RenderState, bypasses_controller: bool) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    let controller = state.controller();
    let mover =
        if bypasses_controller { "moved by one function".to_owned() } else { format!("{controller} controller") };
    ui.label(RichText::new(format!("{} · {mover}", state.level.name)).size(16.0).color(Color32::WHITE));
}

/// Where the character is, and how it moves.
pub fn figures(ui: &mut Ui, state: RenderState, frames_per_second: Option<f32>, bypasses_controller: bool) {
    let frame = state.latest;
    let [x, y, z] = frame.feet.to_array();
    let speed = frame.velocity.reject_from_normalized(state.up()).length();
    let rate = frames_per_second.map(|rate| format!(", {rate:.0} frames/s")).unwrap_or_default();
    if frame.subject.is_none() {
        return;
    }
    ui.label(format!("feet {x:.2}, {y:.2}, {z:.2}"));
    if bypasses_controller {
        return;
    }
    let footing = if frame.grounded { "grounded" } else { "not grounded" };
    let mode = if matches!(frame.mode, Mode::Ground | Mode::Air) { String::new() } else { format!("{}, ", frame.mode) };
    ui.label(format!("{speed:.1} m/s, {mode}{footing}{rate}"));
}

/// Health and score, once either has changed. If `is_eager`, wherever there are critters that could change them.
pub fn score(ui: &mut Ui, state: RenderState, is_eager: bool) {
    let (health, score) = (state.latest.health, state.simulation.score());
    let has_changed = health != state.character().health || score != 0;
    if state.latest.subject.is_some() && (has_changed || is_eager && state.simulation.critters().next().is_some()) {
        ui.label(RichText::new(format!("health {health}    score {score}")).size(16.0).color(GOOD));
    }
}

/// Says when the game is not simply following the keys.
pub fn playback(ui: &mut Ui, game: &Game) {
    if game.time_scale != 1.0 {
        ui.colored_label(CAUTION, format!("slow motion: {}× (] is faster)", game.time_scale));
    }
    if game.is_scripted() {
        ui.colored_label(CAUTION, "Playing a script. Walk to take over.");
    }
}

pub fn legend(ui: &mut Ui, state: RenderState) {
    let reference = state.simulation.reference(state.player).map(|_| (links::REFERENCE, "what it is carried by"));
    for (colour, meaning) in overlay::legend(state.controller()).iter().chain(&reference) {
        swatch(ui, *colour, |ui| drop(ui.label(*meaning)));
    }
}

/// A row that starts with a square of `colour`.
pub fn swatch(ui: &mut Ui, colour: Color32, fill: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let (square, _) = ui.allocate_exact_size(egui::vec2(10.0, 10.0), egui::Sense::hover());
        ui.painter().rect_filled(square, 2.0, colour);
        fill(ui);
    });
}

pub fn crosshair(context: &egui::Context) {
    let painter = context.layer_painter(egui::LayerId::background());
    painter.circle(context.viewport_rect().center(), 3.0, Color32::WHITE, (1.0, Color32::BLACK));
}
