//! `surefoot-glue FILE.wasm DIR [GZIP]` writes the JavaScript that calls that program, and the program as it then has to be.
//! With `GZIP`, it also compresses the program into that file.
//!
//! It is the `wasm-bindgen` command cut down to one job, so that nobody has to install that at the right version.

use std::error::Error;
use std::fs;
use std::num::NonZeroU64;
use std::path::PathBuf;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let ([program, folder] | [program, folder, _]) = &paths[..] else {
        return Err("usage: surefoot-glue FILE.wasm DIR [GZIP]".into());
    };
    // The names of the functions would be a tenth of the download. A panic's message has its file and line without them.
    let mut output =
        Bindgen::new().input_path(program).web(true)?.typescript(true).remove_name_section(true).generate_output()?;
    output.emit(folder)?;
    if let Some(gzip) = paths.get(2) {
        eprintln!("Compressing the program");
        // One round saves nearly all that Zopfli can over `gzip -9`.
        let options = zopfli::Options { iteration_count: NonZeroU64::MIN, ..Default::default() };
        let mut compressed = Vec::new();
        zopfli::compress(options, zopfli::Format::Gzip, &output.wasm_mut().emit_wasm()[..], &mut compressed)?;
        fs::write(gzip, compressed)?;
    }
    Ok(())
}
