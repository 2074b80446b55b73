//! The functions of lab 3: what stands in for each, and which answers the engine cannot go on with.

use parry3d::math::{Rotation, Vec3};

use crate::lab::code::functions;
use crate::lab::guard::Flaw;

functions! {
    carry in controller;

    fn takes_reference(offers: bool, accepts: bool) -> bool {
        makeshift: true,
        flaw: |_| None,
    }
    fn reference_events(held: Option<usize>, wanted: Option<usize>) -> (Option<usize>, Option<usize>) {
        makeshift: (None, None),
        flaw: |&(ended, started)| {
            let is_known = |body: Option<usize>| [None, held, wanted].contains(&body);
            Flaw::unless(is_known(ended) && is_known(started), "events-of-strangers", "but no such body had a part in it")
        },
    }
    fn carried_by(arm: Vec3, shift: Vec3, turn: Rotation) -> Vec3 {
        makeshift: shift,
        flaw: |&way| {
            let is_possible = way.length() <= 4.0 * (arm.length() + shift.length()) + 1.0;
            Flaw::of_vector(way).or_else(|| Flaw::unless(is_possible, "carry-wrong", "which is far off the platform"))
        },
    }
    fn turned_by(turn: Rotation) -> f32 {
        makeshift: 0.0,
        flaw: |&degrees| Flaw::of_number(degrees),
    }
    fn moving_order(carriers: &[Option<usize>]) -> Vec<usize> {
        makeshift: (0..carriers.len()).collect(),
        flaw: |order| not_each_once(order, carriers.len()),
    }
}

fn not_each_once(order: &[usize], bodies: usize) -> Option<Flaw> {
    let mut times = vec![0; bodies];
    for &body in order {
        match times.get_mut(body) {
            Some(times) => *times += 1,
            None => return Flaw::unless(false, "no-such-body", &format!("but there is no body {body}")),
        }
    }
    let (body, &times) = times.iter().enumerate().find(|&(_, &times)| times != 1)?;
    let mistake = if times == 0 { "body-missing" } else { "body-twice" };
    Flaw::unless(false, mistake, &format!("in which body {body} of the {bodies} moves {times} times"))
}
