//! What a game together costs: bots in the playground, on a line in memory with 150 ms of lag and 5% loss.

use std::error::Error;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use surefoot::check::Wanderer;
use surefoot::level::{ControllerKind, Level, Overrides};
use surefoot::net::{Client, Conditions, Host, HostOptions, JoinOptions, MemoryNetwork, MemoryPort, Transport};
use surefoot::sim::{Input, Simulation, TickRate};

/// The host is updated this often, as `surefoot host` does it, and each client once in this many steps.
const STEP: Duration = Duration::from_millis(2);
const STEPS_PER_PICTURE: u32 = 8;

/// In seconds of game time: for joining, and then for measuring.
const WARM_UP: u32 = 3;
const MEASURED: u32 = 20;

/// The headers of IPv4 and UDP, in bytes.
const HEADERS: u64 = 28;

/// Counts the bytes that arrive.
struct Meter(MemoryPort, Arc<AtomicU64>);

impl Transport for Meter {
    fn send(&mut self, to: SocketAddr, packet: &[u8]) {
        self.0.send(to, packet);
    }

    fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        self.0.receive().inspect(|(_, packet)| _ = self.1.fetch_add(packet.len() as u64 + HEADERS, Ordering::Relaxed))
    }
}

/// A bot wanders and jumps, and presses use and fire about every two seconds. One that is at a wheel drives.
struct Bot {
    client: Client,
    keys: Wanderer,
    bytes: Arc<AtomicU64>,
}

impl Bot {
    fn update(&mut self, elapsed: Duration, number: u64) -> Result<(), Box<dyn Error>> {
        self.client.update(elapsed, |tick| {
            let mut input: Input = self.keys.next().unwrap_or_default().input();
            input.drive = [1.0, input.walk.x / 4.0];
            input.r#use = (tick + 7 * number).is_multiple_of(127);
            input.fire = (tick + 11 * number).is_multiple_of(113);
            input
        })?;
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut overrides = Overrides::default();
    overrides.controller = Some(ControllerKind::Sweep);
    // Between the horse and the bus, and near the platforms.
    overrides.spawn = Some([1.0, 0.0, -47.0].into());
    let level = Level::playground(&overrides)?;
    println!(
        "players | kB/s to a player, mean and most | host, of one core | host, times its ticks alone | an update with a replay, median and 99th percentile"
    );
    [8, 16, 32, 64].into_iter().try_for_each(|players| measure(&level, players))
}

fn measure(level: &Level, players: u64) -> Result<(), Box<dyn Error>> {
    let (network, rate) = (MemoryNetwork::default(), TickRate::default());
    let port = network.port();
    let (address, mut host) = (port.address(), Host::new(port, level, HostOptions::default())?);
    let new_bot = |number: u64| {
        let bytes = Arc::default();
        let options = JoinOptions::named(&format!("bot {number}"));
        let mut client = Client::new(Meter(network.port(), Arc::clone(&bytes)), address, options);
        client.conditions = Conditions::new(Duration::from_millis(140), Duration::from_millis(10), 0.05);
        Bot { client, keys: Wanderer::new(number, rate), bytes }
    };
    let mut bots: Vec<Bot> = (0..players).map(new_bot).collect();

    // The same ticks with no network, for comparison.
    let mut alone = Simulation::new(level, rate)?.without_first_player();
    let (mut host_time, mut tick_time, mut replays) = (Duration::ZERO, Duration::ZERO, Vec::new());
    let steps_in = |seconds: u32| seconds * 1000 / STEP.as_millis() as u32;
    for step in 0..steps_in(WARM_UP + MEASURED) {
        if step == steps_in(WARM_UP) {
            (host_time, tick_time, replays) = Default::default();
            bots.iter().for_each(|bot| bot.bytes.store(0, Ordering::Relaxed));
        }
        let start = Instant::now();
        let played = host.update(STEP);
        host_time += start.elapsed();
        for tick in played.iter().filter(|tick| tick.frame.tick > 0) {
            tick.admin.iter().try_for_each(|admin| alone.administer(admin).map(drop))?;
            let start = Instant::now();
            alone.step_players(&tick.inputs);
            tick_time += start.elapsed();
        }
        for (number, bot) in (0..).zip(&mut bots).filter(|(number, _)| (step + number) % STEPS_PER_PICTURE == 0) {
            let (corrections, start) = (bot.client.statistics().corrections, Instant::now());
            bot.update(STEP * STEPS_PER_PICTURE, number.into())?;
            replays.extend((bot.client.statistics().corrections > corrections).then(|| start.elapsed()));
        }
    }

    let rates = bots.iter().map(|bot| bot.bytes.load(Ordering::Relaxed) as f64 / 1e3 / f64::from(MEASURED));
    let (mean, most) = (rates.clone().sum::<f64>() / players as f64, rates.fold(0.0, f64::max));
    let (share, ratio) = (100.0 * host_time.as_secs_f64() / f64::from(MEASURED), host_time.div_duration_f64(tick_time));
    replays.sort();
    let [median, slow] =
        [50, 99].map(|percent| replays.get(replays.len() * percent / 100).copied().unwrap_or_default());
    println!(
        "{players:>7} | {mean:5.1} {most:5.1} | {share:4.1}% | {ratio:.1} | {median:.2?} {slow:.2?}, of {}",
        replays.len()
    );
    Ok(())
}
