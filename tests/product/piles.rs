//! Random piles of boxes and triangles, each with a random character and random commands. A case follows from its number.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};
use surefoot::check::Wanderer;
use surefoot::level::{AssetSource, Level, MemoryFiles, Overrides};
use surefoot::parry3d::math::Vec3;
use surefoot::sim::{Command, TickRate};

const TICKS: usize = 1500;

/// A pile lies within this distance of the origin, and walls keep the character near it.
const PILE: f32 = 3.0;

fn draw<T>(case: u64, strategy: impl Strategy<Value = T>) -> T {
    let mut runner = TestRunner::new(ProptestConfig { rng_seed: RngSeed::Fixed(case), ..ProptestConfig::default() });
    strategy.new_tree(&mut runner).unwrap().current()
}

fn place() -> impl Strategy<Value = [f32; 3]> {
    [-PILE..PILE, -0.3_f32..1.2, -PILE..PILE]
}

fn box_table() -> impl Strategy<Value = String> {
    let tilt = || prop_oneof![Just(0.0), -90.0_f32..90.0];
    (place(), [0.02_f32..2.5, 0.02..1.0, 0.02..2.5], tilt(), 0.0_f32..180.0, tilt()).prop_map(
        |(centre, size, x, y, z)| {
            format!("[[box]]\ncenter = {centre:?}\nsize = {size:?}\nrotation = {:?}\n", [x, y, z])
        },
    )
}

fn triangle_lines() -> impl Strategy<Value = String> {
    let corner = || [-1.5_f32..1.5, -0.8..0.8, -1.5..1.5];
    (place(), [corner(), corner(), corner()]).prop_map(|(centre, corners)| {
        let corners = corners.map(|corner| Vec3::from(centre) + Vec3::from(corner));
        corners.map(|corner| format!("v {} {} {}\n", corner.x, corner.y, corner.z)).concat() + "f -3 -2 -1\n"
    })
}

fn character_table() -> impl Strategy<Value = String> {
    let feel = prop_oneof![Just(""), Just("acceleration = 30\nair_control = 0.5\njump_release = 0.5\n")];
    (0.08_f32..0.7, 0.0_f32..1.6, 0.0_f32..0.6, 20.0_f32..70.0, feel).prop_map(|(radius, trunk, step, slope, feel)| {
        let (height, crouched) = (2.0 * radius + trunk, 2.0 * radius + trunk / 2.0);
        format!(
            "[character]\ncontroller = 'sweep'\nspawn = [0, 3, 0]\nradius = {radius}\nheight = {height}\n\
             crouch_height = {crouched}\nstep_height = {step}\nmax_slope = {slope}\n{feel}"
        )
    })
}

/// Water, a ladder on a tower, gravity, or a box with a surface.
fn special_table() -> impl Strategy<Value = String> {
    let size = [0.3_f32..5.0, 0.05..3.0, 0.3..5.0];
    (0_u64..12, place(), size, 0.0_f32..360.0, [-1.0_f32..1.0, -1.0..1.0]).prop_map(
        |(kind, centre, size, yaw, [a, b])| {
            let shape = |centre: Vec3, size| format!("center = {centre}\nsize = {size}\nrotation = [0, {yaw}, 0]\n");
            let (centre, size) = (Vec3::from(centre), Vec3::from(size));
            let (whole, shelf) = (shape(centre, size), shape(centre + Vec3::Y * 0.5, size.with_y(size.y / 8.0)));
            match kind {
                0..3 => format!("[[volume]]\nkind = 'water'\n{}", shape(centre, size * 1.6)),
                3..6 => {
                    let (tower, ladder) = (size * Vec3::new(0.4, 2.0, 0.4), Vec3::new(0.6, a * 0.5, 0.6));
                    let ladder = shape(centre, (tower + ladder).max(Vec3::splat(0.1)));
                    format!("[[box]]\n{}[[volume]]\nkind = 'ladder'\n{ladder}", shape(centre, tower))
                }
                6 => format!("[[volume]]\nkind = 'gravity'\ndown = [{a}, -0.5, {b}]\n{whole}"),
                7 => format!("[[volume]]\nkind = 'gravity'\ntoward = {}\n{whole}", centre - Vec3::Y * 5.0),
                8 => format!("[[box]]\ngrip = {}\n{shelf}", a.abs()),
                9 => format!("[[box]]\nconveyor = [{}, {}]\n{shelf}", 4.0 * a, 4.0 * b),
                _ => format!("[[box]]\none_way = true\n{shelf}"),
            }
        },
    )
}

fn ability_keys() -> impl Strategy<Value = String> {
    (0_u64..3, 0.0_f32..20.0, 0.0_f32..1.6, 0.5_f32..4.0, 0.0_f32..8.0).prop_map(
        |(jumps, dash, mantle, slide, push)| {
            format!(
                "air_jumps = {jumps}\ndash_speed = {dash}\nmantle_height = {mantle}\n\
             wall_slide_speed = {slide}\nwall_jump_speed = {push}\n"
            )
        },
    )
}

/// A pile with volumes and surfaces, and a character with every ability.
pub fn pile_with_moves(case: u64) -> (Level, TickRate) {
    let (keys, tables) = draw(!case, (ability_keys(), prop::collection::vec(special_table(), 1..6)));
    pile_with(case, &(keys + &tables.concat()))
}

pub fn pile(case: u64) -> (Level, TickRate) {
    pile_with(case, "")
}

/// `extra` follows the keys of the character.
fn pile_with(case: u64, extra: &str) -> (Level, TickRate) {
    let (boxes, triangles) =
        (prop::collection::vec(box_table(), 0..25), prop::collection::vec(triangle_lines(), 1..25));
    // Drawing a `usize`, as `select` does, would give other cases in a browser.
    let rates = (0_u64..6).prop_map(|index| [10, 30, 60, 60, 144, 1000][index as usize]);
    let (character, boxes, triangles, hz) = draw(case, (character_table(), boxes, triangles, rates));

    let pen = [[0, -10, 0], [-14, 9, 0], [14, 9, 0], [0, 9, -14], [0, 9, 14]];
    let pen = pen.map(|centre| format!("[[box]]\ncenter = {centre:?}\nsize = [20, 20, 20]\n"));
    let scene = character + extra + "[[mesh]]\npath = 'pile.obj'\n" + &pen.concat() + &boxes.concat();
    let mut files = MemoryFiles::default();
    files.insert("pile.obj", triangles.concat().into_bytes());
    files.insert("pile.toml", scene.into_bytes());
    let level = Level::load_from(&AssetSource::Memory(files), "pile.toml", &Overrides::default());
    (level.unwrap(), TickRate::new(hz).unwrap())
}

/// However short the ticks are, the character changes its mind every few dozen of them.
pub fn commands(case: u64) -> impl Iterator<Item = Command> {
    Wanderer::new(case, TickRate::default()).take(TICKS)
}

pub fn commands_with_moves(case: u64) -> impl Iterator<Item = Command> {
    Wanderer::new(case, TickRate::default()).with_moves().take(TICKS)
}
