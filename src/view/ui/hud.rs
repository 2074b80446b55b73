//! The head-up display: where the character is, and the keys.

use egui::{Align2, Color32, RichText, Ui};

use crate::level::ControllerKind;
use crate::sim::BodyId;
use crate::view::game::Game;
use crate::view::{links, overlay};

/// The gap between a card and the edge of the window, in points.
pub const MARGIN: f32 = 10.0;

const CARD: Color32 = Color32::from_rgba_premultiplied(20, 24, 31, 228);
pub const TEXT: Color32 = Color32::from_rgb(222, 227, 234);
pub const GOOD: Color32 = Color32::from_rgb(120, 225, 150);
pub const CAUTION: Color32 = Color32::from_rgb(255, 208, 110);
pub const BAD: Color32 = Color32::from_rgb(255, 135, 125);

/// Whether a key works in a restricted window, which keeps to one controller.
#[derive(Clone, Copy)]
enum Restricted {
    Always,
    AfterRay,
    Never,
}

/// Each key, and what it does.
const KEYS: &[(&str, &str, Restricted)] = &[
    ("WASD", "walk", Restricted::Always),
    ("Shift", "run", Restricted::Always),
    ("Tab", "controller", Restricted::Never),
    ("Space", "jump", Restricted::AfterRay),
    ("C", "crouch", Restricted::AfterRay),
    ("E", "use", Restricted::AfterRay),
    ("F", "fire", Restricted::AfterRay),
    ("R", "respawn", Restricted::Always),
    ("drag", "look", Restricted::Always),
    ("scroll", "zoom", Restricted::Always),
    ("V", "first\u{a0}person", Restricted::Always),
    ("G", "slopes", Restricted::Always),
    ("O", "overlay", Restricted::Always),
    ("B", "race", Restricted::Never),
    (",\u{a0}.", "step", Restricted::Always),
    ("[\u{a0}]", "slow\u{a0}motion", Restricted::Always),
    ("K", "save", Restricted::Always),
    ("T", "tour", Restricted::Always),
    ("H", "hide", Restricted::Always),
];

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

pub fn status(ui: &mut Ui, game: &Game, frames_per_second: Option<f32>, bypasses_controller: bool) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    let (frame, controller) = (game.render_state().latest, game.simulation().controller());
    let [x, y, z] = frame.feet.to_array();
    let speed = frame.velocity.with_y(0.0).length();
    let rate = frames_per_second.map(|rate| format!(", {rate:.0} frames/s")).unwrap_or_default();
    let mover =
        if bypasses_controller { "moved by one function".to_owned() } else { format!("{controller} controller") };
    ui.label(RichText::new(format!("{} · {mover}", game.level.name)).size(16.0).color(Color32::WHITE));
    ui.label(format!("feet {x:.2}, {y:.2}, {z:.2}"));
    if bypasses_controller {
        return;
    }
    ui.label(format!("{speed:.1} m/s, {}{rate}", if frame.grounded { "grounded" } else { "not grounded" }));
    if game.simulation().critters().next().is_some() || frame.health != game.level.scene.character.health {
        let line = format!("health {}    score {}", frame.health, game.simulation().score());
        ui.label(RichText::new(line).size(16.0).color(GOOD));
    }
    if game.time_scale != 1.0 {
        ui.colored_label(CAUTION, format!("slow motion: {}× (] is faster)", game.time_scale));
    }
    if game.is_scripted() {
        ui.colored_label(CAUTION, "Playing a script. Walk to take over.");
    }
}

pub fn legend(ui: &mut Ui, game: &Game) {
    let reference = game.simulation().reference(BodyId::PLAYER).map(|_| (links::REFERENCE, "what it is carried by"));
    for (colour, meaning) in overlay::legend(game.simulation().controller()).iter().chain(&reference) {
        ui.horizontal(|ui| {
            let (swatch, _) = ui.allocate_exact_size(egui::vec2(10.0, 10.0), egui::Sense::hover());
            ui.painter().rect_filled(swatch, 2.0, *colour);
            ui.label(*meaning);
        });
    }
}

/// Lists the keys. A restricted window has a `fixed_controller`, and fewer keys.
pub fn keys(ui: &mut Ui, fixed_controller: Option<ControllerKind>) {
    let works = |is_restricted| match (fixed_controller, is_restricted) {
        (None, _) | (_, Restricted::Always) => true,
        (Some(controller), Restricted::AfterRay) => controller != ControllerKind::Ray,
        (_, Restricted::Never) => false,
    };
    let mut line = egui::text::LayoutJob::default();
    let format = |colour| egui::TextFormat::simple(egui::FontId::proportional(13.0), colour);
    for (key, does, _) in KEYS.iter().filter(|&&(.., is_restricted)| works(is_restricted)) {
        line.append(key, 0.0, format(CAUTION));
        line.append(&format!("\u{a0}{does}    "), 0.0, format(TEXT));
    }
    ui.label(line);
}

/// What E would do now.
pub fn prompt(game: &Game) -> Option<egui::WidgetText> {
    let simulation = game.simulation();
    let is_overturned = simulation.carriers(BodyId::PLAYER).any(|carrier| simulation.is_overturned(carrier));
    let mut text = format!("E: {}", simulation.prompt(BodyId::PLAYER).filter(|_| game.is_live())?);
    text += if is_overturned { "    Q: put it back on its wheels" } else { "" };
    Some(RichText::new(text).size(17.0).color(CAUTION).into())
}

pub fn crosshair(context: &egui::Context) {
    let painter = context.layer_painter(egui::LayerId::background());
    painter.circle(context.viewport_rect().center(), 3.0, Color32::WHITE, (1.0, Color32::BLACK));
}
