//! The check of all five functions together: onto a horse with a sword, along a fence with a squire, a shot, and off.

use parry3d::math::Vec3;

use super::dismount::{BESIDE, fence};
use super::scene::{HORSE, SLOTS, SWORD, VISIBLE_ERROR, character, has_event, horse, horse_offset, npc};
use crate::lab::checks::common::{SAME_PLACE, floor, pose_of};
use crate::lab::kit::report::Failure;
use crate::lab::kit::trial::Trial;
use crate::sim::{Command, EventKind};

pub fn play(trial: &mut Trial) -> Result<(), Failure> {
    trial.rng.ignore_seed();
    let (place, speed) = (trial.rng.place(), trial.rng.vary(4.0, 3.0, 5.0));
    let scene = [
        floor(place, 20.0) + &fence(place, Vec3::NEG_X),
        character(&format!("spawn = {}", place + Vec3::X * 1.5)),
        horse(HORSE, place, SLOTS, "yaw = -60"),
        npc("squire", &format!("riding = {HORSE:?}\nseat = 1")) + SWORD,
    ];
    let (mut run, press_use) = (trial.start(&scene.concat()), Command { r#use: true, ..Command::default() });
    let fail = |text: &str| Err(Failure::in_scene("hunt", text.to_owned()));

    run.play(press_use, 1)?;
    run.play(Command::walking(Vec3::NEG_Z * speed), 30)?;
    if horse_offset(place, &run).distance(Vec3::NEG_Z * speed / 2.0) > VISIBLE_ERROR {
        return fail("the horse did not go where you steered it");
    }
    let frame = run.simulation.frame();
    let riders = [frame.feet, frame.body("squire").map_or(frame.feet, |squire| squire.position)];
    if riders
        .iter()
        .zip(SLOTS)
        .any(|(&feet, slot)| pose_of(&frame, HORSE).inverse_transform_point(feet).distance(slot) > SAME_PLACE)
    {
        return fail("you and the squire were not in your slots");
    }

    let events = run.play(Command { fire: true, aim: Some(Vec3::NEG_Y), ..Command::default() }, 12)?;
    if has_event(&events, EventKind::Fired, HORSE) || events.iter().any(|event| event.kind == EventKind::Hit) {
        return fail("you fired at the ground, and the horse fired too or somebody was hit");
    }
    run.play(press_use, 5)?;
    let frame = run.simulation.frame();
    if frame.seat.is_some() || frame.feet.x < place.x - BESIDE {
        return fail("you did not get off on the horse's own side of the fence");
    }
    Ok(())
}
