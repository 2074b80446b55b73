//! Turns a recording into a scene with a script, which makes a bug into a test.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use toml::{Table, Value};

use super::error::Cause;
use super::line::Keys;
use super::paths::{portable, relative};
use super::{RecordError, unused_path};
use crate::level::{Change, Level, Origin};
use crate::sim::{Command, TickRate};

/// Writes a new scene at `path` that plays `commands` in `level`, and returns the command that runs it.
pub(crate) fn save_as_scene(
    path: &Path,
    level: &Level,
    rate: TickRate,
    commands: &[Command],
) -> Result<String, RecordError> {
    let fail = |cause| RecordError::new(path, cause);
    let rate = single_rate(rate, commands).map_err(|tick| fail(Cause::RateChanges(tick)))?;
    if path.symlink_metadata().is_ok() {
        return Err(fail(Cause::Exists));
    }

    let mut scene = scene_of(level).map_err(|error| fail(Cause::Scene(error)))?;
    scene.insert("script".into(), script(commands, rate).into());
    // The scripts of other walkers may go on for longer.
    let flags = format!("--hz {rate} --ticks {}", commands.len());
    let written = move_paths(&mut scene, &level.origin, path).and_then(|()| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().replace(char::is_control, " ");
        write!(File::create_new(path)?, "# Made from a recording. To play it: surefoot run {name} {flags}\n{scene}")
    });
    written
        .map(|()| format!("surefoot run {} {flags}", path.display()))
        .map_err(|cause| RecordError::unwritable(path, cause))
}

/// The rate that all of `commands` ran at, or the tick at which it changes.
fn single_rate(mut rate: TickRate, commands: &[Command]) -> Result<TickRate, usize> {
    for (index, command) in commands.iter().enumerate() {
        match command.change {
            Some(Change::Rate(hz)) if index == 0 => rate = TickRate::new(hz).unwrap_or(rate),
            Some(Change::Rate(hz)) if hz != rate.hz() => return Err(index + 1),
            _ => {}
        }
    }
    Ok(rate)
}

/// The level's scene, with what the flags changed written into it.
fn scene_of(level: &Level) -> Result<Table, toml::de::Error> {
    let Origin { path, scene, overrides, .. } = &level.origin;
    let mut scene: Table = scene.as_deref().unwrap_or_default().parse()?;
    scene.insert("format".into(), 1.into());
    if level.origin.scene.is_none() {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        scene.insert("mesh".into(), vec![Table::from_iter([("path".into(), name.into())])].into());
    }
    for mesh in tables(&mut scene, "mesh") {
        mesh.extend(overrides.scale.map(|scale| ("scale".into(), number(scale))));
        mesh.extend(overrides.up.map(|up| ("up".into(), up.to_string().into())));
    }
    scene.entry("character").or_insert(Table::new().into());
    for kind in ["character", "npc", "mount"] {
        for walker in tables(&mut scene, kind) {
            walker.extend(overrides.controller.map(|controller| ("controller".into(), controller.to_string().into())));
        }
    }
    for player in tables(&mut scene, "character") {
        player.extend(level.spawn.map(|feet| ("spawn".into(), feet.to_array().map(number).to_vec().into())));
    }
    Ok(scene)
}

/// The table or tables under `key`.
fn tables<'a>(scene: &'a mut Table, key: &str) -> Vec<&'a mut Table> {
    match scene.get_mut(key) {
        Some(Value::Table(table)) => vec![table],
        Some(Value::Array(list)) => list.iter_mut().filter_map(Value::as_table_mut).collect(),
        _ => Vec::new(),
    }
}

/// `value` in its own few digits, and not in those of the nearest `f64`.
fn number(value: f32) -> Value {
    Value::Float(value.to_string().parse().unwrap_or_default())
}

/// An entry for each run of ticks in which no key changes.
fn script(commands: &[Command], rate: TickRate) -> Vec<Value> {
    let entry = |run: &[Command]| {
        let keys = serde_json::to_string(&Keys::of(&run[0])).and_then(|json| serde_json::from_str(&json));
        let mut entry: Table = keys.unwrap_or_default();
        let seconds = run.len() as f64 / f64::from(rate.hz());
        entry.insert("seconds".into(), ((seconds * 1e4).round() / 1e4).into());
        entry.into()
    };
    commands.chunk_by(|earlier, later| earlier.without_presses() == *later).map(entry).collect()
}

/// Makes the scene's paths start from `file`. Compiled-in meshes are copied to a folder beside it.
fn move_paths(scene: &mut Table, origin: &Origin, file: &Path) -> std::io::Result<()> {
    let copies = unused_path(&file.with_extension("meshes"));
    for kind in scene.keys().cloned().collect::<Vec<_>>() {
        for table in tables(scene, &kind) {
            let Some(Value::String(name)) = table.get_mut(if kind == "mesh" { "path" } else { "mesh" }) else {
                continue;
            };
            let mut mesh = origin.folder().join(name.replace('\\', "/"));
            let spare = origin.spare_folder.as_ref().zip(mesh.file_name()).map(|(folder, name)| folder.join(name));
            mesh = spare.filter(|_| !mesh.exists()).unwrap_or(mesh);
            if origin.source.is_built_in() {
                mesh = copies.join(mesh.file_name().unwrap_or_default());
                fs::create_dir_all(&copies)?;
                for copy in [mesh.clone(), mesh.with_extension("mtl")] {
                    Origin::built_in_file(&copy).map_or(Ok(()), |bytes| fs::write(&copy, bytes))?;
                }
            }
            *name = portable(&relative(&mesh, file));
        }
    }
    Ok(())
}
