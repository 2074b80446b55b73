//! `cargo lab hint`: one more hint each time that it is asked about the same mistake.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::process::ExitCode;

use console::style;

use super::{Desk, print};
use crate::lab::LabError;
use crate::lab::compile::Purpose;
use crate::lab::hints::COMPILE_ERROR;

pub fn hint(desk: &Desk) -> Result<ExitCode, LabError> {
    let mut out = io::stdout();
    let examined = desk.examine(Purpose::Checks)?;
    let mistake = match examined.as_ref().map(|(_, report)| report.first_failure(desk.lab)) {
        None => {
            writeln!(out, "\n{} does not compile yet.", desk.lab.file())?;
            COMPILE_ERROR
        }
        Some(Some((check, failure))) => {
            print::failure(check, failure)?;
            &failure.mistake
        }
        Some(None) => {
            writeln!(out, "\nEvery check of lab {} passes, so you need no hint.", desk.lab.number)?;
            return Ok(ExitCode::SUCCESS);
        }
    };

    let (hints, memory) = (desk.lab.hints_for(mistake), format!("{}-hints", desk.lab.name()));
    let mut asked: BTreeMap<String, usize> = desk.kit.recall(&memory).unwrap_or_default();
    let shown = *asked.entry(mistake.to_owned()).and_modify(|times| *times = times.saturating_add(1)).or_insert(1);
    desk.kit.remember(&memory, &asked)?;

    for (index, hint) in hints.iter().enumerate().take(shown) {
        let heading = style(format!("Hint {} of {}", index + 1, hints.len())).bold();
        writeln!(out, "\n{heading}\n{}", print::indented(hint))?;
    }
    if shown < hints.len() {
        writeln!(out, "\nAsk again for the next one.")?;
    }
    Ok(ExitCode::SUCCESS)
}
