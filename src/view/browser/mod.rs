//! The browser shell: the app on a canvas, with WebGL2.
//!
//! The JavaScript of `web/page` has the loop, the events, the files and the WebSocket, and hands them to a `Page`.

mod address;
#[cfg(all(feature = "web", target_family = "wasm"))]
mod canvas;
mod files;
#[cfg(all(feature = "web", target_family = "wasm"))]
mod page;
#[cfg(all(feature = "web", target_family = "wasm"))]
mod storage;
#[cfg(test)]
mod tests;

#[cfg(all(feature = "web", target_family = "wasm"))]
pub use page::Page;
