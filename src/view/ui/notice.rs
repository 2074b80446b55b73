//! A message above the timeline.

use egui::{Align2, Color32, RichText};

use super::hud::{BAD, CAUTION, GOOD, TEXT, card};

/// How many warnings a notice lists.
const MOST_WARNINGS: usize = 4;

pub struct Notice {
    text: String,
    colour: Color32,
    /// `None` stays until it is dismissed or replaced.
    seconds_left: Option<f32>,
}

impl Notice {
    pub fn news(text: String) -> Self {
        Self { text, colour: TEXT, seconds_left: Some(3.0) }
    }

    /// News that is worth copying down.
    pub fn lasting(text: String) -> Self {
        Self { text, colour: GOOD, seconds_left: Some(15.0) }
    }

    pub fn error(text: String) -> Self {
        Self { text, colour: BAD, seconds_left: None }
    }

    /// `None` if there are no warnings.
    pub fn warnings(warnings: &[String]) -> Option<Self> {
        let mut lines: Vec<String> = warnings.iter().take(MOST_WARNINGS).cloned().collect();
        if warnings.len() > MOST_WARNINGS {
            lines.push(format!("and {} more: `surefoot inspect` lists them", warnings.len() - MOST_WARNINGS));
        }
        (!lines.is_empty()).then(|| Self { text: lines.join("\n"), colour: CAUTION, seconds_left: Some(20.0) })
    }

    /// Whether it may be replaced unread.
    pub fn is_news(&self) -> bool {
        self.colour == TEXT
    }

    /// Shows the notice for `seconds` more, `inset` points above the bottom. False once it is over.
    pub fn show(&mut self, context: &egui::Context, inset: f32, seconds: f32) -> bool {
        let mut dismissed = false;
        card(context, "notice", Align2::CENTER_BOTTOM, inset, |ui| {
            ui.set_max_width(context.viewport_rect().width() * 0.5);
            ui.label(RichText::new(&self.text).color(self.colour).size(15.0));
            dismissed = !self.is_news() && ui.button("Dismiss").clicked();
        });
        self.seconds_left = self.seconds_left.map(|left| left - seconds);
        !dismissed && self.seconds_left.is_none_or(|left| left > 0.0)
    }
}
