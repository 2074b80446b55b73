//! A player's own go-between, which has the password. It can send either side what no real program would.

use std::net::SocketAddr;

use super::rig::{Client, Game, JoinOptions};
use crate::net::cipher::Cipher;
use crate::net::handshake::{Greeting, Packet, Verdict, read_hello};
use crate::net::protocol::{RELEASE, decode};
use crate::net::{MemoryPort, Transport};

pub struct Proxy {
    pub to_host: End,
    pub to_client: End,
    greeting: Option<Greeting>,
}

pub struct End {
    pub port: MemoryPort,
    pub other: SocketAddr,
    cipher: Option<Cipher>,
    /// Every packet that has been sent from here.
    pub sent: Vec<Vec<u8>>,
}

impl End {
    fn send(&mut self, packet: Vec<u8>) {
        self.port.send(self.other, &packet);
        self.sent.push(packet);
    }

    /// Encrypts and sends.
    pub fn say(&mut self, plain: &[u8]) {
        if let Some(packet) = self.cipher.as_mut().and_then(|cipher| cipher.seal(plain)) {
            self.send(packet);
        }
    }

    fn open(&mut self, packet: &[u8]) -> Option<Vec<u8>> {
        let Packet::Sealed { number, bytes } = decode(packet)? else { return None };
        self.cipher.as_mut()?.open(number, bytes)
    }
}

impl Proxy {
    /// A proxy to the host of `game`, and a client that goes through it.
    pub fn new(game: &Game, name: &str) -> (Self, Client) {
        let (front, own) = (game.network.port(), game.network.port());
        let (address, other) = (front.address(), own.address());
        let to_client = End { port: front, other, cipher: None, sent: Vec::new() };
        let mut to_host = End { port: game.network.port(), other: game.address, cipher: None, sent: Vec::new() };
        let greeting = Greeting::new("", name, RELEASE).unwrap();
        to_host.send(greeting.hello.clone());
        (Self { to_host, to_client, greeting: Some(greeting) }, Client::new(own, address, JoinOptions::named(name)))
    }

    /// Passes on what has come, after `up` has changed what goes to the host and `down` what goes to the client.
    pub fn relay(&mut self, mut up: impl FnMut(&mut Vec<u8>), mut down: impl FnMut(&mut Vec<u8>)) {
        while let Some((_, packet)) = self.to_client.port.receive() {
            if let Some(Verdict::Request(request)) = read_hello(&packet, "") {
                let (welcome, cipher) = request.accept().unwrap();
                self.to_client.cipher = Some(cipher);
                self.to_client.send(welcome);
            } else if let Some(mut plain) = self.to_client.open(&packet) {
                up(&mut plain);
                self.to_host.say(&plain);
            }
        }
        while let Some((_, packet)) = self.to_host.port.receive() {
            if let Some(greeting) = self.greeting.take_if(|greeting| greeting.read(&packet) == Ok(true)) {
                self.to_host.cipher = greeting.finish();
            } else if let Some(mut plain) = self.to_host.open(&packet) {
                down(&mut plain);
                self.to_client.say(&plain);
            }
        }
    }

    /// Runs `game` for so many steps, and passes everything on as it is.
    pub fn run(&mut self, game: &mut Game, steps: usize) {
        for _ in 0..steps {
            game.step();
            self.relay(|_| {}, |_| {});
        }
    }
}
