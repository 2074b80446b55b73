//! The timeline: a bar with marks for events, its buttons, and plots of the seconds around the cursor.

use std::ops::RangeInclusive;

use egui::{Color32, Rect, Sense, Stroke, Ui};

use super::hud::{BAD, CAUTION, GOOD};
use super::plot;
use crate::sim::EventKind;
use crate::sim::record::Sample;
use crate::view::game::Game;
use crate::view::shell::Save;

/// The playback speeds, each with its label.
pub const TIME_SCALES: [(f32, &str); 5] = [(0.05, "1/20"), (0.125, "1/8"), (0.25, "1/4"), (0.5, "1/2"), (1.0, "1×")];

/// How far the plots reach to either side of the cursor, in seconds.
const REACH: u32 = 4;

/// In points.
const BAR_HEIGHT: f32 = 16.0;
const PLOT_HEIGHT: f32 = 26.0;
const NAME_WIDTH: f32 = 112.0;

const SKY: Color32 = Color32::from_rgb(110, 200, 255);

/// One line while the game is live, and everything once it is paused or in the past.
pub fn show(ui: &mut Ui, game: &mut Game, width: f32, bypasses_controller: bool) -> Option<Save> {
    ui.set_width(width);
    let mut save = None;
    if !game.is_live() {
        if game.is_spectating() {
            ui.weak("A host's recording. Tab follows the next player.");
        } else {
            if !bypasses_controller {
                what_if(ui, game);
            }
            plots(ui, game);
        }
        ui.horizontal_wrapped(|ui| save = tools(ui, game));
    }
    ui.horizontal(|ui| {
        let label = if game.paused { "Play (P)" } else { "Pause (P)" };
        if ui.add_sized([76.0, BAR_HEIGHT], egui::Button::new(label)).clicked() {
            game.toggle_pause();
        }
        let place = Rect::from_min_size(ui.cursor().min, egui::vec2(ui.available_width(), BAR_HEIGHT));
        ui.painter().rect_filled(place, 3.0, Color32::from_white_alpha(16));
        let ticks = 0..=game.timeline.end().max(1);
        marks(ui, place, game, &ticks);
        scrub(ui, place, game, &ticks);
    });
    save
}

fn tools(ui: &mut Ui, game: &mut Game) -> Option<Save> {
    if ui.button("back (,)").clicked() {
        game.seek(game.destination().saturating_sub(1));
    }
    if ui.button("on (.)").clicked() {
        game.step_forward();
    }
    for (time_scale, name) in TIME_SCALES {
        ui.selectable_value(&mut game.time_scale, time_scale, name);
    }
    let buttons = [("save (K)", Save::Recording), ("as a scene", Save::Scene)];
    let buttons = buttons.into_iter().filter(|_| !game.is_spectating());
    let save = buttons.filter(|&(name, _)| ui.button(name).clicked()).last().map(|(_, save)| save);

    let (cursor, end) = (game.timeline.cursor(), game.timeline.end());
    let sample = &game.timeline.samples()[cursor];
    ui.label(format!("tick {cursor} of {end}, {:.2} s", sample.time));
    if let Some(event) = sample.event {
        ui.colored_label(colour_of(event), event.to_string());
    }
    save
}

fn what_if(ui: &mut Ui, game: &mut Game) {
    let Some(what_if) = &game.what_if else {
        ui.weak("Change anything to see these same keys played with that change. Walk to go on from here.");
        return;
    };
    let changes: Vec<String> = what_if.changes().iter().map(ToString::to_string).collect();
    let text =
        format!("What if: {}, from tick {}. The white trail is the old one.", changes.join(", "), what_if.from());
    ui.horizontal_wrapped(|ui| {
        ui.colored_label(CAUTION, text);
        if ui.button("keep").clicked() {
            game.what_if = None;
        }
        if ui.button("undo").clicked() {
            game.undo_what_if();
        }
    });
}

fn plots(ui: &mut Ui, game: &mut Game) {
    let (whole, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 3.0 * PLOT_HEIGHT), Sense::hover());
    let place = whole.with_min_x(whole.left() + NAME_WIDTH);
    let ticks = plotted_ticks(ui, game);
    let (samples, now) = (game.timeline.samples(), game.timeline.samples()[game.timeline.cursor()]);

    type Reading = fn(&Sample) -> f32;
    let rows: [(Reading, f32, Color32, String); 3] = [
        (|sample| sample.position.feet.y, 0.1, CAUTION, format!("height {:.3} m", now.position.feet.y)),
        (|sample| sample.speed, 1.0, SKY, format!("speed {:.2} m/s", now.speed)),
        (|sample| sample.grounded.into(), 1.0, GOOD, if now.grounded { "grounded" } else { "not grounded" }.into()),
    ];
    for (row, (read, least_span, colour, name)) in rows.into_iter().enumerate() {
        let top = place.top() + row as f32 * PLOT_HEIGHT;
        let strip = Rect::from_x_y_ranges(place.x_range(), top..=top + PLOT_HEIGHT - 2.0);
        let values: Vec<Option<f32>> = ticks.clone().map(|tick| samples.get(tick).map(read)).collect();
        plot::line(ui.painter(), strip, &values, least_span, colour);
        plot::name(ui.painter(), strip, name, colour);
    }
    marks(ui, place.with_min_y(place.bottom() - 6.0), game, &ticks);
    scrub(ui, place, game, &ticks);
}

/// The ticks around the cursor. The range is frozen during a drag, which would otherwise scroll it without end.
fn plotted_ticks(ui: &Ui, game: &Game) -> RangeInclusive<usize> {
    let span = (2 * REACH * game.simulation().rate().hz()) as usize;
    let around = game.timeline.cursor().saturating_sub(span / 2).min(game.timeline.end().saturating_sub(span));
    let held = ui.input(|input| input.pointer.any_down());
    let first = ui.data_mut(|data| {
        let first = data.get_temp_mut_or(egui::Id::new("first plotted tick"), around);
        *first = if held { *first } else { around };
        *first
    });
    first..=first + span
}

fn x_of(tick: usize, place: Rect, ticks: &RangeInclusive<usize>) -> f32 {
    egui::remap_clamp(tick as f32, *ticks.start() as f32..=*ticks.end() as f32, place.x_range())
}

/// A line wherever an event or a change begins, and at most one to a point.
fn marks(ui: &Ui, place: Rect, game: &Game, ticks: &RangeInclusive<usize>) {
    let (samples, commands) = (game.timeline.samples(), game.timeline.commands());
    let mut last_x = f32::MIN;
    for tick in (*ticks.start()).max(1)..=game.timeline.known().min(*ticks.end()) {
        let event = samples[tick].event.filter(|&event| Some(event) != samples[tick - 1].event);
        let Some(colour) = event.map(colour_of).or(commands[tick - 1].change.map(|_| Color32::WHITE)) else { continue };
        let x = x_of(tick, place, ticks);
        if x >= last_x + 1.0 {
            ui.painter().vline(x, place.y_range(), Stroke::new(2.0, colour));
            last_x = x;
        }
    }
}

/// Draws the cursor, and moves it to where the pointer presses.
fn scrub(ui: &mut Ui, place: Rect, game: &mut Game, ticks: &RangeInclusive<usize>) {
    let x = x_of(game.destination(), place, ticks);
    ui.painter().vline(x, place.y_range().expand(2.0), Stroke::new(2.0, Color32::WHITE));
    if let Some(pointer) = ui.allocate_rect(place, Sense::click_and_drag()).interact_pointer_pos() {
        let tick = egui::remap_clamp(pointer.x, place.x_range(), *ticks.start() as f32..=*ticks.end() as f32);
        game.seek(tick.round() as usize);
    }
}

fn colour_of(event: EventKind) -> Color32 {
    match event {
        EventKind::Jumped | EventKind::Landed => GOOD,
        EventKind::Attached | EventKind::Detached | EventKind::Joined | EventKind::Quit => SKY,
        EventKind::Fired | EventKind::Swallowed | EventKind::Respawned => CAUTION,
        _ => BAD,
    }
}
