//! What a lab adds to the window: how it starts, a checklist, and a demonstration of a check that failed.

use egui::{Color32, RichText, Ui};
use parry3d::math::Vec3;

use super::debug_draw::DebugDraw;
use super::game::Game;
use super::ghosts::PALE;
use super::ui::hud::{BAD, CAUTION, GOOD};
use crate::controller::ray::Waist;
use crate::level::ControllerKind;
use crate::net::{Conditions, Techniques};
use crate::sim::Command;
use crate::sim::record::PlayersTick;

/// How wide the checklist is, in points.
const WIDTH: f32 = 300.0;

/// A kit's window keeps to one controller, since a kit has no code for the others.
#[derive(Clone, Debug, Default)]
pub struct Lesson {
    /// The controllers that race the player as ghosts, from the start.
    pub racers: Vec<ControllerKind>,
    /// Plays through a host in this program, over such a line and with these techniques.
    pub practice: Option<(Conditions, Techniques)>,
}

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
    /// How far the student is.
    pub progress: Progress,
}

/// The state of a [`Task`].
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

/// Commands to study on the timeline, from the spawn. The window opens paused at `pause_at`, or else at their end.
#[derive(Clone, Debug, Default)]
pub struct Demonstration {
    /// One for each tick.
    pub commands: Vec<Command>,
    /// The tick that is worth looking at.
    pub pause_at: Option<usize>,
    /// The feet of a character that does it right: at the spawn, and after each command.
    pub ghost: Vec<Vec3>,
    /// What the ghost is called.
    pub ghost_label: &'static str,
    /// The ghost's radius and height, if it is of another body than the character.
    pub ghost_size: Option<[f32; 2]>,
    /// The waist that the ghost has at the end, if that is what differs.
    pub ghost_waist: Option<Waist>,
    /// What to look for.
    pub caption: String,
    /// Whether that is something that went wrong.
    pub is_failure: bool,
    /// The tick at which `ghost` starts.
    pub first: usize,
    /// Whether `ghost` is where the character itself was recorded, and not a right answer.
    pub is_recording: bool,
    /// For a host's recording, what its players did on each tick from 0. There are then no `commands` and no `ghost`.
    pub(crate) players: Option<Vec<PlayersTick>>,
    /// Whether the commands place the character where a student's function said, with no controller involved.
    pub bypasses_controller: bool,
}

impl Checklist {
    pub(super) fn show(&self, ui: &mut Ui) {
        ui.add_space(10.0);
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
                ui.add_sized([76.0, 16.0], egui::Label::new(RichText::new(word).color(colour)));
                ui.label(&task.name);
            });
        }
        if !self.advice.is_empty() {
            ui.colored_label(CAUTION, &self.advice);
        }
    }
}

impl Demonstration {
    pub(super) fn draw_waist(&self, painter: &DebugDraw, game: &Game) {
        let at_the_end = game.demo_trail.is_some() && game.timeline.cursor() == self.commands.len();
        if let Some(Waist { centre, shape }) = self.ghost_waist.filter(|_| at_the_end) {
            painter.cylinder(centre, shape.radius, shape.half_height, PALE, 0.3);
        }
    }

    pub(super) fn show_caption(&self, ui: &mut Ui) {
        if !self.caption.is_empty() {
            ui.label(RichText::new(&self.caption).size(15.0).color(if self.is_failure { BAD } else { CAUTION }));
        }
    }
}
