//! The check of all five functions together: a drop onto a loaded deck that sails and turns, a ride, and a jump.

use parry3d::math::Vec3;

use super::deck::{DECK, Deck, TICKS, place_on_deck};
use super::order::Stack;
use super::references::wrong_events;
use crate::lab::checks::common::{SAME_PLACE, wrap_degrees};
use crate::lab::kit::report::Failure;
use crate::lab::kit::trial::Trial;
use crate::sim::{Command, Frame};

pub fn play(trial: &mut Trial) -> Result<(), Failure> {
    trial.rng.ignore_seed();
    let deck =
        Deck { spin: trial.rng.vary(120.0, 90.0, 180.0).round() * trial.rng.sign(), ..Deck::sailing(&mut trial.rng) };
    let stack = Stack::new(&mut trial.rng);
    let mut run = trial.start(&(deck.scene(Vec3::new(-1.5, 0.1, 1.0), "") + &stack.tables()));
    let fail = |text| Err(Failure::in_scene("voyage", text));

    let (mut before, mut boarded) = (None, None);
    for tick in 1..=TICKS {
        let frame = run.tick(Command { jump: tick == TICKS, ..Command::default() })?;
        if let Some(text) = wrong_events(&frame, &before).or_else(|| stack.first_lagging(&frame)) {
            return fail(text);
        }
        if frame.on.is_some() {
            let ((place, heading), (first_place, first_heading)) =
                (stance(&frame), *boarded.get_or_insert(stance(&frame)));
            let (slip, twist) = (place.distance(first_place), wrap_degrees(heading - first_heading).abs());
            if slip > 4.0 * SAME_PLACE || twist > 1.0 {
                return fail(format!(
                    "standing still, you slid {slip:.2} m and turned {twist:.0} degrees against the deck"
                ));
            }
        } else if frame.grounded {
            return fail("you stood on the deck, and took no reference to it".to_owned());
        }
        before = frame.on;
    }
    Ok(())
}

/// The character's position and heading in the deck's frame.
fn stance(frame: &Frame) -> (Vec3, f32) {
    (place_on_deck(frame).with_y(0.0), frame.yaw - frame.body(DECK).map_or(0.0, |deck| deck.yaw))
}
