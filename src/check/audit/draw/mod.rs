//! The map, and a picture of each finding. All of it is drawn by the processor, so it needs no display and no driver.

mod canvas;
mod ground;
pub mod map;
pub mod picture;
mod raster;

use super::finding::Kind;
use canvas::Colour;

const WHITE: Colour = Colour::splat(255.0);
const BLACK: Colour = Colour::splat(20.0);
const OUTLINE: Colour = Colour::new(50.0, 56.0, 62.0);
const WATER: Colour = Colour::new(110.0, 170.0, 225.0);

pub fn colour_of(kind: Kind) -> Colour {
    Colour::from(match kind {
        Kind::Hole => [205.0, 20.0, 30.0],
        Kind::Trap => [130.0, 30.0, 170.0],
        Kind::Crush => [40.0, 40.0, 40.0],
        Kind::Through => [200.0, 30.0, 130.0],
        Kind::Legs => [0.0, 110.0, 130.0],
        Kind::Head => [30.0, 70.0, 200.0],
        Kind::Steep => [130.0, 80.0, 30.0],
        Kind::Snag => [215.0, 100.0, 0.0],
        Kind::Jitter => [80.0, 90.0, 110.0],
    })
}
