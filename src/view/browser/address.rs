//! What a page's address names: a built-in scene, a controller and a sign.

use crate::level::{ControllerKind, Level, LoadError, Overrides, ParseChoiceError};

/// The scene of an address that names none.
pub const DEFAULT_SCENE: &str = "playground";

#[derive(Debug, thiserror::Error)]
pub enum AddressError {
    #[error("The address names the scene `{0}`, and there is none. Choose one from the menu at the top.")]
    Scene(String),
    #[error("The address names the controller `{0}`: {1}.")]
    Controller(String, ParseChoiceError),
    #[error("The address names the sign `{0}`, and this scene has none. Choose one from the menu at the top.")]
    Sign(String),
    #[error(transparent)]
    Load(#[from] LoadError),
}

/// The names of the built-in scenes, in the order of the page's menu.
pub fn scenes() -> Vec<String> {
    Level::built_in_names().map(Into::into).collect()
}

pub fn scene(name: &str, overrides: &Overrides) -> Result<Level, AddressError> {
    let found = Level::built_in_names().find(|known| slug(known) == slug(name));
    Ok(found.and_then(|name| Level::built_in(name, overrides)).ok_or_else(|| AddressError::Scene(name.into()))??)
}

pub fn controller(name: &str) -> Result<ControllerKind, AddressError> {
    name.parse().map_err(|error| AddressError::Controller(name.into(), error))
}

/// The index of the level's sign that has this title.
pub fn sign(title: &str, level: &Level) -> Result<usize, AddressError> {
    let found = level.scene.signs.iter().position(|sign| slug(&sign.title) == slug(title));
    found.ok_or_else(|| AddressError::Sign(title.into()))
}

/// A name as an address has it: its words in lower case, with hyphens between.
pub fn slug(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}
