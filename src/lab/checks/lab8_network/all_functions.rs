//! The check of all five functions together: an outage, a ferry, and two who want one horse.

use parry3d::math::Vec3;

use super::game::{Game, OTHER, Player, SETTLED, YOU, zigzag};
use super::poses::{ferry_tables, first_stray};
use super::replaying::RECOVERY;
use super::seats::{paddock, wrong_rider};
use crate::lab::kit::report::Failure;
use crate::lab::kit::trial::Trial;
use crate::sim::Input;

/// The ticks on which both press for the horse, on which the line dies, and on which it comes back.
const PRESS: u64 = SETTLED;
const OUTAGE: [u64; 2] = [PRESS + 30, PRESS + 40];

pub fn play(trial: &mut Trial) -> Result<(), Failure> {
    trial.rng.ignore_seed();
    let (place, [dead, alive]) = (trial.rng.place(), OUTAGE);
    // In an odd variation the other player is nearer, so the first stays on foot.
    let (horse, [yours, others]) = paddock(place + Vec3::new(8.0, 0.0, 8.0), 1, &mut trial.rng);
    let tables = ferry_tables(place - Vec3::X * 6.0, &mut trial.rng);
    let press = |tick| Input { r#use: tick == PRESS, ..Input::default() };
    let keys = |tick| if tick < dead - 5 { press(tick) } else { Input { jump: tick == dead, ..zigzag(tick) } };
    let you = Player::new(YOU, yours, &mut trial.rng, keys).with_outage(dead..alive);
    let other = Player::new(OTHER, others, &mut trial.rng, press);
    let last = alive + RECOVERY + 15;
    let game = Game::play(trial, place, &(tables + &horse), &[you, other], last);
    game.show_seen(trial, |frame| Some(frame.feet))?;

    let lost_jump = (!game.has_jump()).then(|| (alive, "your jump was lost with its packet".to_owned()));
    let lost_place = game.first_misprediction(alive + RECOVERY).map(|(tick, metres)| {
        (tick, format!("long after an outage, you still drew yourself {metres:.2} m from where the host had you"))
    });
    let problem = wrong_rider(&game, 1).map(|text| (dead - 5, text)).or(lost_jump).or(lost_place);
    let strayed =
        || first_stray(&game).map(|(tick, _)| (tick, "you drew the crate away from its place on the ferry".to_owned()));
    problem.or_else(strayed).map_or(Ok(()), |(tick, text)| Err(trial.fail_at(tick, "game", text)))
}
