//! The pinned traces, played by WebAssembly for `web/tests/pins.test.js`. It links the same library as the site.

#[path = "../tests/product/piles.rs"]
mod piles;
#[path = "../tests/product/traces.rs"]
mod traces;

use wasm_bindgen::prelude::wasm_bindgen;

/// The lines of `scenes.txt` for the built-in scene of this name.
#[wasm_bindgen]
pub fn scene(name: &str) -> String {
    traces::scene(name.as_ref())
}

/// The lines of `rides.txt`.
#[wasm_bindgen]
pub fn rides() -> String {
    traces::rides()
}

/// The lines of `piles.txt`.
#[wasm_bindgen]
pub fn random_piles() -> String {
    traces::piles()
}
