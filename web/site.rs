//! The WebAssembly program of the site. `web/build` builds it, and `web/page` calls it.

pub use surefoot::view::browser::Page;
