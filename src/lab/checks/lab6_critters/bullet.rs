//! The check of `strike`: a bullet rebounds from a bystander, and comes back into its target.

use parry3d::math::Vec3;

use super::scene::{BLUE, CritterScene, RED, SAME_VELOCITY, follow, health_of, straight_back, velocity_of};
use crate::lab::kit::report::Failure;
use crate::lab::kit::trial::Trial;
use crate::sim::EventKind;

const RADIUS: f32 = 0.1;

pub fn bullet(trial: &mut Trial) -> Result<(), Failure> {
    let velocity = Vec3::X * trial.rng.vary(4.0, 4.0, 4.5) * trial.rng.sign();
    let health = 2 + trial.rng.below(3) as u32;
    let (way, keys, mut scene) =
        (velocity.normalize(), format!("health = {health}"), CritterScene::new(&mut trial.rng));
    scene.add("bullet", RADIUS, Vec3::ZERO, velocity, &["kind = 'bullet'", "targets = ['target']", &keys]);
    scene.add("bystander", 0.4, way * 1.5, Vec3::ZERO, &["fixed = true", &keys, BLUE]);
    scene.add("target", 0.4, way * -1.5, Vec3::ZERO, &[&keys, RED]);
    trial.placeholders.rules.bounce = straight_back;
    let mut run = trial.start(&scene.toml);
    follow(&mut run, "bullet", RADIUS);
    let fail = |mistake, text: &str| Err(Failure::in_scene(mistake, text.to_owned()));

    run.wait(35)?;
    if health_of(&run, "bystander") < health {
        return fail("hurts-everything", "the bullet harmed the blue ball, which is not its target");
    } else if health_of(&run, "bullet") < health {
        return fail("bullet-wasted", "the bullet was harmed by the blue ball, which is not its target");
    } else if !velocity_of(&run, "bullet").abs_diff_eq(-velocity, SAME_VELOCITY) {
        return fail("no-ricochet", "the bullet did not bounce back off the blue ball, which is not its target");
    }

    let events = run.wait(40)?;
    let left = health_of(&run, "target");
    if left != health - 1 {
        let mistake = if left == 0 { "target-killed" } else { "target-unhurt" };
        fail(mistake, &format!("the bullet met its red target, which had {health} health and now has {left}"))
    } else if health_of(&run, "bullet") > 0 {
        fail("bullet-survives", "the bullet hurt its red target, and is still flying")
    } else if events.iter().any(|event| event.kind == EventKind::Swallowed) {
        fail("bullet-swallowed", "the bullet hurt its red target, and was swallowed where it should have died")
    } else if velocity_of(&run, "target") != Vec3::ZERO {
        fail("target-knocked", "the bullet hurt its red target, and knocked it away too")
    } else {
        Ok(())
    }
}
