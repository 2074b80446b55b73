//! UDP and the browsers' WebSockets, as one transport for the host.

use std::collections::{BTreeMap, VecDeque};
use std::io::ErrorKind;
use std::net::{Ipv6Addr, SocketAddr, TcpStream};
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Error, Message, WebSocket};

use crate::net::{MAX_PACKET, Transport, Udp};
use crate::sim::PlayerId;

/// With more than this, the browser that the host has had nothing to say to for longest makes way.
const MAX_BROWSERS: usize = 2 * PlayerId::MAX_PLAYERS;

/// A browser that the host has had nothing to say to for this long is closed. Loading a level may take a minute.
const IDLE: Duration = Duration::from_secs(90);

/// One update of the host reads no more packets than this from one browser.
const PACKETS_PER_UPDATE: usize = 16;

/// The most that waits for a browser that does not read, in bytes. Further packets are lost, as on UDP.
const MAX_UNSENT: usize = 256 << 10;

/// No UDP packet comes from port 0, so browsers get addresses with that port.
const BROWSER_PORT: u16 = 0;

pub struct Sockets {
    udp: Udp,
    arrivals: Receiver<TcpStream>,
    browsers: BTreeMap<SocketAddr, Browser>,
    browsers_seen: u128,
    /// What the browsers have sent, once this update has read them.
    inbox: Option<VecDeque<(SocketAddr, Vec<u8>)>>,
}

struct Browser {
    socket: WebSocket<TcpStream>,
    last_sent_to: Instant,
}

impl Sockets {
    pub fn new(udp: Udp, arrivals: Receiver<TcpStream>) -> Self {
        Self { udp, arrivals, browsers: BTreeMap::new(), browsers_seen: 0, inbox: None }
    }

    fn poll_browsers(&mut self) -> VecDeque<(SocketAddr, Vec<u8>)> {
        for browser in self.arrivals.try_iter().take(MAX_BROWSERS).filter_map(Browser::new) {
            let idlest =
                self.browsers.iter().min_by_key(|(_, browser)| browser.last_sent_to).map(|(&address, _)| address);
            if let Some(idlest) = idlest.filter(|_| self.browsers.len() == MAX_BROWSERS) {
                self.browsers.remove(&idlest);
            }
            self.browsers_seen += 1;
            self.browsers
                .insert(SocketAddr::new(Ipv6Addr::from_bits(self.browsers_seen).into(), BROWSER_PORT), browser);
        }
        let mut inbox = VecDeque::new();
        self.browsers.retain(|&address, browser| {
            let polled = browser.poll(|packet| inbox.push_back((address, packet)));
            is_still_open(polled) && browser.last_sent_to.elapsed() < IDLE
        });
        inbox
    }
}

impl Transport for Sockets {
    fn send(&mut self, to: SocketAddr, packet: &[u8]) {
        if to.port() != BROWSER_PORT {
            self.udp.send(to, packet);
        } else if let Some(browser) = self.browsers.get_mut(&to) {
            browser.last_sent_to = Instant::now();
            // The next poll sends what is left, or finds that the socket has closed.
            browser.socket.send(Message::binary(packet.to_vec())).ok();
        }
    }

    fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        let mut inbox = self.inbox.take().unwrap_or_else(|| self.poll_browsers());
        let packet =
            inbox.pop_front().or_else(|| self.udp.receive().filter(|(from, _)| from.port() != BROWSER_PORT))?;
        self.inbox = Some(inbox);
        Some(packet)
    }
}

/// Closing a socket that has unread bytes resets it, which could lose the host's goodbye.
impl Drop for Sockets {
    fn drop(&mut self) {
        self.poll_browsers();
    }
}

impl Browser {
    fn new(stream: TcpStream) -> Option<Self> {
        stream.set_nonblocking(true).and_then(|()| stream.set_nodelay(true)).ok()?;
        let config = WebSocketConfig::default()
            .read_buffer_size(PACKETS_PER_UPDATE * MAX_PACKET)
            .write_buffer_size(0)
            .max_write_buffer_size(MAX_UNSENT)
            .max_frame_size(Some(MAX_PACKET))
            .max_message_size(Some(MAX_PACKET));
        Some(Self {
            socket: WebSocket::from_raw_socket(stream, Role::Server, Some(config)),
            last_sent_to: Instant::now(),
        })
    }

    fn poll(&mut self, mut receive: impl FnMut(Vec<u8>)) -> tungstenite::Result<()> {
        self.socket.flush().ok();
        for _ in 0..PACKETS_PER_UPDATE {
            if let Message::Binary(packet) = self.socket.read()? {
                receive(packet.into());
            }
        }
        Ok(())
    }
}

fn is_still_open(polled: tungstenite::Result<()>) -> bool {
    polled.err().is_none_or(|error| matches!(error, Error::Io(error) if error.kind() == ErrorKind::WouldBlock))
}
