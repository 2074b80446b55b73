//! What the pages of `docs/` say about each key of a scene.

use std::collections::HashMap;
use std::path::Path;

use serde_json::Value;

#[derive(Clone, Default)]
pub struct Entry {
    pub meaning: String,
    /// As the page words it, or empty.
    pub default: String,
}

/// The entries by their dotted path, such as `vehicle.seat.feet`.
pub struct Manual(pub HashMap<String, Entry>);

impl Manual {
    pub fn read(folder: &Path) -> Self {
        let mut manual = Self(HashMap::new());
        let mut pages: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
        pages.sort();
        for page in pages.iter().filter(|path| path.extension().is_some_and(|extension| extension == "md")) {
            std::fs::read_to_string(page).unwrap().split("\n#").for_each(|section| manual.add_section(section));
        }
        manual
    }

    /// A section whose heading names tables gives them its first paragraph, and their keys its rows.
    fn add_section(&mut self, section: &str) {
        let (heading, body) = section.split_once('\n').unwrap_or_default();
        let opening = body.trim().split("\n\n").next().filter(|text| !text.starts_with('|'));
        let opening = opening.filter(|text| !text.starts_with("```"));
        for table in code_spans(heading).filter(|span| span.starts_with('[')).map(|span| span.trim_matches(['[', ']']))
        {
            if let Some(text) = opening {
                self.0.entry(table.to_owned()).or_insert(Entry { meaning: plain(text), ..Entry::default() });
            }
            let tables_of_keys = body.split("\n\n").filter(|block| block.trim().starts_with("| Key | Default |"));
            for row in tables_of_keys.flat_map(|block| block.trim().lines().skip(2)) {
                let cells: Vec<_> = row.trim_matches('|').split('|').collect();
                let entry = Entry { meaning: plain(cells[cells.len() - 1]), default: plain(cells[1]) };
                self.0.extend(code_spans(cells[0]).map(|key| (format!("{table}.{key}"), entry.clone())));
            }
        }
    }

    /// Every walker takes the keys of `[character]`, and every script those of `[[script]]`.
    pub fn entry(&self, path: &str) -> Option<&Entry> {
        let as_walker = |key: &str| [format!("npc.{key}"), format!("character.{key}"), key.to_owned()];
        let key = ["npc.", "mount.", "crowd.", "character."].iter().find_map(|walker| path.strip_prefix(walker));
        self.0.get(path).or_else(|| key.into_iter().flat_map(as_walker).find_map(|path| self.0.get(&path)))
    }
}

impl Entry {
    /// The default, if the page gives a value and not words.
    pub fn default_value(&self) -> Option<Value> {
        serde_json::from_str(self.default.trim_matches('`')).ok()
    }
}

fn code_spans(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

/// Markdown on one line, with the words of its links but not their targets.
fn plain(markdown: &str) -> String {
    let mut text = markdown.split_whitespace().collect::<Vec<_>>().join(" ");
    while let Some((before, after)) = text.split_once("](") {
        let (start, words) = before.rsplit_once('[').unwrap();
        text = [start, words, after.split_once(')').unwrap().1].concat();
    }
    text
}
