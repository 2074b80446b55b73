//! The sources keep to the arrows of `docs/architecture.md`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::lab::files_in;

const MANUAL: &str = include_str!("../../docs/architecture.md");

/// The libraries that only `view` may know.
const GRAPHICS: [&str; 4] = ["kiss3d", "winit", "wgpu", "egui"];

/// What only a shell may use in `view`: the clock, threads, files, the environment and the desktop's window.
const PLATFORM: [&str; 20] = [
    "Instant",
    "SystemTime",
    "thread",
    "mpsc",
    "rayon",
    "notify",
    "fs",
    "File",
    "env",
    "process",
    "kiss3d",
    "winit",
    "gilrs",
    // The calls of other modules that reach the disk.
    "Level::load",
    "Disk",
    "Recorder",
    "Recording::open",
    "Tape",
    "save_as_scene",
    "unused_path",
];

/// Each arrow of the manual's diagram, from a line such as `a & b --> c & d`.
fn arrows() -> Vec<(&'static str, &'static str)> {
    let names = |side: &'static str| side.split('&').map(str::trim);
    let lines = MANUAL.lines().filter_map(|line| line.split_once("-->"));
    lines.flat_map(|(from, to)| names(from).flat_map(move |from| names(to).map(move |to| (from, to)))).collect()
}

fn leads_to(from: &str, to: &str) -> bool {
    from == to || arrows().into_iter().any(|(start, end)| start == from && leads_to(end, to))
}

/// The files under `path`, less those that only tests use.
fn sources(path: &Path) -> Vec<PathBuf> {
    let name = path.file_stem().unwrap().to_string_lossy();
    if name.ends_with("tests") || name == "testing" {
        Vec::new()
    } else if path.is_dir() {
        fs::read_dir(path).unwrap().flat_map(|entry| sources(&entry.unwrap().path())).collect()
    } else {
        Vec::from_iter(path.extension().filter(|&extension| extension == "rs").map(|_| path.to_owned()))
    }
}

/// A file's text without its comments and its tests.
fn code(text: &str) -> String {
    let lines = text.lines().map(str::trim).take_while(|&line| line != "mod tests {");
    let lines = lines.filter(|line| !line.starts_with("//"));
    lines.collect::<Vec<_>>().join(" ")
}

/// The top modules that `code` names, in a file that is `depth` modules below the crate's root.
fn imports(code: &str, depth: usize) -> Vec<&str> {
    let up_to_the_root = "super::".repeat(depth);
    let paths = code.split("crate::").skip(1).chain(code.split(&up_to_the_root).skip(1));
    paths.flat_map(first_names).collect()
}

/// `a` from `a::b`, and `a` and `c` from `{a::b, c::{d, e}}`.
fn first_names(path: &str) -> Vec<&str> {
    let name_at = |start: usize| path[start..].trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next();
    let (mut starts, mut depth) = (vec![0], 0);
    for (index, letter) in path.char_indices() {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        match (depth, letter) {
            (..=0, _) => break,
            (1, '{' | ',') => starts.push(index + 1),
            _ => {}
        }
    }
    starts.into_iter().filter_map(name_at).filter(|name| !name.is_empty()).collect()
}

#[test]
fn an_import_is_seen_however_it_is_written() {
    let text = "use crate::{\n    a::b,\n    c::{d, e},\n};\n// crate::f\nfn g() { super::super::h::i(); super::j() }";
    assert_eq!(imports(&code(text), 2), ["a", "c", "h"]);
    assert!(leads_to("cli", "controller") && !leads_to("sim", "check") && !leads_to("level", "controller"));
}

#[test]
fn no_module_imports_against_the_arrows() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let is_drawn = |name: &str| arrows().into_iter().any(|(from, to)| [from, to].contains(&name));
    for path in sources(&root) {
        let shown = path.strip_prefix(&root).unwrap();
        let modules = shown.with_extension("");
        let modules: Vec<_> = modules.iter().map(|name| name.to_str().unwrap()).filter(|&name| name != "mod").collect();
        let (top, code) = (modules[0], code(&fs::read_to_string(&path).unwrap()));
        if ["lib", "main"].contains(&top) {
            continue;
        }
        assert!(is_drawn(top), "`{top}` is not in the diagram");
        for import in imports(&code, modules.len()).into_iter().filter(|import| is_drawn(import)) {
            assert!(leads_to(top, import), "{} imports `{import}`, against the arrows", shown.display());
        }
        for library in GRAPHICS.into_iter().filter(|_| top != "view") {
            assert!(!code.contains(&format!("{library}::")), "{} uses {library}", shown.display());
        }
    }
}

/// The names of [`PLATFORM`] that `code` has as whole words.
fn platform_names(code: &str) -> Vec<&'static str> {
    let is_in_a_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let is_used = |name: &&str| {
        code.match_indices(name)
            .any(|(at, _)| !code[..at].ends_with(is_in_a_word) && !code[at + name.len()..].starts_with(is_in_a_word))
    };
    PLATFORM.into_iter().filter(is_used).collect()
}

#[test]
fn a_use_of_the_platform_is_seen_however_it_is_imported() {
    let text = "use std::{fs, time::Instant};\n// thread\nfn offset(envelope: ImageFile) { Level::load_from() }";
    assert_eq!(platform_names(&code(text)), ["Instant", "fs"]);
}

#[test]
fn only_the_desktop_shell_of_the_view_uses_the_platform() {
    let view = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/view");
    let (shell, app): (Vec<_>, Vec<_>) =
        sources(&view).into_iter().partition(|path| path.starts_with(view.join("desktop")));
    assert!(app.contains(&view.join("app.rs")) && !shell.is_empty());
    for path in app {
        let code = code(&fs::read_to_string(&path).unwrap());
        let used = platform_names(&code);
        assert!(used.is_empty(), "{} uses {used:?}, which only a shell may", path.display());
        assert!(path == view.join("mod.rs") || !code.contains("desktop"), "{} imports the shell", path.display());
    }
}

#[test]
fn no_module_is_swapped_for_another_file() {
    for (path, text) in files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")) {
        let mut attributes = text.lines().map(str::trim).filter(|line| line.starts_with("#["));
        assert!(!attributes.any(|line| line.contains("path = ")), "{path} has a `path` attribute");
    }
}
