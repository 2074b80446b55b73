//! The cards of a game together: who is where, how the joining goes, and the panel that makes the line worse.

use std::time::Duration;

use egui::{Align2, Color32, ProgressBar, RichText, Sense, Slider, Ui};

use super::hud::{self, BAD, CAUTION, GOOD};
use super::plot;
use crate::net::{Progress, Statistics};
use crate::sim::{Body, BodyKind, Simulation};
use crate::view::names;
use crate::view::render_state::RenderState;
use crate::view::together::{READING_INTERVAL, READINGS, Together};

/// The list shows this many players, and counts the rest.
const MOST_LISTED: usize = 10;

/// The player is told when the host has been silent for this long.
const WORRYING_SILENCE: Duration = Duration::from_secs(1);

/// In points.
const PLOT_HEIGHT: f32 = 30.0;

/// Each player in its colour, and where it sits. Those who sit come first.
pub fn players(ui: &mut Ui, state: RenderState) {
    let mut guests: Vec<Body> = state.guests().collect();
    guests.sort_by_key(|body| (body.id != state.player, body.seat.is_none(), body.on.clone(), body.seat));
    if !guests.is_empty() {
        ui.add_space(6.0);
    }
    for body in guests.iter().take(MOST_LISTED) {
        let name = RichText::new(&*body.name).color(Color32::WHITE);
        hud::swatch(ui, names::colour_of(state.simulation, body.id), |ui| {
            ui.label(if body.id == state.player { name.underline() } else { name });
            ui.label(place_of(state.simulation, body));
        });
    }
    if guests.len() > MOST_LISTED {
        ui.label(format!("and {} more", guests.len() - MOST_LISTED));
    }
}

fn place_of(simulation: &Simulation, body: &Body) -> String {
    let Some(carrier) = simulation.reference(body.id).and_then(|held| simulation.body(held.to)) else {
        return String::new();
    };
    let name = carrier.name;
    match (body.seat, carrier.kind) {
        (Some(0), BodyKind::Vehicle) => format!("drives the {name}"),
        (Some(seat), BodyKind::Vehicle) => format!("in seat {seat} of the {name}"),
        (Some(0), _) => format!("rides the {name}"),
        (Some(_), _) => format!("passenger on the {name}"),
        (None, _) => format!("on the {name}"),
    }
}

/// Says what the player waits for, if anything.
pub fn progress(context: &egui::Context, together: &Together) {
    let megabytes = |bytes: usize| bytes as f32 / 1e6;
    let (text, fraction) = match together.client.progress() {
        _ if together.end.is_some() => return,
        _ if together.client.statistics().silence > WORRYING_SILENCE => ("No word from the host…".to_owned(), None),
        Progress::Playing { .. } => return,
        Progress::Connecting => ("Connecting…".to_owned(), None),
        Progress::Downloading { received, size } => {
            let text = format!("The level is arriving: {:.1} of {:.1} MB", megabytes(received), megabytes(size));
            (text, Some(received as f32 / size.max(1) as f32))
        }
        Progress::Waiting { missing: 0 } => ("Joining…".to_owned(), None),
        Progress::Waiting { missing: 1 } => ("Waiting for 1 more player".to_owned(), None),
        Progress::Waiting { missing } => (format!("Waiting for {missing} more players"), None),
    };
    hud::card(context, "progress", Align2::CENTER_CENTER, 0.0, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.label(RichText::new(text).size(18.0).color(Color32::WHITE));
        if let Some(fraction) = fraction {
            ui.add(ProgressBar::new(fraction).desired_width(300.0));
        }
    });
}

/// The sections of the panel. `speed` is the walking speed, in m/s.
pub fn sections(ui: &mut Ui, together: &mut Together, speed: &mut f32) {
    let most = together.render_state().map_or(*speed, |state| state.character().max_speed);
    ui.add(Slider::new(speed, 0.0..=most).text("speed").suffix(" m/s").clamping(egui::SliderClamping::Edits));
    ui.separator();
    line(ui, together);
    ui.separator();
    techniques(ui, together);
    ui.separator();
    plots(ui, together);
}

fn line(ui: &mut Ui, together: &mut Together) {
    let conditions = &mut together.client.conditions;
    ui.label("Make the line worse");
    for (time, most, name) in [(&mut conditions.lag, 1000, "lag"), (&mut conditions.jitter, 200, "jitter")] {
        let mut milliseconds = time.as_millis() as u64;
        if ui.add(Slider::new(&mut milliseconds, 0..=most).text(name).suffix(" ms")).changed() {
            *time = Duration::from_millis(milliseconds);
        }
    }
    let mut percent = (conditions.loss * 100.0).round() as u32;
    let loss = Slider::new(&mut percent, 0..=50).text("loss").suffix("%").clamping(egui::SliderClamping::Edits);
    if ui.add(loss).changed() {
        conditions.loss = percent as f32 / 100.0;
    }
}

fn techniques(ui: &mut Ui, together: &mut Together) {
    let techniques = &mut together.client.techniques;
    ui.label("Turn one off to feel why it is there");
    ui.checkbox(&mut techniques.prediction, "prediction")
        .on_hover_text("Without it, you move only when the host says so: every key takes a round trip.");
    ui.checkbox(&mut techniques.reconciliation, "reconciliation")
        .on_hover_text("Without it, each state from the host pulls you back to where you were a round trip ago.");
    ui.checkbox(&mut techniques.interpolation, "interpolation")
        .on_hover_text("Without it, the others jump from state to state, 20 times a second.");
}

fn plots(ui: &mut Ui, together: &Together) {
    let now = together.client.statistics();
    ui.label(format!("round trip {} ms, {} ticks ahead", now.round_trip.as_millis(), now.ticks_ahead));
    type Total = fn(&Statistics) -> f64;
    let rows: [(&str, &str, Total, f32, Color32); 3] = [
        ("corrected", "m/s", |total| total.corrected_distance, 0.5, BAD),
        ("received", "kB/s", |total| total.bytes_received as f64 / 1e3, 4.0, GOOD),
        ("sent", "kB/s", |total| total.bytes_sent as f64 / 1e3, 4.0, CAUTION),
    ];
    for (name, unit, total, least_span, colour) in rows {
        let pairs = together.readings.iter().zip(together.readings.iter().skip(1));
        let rates: Vec<f32> =
            pairs.map(|(before, after)| (total(after) - total(before)) as f32 / READING_INTERVAL).collect();
        let last_second = &rates[rates.len().saturating_sub((1.0 / READING_INTERVAL) as usize)..];
        let mean = last_second.iter().fold(0.0, |sum, rate| sum + rate) / last_second.len().max(1) as f32;
        ui.colored_label(colour, format!("{name} {mean:.2} {unit}"));
        // The zeros before the first reading also keep the bottom of the plot at zero.
        let values = std::iter::repeat_n(0.0, READINGS + 1 - rates.len()).chain(rates).map(Some);
        let (place, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), PLOT_HEIGHT), Sense::hover());
        plot::line(ui.painter(), place, &values.collect::<Vec<_>>(), least_span, colour);
    }
}
