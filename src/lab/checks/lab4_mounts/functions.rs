//! The functions of lab 4: the placeholder of each, and which answers the engine cannot go on with.

use parry3d::math::{Rotation, Vec3};

use crate::lab::kit::code::functions;
use crate::lab::kit::guard::BadAnswer;
use crate::sim::{Command, Spot};

functions! {
    saddle in sim;

    fn place_in_slot(feet: Vec3, facing: Rotation, slot: Vec3) -> Vec3 {
        placeholder: feet + Vec3::Y * slot.y,
        validate: |&place| {
            let is_possible = place.length() <= 4.0 * (feet.length() + slot.length()) + 10.0;
            BadAnswer::of_vector(place).or_else(|| BadAnswer::unless(is_possible, "slot-wrong", "which is far from the mount"))
        },
    }
    fn groups(holders: &[Option<usize>]) -> Vec<usize> {
        // Enough for a passenger in a vehicle, and for no longer chain.
        placeholder: (0..holders.len()).map(|body| holders[body].unwrap_or(body)).collect(),
        validate: |bottoms| {
            let complaint = format!("but there are {} bodies", holders.len());
            BadAnswer::unless(bottoms.len() == holders.len(), "wrong-length", &complaint).or_else(|| unknown(bottoms, holders))
        },
    }
    fn pass_control(rider: Command, mount: Command) -> Command {
        placeholder: Command::walking(rider.walk),
        validate: |command| BadAnswer::of_vector(command.walk),
    }
    fn spared_by_shot(shooter: usize, holders: &[Option<usize>]) -> Vec<usize> {
        placeholder: [shooter].into_iter().chain(holders[shooter]).collect(),
        validate: |spared| unknown(spared, holders),
    }
    fn spot_to_get_off(seat: Vec3, spots: &[Spot]) -> Option<Vec3> {
        placeholder: spots.iter().find(|spot| spot.is_clear && spot.feet.distance(seat) < 2.5).map(|spot| spot.feet),
        validate: |feet| feet.and_then(BadAnswer::of_vector),
    }
}

fn unknown(bodies: &[usize], holders: &[Option<usize>]) -> Option<BadAnswer> {
    let body = bodies.iter().find(|&&body| body >= holders.len())?;
    BadAnswer::unless(false, "no-such-body", &format!("but there is no body {body}"))
}
