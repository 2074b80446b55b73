//! The cards and panels around the edges of the window.

mod energy;
mod events;
pub mod hud;
mod network;
mod notice;
mod panel;
mod plot;
mod stages;
mod timeline;

use egui::Align2;

use super::game::Game;
use super::render::AutoQuality;
use super::render_state::RenderState;
use super::shell::Save;
use super::together::Together;
use super::world_view::WorldView;
use super::{Checklist, Demonstration};
pub use events::for_egui;
use hud::Playing;
pub use notice::Notice;
use panel::Panel;
pub use stages::next as next_stage;
pub use timeline::TIME_SCALES;

/// In metres a second.
const WALKING_SPEED: f32 = 4.0;

/// The widest that the cards along the bottom get, in points.
const WIDEST: f32 = 820.0;

/// What the cards show and change.
pub struct CardData<'a> {
    pub game: &'a mut Game,
    pub view: &'a mut WorldView,
    pub auto_quality: &'a mut AutoQuality,
    pub checklist: Option<Checklist>,
    pub demonstration: Option<&'a Demonstration>,
    pub is_restricted: bool,
}

pub struct Cards {
    pub shown: bool,
    /// Whether the keys are listed.
    pub has_keyboard: bool,
    pub notice: Option<Notice>,
    /// The walking speed, in metres a second.
    pub speed: f32,
    energy: energy::History,
    last_stage: Option<usize>,
}

impl Cards {
    pub fn new(notice: Option<Notice>) -> Self {
        let energy = energy::History::default();
        Self { shown: true, has_keyboard: true, notice, speed: WALKING_SPEED, energy, last_stage: None }
    }

    /// Lays the cards out, `seconds` after the last time.
    pub fn show(&mut self, context: &egui::Context, data: CardData, seconds: f32) -> Option<Save> {
        let CardData { game, view, auto_quality, checklist, demonstration, is_restricted } = data;
        self.energy.add(game.simulation());
        let (mut save, mut taken) = (None, 0.0);
        if self.shown {
            hud::card(context, "status", Align2::LEFT_TOP, 0.0, |ui| {
                let state = game.render_state();
                hud::status(ui, state, auto_quality.frames_per_second(), view.layers.bypasses_controller);
                hud::playback(ui, game);
                network::players(ui, state);
                if view.layers.bypasses_controller {
                    ui.label("T plays it again. The , and . keys step.");
                } else if game.paused && !hud::is_small(context) {
                    let moved =
                        std::mem::replace(&mut self.last_stage, view.layers.last_probe) != view.layers.last_probe;
                    stages::show(ui, state, &mut view.layers.last_probe, moved);
                } else if view.layers.probes && !hud::is_small(context) {
                    hud::legend(ui, state);
                }
                if let Some(checklist) = &checklist {
                    checklist.show(ui);
                }
            });
            if !view.layers.bypasses_controller && !game.is_spectating() {
                Panel { game, view, auto_quality, speed: &mut self.speed, energy: &self.energy }.show(context);
            }
            taken += hud::card(context, "timeline", Align2::CENTER_BOTTOM, taken, |ui| {
                if let Some(demonstration) = demonstration.filter(|_| game.demo_trail.is_some()) {
                    demonstration.show_caption(ui);
                }
                save = timeline::show(ui, game, bottom_width(context), view.layers.bypasses_controller);
                if self.has_keyboard && game.is_live() && !view.layers.bypasses_controller {
                    let playing = if is_restricted { Playing::Restricted(game.controller()) } else { Playing::Alone };
                    hud::keys(ui, playing, Some(game.render_state()));
                }
            });
        }
        self.show_messages(context, game.is_live().then(|| game.render_state()), view, (taken, seconds));
        save
    }

    /// The same for a game together.
    pub fn show_together(
        &mut self,
        context: &egui::Context,
        together: &mut Together,
        (view, auto_quality): (&WorldView, &AutoQuality),
        checklist: Option<Checklist>,
        seconds: f32,
    ) {
        let mut taken = 0.0;
        if self.shown {
            if let Some(state) = together.render_state() {
                hud::card(context, "status", Align2::LEFT_TOP, 0.0, |ui| {
                    hud::status(ui, state, auto_quality.frames_per_second(), false);
                    network::players(ui, state);
                    if let Some(checklist) = &checklist {
                        checklist.show(ui);
                    }
                });
            }
            network::panel(context, together, &mut self.speed);
        }
        if self.shown && self.has_keyboard {
            taken += hud::card(context, "keys", Align2::CENTER_BOTTOM, taken, |ui| {
                ui.set_width(bottom_width(context));
                let playing = match checklist {
                    Some(_) => Playing::RestrictedPractice,
                    None if together.is_practice() => Playing::Practice,
                    None => Playing::Together,
                };
                hud::keys(ui, playing, together.render_state());
            });
        }
        network::progress(context, together);
        self.show_messages(context, together.render_state().filter(|_| together.end.is_none()), view, (taken, seconds));
    }

    /// The prompt for a game that is `live`, the notice and the crosshair. The cards at the bottom have `taken` so many points.
    fn show_messages(
        &mut self,
        context: &egui::Context,
        live: Option<RenderState>,
        view: &WorldView,
        (mut taken, seconds): (f32, f32),
    ) {
        if let Some(prompt) = live.and_then(hud::prompt) {
            taken += hud::card(context, "prompt", Align2::CENTER_BOTTOM, taken, |ui| drop(ui.label(prompt)));
        }
        self.notice.take_if(|notice| !notice.show(context, taken, seconds));
        if view.camera.first_person {
            hud::crosshair(context);
        }
    }
}

/// The width of the cards along the bottom, in points.
fn bottom_width(context: &egui::Context) -> f32 {
    WIDEST.min(context.viewport_rect().width() - 4.0 * hud::MARGIN).max(0.0)
}
