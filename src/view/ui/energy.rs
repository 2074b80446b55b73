//! The critters' total momentum and energy, over the last seconds.

use std::collections::VecDeque;

use egui::{Sense, Ui};

use super::hud::{CAUTION, GOOD};
use super::plot;
use crate::sim::Simulation;

/// How many frames are plotted.
const KEPT: usize = 300;

#[derive(Default)]
pub struct History {
    /// The tick, the size of the momentum, and the energy.
    readings: VecDeque<(u64, f32, f32)>,
}

impl History {
    pub fn add(&mut self, simulation: &Simulation) {
        let tick = simulation.tick();
        self.readings.retain(|&(earlier, ..)| earlier < tick);
        if self.readings.len() == KEPT {
            self.readings.pop_front();
        }
        self.readings.push_back((tick, simulation.momentum().length(), simulation.energy()));
    }

    pub fn show(&self, ui: &mut Ui) {
        let Some(&(_, momentum, energy)) = self.readings.back() else { return };
        let momenta: Vec<_> = self.readings.iter().map(|reading| Some(reading.1)).collect();
        let energies: Vec<_> = self.readings.iter().map(|reading| Some(reading.2)).collect();
        let rows = [
            (format!("momentum {momentum:.2} kg·m/s"), momenta, GOOD),
            (format!("energy {energy:.1} J"), energies, CAUTION),
        ];
        for (name, values, colour) in rows {
            ui.colored_label(colour, name);
            let (place, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 36.0), Sense::hover());
            // Without a minimum span, the rounding noise of a constant would fill the chart.
            let least_span = values.iter().flatten().fold(1.0, |span: f32, value| span.max(value.abs() / 10.0));
            plot::line(ui.painter(), place, &values, least_span, colour);
        }
    }
}
