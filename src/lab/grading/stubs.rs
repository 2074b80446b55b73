//! Tells a lab's file that nobody has worked on from one that holds work.

use std::collections::BTreeMap;
use std::fs;

use crate::lab::kit::{Kit, stub_file};
use crate::lab::{LABS, Lab};
use crate::level::text;

/// The code of this release's stubs, by the lab's number.
#[derive(Default)]
pub struct Stubs(BTreeMap<usize, String>);

impl Stubs {
    pub fn of(kit: &Kit) -> Self {
        let read = |lab: &Lab| Some((lab.number, code(&text::decode(&fs::read(kit.root.join(stub_file(lab))).ok()?))));
        Self(LABS.iter().filter_map(read).collect())
    }

    /// Whether `source` is a stub but for its comments: this release's, or any whose functions are all `todo!()`.
    pub fn is_untouched(&self, lab: &Lab, source: &str) -> bool {
        let code = code(source);
        let functions = code.split(' ').filter(|&word| word == "fn").count();
        let is_all_to_do = functions > 0 && functions == code.matches("{ todo!() }").count();
        is_all_to_do || self.0.get(&lab.number) == Some(&code)
    }
}

/// `source` without its line comments, and with single spaces between its words.
fn code(source: &str) -> String {
    let lines = source.lines().map(|line| line.split("//").next().unwrap_or_default());
    lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}
