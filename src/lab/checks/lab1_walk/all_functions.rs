//! The check of all five functions together: up some stairs and down again, to something that must stop the walk.

use super::track::{SPEED, TICK_DISTANCE, Track, between_ticks};
use crate::controller::ray::{Keys, Method};
use crate::lab::checks::common::{BARRIER, FLOOR, PASSABLE, SAME_PLACE, format_point};
use crate::lab::kit::report::Failure;
use crate::lab::kit::trial::Trial;

pub fn play(trial: &mut Trial) -> Result<(), Failure> {
    trial.rng.ignore_seed();
    let mut track = Track::new(trial);
    let rise = track.step_height * trial.rng.vary(0.6, 0.4, 0.9);
    let last = track.floors(0.8, &[(0.0, FLOOR), (rise, PASSABLE), (2.0 * rise, PASSABLE), (rise, PASSABLE)]);
    let end = between_ticks(last - TICK_DISTANCE / 2.0 + 0.8);
    let (obstacle, stop) = match trial.variation % 3 {
        0 => {
            let stop = between_ticks(last + 0.15);
            track.slab([stop + track.radius, end + 0.5], [0.0, rise + track.height], BARRIER);
            ("wall", stop)
        }
        1 => {
            track.slab([end, end + 1.0], [-2.0, rise - track.step_height * 1.5], BARRIER);
            ("drop", end)
        }
        _ => ("edge", end),
    };

    let mut run = trial.start(&track.scene());
    let fail = |text| Err(Failure::in_scene("course", text));
    for _ in 0..(stop / TICK_DISTANCE) as usize + 10 {
        let keys = Keys { forward: true, ..Keys::default() };
        let velocity = run.student.walk_velocity(keys, track.heading.to_radians(), SPEED);
        let feet = run.step(velocity.clamp_length_max(4.0 * SPEED))?;
        if track.along(feet) > stop + SAME_PLACE {
            return fail(format!("the {obstacle} did not stop you"));
        }
        if track.floor(feet).is_none_or(|floor| (floor - feet.y).abs() > SAME_PLACE) {
            return fail(format!("your feet were at {}, which is not on the ground", format_point(feet)));
        }
    }
    match stop - track.along(run.feet()) {
        short if short > TICK_DISTANCE + SAME_PLACE => {
            fail(format!("holding W, you ended {short:.2} m short of the {obstacle}"))
        }
        _ => Ok(()),
    }
}
