//! The check of `moving_order`.

use std::fmt::Write;

use parry3d::math::Vec3;

use super::deck::{DECK, Deck};
use crate::lab::dice::Dice;
use crate::lab::guard::Student;
use crate::lab::report::Failure;
use crate::lab::scenery::{BARRIER, CLOSE, PASSABLE, THICKNESS, pose_of};
use crate::lab::transcript::{self, DIAGNOSIS};
use crate::lab::trial::Trial;
use crate::sim::Frame;

/// The side of a crate, in metres.
const CRATE: f32 = 0.5;

/// Long enough for a lag to climb the whole stack.
const TICKS: usize = 12;

/// How many bodies there are in the list that is asked about after the ride.
const LONG_LIST: usize = 200;

/// Crates that are lashed to each other and to the deck. They count from 1, upward.
pub struct Stack {
    /// The order in which the scene lists them, and so that of their numbers as bodies.
    listed: Vec<usize>,
}

impl Stack {
    pub fn new(dice: &mut Dice) -> Self {
        let mut listed: Vec<usize> = (1..=4 + dice.below(3)).rev().collect();
        dice.shuffle(&mut listed);
        Self { listed }
    }

    /// What a crate is lashed to, and where on that.
    fn lashing(level: usize) -> (String, Vec3) {
        match level {
            1 => (DECK.to_owned(), Vec3::new(1.5, (THICKNESS + CRATE) / 2.0, -1.0)),
            _ => (format!("crate {}", level - 1), Vec3::Y * CRATE),
        }
    }

    pub fn tables(&self) -> String {
        let mut tables = String::new();
        for &level in &self.listed {
            let ((holder, offset), colour) = (Self::lashing(level), [BARRIER, PASSABLE][level % 2]);
            let _ = writeln!(tables, "[[item]]\nname = \"crate {level}\"\nheld_by = {holder:?}\ncolor = {colour:?}");
            let _ = writeln!(tables, "size = {}\noffset = {offset}", Vec3::splat(CRATE));
        }
        tables
    }

    /// The lowest crate that is out of its place.
    pub fn laggard(&self, frame: &Frame) -> Option<String> {
        (1..=self.listed.len()).find_map(|level| {
            let ((holder, offset), name) = (Self::lashing(level), format!("crate {level}"));
            let lag = pose_of(frame, &name).translation.distance(pose_of(frame, &holder) * offset);
            (lag > CLOSE)
                .then(|| format!("{name} was {lag:.2} m behind its place on {holder}, as it moved before that did"))
        })
    }
}

pub fn order(trial: &mut Trial) -> Result<(), Failure> {
    let mut deck = Deck::sailing(&mut trial.dice);
    deck.velocity *= 4.0;
    let (stack, carriers) = (Stack::new(&mut trial.dice), long_list(&mut trial.dice));
    let mut run = trial.start(&(deck.scene(Vec3::ZERO, "") + &stack.tables()));
    run.follow(&format!("crate {}", stack.listed.len()), [CRATE / 2.0, CRATE]);
    run.wait(TICKS)?;
    if let Some(text) = stack.laggard(&run.simulation.frame()) {
        return Err(Failure::new(diagnose(run.student), text));
    }
    let Some([body, carrier]) = too_early(&run.student.moving_order(&carriers)?, &carriers) else { return Ok(()) };
    let text = format!(
        "the ride went well. But among {LONG_LIST} bodies in long chains, you move body {body} before body {carrier}, which carries it"
    );
    Err(Failure::new(diagnose(run.student), text))
}

/// Two long chains, and some bodies that share a carrier with another.
fn long_list(dice: &mut Dice) -> Vec<Option<usize>> {
    let mut bodies: Vec<usize> = (0..LONG_LIST).rev().collect();
    dice.shuffle(&mut bodies);
    let mut carriers = vec![None; LONG_LIST];
    for place in 2..LONG_LIST {
        carriers[bodies[place]] = Some(bodies[place - if place % 50 == 0 { 1 } else { 2 }]);
    }
    carriers
}

/// A body that comes before its carrier in `order`, and that carrier.
fn too_early(order: &[usize], carriers: &[Option<usize>]) -> Option<[usize; 2]> {
    order.iter().enumerate().find_map(|(place, &body)| {
        carriers[body].filter(|carrier| !order[..place].contains(carrier)).map(|carrier| [body, carrier])
    })
}

fn diagnose(student: &Student) -> &'static str {
    transcript::mark(DIAGNOSIS);
    let is_right =
        |carriers: &[Option<usize>]| student.moving_order(carriers).is_ok_and(|it| too_early(&it, carriers).is_none());
    match (is_right(&[None, Some(0)]), is_right(&[Some(1), None])) {
        (true, true) => "chain-too-long",
        (true, false) => "lag-by-one-tick",
        (false, _) => "carriers-last",
    }
}
