//! The check of all four functions together: eight walkers fill a bus, a ninth is refused, and it drives off.

use parry3d::math::Vec3;

use super::bus::{Bus, ROLES, describe, door, press_use, seen_and_planned};
use crate::lab::checks::common::{SAME_PLACE, npc};
use crate::lab::kit::report::Failure;
use crate::lab::kit::trial::Trial;
use crate::level::PLAYER;
use crate::sim::Command;

pub fn play(trial: &mut Trial) -> Result<(), Failure> {
    trial.rng.ignore_seed();
    let (bus, steering) = (Bus::askew(&mut trial.rng), trial.rng.vary(0.5, -1.0, 1.0));
    let name = |role: usize| if role == 0 { PLAYER.to_owned() } else { format!("passenger {role}") };
    let boarder = |name: &str, spot: Vec3, delay: f32| {
        npc(name, &format!("{}\nscript = [{{ seconds = {delay} }}, {{ seconds = 1, use = true }}]", bus.standing(spot)))
    };
    let queue: String = (1..ROLES).map(|role| boarder(&name(role), door(role), 0.02)).collect();
    let behind_one = door(1 + trial.rng.below(ROLES - 1)) * Vec3::new(1.45, 1.0, 1.0);
    let mut run = bus.start(trial, door(0), &(queue + &boarder("latecomer", behind_one, 0.1)));
    let fail = |text| Err(Failure::in_scene("outing", text));

    let outcome = press_use(&mut run)?;
    if outcome != Ok(0) {
        return fail(format!("you stood at the driver's door, and {}", describe(&outcome)));
    }
    if let Some(role) = run.simulation.frame().body("latecomer").and_then(|body| body.seat) {
        return fail(format!("the latecomer's seat was taken, and it got role {role}"));
    }
    run.play(Command { drive: [1.0, steering], ..Command::default() }, 30)?;
    for role in 0..ROLES {
        let passenger = run.simulation.find(&name(role)).and_then(|id| run.simulation.body(id));
        let Some(passenger) = passenger.filter(|passenger| passenger.seat == Some(role)) else {
            return fail(format!("{} stood at the door of role {role}, and did not get it", name(role)));
        };
        let [seen, planned] = seen_and_planned(&run, passenger.id, role);
        let slip = seen.feet.distance(planned.feet).max(seen.eyes.distance(planned.eyes));
        if slip > SAME_PLACE {
            return fail(format!("{} was {slip:.2} m out of its seat", name(role)));
        }
    }
    Ok(())
}
