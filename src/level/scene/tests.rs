use parry3d::math::Vec3;

use crate::level::testing::*;
use crate::level::{ControllerKind, Level, LoadError, ScriptEntry};

fn scene(text: &str) -> Result<Level, LoadError> {
    Level::from_toml("a.toml", text)
}

#[test]
fn every_key_reaches_its_field() {
    let text = "
        format = 1
        world = { gravity = 2 }
        [character]
        spawn = [1, 2, 3.5]
        yaw = -90
        controller = 'sweep'
        radius = 0.5
        height = 2
        step_height = 0.25
        max_slope = 50
        jump_speed = 6
        coyote_time = 0.1
        jump_buffer = 0.2
        health = 1_000
        sensitive = true
        accepts_reference = false
        mass = 80
        acceleration = 40
        air_control = 0.6
        jump_release = 0.4
        crouch_height = 1.1
        [[script]]
        seconds = 0.1
        walk = [3, -4]
        drive = [1, -0.5]
        jump = true
        fire = true
        [[script]]
        seconds = 2
        use = true
        crouch = true
        [[sign]]
        position = [0, 2, 0]
        title = 'Café'
        text = 'Walk in.'";
    let level = scene(text).unwrap();
    let (scene, c) = (&level.scene, &level.scene.character);
    assert_eq!((level.spawn, c.controller), (Some(Vec3::new(1.0, 2.0, 3.5)), ControllerKind::Sweep));
    assert_eq!([scene.world.gravity, c.yaw, c.radius, c.height, c.step_height], [2.0, -90.0, 0.5, 2.0, 0.25]);
    assert_eq!([c.max_slope, c.jump_speed, c.coyote_time, c.jump_buffer], [50.0, 6.0, 0.1, 0.2]);
    assert_eq!(
        (c.health, c.sensitive, c.accepts_reference, c.air_control, c.jump_release),
        (1000, true, false, 0.6, 0.4)
    );
    assert_eq!([c.mass, c.acceleration, c.crouch_height], [80.0, 40.0, 1.1].map(Some));
    let idle = ScriptEntry::default();
    let first = ScriptEntry {
        seconds: 0.1,
        walk: [3.0, -4.0],
        drive: [1.0, -0.5],
        jump: true,
        hold_jump: true,
        fire: true,
        ..idle
    };
    assert_eq!(scene.script, [first, ScriptEntry { seconds: 2.0, r#use: true, crouch: true, ..idle }]);
    let sign = &scene.signs[0];
    assert_eq!((sign.position.y, &*sign.title, &*sign.text), (2.0, "Café", "Walk in."));
}

#[test]
fn an_unknown_key_suggests_the_nearest() {
    assert_refused(scene("[character]\n\nstep_hieght = 1"), &["a.toml, line 3", "step_hieght", "mean `step_height`"]);
    assert_refused(scene("[[box]]\ncentre = [0, 0, 0]"), &["mean `center`"]);
    assert_refused(scene("[[Boxes]]"), &["mean `box`"]);
    assert_refused(scene("[world]\nxyz = 1"), &["xyz", "keys here are: gravity"]);
}

#[test]
fn a_wrong_value_is_refused_by_key_and_line() {
    let wrong = [
        ("[world]", "gravity = nan"),
        ("[character]", "radius = -1"),
        ("[character]", "radius = '0.3'"),
        ("[character]", "height = inf"),
        ("[character]", "max_slope = 91"),
        ("[character]", "jump_speed = 2001"),
        ("[character]", "health = 1.5"),
        ("[character]", "health = 0"),
        ("[character]", "spawn = [0, 0]"),
        ("[character]", "spawn = [0, 0, 100001]"),
        ("[character]", "controller = 'jolt'"),
        ("[character]", "sensitive = 1"),
        ("[[script]]", "seconds = 1e9"),
        ("[[script]]", "seconds = -1"),
        ("[[script]]", "walk = [1500, 1500]\nseconds = 1"),
        ("[[script]]", "drive = [2, 0]\nseconds = 1"),
        ("[character]", "air_jumps = 1.5"),
        ("[[script]]", "rise = 2\nseconds = 1"),
        ("[[script]]", "knock = [1500, 1500, 0]\nseconds = 1"),
        ("[[box]]", "grip = -1\ncenter = [0, 0, 0]\nsize = [1, 1, 1]"),
        ("[[volume]]", "kind = 'lava'\ncenter = [0, 0, 0]\nsize = [1, 1, 1]"),
        ("[[volume]]", "kind = 'gravity'\ncenter = [0, 0, 0]\nsize = [1, 1, 1]"),
        ("[[volume]]", "down = [0, 0, 0]\nkind = 'gravity'\ncenter = [0, 0, 0]\nsize = [1, 1, 1]"),
        ("[[volume]]", "toward = [0, 0, 0]\nkind = 'water'\ncenter = [0, 0, 0]\nsize = [1, 1, 1]"),
        ("[[volume]]", "on = 'nothing'\nkind = 'water'\ncenter = [0, 0, 0]\nsize = [1, 1, 1]"),
        ("[[mesh]]", "scale = 0\npath = 'figure.obj'"),
        ("[[box]]", "size = [1, 0, 1]\ncenter = [0, 0, 0]"),
        ("[[box]]", "color = '#+12345'\ncenter = [0, 0, 0]\nsize = [1, 1, 1]"),
    ];
    for (table, lines) in wrong {
        let key = lines.split(' ').next().unwrap();
        assert_refused(scene(&format!("{table}\n{lines}")), &["line 2", &format!("`{key}` in {table}")]);
    }
    assert_refused(scene("[character]\ncrouch_height = 2"), &["crouch_height"]);
}

#[test]
fn a_missing_key_is_refused_at_its_table() {
    let text = "[[box]]\ncenter = [0, 0, 0]\nsize = [1, 1, 1]\n[[box]]\ncenter = [0, 0, 0]";
    assert_refused(scene(text), &["line 4", "`size`", "missing"]);
}

#[test]
fn the_wrong_number_of_brackets_is_explained() {
    assert_refused(scene("[box]"), &["the line [[box]]"]);
    assert_refused(scene("[[world]]"), &["the line [world]"]);
}

#[test]
fn a_newer_format_is_reported_before_its_new_keys() {
    assert_refused(scene("format = 99\n[[portal]]"), &["`format`", "99", "newer"]);
}

#[test]
fn a_syntax_error_shows_its_line_and_the_likely_cure() {
    assert_refused(scene("[world]\ngravity = 9,81"), &["line 2", "gravity = 9,81", "0.5"]);
    assert_refused(scene("[[mesh]]\npath = \"C:\\levels\\a.obj\""), &["line 2", "forward slashes"]);
    assert_refused(scene("[[mesh]]\npath = “a.obj”"), &["plain quotes"]);
    assert_refused(scene(&format!("a = {}", "[".repeat(100_000))), &["line 1"]);
}

#[test]
fn a_script_and_a_scene_have_limits_as_a_whole() {
    let half_days = |count| scene(&"[[script]]\nseconds = 43200\n".repeat(count));
    assert!(half_days(2).is_ok());
    assert_refused(half_days(3), &["line 6", "24 hours"]);
    assert_refused(scene(&"[[mesh]]\npath = ''\n".repeat(100_001)), &["100001 bodies"]);
}

#[test]
fn an_empty_file_is_not_a_scene() {
    assert_refused(load("a.toml", ""), &["a.toml", "empty"]);
}

#[test]
fn a_scene_saved_by_notepad_loads() {
    let text = "\u{feff}[world]\r\ngravity = 3\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        assert_eq!(load("a.TOML", bytes).unwrap().scene.world.gravity, 3.0);
    }
}
