//! Writes the built-in meshes into `meshes/`. Run it with `cargo run --example make_meshes`.

mod bus;
mod course;
mod figure;
mod gltf;
mod horse;
mod islands;
mod obj;
mod palette;
mod park;
mod plaza;
mod props;
mod rides;
mod rigged;
mod signs;
mod sketch;
mod stations;
mod terraces;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use parry3d::glamx::DVec3;
use sketch::Sketch;

/// A model's name, and what draws it.
type Model = (&'static str, fn(&mut Sketch));

const MODELS: &[Model] = &[
    ("figure", figure::draw),
    ("horse", horse::draw),
    ("sword", horse::sword),
    ("ferry", rides::ferry),
    ("turntable", rides::turntable),
    ("playground", playground),
    ("park", park::draw),
    ("conveyor", park::conveyor),
    ("course/bowl", course::bowl),
    ("course/low-sheet", course::low_sheet),
    ("course/panels", course::panels),
    ("course/risers", course::risers),
    ("course/rubble", course::rubble),
    ("course/steep-tiles", course::steep_tiles),
    ("course/thin-floor", course::thin_floor),
    ("course/thin-walls", course::thin_walls),
];

fn playground(sketch: &mut Sketch) {
    islands::draw(sketch);
    plaza::draw(sketch);
    terraces::draw(sketch);
    stations::draw(sketch);
    signs::draw(sketch, [0.0, -4.0], |z| z < park::BORDER);
    rides::fixtures(sketch);
}

/// The path and text of every file.
fn files() -> Vec<(PathBuf, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("meshes");
    let files = MODELS.iter().flat_map(|(name, draw)| {
        let mut sketch = Sketch::default();
        draw(&mut sketch);
        [(format!("{name}.obj"), obj::geometry(&sketch, name)), (format!("{name}.mtl"), obj::materials(&sketch))]
    });
    let mut bus = Sketch::default();
    bus::draw(&mut bus);
    let coach = bus::with_turning_wheels();
    let documents = [
        ("bus", format!("{:#}\n", gltf::document(&[("bus".into(), DVec3::ZERO, bus)], bus::nodes(1)))),
        ("coach", gltf::compact(&gltf::document(&coach, bus::nodes(coach.len())))),
        ("hiker", rigged::document(&rigged::hiker::model(), "hiker")),
        ("steed", rigged::document(&rigged::steed::model(), "steed")),
    ];
    files
        .chain(documents.map(|(name, text)| (format!("{name}.gltf"), text)))
        .map(|(name, text)| (folder.join(name), text))
        .collect()
}

fn main() -> std::io::Result<()> {
    for (path, text) in files() {
        std::fs::write(&path, text)?;
        println!("wrote {}", path.display());
    }
    Ok(())
}
