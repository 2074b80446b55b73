//! The scene of most checks: a horse that faces -Z on a floor, with the character in its first slot.

use parry3d::math::Vec3;

use crate::lab::checks::common::{self, floor, pose_of};
use crate::lab::kit::trial::{Run, Trial};
use crate::sim::{Event, EventKind};

pub const HORSE: &str = "horse";
pub const SLOTS: [Vec3; 2] = [Vec3::new(0.0, 0.75, -0.15), Vec3::new(0.0, 0.75, 0.6)];

/// The radius of a horse, in metres.
pub const HORSE_RADIUS: f32 = 0.6;

/// An error of this size is easy to see in the window, in metres.
pub const VISIBLE_ERROR: f32 = 0.25;

/// A sword in the character's hand, whose hilt is against the horse's chest.
pub const SWORD: &str = "[[item]]\nname = \"sword\"\nmesh = \"sword.obj\"\nheld_by = \"player\"\n\
                         size = [0.2, 0.1, 1.2]\noffset = [0, 0.3, -1]\n";

/// Every walker's shots are slow and large enough to watch.
const WEAPON: &str = "weapon = { speed = 9, radius = 0.1 }";

pub fn character(keys: &str) -> String {
    common::character(&format!("{WEAPON}\n{keys}"))
}

/// A character who starts on the horse at `place`. With no spawn, the loader would search the floor for one.
pub fn mounted(place: Vec3) -> String {
    character(&format!("riding = {HORSE:?}\nspawn = {place}"))
}

pub fn npc(name: &str, keys: &str) -> String {
    common::npc(name, &format!("{WEAPON}\n{keys}"))
}

pub fn horse(name: &str, spawn: Vec3, [front, back]: [Vec3; 2], keys: &str) -> String {
    let shape = format!("radius = {HORSE_RADIUS}\nheight = 2\nslots = [{front}, {back}]");
    format!("[[mount]]\nname = {name:?}\nspawn = {spawn}\n{shape}\ncontroller = \"rapier\"\n{WEAPON}\n{keys}\n")
}

/// The usual scene, with the horse at `place`. Keys that follow it are the horse's.
pub fn horse_scene(place: Vec3) -> String {
    floor(place, 20.0) + &mounted(place) + &horse(HORSE, place, SLOTS, "")
}

/// Starts a scene in which no horse turns, so that a placeholder can put the riders where their ghosts are.
pub fn start_straight<'a>(trial: &'a mut Trial, scene: &str) -> Run<'a> {
    trial.placeholders.saddle.place_in_slot = |feet, _, slot| feet + slot;
    trial.start(scene)
}

pub fn has_event(events: &[Event], kind: EventKind, name: &str) -> bool {
    events.iter().any(|event| event.kind == kind && *event.who == *name)
}

/// The horizontal offset of the horse from `place`.
pub fn horse_offset(place: Vec3, run: &Run) -> Vec3 {
    (pose_of(&run.simulation.frame(), HORSE).translation - place).with_y(0.0)
}
