//! The checks of `pass_control`.

use parry3d::math::Vec3;

use super::scene::{HORSE, VISIBLE_ERROR, has_event, horse_offset, horse_scene, start_straight};
use crate::lab::checks::common::format_point;
use crate::lab::checks::fixed;
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::trial::Trial;
use crate::level::Change;
use crate::sim::{Command, EventKind};

/// A field of a command.
struct Field {
    name: &'static str,
    /// Gives the field a value that is not its default.
    set: fn(&mut Command),
    differs: fn(&Command, &Command) -> bool,
}

macro_rules! fields {
    ($($name:literal: $field:ident = $value:expr,)*) => {
        [$(Field { name: $name, set: |it| it.$field = $value, differs: |one, other| one.$field != other.$field }),*]
    };
}

const MOVEMENT_FIELDS: [Field; 5] = fields! {
    "walk": walk = Vec3::new(-9.0, 0.0, 7.0),
    "drive": drive = [1.0, -0.5],
    "jump": jump = true,
    "jump_held": jump_held = true,
    "crouch": crouch = true,
};

const OTHER_FIELDS: [Field; 6] = fields! {
    "fire": fire = true,
    "aim": aim = Some(Vec3::X),
    "use": r#use = true,
    "respawn": respawn = true,
    "put_right": put_right = true,
    "change": change = Some(Change::Teleport(Vec3::ONE)),
};

/// A command with just these fields set.
fn only<'a>(fields: impl IntoIterator<Item = &'a Field>) -> Command {
    let mut command = Command::default();
    for field in fields {
        (field.set)(&mut command);
    }
    command
}

/// Fails if setting `given` alone, in the command of `whom`, has made another field of `answer` differ from its default.
fn no_field_crossed(whom: &str, given: &Field, answer: &Command) -> Result<(), Failure> {
    let mut others = MOVEMENT_FIELDS.iter().chain(&OTHER_FIELDS).filter(|field| field.name != given.name);
    let Some(Field { name, .. }) = others.find(|field| (field.differs)(answer, &Command::default())) else {
        return Ok(());
    };
    let text = format!(
        "the ride went well. But your `{name}` is set when nobody has set it: only the {whom}'s `{}` is",
        given.name
    );
    Err(Failure::direct_question("fields-crossed", text))
}

/// A ride, a halt and a jump, on a horse whose own script would take it elsewhere.
pub fn reins(trial: &mut Trial) -> Result<(), Failure> {
    let (place, speed) = (trial.rng.place(), trial.rng.vary(4.0, 3.0, 6.0));
    let velocity = Vec3::NEG_Z.rotate_y(trial.rng.vary(0.0, -3.1, 3.1)) * speed;
    // The horse's script starts to move when the ride is over.
    let mut run = trial.start(&(horse_scene(place) + "script = [{ seconds = 0.5 }, { seconds = 1, walk = [4, 0] }]"));

    run.play(Command::walking(velocity), 30)?;
    let way = horse_offset(place, &run);
    if way.distance(velocity / 2.0) > VISIBLE_ERROR {
        let text = format!(
            "you rode at {} m/s for half a second, and the horse went {}",
            format_point(velocity),
            format_point(way)
        );
        return Err(Failure::in_scene("reins-dropped", text));
    }
    run.wait(15)?;
    let strayed = horse_offset(place, &run).distance(way);
    if strayed > VISIBLE_ERROR {
        return Err(Failure::in_scene(
            "mount-wilful",
            format!("you kept still, and the horse went {strayed:.2} m by itself"),
        ));
    }
    let events = run.play(Command { jump: true, jump_held: true, ..Command::default() }, 15)?;
    if !has_event(&events, EventKind::Jumped, HORSE) {
        return Err(Failure::in_scene(
            "move-dropped",
            "you pressed jump, and the horse stayed on the ground".to_owned(),
        ));
    }

    for field @ Field { name, .. } in &MOVEMENT_FIELDS {
        let (command, idle) = (only([field]), Command::default());
        let (steered, wilful) = (run.student.pass_control(command, idle)?, run.student.pass_control(idle, command)?);
        no_field_crossed("rider", field, &steered)?;
        no_field_crossed("mount", field, &wilful)?;
        if steered != command {
            let text = format!("the ride went well. But a rider's `{name}` does not reach the mount as it was given");
            return Err(Failure::direct_question("move-dropped", text));
        }
        if wilful != idle {
            let text = format!("the ride went well. But a mount's own `{name}` counts while a rider steers it");
            return Err(Failure::direct_question("mount-wilful", text));
        }
    }
    fixed::ask(trial, ask_about_all_moves)
}

/// Asks about every set of the rider's moves with every set of the mount's, and about every speed.
fn ask_about_all_moves(student: &Student) -> Result<(), Failure> {
    let set = |bits: u32| only(MOVEMENT_FIELDS.iter().zip(0..).filter(|(_, bit)| bits >> bit & 1 == 1).map(|it| it.0));
    let commands: Vec<Command> = (0..1 << MOVEMENT_FIELDS.len()).map(set).collect();
    let pairs = commands.iter().flat_map(|rider| commands.iter().map(move |mount| (rider, mount)));
    let complaint = fixed::first_complaint(pairs, |(rider, mount)| {
        let answer = student.pass_control(*rider, *mount)?;
        let wrong = MOVEMENT_FIELDS.iter().find(|field| (field.differs)(&answer, rider));
        Ok(wrong.map(|field| format!("with several fields set at once, your `{}` is not the rider's", field.name)))
    });
    fixed::judge("move-dropped", complaint)?;
    fixed::at_every_scale("move-dropped", |scale| {
        let walk = Vec3::new(-0.9, 0.0, 0.7) * scale;
        let answer = student.pass_control(Command::walking(walk), Command::default())?.walk;
        Ok((answer != walk)
            .then(|| format!("a rider's `walk` of {} becomes {}", fixed::point(walk), fixed::point(answer))))
    })
}

pub fn trigger(trial: &mut Trial) -> Result<(), Failure> {
    let (place, speed) = (trial.rng.place(), trial.rng.vary(0.0, 1.0, 3.0));
    let aim = Some(Vec3::NEG_Z.rotate_y(trial.rng.vary(0.6, -1.0, 1.0)));
    let mut run = start_straight(trial, &horse_scene(place));
    let events = run.play(Command { fire: true, aim, ..Command::walking(Vec3::NEG_Z * speed) }, 15)?;
    if has_event(&events, EventKind::Fired, HORSE) {
        return Err(Failure::in_scene("whole-command", "you fired one shot, and the horse fired another".to_owned()));
    }

    for field @ Field { name, .. } in &OTHER_FIELDS {
        let (command, idle) = (only([field]), Command::default());
        let (passed, kept) = (run.student.pass_control(command, idle)?, run.student.pass_control(idle, command)?);
        no_field_crossed("rider", field, &passed)?;
        no_field_crossed("mount", field, &kept)?;
        if passed != idle {
            let text = format!("the horse held its fire. But a rider's `{name}` reaches the mount");
            return Err(Failure::direct_question("whole-command", text));
        }
        if kept != command {
            let text = format!("the horse held its fire. But a mount's own `{name}` is lost while a rider steers it");
            return Err(Failure::direct_question("mount-silenced", text));
        }
    }
    Ok(())
}
