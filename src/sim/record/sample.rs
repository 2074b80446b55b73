//! The little that is kept of every tick.

use parry3d::math::Vec3;
use xxhash_rust::xxh3::Xxh3;

use crate::sim::{EventKind, Frame};

/// Where everything was after a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Position {
    pub feet: Vec3,
    pub yaw: f32,
    /// A hash of the places of all other bodies.
    pub others: u32,
}

impl Position {
    pub fn of(frame: &Frame) -> Self {
        let mut hash = Xxh3::new();
        for body in &frame.bodies {
            // Adding zero turns -0.0 into 0.0.
            (body.position + Vec3::ZERO).to_array().iter().for_each(|axis| hash.update(&axis.to_le_bytes()));
        }
        Self { feet: frame.feet, yaw: frame.yaw, others: hash.digest() as u32 }
    }

    /// How `now` differs from this, the recorded position, if it does.
    pub fn difference(&self, now: &Self) -> Option<String> {
        if self.feet != now.feet {
            let (was, is) = (self.feet, now.feet);
            Some(format!("the feet were recorded at {was} and are now at {is}, {} m away", was.distance(is)))
        } else if self.yaw != now.yaw {
            Some(format!("the character was recorded facing {}° and now faces {}°", self.yaw, now.yaw))
        } else {
            (self.others != now.others)
                .then(|| "a body other than the first player is not where it was recorded".to_owned())
        }
    }
}

/// What the timeline plots for a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sample {
    pub position: Position,
    pub time: f64,
    /// Over the ground, in metres a second.
    pub speed: f32,
    pub grounded: bool,
    /// What happened to the player or, failing that, a hit, a swallowing, or the coming or going of anyone else.
    pub event: Option<EventKind>,
}

impl Sample {
    pub fn of(frame: &Frame) -> Self {
        let own = frame.events.iter().rfind(|event| event.is_players());
        let is_news = |kind| [EventKind::Swallowed, EventKind::Hit, EventKind::Joined, EventKind::Quit].contains(&kind);
        let others = || frame.events.iter().find(|event| is_news(event.kind));
        Self {
            position: Position::of(frame),
            time: frame.time,
            speed: frame.velocity.with_y(0.0).length(),
            grounded: frame.grounded,
            event: own.or_else(others).map(|event| event.kind),
        }
    }
}
