//! The WebAssembly program of the site. `web/build` builds it, and `web/page` calls it.

#[cfg(target_family = "wasm")]
pub use surefoot::view::browser::Page;
