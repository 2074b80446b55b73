//! The window, and screenshots. This is the only code that knows kiss3d, winit, wgpu or egui.

// `app` does one frame when it is asked, and a shell asks: `desktop` has the window, the clock, the threads and the
// files, and `browser` has a web page's. All else in this module works on any platform that has wgpu and egui.

mod animation;
mod app;
mod body_models;
#[cfg(any(all(feature = "web", target_family = "wasm"), test))]
#[doc(hidden)]
pub mod browser;
mod camera;
mod controls;
mod debug_draw;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod game;
mod gamepad;
mod ghosts;
mod input;
mod lesson;
mod links;
mod names;
mod overlay;
mod preferences;
mod ray_hints;
mod render;
mod render_state;
mod replay;
mod shapes;
mod shell;
mod signs;
mod together;
mod trace_clock;
mod ui;
mod viewpoint;
mod volumes;
mod world_view;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use crate::controller::ray::{Method, Standard};
use crate::level::{Level, Overrides};
use crate::net::{Client, HostError, JoinError};
use crate::sim::{Frame, SimError, TickRate};
#[cfg(not(target_family = "wasm"))]
pub(crate) use desktop::SCREENSHOT_SIGNATURE;
// Only for the example that films the README's animation.
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use desktop::{Film, Shot};
#[cfg(not(target_family = "wasm"))]
pub use desktop::{Look, has_display, open, screenshot};
pub(crate) use lesson::{Checklist, Demonstration, Lesson, Progress, Task};
pub(crate) use replay::read_recording;
pub(crate) use together::backdrop;

/// Why nothing could be shown.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ViewError {
    /// The level cannot be played.
    #[error(transparent)]
    Sim(#[from] SimError),
    /// The recording cannot be written. The message has the file, the cause and the remedy.
    #[doc(hidden)]
    #[error("{0}")]
    Record(String),
    /// The game that the window had joined has failed.
    #[doc(hidden)]
    #[error(transparent)]
    Join(JoinError),
    /// The display or the graphics driver refused.
    #[error(
        "cannot start the graphics: {0}\nCheck that the display is running, and that a Vulkan, Metal or DirectX 12 \
         driver is installed. On Debian and Ubuntu: apt install mesa-vulkan-drivers libxkbcommon-x11-0 libxcursor1 libxi6"
    )]
    Graphics(String),
    /// The graphics failed while the window was open, and did not come back. The message says what was saved.
    #[doc(hidden)]
    #[error("{0}")]
    GraphicsLost(String),
}

/// Called after each picture with the ticks that it brought. `Break` closes the window.
pub type OnFrame<'a> = Box<dyn FnMut(&[Frame]) -> ControlFlow<()> + 'a>;

/// Gives a level that was saved or dropped to the host that this program runs.
pub(crate) type OnReload<'a> = Box<dyn FnMut(&Level) -> Result<(), HostError> + 'a>;

/// How the window starts. Take the default, and set what should differ.
#[non_exhaustive]
pub struct Options<'a> {
    /// Ticks a second.
    pub rate: TickRate,
    /// The file that the level came from, to load again when it is saved.
    pub(crate) path: Option<PathBuf>,
    /// What the level was loaded with.
    pub(crate) overrides: Overrides,
    /// Play the scene's script at once.
    pub start_script: bool,
    /// Do not lower the quality of the picture when frames are slow. It is for the benchmark.
    #[doc(hidden)]
    pub keep_quality: bool,
    /// Whether to read and write the user's settings. Only our own commands do.
    pub(crate) remembers_settings: bool,
    /// Where to write a recording of the timeline. A file that is there is replaced.
    pub(crate) record: Option<PathBuf>,
    /// See [`OnFrame`].
    pub on_frame: OnFrame<'a>,
    /// The rules that the keys and the ray controller run on.
    pub(crate) method: Arc<dyn Method>,
    /// Set in a kit.
    pub(crate) lesson: Option<Lesson>,
    /// Asked for a lab's checklist before each picture.
    pub(crate) checklist: Option<Box<dyn FnMut() -> Checklist + 'a>>,
    /// Loaded onto the timeline at once, in place of the scene's script.
    pub(crate) demonstration: Option<Demonstration>,
    /// Plays in this client's game. The level that the window is opened with is shown until the host's has arrived.
    pub(crate) client: Option<Client>,
    /// With a `client`. Without it, the window cannot change the level.
    pub(crate) on_reload: Option<OnReload<'a>>,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self {
            rate: TickRate::default(),
            path: None,
            overrides: Overrides::default(),
            start_script: false,
            keep_quality: false,
            remembers_settings: false,
            record: None,
            on_frame: Box::new(|_| ControlFlow::Continue(())),
            method: Arc::new(Standard),
            lesson: None,
            checklist: None,
            demonstration: None,
            client: None,
            on_reload: None,
        }
    }
}
