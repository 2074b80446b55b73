//! The MTL files that give an OBJ file its colours and textures. Nothing in them stops a load.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::level::error::quoted;
use crate::level::files::Files;
use crate::level::{Material, limits, text};

#[derive(Default)]
struct Definition {
    colour: Option<[f32; 3]>,
    /// The library that names the texture, and the name.
    texture: Option<(PathBuf, String)>,
}

/// A material for each of `names`, from the libraries that the OBJ file at `path` lists.
pub fn materials(statements: &[String], names: &[&str], path: &Path, files: &mut Files) -> Vec<Material> {
    let mut definitions = HashMap::new();
    let mut all_read = true;
    let mut seen = HashSet::new();
    for name in statements.iter().flat_map(|statement| library_names(statement)).filter(|name| seen.insert(*name)) {
        let library = files.search(path, name).and_then(|found| Ok((files.read(&found, limits::SCENE_BYTES)?, found)));
        match library {
            Ok((bytes, found)) => define(&text::decode(&bytes), &found, &mut definitions),
            Err(fault) => {
                files.warn_without(path, &format!("the materials of {}", quoted(name)), &fault);
                all_read = false;
            }
        }
    }
    // Without a library, names are only labels; and Blender writes these for a face with no material.
    let expected = |name: &str| all_read && !statements.is_empty() && !["", "(null)", "None"].contains(&name);
    let material = |&name: &&str| {
        let Some(definition) = definitions.get(name) else {
            if expected(name) {
                files.warn(path, &format!("no material file defines {}, so its faces are plain.", quoted(name)));
            }
            return Material::default();
        };
        let texture = definition.texture.as_ref().and_then(|(library, name)| files.texture(library, name));
        // Exporters write a stand-in colour, often grey or black, beside a texture.
        Material { colour: if texture.is_some() { Some([1.0; 3]) } else { definition.colour }, texture }
    };
    names.iter().map(material).collect()
}

/// The format lists several files with spaces between, but exporters also write one name with spaces in it.
fn library_names(statement: &str) -> Vec<&str> {
    let words: Vec<&str> = statement.split_ascii_whitespace().map(unquoted).collect();
    let is_list = words.iter().all(|word| word.to_ascii_lowercase().ends_with(".mtl"));
    if is_list { words } else { vec![unquoted(statement)] }
}

fn define(text: &str, library: &Path, definitions: &mut HashMap<String, Definition>) {
    let mut current = None;
    for (keyword, rest) in text.lines().map(text::first_word) {
        match (keyword.to_ascii_lowercase().as_str(), &mut current) {
            ("newmtl", _) => current = Some(definitions.entry(rest.to_owned()).or_default()),
            ("kd", Some(definition)) => definition.colour = colour(rest),
            ("map_kd", Some(definition)) => definition.texture = Some((library.into(), texture_name(rest).into())),
            _ => {}
        }
    }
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
