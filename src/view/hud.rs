//! The writing around the edges of the window: where the character is, the keys, and notices.

use egui::{Align2, Color32, RichText, Ui};

use super::game::Game;
use super::overlay;

/// The gap between a card and the edge of the window, in points.
pub const MARGIN: f32 = 10.0;

const CARD: Color32 = Color32::from_rgba_premultiplied(20, 24, 31, 228);
const TEXT: Color32 = Color32::from_rgb(222, 227, 234);
pub const GOOD: Color32 = Color32::from_rgb(120, 225, 150);
pub const CAUTION: Color32 = Color32::from_rgb(255, 208, 110);
pub const BAD: Color32 = Color32::from_rgb(255, 135, 125);

/// How many warnings a notice lists.
const MOST_WARNINGS: usize = 4;

const KEYS: &[(&str, &str)] = &[
    ("WASD", "walk"),
    ("Shift", "run"),
    ("drag", "look"),
    ("scroll", "zoom"),
    ("V", "first person"),
    ("G", "slopes"),
    ("O", "overlay"),
    ("R", "respawn"),
    ("T", "tour"),
    ("H", "hide"),
];

/// The keys that the ray controller has no use for.
const FURTHER_KEYS: &[(&str, &str)] = &[("Tab", "controller"), ("Space", "jump"), ("C", "crouch")];

/// A message in the middle of the window.
pub struct Notice {
    text: String,
    colour: Color32,
    /// `None` stays until it is dismissed or replaced.
    seconds_left: Option<f32>,
}

impl Notice {
    pub fn news(text: String) -> Self {
        Self { text, colour: TEXT, seconds_left: Some(3.0) }
    }

    pub fn error(text: String) -> Self {
        Self { text, colour: BAD, seconds_left: None }
    }

    /// `None` if there are no warnings.
    pub fn warnings(warnings: &[String]) -> Option<Self> {
        let mut lines: Vec<String> = warnings.iter().take(MOST_WARNINGS).cloned().collect();
        if warnings.len() > MOST_WARNINGS {
            lines.push(format!("and {} more: `surefoot inspect` lists them", warnings.len() - MOST_WARNINGS));
        }
        (!lines.is_empty()).then(|| Self { text: lines.join("\n"), colour: CAUTION, seconds_left: Some(20.0) })
    }

    /// Whether it may be replaced unread.
    pub fn is_news(&self) -> bool {
        self.colour == TEXT
    }

    /// Shows the notice for `seconds` more. False once it is over.
    pub fn show(&mut self, context: &egui::Context, seconds: f32) -> bool {
        let mut dismissed = false;
        card(context, "notice", Align2::CENTER_BOTTOM, 48.0, |ui| {
            ui.set_max_width(context.viewport_rect().width() * 0.5);
            ui.label(RichText::new(&self.text).color(self.colour).size(15.0));
            dismissed = !self.is_news() && ui.button("Dismiss").clicked();
        });
        self.seconds_left = self.seconds_left.map(|left| left - seconds);
        !dismissed && self.seconds_left.is_none_or(|left| left > 0.0)
    }
}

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
pub fn card(context: &egui::Context, name: &str, place: Align2, inset: f32, fill: impl FnOnce(&mut Ui)) {
    let offset = -place.to_sign() * egui::vec2(MARGIN, MARGIN + inset);
    egui::Area::new(egui::Id::new(name)).anchor(place, offset).fade_in(false).show(context, |ui| {
        egui::Frame::new().fill(CARD).corner_radius(6.0).inner_margin(8.0).show(ui, fill);
    });
}

pub fn status(ui: &mut Ui, game: &Game, frames_a_second: Option<f32>) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    let (frame, controller) = (game.simulation.frame(), game.simulation.controller());
    let [x, y, z] = frame.feet.to_array();
    let speed = frame.velocity.with_y(0.0).length();
    let rate = frames_a_second.map(|rate| format!(", {rate:.0} frames/s")).unwrap_or_default();
    ui.label(RichText::new(format!("{} · {controller} controller", game.level.name)).size(16.0).color(Color32::WHITE));
    ui.label(format!("feet {x:.2}, {y:.2}, {z:.2}"));
    ui.label(format!("{speed:.1} m/s, {}{rate}", if frame.grounded { "grounded" } else { "not grounded" }));
    if game.is_scripted() {
        ui.colored_label(CAUTION, "Playing a script. Walk to take over.");
    }
}

pub fn legend(ui: &mut Ui, game: &Game) {
    for (colour, meaning) in overlay::legend(game.simulation.controller()) {
        ui.horizontal(|ui| {
            let (swatch, _) = ui.allocate_exact_size(egui::vec2(10.0, 10.0), egui::Sense::hover());
            ui.painter().rect_filled(swatch, 2.0, *colour);
            ui.label(*meaning);
        });
    }
}

pub fn keys(context: &egui::Context, ray_only: bool) {
    let (moving, viewing) = KEYS.split_at(2);
    let further = if ray_only { &[] } else { FURTHER_KEYS };
    let mut line = egui::text::LayoutJob::default();
    for (index, (key, does)) in moving.iter().chain(further).chain(viewing).enumerate() {
        let format = |colour| egui::TextFormat::simple(egui::FontId::proportional(13.0), colour);
        line.append(key, if index == 0 { 0.0 } else { 14.0 }, format(CAUTION));
        line.append(does, 4.0, format(TEXT));
    }
    line.wrap.max_width = context.viewport_rect().width() - 4.0 * MARGIN;
    let line = context.fonts_mut(|fonts| fonts.layout_job(line));
    card(context, "keys", Align2::CENTER_BOTTOM, 0.0, |ui| drop(ui.label(line)));
}
