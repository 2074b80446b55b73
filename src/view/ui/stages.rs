//! A paused tick, one stage of the controller at a time, with its numbers.

use egui::Ui;
use parry3d::math::Vec3;

use crate::controller::Probe;
use crate::view::render_state::RenderState;

/// How tall the list may grow before it scrolls, in points.
const TALLEST: f32 = 130.0;

/// Lists the player's probes. `chosen` is the last one to be drawn, or `None` for all of them.
pub fn show(ui: &mut Ui, state: RenderState, chosen: &mut Option<usize>, scroll_to_it: bool) {
    let (probes, up) = (state.simulation.probes_of(state.player), state.up());
    ui.label("Stages of this tick (N: next)");
    if probes.is_empty() {
        ui.weak("The controller looked at nothing.");
    }
    egui::ScrollArea::vertical().max_height(TALLEST).min_scrolled_height(TALLEST).show(ui, |ui| {
        for (index, probe) in probes.iter().enumerate() {
            let is_chosen = *chosen == Some(index);
            let row = ui.selectable_label(is_chosen, format!("{}. {}", index + 1, describe(probe, up)));
            if row.clicked() {
                *chosen = (!is_chosen).then_some(index);
            } else if is_chosen && scroll_to_it {
                row.scroll_to_me(None);
            }
        }
    });
}

/// The stage after `chosen`. After the last come all of them together, and then the first.
pub fn next(chosen: Option<usize>, count: usize) -> Option<usize> {
    Some(chosen.map_or(0, |index| index + 1)).filter(|&index| index < count)
}

fn describe(probe: &Probe, up: Vec3) -> String {
    match *probe {
        Probe::Ray { origin, hit: Some(hit), .. } => {
            format!("ray from {} hits after {:.3} m", numbers(origin), origin.distance(hit))
        }
        Probe::Ray { origin, hit: None, .. } => format!("ray from {} hits nothing", numbers(origin)),
        Probe::StepBand { centre, reach } => {
            format!("accepts heights from {:.3} to {:.3}", centre.dot(up) - reach, centre.dot(up) + reach)
        }
        Probe::Waist(waist) => {
            let (radius, height) = (waist.shape.radius, 2.0 * waist.shape.half_height);
            format!("waist at {}, radius {radius:.2}, height {height:.2}", numbers(waist.centre))
        }
        Probe::Touched([a, b, c]) => format!("touches the triangle around {}", numbers((a + b + c) / 3.0)),
        Probe::Refused { reason, .. } => format!("refused, {reason}"),
        Probe::Sweep { from, to } => format!("tries a move of {} from {}", numbers(to - from), numbers(from)),
        Probe::Contact { point, normal } => format!("contact at {}, {}", numbers(point), slope(normal, up)),
        Probe::Plane { normal, .. } => format!("slides along the plane with normal {}", numbers(normal)),
        Probe::Tread { point, accepted } => {
            format!("edge at height {:.3} is {}", point.dot(up), if accepted { "a step" } else { "no step" })
        }
        Probe::Ground { point, normal } => format!("stands at {}, {}", numbers(point), slope(normal, up)),
        Probe::Wall { point, normal } => format!("finds a wall at {}, {}", numbers(point), slope(normal, up)),
        Probe::Ledge { feet, accepted } => {
            format!("a ledge at {} has {}", numbers(feet), if accepted { "room" } else { "no room" })
        }
        Probe::Water { surface, chest } => {
            format!("the water is {:+.3} m from wading depth", (surface - chest).dot(up))
        }
        Probe::Ladder { from, to } => format!("the ladder goes {:.3} m higher", from.distance(to)),
    }
}

fn numbers(vector: Vec3) -> String {
    let [x, y, z] = ((vector * 1000.0).round() / 1000.0 + Vec3::ZERO).to_array();
    format!("({x}, {y}, {z})")
}

fn slope(normal: Vec3, up: Vec3) -> String {
    format!("slope {:.1}°", normal.dot(up).clamp(-1.0, 1.0).acos().to_degrees())
}
