//! The results as text.

use crate::contenders::Controller;
use crate::measure::Row;

const HEADER: &str = "  controller  median µs     p99 µs   walked m   grounded";

/// A table for each world.
pub fn tables(rows: &[Row]) -> String {
    rows.chunk_by(|a, b| a.world == b.world).map(table).collect::<Vec<_>>().join("\n\n")
}

fn table(rows: &[Row]) -> String {
    let mut lines = vec![rows[0].world.clone(), HEADER.to_owned()];
    lines.extend(rows.iter().map(|&Row { controller, micros, micros_p99, walked, grounded, .. }| {
        format!("  {controller:<10} {micros:>10.2} {micros_p99:>10.2} {walked:>10.1} {:>9.0}%", grounded * 100.0)
    }));
    lines.push(format!("  {:<10} {:>10.2}", "a ray cast", rows[0].ray_cast_micros));

    let ours =
        rows.iter().filter(|row| matches!(row.controller, Controller::Sweep | Controller::Tracked | Controller::Still));
    if let Some(jolt) = rows.iter().find(|row| row.controller == Controller::Jolt) {
        lines.extend(ours.map(|row| {
            let (speed, at_p99) = (jolt.micros / row.micros, jolt.micros_p99 / row.micros_p99);
            let (name, distance) = (row.controller, 100.0 * row.walked / jolt.walked);
            format!("  {name} is {speed:.1} times as fast as Jolt, {at_p99:.1} at p99, and walks {distance:.1}% as far")
        }));
    }
    lines.join("\n")
}
