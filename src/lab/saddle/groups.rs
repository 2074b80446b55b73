//! The checks of `groups`.

use parry3d::math::Vec3;

use super::paddock::{GIRTH, PLAIN, SLOTS, SWORD, horse, npc, paddock, start_straight, way_from};
use crate::lab::dice::Dice;
use crate::lab::guard::Student;
use crate::lab::report::Failure;
use crate::lab::transcript::{self, DIAGNOSIS};
use crate::lab::trial::{Run, Trial};
use crate::sim::Command;

/// How many groups there are in the list that is asked about after a ride.
const GROUPS: usize = 4;

/// A free ride, and then one into another horse.
pub fn rider(trial: &mut Trial) -> Result<(), Failure> {
    let (place, speed) = (trial.dice.place(), trial.dice.vary(4.0, 3.5, 5.0));
    let (room, list) = (speed / 2.0 + PLAIN, List::new(&mut trial.dice, 9, false));
    let mare = horse("mare", place + Vec3::NEG_Z * (room + 2.0 * GIRTH), SLOTS, "yaw = 90");
    let mut run = start_straight(trial, &(paddock(place) + &mare + &npc("squire", "riding = \"mare\"")));
    ride_freely(&mut run, place, speed, "with nothing in its way but you")?;

    run.play(Command::walking(Vec3::NEG_Z * speed), 15)?;
    let gap = (way_from(place, &run) + Vec3::Z * (room + 2.0 * GIRTH)).length() - 2.0 * GIRTH;
    if gap < -PLAIN {
        return Err(Failure::new(diagnose(run.student), format!("your horse went {:.2} m into the mare", -gap)));
    }
    list.ask(run.student)
}

pub fn sword(trial: &mut Trial) -> Result<(), Failure> {
    let (place, speed) = (trial.dice.place(), trial.dice.vary(4.0, 3.5, 5.0));
    let list = List::new(&mut trial.dice, 200, true);
    let mut run = start_straight(trial, &(paddock(place) + SWORD));
    ride_freely(&mut run, place, speed, "with nothing in its way but you and your sword")?;
    list.ask(run.student)
}

fn ride_freely(run: &mut Run, place: Vec3, speed: f32, story: &str) -> Result<(), Failure> {
    run.play(Command::walking(Vec3::NEG_Z * speed), 30)?;
    let (ahead, wanted) = (-way_from(place, run).z, speed / 2.0);
    if (ahead - wanted).abs() <= PLAIN {
        return Ok(());
    }
    let went = format!("{:.2} m {}", ahead.abs(), if ahead < -0.005 { "backward" } else { "ahead" });
    Err(Failure::new(diagnose(run.student), format!("{story}, the horse went {went}, and not {wanted:.2} m ahead")))
}

/// A question that is made from its answer: each body is dealt to a group, and then fixed to an earlier member.
struct List {
    holders: Vec<Option<usize>>,
    bottoms: Vec<usize>,
}

impl List {
    fn new(dice: &mut Dice, count: usize, has_chains: bool) -> Self {
        let mut bodies: Vec<usize> = (0..count).rev().collect();
        dice.shuffle(&mut bodies);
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
        Err(Failure::new(diagnose(student), text))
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
