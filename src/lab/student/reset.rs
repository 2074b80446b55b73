//! `cargo lab reset`: a lab's file as it was before any work, with the student's own kept beside it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use crate::lab::kit::{Kit, stub_file};
use crate::lab::{Lab, LabError};
use crate::sim::record::{replace, write_new};

pub fn reset(kit: &Kit, lab: &Lab) -> Result<ExitCode, LabError> {
    writeln!(io::stdout(), "{}", restore(kit, lab)?)?;
    Ok(ExitCode::SUCCESS)
}

/// Restores the stub, and says what was done.
fn restore(kit: &Kit, lab: &Lab) -> Result<String, LabError> {
    let (file, path, stub) = (lab.file(), kit.root.join(lab.file()), kit.root.join(stub_file(lab)));
    let stub = fs::read(&stub).map_err(|cause| LabError::file(&stub, cause, "Copy it from a fresh kit"))?;
    let kept = match fs::read(&path) {
        Ok(old) if old == stub => return Ok(format!("{file} is as it was at the start, so nothing was changed.")),
        Ok(old) => format!(" Your own is kept as {}.", keep(&kit.root, &file, &old)?),
        Err(cause) if cause.kind() == ErrorKind::NotFound => String::new(),
        Err(cause) => return Err(LabError::file(&path, cause, "Move it away, and try again")),
    };
    let written = fs::create_dir_all(path.parent().unwrap_or(&kit.root)).and_then(|()| replace(&path, &stub));
    written.map_err(|cause| LabError::unwritable(&path, cause))?;
    Ok(format!("{file} is as it was at the start.{kept}"))
}

/// Writes `old` under a new name, and returns that. The name does not end in `.rs`, so no grader takes it for the work.
fn keep(root: &Path, file: &str, old: &[u8]) -> Result<String, LabError> {
    let mut number = 1;
    loop {
        let name = format!("{file}.old-{number}");
        match write_new(&root.join(&name), old)
            .and_then(|()| File::options().write(true).open(root.join(&name))?.sync_all())
        {
            Ok(()) => return Ok(name),
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(cause) => return Err(LabError::unwritable(&root.join(name), cause)),
        }
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;
    use crate::lab::LABS;

    #[test]
    fn every_earlier_version_is_kept_and_a_missing_file_comes_back() {
        let folder = tempfile::tempdir().unwrap();
        let (kit, lab) = (Kit::at(folder.path()), &LABS[0]);
        let read = |name: &str| fs::read_to_string(kit.root.join(name)).unwrap();
        fs::create_dir_all(kit.root.join("engine/stubs")).unwrap();
        fs::write(kit.root.join(stub_file(lab)), "stub").unwrap();
        assert_eq!(restore(&kit, lab).unwrap(), "src/lab1/walk.rs is as it was at the start.");

        for work in ["first", "second"] {
            fs::write(kit.root.join(lab.file()), work).unwrap();
            assert!(restore(&kit, lab).unwrap().contains("kept as src/lab1/walk.rs.old-"));
        }
        assert!(restore(&kit, lab).unwrap().contains("nothing was changed"));
        let files = ["", ".old-1", ".old-2"].map(|end| read(&format!("src/lab1/walk.rs{end}")));
        assert_eq!(files, ["stub", "first", "second"]);
    }
}
