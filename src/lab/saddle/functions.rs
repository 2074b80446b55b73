//! The functions of lab 4: what stands in for each, and which answers the engine cannot go on with.

use parry3d::math::{Rotation, Vec3};

use crate::lab::code::functions;
use crate::lab::guard::Flaw;
use crate::sim::{Command, Spot};

functions! {
    saddle in sim;

    fn place_in_slot(feet: Vec3, facing: Rotation, slot: Vec3) -> Vec3 {
        makeshift: feet + Vec3::Y * slot.y,
        flaw: |&place| {
            let is_possible = place.length() <= 4.0 * (feet.length() + slot.length()) + 10.0;
            Flaw::of_vector(place).or_else(|| Flaw::unless(is_possible, "slot-wrong", "which is far from the mount"))
        },
    }
    fn groups(holders: &[Option<usize>]) -> Vec<usize> {
        // Enough for a passenger in a vehicle, and for no longer chain.
        makeshift: (0..holders.len()).map(|body| holders[body].unwrap_or(body)).collect(),
        flaw: |bottoms| {
            let complaint = format!("but there are {} bodies", holders.len());
            Flaw::unless(bottoms.len() == holders.len(), "wrong-length", &complaint).or_else(|| unknown(bottoms, holders))
        },
    }
    fn pass_control(rider: Command, mount: Command) -> Command {
        makeshift: Command::walking(rider.walk),
        flaw: |command| Flaw::of_vector(command.walk),
    }
    fn spared_by_shot(shooter: usize, holders: &[Option<usize>]) -> Vec<usize> {
        makeshift: [shooter].into_iter().chain(holders[shooter]).collect(),
        flaw: |spared| unknown(spared, holders),
    }
    fn spot_to_get_off(seat: Vec3, spots: &[Spot]) -> Option<Vec3> {
        makeshift: spots.iter().find(|spot| spot.is_clear && spot.feet.distance(seat) < 2.5).map(|spot| spot.feet),
        flaw: |feet| feet.and_then(Flaw::of_vector),
    }
}

fn unknown(bodies: &[usize], holders: &[Option<usize>]) -> Option<Flaw> {
    let body = bodies.iter().find(|&&body| body >= holders.len())?;
    Flaw::unless(false, "no-such-body", &format!("but there is no body {body}"))
}
