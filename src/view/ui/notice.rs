//! A message above the timeline.

use egui::{Align2, Color32, RichText};

use super::hud::{BAD, CAUTION, GOOD, TEXT, card, is_small};
use crate::view::render::UploadWarning;

/// How many warnings a notice lists.
const MOST_WARNINGS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Info,
    Success,
    Warning,
    Error,
}

impl Kind {
    fn colour(self) -> Color32 {
        match self {
            Self::Info => TEXT,
            Self::Success => GOOD,
            Self::Warning => CAUTION,
            Self::Error => BAD,
        }
    }

    /// How long a notice is shown, unless it is dismissed or replaced.
    fn seconds(self) -> f32 {
        match self {
            Self::Info => 3.0,
            Self::Success => 15.0,
            Self::Warning => 20.0,
            Self::Error => f32::INFINITY,
        }
    }
}

pub struct Notice {
    kind: Kind,
    pub text: String,
    seconds_shown: f32,
}

impl Notice {
    pub fn info(text: impl Into<String>) -> Self {
        Self::new(Kind::Info, text.into())
    }

    /// A result that stays long enough to be copied down, such as the name of a saved file.
    pub fn success(text: String) -> Self {
        Self::new(Kind::Success, text)
    }

    pub fn error(text: String) -> Self {
        Self::new(Kind::Error, text)
    }

    /// The warnings from loading a level and from uploading it, or `None` if there are none.
    pub fn warnings(loading: &[String], uploading: &[UploadWarning]) -> Option<Self> {
        let mut lines: Vec<String> = loading.iter().cloned().chain(uploading.iter().map(ToString::to_string)).collect();
        if lines.len() > MOST_WARNINGS {
            let hidden = lines.drain(MOST_WARNINGS..).len();
            lines.push(format!("and {hidden} more: `surefoot inspect` lists them"));
        }
        (!lines.is_empty()).then(|| Self::new(Kind::Warning, lines.join("\n")))
    }

    fn new(kind: Kind, text: String) -> Self {
        Self { kind, text, seconds_shown: 0.0 }
    }

    /// Whether the notice may be replaced before it has been read.
    pub fn is_info(&self) -> bool {
        self.kind == Kind::Info
    }

    /// Shows the notice for `seconds` more, `inset` points above the bottom. False once it has expired or was dismissed.
    pub fn show(&mut self, context: &egui::Context, inset: f32, seconds: f32) -> bool {
        let mut dismissed = false;
        card(context, "notice", Align2::CENTER_BOTTOM, inset, |ui| {
            ui.set_max_width(context.viewport_rect().width() * if is_small(context) { 0.85 } else { 0.5 });
            ui.label(RichText::new(&self.text).color(self.kind.colour()).size(15.0));
            dismissed = !self.is_info() && ui.button("Dismiss").clicked();
        });
        self.seconds_shown += seconds;
        !dismissed && self.seconds_shown < self.kind.seconds()
    }
}
