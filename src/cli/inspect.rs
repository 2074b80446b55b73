//! `surefoot inspect`: what was loaded.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::process::ExitCode;

use serde::Serialize;

use super::summary::position;
use super::{Error, arguments};
use crate::level::animation::{Animation, Role};
use crate::level::{Appearance, Level, OwnCharacter};

/// More objects than this are only counted, unless JSON is asked for.
const NAMES_LISTED: usize = 30;

#[derive(Serialize)]
struct Report<'a> {
    triangles: usize,
    dropped: usize,
    area: f64,
    min: [f32; 3],
    max: [f32; 3],
    spawn: Option<[f32; 3]>,
    warnings: &'a [String],
    names: Vec<Named<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clips: Option<BTreeMap<Role, Option<&'a str>>>,
}

#[derive(Serialize)]
struct Named<'a> {
    file: String,
    name: &'a str,
    effect: String,
}

pub fn inspect(arguments: &arguments::Inspect) -> Result<ExitCode, Error> {
    let mut level = arguments.loading.load_quietly(&arguments.level)?;
    let character = OwnCharacter::load(&level.origin.source, &level.origin.path);
    // What is said of a level's size and its ground does not apply to a character.
    if let Some(character) = &character {
        level.warnings.clone_from(&character.warnings);
    }
    let of_scene = level.origin.scene.is_some().then_some(&level.appearance);
    let model = character.as_ref().map(|character| &character.appearance).or(of_scene);
    let mut out = io::stdout().lock();
    if arguments.json {
        write_json(&mut out, &level, model)?;
    } else {
        write_text(&mut out, &level, model.filter(|_| character.is_some() || level.character().has_own_model()))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn write_json(out: &mut impl Write, level: &Level, model: Option<&Appearance>) -> io::Result<()> {
    let names = level.named.iter();
    let report = Report {
        triangles: level.summary.triangles,
        dropped: level.summary.dropped,
        area: level.summary.area,
        min: level.bounds.mins.to_array(),
        max: level.bounds.maxs.to_array(),
        spawn: level.spawn.map(|spawn| spawn.to_array()),
        warnings: &level.warnings,
        names: names
            .map(|it| Named { file: it.file.display().to_string(), name: &it.name, effect: it.usage.to_string() })
            .collect(),
        clips: model.map(|model| {
            Role::ALL.map(|role| (role, model.animation.as_ref().and_then(|it| it.clip_name(role)))).into()
        }),
    };
    serde_json::to_writer(&mut *out, &report)?;
    writeln!(out)
}

fn write_text(out: &mut impl Write, level: &Level, model: Option<&Appearance>) -> io::Result<()> {
    let Level { summary, bounds, .. } = level;
    let [width, height, depth] = bounds.extents().to_array();
    writeln!(out, "{}", level.name)?;
    writeln!(out, "  triangles  {}, and {} dropped for having no area", summary.triangles, summary.dropped)?;
    writeln!(out, "  area       {:.2} m²", summary.area)?;
    writeln!(out, "  size       {width:.2} m wide, {height:.2} m high, {depth:.2} m deep")?;
    writeln!(out, "  bounds     {} to {}", position(bounds.mins), position(bounds.maxs))?;
    writeln!(out, "  spawn      {}", level.spawn.map_or_else(|| "none".into(), position))?;
    let names = level.named.iter().take(NAMES_LISTED).map(|it| format!("{}: {}", printable(&it.name), it.usage));
    let unlisted = level.named.len().saturating_sub(NAMES_LISTED);
    write_list(
        out,
        "names",
        names.chain((unlisted > 0).then(|| format!("and {unlisted} more; --json lists them all"))),
    )?;
    write_list(out, "clips", model.into_iter().flat_map(|model| clip_lines(model.animation.as_deref())))?;
    level.warnings.iter().try_for_each(|warning| writeln!(out, "warning: {warning}"))
}

/// Only the first line has the `heading`.
fn write_list(out: &mut impl Write, heading: &str, lines: impl Iterator<Item = String>) -> io::Result<()> {
    let headings = [heading].into_iter().chain(std::iter::repeat(""));
    headings.zip(lines).try_for_each(|(heading, line)| writeln!(out, "  {heading:<11}{line}"))
}

fn clip_lines(animation: Option<&Animation>) -> Vec<String> {
    let line = |role: Role| {
        let (name, made_for) = (printable(animation?.clip_name(role)?), animation?.motion(role)?.made_for);
        let note = if made_for == role { "" } else { ", as it has none of its own" };
        Some(format!("{:<12} {name}{note}", role.to_string()))
    };
    let none = || match animation.map_or(0, |animation| animation.rig.clips.len()) {
        0 => "none, so the model does not move".to_owned(),
        count => format!("none of its {count} has a usual name: give `clips = {{ walk = \"...\" }}` in the scene"),
    };
    Role::ALL.into_iter().map(line).collect::<Option<_>>().unwrap_or_else(|| vec![none()])
}

/// A terminal would act on control characters.
fn printable(name: &str) -> String {
    name.replace(char::is_control, "\u{fffd}")
}
