//! `surefoot inspect`: what was loaded.

use std::io::{self, Write};
use std::process::ExitCode;

use serde::Serialize;

use super::summary::position;
use super::{Error, arguments};
use crate::level::Level;

#[derive(Serialize)]
struct Report<'a> {
    triangles: usize,
    dropped: usize,
    area: f64,
    min: [f32; 3],
    max: [f32; 3],
    spawn: Option<[f32; 3]>,
    warnings: &'a [String],
}

pub fn inspect(arguments: &arguments::Inspect) -> Result<ExitCode, Error> {
    let level = arguments.loading.load_quietly(&arguments.level)?;
    let mut out = io::stdout().lock();
    if arguments.json {
        write_json(&mut out, &level)?;
    } else {
        write_text(&mut out, &level)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn write_json(out: &mut impl Write, level: &Level) -> io::Result<()> {
    let report = Report {
        triangles: level.summary.triangles,
        dropped: level.summary.dropped,
        area: level.summary.area,
        min: level.bounds.mins.to_array(),
        max: level.bounds.maxs.to_array(),
        spawn: level.spawn.map(|spawn| spawn.to_array()),
        warnings: &level.warnings,
    };
    serde_json::to_writer(&mut *out, &report)?;
    writeln!(out)
}

fn write_text(out: &mut impl Write, level: &Level) -> io::Result<()> {
    let Level { summary, bounds, .. } = level;
    let [width, height, depth] = bounds.extents().to_array();
    writeln!(out, "{}", level.name)?;
    writeln!(out, "  triangles  {}, and {} dropped for having no area", summary.triangles, summary.dropped)?;
    writeln!(out, "  area       {:.2} m²", summary.area)?;
    writeln!(out, "  size       {width:.2} m wide, {height:.2} m high, {depth:.2} m deep")?;
    writeln!(out, "  bounds     {} to {}", position(bounds.mins), position(bounds.maxs))?;
    writeln!(out, "  spawn      {}", level.spawn.map_or_else(|| "none".into(), position))?;
    level.warnings.iter().try_for_each(|warning| writeln!(out, "warning: {warning}"))
}
