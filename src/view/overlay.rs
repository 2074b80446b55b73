//! Draws what the controller looked at.

use egui::Color32;
use parry3d::math::Vec3;

use super::debug_draw::DebugDraw;
use crate::controller::Probe;
use crate::level::ControllerKind;
use crate::sim::Mode;

const RAY: Color32 = Color32::from_rgb(255, 214, 64);
const BAND: Color32 = Color32::from_rgb(96, 235, 140);
const BODY: Color32 = Color32::from_rgb(70, 205, 255);
const TOUCHED: Color32 = Color32::from_rgb(255, 140, 40);
const PLANE: Color32 = Color32::from_rgb(205, 130, 255);
pub const VOLUME: Color32 = Color32::from_rgb(255, 130, 200);
pub const REFUSED: Color32 = Color32::from_rgb(228, 44, 48);

/// How much of a ray that hit nothing is drawn, in metres.
const MISSED_RAY_LENGTH: f32 = 6.0;

/// What the colours mean.
pub fn legend(controller: ControllerKind) -> &'static [(Color32, &'static str)] {
    match controller {
        ControllerKind::Rapier => &[(BODY, "the capsule"), (TOUCHED, "contacts")],
        ControllerKind::Custom => &[(BODY, "the capsule, and your casts"), (TOUCHED, "their hits, and overlaps")],
        ControllerKind::Sweep => &[
            (BODY, "the capsule"),
            (TOUCHED, "contacts"),
            (PLANE, "planes it slides along"),
            (RAY, "the ground it found"),
            (BAND, "the step range, and treads in it"),
            (REFUSED, "an edge that is no step"),
            (VOLUME, "what chose the mode"),
        ],
        ControllerKind::Ray => &[
            (RAY, "the ray and its hit"),
            (BAND, "heights it would accept"),
            (BODY, "the waist cylinder"),
            (TOUCHED, "the triangle it touched"),
            (REFUSED, "the refused position"),
        ],
    }
}

/// Draws the shape of the controllers that move a capsule.
pub fn draw_capsule(painter: &DebugDraw, feet: Vec3, radius: f32, height: f32) {
    painter.capsule(feet, radius, height, BODY, 0.08);
}

/// Names the mode of a walker, under its feet.
pub fn draw_mode(painter: &DebugDraw, feet: Vec3, mode: Mode) {
    painter.tag(feet, 0, &mode.to_string(), if matches!(mode, Mode::Ground | Mode::Air) { BODY } else { VOLUME });
}

/// Draws the probes of a character of this size.
pub fn draw(painter: &DebugDraw, probes: &[Probe], radius: f32, height: f32) {
    for probe in probes {
        match *probe {
            Probe::Ray { origin, direction, hit } => {
                painter.line(origin, hit.unwrap_or(origin + direction.normalize_or_zero() * MISSED_RAY_LENGTH), RAY);
                if let Some(hit) = hit {
                    painter.dot(hit, RAY);
                }
            }
            Probe::StepBand { centre, reach } => painter.cylinder(centre, radius * 0.45, reach, BAND, 0.25),
            Probe::Waist(waist) => {
                painter.cylinder(waist.centre, waist.shape.radius, waist.shape.half_height, BODY, 0.2)
            }
            Probe::Touched(triangle) => painter.face(&triangle, TOUCHED, 0.22),
            Probe::Refused { feet, .. } => {
                painter.capsule(feet, radius, height, REFUSED, 0.2);
                painter.disc(feet, Vec3::Y, radius, REFUSED, 0.35);
            }
            Probe::Sweep { from, to } => painter.line(from + painter.up * radius, to + painter.up * radius, BODY),
            Probe::Contact { point, normal } => {
                painter.line(point, point + normal * radius * 1.5, TOUCHED);
                painter.dot(point, TOUCHED);
            }
            Probe::Plane { point, normal } => painter.disc(point, normal, radius * 1.6, PLANE, 0.25),
            Probe::Tread { point, accepted } => painter.dot(point, if accepted { BAND } else { REFUSED }),
            Probe::Ground { point, normal } => {
                painter.line(point, point + normal * radius * 2.0, RAY);
                painter.disc(point, normal, radius * 0.8, RAY, 0.25);
            }
            Probe::Wall { point, normal } => {
                painter.line(point, point + normal * radius * 1.5, VOLUME);
                painter.disc(point, normal, radius * 0.6, VOLUME, 0.3);
            }
            Probe::Ledge { feet, accepted } => {
                painter.capsule(feet, radius, height, if accepted { VOLUME } else { REFUSED }, 0.1);
            }
            Probe::Water { surface, chest } => {
                painter.disc(surface, painter.up, radius * 2.0, VOLUME, 0.15);
                painter.line(surface, chest, VOLUME);
                painter.dot(chest, VOLUME);
            }
            Probe::Ladder { from, to } => {
                painter.line(from, to, VOLUME);
                painter.dot(to, VOLUME);
            }
        }
    }
}

/// Why the move was refused, if it was.
pub fn refusal(probes: &[Probe]) -> Option<String> {
    probes.iter().find_map(|probe| match probe {
        Probe::Refused { reason, .. } => Some(reason.to_string()),
        _ => None,
    })
}
