//! The panel's section for the mouse and the gamepad.

use egui::{Slider, Ui};

use super::hud;
use crate::view::preferences::{DEAD_ZONE, Remembered, SENSITIVITY};

/// Returns a message for the user if the damaged settings could not be replaced.
pub fn show(ui: &mut Ui, remembered: &mut Remembered) -> Option<String> {
    let section = ui.collapsing("Controls", |ui| {
        let now = &mut remembered.now;
        ui.checkbox(&mut now.capture_mouse, "mouse look (M)")
            .on_hover_text("A click on the level captures the mouse, and Escape frees it.");
        ui.checkbox(&mut now.invert_look, "invert looking up and down");
        for (value, name) in [(&mut now.mouse_sensitivity, "mouse"), (&mut now.gamepad_sensitivity, "gamepad")] {
            ui.add(Slider::new(value, SENSITIVITY).logarithmic(true).max_decimals(2).suffix("×").text(name))
                .on_hover_text("Sensitivity: how fast it looks around.");
        }
        ui.add(Slider::new(&mut now.dead_zone, DEAD_ZONE).max_decimals(2).text("dead zone"))
            .on_hover_text("The part of a stick's travel that does nothing. Raise it if you drift.");
        if !remembered.is_damaged {
            return None;
        }
        ui.colored_label(hud::BAD, "The remembered settings are damaged.");
        ui.button("Replace them with these").clicked().then(|| remembered.overwrite().err())?
    });
    section.body_returned?
}
