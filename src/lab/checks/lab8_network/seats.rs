//! The checks of `settle_seat`.

use parry3d::math::Vec3;

use super::game::{Game, OTHER, Player, SETTLED, YOU};
use crate::lab::checks::common::{character, floor, npc};
use crate::lab::checks::fixed::MANY;
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::rng::Rng;
use crate::lab::kit::transcript::{self, DIAGNOSIS};
use crate::lab::kit::trial::Trial;
use crate::net::rules::SeatRequest;
use crate::sim::{Command, Input};

/// How far the two players stand from the horse, in metres.
const NEAR: f32 = 1.2;
const FAR: f32 = 1.7;

/// A request's tick and distance.
type Request = (u64, f32);

pub fn nearest(trial: &mut Trial) -> Result<(), Failure> {
    race_for_the_horse(trial)?;
    // The winner is first in each list.
    let lists: [&[Request]; 3] = [&[(8, 1.2), (8, 1.25), (8, 1.9)], &[(8, 3e7), (8, 4e7)], &[(8, 0.0), (8, 0.000_01)]];
    lists.iter().try_for_each(|requests| ask_in_every_order(&trial.student, requests))?;
    ask(&trial.student, &[(8, 2.0), (8, 1.0), (8, 1.0), (8, 1.0)], Some(1))
}

pub fn earliest(trial: &mut Trial) -> Result<(), Failure> {
    race_for_the_horse(trial)?;
    let late = 1 << 40;
    let crowd: Vec<Request> = (0..64).map(|index| (9 + index % 3, 1.0 + index as f32)).collect();
    let lists: [&[Request]; 6] = [
        &[(7, 2.0)],
        &[(7, 2.0), (8, 1.0)],
        &[(0, 1.5), (0, 1.6), (1, 0.5), (2, 0.1)],
        &[(7, 3e7), (8, 0.0)],
        &[(late, 2.0), (late + 1, 1.0)],
        &crowd,
    ];
    lists.iter().try_for_each(|requests| ask_in_every_order(&trial.student, requests))?;
    let long_queue: Vec<Request> = (0..MANY as u64).rev().map(|tick| (tick, 1.0)).collect();
    ask(&trial.student, &long_queue, Some(MANY - 1))?;
    ask(&trial.student, &[], None)
}

/// How far the two players stand from the horse. The first is nearer in every other variation.
fn distances(variation: usize) -> [f32; 2] {
    if variation.is_multiple_of(2) { [NEAR, FAR] } else { [FAR, NEAR] }
}

/// A horse with one saddle at `place`, and the spawns of two who want it.
pub fn paddock(place: Vec3, variation: usize, rng: &mut Rng) -> (String, [Vec3; 2]) {
    let horse = format!(
        "[[mount]]\nname = \"horse\"\nspawn = {place}\nradius = 0.6\nheight = 2\nslots = [[0, 0.75, 0]]\ncontroller = \"rapier\"\n"
    );
    let [yours, others] = distances(variation);
    let side = Vec3::X * rng.sign();
    (horse, [place + side * yours, place - side * others])
}

/// Who sits on the horse at the end, if that is not the nearer player alone.
pub fn wrong_rider(game: &Game, variation: usize) -> Option<String> {
    let last = &game.host.last()?.frame;
    let rides = |name| last.body(name).is_some_and(|body| body.seat.is_some());
    let [yours, others] = distances(variation);
    let rider = if rides(YOU) {
        "you"
    } else if rides(OTHER) {
        "the other"
    } else {
        "nobody"
    };
    let text = format!(
        "you were {yours} m from the horse and another player {others} m. Both pressed on one tick, and {rider} got on"
    );
    ([rides(YOU), rides(OTHER)] != [yours < others, others < yours]).then_some(text)
}

fn race_for_the_horse(trial: &mut Trial) -> Result<(), Failure> {
    let (place, last) = (trial.rng.place(), SETTLED + 10);
    let (horse, [yours, others]) = paddock(place, trial.variation, &mut trial.rng);
    let keys = |tick| Input { r#use: tick == SETTLED, ..Input::default() };
    let players = [Player::new(YOU, yours, &mut trial.rng, keys), Player::new(OTHER, others, &mut trial.rng, keys)];
    let game = Game::play(trial, place, &horse, &players, last);

    // The replay has no host, so only the one who got the seat presses the key.
    let [has_won, has_lost] = [YOU, OTHER].map(|name| game.truth(last, name).is_some_and(|it| it.seat.is_some()));
    let script = format!("script = [{{ seconds = 0.5 }}, {{ seconds = 1, use = {has_lost} }}]");
    let rival = npc(OTHER, &format!("spawn = {others}\n{script}"));
    let mut run = trial.start(&(character(&format!("spawn = {yours}")) + &floor(place, 20.0) + &horse + &rival));
    run.wait(SETTLED as usize - 1)?;
    run.play(Command { r#use: has_won, ..Command::default() }, 11)?;
    wrong_rider(&game, trial.variation).map_or(Ok(()), |text| Err(trial.fail_at(last, diagnose(&trial.student), text)))
}

fn ask_in_every_order(student: &Student, winner_first: &[Request]) -> Result<(), Failure> {
    let mut requests = winner_first.to_vec();
    for winner in 0..requests.len() {
        ask(student, &requests, Some(winner))?;
        requests.rotate_right(1);
    }
    Ok(())
}

fn ask(student: &Student, requests: &[Request], winner: Option<usize>) -> Result<(), Failure> {
    let answer = settle(student, requests).map_err(Failure::into_direct_question)?;
    if answer == winner {
        return Ok(());
    }
    let listed = if requests.len() < 9 {
        format!("the (tick, distance) pairs {requests:?}")
    } else {
        format!("{} requests", requests.len())
    };
    let text = format!("the ride went well. But for {listed} you give {answer:?}, and not {winner:?}");
    Err(Failure::direct_question(diagnose(student), text))
}

fn settle(student: &Student, requests: &[Request]) -> Result<Option<usize>, Failure> {
    student.settle_seat(&Vec::from_iter(
        requests.iter().map(|&(pressed_on, distance)| SeatRequest { pressed_on, distance }),
    ))
}

fn diagnose(student: &Student) -> &'static str {
    transcript::mark(DIAGNOSIS);
    let gives = |requests: &[Request], winner| settle(student, requests) == Ok(Some(winner));
    let prefers = |better: Request, worse: Request| gives(&[better, worse], 0) && gives(&[worse, better], 1);
    match () {
        () if !gives(&[(7, 1.0)], 0) => "nobody-wins",
        () if !prefers((8, 1.0), (8, 2.0)) => "distance-ignored",
        () if !prefers((7, 2.0), (8, 1.0)) || !prefers((7, 1.0), (8, 2.0)) => "nearest-first",
        () if !gives(&[(8, 1.0), (8, 1.0)], 0) => "tie-to-the-last",
        () if !prefers((1 << 40, 2.0), ((1 << 40) + 1, 1.0)) || !prefers((7, 3e7), (8, 0.0)) => "made-up-bound",
        () if !prefers((8, 3e7), (8, 4e7)) => "made-up-bound",
        () => "seat-wrong",
    }
}
