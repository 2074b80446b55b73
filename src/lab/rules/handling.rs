//! The checks of `handles`.

use parry3d::math::Vec3;

use super::stage::{BLUE, FIRST_QUIZ, RED, SAME_VELOCITY, Stage, follow, health_of, straight_back, velocity_of};
use crate::lab::dice::Dice;
use crate::lab::guard::Student;
use crate::lab::report::Failure;
use crate::lab::transcript::{self, DIAGNOSIS};
use crate::lab::trial::Trial;
use crate::sim::critters::Kind;

/// A critter's priority and its rank.
type Standing = (u32, usize);

/// What two critters say, when the first is the one that should handle their contact.
const FIRST_ONLY: [bool; 2] = [true, false];
const SECOND_ONLY: [bool; 2] = [false, true];
const BOTH: [bool; 2] = [true, true];

pub fn once(trial: &mut Trial) -> Result<(), Failure> {
    let (radius, speed) = (0.3, trial.dice.vary(2.0, 1.5, 3.0));
    let (way, mut stage) = (Vec3::X * trial.dice.sign(), Stage::new(&mut trial.dice));
    let start = way * (radius + speed / 2.0);
    stage.add("blue", radius, -start, way * speed, &[BLUE]);
    stage.add("red", radius, start, -way * speed, &[RED]);
    let priority = trial.dice.below(600) as u32;
    let [low, high] = two_ranks(&mut trial.dice).map(|rank| (priority, rank));
    let is_quiz = trial.variation >= FIRST_QUIZ;

    // Right only for two balls of 1 kg that meet head on.
    trial.makeshifts.rules.bounce = |velocity, _, _, _, _| -velocity;
    let mut run = trial.start(&stage.scene);
    follow(&mut run, "red", radius);
    run.wait(55)?;
    let (closing, parting) = (2.0 * speed, (velocity_of(&run, "red") - velocity_of(&run, "blue")).dot(way));
    if parting < 0.0 {
        let text = "two balls passed through each other, as neither said that it handles their contact";
        return Err(Failure::new("handled-by-nobody", text.to_owned()));
    } else if parting > closing + SAME_VELOCITY {
        let text = format!(
            "two balls met at {closing:.2} m/s and parted at {parting:.2} m/s. Both said that they handle the contact, so each was kicked twice"
        );
        return Err(Failure::new("handled-twice", text));
    }

    let mistake = match ask(run.student, low, high)? {
        _ if !is_quiz => return Ok(()),
        FIRST_ONLY => return Ok(()),
        SECOND_ONLY => "rank-reversed",
        BOTH => "handled-twice",
        _ => "handled-by-nobody",
    };
    Err(Failure::new(mistake, format!("the balls bounced once. But {}", who_handles(run.student, low, high)?)))
}

pub fn priority(trial: &mut Trial) -> Result<(), Failure> {
    // The name puts the ball before the bullet in one variation, and after it in the next.
    let ball = ["ball", "red ball"][trial.variation % 2];
    let (speed, mut stage) = (trial.dice.vary(4.0, 3.5, 5.0), Stage::new(&mut trial.dice));
    let targets = format!("targets = ['{ball}']");
    stage.add("bullet", 0.1, Vec3::X * -2.0, Vec3::X * speed, &["kind = 'bullet'", &targets]);
    stage.add(ball, 0.4, Vec3::ZERO, Vec3::ZERO, &["fixed = true", RED]);
    let lower = trial.dice.below(600) as u32;
    let higher = lower + [1, 100, 350][trial.dice.below(3)];
    let mut ranks = two_ranks(&mut trial.dice);
    ranks.rotate_left(trial.variation % 2);
    let (strong, weak, is_quiz) = ((higher, ranks[0]), (lower, ranks[1]), trial.variation >= FIRST_QUIZ);

    trial.makeshifts.rules.bounce = straight_back;
    let mut run = trial.start(&stage.scene);
    follow(&mut run, "bullet", 0.1);
    run.wait(50)?;
    let text = if health_of(&run, ball) > 0 {
        let what = if velocity_of(&run, "bullet").x > 0.0 {
            "flew through its target: neither handled the contact"
        } else {
            "bounced off its target: the ball's rule handled the contact"
        };
        format!("the bullet {what}. A bullet's priority is {}, and a ball's is {}", Kind::BULLET, Kind::BALL)
    } else if is_quiz && ask(run.student, strong, weak)? != FIRST_ONLY {
        format!("the bullet hit its target. But {}", who_handles(run.student, strong, weak)?)
    } else {
        return Ok(());
    };
    Err(Failure::new(diagnose(run.student), text))
}

/// The lower comes first.
fn two_ranks(dice: &mut Dice) -> [usize; 2] {
    let low = dice.below(5);
    [low, low + [1, 2, 5000][dice.below(3)]]
}

/// What each of the two says.
fn ask(student: &Student, first: Standing, second: Standing) -> Result<[bool; 2], Failure> {
    Ok([student.handles(first.0, first.1, second.0, second.1)?, student.handles(second.0, second.1, first.0, first.1)?])
}

fn who_handles(student: &Student, first: Standing, second: Standing) -> Result<String, Failure> {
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
