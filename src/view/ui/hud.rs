//! The head-up display: where the character is, and the keys.

use std::time::Duration;

use egui::{Align2, Color32, RichText, Ui};

use crate::level::{ControllerKind, Setting};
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

/// The kind of game that the keys are listed for.
#[derive(Clone, Copy, PartialEq)]
pub enum Playing {
    Alone,
    /// In a kit's window, which keeps to this controller.
    Restricted(ControllerKind),
    Together,
    /// Together with a host and a bot in this program.
    Practice,
    /// The same, in a kit's window.
    RestrictedPractice,
}

impl Playing {
    fn can_jump(self) -> bool {
        self != Self::Restricted(ControllerKind::Ray)
    }

    /// Whether the player may crouch, dash, use things and fire.
    fn has_moves(self) -> bool {
        self.can_jump() && !self.is_custom()
    }

    fn is_custom(self) -> bool {
        self == Self::Restricted(ControllerKind::Custom)
    }

    fn has_timeline(self) -> bool {
        matches!(self, Self::Alone | Self::Restricted(_))
    }
}

/// A key, what it does, and whether it does that in a kind of game.
type Key = (&'static str, &'static str, fn(Playing) -> bool);

const KEYS: &[Key] = &[
    ("WASD", "walk", |_| true),
    ("Shift", "run", |_| true),
    ("Tab", "controller", |playing| !matches!(playing, Playing::Restricted(_) | Playing::RestrictedPractice)),
    ("Space", "jump", Playing::can_jump),
    ("C", "crouch", Playing::has_moves),
    ("X", "dash", Playing::has_moves),
    ("E", "use", Playing::has_moves),
    ("F", "fire", Playing::has_moves),
    ("R", "respawn", |_| true),
    ("drag", "look", |_| true),
    ("scroll", "zoom", |_| true),
    ("V", "first\u{a0}person", |_| true),
    ("G", "slopes", |_| true),
    ("O", "overlay", |_| true),
    ("B", "race", |playing| playing == Playing::Alone || playing.is_custom()),
    ("L", "lag", |playing| playing == Playing::Alone),
    ("L", "play\u{a0}alone", |playing| playing == Playing::Practice),
    (",\u{a0}.", "step", Playing::has_timeline),
    ("[\u{a0}]", "slow\u{a0}motion", Playing::has_timeline),
    ("K", "save", |playing| playing.has_timeline() && !playing.is_custom()),
    ("T", "tour", Playing::has_timeline),
    ("H", "hide", |_| true),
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

/// The panel at the top right, which folds away and scrolls. In a small window it starts folded.
pub fn panel(context: &egui::Context, title: &str, fill: impl FnOnce(&mut Ui)) {
    let heading = RichText::new(title).size(16.0).color(Color32::WHITE);
    card(context, title, Align2::RIGHT_TOP, 0.0, |ui| {
        egui::CollapsingHeader::new(heading).default_open(!is_small(context)).show_unindented(ui, |ui| {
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

pub fn status(ui: &mut Ui, state: RenderState, frames_per_second: Option<f32>, bypasses_controller: bool) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    let (frame, controller) = (state.latest, state.controller());
    let [x, y, z] = frame.feet.to_array();
    let speed = frame.velocity.reject_from_normalized(state.up()).length();
    let rate = frames_per_second.map(|rate| format!(", {rate:.0} frames/s")).unwrap_or_default();
    let mover =
        if bypasses_controller { "moved by one function".to_owned() } else { format!("{controller} controller") };
    ui.label(RichText::new(format!("{} · {mover}", state.level.name)).size(16.0).color(Color32::WHITE));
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
    if state.simulation.critters().next().is_some() || frame.health != state.character().health {
        let line = format!("health {}    score {}", frame.health, state.simulation.score());
        ui.label(RichText::new(line).size(16.0).color(GOOD));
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

/// Lists the keys that do something for the player of `state`.
pub fn keys(ui: &mut Ui, playing: Playing, state: Option<RenderState>) {
    let lacks = |setting| state.is_some_and(|state| state.moved_setting(setting) == 0.0);
    let is_idle = |key: &str| (key == "C" && lacks(Setting::CrouchHeight)) || (key == "X" && lacks(Setting::DashSpeed));
    let mut line = egui::text::LayoutJob::default();
    let format = |colour| egui::TextFormat::simple(egui::FontId::proportional(13.0), colour);
    for (key, does, _) in KEYS.iter().filter(|(key, _, works)| works(playing) && !is_idle(key)) {
        line.append(key, 0.0, format(CAUTION));
        line.append(&format!("\u{a0}{does}    "), 0.0, format(TEXT));
    }
    ui.label(line);
}

/// What E would do now, or else the keys of the mode that the player is in.
pub fn prompt(state @ RenderState { simulation, player, .. }: RenderState) -> Option<egui::WidgetText> {
    let is_overturned = simulation.carriers(player).any(|carrier| simulation.is_overturned(carrier));
    let put_right = if is_overturned { "    Q: put it back on its wheels" } else { "" };
    let text = match (state.moved_mode(), simulation.prompt(player)) {
        (Mode::Swim, _) => "C: dive    Space: rise, and jump out".to_owned(),
        (_, Some(prompt)) => format!("E: {prompt}{put_right}"),
        (Mode::Ladder, _) => "E: up    C: down    Space: let go".to_owned(),
        _ => return None,
    };
    Some(RichText::new(text).size(17.0).color(CAUTION).into())
}

pub fn crosshair(context: &egui::Context) {
    let painter = context.layer_painter(egui::LayerId::background());
    painter.circle(context.viewport_rect().center(), 3.0, Color32::WHITE, (1.0, Color32::BLACK));
}
