//! The check of `swallows`.

use parry3d::math::Vec3;

use super::scene::{CritterScene, FIRST_DIRECT_QUESTION, RED, follow, health_of, random_direction};
use crate::lab::checks::common::format_point;
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::transcript::{self, DIAGNOSIS};
use crate::lab::kit::trial::Trial;

pub fn basket(trial: &mut Trial) -> Result<(), Failure> {
    let rng = &mut trial.rng;
    let (basket, radius) = (rng.vary(1.0, 0.8, 1.3), rng.vary(0.3, 0.2, 0.4));
    // A ball whose far side is `beyond` the rim, in some direction.
    let place = |direction: Vec3, beyond: f32| direction * (basket + beyond) - direction * radius;
    // One ball only grazes the basket, and the next goes in.
    let (goes_in, margin) = (trial.variation % 2 == 1, rng.vary(0.15, 0.03, 0.18));
    let nearest = place(Vec3::Y.rotate_x(rng.vary(0.0, -3.1, 3.1)), if goes_in { -margin } else { margin });
    let mut scene = CritterScene::new(rng);
    scene.add("basket", basket, Vec3::ZERO, Vec3::ZERO, &["kind = 'basket'"]);
    scene.add("ball", radius, nearest - Vec3::X * 2.0, Vec3::X * 4.0, &[RED]);
    let questions = [
        (basket, place(random_direction(rng), -0.01), radius, true),
        (basket, place(random_direction(rng), 0.01), radius, false),
        (basket, Vec3::ZERO, radius, true),
        (basket, random_direction(rng) * 0.05, basket * 1.5, false),
        // These numbers are exact, so the ball touches the rim however the sum is done.
        (1.0, Vec3::X * 0.75, 0.25, true),
    ];
    let asks_directly = trial.variation >= FIRST_DIRECT_QUESTION;

    let mut run = trial.start(&scene.toml);
    follow(&mut run, "ball", radius);
    run.wait(60)?;
    if (health_of(&run, "ball") == 0) != goes_in {
        let text = if goes_in {
            format!("the ball flew on through the basket, though it was inside with {margin:.2} m to spare")
        } else {
            format!("the basket swallowed a ball that always stuck out of it, by {margin:.2} m or more")
        };
        return Err(Failure::in_scene(diagnose(run.student), text));
    }

    for (basket, offset, radius, is_inside) in questions.into_iter().filter(|_| asks_directly) {
        if run.student.swallows(basket, offset, radius)? != is_inside {
            let text = format!(
                "this ball went well. But a basket of radius {basket:.2} m {} a ball of radius {radius:.2} m at {} from its centre",
                if is_inside { "does not swallow" } else { "swallows" },
                format_point(offset)
            );
            return Err(Failure::direct_question(diagnose(run.student), text));
        }
    }
    Ok(())
}

fn diagnose(student: &Student) -> &'static str {
    transcript::mark(DIAGNOSIS);
    let takes = |offset: Vec3, radius| student.swallows(2.0, offset, radius).unwrap_or_default();
    let takes_at = |x: f32| takes(Vec3::X * x, 0.5);
    match () {
        () if !takes_at(0.0) => "never-swallows",
        () if takes_at(2.45) => "swallows-on-touch",
        () if takes_at(1.99) => "swallows-by-centre",
        () if takes_at(1.49) && !takes_at(1.5) => "rim-refused",
        () if !takes_at(1.51) && takes_at(1.5) && takes(Vec3::ZERO, 3.0) => "swallows-the-larger",
        () => "swallow-wrong",
    }
}
