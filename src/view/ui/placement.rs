//! The scale and the up axis of a level's meshes, as controls that load it again at once.

use egui::{ComboBox, DragValue, Ui};

use super::hud::CAUTION;
use crate::level::{Advice, Level, Overrides, Up};

/// The metres in a unit, and its name.
const UNITS: [(f32, &str); 9] = [
    (1.0, "metres"),
    (0.01, "centimetres"),
    (0.001, "millimetres"),
    (0.0254, "inches"),
    (0.125, "8 units to the metre"),
    (0.0625, "16 units to the metre"),
    (0.03125, "32 units to the metre"),
    (0.025, "40 units to the metre"),
    (0.015625, "64 units to the metre"),
];

#[derive(Default)]
pub struct Placement {
    /// What the level is to be loaded with. The shell takes it.
    pub request: Option<Overrides>,
    /// The scale, while it is dragged or typed.
    draft: Option<f32>,
}

impl Placement {
    /// Whether `level` is the user's own, and has a mesh to scale.
    pub fn applies_to(level: &Level) -> bool {
        !level.origin.source.is_built_in() && level.solids.iter().any(|solid| solid.shape.as_trimesh().is_some())
    }

    pub fn show_controls(&mut self, ui: &mut Ui, level: &Level) {
        let Overrides { scale, up, .. } = level.origin.overrides;
        let (mut new_scale, mut new_up) = (scale, up);
        let shown = scale.map_or("as it was given".into(), name_of);
        ComboBox::from_label("units").selected_text(shown).show_ui(ui, |ui| {
            for (scale, name) in UNITS {
                ui.selectable_value(&mut new_scale, Some(scale), name);
            }
        });
        ui.horizontal(|ui| {
            let mut draft = self.draft.or(scale).unwrap_or(1.0);
            let speed = draft * 0.01;
            let response = ui.add(DragValue::new(&mut draft).speed(speed).range(1e-6..=1e6).max_decimals(6));
            ui.label("metres in a unit");
            self.draft = if response.changed() { Some(draft) } else { self.draft };
            if !response.dragged() && !response.has_focus() {
                new_scale = self.draft.take().or(new_scale);
            }
        });
        ui.horizontal(|ui| {
            for (axis, name) in [(Up::Y, "Y is up"), (Up::Z, "Z is up")] {
                if ui.radio(up.unwrap_or_default() == axis, name).clicked() {
                    new_up = Some(axis);
                }
            }
        });
        if (new_scale, new_up) != (scale, up) {
            self.ask_for(level, Advice { scale: new_scale, up: new_up });
        }
    }

    /// A button that follows the advice of the level's warnings, if they give any.
    pub fn show_advice(&mut self, ui: &mut Ui, level: &Level) {
        let Advice { scale, up } = level.advice;
        let parts = [scale.map(name_of), up.map(|_| "Z up".into())];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        let text = egui::RichText::new(format!("Use {}", parts.join(" and "))).color(CAUTION);
        if !parts.is_empty() && ui.button(text).clicked() {
            self.ask_for(level, level.advice);
        }
    }

    fn ask_for(&mut self, level: &Level, Advice { scale, up }: Advice) {
        let now = level.origin.overrides.clone();
        // A spawn that was given is in metres, and would no longer be on the floor.
        self.request = Some(Overrides { scale: scale.or(now.scale), up: up.or(now.up), spawn: None, ..now });
    }
}

fn name_of(scale: f32) -> String {
    UNITS.iter().find(|unit| unit.0 == scale).map_or_else(|| format!("units of {scale} m"), |unit| unit.1.into())
}
