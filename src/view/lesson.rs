//! What a lab adds to the window: a checklist, and a demonstration of a check that failed.

use egui::{Color32, RichText, Ui};
use parry3d::math::Vec3;

use super::hud::{BAD, CAUTION, GOOD};
use super::sketch::Sketch;
use super::stage::Moment;
use crate::controller::ray::Waist;
use crate::sim::Command;

const GHOST: Color32 = Color32::from_rgb(245, 245, 255);

/// How wide the checklist is, in points.
const WIDTH: f32 = 300.0;

/// A lab's tasks, and how far the student is with each.
#[derive(Clone, Debug, Default)]
pub struct Checklist {
    /// The lab's name.
    pub title: String,
    /// The tasks, in order.
    pub tasks: Vec<Task>,
    /// What to do next, or what has just gone wrong.
    pub advice: String,
}

/// One line of a [`Checklist`].
#[derive(Clone, Debug)]
pub struct Task {
    /// What is to be done.
    pub name: String,
    /// How it stands.
    pub progress: Progress,
}

/// How a [`Task`] stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// It is not written yet.
    ToDo,
    /// It has not been checked since it last changed.
    Unchecked,
    /// Its check fails.
    Failed,
    /// Its check passes.
    Passed,
}

/// Commands that are played from the spawn, after which the window pauses.
#[derive(Clone, Debug, Default)]
pub struct Demonstration {
    /// One for each tick, up to the tick that is worth looking at.
    pub commands: Vec<Command>,
    /// The feet of a character that does it right: at the spawn, and after each command.
    pub ghost: Vec<Vec3>,
    /// The waist that the ghost has at the end, if that is what differs.
    pub ghost_waist: Option<Waist>,
    /// What to look for.
    pub caption: String,
}

impl Checklist {
    pub(super) fn show(&self, ui: &mut Ui) {
        ui.set_width(WIDTH);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
        ui.label(RichText::new(&self.title).size(16.0).color(Color32::WHITE));
        for task in &self.tasks {
            let (word, colour) = match task.progress {
                Progress::ToDo => ("to do", CAUTION),
                Progress::Unchecked => ("unchecked", Color32::GRAY),
                Progress::Failed => ("fails", BAD),
                Progress::Passed => ("passes", GOOD),
            };
            ui.horizontal(|ui| {
                ui.add_sized([66.0, 16.0], egui::Label::new(RichText::new(word).color(colour)));
                ui.label(&task.name);
            });
        }
        if !self.advice.is_empty() {
            ui.colored_label(CAUTION, &self.advice);
        }
    }
}

impl Demonstration {
    /// Draws the ghost as it is `ticks` into the demonstration, and the way that it came.
    pub(super) fn draw_ghost(&self, sketch: &Sketch, moment: Moment, ticks: usize) {
        let character = &moment.level.scene.character;
        let trail = &self.ghost[..self.ghost.len().min(ticks + 1)];
        let Some(&feet) = trail.last() else { return };
        sketch.path(trail, GHOST);
        match self.ghost_waist.filter(|_| trail.len() == self.ghost.len()) {
            Some(waist) => sketch.cylinder(waist.centre, waist.shape.radius, waist.shape.half_height, GHOST, 0.3),
            None => sketch.capsule(feet, character.radius, character.height, GHOST, 0.3),
        }
        sketch.label(feet - Vec3::Y * character.height / 3.0, "a right answer", Color32::from_black_alpha(170));
    }

    pub(super) fn show_caption(&self, ui: &mut Ui, paused: bool) {
        ui.set_width(WIDTH * 1.4);
        ui.label(RichText::new(&self.caption).size(15.0).color(if paused { BAD } else { Color32::WHITE }));
        if paused {
            ui.label("Paused at that tick. Drag to look around, press T to see it again, or walk to take over.");
        }
    }
}
