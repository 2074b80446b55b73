//! The checks of `spared_by_shot`.

use parry3d::math::Vec3;

use super::scene::{HORSE, SLOTS, has_event, horse, horse_scene, npc, start_straight};
use crate::lab::checks::fixed::{self, Complaint};
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::rng::Rng;
use crate::lab::kit::trial::Trial;
use crate::level::PLAYER;
use crate::sim::{Command, EventKind};

/// The radius and the height of a shot's ghost, in metres.
const GHOST: [f32; 2] = [0.15, 0.3];

/// How many places the archer shoots from.
const CASES: usize = 3;

/// The lengths of the chains that are asked about.
const LENGTHS: [usize; 5] = [3, 1, 2, 5, 12];

/// A shot at the ground under the horse.
pub fn own_shot(trial: &mut Trial) -> Result<(), Failure> {
    let (place, aim) = (trial.rng.place(), Vec3::new(trial.rng.vary(0.2, -0.2, 0.2), -1.0, 0.0));
    let question = ChainQuestion::new(&mut trial.rng);
    let mut run = start_straight(trial, &horse_scene(place));
    run.follow("player/shot#1", GHOST);
    let events = run.play(Command { fire: true, aim: Some(aim), ..Command::default() }, 15)?;
    for (name, whom, mistake) in [(PLAYER, "yourself", "shoots-itself"), (HORSE, "your horse", "shoots-own-mount")] {
        if has_event(&events, EventKind::Hit, name) {
            return Err(Failure::in_scene(mistake, format!("you fired at the ground, and hit {whom}")));
        }
    }
    question.spares_the_chain(run.student)?;
    fixed::ask(trial, |student| {
        ChainQuestion::of_every_length().try_for_each(|question| question.spares_the_chain(student))?;
        fixed::judge(fixed::BOUND, ask_about_one_long_chain(student))
    })
}

/// Each body is fixed to the one before it, and the last one shoots.
fn ask_about_one_long_chain(student: &Student) -> Complaint {
    let shooter = fixed::MANY - 1;
    let holders: Vec<_> = [None].into_iter().chain((0..shooter).map(Some)).collect();
    let spared = student.spared_by_shot(shooter, &holders)?;
    let missed = (0..=shooter).rev().find(|body| !spared.contains(body));
    Ok(missed
        .map(|body| format!("one chain goes from body {shooter} down to body 0, and you do not spare body {body}")))
}

/// An archer shoots at the character's head: from the ground, from the slot behind it, or from another horse.
pub fn arrows(trial: &mut Trial) -> Result<(), Failure> {
    let (place, side) = (trial.rng.place(), Vec3::X * trial.rng.vary(2.5, 2.0, 2.5) * trial.rng.sign());
    let variation = trial.variation;
    let (case, mistake, keys, feet) = match variation % CASES {
        0 => ("on foot", "riders-spared", format!("spawn = {}", place + side), side),
        1 => ("behind you on your horse", "group-spared", format!("riding = {HORSE:?}\nseat = 1"), SLOTS[1]),
        _ => ("on another horse", "riders-spared", "riding = \"mare\"".to_owned(), side + SLOTS[0]),
    };
    let (aim, question) = (SLOTS[0] - feet - Vec3::Y * 0.1, ChainQuestion::new(&mut trial.rng));
    let archer = npc("archer", &format!("{keys}\nscript = [{{ seconds = 1, fire = true, aim = {aim} }}]"));
    let mare = if variation % CASES == 2 { horse("mare", place + side, SLOTS, "") } else { String::new() };
    let mut run = start_straight(trial, &(horse_scene(place) + &mare + &archer));
    run.follow("archer/shot#1", GHOST);
    if !has_event(&run.wait(26)?, EventKind::Hit, PLAYER) {
        return Err(Failure::in_scene(mistake, format!("an archer {case} shot at your head, and you were not hit")));
    }
    // Direct questions wait until every case has been played, so that a mistake that the window can show comes first.
    if variation < CASES {
        return Ok(());
    }
    question.spares_the_chain(run.student)?;
    question.spares_nobody_else(run.student)?;
    fixed::ask(trial, |student| {
        ChainQuestion::of_every_length().try_for_each(|question| {
            question.spares_the_chain(student).and_then(|()| question.spares_nobody_else(student))
        })
    })
}

/// A direct question that is built from its answer: a chain, some bodies that are fixed to it, and some unrelated ones.
struct ChainQuestion {
    holders: Vec<Option<usize>>,
    /// From the shooter down.
    chain: Vec<usize>,
    attached: Vec<usize>,
}

impl ChainQuestion {
    fn new(rng: &mut Rng) -> Self {
        Self::of_length(LENGTHS[rng.below(LENGTHS.len())], rng)
    }

    /// The same questions on every seed, in which body 0 comes to be in all sorts of places.
    fn of_every_length() -> impl Iterator<Item = Self> {
        let mut rng = Rng::fixed();
        LENGTHS.repeat(16).into_iter().map(move |length| Self::of_length(length, &mut rng))
    }

    fn of_length(length: usize, rng: &mut Rng) -> Self {
        let mut bodies: Vec<usize> = (0..2 * length + 3).collect();
        rng.shuffle(&mut bodies);
        let (chain, attached, unrelated) = (&bodies[..length], &bodies[length..2 * length], &bodies[2 * length..]);
        let mut holders = vec![None; bodies.len()];
        let links = chain.iter().zip(&chain[1..]).chain(attached.iter().zip(chain));
        for (&body, &holder) in links {
            holders[body] = Some(holder);
        }
        holders[unrelated[0]] = Some(unrelated[1]);
        Self { holders, chain: chain.to_vec(), attached: attached.to_vec() }
    }

    fn spares_the_chain(&self, student: &Student) -> Result<(), Failure> {
        let spared = student.spared_by_shot(self.chain[0], &self.holders)?;
        let Some(link) = self.chain.iter().position(|body| !spared.contains(body)) else { return Ok(()) };
        let mistake = if link == 0 { "shoots-itself" } else { "shoots-further-down" };
        Err(self.failure(mistake, format!("you do not spare body {}", self.chain[link])))
    }

    fn spares_nobody_else(&self, student: &Student) -> Result<(), Failure> {
        let spared = student.spared_by_shot(self.chain[0], &self.holders)?;
        let Some(body) = spared.iter().find(|body| !self.chain.contains(body)) else { return Ok(()) };
        let mistake = if self.attached.contains(body) { "group-spared" } else { "riders-spared" };
        Err(self.failure(mistake, format!("you also spare body {body}")))
    }

    fn failure(&self, mistake: &str, complaint: String) -> Failure {
        let chain = &self.chain;
        Failure::direct_question(
            mistake,
            format!("that shot went well. But when the chain from a shooter down is {chain:?}, {complaint}"),
        )
    }
}
