//! The cards and panels around the edges of the window.

mod energy;
mod events;
pub mod hud;
mod notice;
mod panel;
mod plot;
mod stages;
mod timeline;

use egui::Align2;

use super::game::Game;
use super::render::Governor;
use super::shell::Save;
use super::stage::Stage;
use super::{Checklist, Demonstration};
pub use events::for_egui;
pub use notice::Notice;
use panel::Panel;
pub use stages::next as next_stage;
pub use timeline::PACES;

/// In metres a second.
const WALKING_SPEED: f32 = 4.0;

/// The widest that the cards along the bottom get, in points.
const WIDEST: f32 = 760.0;

/// What the cards show and change.
pub struct Subjects<'a> {
    pub game: &'a mut Game,
    pub stage: &'a mut Stage,
    pub governor: &'a mut Governor,
    pub checklist: Option<Checklist>,
    pub demonstration: Option<&'a Demonstration>,
    pub in_kit: bool,
}

pub struct Cards {
    pub shown: bool,
    pub notice: Option<Notice>,
    /// The walking speed, in metres a second.
    pub speed: f32,
    energy: energy::History,
    last_stage: Option<usize>,
}

impl Cards {
    pub fn new(notice: Option<Notice>) -> Self {
        Self { shown: true, notice, speed: WALKING_SPEED, energy: energy::History::default(), last_stage: None }
    }

    /// Lays the cards out, `seconds` after the last time.
    pub fn show(&mut self, context: &egui::Context, subjects: Subjects, seconds: f32) -> Option<Save> {
        let Subjects { game, stage, governor, checklist, demonstration, in_kit } = subjects;
        self.energy.add(game.simulation());
        let (mut save, mut taken) = (None, 0.0);
        if self.shown {
            hud::card(context, "status", Align2::LEFT_TOP, 0.0, |ui| {
                hud::status(ui, game, governor.frames_a_second(), stage.layers.is_puppet);
                if stage.layers.is_puppet {
                    ui.label("T plays it again. The , and . keys step.");
                } else if game.paused {
                    let moved = std::mem::replace(&mut self.last_stage, stage.layers.stage) != stage.layers.stage;
                    stages::show(ui, game.simulation().probes(), &mut stage.layers.stage, moved);
                } else if stage.layers.probes {
                    hud::legend(ui, game);
                }
                checklist.iter().for_each(|checklist| checklist.show(ui));
            });
            if !stage.layers.is_puppet {
                Panel { game, stage, governor, speed: &mut self.speed, energy: &self.energy }.show(context);
            }
            let width = WIDEST.min(context.viewport_rect().width() - 4.0 * hud::MARGIN).max(0.0);
            taken += hud::card(context, "timeline", Align2::CENTER_BOTTOM, taken, |ui| {
                if let Some(demonstration) = demonstration.filter(|_| game.given.is_some()) {
                    demonstration.show_caption(ui);
                }
                save = timeline::show(ui, game, width, stage.layers.is_puppet);
                if game.is_live() && !stage.layers.is_puppet {
                    hud::keys(ui, in_kit.then(|| game.controller()));
                }
            });
        }
        if let Some(prompt) = hud::prompt(game) {
            taken += hud::card(context, "prompt", Align2::CENTER_BOTTOM, taken, |ui| drop(ui.label(prompt)));
        }
        self.notice.take_if(|notice| !notice.show(context, taken, seconds));
        if stage.camera.first_person {
            hud::crosshair(context);
        }
        save
    }
}
