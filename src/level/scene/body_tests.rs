//! The tables of moving bodies.

use parry3d::math::Vec3;
use serde_json::{Value, json};

use crate::level::testing::{Folder, assert_refused};
use crate::level::{Level, LoadError};

fn scene(text: &str) -> Result<Level, LoadError> {
    Level::from_toml("scene", text)
}

/// The built-in bus, after `change` to its list of nodes.
fn bus_with(change: impl FnOnce(&mut Vec<Value>), keys: &str) -> Result<Level, LoadError> {
    let mut bus: Value = serde_json::from_str(include_str!("../../../meshes/bus.gltf")).unwrap();
    change(bus["nodes"].as_array_mut().unwrap());
    let folder = Folder::new();
    folder.write("bus.gltf", bus.to_string());
    folder.load("scene.toml", format!("[[vehicle]]\nname = 'bus'\nmesh = 'bus.gltf'\n{keys}"))
}

fn rename(from: &str, to: &str) -> impl FnOnce(&mut Vec<Value>) {
    move |nodes| nodes.iter_mut().find(|node| node["name"] == from).unwrap()["name"] = json!(to)
}

#[test]
fn a_wrong_name_is_refused_on_its_line() {
    let cases: [(&str, &[&str]); 6] = [
        ("[character]\nriding = 'hrose'\n[[mount]]\nname = 'horse'", &["line 2", "`hrose`", "Did you mean `horse`"]),
        ("[[item]]\nname = 'sword'\nheld_by = 'knight'", &["line 3", "`knight`"]),
        ("[[npc]]\nname = 'twin'\n[[platform]]\nname = 'twin'", &["line 4", "`twin`", "line 2"]),
        ("[[npc]]\nname = 'player'", &["line 2", "`player`"]),
        ("[[platform]]\nspeed = 2", &["`name`", "missing"]),
        ("[character]\nriding = 'lift'\n[[platform]]\nname = 'lift'", &["line 2", "`lift`", "no slots or seats"]),
    ];
    cases.into_iter().for_each(|(text, words)| assert_refused(scene(text), words));
}

#[test]
fn a_cycle_is_refused_with_its_names() {
    let pair = "mount = [{ name = 'a', riding = 'b' }, { name = 'b', riding = 'a' }]\ncharacter.riding = 'a'";
    assert_refused(scene(pair), &["cycle", "`a` on `b` on `a`"]);
    assert_refused(scene("item = [{ name = 'ring', held_by = 'ring' }]"), &["cycle", "`ring` on `ring`"]);
}

#[test]
fn more_riders_than_places_and_nine_seats_are_refused() {
    let crowded =
        "character.riding = 'horse'\nmount = [{ name = 'horse' }]\nnpc = [{ name = 'squire', riding = 'horse' }]";
    assert_refused(scene(crowded), &["line 3", "`horse`", "`squire`"]);
    assert_refused(
        scene(&format!("[[vehicle]]\nname = 'bus'\n{}", "[[vehicle.seat]]\n".repeat(9))),
        &["`bus`", "9 seats", "8"],
    );
    assert_refused(bus_with(rename("bus", "entrybox8"), ""), &["`entrybox8`", "8 seats"]);
}

#[test]
fn a_platform_needs_a_point_and_a_blink_needs_time() {
    assert_refused(scene("platform = [{ name = 'lift', path = [] }]"), &["`path`", "no points"]);
    assert_refused(scene("platform = [{ name = 'lift', blink = [0, 0] }]"), &["`blink`", "no time"]);
}

#[test]
fn a_scene_of_platforms_alone_has_a_spawn() {
    assert_eq!(
        scene("platform = [{ name = 'raft', path = [[0, 2, 0]] }]").unwrap().spawn.map(|feet| feet.y),
        Some(2.1)
    );
}

#[test]
fn named_nodes_give_the_seats_and_the_scene_their_rules() {
    let level = bus_with(|_| {}, "seat = [{ eyes = [0, 9, 0] }, { weapons = true }]").unwrap();
    let seats = &level.scene.vehicles[0].seats;
    assert_eq!((seats.len(), seats[0].eyes.y, seats[1].weapons, seats[2].weapons), (8, 9.0, true, false));
    assert_eq!((seats[7].feet, seats[7].eyes), (Vec3::new(0.5, 0.5, 2.5), Vec3::new(0.5, 2.1, 2.5)));
    assert!(seats[7].entry.center().abs_diff_eq(Vec3::new(1.9, 1.5, 2.5), 1e-5));
}

#[test]
fn a_missing_node_is_named() {
    for name in ["entryboxes", "entrybox3", "vehicle_passenger0_feet", "vehicle_passenger7_eyes"] {
        assert_refused(bus_with(rename(name, "other"), ""), &["bus.gltf", &format!("`{name}`")]);
    }
}
