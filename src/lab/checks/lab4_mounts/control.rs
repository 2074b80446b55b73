//! The checks of `pass_control`.

use parry3d::math::Vec3;

use super::scene::{HORSE, VISIBLE_ERROR, has_event, horse_offset, horse_scene, start_straight};
use crate::lab::checks::common::format_point;
use crate::lab::kit::report::Failure;
use crate::lab::kit::trial::Trial;
use crate::level::Change;
use crate::sim::{Command, EventKind};

/// A field of a command, and a way to set it.
type Field = (&'static str, fn(&mut Command));

const MOVEMENT_FIELDS: [Field; 5] = [
    ("walk", |it| it.walk = Vec3::new(-9.0, 0.0, 7.0)),
    ("drive", |it| it.drive = [1.0, -0.5]),
    ("jump", |it| it.jump = true),
    ("jump_held", |it| it.jump_held = true),
    ("crouch", |it| it.crouch = true),
];

const OTHER_FIELDS: [Field; 6] = [
    ("fire", |it| it.fire = true),
    ("aim", |it| it.aim = Some(Vec3::X)),
    ("use", |it| it.r#use = true),
    ("respawn", |it| it.respawn = true),
    ("put_right", |it| it.put_right = true),
    ("change", |it| it.change = Some(Change::Teleport(Vec3::ONE))),
];

/// A command with just one field set.
fn only((_, set): Field) -> Command {
    let mut command = Command::default();
    set(&mut command);
    command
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

    for entry @ (field, _) in MOVEMENT_FIELDS {
        let (command, idle) = (only(entry), Command::default());
        if run.student.pass_control(command, idle)? != command {
            let text = format!("the ride went well. But a rider's `{field}` does not reach the mount as it was given");
            return Err(Failure::direct_question("move-dropped", text));
        }
        if run.student.pass_control(idle, command)? != idle {
            let text = format!("the ride went well. But a mount's own `{field}` counts while a rider steers it");
            return Err(Failure::direct_question("mount-wilful", text));
        }
    }
    Ok(())
}

pub fn trigger(trial: &mut Trial) -> Result<(), Failure> {
    let (place, speed) = (trial.rng.place(), trial.rng.vary(0.0, 1.0, 3.0));
    let aim = Some(Vec3::NEG_Z.rotate_y(trial.rng.vary(0.6, -1.0, 1.0)));
    let mut run = start_straight(trial, &horse_scene(place));
    let events = run.play(Command { fire: true, aim, ..Command::walking(Vec3::NEG_Z * speed) }, 15)?;
    if has_event(&events, EventKind::Fired, HORSE) {
        return Err(Failure::in_scene("whole-command", "you fired one shot, and the horse fired another".to_owned()));
    }

    for entry @ (field, _) in OTHER_FIELDS {
        let (command, idle) = (only(entry), Command::default());
        if run.student.pass_control(command, idle)? != idle {
            let text = format!("the horse held its fire. But a rider's `{field}` reaches the mount");
            return Err(Failure::direct_question("whole-command", text));
        }
        if run.student.pass_control(idle, command)? != command {
            let text = format!("the horse held its fire. But a mount's own `{field}` is lost while a rider steers it");
            return Err(Failure::direct_question("mount-silenced", text));
        }
    }
    Ok(())
}
