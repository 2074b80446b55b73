//! The gamepads that are plugged in. `Gamepads::poll` gives them as one, or `None` while there is none.

#[cfg(not(any(windows, target_os = "macos")))]
mod joydev;
#[cfg(any(windows, target_os = "macos"))]
mod with_gilrs;

#[cfg(not(any(windows, target_os = "macos")))]
pub use joydev::Gamepads;
#[cfg(any(windows, target_os = "macos"))]
pub use with_gilrs::Gamepads;
