//! The commands and their flags.

use std::path::{Path, PathBuf};

use clap::{Args, Parser};
use parry3d::math::Vec3;

use super::output::OutputKind;
use super::{Error, output, print_to_stderr, progress};
use crate::level::{ControllerKind, Level, Overrides, Up};
use crate::sim::TickRate;

/// A 3D character-controller lab. With no arguments, it opens the playground.
#[derive(Parser)]
#[command(name = "surefoot", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Examples:
  surefoot                          walk the playground
  surefoot castle.glb               walk your own level
  surefoot host                     run a game that others can join
  surefoot run scene.toml --trace - play a script with no window")]
pub struct Arguments {
    #[command(subcommand)]
    pub subcommand: Option<Subcommand>,
    #[command(flatten)]
    pub play: Play,
}

#[derive(clap::Subcommand)]
pub enum Subcommand {
    /// Walk a level in the window
    #[command(after_help = "Example:\n  surefoot play castle.obj --up z --scale 0.01")]
    Play(Play),
    /// Run a game that others can join. With a display, its window is a player too
    #[command(after_help = "Example:\n  surefoot host --listen 0.0.0.0:7777")]
    Host(super::host::Arguments),
    /// Join a host's game
    #[command(after_help = "Example:\n  surefoot join 192.168.1.20:7777 --password k3vp-x8rd-2mqa --name ann")]
    Join(super::join::Arguments),
    /// Play a scene's script with no window, and print a summary
    #[command(after_help = "Example:\n  surefoot run playground --trace tour.jsonl --screenshot end.png")]
    Run(Run),
    /// Open a recording on the timeline, check it against this build, or turn it into a scene
    #[command(after_help = "Example:\n  surefoot replay bug.rec --check")]
    Replay(Replay),
    /// Say what a level file holds
    #[command(after_help = "Example:\n  surefoot inspect castle.glb --json")]
    Inspect(Inspect),
    /// Send bots through a level, and report holes, traps and snags
    #[command(after_help = "Example:\n  surefoot audit castle.glb --spawn 0,2,-5 --out findings")]
    Audit(super::audit::Arguments),
    /// The teaching kit: start the labs, check them, grade a class
    #[command(subcommand)]
    #[command(after_help = "Example:\n  surefoot lab new my-lab")]
    Lab(super::lab::Command),
    /// Print the JSON Schema with which editors complete and check a scene
    #[command(after_help = super::schema::EXAMPLE)]
    Schema,
    /// Print a script that lets your shell complete these commands
    #[command(after_help = super::completions::EXAMPLES)]
    Completions {
        /// The shell that is to read it
        shell: clap_complete::Shell,
    },
    /// Score every controller on the obstacle course
    #[command(after_help = "Example:\n  surefoot course stairs-up corners")]
    Course(super::course::Arguments),
}

#[derive(Args)]
pub struct Play {
    /// A scene (.toml), a mesh (.obj, .gltf, .glb, .stl, or a .zip of one) or the name of a built-in scene [default: playground]
    pub level: Option<PathBuf>,
    #[command(flatten)]
    pub loading: Loading,
    #[command(flatten)]
    pub ticking: Ticking,
}

#[derive(Args)]
pub struct Run {
    /// A scene (.toml), a mesh or the name of a built-in scene
    pub scene: PathBuf,
    #[command(flatten)]
    pub loading: Loading,
    #[command(flatten)]
    pub ticking: Ticking,
    /// Draw the last tick into a PNG file
    #[arg(long, value_name = "FILE.png")]
    pub screenshot: Option<PathBuf>,
    /// The screenshot's camera: degrees to the left of -Z, degrees downward, and metres behind the character
    #[arg(long, value_name = "YAW,PITCH,DISTANCE", requires = "screenshot")]
    #[arg(value_parser = three_numbers, allow_hyphen_values = true)]
    pub look: Option<Vec3>,
    /// Stop after this many ticks, even if the script goes on
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,
}

#[derive(Args)]
pub struct Replay {
    /// A recording, from --record or from the K key
    pub file: PathBuf,
    /// Play it with no window, and fail at the first tick that differs
    #[arg(long)]
    pub check: bool,
    /// Save it as a scene with a script, and do not play it
    #[arg(long, value_name = "FILE.toml", conflicts_with_all = ["check", "trace"])]
    pub scene: Option<PathBuf>,
    /// Write the state after every tick as JSON Lines; - is standard output
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
}

#[derive(Args)]
pub struct Inspect {
    /// A scene (.toml), a mesh or the name of a built-in scene
    pub level: PathBuf,
    #[command(flatten)]
    pub loading: Loading,
    /// Print JSON instead of text
    #[arg(long)]
    pub json: bool,
}

/// The flags that change how a level is loaded.
#[derive(Args)]
pub struct Loading {
    /// What moves the walkers [default: the scene's own, or ray]
    #[arg(long, value_name = "ray|sweep|rapier")]
    controller: Option<ControllerKind>,
    /// Multiply the meshes' coordinates by this: 0.01 for a file in centimetres
    #[arg(long, value_name = "F", allow_negative_numbers = true)]
    scale: Option<f32>,
    /// The axis that points up in the mesh files [default: y]
    #[arg(long, value_name = "y|z")]
    up: Option<Up>,
    /// Where the character's feet start, in metres
    #[arg(long, value_name = "X,Y,Z", value_parser = three_numbers, allow_hyphen_values = true)]
    spawn: Option<Vec3>,
}

/// The flags of the commands that run ticks.
#[derive(Args)]
pub struct Ticking {
    /// Ticks a second
    #[arg(long, value_name = "N", default_value_t, allow_negative_numbers = true)]
    pub hz: TickRate,
    /// Write the state after every tick as JSON Lines; - is standard output
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Write a recording, for `surefoot replay`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

impl Play {
    /// Loads the level, or the playground if none is named.
    pub fn load(&self) -> Result<Level, Error> {
        match &self.level {
            Some(path) => self.loading.load(path),
            None => Ok(Level::playground(&self.loading.overrides())?),
        }
    }
}

impl Ticking {
    /// The file to record into, unless that would overwrite a user's work.
    pub fn record_path(&self) -> Result<Option<&Path>, Error> {
        let Some(path) = self.record.as_deref() else { return Ok(None) };
        let is_the_trace = self.trace.as_ref().is_some_and(|trace| output::is_same_name(trace, path));
        if is_the_trace || output::is_standard_output(path) {
            return Err(Error::RecordingSharesFile(path.into()));
        }
        output::check_replaceable(path, OutputKind::Recording).map(|()| Some(path))
    }
}

impl Loading {
    pub fn overrides(&self) -> Overrides {
        let Self { scale, up, spawn, controller, .. } = *self;
        Overrides { scale, up, spawn, controller, ..Overrides::default() }
    }

    /// Loads a file or, where there is no such file, the built-in scene of that name.
    pub fn load_quietly(&self, path: &Path) -> Result<Level, Error> {
        let spinner = progress::spinner(format!("Loading {}", path.display()));
        let level = Level::load(path, &self.overrides());
        spinner.finish_and_clear();
        Ok(level?)
    }

    /// Loads a level, and prints the level's warnings on standard error.
    pub fn load(&self, path: &Path) -> Result<Level, Error> {
        let level = self.load_quietly(path)?;
        level.warnings.iter().for_each(|warning| print_to_stderr(format_args!("warning: {warning}")));
        Ok(level)
    }
}

fn three_numbers(text: &str) -> Result<Vec3, String> {
    let numbers: Option<Vec<f32>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[x, y, z]) if Vec3::new(x, y, z).is_finite() => Ok(Vec3::new(x, y, z)),
        _ => Err("give three finite numbers with commas between them, such as -4.5,0,12".into()),
    }
}
