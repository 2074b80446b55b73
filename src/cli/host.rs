//! `surefoot host`: a game that others can join, with its trace and its recording.

use std::net::SocketAddr;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::Args;

use super::invitation::invitation;
use super::trace::Trace;
use super::{Error, arguments, output, print_to_stderr, web};
use crate::level::Level;
use crate::net::{Host, HostError, HostOptions, PlayedTick};
use crate::sim::record::{HostRecorder, RecordError, unused_path};
use crate::sim::{PlayerId, TickRate};

/// How long a host or a client with no window sleeps between two updates.
const SLEEP: Duration = Duration::from_millis(2);

#[derive(Args)]
#[group(id = "host")]
pub struct Arguments {
    #[command(flatten)]
    play: arguments::Play,
    /// Where to listen. 0.0.0.0 lets other machines in, and port 0 picks a free one
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:7777")]
    listen: SocketAddr,
    /// What players must give [default: none on 127.0.0.1, and one that is made up anywhere else]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    password: Option<String>,
    /// Also serve this site, from web/build, so that browsers can join
    #[arg(long, value_name = "DIR")]
    web: Option<PathBuf>,
    /// The name of the player in the host's own window
    #[arg(long, value_name = "TEXT", default_value = "host")]
    name: String,
    /// Hold tick 0 until this many others have joined
    #[arg(long, value_name = "N", default_value_t = 0)]
    #[arg(value_parser = clap::value_parser!(u8).range(..=PlayerId::MAX_PLAYERS as i64))]
    wait_for: u8,
    /// Stop after so much game time
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    seconds: Option<f64>,
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|seconds: &f64| *seconds > 0.0 && seconds.is_finite()).ok_or("give a number above 0")
}

pub fn host(arguments: &Arguments) -> Result<ExitCode, Error> {
    let (level, ticking) = (arguments.play.load()?, &arguments.play.ticking);
    #[cfg(feature = "view")]
    let has_window = crate::view::has_display();
    #[cfg(not(feature = "view"))]
    let has_window = false;

    let level = if has_window { level.for_window() } else { level };
    let options = HostOptions {
        own_name: has_window.then(|| arguments.name.clone()),
        rate: ticking.hz,
        password: arguments.password.clone().unwrap_or_default(),
        wait_for: usize::from(arguments.wait_for) + usize::from(has_window),
        ..HostOptions::default()
    };
    let (host, address) = match &arguments.web {
        Some(folder) => web::listen(arguments.listen, web::Site::read(folder)?, &level, options)?,
        None => Host::listen(arguments.listen, &level, options)?,
    };
    host.own_name().into_iter().try_for_each(|name| host.simulation().check_name(name)).map_err(Error::HostName)?;
    let password = host.password().to_owned();
    let mut server = Server::new(host, &level, arguments)?;
    output::print_report(ticking.trace.as_deref(), invitation(address, &password, arguments.web.is_some()))?;
    if arguments.wait_for > 0 {
        server.report(format!("The game has not started. Players to wait for: {}", arguments.wait_for));
    }

    #[cfg(feature = "view")]
    if has_window {
        let address = SocketAddr::new(super::invitation::from_this_machine(address.ip()), address.port());
        let options = crate::net::JoinOptions { password, ..crate::net::JoinOptions::named(&arguments.name) };
        let client = crate::net::Client::connect(address, options);
        let client = client.map_err(|cause| Error::BadAddress { address: address.to_string(), cause })?;
        return super::window::host(server, client, level, &arguments.play);
    }
    run(|elapsed| server.update(elapsed)).map(|()| ExitCode::SUCCESS)
}

/// Calls `update` again and again, with the time since the last call, until it says to stop.
pub fn run(mut update: impl FnMut(Duration) -> Result<ControlFlow<()>, Error>) -> Result<(), Error> {
    let mut last = Instant::now();
    loop {
        let now = Instant::now();
        if update(now - std::mem::replace(&mut last, now))?.is_break() {
            return Ok(());
        }
        std::thread::sleep(SLEEP);
    }
}

/// A host, and the files that it writes.
pub struct Server {
    host: Host,
    rate: TickRate,
    trace: Option<Trace>,
    trace_path: Option<PathBuf>,
    recording: Option<(PathBuf, HostRecorder)>,
    /// How many more ticks it runs.
    ticks_left: u64,
    /// Who was there after the last update.
    names: Vec<String>,
}

impl Server {
    fn new(host: Host, level: &Level, arguments: &Arguments) -> Result<Self, Error> {
        let arguments::Ticking { hz: rate, trace, .. } = &arguments.play.ticking;
        let record = arguments.play.ticking.record_path()?;
        let start_recording = |path| HostRecorder::create(path, level, *rate).map(|recorder| (path.into(), recorder));
        Ok(Self {
            host,
            rate: *rate,
            trace: trace.as_deref().map(|path| Trace::create(path, record.is_some())).transpose()?,
            trace_path: trace.clone(),
            recording: record.map(start_recording).transpose()?,
            ticks_left: arguments.seconds.map_or(u64::MAX, |seconds| rate.ticks_in(seconds)),
            names: Vec::new(),
        })
    }

    pub fn update(&mut self, elapsed: Duration) -> Result<ControlFlow<()>, Error> {
        let played = self.host.update(elapsed);
        self.report_comings_and_goings();
        if !played.is_empty() {
            played.into_iter().try_for_each(|tick| self.write(tick))?;
            self.trace.iter_mut().try_for_each(Trace::flush)?;
            self.record(HostRecorder::flush);
        }
        Ok(if self.ticks_left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    /// Makes the next update the last.
    pub fn stop(&mut self) {
        self.ticks_left = 0;
    }

    /// Sends everyone a new level. The recording goes on in a new file.
    pub fn reload(&mut self, level: &Level) -> Result<(), HostError> {
        self.host.reload(level)?;
        let Some((first_path, _)) = self.recording.take() else { return Ok(()) };
        let path = unused_path(&first_path);
        match HostRecorder::create(&path, level, self.rate) {
            Ok(recorder) => {
                self.recording = Some((first_path, recorder));
                self.report(format!("The recording goes on in {}", path.display()));
            }
            Err(error) => warn_of_stopped_recording(&error),
        }
        Ok(())
    }

    fn write(&mut self, PlayedTick { admin, inputs, mut frame }: PlayedTick) -> Result<(), Error> {
        if self.ticks_left == 0 {
            return Ok(());
        }
        self.ticks_left -= u64::from(frame.tick > 0);
        self.record(|recorder| recorder.write(&admin, &inputs, &frame));
        // The player in the host's window is the subject of the trace.
        if let Some(index) = frame.bodies.iter().position(|body| Some(&*body.name) == self.host.own_name()) {
            let own = frame.bodies.remove(index);
            frame = frame.about(own);
        }
        self.trace.iter_mut().try_for_each(|trace| trace.write(&frame))
    }

    /// A full disk ends the recording, and not everyone's game.
    fn record(&mut self, write: impl FnOnce(&mut HostRecorder) -> Result<(), RecordError>) {
        if let Some(Err(error)) = self.recording.as_mut().map(|(_, recorder)| write(recorder)) {
            self.recording = None;
            warn_of_stopped_recording(&error);
        }
    }

    fn report_comings_and_goings(&mut self) {
        if self.host.names().eq(&self.names) {
            return;
        }
        let before = std::mem::replace(&mut self.names, self.host.names().map(Into::into).collect());
        let joined = self.names.iter().filter(|name| !before.contains(name)).map(|name| (name, "joined"));
        let left = before.iter().filter(|name| !self.names.contains(name)).map(|name| (name, "left"));
        for (name, deed) in joined.chain(left) {
            self.report(format!("{name} has {deed}: {} in the game", self.names.len()));
        }
    }

    /// The game goes on even if nobody reads this.
    fn report(&self, text: String) {
        output::print_report(self.trace_path.as_deref(), text).ok();
    }
}

fn warn_of_stopped_recording(error: &RecordError) {
    print_to_stderr(format_args!("warning: the recording has stopped: {error}"));
}
