//! The checks of `spared_by_shot`.

use parry3d::math::Vec3;

use super::paddock::{HORSE, SLOTS, befell, horse, npc, paddock, start_straight};
use crate::lab::dice::Dice;
use crate::lab::guard::Student;
use crate::lab::report::Failure;
use crate::lab::trial::Trial;
use crate::level::PLAYER;
use crate::sim::{Command, EventKind};

/// The radius and the height of a shot's ghost, in metres.
const GHOST: [f32; 2] = [0.15, 0.3];

/// How many places the archer shoots from.
const STORIES: usize = 3;

/// A shot at the ground under the horse.
pub fn own_shot(trial: &mut Trial) -> Result<(), Failure> {
    let (place, aim) = (trial.dice.place(), Vec3::new(trial.dice.vary(0.2, -0.2, 0.2), -1.0, 0.0));
    let melee = Melee::new(&mut trial.dice);
    let mut run = start_straight(trial, &paddock(place));
    run.follow("player/shot#1", GHOST);
    let events = run.play(Command { fire: true, aim: Some(aim), ..Command::default() }, 15)?;
    for (name, whom, mistake) in [(PLAYER, "yourself", "shoots-itself"), (HORSE, "your horse", "shoots-own-mount")] {
        if befell(&events, EventKind::Hit, name) {
            return Err(Failure::new(mistake, format!("you fired at the ground, and hit {whom}")));
        }
    }
    melee.spares_the_chain(run.student)
}

/// An archer shoots at the character's head: from the ground, from the slot behind it, or from another horse.
pub fn arrows(trial: &mut Trial) -> Result<(), Failure> {
    let (place, side) = (trial.dice.place(), Vec3::X * trial.dice.vary(2.5, 2.0, 2.5) * trial.dice.sign());
    let variation = trial.variation;
    let (story, mistake, keys, feet) = match variation % STORIES {
        0 => ("on foot", "riders-spared", format!("spawn = {}", place + side), side),
        1 => ("behind you on your horse", "group-spared", format!("riding = {HORSE:?}\nseat = 1"), SLOTS[1]),
        _ => ("on another horse", "riders-spared", "riding = \"mare\"".to_owned(), side + SLOTS[0]),
    };
    let (aim, melee) = (SLOTS[0] - feet - Vec3::Y * 0.1, Melee::new(&mut trial.dice));
    let archer = npc("archer", &format!("{keys}\nscript = [{{ seconds = 1, fire = true, aim = {aim} }}]"));
    let mare = if variation % STORIES == 2 { horse("mare", place + side, SLOTS, "") } else { String::new() };
    let mut run = start_straight(trial, &(paddock(place) + &mare + &archer));
    run.follow("archer/shot#1", GHOST);
    if !befell(&run.wait(26)?, EventKind::Hit, PLAYER) {
        return Err(Failure::new(mistake, format!("an archer {story} shot at your head, and you were not hit")));
    }
    // What the window can show comes before what it cannot.
    if variation < STORIES {
        return Ok(());
    }
    melee.spares_the_chain(run.student)?;
    melee.spares_nobody_else(run.student)
}

/// A question that is made from its answer: a chain, some bodies that are fixed to it, and some strangers.
struct Melee {
    holders: Vec<Option<usize>>,
    /// From the shooter down.
    chain: Vec<usize>,
    fellows: Vec<usize>,
}

impl Melee {
    fn new(dice: &mut Dice) -> Self {
        let length = [3, 1, 2, 5, 12][dice.below(5)];
        let mut bodies: Vec<usize> = (0..2 * length + 3).collect();
        dice.shuffle(&mut bodies);
        let (chain, fellows, strangers) = (&bodies[..length], &bodies[length..2 * length], &bodies[2 * length..]);
        let mut holders = vec![None; bodies.len()];
        let links = chain.iter().zip(&chain[1..]).chain(fellows.iter().zip(chain));
        links.for_each(|(&body, &holder)| holders[body] = Some(holder));
        holders[strangers[0]] = Some(strangers[1]);
        Self { holders, chain: chain.to_vec(), fellows: fellows.to_vec() }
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
        let mistake = if self.fellows.contains(body) { "group-spared" } else { "riders-spared" };
        Err(self.failure(mistake, format!("you also spare body {body}")))
    }

    fn failure(&self, mistake: &str, complaint: String) -> Failure {
        let chain = &self.chain;
        Failure::new(
            mistake,
            format!("that shot went well. But when the chain from a shooter down is {chain:?}, {complaint}"),
        )
    }
}
