//! The checks of `inputs_to_send`.

use std::ops::Range;

use parry3d::math::Vec3;

use super::game::{Game, Player, SETTLED, YOU, format_ticks, inputs_for};
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::transcript::{self, DIAGNOSIS};
use crate::lab::kit::trial::Trial;
use crate::sim::Input;

/// The ticks of the inputs in each direct question, and what the host has acknowledged.
const QUESTIONS: [(Range<u64>, u64); 8] = [
    (11..17, 13),
    (11..17, 10),
    (11..17, 16),
    (11..17, 3),
    (11..17, 40),
    (0..0, 0),
    (1..5000, 7),
    ((1 << 40) - 4..(1 << 40) + 9, (1 << 40) + 3),
];

pub fn lost(trial: &mut Trial) -> Result<(), Failure> {
    jump_in_an_outage(trial)?;
    ask(&trial.student, |sent, wanted| sent.end == wanted.end && sent.start <= wanted.start || wanted.is_empty())
}

pub fn thrift(trial: &mut Trial) -> Result<(), Failure> {
    jump_in_an_outage(trial)?;
    ask(&trial.student, |sent, wanted| sent.is_empty() || (sent.start >= wanted.start && !wanted.is_empty()))
}

/// Presses jump just as the line goes dead for some ticks. The host takes a press that comes late.
fn jump_in_an_outage(trial: &mut Trial) -> Result<(), Failure> {
    let (place, pressed) = (trial.rng.place(), SETTLED + trial.rng.below(10) as u64);
    let (outage, last) = (pressed..pressed + 10, pressed + 35);
    let keys = |tick| Input { jump: tick == pressed, ..Input::walking(Vec3::NEG_Z * 2.0) };
    let you = Player::new(YOU, place, &mut trial.rng, keys).with_outage(outage.clone());
    let game = Game::play(trial, place, "", &[you], last);
    game.show_host(trial)?;
    if game.has_jump() {
        return Ok(());
    }
    let text = format!(
        "you pressed jump on tick {pressed}, and the packets of ticks {pressed} to {} were lost. On the host you never jumped",
        outage.end - 1
    );
    Err(trial.fail_at(last, diagnose(&trial.student), text))
}

/// `is_right` gets the ticks that were sent, and those that the host lacks.
fn ask(student: &Student, is_right: fn(Range<u64>, Range<u64>) -> bool) -> Result<(), Failure> {
    for (ticks, acknowledged) in QUESTIONS {
        let (inputs, wanted) = (inputs_for(ticks.clone()), ticks.start.max(acknowledged + 1)..ticks.end);
        let sent = student.inputs_to_send(&inputs, acknowledged).map_err(Failure::into_direct_question)?;
        let sent_ticks = sent.first().map_or(0..0, |first| first.tick..first.tick + sent.len() as u64);
        if !is_right(sent_ticks, wanted.clone()) {
            let text = format!(
                "the jump went well. But with {}, and tick {acknowledged} acknowledged, you send {}, and not {}",
                format_ticks(&inputs),
                format_ticks(&sent),
                format_ticks(&inputs_for(wanted))
            );
            return Err(Failure::direct_question(diagnose(student), text));
        }
    }
    Ok(())
}

fn diagnose(student: &Student) -> &'static str {
    transcript::mark(DIAGNOSIS);
    let sends =
        |ticks, acknowledged, sent| student.inputs_to_send(&inputs_for(ticks), acknowledged) == Ok(inputs_for(sent));
    match () {
        () if sends(11..17, 13, 11..17) => "sends-everything",
        () if sends(11..17, 13, 13..17) => "acknowledged-again",
        () if sends(11..17, 13, 16..17) => "newest-only",
        () if sends(11..17, 13, 11..14) || sends(11..17, 13, 11..13) => "sends-the-old",
        () if sends(11..17, 13, 14..17) && !sends(1..5000, 7, 8..5000) => "send-limited",
        () => "send-wrong",
    }
}
