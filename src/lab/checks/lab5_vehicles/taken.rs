//! The check of `taken_roles`.

use parry3d::math::Vec3;

use super::bus::{BUS, Bus, ROLES, describe, door, press_use, seated};
use crate::lab::checks::common::npc;
use crate::lab::checks::fixed::{self, Complaint};
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::rng::Rng;
use crate::lab::kit::transcript::{self, DIAGNOSIS};
use crate::lab::kit::trial::Trial;
use crate::sim::UseRefusal;

/// Where the only passenger sits. Only in the first case does that keep the character from driving the bus.
const CASES: [(&str, usize); 3] = [(BUS, 0), ("coach", 0), (BUS, 3)];

pub fn taken(trial: &mut Trial) -> Result<(), Failure> {
    let (variation, case) = (trial.variation, trial.variation % CASES.len());
    let ((vehicle, role), bus) = (CASES[case], Bus::parked(&mut trial.rng));
    let other_bus = Bus { position: bus.position + Vec3::X * 4.0, ..bus };
    let question = SeatQuestion::new(&mut trial.rng);
    trial.placeholders.seating.try_to_enter = |_, taken, _| if taken[0] { Err(UseRefusal::RoleTaken) } else { Ok(0) };
    let mut run = bus.start(trial, door(0), &(other_bus.table("coach") + &npc("passenger", &seated(vehicle, role))));
    let outcome = press_use(&mut run)?;
    if outcome.is_ok() == (case == 0) {
        let text = format!(
            "the only passenger has role {role} of the {vehicle}. You asked for role 0 of the {BUS}, which is {}, and {}",
            if case == 0 { "taken" } else { "free" },
            describe(&outcome)
        );
        return Err(Failure::in_scene(diagnose(run.student), text));
    }
    // Direct questions wait until every case has been played, so that a mistake that the window can show comes first.
    if variation < CASES.len() {
        return Ok(());
    }

    let SeatQuestion { vehicle, taken, seats } = question;
    let answer = run.student.taken_roles(vehicle, taken.len(), &seats)?;
    let Some(role) = (0..taken.len()).find(|&role| answer[role] != taken[role]) else {
        return fixed::ask(trial, ask_about_any_vehicle);
    };
    let state = if answer[role] { "taken" } else { "free" };
    let text = format!("that went well. But you call role {role} of body {vehicle} {state}, when `seats` is {seats:?}");
    Err(Failure::direct_question(diagnose(run.student), text))
}

fn ask_about_any_vehicle(student: &Student) -> Result<(), Failure> {
    for roles in 1..=ROLES {
        for first_taken in 0..=roles {
            fixed::judge("taken-wrong", ask(student, 0, 2 * ROLES + 2, roles, first_taken))?;
        }
    }
    let mut vehicles = fixed::NUMBERS.into_iter().filter(|&body| body < fixed::MANY).chain([fixed::MANY - 25]);
    vehicles.try_for_each(|vehicle| fixed::judge(fixed::BOUND, ask(student, vehicle, fixed::MANY, ROLES, 3)))
}

/// Asks about a vehicle whose roles from `first_taken` on are taken. The next body is a full bus.
///
/// The passengers of both are the last of all `bodies`.
fn ask(student: &Student, vehicle: usize, bodies: usize, roles: usize, first_taken: usize) -> Complaint {
    let passengers = (0..ROLES).map(|role| (vehicle + 1, role)).chain((first_taken..roles).map(|role| (vehicle, role)));
    let mut seats = vec![None; bodies];
    for (seat, passenger) in seats.iter_mut().rev().zip(passengers) {
        *seat = Some(passenger);
    }
    let answer = student.taken_roles(vehicle, roles, &seats)?;
    Ok((0..roles).find(|&role| answer[role] != (role >= first_taken)).map(|role| {
        let state = if answer[role] { "taken, and it is free" } else { "free, and it is taken" };
        format!("among {bodies} bodies, you call role {role} of body {vehicle} {state}")
    }))
}

/// A direct question that is built from its answer: a passenger for each taken role, and passengers of another vehicle.
struct SeatQuestion {
    vehicle: usize,
    taken: Vec<bool>,
    seats: Vec<Option<(usize, usize)>>,
}

impl SeatQuestion {
    fn new(rng: &mut Rng) -> Self {
        let roles = 4 + rng.below(ROLES - 3);
        let taken: Vec<bool> = (0..roles).map(|role| (role + rng.below(2)) % 2 == 1).collect();
        let mut seats = vec![None];
        // Vehicles come after their passengers, and sit nowhere.
        let first_vehicle = 1 + 2 * roles;
        let [vehicle, other] = [[0, 1], [1, 0]][rng.below(2)].map(|place| first_vehicle + place);
        for (role, &is_taken) in taken.iter().enumerate() {
            seats.extend([is_taken.then_some((vehicle, role)), (rng.below(3) < 2).then_some((other, role))]);
        }
        rng.shuffle(&mut seats);
        Self { vehicle, taken, seats }
    }
}

fn diagnose(student: &Student) -> &'static str {
    transcript::mark(DIAGNOSIS);
    let ask = |seats: &[Option<(usize, usize)>]| {
        let taken = student.taken_roles(5, 4, seats).unwrap_or_default();
        (0..taken.len()).filter(|&role| taken[role]).collect::<Vec<_>>()
    };
    match ask(&[None, Some((5, 2))])[..] {
        [] => "passenger-missed",
        [1] => "body-for-role",
        [2] if ask(&[Some((5, 2))]).is_empty() => "taken-wrong",
        [2] if ask(&[None, Some((6, 2))]) == [2] => "other-vehicle",
        [2] if ask(&[Some((5, 2)), Some((6, 2))]).is_empty() => "taken-overwritten",
        [2] if ask(&[Some((5, 2)), Some((5, 0))]).len() < 2 => "passenger-missed",
        _ => "taken-wrong",
    }
}
