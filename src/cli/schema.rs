//! `surefoot schema`: the JSON Schema with which editors complete and check a scene.

use std::io::{self, Write};
use std::process::ExitCode;

use super::Error;

pub const EXAMPLE: &str = "Example:
  surefoot schema > scene.schema.json
Then start each scene with the line: #:schema ./scene.schema.json";

pub fn schema() -> Result<ExitCode, Error> {
    io::stdout().write_all(include_bytes!("../../docs/scene.schema.json"))?;
    Ok(ExitCode::SUCCESS)
}
