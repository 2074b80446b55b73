//! A full disk and a closed pipe lose nothing in silence, and block no retry.

use std::io::Write;
use std::process::Stdio;

use crate::support::{Folder, Outcome, ROOM, THIS_BUILD};

/// Runs a command whose standard output nobody reads.
fn run_into_closed_pipe(folder: &Folder, arguments: &str) -> Outcome {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    Outcome::of(folder.command(arguments).stdout(Stdio::from(writer)))
}

/// Runs a command that can make files, but can put no more than so many blocks into each.
fn run_on_full_disk(folder: &Folder, blocks: u32, arguments: &str) -> Outcome {
    let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {arguments}");
    Outcome::of(folder.command_of("sh".as_ref(), "-c").args([&script, THIS_BUILD]))
}

#[test]
fn a_closed_pipe_cuts_no_other_output_short() {
    let folder = Folder::new();
    folder.write("room.toml", ROOM);
    for command in ["run room.toml", "play", "host room.toml --listen 127.0.0.1:0 --seconds 0.5"] {
        assert_eq!(folder.run(&format!("{command} --record whole.rec")).status, Some(0));
        for trace in ["-", "trace.jsonl"] {
            let outcome = run_into_closed_pipe(&folder, &format!("{command} --trace {trace} --record piped.rec"));
            assert_eq!(outcome.status, Some(0), "{outcome:?}");
            assert!(folder.read("piped.rec") == folder.read("whole.rec"), "{command} --trace {trace}");
            std::fs::remove_file(folder.path("piped.rec")).unwrap();
        }
    }
}

#[cfg_attr(not(unix), ignore = "needs ulimit")]
#[test]
fn a_full_disk_is_an_error_that_blocks_no_retry() {
    let folder = Folder::new();
    folder.write("room.toml", ROOM);
    for (blocks, command) in [
        (0, "run room.toml --record room.rec"),
        (1, "run playground --ticks 9 --record playground.rec"),
        (1, "run room.toml --trace room.jsonl"),
        (0, "replay room.rec --scene again.toml"),
        (1, "replay playground.rec --scene tour.toml"),
        (1, "lab export kit kit.zip"),
        (20, "lab new kit"),
    ] {
        let full = run_on_full_disk(&folder, blocks, command);
        assert!(full.status == Some(2) && full.err.contains("too large"), "{command}: {full:?}");
        assert_eq!(folder.run(command).status, Some(0), "{command}");
    }
    assert!(folder.path("tour.meshes").exists() && !folder.path("tour-2.meshes").exists());
}

#[test]
fn a_recording_of_a_zipped_model_replays_and_becomes_a_scene() {
    let folder = Folder::new();
    let mut zip = zip::ZipWriter::new(std::fs::File::create(folder.path("floor.zip")).unwrap());
    zip.start_file("floor/floor.obj", zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(b"v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3").unwrap();
    zip.finish().unwrap();
    for command in ["run floor.zip --record a.rec", "replay a.rec --check", "replay a.rec --scene a.toml", "run a.toml"]
    {
        let outcome = folder.run(command);
        assert_eq!(outcome.status, Some(0), "{command}: {outcome:?}");
    }
}
