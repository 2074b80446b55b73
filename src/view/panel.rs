//! The panel of live settings.

use egui::{Slider, Ui};

use super::render::{Governor, LADDER};
use super::stage::Stage;
use super::{hud, signs};
use crate::controller::{Settings, ray};
use crate::level::{ControllerKind, Level};
use crate::sim::{Simulation, TickRate};

/// How many signs the panel lists.
const MOST_TELEPORTS: usize = 50;

/// In m/s²: where the slider starts in a scene that sets no acceleration.
const BRISK: f32 = 40.0;

/// What the panel changes.
pub struct Panel<'a> {
    pub level: &'a Level,
    pub simulation: &'a mut Simulation,
    pub stage: &'a mut Stage,
    pub governor: &'a mut Governor,
    /// The walking speed, in metres a second.
    pub speed: &'a mut f32,
}

impl Panel<'_> {
    pub fn show(&mut self, context: &egui::Context) {
        egui::Window::new("Settings")
            .anchor(egui::Align2::RIGHT_TOP, [-hud::MARGIN, hud::MARGIN])
            .resizable(false)
            .default_width(230.0)
            .show(context, |ui| {
                egui::ScrollArea::vertical().max_height(context.viewport_rect().height() - 130.0).show(ui, |ui| {
                    self.character(ui);
                    ui.collapsing("View", |ui| self.view(ui));
                    if !self.level.scene.signs.is_empty() {
                        ui.collapsing("Teleport", |ui| ui.horizontal_wrapped(|ui| self.teleports(ui)));
                    }
                });
            });
    }

    fn character(&mut self, ui: &mut Ui) {
        let mut tuning = self.simulation.tuning();
        ui.add(slider(self.speed, 0.2..=50.0, "speed", " m/s").logarithmic(true).max_decimals(1));

        let mut step_height = tuning.ray.step_height;
        if ui
            .add(slider(&mut step_height, 0.0..=tuning.ray.height * 0.6, "step height", " m").fixed_decimals(2))
            .changed()
        {
            tuning.set_step_height(step_height);
        }
        let mut hz = self.simulation.rate().hz();
        if ui.add(slider(&mut hz, TickRate::RANGE, "tick rate", " Hz").logarithmic(true)).changed()
            && let Ok(rate) = TickRate::new(hz)
        {
            self.simulation.set_rate(rate);
        }
        if self.simulation.controller() == ControllerKind::Ray {
            waist(ui, &mut tuning.ray);
            rules(ui, &mut tuning.ray.rules);
        } else {
            feel(ui, &mut tuning.sweep);
        }
        if tuning != self.simulation.tuning() {
            self.simulation.set_tuning(tuning);
        }
    }

    fn teleports(&mut self, ui: &mut Ui) {
        let Level { scene, spawn, .. } = self.level;
        for sign in scene.signs.iter().take(MOST_TELEPORTS) {
            if ui.button(&sign.title).clicked()
                && let Some(feet) =
                    signs::reading_spot(sign, spawn.unwrap_or_default(), &scene.character, &self.simulation.scenery())
            {
                self.simulation.teleport(feet);
                self.stage.camera.yaw = (feet.x - sign.position.x).atan2(feet.z - sign.position.z);
            }
        }
    }

    fn view(&mut self, ui: &mut Ui) {
        ui.checkbox(&mut self.stage.layers.probes, "what the controller sees (O)");
        ui.checkbox(&mut self.stage.layers.slopes, "tint by slope (G)");
        ui.checkbox(&mut self.stage.camera.first_person, "first person (V)");
        ui.checkbox(&mut self.stage.layers.signs, "signs");
        ui.checkbox(&mut self.governor.automatic, "lower the quality when slow");
        let quality = egui::ComboBox::from_label("quality");
        if quality.show_index(ui, &mut self.governor.rung, LADDER.len(), |rung| LADDER[rung].0).changed() {
            self.governor.automatic = false;
        }
    }
}

fn slider<'a, N: egui::emath::Numeric>(
    value: &'a mut N,
    range: std::ops::RangeInclusive<N>,
    name: &str,
    unit: &str,
) -> Slider<'a> {
    // A value from a scene file stays as it is until somebody drags it.
    Slider::new(value, range).text(name).suffix(unit).clamping(egui::SliderClamping::Edits)
}

fn waist(ui: &mut Ui, settings: &mut ray::Settings) {
    let sizes = [
        ("waist radius", settings.radius, &mut settings.waist_width_scale),
        ("waist height", settings.height / 4.0, &mut settings.waist_height_scale),
    ];
    for (name, standard, scale) in sizes {
        let mut metres = standard * *scale;
        if ui.add(slider(&mut metres, standard * 0.1..=standard * 4.2, name, " m").fixed_decimals(2)).changed() {
            *scale = (metres / standard).max(0.1);
        }
    }
}

fn feel(ui: &mut Ui, settings: &mut Settings) {
    ui.add(slider(&mut settings.max_slope, 0.0..=89.0, "slope limit", "°").max_decimals(1));
    ui.add(slider(&mut settings.jump_speed, 0.0..=15.0, "jump speed", " m/s"));
    ui.add(slider(&mut settings.jump_release, 0.0..=1.0, "jump release", ""))
        .on_hover_text("The share of its upward speed that a jump keeps when you let go of Space.");
    ui.add(slider(&mut settings.coyote_time, 0.0..=0.5, "coyote time", " s"));
    ui.add(slider(&mut settings.jump_buffer, 0.0..=0.5, "jump buffer", " s"));

    let mut gradual = settings.acceleration.is_some();
    if ui.checkbox(&mut gradual, "speed up and stop gradually").changed() {
        settings.acceleration = gradual.then_some(BRISK);
    }
    if let Some(acceleration) = &mut settings.acceleration {
        ui.add(slider(acceleration, 1.0..=200.0, "acceleration", " m/s²").logarithmic(true));
        ui.add(slider(&mut settings.air_control, 0.0..=1.0, "air control", ""));
    }
}

fn rules(ui: &mut Ui, rules: &mut ray::Rules) {
    ui.separator();
    ui.label("Turn a rule off to see why it is there");
    let switches = [
        (&mut rules.need_ground, "refuse a move with no ground", "Without it, you walk out over the void."),
        (&mut rules.limit_steps, "refuse a step that is too large", "Without it, you pop up crates and down cliffs."),
        (&mut rules.stand_on_hit, "stand on the ray's hit", "Without it, you float over dips and wade through ramps."),
        (&mut rules.roll_back, "roll back at a wall", "Without it, you walk through walls."),
        (
            &mut rules.cut_long_moves,
            "cut long moves into pieces",
            "Without it, you skip thin walls. Try 20 m/s at 10 Hz.",
        ),
    ];
    for (rule, name, without) in switches {
        ui.checkbox(rule, name).on_hover_text(without);
    }
}
