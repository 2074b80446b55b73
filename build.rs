//! Lists the files that `surefoot lab new` makes a kit from, so that an installed binary carries them.
//! On Windows, it also sets the size of that binary's stack.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs, io};

const ROOTS: &[&str] = &["Cargo.toml", "Cargo.lock", "rustfmt.toml", "labs", "meshes", "scenes", "shaders", "src"];

/// The name of the folders of wrong and alternative answers and of their tests, which no kit may hold.
const BANK: &str = "bank";

/// The main thread's stack on Linux and macOS, in bytes. Windows gives 1 MiB, which a deeply nested TOML file overflows.
const MAIN_STACK: usize = 8 << 20;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_CLI").is_none() {
        return Ok(());
    }
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let flag = if env::var("CARGO_CFG_TARGET_ENV")? == "msvc" { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={flag}{MAIN_STACK}");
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
