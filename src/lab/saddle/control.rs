//! The checks of `pass_control`.

use parry3d::math::Vec3;

use super::paddock::{HORSE, PLAIN, befell, paddock, start_straight, way_from};
use crate::lab::report::Failure;
use crate::lab::scenery::shown;
use crate::lab::trial::Trial;
use crate::level::Change;
use crate::sim::{Command, EventKind};

/// A field of a command, and a way to set it.
type Order = (&'static str, fn(&mut Command));

const MOVES: [Order; 5] = [
    ("walk", |it| it.walk = Vec3::new(-9.0, 0.0, 7.0)),
    ("drive", |it| it.drive = [1.0, -0.5]),
    ("jump", |it| it.jump = true),
    ("jump_held", |it| it.jump_held = true),
    ("crouch", |it| it.crouch = true),
];

const DEEDS: [Order; 6] = [
    ("fire", |it| it.fire = true),
    ("aim", |it| it.aim = Some(Vec3::X)),
    ("use", |it| it.r#use = true),
    ("respawn", |it| it.respawn = true),
    ("put_right", |it| it.put_right = true),
    ("change", |it| it.change = Some(Change::Teleport(Vec3::ONE))),
];

/// A command with just one field set.
fn only((_, set): Order) -> Command {
    let mut command = Command::default();
    set(&mut command);
    command
}

/// A ride, a halt and a jump, on a horse that would sooner go its own way.
pub fn reins(trial: &mut Trial) -> Result<(), Failure> {
    let (place, speed) = (trial.dice.place(), trial.dice.vary(4.0, 3.0, 6.0));
    let velocity = Vec3::NEG_Z.rotate_y(trial.dice.vary(0.0, -3.1, 3.1)) * speed;
    // Its own script starts when the ride is over.
    let mut run = trial.start(&(paddock(place) + "script = [{ seconds = 0.5 }, { seconds = 1, walk = [4, 0] }]"));

    run.play(Command::walking(velocity), 30)?;
    let way = way_from(place, &run);
    if way.distance(velocity / 2.0) > PLAIN {
        let text = format!("you rode at {} m/s for half a second, and the horse went {}", shown(velocity), shown(way));
        return Err(Failure::new("reins-dropped", text));
    }
    run.wait(15)?;
    let strayed = way_from(place, &run).distance(way);
    if strayed > PLAIN {
        return Err(Failure::new(
            "mount-wilful",
            format!("you kept still, and the horse went {strayed:.2} m by itself"),
        ));
    }
    let events = run.play(Command { jump: true, jump_held: true, ..Command::default() }, 15)?;
    if !befell(&events, EventKind::Jumped, HORSE) {
        return Err(Failure::new("move-dropped", "you pressed jump, and the horse stayed on the ground".to_owned()));
    }

    for order @ (field, _) in MOVES {
        let (told, idle) = (only(order), Command::default());
        if run.student.pass_control(told, idle)? != told {
            let text = format!("the ride went well. But a rider's `{field}` does not reach the mount as it was given");
            return Err(Failure::new("move-dropped", text));
        }
        if run.student.pass_control(idle, told)? != idle {
            let text = format!("the ride went well. But a mount's own `{field}` counts while a rider steers it");
            return Err(Failure::new("mount-wilful", text));
        }
    }
    Ok(())
}

pub fn trigger(trial: &mut Trial) -> Result<(), Failure> {
    let (place, speed) = (trial.dice.place(), trial.dice.vary(0.0, 1.0, 3.0));
    let aim = Some(Vec3::NEG_Z.rotate_y(trial.dice.vary(0.6, -1.0, 1.0)));
    let mut run = start_straight(trial, &paddock(place));
    let events = run.play(Command { fire: true, aim, ..Command::walking(Vec3::NEG_Z * speed) }, 15)?;
    if befell(&events, EventKind::Fired, HORSE) {
        return Err(Failure::new("whole-command", "you fired one shot, and the horse fired another".to_owned()));
    }

    for order @ (field, _) in DEEDS {
        let (told, idle) = (only(order), Command::default());
        if run.student.pass_control(told, idle)? != idle {
            let text = format!("the horse held its fire. But a rider's `{field}` reaches the mount");
            return Err(Failure::new("whole-command", text));
        }
        if run.student.pass_control(idle, told)? != told {
            let text = format!("the horse held its fire. But a mount's own `{field}` is lost while a rider steers it");
            return Err(Failure::new("mount-silenced", text));
        }
    }
    Ok(())
}
