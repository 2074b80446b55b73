//! A kit's manifests and lock file, derived from this crate's own so that the two cannot drift apart.

use std::collections::BTreeSet;

use toml::{Table, Value};

use super::{Files, RELEASE, RUST, Role, sources, template};
use crate::lab::LABS;
use crate::lab::kit::rng::fnv_hash;

const PACKAGE_HEADER: &str = "\n[[package]]\n";

/// One of a kit's programs that holds no student's code.
pub struct Program {
    name: &'static str,
    pub path: &'static str,
    pub about: &'static str,
    pub main: &'static str,
    features: &'static [&'static str],
}

/// The first is what `cargo run` runs.
pub fn programs(role: Role) -> &'static [Program] {
    match role {
        Role::Student => &[
            Program {
                name: "play",
                path: "src/main.rs",
                about: "`cargo run`: builds your lab and opens it in the window. There is nothing to edit here.",
                main: "engine::lab::student::play",
                features: &[],
            },
            Program {
                name: "lab",
                path: "src/bin/lab.rs",
                about: "`cargo lab`: builds your lab and checks it. There is nothing to edit here.",
                main: "engine::lab::student::lab",
                features: &["driver"],
            },
        ],
        Role::Grader => &[Program {
            name: "grade",
            path: "src/main.rs",
            about: "Grades submissions in this harness.",
            main: "engine::lab::grading::main",
            features: &[],
        }],
    }
}

pub fn files(role: Role, engine: &Files) -> Files {
    let product = sources::table("Cargo.toml");
    let package = if role == Role::Student { "surefoot-labs" } else { "surefoot-grader" };
    // In a shared build folder, cargo tells packages apart by name and version alone. With this in its version, an
    // engine is never taken for another, and a grader's never for one that a student could have edited.
    let contents = engine.iter().flat_map(|(path, bytes)| [path.as_bytes(), bytes]).chain([package.as_bytes()]);
    let engine_version = format!("{RELEASE}+{:016x}", fnv_hash(contents));

    let root = root_manifest(role, package, &product);
    let lock = lock_file(&root.parse().expect("the kit's manifest is valid"), &engine_version);
    let engine = engine_manifest(&product, &engine_version);
    [("Cargo.toml", root), ("Cargo.lock", lock), ("engine/Cargo.toml", engine)]
        .into_iter()
        .map(|(path, text)| (path.to_owned(), text.into()))
        .collect()
}

fn root_manifest(role: Role, package: &str, product: &Table) -> String {
    let target = |name: &str, path: &str, more: &str| format!("[[bin]]\nname = {name:?}\npath = {path:?}\n{more}");
    let own = programs(role).iter().map(|Program { name, path, features, .. }| {
        target(name, path, &format!("required-features = {features:?}\ntest = false\n"))
    });
    let labs = LABS.iter().map(|lab| target(&lab.name(), &format!("src/{}/main.rs", lab.name()), ""));

    let mut dev = product["profile"]["dev"].clone();
    // The engine is built once, so incremental compilation would only cost time and space.
    let overrides = dev["package"].as_table_mut().expect("the crate has profiles for packages");
    overrides.insert("engine".to_owned(), toml::toml! { incremental = false }.into());

    let manifest = template("manifest.toml")
        .replace("{package}", package)
        .replace("{default_run}", programs(role)[0].name)
        .replace("{programs}", &own.chain(labs).collect::<Vec<_>>().join("\n"))
        .replace("{engine_features}", &format!("{:?}", Vec::from_iter(engine_features(product))))
        .replace("{parry3d}", requirement(&product["dependencies"]["parry3d"]).unwrap_or_default());
    format!("{manifest}{}", toml::toml! { profile.dev = dev })
}

/// The features of the engine that a kit always has: those of a default build, less the command, the window and
/// the network.
fn engine_features(product: &Table) -> BTreeSet<&str> {
    let lists = ["default", "cli"].into_iter().flat_map(|feature| product["features"][feature].as_array());
    let enabled = lists.flatten().flat_map(Value::as_str);
    enabled.filter(|name| product["features"].get(name).is_some() && !["cli", "net", "view"].contains(name)).collect()
}

fn engine_manifest(product: &Table, version: &str) -> String {
    let edition = product["package"]["edition"].clone();
    let mut manifest = toml::toml! {
        [package]
        name = "engine"
        version = version
        edition = edition
        rust-version = RUST
        publish = false

        [lib]
        test = false
        doctest = false

        // As for any library that a student did not write.
        [lints.rust]
        warnings = "allow"
    };
    // The tests' dependencies are never built. They stay, as the lock file would not fit without them.
    let shared = ["features", "dependencies", "dev-dependencies", "target"];
    manifest.extend(product.clone().into_iter().filter(|(key, _)| shared.contains(&key.as_str())));
    let dependencies = manifest.iter_mut().filter(|(key, _)| key.ends_with("dependencies"));
    for (_, dependency) in dependencies.flat_map(|(_, table)| table.as_table_mut()).flat_map(Table::iter_mut) {
        shorten(dependency);
    }
    manifest.to_string()
}

/// `cargo package` rewrites `"1"` as `{ version = "1" }`. This undoes that, so that both give the same kit.
fn shorten(dependency: &mut Value) {
    let only_version = dependency.as_table().filter(|keys| keys.len() == 1).and_then(|keys| keys.get("version"));
    if let Some(version) = only_version {
        *dependency = version.clone();
    }
}

/// This crate's lock file, with the engine in its place and the kit added.
fn lock_file(root: &Table, engine_version: &str) -> String {
    let lock = sources::table("Cargo.lock");
    let packages = lock["package"].as_array().expect("a lock file lists packages");
    let locked = |(name, dependency): (&String, &Value)| {
        let versions =
            packages.iter().filter(|it| it["name"].as_str() == Some(name)).flat_map(|it| it["version"].as_str());
        let versions: Vec<&str> = versions.collect();
        let fitting = versions.iter().find(|it| requirement(dependency).is_some_and(|wanted| it.starts_with(wanted)));
        match fitting {
            Some(version) if versions.len() > 1 => format!(" \"{name} {version}\",\n"),
            _ => format!(" \"{name}\",\n"),
        }
    };
    let tables = ["dependencies", "build-dependencies"].into_iter().flat_map(|key| root[key].as_table());
    let mut dependencies: Vec<String> = tables.flatten().map(locked).collect();
    dependencies.sort();

    let text = sources::text("Cargo.lock").replace(
        &format!("name = \"{}\"\nversion = \"{RELEASE}\"", env!("CARGO_PKG_NAME")),
        &format!("name = \"engine\"\nversion = \"{engine_version}\""),
    );
    let (name, dependencies) = (&root["package"]["name"], dependencies.concat());
    let kit = format!("name = {name}\nversion = \"{RELEASE}\"\ndependencies = [\n{dependencies}]\n");
    let mut blocks: Vec<&str> = text.split(PACKAGE_HEADER).chain([kit.as_str()]).collect();
    blocks[1..].sort_by_key(|block| block.lines().next());
    blocks.join(PACKAGE_HEADER)
}

fn requirement(dependency: &Value) -> Option<&str> {
    dependency.get("version").unwrap_or(dependency).as_str()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kit_gets_each_feature_that_the_command_has_by_default() {
        let product = toml::toml! {
            [features]
            default = ["cli", "view", "first"]
            cli = ["lab", "second", "dep:only_for_the_command"]
            lab = []
            view = []
            first = []
            second = []
            optional = []
        };
        assert_eq!(Vec::from_iter(engine_features(&product)), ["first", "lab", "second"]);
    }
}
