//! The map: the ground that was walked, the findings by number, and a key.

use parry3d::math::{Vec2, Vec3};

use super::canvas::{Canvas, Colour, TEXT};
use super::ground::{self, View};
use super::{BLACK, WATER, WHITE, colour_of};
use crate::check::audit::task::Stance;
use crate::check::audit::{Audit, Finding};

/// In pixels: the border, the key's width and least height, one of its lines, and a numbered badge's radius.
const MARGIN: f32 = 40.0;
const KEY: Vec2 = Vec2::new(400.0, 560.0);
const LINE: f32 = 26.0;
const BADGE: f32 = 11.0;

/// Only numbers of two digits fit on a badge. Later findings are dots.
const MOST_BADGES: usize = 99;

/// Successive multiples of this angle, in radians, point every way and never repeat.
const GOLDEN_ANGLE: f32 = 2.399_963;

pub fn draw(audit: &Audit) -> std::io::Result<Vec<u8>> {
    let (view, corner) = (View::of(audit), Vec2::splat(MARGIN));
    let size = Vec2::new(view.size.x + KEY.x + MARGIN, view.size.y.max(KEY.y)) + 2.0 * MARGIN;
    let mut canvas = Canvas::new(size, WHITE)?;
    view.draw(audit, &mut canvas, corner);
    draw_axes(&mut canvas, &view, corner);
    draw_findings(&mut canvas, audit, |point| corner + view.pixel(point));
    draw_key(&mut canvas, audit, corner + Vec2::X * (view.size.x + MARGIN), size.y - MARGIN);
    canvas.into_png()
}

/// Writes round coordinates along the top and the left.
fn draw_axes(canvas: &mut Canvas, view: &View, corner: Vec2) {
    let least = 2.0 * MARGIN / view.pixels_per_metre;
    let power = 10_f32.powf(least.log10().floor()).max(1.0);
    let step =
        [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|&step| step >= least).unwrap_or(10.0 * power);
    let marks =
        |low: f32, high: f32| ((low / step).ceil() as i32..=(high / step).floor() as i32).map(|n| n as f32 * step);
    let (low, high) = (view.bounds.mins, view.bounds.maxs);
    for x in marks(low.x, high.x) {
        let at = corner + view.pixel(low.with_x(x));
        canvas.line(at, at - Vec2::Y * TEXT, 1.0, BLACK);
        canvas.write(at + Vec2::new(4.0, -TEXT), &format!("x {x}"), BLACK);
    }
    for z in marks(low.z, high.z) {
        let at = corner + view.pixel(low.with_z(z));
        canvas.line(at, at.with_x(4.0), 1.0, BLACK);
        canvas.write(at.with_x(4.0) + Vec2::Y * TEXT * 0.6, &format!("z {z}"), BLACK);
    }
}

fn draw_findings(canvas: &mut Canvas, audit: &Audit, pixel: impl Fn(Vec3) -> Vec2) {
    for finding in audit.findings.iter().rev() {
        finding.incidents.places.iter().for_each(|&place| canvas.disc(pixel(place), 2.5, colour_of(finding.kind)));
    }
    let mut taken = Vec::from_iter(audit.world.level.spawn.map(&pixel));
    if let Some(&spawn) = taken.first() {
        draw_badge(canvas, spawn, "S", BLACK);
    }

    // A badge stands beside its finding, at the first free place of a spiral.
    let mut badges = Vec::new();
    for (number, finding) in (1..=MOST_BADGES).zip(&audit.findings) {
        let (at, colour) = (pixel(finding.at), colour_of(finding.kind));
        let around = |turn: f32| at + Vec2::from_angle(turn * GOLDEN_ANGLE - 1.0) * BADGE * (4.0 + turn).sqrt();
        let is_free = |place: &Vec2| taken.iter().all(|other| other.distance(*place) > 2.0 * BADGE + 2.0);
        let place = (0..4 * MOST_BADGES).map(|turn| around(turn as f32)).find(is_free).unwrap_or(at);
        canvas.line(at, place, 2.0, colour);
        taken.push(place);
        badges.push((place, number, colour));
    }
    badges.into_iter().for_each(|(place, number, colour)| draw_badge(canvas, place, &number.to_string(), colour));
}

fn draw_badge(canvas: &mut Canvas, centre: Vec2, label: &str, colour: Colour) {
    canvas.disc(centre, BADGE + 1.0, WHITE);
    canvas.disc(centre, BADGE, colour);
    canvas.write(centre - Vec2::X * (canvas.letter_width() * label.len() as f32 / 2.0 - 0.5), label, WHITE);
}

fn draw_key(canvas: &mut Canvas, audit: &Audit, mut pen: Vec2, bottom: f32) {
    let mut line = |badge: Option<(&str, Colour)>, text: &str| {
        if let Some((label, colour)) = badge {
            draw_badge(canvas, pen + Vec2::X * BADGE, label, colour);
        }
        canvas.write(pen + Vec2::X * badge.map_or(0.0, |_| 3.0 * BADGE), text, BLACK);
        pen.y += LINE;
        pen.y + LINE < bottom
    };
    line(None, &audit.world.level.name);
    line(None, &format!("{} controller, seed {}", audit.controller(), audit.world.options.seed));
    line(Some(("", ground::LOW)), &format!("walked: {:.0} m²", audit.coverage.walked_area));
    line(Some(("", ground::HIGH)), "walked, higher up");
    if audit.graph.spots.iter().any(|spot| spot.stance == Stance::Floating) {
        line(Some(("", WATER)), "swum");
    }
    line(Some(("", ground::UNWALKED)), "not walked");
    line(Some(("S", BLACK)), "the spawn");
    line(None, if audit.findings.is_empty() { "No findings" } else { "" });
    for (index, finding) in audit.findings.iter().enumerate() {
        let (Finding { kind, at, .. }, left) = (finding, audit.findings.len() - index - 1);
        let text = format!("{kind} at {:.1}, {:.1}, {:.1}", at.x, at.y, at.z);
        if !line(Some((&(index + 1).to_string(), colour_of(*kind))), &text) && left > 0 {
            line(None, &format!("and {left} more"));
            break;
        }
    }
}
