//! `surefoot join`: a player in a host's game, in the window or on a script.

use std::io;
use std::net::{SocketAddr, ToSocketAddrs};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;
use indicatif::ProgressBar;

use super::host::run;
use super::summary::position;
use super::trace::Trace;
use super::{Error, output, progress};
use crate::level::{Change, ControllerKind, ScriptEntry, load_script};
use crate::net::{Client, Conditions, JoinError, JoinOptions, Progress};
use crate::sim::{Command, Input, script_commands};

#[derive(Args)]
#[group(id = "join")]
pub struct Arguments {
    /// Where the host is, as it printed it
    #[arg(value_name = "ADDRESS:PORT")]
    address: String,
    /// Your name, in traces and over your head [default: guest and a number]
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    /// The host's password
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    password: Option<String>,
    /// What moves you [default: what the host's scene says]
    #[arg(long, value_name = "ray|sweep|rapier")]
    controller: Option<ControllerKind>,
    /// Play this scene's [[script]] with no window, and then leave
    #[arg(long, value_name = "SCENE")]
    script: Option<PathBuf>,
    /// Write each tick, as it was first predicted, as JSON Lines; - is standard output
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Add this many milliseconds to the round trip
    #[arg(long, value_name = "MS", default_value_t = 0, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u16).range(..=1000))]
    lag: u16,
    /// Lose this share of the packets, in each direction
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, value_parser = percent, allow_negative_numbers = true)]
    loss: f32,
}

fn percent(text: &str) -> Result<f32, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number.filter(|percent| (0.0..=100.0).contains(percent)).ok_or("give a number from 0 to 100")
}

impl Arguments {
    pub fn failed(&self, error: JoinError) -> Error {
        Error::Join { address: self.address.clone(), error }
    }

    /// A client that the host has let in. Any refusal comes before a window opens or a file is written.
    fn connect(&self) -> Result<Client, Error> {
        let (name, password) = (self.name.clone().unwrap_or_default(), self.password.clone().unwrap_or_default());
        let options = JoinOptions { name, password, ..JoinOptions::default() };
        let client = self.resolve().and_then(|address| Client::connect(address, options));
        let mut client = client.map_err(|cause| Error::BadAddress { address: self.address.clone(), cause })?;
        client.controller = self.controller;
        client.conditions = Conditions::new(Duration::from_millis(self.lag.into()), Duration::ZERO, self.loss / 100.0);
        client.holds_back = true;

        let spinner = progress::spinner(format!("Connecting to {}", self.address));
        let connected = run(|elapsed| {
            client.update(elapsed, |_| Input::default()).map_err(|error| self.failed(error))?;
            Ok(if client.progress() == Progress::Connecting {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            })
        });
        spinner.finish_and_clear();
        client.holds_back = false;
        connected.map(|()| client)
    }

    /// Of a name's addresses, IPv4 comes first, as that is what a host listens on unless told otherwise.
    fn resolve(&self) -> io::Result<SocketAddr> {
        self.address.to_socket_addrs()?.min_by_key(SocketAddr::is_ipv6).ok_or(io::ErrorKind::NotFound.into())
    }
}

pub fn join(arguments: &Arguments) -> Result<ExitCode, Error> {
    if let Some(path) = &arguments.script {
        return play_script(&load_script(path)?, arguments).map(|()| ExitCode::SUCCESS);
    }
    #[cfg(feature = "view")]
    if crate::view::has_display() {
        return super::window::join(arguments.connect()?, arguments);
    }
    // A wrong address or password is the more useful thing to be told.
    arguments.connect().and(Err(Error::NoWindowToJoin))
}

fn play_script(script: &[ScriptEntry], arguments: &Arguments) -> Result<(), Error> {
    let mut client = arguments.connect()?;
    let mut trace = arguments.trace.as_deref().map(|path| Trace::create(path, false)).transpose()?;
    let (mut player, bar) = (ScriptPlayer::default(), ProgressBar::new_spinner());
    let mut ending = "The script has ended";
    let played = run(|elapsed| {
        if let Some(picture) = client.picture() {
            player.commands.get_or_insert_with(|| Box::new(script_commands(script, picture.simulation.rate())));
        }
        let frames = match client.update(elapsed, |tick| player.input(tick)) {
            Err(JoinError::Ended) => {
                ending = "The host has ended the game";
                return Ok(ControlFlow::Break(()));
            }
            frames => frames.map_err(|error| arguments.failed(error))?,
        };
        client.controller = player.controller.or(client.controller);
        if let Some(trace) = trace.as_mut().filter(|_| !frames.is_empty()) {
            frames.iter().filter(|frame| !player.is_over(frame.tick)).try_for_each(|frame| trace.write(frame))?;
            trace.flush()?;
        }
        bar.set_message(describe(client.progress()));
        // It stays until the host has played its last input.
        let is_done = matches!(client.progress(), Progress::Playing { confirmed } if player.is_over(confirmed + 1));
        Ok(if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    });
    bar.finish_and_clear();
    played?;

    let frame = client.picture().map(|picture| picture.latest).filter(|frame| frame.subject.is_some());
    let place = frame.map(|frame| format!(", at {}", position(frame.feet))).unwrap_or_default();
    let statistics = client.statistics();
    let (round_trip, corrections) = (statistics.round_trip.as_millis(), statistics.corrections);
    let report = format!("{ending}{place}. Round trip: {round_trip} ms. Corrections: {corrections}.");
    output::print_report(arguments.trace.as_deref(), report)
}

fn describe(progress: Progress) -> String {
    match progress {
        Progress::Downloading { received, size } => format!("The level is arriving: {}%", 100 * received / size.max(1)),
        Progress::Waiting { missing: missing @ 1.. } => format!("Waiting for {missing} more"),
        Progress::Playing { confirmed } => format!("Playing tick {confirmed}"),
        _ => "Joining".into(),
    }
}

/// Turns a script into inputs. Of its changes, only a choice of controller is a client's to make.
#[derive(Default)]
struct ScriptPlayer {
    /// They are known once the host's tick rate is.
    commands: Option<Box<dyn Iterator<Item = Command>>>,
    controller: Option<ControllerKind>,
    /// The first tick after the script.
    end: Option<u64>,
}

impl ScriptPlayer {
    fn input(&mut self, tick: u64) -> Input {
        let Some(command) = self.commands.as_mut().and_then(Iterator::next) else {
            // A reload numbers the ticks from 0 again.
            self.end = Some(self.end.map_or(tick, |end| end.min(tick)));
            return Input::default();
        };
        if let Some(Change::Controller(controller)) = command.change {
            self.controller = Some(controller);
        }
        command.input()
    }

    fn is_over(&self, tick: u64) -> bool {
        self.end.is_some_and(|end| tick >= end)
    }
}
