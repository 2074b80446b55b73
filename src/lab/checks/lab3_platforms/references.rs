//! The checks of `takes_reference` and `reference_events`.

use std::fmt::Write;
use std::sync::Arc;

use parry3d::math::Vec3;

use super::deck::{Deck, TICKS};
use crate::lab::checks::common::{FLOOR, MOVER, PASSABLE, THICKNESS, block, character};
use crate::lab::checks::fixed;
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::transcript::{self, DIAGNOSIS};
use crate::lab::kit::trial::Trial;
use crate::sim::{Command, EventKind, Frame};

/// Whether the deck offers and the character accepts, and the mistake of a wrong answer. Only the first is carried.
const CASES: [(bool, bool, &str, &str); 4] = [
    (true, true, "never-carried", "the deck offers a reference and you accept"),
    (false, true, "offer-ignored", "the deck offers no reference"),
    (true, false, "refusal-ignored", "the character accepts no reference"),
    (false, false, "both-refuse", "neither side wants a reference"),
];

pub fn consent(trial: &mut Trial) -> Result<(), Failure> {
    let case_number = trial.variation % CASES.len();
    let (offers_reference, accepts, mistake, case) = CASES[case_number];
    let deck = Deck { offers_reference, ..Deck::sailing(&mut trial.rng) };
    let mut run = trial.start(&deck.scene(Vec3::ZERO, &format!("accepts_reference = {accepts}")));
    run.wait(TICKS / 2)?;
    let outcome = match (run.simulation.frame().on, case_number == 0) {
        (Some(_), false) => format!("you were carried {:.2} m", run.feet().distance(deck.top)),
        (None, true) => format!("it went {:.2} m without you", deck.velocity.length() / 2.0),
        _ => return Ok(()),
    };
    Err(Failure::in_scene(mistake, format!("{case}, yet {outcome}")))
}

/// A walk from the shore over two decks that touch, and on to the other shore.
pub fn events(trial: &mut Trial) -> Result<(), Failure> {
    let (spawn, length) = (trial.rng.place(), trial.rng.vary(1.5, 1.0, 1.6));
    let mut decks = [("yellow deck", MOVER, 1.0), ("green deck", PASSABLE, 2.0)];
    // Their order in the scene gives them their numbers.
    trial.rng.shuffle(&mut decks);
    let size = Vec3::new(3.0, THICKNESS, length);
    let centre = |place: f32| spawn - Vec3::new(0.0, THICKNESS / 2.0, place * length);
    let mut scene = character(&format!("spawn = {spawn}"));
    scene += &(block(centre(0.0), size, FLOOR) + &block(centre(3.0), size, FLOOR));
    for (name, colour, place) in decks {
        let _ = writeln!(
            scene,
            "[[platform]]\nname = {name:?}\nsize = {size}\npath = [{}]\ncolor = {colour:?}",
            centre(place)
        );
    }

    let (mut run, mut before) = (trial.start(&scene), None);
    for _ in 0..TICKS {
        let frame = run.tick(Command::walking(Vec3::NEG_Z * 3.0 * length))?;
        if let Some(text) = wrong_events(&frame, &before) {
            return Err(Failure::in_scene(diagnose(run.student), text));
        }
        before = frame.on;
    }
    // The character is body 0, so no deck in a scene can be.
    match run.student.reference_events(Some(0), None)? {
        (Some(0), None) => fixed::ask(trial, ask_about_any_body),
        events => Err(Failure::direct_question(
            "events-wrong",
            format!("the walk went well, but on letting go of body 0 you told {events:?}"),
        )),
    }
}

fn ask_about_any_body(student: &Student) -> Result<(), Failure> {
    for (place, &number) in fixed::NUMBERS.iter().enumerate() {
        let body = Some(number);
        let others = fixed::NUMBERS[..place].iter().copied().map(Some).chain([None]);
        let changes = others.flat_map(|other| [(body, other), (other, body)]).map(|change| (change, change));
        let stories = changes.chain([body, None].map(|same| ((same, same), (None, None))));
        let complaint = fixed::first_complaint(stories, |((held, wanted), events)| {
            let told = student.reference_events(held, wanted)?;
            Ok((told != events)
                .then(|| format!("when a reference goes from {held:?} to {wanted:?}, you tell {told:?}")))
        });
        fixed::judge(if number <= 2 { "events-wrong" } else { fixed::BOUND }, complaint)?;
    }
    Ok(())
}

/// Describes the error, unless the events alone tell what the character is on, and none of them is needless.
pub fn wrong_events(frame: &Frame, before: &Option<Arc<str>>) -> Option<String> {
    let (mut believed, mut told, mut makes_sense) = (before.clone(), Vec::new(), true);
    for event in frame.events.iter().filter(|event| event.is_players()) {
        let (verb, from, to) = match event.kind {
            EventKind::Detached => ("let go of", event.other.clone(), None),
            EventKind::Attached => ("took hold of", None, event.other.clone()),
            _ => continue,
        };
        makes_sense &= std::mem::replace(&mut believed, to) == from && frame.on != *before;
        told.push(format!("{verb} the {}", event.other.as_deref().unwrap_or_default()));
    }
    let [from, to] = [before, &frame.on].map(|deck| deck.as_deref().unwrap_or("shore"));
    let did = if from == to { format!("stayed on the {to}") } else { format!("stepped from the {from} to the {to}") };
    let told = if told.is_empty() { "nothing".to_owned() } else { format!("that you {}", told.join(" and ")) };
    (!makes_sense || believed != frame.on).then(|| format!("you {did}, and the events said {told}"))
}

fn diagnose(student: &Student) -> &'static str {
    transcript::mark(DIAGNOSIS);
    let ask = |held, wanted| student.reference_events(held, wanted).unwrap_or_default();
    match (ask(None, Some(1)), ask(Some(1), Some(1)), ask(Some(1), Some(2)), ask(Some(1), None)) {
        ((Some(_), None), ..) => "events-swapped",
        ((None, None), ..) => "start-untold",
        (_, going_on, ..) if going_on != (None, None) => "events-every-tick",
        (.., (None, None)) => "end-untold",
        (_, _, (None, _) | (_, None), _) => "transfer-missed",
        _ => "events-wrong",
    }
}
