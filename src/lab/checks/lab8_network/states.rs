//! The checks of `states_around`.

use std::ops::Range;

use parry3d::math::Vec3;

use super::game::{Game, OTHER, Player, SETTLED, YOU, idle, tick_length};
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::transcript::{self, DIAGNOSIS};
use crate::lab::kit::trial::Trial;
use crate::net::rules::Between;
use crate::sim::Input;

/// The other player's speed, in m/s.
const SPEED: f32 = 3.0;

/// One tick's move may be off by this fraction, since a client keeps adjusting its clock.
const UNEVEN: f32 = 0.3;

/// A moment may be off by this many ticks.
const SAME_MOMENT: f64 = 0.001;

/// The tick that a game reaches after months, where an `f32` no longer tells neighbours apart.
const LATE: u64 = 1 << 36;

pub fn between(trial: &mut Trial) -> Result<(), Failure> {
    let game = watch_a_walk(trial, 3 * SETTLED, 0..0)?;
    if let Some((tick, text)) = first_jerk(&game, SETTLED + 15) {
        return Err(trial.fail_at(tick, diagnose(&trial.student), text));
    }
    let long: Vec<u64> = (0..3000).map(|index| 5 + index * 3).collect();
    let questions: [(&[u64], &[f64]); 5] = [
        (&[10, 13, 16, 25, 26], &[11.5, 12.992, 13.0, 15.25, 22.0, 25.5]),
        (&[10, 13, 13, 16], &[11.0, 13.0, 14.0]),
        (&[0, 4_000_000], &[1_000_000.0]),
        (&long, &[6.0, 4000.5, 9000.0]),
        (&[LATE, LATE + 3, LATE + 6], &[LATE as f64 + 1.5, LATE as f64 + 4.0]),
    ];
    ask(&trial.student, &questions)
}

pub fn ends(trial: &mut Trial) -> Result<(), Failure> {
    let game = watch_a_walk(trial, 3 * SETTLED, 2 * SETTLED..u64::MAX)?;
    let drawn: Vec<_> =
        game.seen_from(SETTLED).iter().filter_map(|it| Some((it.tick, it.body(OTHER)?.position))).collect();
    let stride = SPEED * tick_length();
    if let Some(pair) = drawn.windows(2).find(|pair| pair[1].1.x < pair[0].1.x - stride) {
        let text = format!(
            "the states stopped coming, and you drew the other player {:.2} m back along its way",
            pair[0].1.x - pair[1].1.x
        );
        return Err(trial.fail_at(pair[1].0, diagnose(&trial.student), text));
    }
    let moments = [0.0, 9.5, 10.0, 16.0, 16.5, 1e9, f64::INFINITY];
    ask(&trial.student, &[(&[10, 13, 16], &moments), (&[13], &moments), (&[10, 10, 16, 16], &moments)])
}

/// Another player walks along +X up to the tick `last`. The watcher's line is dead during the `outage`.
pub fn watch_a_walk(trial: &mut Trial, last: u64, outage: Range<u64>) -> Result<Game, Failure> {
    let place = trial.rng.place();
    let you = Player::new(YOU, place + Vec3::Z * 3.0, &mut trial.rng, idle).with_outage(outage);
    let other = Player::new(OTHER, place, &mut trial.rng, |_| Input::walking(Vec3::X * SPEED));
    let game = Game::play(trial, place, "", &[you, other], last);
    game.show_seen(trial, |frame| Some(frame.body(OTHER)?.position))?;
    Ok(game)
}

/// The first tick from `first` on at which the other player was not drawn one even stride farther on.
pub fn first_jerk(game: &Game, first: u64) -> Option<(u64, String)> {
    game.seen_from(first).windows(2).find_map(|pair| {
        let moved = pair[1].body(OTHER)?.position.distance(pair[0].body(OTHER)?.position);
        let stride = game.truth(first, OTHER)?.velocity.length() * tick_length();
        let text = format!(
            "the other player goes {stride:.3} m in every tick, and in this one you drew it going {moved:.3} m"
        );
        ((moved / stride - 1.0).abs() > UNEVEN).then_some((pair[1].tick, text))
    })
}

fn ask(student: &Student, questions: &[(&[u64], &[f64])]) -> Result<(), Failure> {
    for (ticks, moment) in questions.iter().flat_map(|&(ticks, moments)| moments.iter().map(move |&it| (ticks, it))) {
        let listed = if ticks.len() < 9 { format!("the ticks {ticks:?}") } else { format!("{} states", ticks.len()) };
        let lead = format!("the walk went well. But for {listed} and the moment {moment}");
        let answer = student
            .states_around(ticks, moment)
            .map_err(|fault| Failure { text: format!("{lead}, {}", fault.text), ..fault.into_direct_question() })?;
        if !is_right(ticks, moment, answer) {
            let text = format!("{lead}, you give {answer:?}, which stands for the moment {}", moment_of(ticks, answer));
            return Err(Failure::direct_question(diagnose(student), text));
        }
    }
    Ok(())
}

fn moment_of(ticks: &[u64], Between { from, to, fraction }: Between) -> f64 {
    ticks[from] as f64 + (ticks[to] - ticks[from]) as f64 * f64::from(fraction)
}

/// At the very tick of a state there are several right answers, so this asks which moment the answer stands for.
fn is_right(ticks: &[u64], moment: f64, answer @ Between { from, to, .. }: Between) -> bool {
    let gap = (ticks[to] - ticks[from]) as f64;
    let held = moment.clamp(ticks[0] as f64, ticks[ticks.len() - 1] as f64);
    let skips_none = ticks[from..=to].iter().all(|tick| [ticks[from], ticks[to]].contains(tick));
    skips_none && (moment_of(ticks, answer) - held).abs() <= SAME_MOMENT * gap.max(1.0)
}

fn diagnose(student: &Student) -> &'static str {
    transcript::mark(DIAGNOSIS);
    let gets = |ticks: &[u64], moment| student.states_around(ticks, moment).is_ok_and(|it| is_right(ticks, moment, it));
    let plain = student.states_around(&[10, 13, 16, 19], 14.0);
    match plain {
        Ok(Between { from: 1, to: 2, fraction }) if (fraction - 2.0 / 3.0).abs() < 0.01 => "fraction-reversed",
        Ok(Between { from: 1, to: 2, fraction }) if fraction == 0.0 || fraction == 1.0 => "fraction-rounded",
        Ok(Between { from: 1, to: 2, .. }) if !gets(&[10, 13, 16, 19], 14.0) => "fraction-wrong",
        _ if !gets(&[10, 13, 16, 19], 14.0) => "wrong-pair",
        _ if !gets(&[10, 13], 11.5) => "fraction-rounded",
        _ if !gets(&[10, 13, 25], 22.0) => "gap-assumed",
        _ if !gets(&[10, 13, 16], 20.0) || !gets(&[10, 13, 16], 2.0) => "wrong-end",
        _ if [10.0, 13.0, 16.0].iter().any(|&moment| !gets(&[10, 13, 16], moment)) => "moment-on-a-tick",
        _ if !gets(&[LATE, LATE + 3], LATE as f64 + 1.5) => "ticks-as-f32",
        _ => "wrong-pair",
    }
}
