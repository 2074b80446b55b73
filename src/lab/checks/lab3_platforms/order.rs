//! The check of `moving_order`.

use std::fmt::Write;

use parry3d::math::Vec3;

use super::deck::{DECK, Deck};
use crate::lab::checks::common::{BARRIER, PASSABLE, SAME_PLACE, THICKNESS, pose_of};
use crate::lab::checks::fixed::{self, Complaint};
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::rng::Rng;
use crate::lab::kit::transcript::{self, DIAGNOSIS};
use crate::lab::kit::trial::Trial;
use crate::sim::Frame;

/// The side of a crate, in metres.
const CRATE: f32 = 0.5;

/// Long enough for a lag to climb the whole stack.
const TICKS: usize = 12;

/// How many bodies there are in the list that is asked about after the ride.
const LONG_LIST: usize = 200;

/// Crates that are attached to each other and to the deck. They count from 1, upward.
pub struct Stack {
    /// The order in which the scene lists them, and so that of their numbers as bodies.
    listed: Vec<usize>,
}

impl Stack {
    pub fn new(rng: &mut Rng) -> Self {
        let mut listed: Vec<usize> = (1..=4 + rng.below(3)).rev().collect();
        rng.shuffle(&mut listed);
        Self { listed }
    }

    /// What a crate is attached to, and its offset from that.
    fn attachment(layer: usize) -> (String, Vec3) {
        match layer {
            1 => (DECK.to_owned(), Vec3::new(1.5, (THICKNESS + CRATE) / 2.0, -1.0)),
            _ => (format!("crate {}", layer - 1), Vec3::Y * CRATE),
        }
    }

    pub fn tables(&self) -> String {
        let mut tables = String::new();
        for &layer in &self.listed {
            let ((holder, offset), colour) = (Self::attachment(layer), [BARRIER, PASSABLE][layer % 2]);
            let _ = writeln!(tables, "[[item]]\nname = \"crate {layer}\"\nheld_by = {holder:?}\ncolor = {colour:?}");
            let _ = writeln!(tables, "size = {}\noffset = {offset}", Vec3::splat(CRATE));
        }
        tables
    }

    /// The lowest crate that is out of its place.
    pub fn first_lagging(&self, frame: &Frame) -> Option<String> {
        (1..=self.listed.len()).find_map(|layer| {
            let ((holder, offset), name) = (Self::attachment(layer), format!("crate {layer}"));
            let lag = pose_of(frame, &name).translation.distance(pose_of(frame, &holder) * offset);
            (lag > SAME_PLACE)
                .then(|| format!("{name} was {lag:.2} m behind its place on {holder}, as it moved before that did"))
        })
    }
}

pub fn order(trial: &mut Trial) -> Result<(), Failure> {
    let mut deck = Deck::sailing(&mut trial.rng);
    deck.velocity *= 4.0;
    let (stack, carriers) = (Stack::new(&mut trial.rng), long_list(&mut trial.rng));
    let mut run = trial.start(&(deck.scene(Vec3::ZERO, "") + &stack.tables()));
    run.follow(&format!("crate {}", stack.listed.len()), [CRATE / 2.0, CRATE]);
    run.wait(TICKS)?;
    if let Some(text) = stack.first_lagging(&run.simulation.frame()) {
        return Err(Failure::in_scene(diagnose(run.student), text));
    }
    let Some([body, carrier]) = too_early(&run.student.moving_order(&carriers)?, &carriers) else {
        return fixed::ask(trial, ask_about_single_chains);
    };
    let text = format!(
        "the ride went well. But among {LONG_LIST} bodies in long chains, you move body {body} before body {carrier}, which carries it"
    );
    Err(Failure::direct_question(diagnose(run.student), text))
}

fn ask_about_single_chains(student: &Student) -> Result<(), Failure> {
    let ask = |bottom_first: Vec<usize>| -> Complaint {
        // The last body is in no chain, so no other leads to it.
        let mut carriers = vec![None; bottom_first.len() + 1];
        for pair in bottom_first.windows(2) {
            carriers[pair[1]] = Some(pair[0]);
        }
        Ok(too_early(&student.moving_order(&carriers)?, &carriers).map(|[body, carrier]| {
            format!(
                "in a chain of {}, you move body {body} before body {carrier}, which carries it",
                bottom_first.len()
            )
        }))
    };
    fixed::judge(fixed::BOUND, ask((0..LONG_LIST).rev().collect()))?;
    // Only the top of this chain is out of order, since a right answer may go over all bodies for each such link.
    let top = fixed::MANY - 4;
    fixed::judge(fixed::BOUND, ask((1..top).chain((top..fixed::MANY).rev()).chain([0]).collect()))
}

/// Two long chains, and some bodies that share a carrier with another.
fn long_list(rng: &mut Rng) -> Vec<Option<usize>> {
    let mut bodies: Vec<usize> = (0..LONG_LIST).rev().collect();
    rng.shuffle(&mut bodies);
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
        (true, true) if is_right(&[Some(1), Some(2), Some(3), Some(4), Some(5), Some(6), Some(7), None]) => {
            fixed::BOUND
        }
        (true, true) => "chain-too-long",
        (true, false) => "lag-by-one-tick",
        (false, _) => "carriers-last",
    }
}
