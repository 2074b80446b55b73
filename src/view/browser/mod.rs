//! The browser shell: the app on a canvas, with WebGL2.
//!
//! The JavaScript of `web/page` has the loop, the events, the files and the WebSocket, and hands them to a `Page`.

mod address;
#[cfg(feature = "web")]
mod canvas;
mod files;
#[cfg(feature = "web")]
mod page;
#[cfg(test)]
mod tests;

#[cfg(feature = "web")]
pub use page::Page;
