//! Lists the files that `surefoot lab new` makes a kit from, so that an installed binary carries them.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs, io};

const ROOTS: &[&str] = &["Cargo.toml", "Cargo.lock", "rustfmt.toml", "labs", "meshes", "scenes", "shaders", "src"];

/// The name of the folders of wrong and alternative answers and of their tests, which no kit may hold.
const BANK: &str = "bank";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_CLI").is_none() {
        return Ok(());
    }
    let mut paths = Vec::new();
    for root in ROOTS {
        println!("cargo::rerun-if-changed={root}");
        list(root, &mut paths)?;
    }
    paths.sort();

    let mut table = String::new();
    for path in paths {
        writeln!(table, r#"({path:?}, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", {path:?}))),"#)?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("sources.rs"), format!("&[\n{table}]"))?)
}

fn list(path: &str, paths: &mut Vec<String>) -> io::Result<()> {
    if Path::new(path).is_file() {
        paths.push(path.to_owned());
        return Ok(());
    }
    for entry in fs::read_dir(path)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let is_litter = name.starts_with(['.', '#']) || name.ends_with('~');
        if !is_litter && name != BANK {
            list(&format!("{path}/{name}"), paths)?;
        }
    }
    Ok(())
}
