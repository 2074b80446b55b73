//! The functions of lab 8: the placeholder of each, and which answers the engine cannot go on with.

use parry3d::math::Pose;

use crate::lab::kit::code::functions;
use crate::lab::kit::guard::BadAnswer;
use crate::net::rules::{Between, Sample, SeatRequest, TickInput, WalkerSnapshot};

/// The placeholder repeats this many inputs, which is enough on a line that loses none.
const REPEATED: usize = 4;

/// On such a line, states are this many ticks apart.
const USUAL_GAP: f64 = 3.0;

functions! {
    netcode in net::rules;

    fn inputs_to_send(inputs: &[TickInput], acknowledged: u64) -> Vec<TickInput> {
        placeholder: inputs[inputs.len().saturating_sub(REPEATED)..].to_vec(),
        validate: |sent| not_a_run(sent, inputs),
    }
    fn inputs_to_replay(inputs: &[TickInput], tick: u64, predicted: Option<&WalkerSnapshot>, confirmed: &WalkerSnapshot) -> Option<Vec<TickInput>> {
        // It trusts every prediction.
        placeholder: None,
        validate: |replay| not_a_run(replay.as_ref()?, inputs),
    }
    fn states_around(ticks: &[u64], moment: f64) -> Between {
        placeholder: {
            let newest = ticks.len() - 1;
            let place = (newest as f64 - (ticks[newest] as f64 - moment) / USUAL_GAP).clamp(0.0, newest as f64);
            Between { from: place.floor() as usize, to: place.ceil() as usize, fraction: place.fract() as f32 }
        },
        validate: |&Between { from, to, fraction }| {
            let complaint = format!("but the last of the {} states has the index {}", ticks.len(), ticks.len() - 1);
            BadAnswer::unless(from.max(to) < ticks.len(), "no-such-state", &complaint)
                .or_else(|| BadAnswer::unless(from <= to, "states-swapped", "in which `from` is the later state"))
                .or_else(|| BadAnswer::unless(!fraction.is_nan(), if ticks[from] == ticks[to] { "no-gap" } else { "ticks-as-f32" }, "whose fraction is not a number"))
                .or_else(|| BadAnswer::unless((0.0..=1.0).contains(&fraction), "fraction-outside", "whose fraction is not from 0 to 1"))
        },
    }
    fn interpolate(from: Sample, to: Sample, fraction: f32) -> Pose {
        // It knows nothing of turning.
        placeholder: {
            let [start, end] = [from, to].map(|sample| sample.reference.translation + sample.local.translation);
            Pose::from_parts(start.lerp(end, fraction), from.local.rotation)
        },
        validate: |pose| {
            let reach: f32 = [from.local, from.reference, to.local, to.reference].iter().map(|it| it.translation.length()).sum();
            BadAnswer::of_number(pose.translation.length() + pose.rotation.length())
                .or_else(|| BadAnswer::unless((pose.rotation.length() - 1.0).abs() < 0.01, "not-a-rotation", "whose rotation is not of length 1"))
                .or_else(|| BadAnswer::unless(pose.translation.length() <= 4.0 * reach + 1.0, "blend-wrong", "which is far from both samples"))
        },
    }
    fn settle_seat(requests: &[SeatRequest]) -> Option<usize> {
        placeholder: (!requests.is_empty()).then_some(0),
        validate: |&winner| BadAnswer::unless(winner? < requests.len(), "no-such-request", &format!("but there are {} requests", requests.len())),
    }
}

/// A packet and a replay both take their inputs to be of one tick after another.
fn not_a_run(chosen: &[TickInput], inputs: &[TickInput]) -> Option<BadAnswer> {
    let start = inputs.iter().position(|input| Some(input) == chosen.first()).unwrap_or(0);
    BadAnswer::unless(
        inputs[start..].starts_with(chosen),
        "inputs-jumbled",
        "which are not some of `inputs` in a row, in their order",
    )
}
