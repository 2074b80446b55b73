//! A kit's engine: this crate's library, with no solution in it, and without its tests and its command line.

use super::{Files, sources, stub};
use crate::lab::LABS;

/// The folders whose every file the library may include.
const ASSETS: &[&str] = &["meshes/", "scenes/", "shaders/"];

pub fn files() -> Files {
    let is_asset = |path: &str| ASSETS.iter().any(|it| path.starts_with(it)) || path.ends_with("/hints.toml");
    let assets = sources::ALL.iter().filter(|(path, _)| is_asset(path));
    let mut files: Files = assets.map(|(path, bytes)| (format!("engine/{path}"), bytes.to_vec())).collect();
    add_module("src/lib.rs", "src", &mut files);
    for lab in LABS {
        if let Some(shims) = lab.shims {
            // `module_path!` starts with the name of the crate, which is another in a kit.
            let (_, shims) = shims.split_once("::").expect("a module's path starts with its crate");
            let text = format!("//! Calls the student's version of each function.\n\npub use crate::{shims}::*;\n");
            files.insert(format!("engine/{}", lab.source_file), text.into());
        }
    }
    files
}

/// Adds the file at `path`, and the modules that it still declares once stubbed. Those lie in `folder`.
fn add_module(path: &str, folder: &str, files: &mut Files) {
    let source = stub::stubbed(&sources::text(path));
    for name in source.lines().filter_map(declared_module) {
        let inner = format!("{folder}/{name}");
        let file = Some(format!("{inner}.rs")).filter(|file| sources::find(file).is_some());
        add_module(&file.unwrap_or_else(|| format!("{inner}/mod.rs")), &inner, files);
    }
    files.insert(format!("engine/{path}"), source.into());
}

fn declared_module(line: &str) -> Option<&str> {
    let (visibility, name) = line.strip_suffix(';')?.split_once("mod ")?;
    (visibility.is_empty() || visibility.starts_with("pub") && visibility.split_whitespace().count() == 1)
        .then_some(name)
}
