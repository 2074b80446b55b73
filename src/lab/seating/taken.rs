//! The check of `taken_roles`.

use parry3d::math::Vec3;

use super::bus::{BUS, Bus, ROLES, door, in_words, knock, seated};
use crate::lab::dice::Dice;
use crate::lab::guard::Student;
use crate::lab::report::Failure;
use crate::lab::scenery::npc;
use crate::lab::transcript::{self, DIAGNOSIS};
use crate::lab::trial::Trial;
use crate::sim::UseRefusal;

/// Where the only passenger sits. Only in the first story does that keep the character from driving the bus.
const STORIES: [(&str, usize); 3] = [(BUS, 0), ("coach", 0), (BUS, 3)];

pub fn taken(trial: &mut Trial) -> Result<(), Failure> {
    let (variation, story) = (trial.variation, trial.variation % STORIES.len());
    let ((vehicle, role), bus) = (STORIES[story], Bus::parked(&mut trial.dice));
    let coach = Bus { position: bus.position + Vec3::X * 4.0, ..bus };
    let list = List::new(&mut trial.dice);
    trial.makeshifts.seating.try_to_enter = |_, taken, _| if taken[0] { Err(UseRefusal::RoleTaken) } else { Ok(0) };
    let mut run = bus.start(trial, door(0), &(coach.table("coach") + &npc("passenger", &seated(vehicle, role))));
    let outcome = knock(&mut run)?;
    if outcome.is_ok() == (story == 0) {
        let text = format!(
            "the only passenger has role {role} of the {vehicle}. You asked for role 0 of the {BUS}, which is {}, and {}",
            if story == 0 { "taken" } else { "free" },
            in_words(&outcome)
        );
        return Err(Failure::new(diagnose(run.student), text));
    }
    // What the window can show comes before what it cannot.
    if variation < STORIES.len() {
        return Ok(());
    }

    let List { vehicle, taken, seats } = list;
    let answer = run.student.taken_roles(vehicle, taken.len(), &seats)?;
    let Some(role) = (0..taken.len()).find(|&role| answer[role] != taken[role]) else { return Ok(()) };
    let state = if answer[role] { "taken" } else { "free" };
    let text = format!("that went well. But you call role {role} of body {vehicle} {state}, when `seats` is {seats:?}");
    Err(Failure::new(diagnose(run.student), text))
}

/// A question that is made from its answer: a passenger for each role that is to be taken, and some strangers.
struct List {
    vehicle: usize,
    taken: Vec<bool>,
    seats: Vec<Option<(usize, usize)>>,
}

impl List {
    fn new(dice: &mut Dice) -> Self {
        let roles = 4 + dice.below(ROLES - 3);
        let taken: Vec<bool> = (0..roles).map(|role| (role + dice.below(2)) % 2 == 1).collect();
        let mut seats = vec![None];
        // Vehicles come after their passengers, and sit nowhere.
        let first_vehicle = 1 + 2 * roles;
        let [vehicle, other] = [[0, 1], [1, 0]][dice.below(2)].map(|place| first_vehicle + place);
        for (role, &is_taken) in taken.iter().enumerate() {
            seats.extend([is_taken.then_some((vehicle, role)), (dice.below(3) < 2).then_some((other, role))]);
        }
        dice.shuffle(&mut seats);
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
