//! The checks of `inputs_to_replay`.

use std::ops::Range;

use parry3d::math::Vec3;

use super::game::{Game, Player, SETTLED, YOU, format_ticks, inputs_for, zigzag};
use crate::lab::checks::common::character;
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::transcript::{self, DIAGNOSIS};
use crate::lab::kit::trial::Trial;
use crate::level::Level;
use crate::net::rules::{TickInput, WalkerSnapshot};
use crate::sim::{BodyId, Command, Simulation, TickRate};

/// By this many ticks after an outage, the host's word on it has arrived, at any lag that a check has.
pub const RECOVERY: u64 = 35;

/// The ticks of the inputs in each direct question, and the tick that the host has confirmed.
const QUESTIONS: [(Range<u64>, u64); 6] =
    [(11..17, 13), (11..17, 10), (11..17, 16), (0..0, 5), (1..5000, 7), ((1 << 40) - 4..(1 << 40) + 9, (1 << 40) + 3)];

/// The player turns while the line is dead, so the host walks it on the old way.
pub fn replay(trial: &mut Trial) -> Result<(), Failure> {
    let (place, start) = (trial.rng.place(), SETTLED + trial.rng.below(10) as u64);
    let (outage, mended) = (start..start + 14, start + 14 + RECOVERY);
    let you = Player::new(YOU, place, &mut trial.rng, zigzag).with_outage(outage);
    let game = Game::play(trial, place, "", &[you], mended + 20);
    game.show_seen(trial, |frame| Some(frame.feet))?;
    let asked = ask(&trial.student);
    if let Some((tick, metres)) = game.first_misprediction(mended) {
        let cause = asked.err().map(|question| format!(". For one thing, {}", question.text)).unwrap_or_default();
        let text = format!(
            "long after the host had corrected you, you still drew yourself {metres:.2} m from where it had you{cause}"
        );
        return Err(trial.fail_at(tick, diagnose(&trial.student), text));
    }
    asked.map_err(|question| Failure { text: format!("the walk went well. But {}", question.text), ..question })
}

fn ask(student: &Student) -> Result<(), Failure> {
    let [confirmed, wrong] = snapshots();
    for ((ticks, tick), predicted) in QUESTIONS.into_iter().flat_map(|it| [(it.clone(), Some(&wrong)), (it, None)]) {
        let (inputs, wanted) = (inputs_for(ticks.clone()), inputs_for(ticks.start.max(tick + 1)..ticks.end));
        let answer =
            student.inputs_to_replay(&inputs, tick, predicted, &confirmed).map_err(Failure::into_direct_question)?;
        if answer.as_ref() != Some(&wanted) {
            let prediction = if predicted.is_some() { "a wrong prediction" } else { "no prediction" };
            let [inputs, wanted] = [inputs, wanted].map(|it| format_ticks(&it));
            let given = answer.map_or("`None`".to_owned(), |it| format_ticks(&it));
            let text = format!(
                "with {inputs}, and {prediction} for tick {tick}, you give {given}. The client must go back, and replay {wanted}"
            );
            return Err(Failure::direct_question(diagnose(student), text));
        }
    }
    Ok(())
}

/// On a line that loses nothing, every prediction is right.
pub fn calm(trial: &mut Trial) -> Result<(), Failure> {
    let (place, last) = (trial.rng.place(), 2 * SETTLED);
    let you = Player::new(YOU, place, &mut trial.rng, zigzag);
    let game = Game::play(trial, place, "", &[you], last);
    game.show_seen(trial, |frame| Some(frame.feet))?;
    if game.corrections > 0 {
        let text =
            format!("every prediction was right, and you went back to the host's state {} times", game.corrections);
        return Err(trial.fail_at(last, diagnose(&trial.student), text));
    }
    // Never going back would pass the scene too.
    let [confirmed, wrong] = snapshots();
    if trial.student.inputs_to_replay(&inputs_for(11..17), 13, Some(&wrong), &confirmed)?.is_none() {
        let text = "the walk went well. But you leave a wrong prediction alone too".to_owned();
        return Err(Failure::direct_question(diagnose(&trial.student), text));
    }
    Ok(())
}

/// Two snapshots of one walker on one tick, after different walks.
fn snapshots() -> [WalkerSnapshot; 2] {
    let level = Level::from_toml("check", &character("spawn = [0, 0, 0]")).expect("a check writes a valid scene");
    [Vec3::ZERO, Vec3::X].map(|walk| {
        let mut simulation = Simulation::new(&level, TickRate::default()).expect("the scene has a spawn");
        simulation.step(&Command::walking(walk));
        simulation.snapshot_of(BodyId::PLAYER).expect("the player is a walker")
    })
}

fn diagnose(student: &Student) -> &'static str {
    transcript::mark(DIAGNOSIS);
    let [confirmed, wrong] = snapshots();
    let answer = |ticks, tick, predicted| -> Option<Vec<TickInput>> {
        student.inputs_to_replay(&inputs_for(ticks), tick, predicted, &confirmed).unwrap_or_default()
    };
    let (if_wrong, if_right) = (answer(11..17, 13, Some(&wrong)), answer(11..17, 13, Some(&confirmed)));
    let replays = |ticks| if_wrong == Some(inputs_for(ticks));
    match () {
        () if if_wrong.is_none() && if_right.is_some() => "test-reversed",
        () if if_wrong.is_none() => "never-corrected",
        () if replays(0..0) => "no-replay",
        () if replays(13..17) => "tick-played-twice",
        () if replays(11..17) => "replays-everything",
        () if !replays(14..17) => "replay-wrong",
        () if if_right.is_some() => "always-corrected",
        () if answer(11..17, 13, None).is_none() => "missing-trusted",
        () if answer(11..17, 16, None).is_none() => "empty-replay-dropped",
        () if answer(1..5000, 7, None) != Some(inputs_for(8..5000)) => "replay-limited",
        () => "replay-wrong",
    }
}
