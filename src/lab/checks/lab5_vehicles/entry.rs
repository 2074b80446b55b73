//! The checks of `try_to_enter`.

use super::bus::{BUMPER, BUS, Bus, Outcome, ROLES, describe, door, outcome, press_use, seated};
use crate::lab::checks::common::npc;
use crate::lab::checks::fixed;
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::trial::Trial;
use crate::sim::UseRefusal::{self, Locked, NoEntryBox, RoleTaken};

/// The reasons that hold, and the mistake of getting in all the same. The first reason is the one to tell.
type Case = (&'static [UseRefusal], &'static str);

const ONE_REASON: [Case; 4] =
    [(&[], ""), (&[RoleTaken], "seat-given-twice"), (&[Locked], "lock-ignored"), (&[NoEntryBox], "no-door-needed")];

const SEVERAL_REASONS: [Case; 3] = [
    (&[RoleTaken, Locked], "seat-given-twice"),
    (&[NoEntryBox, Locked], "no-door-needed"),
    (&[NoEntryBox, RoleTaken, Locked], "no-door-needed"),
];

pub fn refusals(trial: &mut Trial) -> Result<(), Failure> {
    enter(trial, ONE_REASON[trial.variation % ONE_REASON.len()])?;
    fixed::ask(trial, |student| ask_about_every_bus(student, &ONE_REASON))
}

pub fn reasons(trial: &mut Trial) -> Result<(), Failure> {
    enter(trial, SEVERAL_REASONS[trial.variation % SEVERAL_REASONS.len()])?;
    fixed::ask(trial, |student| ask_about_every_bus(student, &SEVERAL_REASONS))
}

/// Asks about vehicles of every size: empty, full, and with every second role taken.
fn ask_about_every_bus(student: &Student, cases: &[Case]) -> Result<(), Failure> {
    for roles in 1..=ROLES {
        for pattern in [[false, false], [true, true], [false, true], [true, false]] {
            let others: Vec<bool> = pattern.into_iter().cycle().take(roles).collect();
            cases.iter().try_for_each(|&case| ask_at_every_door(student, case, &others))?;
        }
    }
    Ok(())
}

/// Plays one case at the driver's door. Then asks directly about it at every door of a bus that is partly full.
fn enter(trial: &mut Trial, case @ (reasons, _): Case) -> Result<(), Failure> {
    let [is_at_no_door, is_taken, locked] = [NoEntryBox, RoleTaken, Locked].map(|reason| reasons.contains(&reason));
    let mut more = format!("locked = {locked}\n");
    if is_at_no_door {
        trial.placeholders.seating.role_from_eyes = |_, _, _, _| None;
    }
    if is_taken {
        trial.placeholders.seating.taken_roles = |_, roles, _| (0..roles).map(|role| role == 0).collect();
        more += &npc("driver", &seated(BUS, 0));
    }
    let others: Vec<bool> = (0..ROLES - trial.rng.below(4)).map(|_| trial.rng.below(2) == 1).collect();
    let mut run = Bus::parked(&mut trial.rng).start(trial, if is_at_no_door { BUMPER } else { door(0) }, &more);
    judge(case, 0, press_use(&mut run)?, "")?;
    ask_at_every_door(run.student, case, &others)
}

/// `others` says which of the roles that are not asked for are taken.
fn ask_at_every_door(student: &Student, case @ (reasons, _): Case, others: &[bool]) -> Result<(), Failure> {
    let [is_at_no_door, is_taken, locked] = [NoEntryBox, RoleTaken, Locked].map(|reason| reasons.contains(&reason));
    for role in 0..others.len() {
        let mut taken = others.to_vec();
        taken[role] = is_taken;
        let answer = student.try_to_enter(Some(role).filter(|_| !is_at_no_door), &taken, locked)?;
        judge(case, role, outcome(answer), &format!("that went well. But with `taken` at {taken:?}, "))
            .map_err(Failure::into_direct_question)?;
    }
    Ok(())
}

fn judge((reasons, if_let_in): Case, role: usize, got: Outcome, opening: &str) -> Result<(), Failure> {
    if got == outcome(reasons.first().map_or(Ok(role), |&reason| Err(reason))) {
        return Ok(());
    }
    let is_at_no_door = reasons.contains(&NoEntryBox);
    let mistake = match &got {
        Ok(given) if *given != role && !is_at_no_door => "other-role",
        Ok(_) => if_let_in,
        Err(_) if reasons.is_empty() => "refused-for-nothing",
        Err(told) if reasons.iter().any(|reason| reason.to_string() == *told) => "refusals-out-of-order",
        Err(_) => "wrong-reason",
    };
    let state = if reasons.contains(&RoleTaken) { "taken" } else { "free" };
    let place = if is_at_no_door { "you stood at no door".to_owned() } else { format!("role {role} was {state}") };
    let lock = if reasons.contains(&Locked) { "locked" } else { "not locked" };
    Err(Failure::in_scene(mistake, format!("{opening}{place} and the bus was {lock}. You {}", describe(&got))))
}
