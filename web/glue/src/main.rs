//! `surefoot-glue FILE.wasm DIR` writes the JavaScript that calls that program, and the program as it then has to be.
//!
//! It is the `wasm-bindgen` command cut down to one job, so that nobody has to install that at the right version.

use std::error::Error;
use std::path::PathBuf;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [program, folder] = &paths[..] else { return Err("usage: surefoot-glue FILE.wasm DIR".into()) };
    // The names of the functions would be a tenth of the download. A panic's message has its file and line without them.
    Ok(Bindgen::new().input_path(program).web(true)?.typescript(true).remove_name_section(true).generate(folder)?)
}
