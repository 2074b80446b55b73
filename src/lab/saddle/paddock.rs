//! The scene of most checks: a horse that faces -Z on a floor, with the character in its first slot.

use parry3d::math::{Pose, Vec3};

use crate::lab::report::Failure;
use crate::lab::scenery::{MOVER, floor};
use crate::lab::trial::{Run, Trial};
use crate::sim::{Command, Event, EventKind, Frame};

pub const HORSE: &str = "horse";
pub const SLOTS: [Vec3; 2] = [Vec3::new(0.0, 0.75, -0.15), Vec3::new(0.0, 0.75, 0.6)];

/// The radius of a horse, in metres.
pub const GIRTH: f32 = 0.6;

/// A miss of this size is plain to see in the window, in metres.
pub const PLAIN: f32 = 0.25;

/// A sword in the character's hand, whose hilt is against the horse's chest.
pub const SWORD: &str = "[[item]]\nname = \"sword\"\nmesh = \"sword.obj\"\nheld_by = \"player\"\n\
                         size = [0.2, 0.1, 1.2]\noffset = [0, 0.3, -1]\n";

/// The keys that every walker has. Its shots are slow and large enough to watch.
const WALKER: &str = "controller = \"rapier\"\nweapon = { speed = 9, radius = 0.1 }";

pub fn character(keys: &str) -> String {
    format!("[character]\n{WALKER}\n{keys}\n")
}

/// A character who starts on the horse at `place`. With no spawn, the loader would search the floor for one.
pub fn mounted(place: Vec3) -> String {
    character(&format!("riding = {HORSE:?}\nspawn = {place}"))
}

pub fn npc(name: &str, keys: &str) -> String {
    format!("[[npc]]\nname = {name:?}\ncolor = {MOVER:?}\n{WALKER}\n{keys}\n")
}

pub fn horse(name: &str, spawn: Vec3, [front, back]: [Vec3; 2], keys: &str) -> String {
    let shape = format!("radius = {GIRTH}\nheight = 2\nslots = [{front}, {back}]");
    format!("[[mount]]\nname = {name:?}\nspawn = {spawn}\n{shape}\n{WALKER}\n{keys}\n")
}

/// The usual scene, with the horse at `place`. Keys that follow it are the horse's.
pub fn paddock(place: Vec3) -> String {
    floor(place, 20.0) + &mounted(place) + &horse(HORSE, place, SLOTS, "")
}

/// Starts a scene in which no horse turns, so that a makeshift can put the riders where their ghosts are.
pub fn start_straight<'a>(trial: &'a mut Trial, scene: &str) -> Run<'a> {
    trial.makeshifts.saddle.place_in_slot = |feet, _, slot| feet + slot;
    trial.start(scene)
}

/// Gives `command` for some `ticks`, with its presses on the first, and returns all that happened.
pub fn play(run: &mut Run, command: Command, ticks: usize) -> Result<Vec<Event>, Failure> {
    let mut events = run.tick(command)?.events;
    for _ in 1..ticks {
        events.extend(run.tick(command.without_presses())?.events);
    }
    Ok(events)
}

pub fn befell(events: &[Event], kind: EventKind, name: &str) -> bool {
    events.iter().any(|event| event.kind == kind && *event.who == *name)
}

pub fn horse_in(frame: &Frame) -> Pose {
    let horse = frame.body(HORSE).expect("every scene of this lab has the horse");
    Pose::from_parts(horse.position, horse.rotation)
}

/// How far the horse is from `place`, on the level.
pub fn way_from(place: Vec3, run: &Run) -> Vec3 {
    (horse_in(&run.simulation.frame()).translation - place).with_y(0.0)
}
