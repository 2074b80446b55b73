//! The network: which inputs to send again, when to replay them, where to draw everyone else, and who gets a seat.
//!
//! The *host* runs the one true game, in numbered ticks. A *client* sends it inputs, and gets *states* back. Any packet
//! may be late or lost. A game may have run for any number of ticks, and a list may be of any length.

use parry3d::math::Pose;

use super::{Between, Sample, SeatRequest, TickInput, WalkerSnapshot};

/// The inputs that the client's next packet carries: every one that the host is not known to have, in their order.
///
/// `inputs` are the client's recent ones, with the oldest first, and there may be none. Each has its `tick`. The host
/// has said that it has those of every tick up to and including `acknowledged`. That tick may be before all of
/// `inputs`, or after them.
pub fn inputs_to_send(inputs: &[TickInput], acknowledged: u64) -> Vec<TickInput> {
    // <solution>
    inputs[inputs.partition_point(|sent| sent.tick <= acknowledged)..].to_vec()
    // </solution>
}

/// What the client must do now that the host has `confirmed` where its walker was at the end of `tick`.
///
/// `predicted` is what the client worked out for the end of that same tick, if it still has it. Two snapshots can be
/// compared with `==`. If the prediction was right, nothing is to be done, and the answer is `None`.
///
/// Otherwise the client goes back to the host's snapshot, which is in its past, and plays the inputs that you return to
/// reach the present again. There may be none. `inputs` are its recent ones, with the oldest first, and some are older
/// than `tick`. The input of a tick is the one that leads *to* the end of that tick.
pub fn inputs_to_replay(
    inputs: &[TickInput],
    tick: u64,
    predicted: Option<&WalkerSnapshot>,
    confirmed: &WalkerSnapshot,
) -> Option<Vec<TickInput>> {
    // <solution>
    (predicted != Some(confirmed)).then(|| inputs[inputs.partition_point(|played| played.tick <= tick)..].to_vec())
    // </solution>
}

/// The two neighbouring states that the `moment` lies between, and how far it is from the first to the second.
///
/// `ticks` has the tick of each state that has arrived, with the oldest first. It is never empty. The gaps are uneven,
/// since states get lost, and two states may be of the same tick. `moment` is a tick too, but has a fraction.
///
/// Before the oldest state the picture holds at that state, and after the newest it holds at that one: give its index
/// as both `from` and `to`. The `fraction` is always from 0 to 1. An `f32` is too coarse for the ticks of a long game,
/// so subtract them before you convert to one.
pub fn states_around(ticks: &[u64], moment: f64) -> Between {
    // <solution>
    let passed = ticks.partition_point(|&tick| tick as f64 <= moment);
    let (from, to) = (passed.saturating_sub(1), passed.min(ticks.len() - 1));
    if from == to {
        return Between { from, to, fraction: 0.0 };
    }
    let fraction = (moment - ticks[from] as f64) / (ticks[to] - ticks[from]) as f64;
    Between { from, to, fraction: fraction as f32 }
    // </solution>
}

/// The pose in the world of a body that is `fraction` of the way from one sample to the next.
///
/// A `Pose` has a `translation` and a `rotation`. A sample has the body's `local` pose on its reference, such as a
/// ferry, and the pose at which that `reference` is drawn now. The two samples may have different references, as when
/// the body has just stepped aboard. It goes in a straight line, and turns the shorter way round.
///
/// `outer * inner` is the pose that `inner` has in the world, if it is given in the frame of `outer`.
pub fn interpolate(from: Sample, to: Sample, fraction: f32) -> Pose {
    // <solution>
    let (from, to) = (from.reference * from.local, to.reference * to.local);
    let translation = from.translation + (to.translation - from.translation) * fraction;
    Pose::from_parts(translation, from.rotation.lerp(to.rotation, fraction))
    // </solution>
}

/// The index of the one among the `requests` for a seat who gets it. `None` if there are no requests.
///
/// The earliest `pressed_on` wins. Between those who pressed on the same tick, the smallest `distance` wins, and if
/// that is equal too, the one who is listed first.
pub fn settle_seat(requests: &[SeatRequest]) -> Option<usize> {
    // <solution>
    let order =
        |a: &SeatRequest, b: &SeatRequest| a.pressed_on.cmp(&b.pressed_on).then(a.distance.total_cmp(&b.distance));
    (0..requests.len()).min_by(|&a, &b| order(&requests[a], &requests[b]))
    // </solution>
}
