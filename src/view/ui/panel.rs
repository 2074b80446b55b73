//! The panel of live settings.

use std::ops::RangeInclusive;

use egui::{Slider, Ui};

use super::energy;
use crate::level::{Change, ControllerKind, Setting};
use crate::sim::TickRate;
use crate::view::game::Game;
use crate::view::render::{AutoQuality, PRESETS};
use crate::view::signs;
use crate::view::world_view::WorldView;

/// How many signs the panel lists.
const MOST_TELEPORTS: usize = 50;

/// Where the slider starts in a scene that sets no acceleration, in m/s².
const DEFAULT_ACCELERATION: f32 = 40.0;

const OFF_AT_ZERO: &str = "At 0, it is off.";

/// Each rule of the ray controller, and what happens without it.
const RULES: [(Setting, &str, &str); 5] = [
    (Setting::NeedGround, "refuse a move with no ground", "Without it, you walk out over the void."),
    (Setting::LimitSteps, "refuse a step that is too large", "Without it, you pop up crates and down cliffs."),
    (Setting::StandOnHit, "stand on the ray's hit", "Without it, you float over dips and wade through ramps."),
    (Setting::RollBack, "roll back at a wall", "Without it, you walk through walls."),
    (Setting::CutLongMoves, "cut long moves into pieces", "Without it, you skip thin walls. Try 20 m/s at 10 Hz."),
];

/// What the panel changes.
pub struct Panel<'a> {
    pub game: &'a mut Game,
    pub view: &'a mut WorldView,
    pub auto_quality: &'a mut AutoQuality,
    /// The walking speed, in metres a second.
    pub speed: &'a mut f32,
    pub energy: &'a energy::History,
}

impl Panel<'_> {
    pub fn sections(&mut self, ui: &mut Ui) {
        self.any_controller(ui);
        if self.game.controller() == ControllerKind::Ray {
            self.ray_controller(ui);
        } else {
            self.capsule_controller(ui);
        }
        ui.collapsing("Size and gravity", |ui| self.size_and_gravity(ui));
        if self.game.controller() == ControllerKind::Sweep {
            ui.collapsing("Ways of moving", |ui| self.ways_of_moving(ui));
        }
        ui.collapsing("View", |ui| self.view(ui));
        if !self.game.level.scene.signs.is_empty() {
            ui.collapsing("Teleport", |ui| ui.horizontal_wrapped(|ui| self.teleports(ui)));
        }
        if self.game.simulation().critters().next().is_some() {
            ui.collapsing("Momentum and energy", |ui| self.energy.show(ui));
        }
    }

    fn any_controller(&mut self, ui: &mut Ui) {
        ui.add(slider(self.speed, 0.2..=50.0, "speed", " m/s").logarithmic(true).max_decimals(1));
        self.number(ui, Setting::StepHeight, 0.0..=self.game.level.scene.character.height * 0.6, "step height", " m");
        let mut hz = self.game.hz();
        if ui.add(slider(&mut hz, TickRate::RANGE, "tick rate", " Hz").logarithmic(true)).changed() {
            self.game.change(Change::Rate(hz));
        }
    }

    fn ray_controller(&mut self, ui: &mut Ui) {
        let sizes = [
            (Setting::WaistWidthScale, "waist radius", self.game.setting(Setting::Radius)),
            (Setting::WaistHeightScale, "waist height", self.game.setting(Setting::Height) / 4.0),
        ];
        for (setting, name, standard) in sizes {
            let mut metres = standard * self.game.setting(setting);
            if ui.add(slider(&mut metres, standard * 0.1..=standard * 4.2, name, " m").fixed_decimals(2)).changed() {
                self.game.change(Change::Set(setting, (metres / standard).max(0.1)));
            }
        }
        ui.separator();
        ui.label("Turn a rule off to see why it is there");
        for (setting, name, without) in RULES {
            self.switch(ui, setting, name, 1.0).on_hover_text(without);
        }
    }

    fn capsule_controller(&mut self, ui: &mut Ui) {
        self.number(ui, Setting::MaxSlope, 0.0..=89.0, "slope limit", "°");
        self.number(ui, Setting::JumpSpeed, 0.0..=15.0, "jump speed", " m/s");
        self.number(ui, Setting::CoyoteTime, 0.0..=0.5, "coyote time", " s");
        self.number(ui, Setting::JumpBuffer, 0.0..=0.5, "jump buffer", " s");
        if self.game.controller() == ControllerKind::Custom {
            return;
        }
        self.number(ui, Setting::JumpRelease, 0.0..=1.0, "jump release", "")
            .on_hover_text("The fraction of its upward speed that a jump keeps when you let go of Space.");
        self.switch(ui, Setting::Acceleration, "speed up and stop gradually", DEFAULT_ACCELERATION);
        if self.game.setting(Setting::Acceleration) > 0.0 {
            self.number(ui, Setting::Acceleration, 1.0..=100.0, "acceleration", " m/s²");
            self.number(ui, Setting::AirControl, 0.0..=1.0, "air control", "");
        }
    }

    fn size_and_gravity(&mut self, ui: &mut Ui) {
        let character = &self.game.level.scene.character;
        let (radius, height) = (character.radius, character.height);
        self.number(ui, Setting::Radius, (radius / 5.0).max(0.01)..=(radius * 4.0).min(100.0), "radius", " m");
        self.number(ui, Setting::Height, (height / 5.0).max(0.01)..=(height * 3.0).min(100.0), "height", " m");
        if self.game.controller() != ControllerKind::Ray {
            let height = self.game.setting(Setting::Height);
            self.number(ui, Setting::CrouchHeight, 0.0..=height, "crouch height", " m").on_hover_text(OFF_AT_ZERO);
            self.number(ui, Setting::Gravity, 0.0..=40.0, "gravity", " m/s²").on_hover_text("It acts on you alone.");
            self.number(ui, Setting::TerminalSpeed, 0.0..=60.0, "fastest fall", " m/s").on_hover_text(OFF_AT_ZERO);
        }
        self.switch(ui, Setting::AcceptsReference, "platforms carry you", 1.0);
    }

    fn ways_of_moving(&mut self, ui: &mut Ui) {
        let mut air_jumps = self.game.setting(Setting::AirJumps) as u32;
        if ui.add(slider(&mut air_jumps, 0..=5, "air jumps", "")).changed() {
            self.game.change(Change::Set(Setting::AirJumps, air_jumps as f32));
        }
        self.number(ui, Setting::DashSpeed, 0.0..=40.0, "dash speed", " m/s").on_hover_text(OFF_AT_ZERO);
        self.number(ui, Setting::DashTime, 0.0..=1.0, "dash time", " s");
        self.number(ui, Setting::MantleHeight, 0.0..=3.0, "mantle height", " m").on_hover_text(OFF_AT_ZERO);
        self.number(ui, Setting::WallSlideSpeed, 0.0..=10.0, "wall slide", " m/s").on_hover_text(OFF_AT_ZERO);
        self.number(ui, Setting::WallJumpSpeed, 0.0..=15.0, "wall jump", " m/s").on_hover_text(OFF_AT_ZERO);
        self.number(ui, Setting::ClimbSpeed, 0.0..=10.0, "climb speed", " m/s");
        self.number(ui, Setting::SwimSpeed, 0.0..=10.0, "swim speed", " m/s");
    }

    fn view(&mut self, ui: &mut Ui) {
        ui.checkbox(&mut self.view.layers.probes, "what the controller sees (O)");
        ui.checkbox(&mut self.view.layers.slopes, "tint by slope (G)");
        ui.checkbox(&mut self.view.layers.solids, "what is solid (J)");
        ui.checkbox(&mut self.view.camera.first_person, "first person (V)");
        ui.checkbox(&mut self.view.layers.signs, "signs");
        ui.checkbox(&mut self.auto_quality.automatic, "lower the quality when slow");
        let quality = egui::ComboBox::from_label("quality");
        if quality.show_index(ui, &mut self.auto_quality.preset, PRESETS.len(), |preset| PRESETS[preset].0).changed() {
            self.auto_quality.automatic = false;
        }
    }

    fn teleports(&mut self, ui: &mut Ui) {
        let signs = self.game.level.scene.signs.iter().take(MOST_TELEPORTS).enumerate();
        if let Some((index, _)) = signs.filter(|(_, sign)| ui.button(&sign.title).clicked()).last() {
            signs::go_to(index, self.game, &mut self.view.camera);
        }
    }

    fn number(
        &mut self,
        ui: &mut Ui,
        setting: Setting,
        range: RangeInclusive<f32>,
        name: &str,
        unit: &str,
    ) -> egui::Response {
        let (mut value, decimals) = (self.game.setting(setting), if *range.end() < 10.0 { 2 } else { 1 });
        let response = ui.add(slider(&mut value, range, name, unit).max_decimals(decimals));
        if response.changed() {
            self.game.change(Change::Set(setting, value));
        }
        response
    }

    /// A setting that is either zero or `when_on`.
    fn switch(&mut self, ui: &mut Ui, setting: Setting, name: &str, when_on: f32) -> egui::Response {
        let mut on = self.game.setting(setting) != 0.0;
        let response = ui.checkbox(&mut on, name);
        if response.changed() {
            self.game.change(Change::Set(setting, if on { when_on } else { 0.0 }));
        }
        response
    }
}

fn slider<'a, N: egui::emath::Numeric>(
    value: &'a mut N,
    range: RangeInclusive<N>,
    name: &str,
    unit: &str,
) -> Slider<'a> {
    // A value from a scene file stays as it is until somebody drags it.
    Slider::new(value, range).text(name).suffix(unit).clamping(egui::SliderClamping::Edits)
}
