//! The checks of `groups`.

use parry3d::math::Vec3;

use super::scene::{HORSE_RADIUS, SLOTS, SWORD, VISIBLE_ERROR, horse, horse_offset, horse_scene, npc, start_straight};
use crate::lab::checks::fixed::{self, Complaint};
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::rng::Rng;
use crate::lab::kit::transcript::{self, DIAGNOSIS};
use crate::lab::kit::trial::{Run, Trial};
use crate::sim::Command;

/// How many groups there are in the list that is asked about after a ride.
const GROUPS: usize = 4;

/// A free ride, and then one into another horse.
pub fn rider(trial: &mut Trial) -> Result<(), Failure> {
    let (place, speed) = (trial.rng.place(), trial.rng.vary(4.0, 3.5, 5.0));
    let (room, question) = (speed / 2.0 + VISIBLE_ERROR, GroupQuestion::new(&mut trial.rng, 9, false));
    let mare = horse("mare", place + Vec3::NEG_Z * (room + 2.0 * HORSE_RADIUS), SLOTS, "yaw = 90");
    let mut run = start_straight(trial, &(horse_scene(place) + &mare + &npc("squire", "riding = \"mare\"")));
    ride_freely(&mut run, place, speed, "with nothing in its way but you")?;

    run.play(Command::walking(Vec3::NEG_Z * speed), 15)?;
    let gap = (horse_offset(place, &run) + Vec3::Z * (room + 2.0 * HORSE_RADIUS)).length() - 2.0 * HORSE_RADIUS;
    if gap < -VISIBLE_ERROR {
        return Err(Failure::in_scene(diagnose(run.student), format!("your horse went {:.2} m into the mare", -gap)));
    }
    question.ask(run.student)
}

pub fn sword(trial: &mut Trial) -> Result<(), Failure> {
    let (place, speed) = (trial.rng.place(), trial.rng.vary(4.0, 3.5, 5.0));
    let question = GroupQuestion::new(&mut trial.rng, 200, true);
    let mut run = start_straight(trial, &(horse_scene(place) + SWORD));
    ride_freely(&mut run, place, speed, "with nothing in its way but you and your sword")?;
    question.ask(run.student)?;
    fixed::ask(trial, |student| {
        let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        fixed::judge("order-assumed", fixed::first_complaint(orders, |chain| ask_about_one_chain(student, &chain)))?;
        let mut chain: Vec<usize> = (0..fixed::MANY).collect();
        fixed::judge("chain-too-long", ask_about_one_chain(student, &chain))?;
        chain.reverse();
        fixed::judge("chain-too-long", ask_about_one_chain(student, &chain))
    })
}

/// `chain` has every body, from the bottom up.
fn ask_about_one_chain(student: &Student, chain: &[usize]) -> Complaint {
    let (bottom, mut holders) = (chain[0], vec![None; chain.len()]);
    for link in chain.windows(2) {
        holders[link[1]] = Some(link[0]);
    }
    let answer = student.groups(&holders)?;
    Ok(answer.iter().position(|&given| given != bottom).map(|body| {
        format!(
            "{} bodies make one chain, which ends at body {bottom}. For body {body} you give {}",
            chain.len(),
            answer[body]
        )
    }))
}

fn ride_freely(run: &mut Run, place: Vec3, speed: f32, case: &str) -> Result<(), Failure> {
    run.play(Command::walking(Vec3::NEG_Z * speed), 30)?;
    let (ahead, wanted) = (-horse_offset(place, run).z, speed / 2.0);
    if (ahead - wanted).abs() <= VISIBLE_ERROR {
        return Ok(());
    }
    let went = format!("{:.2} m {}", ahead.abs(), if ahead < -0.005 { "backward" } else { "ahead" });
    Err(Failure::in_scene(diagnose(run.student), format!("{case}, the horse went {went}, and not {wanted:.2} m ahead")))
}

/// A direct question that is built from its answer: each body is put in a group, and then fixed to an earlier member.
struct GroupQuestion {
    holders: Vec<Option<usize>>,
    bottoms: Vec<usize>,
}

impl GroupQuestion {
    fn new(rng: &mut Rng, count: usize, has_chains: bool) -> Self {
        let mut bodies: Vec<usize> = (0..count).rev().collect();
        rng.shuffle(&mut bodies);
        let (mut holders, mut bottoms) = (vec![None; count], (0..count).collect::<Vec<_>>());
        // The last body is left to itself.
        for place in GROUPS..count - 1 {
            let back = if place % 25 == 0 { 2 * GROUPS } else { GROUPS };
            bottoms[bodies[place]] = bodies[place % GROUPS];
            holders[bodies[place]] = Some(bodies[if has_chains { place - back } else { place % GROUPS }]);
        }
        Self { holders, bottoms }
    }

    fn ask(&self, student: &Student) -> Result<(), Failure> {
        let (answer, count) = (student.groups(&self.holders)?, self.holders.len());
        let Some(body) = (0..count).find(|&body| answer[body] != self.bottoms[body]) else { return Ok(()) };
        let text = format!(
            "the ride went well. But among {count} bodies, the chain of body {body} ends at body {}, and you gave {}",
            self.bottoms[body], answer[body]
        );
        Err(Failure::direct_question(diagnose(student), text))
    }
}

fn diagnose(student: &Student) -> &'static str {
    transcript::mark(DIAGNOSIS);
    let ask = |holders: &[Option<usize>]| student.groups(holders).unwrap_or_default();
    let riders = ask(&[None, Some(0), Some(3), None]);
    match riders[..] {
        [horse, rider, ..] if horse != rider => "blocked-by-rider",
        [horse, .., mare] if horse == mare => "one-big-group",
        _ if riders != [0, 0, 3, 3] => "not-the-bottom",
        _ if ask(&[None, Some(0), Some(1)]) != [0; 3] => "blocked-by-sword",
        _ if ask(&[Some(1), Some(2), None]) != [2; 3] => "order-assumed",
        _ => "chain-too-long",
    }
}
