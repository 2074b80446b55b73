//! The checks of `handles`.

use parry3d::math::Vec3;

use super::scene::{
    BLUE, CritterScene, FIRST_DIRECT_QUESTION, RED, SAME_VELOCITY, follow, health_of, straight_back, velocity_of,
};
use crate::lab::checks::fixed;
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::rng::Rng;
use crate::lab::kit::transcript::{self, DIAGNOSIS};
use crate::lab::kit::trial::Trial;
use crate::sim::critters::Kind;

/// A critter's priority and its rank.
type PriorityAndRank = (u32, usize);

/// What two critters say, when the first is the one that should handle their contact.
const FIRST_ONLY: [bool; 2] = [true, false];
const SECOND_ONLY: [bool; 2] = [false, true];
const BOTH: [bool; 2] = [true, true];

pub fn once(trial: &mut Trial) -> Result<(), Failure> {
    let (radius, speed) = (0.3, trial.rng.vary(2.0, 1.5, 3.0));
    let (way, mut scene) = (Vec3::X * trial.rng.sign(), CritterScene::new(&mut trial.rng));
    let start = way * (radius + speed / 2.0);
    scene.add("blue", radius, -start, way * speed, &[BLUE]);
    scene.add("red", radius, start, -way * speed, &[RED]);
    let priority = trial.rng.below(600) as u32;
    let [low, high] = two_ranks(&mut trial.rng).map(|rank| (priority, rank));
    let asks_directly = trial.variation >= FIRST_DIRECT_QUESTION;

    // A placeholder that is right only for two balls of 1 kg that meet head on.
    trial.placeholders.rules.bounce = |velocity, _, _, _, _| -velocity;
    let mut run = trial.start(&scene.toml);
    follow(&mut run, "red", radius);
    run.wait(55)?;
    let (closing, parting) = (2.0 * speed, (velocity_of(&run, "red") - velocity_of(&run, "blue")).dot(way));
    if parting < 0.0 {
        let text = "two balls passed through each other, as neither said that it handles their contact";
        return Err(Failure::in_scene("handled-by-nobody", text.to_owned()));
    } else if parting > closing + SAME_VELOCITY {
        let text = format!(
            "two balls met at {closing:.2} m/s and parted at {parting:.2} m/s. Both said that they handle the contact, so each was kicked twice"
        );
        return Err(Failure::in_scene("handled-twice", text));
    }

    let mistake = match ask(run.student, low, high)? {
        _ if !asks_directly => return Ok(()),
        FIRST_ONLY => return fixed::ask(trial, ask_about_any_ranks),
        SECOND_ONLY => "rank-reversed",
        BOTH => "handled-twice",
        _ => "handled-by-nobody",
    };
    Err(Failure::direct_question(
        mistake,
        format!("the balls bounced once. But {}", who_handles(run.student, low, high)?),
    ))
}

pub fn priority(trial: &mut Trial) -> Result<(), Failure> {
    // The name puts the ball before the bullet in one variation, and after it in the next.
    let ball = ["ball", "red ball"][trial.variation % 2];
    let (speed, mut scene) = (trial.rng.vary(4.0, 3.5, 5.0), CritterScene::new(&mut trial.rng));
    let targets = format!("targets = ['{ball}']");
    scene.add("bullet", 0.1, Vec3::X * -2.0, Vec3::X * speed, &["kind = 'bullet'", &targets]);
    scene.add(ball, 0.4, Vec3::ZERO, Vec3::ZERO, &["fixed = true", RED]);
    let lower = trial.rng.below(600) as u32;
    let higher = lower + [1, 100, 350][trial.rng.below(3)];
    let mut ranks = two_ranks(&mut trial.rng);
    ranks.rotate_left(trial.variation % 2);
    let (strong, weak, asks_directly) =
        ((higher, ranks[0]), (lower, ranks[1]), trial.variation >= FIRST_DIRECT_QUESTION);

    trial.placeholders.rules.bounce = straight_back;
    let mut run = trial.start(&scene.toml);
    follow(&mut run, "bullet", 0.1);
    run.wait(50)?;
    if health_of(&run, ball) > 0 {
        let what = if velocity_of(&run, "bullet").x > 0.0 {
            "flew through its target: neither handled the contact"
        } else {
            "bounced off its target: the ball's rule handled the contact"
        };
        let text =
            format!("the bullet {what}. A bullet's priority is {}, and a ball's is {}", Kind::BULLET, Kind::BALL);
        return Err(Failure::in_scene(diagnose(run.student), text));
    }
    if asks_directly && ask(run.student, strong, weak)? != FIRST_ONLY {
        let text = format!("the bullet hit its target. But {}", who_handles(run.student, strong, weak)?);
        return Err(Failure::direct_question(diagnose(run.student), text));
    }
    fixed::ask(trial, ask_about_any_priorities)
}

/// Every two of the fixed numbers, with the lower first. The small ones come first.
fn rising_pairs() -> impl Iterator<Item = (usize, usize)> {
    let numbers = &fixed::NUMBERS;
    (0..numbers.len()).flat_map(move |high| numbers[..high].iter().map(move |&low| (low, numbers[high])))
}

fn ask_about_any_ranks(student: &Student) -> Result<(), Failure> {
    for (low, high) in rising_pairs() {
        for priority in fixed::NUMBERS.map(|number| number as u32) {
            let mistake = if high <= 2 && priority <= 2 { "handled-by-nobody" } else { fixed::BOUND };
            first_must_handle(student, mistake, (priority, low), (priority, high))?;
        }
    }
    Ok(())
}

fn ask_about_any_priorities(student: &Student) -> Result<(), Failure> {
    for (low, high) in rising_pairs() {
        for rank in [1, 5000, 2_000_000_000] {
            let mistake = if high <= 2 && rank == 1 { "priority-wrong" } else { fixed::BOUND };
            first_must_handle(student, mistake, (high as u32, rank), (low as u32, 0))?;
            first_must_handle(student, mistake, (high as u32, 0), (low as u32, rank))?;
        }
    }
    Ok(())
}

fn first_must_handle(
    student: &Student,
    mistake: &str,
    first: PriorityAndRank,
    second: PriorityAndRank,
) -> Result<(), Failure> {
    let complaint = ask(student, first, second)
        .and_then(|said| (said != FIRST_ONLY).then(|| who_handles(student, first, second)).transpose());
    fixed::judge(mistake, complaint)
}

/// The lower comes first.
fn two_ranks(rng: &mut Rng) -> [usize; 2] {
    let low = rng.below(5);
    [low, low + [1, 2, 5000][rng.below(3)]]
}

/// What each of the two says.
fn ask(student: &Student, first: PriorityAndRank, second: PriorityAndRank) -> Result<[bool; 2], Failure> {
    Ok([student.handles(first.0, first.1, second.0, second.1)?, student.handles(second.0, second.1, first.0, first.1)?])
}

fn who_handles(student: &Student, first: PriorityAndRank, second: PriorityAndRank) -> Result<String, Failure> {
    let who = match ask(student, first, second)? {
        BOTH => "both handle",
        SECOND_ONLY => "the second handles",
        _ => "neither handles",
    };
    let [first, second] = [first, second].map(|(priority, rank)| format!("priority {priority} and rank {rank}"));
    Ok(format!("when a critter of {first} meets one of {second}, {who} the contact. Only the first should"))
}

fn diagnose(student: &Student) -> &'static str {
    transcript::mark(DIAGNOSIS);
    let said = |own, other| ask(student, (Kind::BULLET, own), (Kind::BALL, other)).unwrap_or_default();
    match [said(0, 1), said(1, 0)] {
        [SECOND_ONLY, SECOND_ONLY] => "priority-reversed",
        [FIRST_ONLY, SECOND_ONLY] | [SECOND_ONLY, FIRST_ONLY] => "priority-ignored",
        [BOTH, _] | [_, BOTH] => "rank-overrules",
        _ => "priority-wrong",
    }
}
