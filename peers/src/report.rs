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

    let row_of = |controller| rows.iter().find(|row| row.controller == controller);
    if let (Some(sweep), Some(jolt)) = (row_of(Controller::Sweep), row_of(Controller::Jolt)) {
        let (speed, distance) = (jolt.micros / sweep.micros, 100.0 * sweep.walked / jolt.walked);
        lines.push(format!("  sweep is {speed:.1} times as fast as Jolt, and walks {distance:.1}% as far"));
    }
    lines.join("\n")
}
