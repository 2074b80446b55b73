//! `cargo lab hint`: one more hint each time that it is asked about the same mistake.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::process::ExitCode;

use console::style;

use super::{CurrentLab, Focus, print};
use crate::lab::LabError;
use crate::lab::kit::hints::COMPILE_ERROR;

pub fn hint(current: &CurrentLab, named: Option<&str>) -> Result<ExitCode, LabError> {
    let mut out = io::stdout();
    let mistake = match current.focus(named)? {
        Focus::DoesNotCompile => {
            writeln!(out, "\n{} does not compile yet.", current.lab.file())?;
            COMPILE_ERROR.to_owned()
        }
        Focus::Check(check, Some(failure)) => {
            print::failure(check, &failure)?;
            failure.mistake
        }
        Focus::Check(check, None) => {
            writeln!(out, "\nThe check `{}` passes, so you need no hint.", check.id)?;
            return Ok(ExitCode::SUCCESS);
        }
        Focus::AllPass => {
            writeln!(out, "\nEvery check of lab {} passes, so you need no hint.", current.lab.number)?;
            return Ok(ExitCode::SUCCESS);
        }
    };

    let (hints, state_name) = (current.lab.hints_for(&mistake), format!("{}-hints", current.lab.name()));
    let mut asked: BTreeMap<String, usize> = current.kit.load_state(&state_name).unwrap_or_default();
    let shown = *asked.entry(mistake).and_modify(|times| *times = times.saturating_add(1)).or_insert(1);
    current.kit.save_state(&state_name, &asked)?;

    for (index, hint) in hints.iter().enumerate().take(shown) {
        let heading = style(format!("Hint {} of {}", index + 1, hints.len())).bold();
        writeln!(out, "\n{heading}\n{}", print::indented(hint))?;
    }
    if shown < hints.len() {
        writeln!(out, "\nAsk again for the next one.")?;
    }
    Ok(ExitCode::SUCCESS)
}
