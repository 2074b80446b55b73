//! Makes kits and graders from the crate's own sources. This is the one part of `lab` that is left out of them.

mod engine;
mod manifest;
mod output;
mod scene;
mod sources;
mod stub;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::ghosts::Ghosts;
use super::runner::STAMP_VARIABLE;
use super::{CONFIG_FILE, FORMAT, Kit, answers, stub_file};
use crate::lab::{KIT_SEED, LABS, Lab, LabError, grading};

const RELEASE: &str = env!("CARGO_PKG_VERSION");
const RUST: &str = env!("CARGO_PKG_RUST_VERSION");

/// The contents of files, by their paths with `/` between the parts.
type Files = BTreeMap<String, Vec<u8>>;

/// Who a project is for.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Student,
    Grader,
}

/// Writes a kit into `folder`, with the labs up to `solved_through` filled in.
pub fn new_kit(folder: &Path, solved_through: usize) -> Result<(), LabError> {
    output::write_folder(folder, &student_kit(solved_through)?)
}

/// Writes the same kit as a zip that unpacks into one folder.
pub fn export_kit(zip: &Path, solved_through: usize) -> Result<(), LabError> {
    let files = student_kit(solved_through)?;
    output::write_zip(zip, &files.into_iter().map(|(path, bytes)| (format!("surefoot-labs/{path}"), bytes)).collect())
}

/// Writes an autograder for Gradescope, which grades the chosen labs or all of them.
pub fn export_gradescope(zip: &Path, labs: &grading::LabChoice, seed: Option<u64>) -> Result<(), LabError> {
    let labs: String = labs.chosen()?.iter().map(|lab| format!(" --lab {}", lab.number)).collect();
    let flags = format!("--seed {}{labs}", seed.unwrap_or(KIT_SEED));
    let mut files = project(Role::Grader, 0);
    for script in ["setup.sh", "run_autograder"] {
        let text = sources::text(&format!("labs/gradescope/{script}"));
        files.insert(script.to_owned(), text.replace("@RUST@", RUST).replace("--seed 1", &flags).into());
    }
    output::write_zip(zip, &files)
}

/// Grades in a temporary harness. The build folder is kept, so that the next run is quick.
pub fn grade(arguments: &grading::Arguments) -> Result<ExitCode, LabError> {
    let folder = tempfile::Builder::new().prefix("surefoot-harness-").tempdir()?;
    output::write_folder(folder.path(), &project(Role::Grader, 0))?;
    let harness = Kit::at(folder.path());
    arguments.grade(&Kit { target: harness.target.or_else(cache_folder), ..harness })
}

fn cache_folder() -> Option<PathBuf> {
    let from = |name| env::var_os(name).map(PathBuf::from).filter(|folder| folder.is_absolute());
    let usual = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
    let cache = from(if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_CACHE_HOME" });
    cache.or_else(|| Some(env::home_dir()?.join(usual))).map(|cache| cache.join("surefoot").join("grading"))
}

fn student_kit(solved_through: usize) -> Result<Files, LabError> {
    if solved_through > 0 {
        Lab::numbered(solved_through)?;
    }
    let mut files = project(Role::Student, solved_through);
    let mut add = |path: &str, text: String| files.insert(path.to_owned(), text.into());
    for page in ["README.md", "SETUP.md", "RUST.md"] {
        add(page, template(page));
    }
    add(".cargo/config.toml", template("cargo-config.toml"));
    add(".gitignore", "/target\n/.lab\n/submission*.zip\n".to_owned());
    add(".github/workflows/checks.yml", template("workflow.yml"));
    add("rustfmt.toml", sources::text("rustfmt.toml"));
    for lab in LABS {
        let name = lab.name();
        let handout = sources::text(&format!("labs/{name}/{name}.md"));
        add(&answers::file(lab), answers::blank(lab, &handout));
        add(&format!("handouts/{name}.md"), handout);
        add(&format!("handouts/{name}.svg"), sources::text(&format!("labs/{name}/{name}.svg")));
        add(&format!("scenes/{name}.toml"), scene::of(lab));
        add(&Ghosts::file(lab), serde_json::to_string(&Ghosts::record(lab)).expect("ghosts are plain numbers"));
    }
    Ok(files)
}

/// Everything that cargo needs: the engine, the labs' programs, and the programs of `role`.
fn project(role: Role, solved_through: usize) -> Files {
    let mut files = engine::files();
    files.extend(manifest::files(role, &files));
    let mut add = |path: &str, text: String| files.insert(path.to_owned(), text.into());
    add(CONFIG_FILE, template(CONFIG_FILE));
    for program in manifest::programs(role) {
        let text =
            format!("//! {}\n\nfn main() -> std::process::ExitCode {{\n    {}()\n}}\n", program.about, program.main);
        add(program.path, text);
    }
    for lab in LABS {
        let source = sources::text(lab.source_file);
        add(&lab.file(), if lab.number <= solved_through { stub::solved(&source) } else { stub::stubbed(&source) });
        add(&stub_file(lab), stub::stubbed(&source));
        add(&format!("src/{}/main.rs", lab.name()), lab_main(lab));
    }
    files
}

fn lab_main(lab: &Lab) -> String {
    let module = lab.module;
    let handover = lab.functions().into_iter().map(|name| format!("    code.{module}.{name} = {module}::{name};\n"));
    template("lab-main.rs.in")
        .replace("{module}", module)
        .replace("{imports_from}", lab.imports_from)
        .replace("{number}", &lab.number.to_string())
        .replace("{stamp}", STAMP_VARIABLE)
        .replace("{handover}\n", &handover.collect::<String>())
}

fn template(name: &str) -> String {
    let text = sources::text(&format!("labs/kit/{name}"));
    text.replace("{release}", RELEASE).replace("{rust}", RUST).replace("{format}", &FORMAT.to_string())
}
