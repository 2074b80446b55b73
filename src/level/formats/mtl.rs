//! The MTL files that give an OBJ file its colours and textures. Nothing in them stops a load.
//!
//! Not read with `tobj`, which drops a whole file for one value that it cannot read, such as `Kd 0.5` or `Ns 9,5`, and
//! takes the options of `map_Kd` for part of the name.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::level::error::{ReadError, quoted};
use crate::level::files::Files;
use crate::level::{Material, limits, paths, text};

#[derive(Default)]
struct Definition {
    colour: Option<[f32; 3]>,
    /// The library that names the texture, and the name.
    texture: Option<(PathBuf, String)>,
}

/// What an OBJ file's material files define.
#[derive(Default)]
struct Library {
    definitions: HashMap<String, Definition>,
    /// The names of the definitions, by their folded form.
    spellings: HashMap<String, String>,
    /// The bytes that may still be read.
    budget: u64,
}

impl Library {
    fn add(&mut self, path: &Path, files: &mut Files) -> Result<(), ReadError> {
        let bytes = files.read(path, self.budget)?;
        self.budget = self.budget.saturating_sub(bytes.len() as u64);
        let mut current = None;
        for (keyword, rest) in text::with_plain_spaces(text::decode(&bytes)).lines().map(text::first_word) {
            match (keyword.to_ascii_lowercase().as_str(), &mut current) {
                ("newmtl", _) => {
                    self.spellings.insert(paths::folded(rest), rest.to_owned());
                    current = Some(self.definitions.entry(rest.to_owned()).or_default());
                }
                ("kd", Some(definition)) => definition.colour = colour(rest),
                ("map_kd", Some(definition)) => definition.texture = Some((path.into(), texture_name(rest).into())),
                _ => {}
            }
        }
        Ok(())
    }

    fn get(&self, name: &str) -> Option<&Definition> {
        self.definitions.get(name).or_else(|| self.definitions.get(self.spellings.get(&paths::folded(name))?))
    }
}

/// A material for each of `names`, from the libraries that the OBJ file at `path` lists.
pub fn materials(statements: &[String], names: &[&str], path: &Path, files: &mut Files) -> Vec<Material> {
    let mut library = Library { budget: limits::SCENE_BYTES, ..Library::default() };
    let mut all_read = true;
    let mut seen = HashSet::new();
    for name in statements.iter().flat_map(|statement| library_names(statement)).filter(|name| seen.insert(*name)) {
        if let Err(error) = files.search(path, name).and_then(|found| library.add(&found, files)) {
            files.warn_without(path, &format!("the materials of {}", quoted(name)), &error);
            all_read = false;
        }
    }
    // Without a library, names are only labels; and Blender writes these for a face with no material.
    let expected = |name: &str| all_read && !statements.is_empty() && !["", "(null)", "None"].contains(&name);
    let material = |&name: &&str| {
        let Some(definition) = library.get(name) else {
            if expected(name) {
                files.warn(path, &format!("no material file defines {}, so its faces are plain.", quoted(name)));
            }
            return Material::default();
        };
        let texture = definition.texture.as_ref().and_then(|(library, name)| files.texture(library, name));
        // Exporters write a stand-in colour, often grey or black, beside a texture.
        Material {
            colour: if texture.is_some() { Some([1.0; 3]) } else { definition.colour },
            texture,
            ..Material::default()
        }
    };
    names.iter().map(material).collect()
}

/// The format lists several files with spaces between, but exporters also write one name with spaces in it.
fn library_names(statement: &str) -> Vec<&str> {
    let words: Vec<&str> = statement.split_ascii_whitespace().take_while(|&word| word != "#").map(unquoted).collect();
    let is_list = words.iter().all(|word| word.to_ascii_lowercase().ends_with(".mtl"));
    if is_list { words } else { vec![unquoted(statement)] }
}

fn colour(words: &str) -> Option<[f32; 3]> {
    let mut channels = words.split_ascii_whitespace().map_while(text::number).map(|channel| channel.clamp(0.0, 1.0));
    let red = channels.next()?;
    Some([red, channels.next().unwrap_or(red), channels.next().unwrap_or(red)])
}

/// What is left of a `map_Kd` statement after options such as `-s 2 2 1` and `-clamp on`.
fn texture_name(mut statement: &str) -> &str {
    while statement.starts_with('-') {
        let (option, arguments) = text::first_word(statement);
        let most = match option {
            "-o" | "-s" | "-t" => 3,
            "-mm" => 2,
            _ => 1,
        };
        if arguments.is_empty() {
            break;
        }
        statement = text::first_word(arguments).1;
        for _ in 1..most {
            let (word, rest) = text::first_word(statement);
            if text::number(word).is_some() {
                statement = rest;
            }
        }
    }
    unquoted(statement)
}

fn unquoted(name: &str) -> &str {
    name.trim_matches('"')
}
