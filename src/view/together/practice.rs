//! A host and a second player inside the window's own program, on a line in memory.

use std::time::Duration;

use parry3d::math::Vec3;

use crate::net::{Client, Conditions, Host, HostError, HostOptions, JoinOptions, MemoryNetwork};
use crate::sim::{Input, TickRate};
use crate::view::render_state::RenderState;

const OWN_NAME: &str = "you";
const BOT_NAME: &str = "bot";

/// The line that the practice starts with: bad enough to feel, and still one that people play on.
const LINE: Conditions = Conditions { lag: Duration::from_millis(150), jitter: Duration::from_millis(20), loss: 0.05 };

/// The bot walks a circle: at this speed in m/s, turning at this many radians a second.
const BOT_SPEED: f32 = 3.0;
const BOT_TURN: f32 = 2.0;

pub struct Practice {
    host: Host,
    bot: Client,
    rate: TickRate,
    /// Where the player stood in the game alone.
    feet: Option<Vec3>,
}

impl Practice {
    /// Hosts the level of `state`. Also returns the player's client.
    pub fn start(state: RenderState) -> Result<(Self, Client), HostError> {
        let (network, rate) = (MemoryNetwork::default(), state.simulation.rate());
        let port = network.port();
        let address = port.address();
        let host = Host::new(port, state.level, HostOptions { rate, ..HostOptions::default() })?;
        let client = |name: &str| {
            let name = if host.simulation().check_name(name).is_ok() { name } else { "" };
            let mut client = Client::new(network.port(), address, JoinOptions::named(name));
            client.controller = Some(state.controller());
            client
        };
        let (mut own, bot) = (client(OWN_NAME), client(BOT_NAME));
        own.conditions = LINE;
        let feet = state.latest.seat.is_none().then_some(state.latest.feet);
        Ok((Self { host, bot, rate, feet }, own))
    }

    pub fn update(&mut self, elapsed: Duration) {
        if let Some(feet) = self.feet {
            self.host.place(OWN_NAME, feet);
        }
        self.host.update(elapsed);
        let turn = BOT_TURN * self.rate.seconds_per_tick();
        let circle = |tick: u64| Input::walking(Vec3::NEG_Z.rotate_y(tick as f32 * turn) * BOT_SPEED);
        // The practice goes on without a bot that has been dropped.
        self.bot.update(elapsed, circle).ok();
    }
}
