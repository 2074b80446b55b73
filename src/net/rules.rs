//! The ideas of the netcode, as pure functions: which inputs to send again, when to replay them, where to draw another
//! body, and who gets a seat that two ask for.

use parry3d::math::Pose;

use crate::sim::Input;

/// A player's input, and the tick that it leads to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TickInput {
    pub tick: u64,
    pub input: Input,
}

/// The inputs that the next packet carries: all after the tick that the host has `acknowledged`.
///
/// A lost packet then costs nothing, because the next one repeats it. `inputs` are in the order of their ticks.
pub fn inputs_to_send(inputs: &[TickInput], acknowledged: u64) -> &[TickInput] {
    &inputs[inputs.partition_point(|sent| sent.tick <= acknowledged)..]
}

/// Reconciles: the state that the host has `confirmed` for `tick`, against the one that was `predicted` for it.
///
/// If they are the same, nothing is to be done. Otherwise the client takes the host's state, which is in its past, and
/// comes back to the present by replaying the inputs that are returned.
pub fn inputs_to_replay<'a, State: PartialEq>(
    inputs: &'a [TickInput],
    tick: u64,
    predicted: Option<&State>,
    confirmed: &State,
) -> Option<&'a [TickInput]> {
    (predicted != Some(confirmed)).then(|| &inputs[inputs.partition_point(|played| played.tick <= tick)..])
}

/// Where a body was in one of the host's states.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// Its pose in the frame of its reference, such as a ferry or a bus.
    pub local: Pose,
    /// Where that reference is drawn *now*. For the world it is the identity.
    pub reference: Pose,
}

/// The pose in the world of a body that is `fraction` of the way between two samples.
///
/// The samples are old, and a platform is drawn in the present. Blending positions in the world would leave someone who
/// stands on it behind.
pub fn interpolate(from: Sample, to: Sample, fraction: f32) -> Pose {
    let (from, to) = (from.reference * from.local, to.reference * to.local);
    let translation = from.translation + (to.translation - from.translation) * fraction;
    Pose::from_parts(translation, from.rotation.lerp(to.rotation, fraction))
}

/// One player's wish for a seat.
#[derive(Clone, Copy, Debug)]
pub struct SeatRequest {
    /// The tick on which the key was pressed. It is earlier than the host's if the input came late.
    pub pressed_on: u64,
    /// From the player to the mount or vehicle, in metres.
    pub distance: f32,
}

/// Which of the `requests` for one seat gets it: the one who pressed first, then the nearest, then the first listed.
pub fn settle_seat(requests: &[SeatRequest]) -> Option<usize> {
    let order =
        |a: &SeatRequest, b: &SeatRequest| a.pressed_on.cmp(&b.pressed_on).then(a.distance.total_cmp(&b.distance));
    (0..requests.len()).min_by(|&a, &b| order(&requests[a], &requests[b]))
}

#[cfg(test)]
mod tests {
    use parry3d::math::{Rotation, Vec3};

    use super::*;

    fn inputs(ticks: std::ops::RangeInclusive<u64>) -> Vec<TickInput> {
        ticks.map(|tick| TickInput { tick, input: Input::walking(Vec3::X * tick as f32) }).collect()
    }

    #[test]
    fn only_what_the_host_has_not_acknowledged_is_sent() {
        let all = inputs(5..=9);
        assert_eq!([0, 7, 9].map(|tick| inputs_to_send(&all, tick).to_vec()), [all.clone(), inputs(8..=9), vec![]]);
    }

    #[test]
    fn only_a_wrong_or_missing_prediction_is_replayed_and_from_the_tick_after() {
        let all = inputs(5..=9);
        let replays = [Some(&1), Some(&2), None].map(|predicted| inputs_to_replay(&all, 7, predicted, &1));
        assert_eq!(replays, [None, Some(&all[3..]), Some(&all[3..])]);
    }

    #[test]
    fn a_body_is_blended_on_its_deck_and_turns_with_it() {
        let deck = Pose::from_parts(Vec3::Y * 10.0, Rotation::from_rotation_y(90_f32.to_radians()));
        let [from, to] = [1.0, 3.0].map(|x| Sample { local: Pose::translation(x, 0.0, 0.0), reference: deck });
        let pose = interpolate(from, to, 0.25);
        assert!(pose.translation.abs_diff_eq(Vec3::new(0.0, 10.0, -1.5), 1e-6), "{pose:?}");
        assert!(pose.rotation.abs_diff_eq(deck.rotation, 1e-6));
    }

    #[test]
    fn a_seat_goes_to_the_earliest_press_and_then_to_the_nearest() {
        let settle = |requests: &[(u64, f32)]| {
            settle_seat(&Vec::from_iter(
                requests.iter().map(|&(pressed_on, distance)| SeatRequest { pressed_on, distance }),
            ))
        };
        assert_eq!(settle(&[(8, 1.0), (7, 2.0)]), Some(1));
        assert_eq!(settle(&[(8, 2.0), (8, 1.0), (8, 1.0)]), Some(1));
        assert_eq!(settle(&[]), None);
    }
}
