//! Films the README's animation in the playground: `cargo run --example make_animation`. It needs no display.

mod clips;
mod encode;

use std::error::Error;
use std::path::Path;

use surefoot::level::{Level, Overrides};
use surefoot::sim::{Simulation, TickRate};
use surefoot::view::Film;

use encode::Gif;

const FILE: &str = "docs/images/playground.gif";

fn main() -> Result<(), Box<dyn Error>> {
    let level = Level::playground(&Overrides::default())?;
    let start = Simulation::new(&level, TickRate::default())?;
    let mut film = Film::new(&level, &start)?;
    let mut gif = Gif::new(Vec::new(), Film::SIZE.map(|pixels| pixels as u16), clips::PICTURES_A_SECOND)?;
    for clip in clips::all() {
        let mut pictures = Vec::new();
        clip.play(start.clone(), |simulation, shot| pictures.push(film.take(simulation, shot)));
        gif.add_clip(&pictures)?;
    }
    let bytes = gif.finish()?;
    std::fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join(FILE), &bytes)?;
    println!("wrote {FILE}: {} kB", bytes.len() / 1000);
    Ok(())
}
