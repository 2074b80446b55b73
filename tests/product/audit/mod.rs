//! `surefoot audit`, on levels with one planted fault each, and on clean ones.

mod accepted;
mod moves;
mod wording;

use std::collections::HashSet;

use serde_json::Value;

use crate::support::{Folder, feet, frames, has_event};

/// A box between two corners.
fn block(low: [f64; 3], high: [f64; 3]) -> String {
    let (centre, size) = ([0, 1, 2].map(|axis| low[axis].midpoint(high[axis])), [0, 1, 2].map(|i| high[i] - low[i]));
    format!("[[box]]\ncenter = {centre:?}\nsize = {size:?}\n")
}

/// 6 m by 4 m, around the origin.
fn floor() -> String {
    block([-3.0, -0.5, -2.0], [3.0, 0.0, 2.0])
}

/// The same, `depth` thick, without the square of `width` around x = 1.
fn pierced_floor(width: f64, depth: f64) -> String {
    let (west, east, half) = (1.0 - width / 2.0, 1.0 + width / 2.0, width / 2.0);
    block([-3.0, -depth, -2.0], [west, 0.0, 2.0])
        + &block([east, -depth, -2.0], [3.0, 0.0, 2.0])
        + &block([west, -depth, -2.0], [east, 0.0, -half])
        + &block([west, -depth, half], [east, 0.0, 2.0])
}

fn pit(depth: f64) -> String {
    pierced_floor(1.5, depth) + &block([0.0, -depth - 0.5, -1.0], [2.0, -depth, 1.0])
}

fn walls(height: f64) -> String {
    block([-3.2, 0.0, -2.0], [-3.0, height, 2.0])
        + &block([3.0, 0.0, -2.0], [3.2, height, 2.0])
        + &block([-3.2, 0.0, -2.2], [3.2, height, -2.0])
        + &block([-3.2, 0.0, 2.0], [3.2, height, 2.2])
}

/// A slab that rises toward +X from the origin.
fn ramp(degrees: f64) -> String {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    let centre = [1.5 * cosine + 0.1 * sine, 1.5 * sine - 0.1 * cosine, 0.0];
    format!("[[box]]\ncenter = {centre:?}\nsize = [3, 0.2, 4]\nrotation = [0, 0, {degrees}]\n")
}

/// The floor's western half.
fn shore() -> String {
    block([-3.0, -0.5, -2.0], [0.0, 0.0, 2.0])
}

struct Audited {
    folder: Folder,
    report: Value,
}

/// Audits a scene, and checks what holds for every audit: the exit status, the map, and that each recording replays.
fn audit(scene: &str, flags: &str) -> Audited {
    let folder = Folder::new();
    folder.write("level.toml", &format!("character.spawn = [-2, 0, 0]\n{scene}"));
    let outcome = folder.run(&format!("audit level.toml --json {flags}"));
    let report: Value = serde_json::from_str(&outcome.out).unwrap_or_else(|_| panic!("{outcome:?}"));
    let audited = Audited { folder, report };
    assert_eq!(outcome.status, Some(i32::from(!audited.findings().is_empty())), "{outcome:?}");
    assert!(
        std::fs::read(audited.folder.path(audited.report["map"].as_str().unwrap())).unwrap().starts_with(b"\x89PNG")
    );
    for finding in audited.findings() {
        let replay = audited.replay(finding);
        assert!(replay.last().unwrap()["time"].as_f64().unwrap() < 10.0, "{finding}");
        let distance = |frame| feet(frame).into_iter().zip(position(finding)).map(|(a, b)| (a - b).abs()).sum::<f64>();
        assert!(replay.iter().any(|frame| distance(frame) < 0.001), "the recording never gets to {finding}");
    }
    audited
}

fn position(finding: &Value) -> [f64; 3] {
    [0, 1, 2].map(|axis| finding["position"][axis].as_f64().unwrap())
}

impl Audited {
    fn findings(&self) -> &[Value] {
        self.report["findings"].as_array().unwrap()
    }

    fn kinds(&self) -> Vec<&str> {
        self.findings().iter().map(|finding| finding["kind"].as_str().unwrap()).collect()
    }

    fn share(&self) -> f64 {
        self.report["coverage"]["share"].as_f64().unwrap()
    }

    fn replay(&self, finding: &Value) -> Vec<Value> {
        let recording = finding["recording"].as_str().unwrap();
        frames(&self.folder.run(&format!("replay {recording} --check --trace -")).success())
    }

    /// Checks that there is one finding, of this `kind`, and that its detail and remedy have all these `words`.
    #[track_caller]
    fn says(&self, kind: &str, words: &[&str]) {
        assert_eq!(self.kinds(), [kind], "{}", self.report);
        let text = format!("{} {}", self.findings()[0]["detail"], self.findings()[0]["remedy"]);
        assert!(words.iter().all(|words| text.contains(words)), "{words:?} are not all in {text}");
    }

    /// The height at which the recording of the one finding ends. That must be of this `kind`, within 1 m of `x`.
    #[track_caller]
    fn only(&self, kind: &str, x: f64) -> f64 {
        assert_eq!(self.kinds(), [kind], "{}", self.report);
        assert!((position(&self.findings()[0])[0] - x).abs() < 1.0, "{}", self.report);
        feet(self.replay(&self.findings()[0]).last().unwrap())[1]
    }
}

#[test]
fn clean_levels_are_walked_all_over_and_have_no_findings() {
    let stair = |step: i32| block([0.4 * f64::from(step), -0.5, -2.0], [3.0, 0.2 * f64::from(step + 1), 2.0]);
    let bridge = block([0.0, -0.2, -0.5], [3.0, 0.0, 0.5]) + &block([3.0, -0.5, -2.0], [5.0, 0.0, 2.0]);
    let levels = [
        ("flat", floor()),
        ("stairs", shore() + &(0..6).map(stair).collect::<String>()),
        ("ramp", shore() + &ramp(30.0)),
        ("bridge", shore() + &bridge),
    ];
    for (name, scene) in levels {
        for controller in ["sweep", "ray"] {
            let audited = audit(&scene, &format!("--controller {controller}"));
            assert!(audited.findings().is_empty() && audited.share() > 0.99, "{name}: {}", audited.report);
        }
    }
}

#[test]
fn a_walled_room_is_clean_and_the_tops_of_its_walls_are_out_of_reach() {
    let audited = audit(&(floor() + &walls(3.0)), "");
    let (room, tops) = (6.0 * 4.0, 6.4 * 4.4 - 6.0 * 4.0);
    assert!(audited.findings().is_empty(), "{}", audited.report);
    assert!(audited.share() < room / (room + tops) && audited.share() > 0.75, "{}", audited.report);
}

#[test]
fn a_hole_is_found_outdoors_and_under_a_roof() {
    let roof = block([-3.2, 3.0, -2.2], [3.2, 3.2, 2.2]);
    for scene in [pierced_floor(0.8, 0.5), pierced_floor(2.0, 0.5) + &walls(3.0) + &roof] {
        assert!(audit(&scene, "").only("hole", 1.0) < -3.0);
    }
}

#[test]
fn a_hole_that_is_too_small_to_fall_through_is_none() {
    assert_eq!(audit(&pierced_floor(0.4, 0.5), "").kinds(), [""; 0]);
}

#[test]
fn a_pit_is_a_trap_if_it_is_too_deep_to_jump_out_of() {
    assert!((audit(&pit(2.5), "").only("trap", 1.0) + 2.5).abs() < 0.01);
    assert_eq!(audit(&pit(1.0), "").kinds(), [""; 0]);
    audit(&format!("character.jump_speed = 0\n{}", pit(1.0)), "").only("trap", 1.0);
}

#[test]
fn a_drop_from_the_spawn_into_the_level_is_no_trap() {
    let balcony = block([-3.0, 2.0, -2.0], [-2.0, 2.2, -1.0]);
    let audited = audit(&(floor() + &walls(6.0) + &balcony), "--spawn -2.5,2.2,-1.5");
    assert_eq!(audited.kinds(), [""; 0]);
}

#[test]
fn a_lift_is_a_way_out_and_a_way_in() {
    let lift = "[[platform]]\nname = 'lift'\nsize = [1.4, 0.2, 1.4]\npath = [[1, -2.6, 0], [1, -0.1, 0]]\n";
    assert_eq!(audit(&(pit(2.5) + lift), "").kinds(), [""; 0]);

    let ferry = "[[platform]]\nname = 'ferry'\nsize = [2, 0.2, 2]\npath = [[1, -0.1, 0], [19, -0.1, 0]]\n";
    assert!(audit(&(shore() + &block([20.0, -0.5, -2.0], [23.0, 0.0, 2.0]) + ferry), "").share() > 0.99);
}

/// A ferry that leaves the shore toward +X, and an island where its path ends. `keys` are more of the ferry's.
fn crossing(keys: &str) -> String {
    let ferry = "[[platform]]\nname = 'ferry'\nsize = [2, 0.2, 2]\npath = [[1, -0.1, 0], [11, -0.1, 0]]\nspeed = 4\n";
    shore() + &block([12.0, -0.5, -2.0], [15.0, 0.0, 2.0]) + ferry + keys
}

#[test]
fn a_ferry_leads_only_where_it_really_takes_a_bot() {
    let wall = block([6.0, 0.1, -9.0], [6.2, 9.0, 9.0]);
    for keys in ["pause = 1", "pause = 1\nspin = 45"] {
        assert!(audit(&crossing(keys), "").share() > 0.99, "{keys}");
    }
    assert!(audit(&crossing("pause = 1"), "--controller ray").share() > 0.99);
    for keys in ["blink = [0.8, 4.2]", &wall] {
        assert!(audit(&crossing(keys), "").share() < 0.51, "{keys}");
    }
}

#[test]
fn a_bot_changes_from_one_platform_to_another_and_may_start_on_one() {
    let lift =
        "[[platform]]\nname = 'lift'\nsize = [2, 0.2, 2]\npath = [[3, 4.9, 0], [3, -0.1, 0]]\nspeed = 2\npause = 1\n";
    let raft = "[[platform]]\nname = 'raft'\npath = [[1, -0.1, 0]]\n";
    let cliff = block([4.0, -0.5, -2.0], [7.0, 5.0, 2.0]);
    assert!(audit(&(shore() + &cliff + lift + raft), "--controller ray").share() > 0.99);
    assert!(audit(&crossing(""), "--spawn 1,0,0").share() > 0.99);
}

#[test]
fn a_lift_that_cannot_be_boarded_is_no_way_out() {
    let lift = "[[platform]]\nname = 'lift'\nsize = [1.4, 0.2, 1.4]\npath = [[1, -1.5, 0], [1, -1, 0]]\n";
    let deep_pit = pierced_floor(3.0, 4.0) + &block([-1.0, -4.5, -2.0], [3.0, -4.0, 2.0]);
    assert_eq!(audit(&(deep_pit + lift), "").kinds(), ["trap"]);
}

#[test]
fn a_lift_that_rises_into_a_roof_is_a_crush() {
    let lift = "[[platform]]\nname = 'lift'\nsize = [2, 0.2, 2]\npath = [[1, -0.1, 0], [1, 2.9, 0]]\nspeed = 2\n";
    let roof = |height: f64| floor() + &block([-1.0, height, -2.0], [3.0, height + 0.2, 2.0]) + lift;
    let audited = audit(&roof(4.0), "");
    audited.only("crush", 1.0);
    audited.says("crush", &["lift", "with 1.00 m left", "raise the roof"]);
    assert!(audited.replay(&audited.findings()[0]).iter().any(|frame| has_event(frame, "crushed")));
    assert_eq!(audit(&roof(5.0), "").kinds(), [""; 0]);
}

#[test]
fn ground_beyond_a_jump_or_a_crawl_is_reached() {
    let island = shore() + &block([2.0, -0.5, -2.0], [5.0, 0.0, 2.0]);
    assert!(audit(&island, "").share() > 0.99);
    assert!((audit(&island, "--controller ray").share() - 0.5).abs() < 0.02);

    let tunnel = floor() + &walls(3.0) + &block([-0.5, 1.2, -2.0], [0.5, 3.0, 2.0]);
    let crawled = audit(&format!("character.crouch_height = 1.1\n{tunnel}"), "");
    assert!((crawled.share() / audit(&tunnel, "").share() - 2.0).abs() < 0.1, "{}", crawled.report);
}

#[test]
fn a_lintel_that_is_a_finger_too_low_is_a_snag() {
    let lintel = |height| floor() + &block([0.0, height, -2.0], [0.3, 4.0, 2.0]);
    let audited = audit(&lintel(1.78), "");
    audited.only("snag", 0.0);
    assert!(audited.findings()[0]["detail"].as_str().unwrap().ends_with("too low"), "{}", audited.report);
    assert_eq!(audit(&lintel(1.82), "").kinds(), [""; 0]);
    assert_eq!(audit(&lintel(1.5), "").kinds(), [""; 0]);
}

#[test]
fn the_ray_method_is_shown_where_it_is_defeated() {
    let crack = shore() + &block([0.1, -0.5, -2.0], [3.0, 0.0, 2.0]);
    let levels = [
        ("head", 0.0, "1.50 m above the floor", floor() + &block([0.0, 1.5, -2.0], [0.3, 4.0, 2.0])),
        ("legs", 0.0, "0.60 m high", floor() + &block([0.0, 0.0, -2.0], [0.02, 0.6, 2.0])),
        ("steep", 0.9, "50°", shore() + &ramp(50.0)),
        ("snag", 0.0, "0.10 m wide", crack),
    ];
    for (kind, x, size, scene) in levels {
        let audited = audit(&scene, "--controller ray");
        audited.only(kind, x);
        audited.says(kind, &[size, "sweep controller"]);
        assert_eq!(audit(&scene, "").kinds(), [""; 0], "{kind}");
    }
}

#[test]
fn the_scenes_own_controller_is_used_and_otherwise_sweep() {
    assert_eq!(audit(&floor(), "").report["controller"], "sweep");
    assert_eq!(audit(&format!("character.controller = 'ray'\n{}", floor()), "").report["controller"], "ray");
}

#[test]
fn findings_come_worst_first_and_are_the_same_on_any_number_of_threads() {
    let scene = pierced_floor(1.0, 0.5) + &block([-1.0, 1.78, -2.0], [-0.7, 4.0, 2.0]);
    let [one, five] = [1, 5].map(|threads| audit(&scene, &format!("--threads {threads}")));
    assert_eq!(one.kinds(), ["hole", "snag"]);
    assert_eq!(one.report, five.report);
    assert_ne!(one.report["findings"], audit(&scene, "--seed 2").report["findings"]);
}

#[test]
fn other_bodies_are_left_out_and_the_recordings_still_replay() {
    let others = "[[npc]]\nname = 'guard'\nspawn = [-1, 0, 0]\n[[critter]]\nname = 'ball'\nposition = [2, 1, 1]\n";
    let [alone, in_company] = ["", others].map(|others| audit(&(pierced_floor(1.0, 0.5) + others), ""));
    in_company.only("hole", 1.0);
    assert_eq!(alone.report, in_company.report);
}

#[test]
fn a_player_that_starts_in_a_seat_is_audited_on_foot() {
    let rider = "character.riding = 'horse'\ncharacter.seat = 0\n[[mount]]\nname = 'horse'\nspawn = [1, 0, 0]\n";
    assert!(audit(&(rider.to_owned() + &floor()), "").share() > 0.99);
}

#[test]
fn a_huge_level_is_cut_short_with_a_warning() {
    let folder = Folder::new();
    folder.write("plain.toml", &block([-5000.0, -1.0, -5000.0], [5000.0, 0.0, 5000.0]));
    let outcome = folder.run("audit plain.toml --spots 50 --json");
    assert!(outcome.err.contains("stopped after 50 spots"), "{outcome:?}");
    assert_eq!(serde_json::from_str::<Value>(&outcome.success()).unwrap()["coverage"]["complete"], false);
}

#[test]
fn no_file_is_replaced() {
    let folder = Folder::new();
    folder.write("level.toml", &pierced_floor(1.0, 0.5)).write("map.png", "mine").write("01-hole.rec", "mine");
    folder.write("index.html", "mine");
    let outcome = folder.run("audit level.toml --out .");
    assert!(
        ["1. hole at", "map-2.png", "01-hole-2.rec", "index-2.html"].iter().all(|words| outcome.out.contains(words)),
        "{outcome:?}"
    );
    assert_eq!(["map.png", "01-hole.rec", "index.html"].map(|name| folder.read(name)), ["mine"; 3]);

    folder.run("audit level.toml --out map.png").assert_refused(&["map.png", "--out"]);
    folder.run("audit level.toml --spawn 50,0,0").assert_refused(&["level.toml", "no fixed ground", "--spawn"]);
}

#[test]
fn rapiers_controller_shakes_between_leaning_walls() {
    let wall = |side: f64| {
        let (centre, turn) = ([0.5, 1.0, 0.5 * side], [20.0 * side, 20.0 * side, 0.0]);
        format!("[[box]]\ncenter = {centre:?}\nsize = [3, 3, 0.1]\nrotation = {turn:?}\n")
    };
    let scene = floor() + &wall(1.0) + &wall(-1.0);
    let audited = audit(&scene, "--controller rapier");
    assert!(audited.kinds().contains(&"jitter"));
    assert!(audited.report.to_string().contains("stops dead at an edge 1.6"), "{}", audited.report);
    assert_eq!(audit(&scene, "").kinds(), [""; 0]);
}

#[test]
fn a_tall_step_takes_the_ray_controller_through_a_thin_ceiling() {
    let step_under_a_sheet = block([0.0, 0.0, -2.0], [3.0, 0.65, 2.0]) + &block([-1.0, 1.2, -2.0], [1.0, 1.25, 2.0]);
    let scene = format!("character.step_height = 0.7\n{}{step_under_a_sheet}", floor());
    assert_eq!(audit(&scene, "--controller ray").kinds()[0], "through");
}

#[test]
fn a_log_shows_progress_and_the_json_stays_clean() {
    let folder = Folder::new();
    let outcome = folder.write("level.toml", &floor()).run("audit level.toml --json");
    assert!(outcome.err.starts_with("Auditing level.toml: 0 of 1 spots"), "{outcome:?}");
    assert!(!outcome.err.contains(['\r', '\x1b']), "{outcome:?}");
    serde_json::from_str::<Value>(&outcome.success()).unwrap();
}

#[test]
fn the_page_holds_the_map_and_a_picture_of_each_finding_and_keeps_text_as_text() {
    let lift =
        "[[platform]]\nname = '<b>lift'\nsize = [1, 0.2, 1]\npath = [[-2, -0.1, 1.5], [-2, 2.9, 1.5]]\nspeed = 2\n";
    let folder = Folder::new();
    let roof = block([-3.0, 4.0, -2.0], [0.0, 4.2, 2.0]);
    folder.write("a&b.toml", &(pierced_floor(1.0, 0.5) + &roof + lift));
    folder.write("ok.toml", "[[finding]]\nkind = 'hole'\nposition = [1, 0, 0]\nnote = '<script>meant</script>'");
    let outcome = folder.run("audit a&b.toml --spawn -2,0,0 --accepted ok.toml --out report");
    assert_eq!(outcome.status, Some(1), "{outcome:?}");

    let page = folder.read("report/index.html");
    for text in ["Audit of a&amp;b.toml", "&lt;b&gt;lift", "&lt;script&gt;meant", "1 new finding, and 1 accepted"] {
        assert!(page.contains(text), "{text}");
    }
    assert!(!["<b>", "<script", "href=", "url("].iter().any(|markup| page.contains(markup)));
    let pictures: HashSet<&str> = page.split(" src=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert_eq!(pictures.len(), 3);
    assert!(pictures.iter().all(|picture| picture.starts_with("data:image/png;base64,iVBORw0KGgo")));
}
