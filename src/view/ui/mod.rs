//! The cards and panels around the edges of the window.

mod energy;
mod events;
pub mod hud;
mod keys;
mod network;
mod notice;
mod panel;
mod placement;
mod plot;
mod preferences;
mod stages;
mod timeline;

use egui::Align2;

use super::game::Game;
use super::preferences::Remembered;
use super::render::AutoQuality;
use super::shell::Save;
use super::together::Together;
use super::world_view::WorldView;
use super::{Checklist, Demonstration, Lesson};
pub use events::{for_egui, is_on_a_panel};
pub use keys::Device;
use keys::{Company, Situation};
pub use notice::Notice;
use panel::Panel;
use placement::Placement;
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
    pub lesson: Option<&'a Lesson>,
}

pub struct Cards {
    pub shown: bool,
    pub device: Device,
    pub notice: Option<Notice>,
    pub preferences: Remembered,
    pub placement: Placement,
    /// The walking speed, in metres a second.
    pub speed: f32,
    energy: energy::History,
    last_stage: Option<usize>,
}

impl Cards {
    pub fn new(notice: Option<Notice>, preferences: Remembered) -> Self {
        let (device, energy, placement) = Default::default();
        Self { shown: true, device, notice, preferences, placement, speed: WALKING_SPEED, energy, last_stage: None }
    }

    /// Lays the cards out, `seconds` after the last time.
    pub fn show(&mut self, context: &egui::Context, data: CardData, seconds: f32) -> Option<Save> {
        let CardData { game, view, auto_quality, checklist, demonstration, lesson } = data;
        self.energy.add(game.simulation());
        let bypasses_controller = view.layers.bypasses_controller;
        // A lab and a paused game are there to be studied.
        let shows_more = lesson.is_some() || !game.is_live() || self.preferences.now.show_more;
        // A recording or a check belongs to the level as it was.
        let may_place = demonstration.is_none() && Placement::applies_to(&game.level);
        let (mut save, mut taken) = (None, 0.0);
        if self.shown {
            hud::card(context, "status", Align2::LEFT_TOP, 0.0, |ui| {
                let state = game.render_state();
                hud::title(ui, state, bypasses_controller);
                if may_place {
                    self.placement.show_advice(ui, state.level);
                }
                if shows_more {
                    hud::figures(ui, state, auto_quality.frames_per_second(), bypasses_controller);
                }
                hud::score(ui, state, shows_more && !bypasses_controller);
                hud::playback(ui, game);
                network::players(ui, state);
                if bypasses_controller {
                    ui.label("T plays it again. The , and . keys step.");
                } else if game.paused && !hud::is_small(context) {
                    let moved =
                        std::mem::replace(&mut self.last_stage, view.layers.last_probe) != view.layers.last_probe;
                    stages::show(ui, state, &mut view.layers.last_probe, moved);
                } else if shows_more && view.layers.probes && !hud::is_small(context) {
                    hud::legend(ui, state);
                }
                if let Some(checklist) = &checklist {
                    checklist.show(ui);
                }
            });
            if !bypasses_controller && !game.is_spectating() {
                hud::panel(context, "Settings", lesson.is_some() || self.preferences.now.show_more, |ui| {
                    Panel { game, view, auto_quality, speed: &mut self.speed, energy: &self.energy }.sections(ui);
                    if may_place {
                        ui.collapsing("Scale and up", |ui| self.placement.show_controls(ui, &game.level));
                    }
                    self.show_preferences(ui);
                });
            }
            taken += hud::card(context, "timeline", Align2::CENTER_BOTTOM, taken, |ui| {
                if let Some(demonstration) = demonstration.filter(|_| game.demo_trail.is_some()) {
                    demonstration.show_caption(ui);
                }
                if shows_more {
                    save = timeline::show(ui, game, bottom_width(context), bypasses_controller);
                }
                if game.is_live() && !bypasses_controller {
                    let situation = self.situation_alone(game, view, lesson);
                    if self.show_keys(ui, &situation) {
                        game.toggle_pause();
                    }
                }
            });
        }
        let situation = game.is_live().then(|| self.situation_alone(game, view, lesson));
        self.show_messages(context, situation, view, (taken, seconds));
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
        let shows_more = checklist.is_some() || self.preferences.now.show_more;
        if self.shown {
            if let Some(state) = together.render_state() {
                hud::card(context, "status", Align2::LEFT_TOP, 0.0, |ui| {
                    hud::title(ui, state, false);
                    if shows_more {
                        hud::figures(ui, state, auto_quality.frames_per_second(), false);
                    }
                    hud::score(ui, state, shows_more);
                    network::players(ui, state);
                    if let Some(checklist) = &checklist {
                        checklist.show(ui);
                    }
                });
            }
            hud::panel(context, "Network", shows_more || together.is_practice(), |ui| {
                network::sections(ui, together, &mut self.speed);
                self.show_preferences(ui);
            });
        }
        let playing = together.render_state().filter(|state| together.end.is_none() && state.latest.subject.is_some());
        let situation = playing.map(|state| Situation {
            state,
            device: self.device,
            company: if together.is_practice() { Company::Practice } else { Company::Joined },
            is_restricted: checklist.is_some(),
            can_race: false,
            has_script: false,
            first_person: view.camera.first_person,
        });
        let mut taken = 0.0;
        if let Some(situation) = situation.filter(|_| self.shown) {
            taken += hud::card(context, "keys", Align2::CENTER_BOTTOM, taken, |ui| {
                self.show_keys(ui, &situation);
            });
        }
        network::progress(context, together);
        self.show_messages(context, situation, view, (taken, seconds));
    }

    fn situation_alone<'a>(&self, game: &'a Game, view: &WorldView, lesson: Option<&Lesson>) -> Situation<'a> {
        Situation {
            state: game.render_state(),
            device: self.device,
            company: Company::Alone,
            is_restricted: lesson.is_some(),
            can_race: lesson.is_none_or(|lesson| !lesson.racers.is_empty()),
            has_script: !game.level.scene.script.is_empty(),
            first_person: view.camera.first_person,
        }
    }

    /// The key bar. A newcomer's has a suggestion and only a few keys. Returns whether its pause button was pressed.
    fn show_keys(&mut self, ui: &mut egui::Ui, situation: &Situation) -> bool {
        let show_more = &mut self.preferences.now.show_more;
        ui.set_max_width(bottom_width(ui.ctx()));
        if situation.is_restricted || *show_more {
            situation.show_keys(ui, true);
            *show_more ^= situation.device == Device::Touch && ui.button("Less").clicked();
            return false;
        }
        ui.label(egui::RichText::new(situation.suggestion()).size(15.0).color(egui::Color32::WHITE));
        let row = ui.horizontal_wrapped(|ui| {
            situation.show_keys(ui, false);
            let pauses = situation.company == Company::Alone && ui.button("Pause (P)").clicked();
            *show_more |= ui.button("More (I)").clicked();
            pauses
        });
        row.inner
    }

    fn show_preferences(&mut self, ui: &mut egui::Ui) {
        if let Some(error) = preferences::show(ui, &mut self.preferences) {
            self.notice = Some(Notice::error(error));
        }
    }

    /// The prompt for a game that is `live`, the notice and the crosshair. The cards at the bottom have `taken` so many points.
    fn show_messages(
        &mut self,
        context: &egui::Context,
        live: Option<Situation>,
        view: &WorldView,
        (mut taken, seconds): (f32, f32),
    ) {
        if let Some(prompt) = live.and_then(|situation| situation.prompt()) {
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
