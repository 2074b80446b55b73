//! The hints for each mistake: the symptom, then the idea, then the call to use.

use std::collections::BTreeMap;

use crate::lab::Lab;

/// The hints for mistakes that can be made in any lab.
const COMMON: &str = include_str!("../../../labs/kit/hints.toml");

/// The name of the hints for a file that does not compile.
pub const COMPILE_ERROR: &str = "compile-error";

impl Lab {
    /// The hints for `mistake`, from the gentlest on.
    pub fn hints_for(&self, mistake: &str) -> Vec<String> {
        [self.hints, COMMON].into_iter().find_map(|text| parse(text).remove(mistake)).unwrap_or_default()
    }
}

pub fn parse(text: &str) -> BTreeMap<String, Vec<String>> {
    toml::from_str(text).expect("the hints that are compiled in are valid")
}
