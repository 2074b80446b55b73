//! Turns a recording into a scene with a script, which makes a bug into a test.

use std::fs;
use std::path::Path;

use toml::{Table, Value};

use super::error::Cause;
use super::line::Keys;
use super::paths::{portable, relative};
use super::{RecordError, unused_path, write_new};
use crate::level::{Change, Level, Origin};
use crate::sim::{Command, TickRate};

/// Writes a new scene at `path` that plays `commands` in `level`, and returns the command that runs it.
pub(crate) fn save_as_scene(
    path: &Path,
    level: &Level,
    rate: TickRate,
    commands: &[Command],
) -> Result<String, RecordError> {
    let mut scene = ScriptedScene::new(path, level, rate, commands)?;
    if path.symlink_metadata().is_ok() {
        return Err(RecordError::new(path, Cause::Exists));
    }
    let copies = unused_path(&path.with_extension("meshes"));
    move_paths(&mut scene.table, &level.origin, path, &copies)
        .and_then(|()| write_new(path, scene.text(path).as_bytes()))
        .inspect_err(|_| drop(fs::remove_dir_all(&copies)))
        .map(|()| scene.command(path))
        .map_err(|cause| RecordError::unwritable(path, cause))
}

/// The same for a level that is not on disk: the scene at `path`, and the level's files in a folder beside it.
#[cfg(any(all(feature = "web", target_family = "wasm"), test))]
pub(crate) fn scene_with_files(
    path: &Path,
    level: &Level,
    rate: TickRate,
    commands: &[Command],
) -> Result<(crate::level::MemoryFiles, String), RecordError> {
    let (mut scene, origin) = (ScriptedScene::new(path, level, rate, commands)?, &level.origin);
    let place_of = |file: &Path| {
        let inner = if origin.source.is_built_in() { file.file_name().unwrap_or_default().as_ref() } else { file };
        format!("{}/{}", path.with_extension("meshes").display(), crate::level::paths::normalised(inner))
    };
    for name in mesh_names(&mut scene.table) {
        *name = place_of(&origin.resolve(name));
    }
    let mut files: crate::level::MemoryFiles =
        level.asset_files().filter_map(|file| Some((place_of(file), origin.source.held(file)?))).collect();
    files.insert(path, scene.text(path).into_bytes());
    Ok((files, scene.command(path)))
}

/// A level's scene with a new script, and the flags that play it as it was recorded.
struct ScriptedScene {
    table: Table,
    flags: String,
}

impl ScriptedScene {
    fn new(path: &Path, level: &Level, rate: TickRate, commands: &[Command]) -> Result<Self, RecordError> {
        let fail = |cause| RecordError::new(path, cause);
        let rate = single_rate(rate, commands).map_err(|tick| fail(Cause::RateChanges(tick)))?;
        let mut table = scene_of(level).map_err(|error| fail(Cause::Scene(error)))?;
        table.insert("script".into(), script(commands, rate).into());
        // The scripts of other walkers may go on for longer.
        Ok(Self { table, flags: format!("--hz {rate} --ticks {}", commands.len()) })
    }

    fn command(&self, path: &Path) -> String {
        format!("surefoot run {} {}", path.display(), self.flags)
    }

    fn text(&self, path: &Path) -> String {
        let command = self.command(path.file_name().unwrap_or_default().as_ref()).replace(char::is_control, " ");
        format!("# Made from a recording. To play it: {command}\n{}", self.table)
    }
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
    let mut scene: Table = scene.as_deref().or(overrides.feel.as_deref()).unwrap_or_default().parse()?;
    scene.insert("format".into(), 1.into());
    if level.origin.scene.is_none() {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        scene.insert("mesh".into(), vec![Table::from_iter([("path".into(), name.into())])].into());
    }
    for mesh in tables(&mut scene, "mesh") {
        mesh.extend(overrides.scale.map(|scale| ("scale".into(), number(scale))));
        mesh.extend(overrides.up.map(|up| ("up".into(), up.to_string().into())));
        mesh.extend(overrides.ignores_names.then(|| ("names".into(), false.into())));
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
    scene.get_mut(key).map(tables_in).unwrap_or_default()
}

fn tables_in(value: &mut Value) -> Vec<&mut Table> {
    match value {
        Value::Table(table) => vec![table],
        Value::Array(list) => list.iter_mut().filter_map(Value::as_table_mut).collect(),
        _ => Vec::new(),
    }
}

/// Every path of a mesh in the scene.
fn mesh_names(scene: &mut Table) -> Vec<&mut String> {
    let mut names = Vec::new();
    for (kind, value) in scene.iter_mut() {
        for table in tables_in(value) {
            if let Some(Value::String(name)) = table.get_mut(if kind == "mesh" { "path" } else { "mesh" }) {
                names.push(name);
            }
        }
    }
    names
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

/// Makes the scene's paths start from `file`. Compiled-in meshes are copied to the new folder `copies`.
fn move_paths(scene: &mut Table, origin: &Origin, file: &Path, copies: &Path) -> std::io::Result<()> {
    for name in mesh_names(scene) {
        let mut mesh = origin.resolve(name);
        if origin.source.is_built_in() {
            mesh = copies.join(mesh.file_name().unwrap_or_default());
            fs::create_dir_all(copies)?;
            for copy in [mesh.clone(), mesh.with_extension("mtl")] {
                origin.source.held(&copy).map_or(Ok(()), |bytes| fs::write(&copy, bytes))?;
            }
        }
        *name = portable(&relative(&mesh, file));
    }
    Ok(())
}
