//! The functions of lab 3: the placeholder of each, and which answers the engine cannot go on with.

use parry3d::math::{Rotation, Vec3};

use crate::lab::kit::code::functions;
use crate::lab::kit::guard::BadAnswer;

functions! {
    carry in controller;

    fn takes_reference(offers: bool, accepts: bool) -> bool {
        placeholder: true,
        validate: |_| None,
    }
    fn reference_events(held: Option<usize>, wanted: Option<usize>) -> (Option<usize>, Option<usize>) {
        placeholder: (None, None),
        validate: |&(ended, started)| {
            let is_known = |body: Option<usize>| [None, held, wanted].contains(&body);
            BadAnswer::unless(is_known(ended) && is_known(started), "events-of-strangers", "but no such body had a part in it")
        },
    }
    fn carried_by(arm: Vec3, shift: Vec3, turn: Rotation) -> Vec3 {
        placeholder: shift,
        validate: |&motion| {
            let is_possible = motion.length() <= 4.0 * (arm.length() + shift.length()) + 1.0;
            BadAnswer::of_vector(motion).or_else(|| BadAnswer::unless(is_possible, "carry-wrong", "which is far off the platform"))
        },
    }
    fn turned_by(turn: Rotation) -> f32 {
        placeholder: 0.0,
        validate: |&degrees| BadAnswer::of_number(degrees),
    }
    fn moving_order(carriers: &[Option<usize>]) -> Vec<usize> {
        placeholder: (0..carriers.len()).collect(),
        validate: |order| not_each_once(order, carriers.len()),
    }
}

fn not_each_once(order: &[usize], bodies: usize) -> Option<BadAnswer> {
    let mut times = vec![0; bodies];
    for &body in order {
        match times.get_mut(body) {
            Some(times) => *times += 1,
            None => return BadAnswer::unless(false, "no-such-body", &format!("but there is no body {body}")),
        }
    }
    let (body, &times) = times.iter().enumerate().find(|&(_, &times)| times != 1)?;
    let mistake = if times == 0 { "body-missing" } else { "body-twice" };
    BadAnswer::unless(false, mistake, &format!("in which body {body} of the {bodies} moves {times} times"))
}
