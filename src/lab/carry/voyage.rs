//! The check of all five functions together: a drop onto a loaded deck that sails and turns, a ride, and a jump.

use parry3d::math::Vec3;

use super::deck::{DECK, Deck, TICKS, place_on_deck};
use super::order::Stack;
use super::references::untrue_events;
use crate::lab::report::Failure;
use crate::lab::scenery::{CLOSE, wrapped};
use crate::lab::trial::Trial;
use crate::sim::{Command, Frame};

pub fn voyage(trial: &mut Trial) -> Result<(), Failure> {
    let deck = Deck {
        spin: trial.dice.vary(120.0, 90.0, 180.0).round() * trial.dice.sign(),
        ..Deck::sailing(&mut trial.dice)
    };
    let stack = Stack::new(&mut trial.dice);
    let mut run = trial.start(&(deck.scene(Vec3::new(-1.5, 0.1, 1.0), "") + &stack.tables()));
    let fail = |text| Err(Failure::new("voyage", text));

    let (mut before, mut boarded) = (None, None);
    for tick in 1..=TICKS {
        let frame = run.tick(Command { jump: tick == TICKS, ..Command::default() })?;
        if let Some(text) = untrue_events(&frame, &before).or_else(|| stack.laggard(&frame)) {
            return fail(text);
        }
        if frame.on.is_some() {
            let ((place, heading), (first_place, first_heading)) =
                (stance(&frame), *boarded.get_or_insert(stance(&frame)));
            let (slip, twist) = (place.distance(first_place), wrapped(heading - first_heading).abs());
            if slip > 4.0 * CLOSE || twist > 1.0 {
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

/// The character's place and heading, as the deck sees them.
fn stance(frame: &Frame) -> (Vec3, f32) {
    (place_on_deck(frame).with_y(0.0), frame.yaw - frame.body(DECK).map_or(0.0, |deck| deck.yaw))
}
