//! A host and two players, over UDP on this machine, with a quarter of a second of lag.
//!
//! In a game, the host and each client are programs of their own, and the inputs come from the keys.

use std::error::Error;
use std::time::Duration;

use surefoot::level::{Level, Overrides};
use surefoot::net::{Client, Conditions, Host, HostOptions, JoinOptions};
use surefoot::sim::Input;

const FRAME: Duration = Duration::from_millis(5);

fn main() -> Result<(), Box<dyn Error>> {
    let mut options = HostOptions::default();
    options.wait_for = 2;
    let (mut host, address) =
        Host::listen("127.0.0.1:0".parse()?, &Level::playground(&Overrides::default())?, options)?;

    // Neither has the level: it comes from the host.
    let mut red = Client::connect(address, JoinOptions::named("red"))?;
    let mut blue = Client::connect(address, JoinOptions::named("blue"))?;
    red.conditions = Conditions::new(Duration::from_millis(250), Duration::ZERO, 0.0);

    // Three seconds. A game passes the time that has really gone by.
    for _ in 0..600 {
        host.update(FRAME);
        red.update(FRAME, |_tick| Input::walking([0.0, 0.0, -1.0]))?;
        blue.update(FRAME, |_tick| Input::default())?;
        std::thread::sleep(Duration::from_millis(1));
    }

    // Red predicts itself, so it is ahead of the host. Blue shows it a little in the past.
    let predicted = red.picture().ok_or("red has no level")?.latest.feet;
    let decided = host.simulation().frame().body("red").ok_or("the host has no red")?.position;
    let shown = blue.picture().and_then(|picture| picture.latest.body("red")).ok_or("blue sees no red")?.position;
    println!(
        "Red has walked to z = {:.2} for itself, {:.2} on the host and {:.2} for blue.",
        predicted.z, decided.z, shown.z
    );
    assert!(predicted.z < decided.z && decided.z < shown.z);
    Ok(())
}
