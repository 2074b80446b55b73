//! The user's own settings, which are remembered between runs. Those of a character belong to its scene.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::render::PRESETS;

pub const SENSITIVITY: RangeInclusive<f32> = 0.1..=5.0;
pub const DEAD_ZONE: RangeInclusive<f32> = 0.0..=0.6;

/// The `quality` that follows the frame rate.
const AUTOMATIC: &str = "automatic";

const PLAIN_TABLE: &str = "the preferences are a plain table";

const HEADER: &str = "# surefoot writes this file afresh when you change a setting in its window.\n";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    /// Whether a click on the level captures the mouse, which then looks around with no button held.
    pub capture_mouse: bool,
    /// What the speed of looking around is multiplied by.
    pub mouse_sensitivity: f32,
    pub gamepad_sensitivity: f32,
    /// Whether moving the mouse or the stick forward looks down.
    pub invert_look: bool,
    /// The fraction of a stick's travel that does nothing.
    pub dead_zone: f32,
    /// Whether all the figures and keys are shown, and not only what a newcomer needs.
    pub show_more: bool,
    /// [`AUTOMATIC`], or the name of one of the [`PRESETS`].
    quality: String,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            capture_mouse: false,
            mouse_sensitivity: 1.0,
            gamepad_sensitivity: 1.0,
            invert_look: false,
            dead_zone: 0.15,
            show_more: false,
            quality: AUTOMATIC.into(),
        }
    }
}

impl Preferences {
    /// The index of the preset that the quality is fixed at.
    pub fn preset(&self) -> Option<usize> {
        PRESETS.iter().position(|&(name, _)| name == self.quality)
    }

    pub fn set_preset(&mut self, preset: Option<usize>) {
        self.quality = preset.map_or(AUTOMATIC, |preset| PRESETS[preset].0).into();
    }

    /// These, with whatever changed from `before` to `after`.
    fn with_changes(&self, before: &Self, after: &Self) -> Self {
        let [mut table, before, after] = [self, before, after].map(|it| toml::Table::try_from(it).expect(PLAIN_TABLE));
        table.extend(after.into_iter().filter(|(key, value)| before.get(key) != Some(value)));
        table.try_into().expect(PLAIN_TABLE)
    }

    fn parse(text: &str) -> Result<Self, Problem> {
        let parsed: Self = toml::from_str(text).map_err(|error| {
            let before = error.span().map_or(0, |span| span.start);
            let line = 1 + text.bytes().take(before).filter(|&byte| byte == b'\n').count();
            Problem::Syntax { line, message: error.message().trim_end().into() }
        })?;
        for (name, value, range) in [
            ("mouse_sensitivity", parsed.mouse_sensitivity, SENSITIVITY),
            ("gamepad_sensitivity", parsed.gamepad_sensitivity, SENSITIVITY),
            ("dead_zone", parsed.dead_zone, DEAD_ZONE),
        ] {
            if !range.contains(&value) {
                return Err(Problem::OutOfRange { name, range });
            }
        }
        if parsed.quality != AUTOMATIC && parsed.preset().is_none() {
            return Err(Problem::Quality);
        }
        Ok(parsed)
    }
}

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("cannot read it: {0}")]
    Unreadable(std::io::Error),
    #[error("line {line}: {message}")]
    Syntax { line: usize, message: String },
    #[error("`{name}` must be from {} to {}", .range.start(), .range.end())]
    OutOfRange { name: &'static str, range: RangeInclusive<f32> },
    #[error("`quality` must be one of: {AUTOMATIC}, {}", PRESETS.map(|(name, _)| name).join(", "))]
    Quality,
}

/// Where a shell keeps the text of the preferences.
pub trait Store {
    /// What a message calls the place.
    fn place(&self) -> String;
    /// Empty if nothing has been written yet.
    fn read(&self) -> std::io::Result<String>;
    fn write(&self, text: &str) -> std::io::Result<()>;
}

/// The preferences, and the store that follows them. Errors are messages for the user.
#[derive(Default)]
pub struct Remembered {
    pub now: Preferences,
    /// What was last read, or last offered to the store.
    stored: Preferences,
    store: Option<Box<dyn Store>>,
    /// Whether the store holds something that could not be read, and so is left alone.
    pub is_damaged: bool,
}

impl Remembered {
    /// With no `store` nothing is remembered.
    pub fn load(store: Option<Box<dyn Store>>) -> (Self, Option<String>) {
        let mut remembered = Self { store, ..Self::default() };
        let read = remembered.read();
        remembered.now = read.clone().unwrap_or_default();
        remembered.stored = remembered.now.clone();
        (remembered, read.err())
    }

    pub fn save_if_changed(&mut self) -> Result<(), String> {
        if self.now == self.stored {
            return Ok(());
        }
        let before = std::mem::replace(&mut self.stored, self.now.clone());
        // The user or another window may have changed the store since it was loaded.
        let latest = self.read()?;
        self.write(&latest.with_changes(&before, &self.now))
    }

    /// Writes the preferences, whatever the store holds.
    pub fn overwrite(&mut self) -> Result<(), String> {
        self.write(&self.now.clone())
    }

    fn write(&mut self, preferences: &Preferences) -> Result<(), String> {
        let Some(store) = &self.store else { return Ok(()) };
        let text = toml::to_string(preferences).expect(PLAIN_TABLE);
        store.write(&format!("{HEADER}{text}")).map_err(|cause| {
            format!(
                "{}: cannot write it: {cause}\nUntil it can be written, settings are not remembered.",
                store.place()
            )
        })?;
        self.is_damaged = false;
        Ok(())
    }

    fn read(&mut self) -> Result<Preferences, String> {
        let Some(store) = &self.store else { return Ok(Preferences::default()) };
        let read = store.read().map_err(Problem::Unreadable).and_then(|text| Preferences::parse(&text));
        self.is_damaged = read.is_err();
        read.map_err(|problem| {
            format!(
                "{}: {problem}\nIt is left as it is, and settings are not remembered. Mend it, or replace it with the \
                 button in the panel, under Controls.",
                store.place()
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::rc::Rc;

    use super::*;

    type Memory = Rc<RefCell<String>>;

    impl Store for Memory {
        fn place(&self) -> String {
            "settings.toml".into()
        }

        fn read(&self) -> std::io::Result<String> {
            Ok(self.borrow().clone())
        }

        fn write(&self, text: &str) -> std::io::Result<()> {
            self.replace(text.into());
            Ok(())
        }
    }

    fn load(memory: &Memory) -> (Remembered, Option<String>) {
        Remembered::load(Some(Box::new(memory.clone())))
    }

    #[test]
    fn nothing_is_written_until_something_changes_and_then_it_comes_back() {
        let memory = Memory::default();
        let (mut first, _) = load(&memory);
        first.save_if_changed().unwrap();
        assert_eq!(*memory.borrow(), "");

        first.now.mouse_sensitivity = 0.1;
        first.now.dead_zone = 0.6;
        first.now.set_preset(Some(3));
        first.save_if_changed().unwrap();
        let (second, error) = load(&memory);
        assert_eq!((&second.now, second.now.preset(), error), (&first.now, Some(3), None));
    }

    #[test]
    fn a_file_from_any_editor_is_read() {
        let parsed = Preferences::parse("\u{feff}# mine\r\nmouse_sensitivity = 2\r\n").unwrap();
        assert_eq!(parsed, Preferences { mouse_sensitivity: 2.0, ..Preferences::default() });
    }

    #[test]
    fn a_damaged_file_is_explained_and_left_alone_until_the_user_replaces_it() {
        for (text, cause) in [
            ("invert_look = true\ndead_zone =", "line 2"),
            ("invert = true", "unknown field `invert`"),
            ("invert_look = 1", "expected a boolean"),
            ("mouse_sensitivity = nan", "`mouse_sensitivity` must be from 0.1 to 5"),
            ("dead_zone = 1", "`dead_zone` must be from 0 to 0.6"),
            ("quality = 'best'", "automatic, smooth edges"),
        ] {
            let memory = Memory::new(RefCell::new(text.into()));
            let (mut remembered, error) = load(&memory);
            let error = error.unwrap();
            assert!(error.starts_with("settings.toml: ") && error.contains(cause), "{error}");
            assert_eq!(remembered.now, Preferences::default());

            remembered.now.show_more = true;
            assert_eq!((remembered.save_if_changed(), memory.borrow().as_str()), (Err(error), text));
            remembered.overwrite().unwrap();
            assert!(!remembered.is_damaged && load(&memory).0.now.show_more);
        }
    }

    #[test]
    fn an_edit_that_is_made_while_the_window_is_open_is_kept() {
        let memory = Memory::default();
        let (mut remembered, _) = load(&memory);
        memory.replace("dead_zone = 0.3".into());
        remembered.now.invert_look = true;
        remembered.save_if_changed().unwrap();
        assert_eq!(load(&memory).0.now, Preferences { dead_zone: 0.3, ..remembered.now });
    }

    #[test]
    fn a_file_that_is_damaged_while_the_window_is_open_is_left_alone_too() {
        let memory = Memory::default();
        let (mut remembered, _) = load(&memory);
        memory.replace("half an ed".into());
        remembered.now.invert_look = true;
        assert!(remembered.save_if_changed().is_err() && remembered.is_damaged);
        assert_eq!(*memory.borrow(), "half an ed");
    }
}
