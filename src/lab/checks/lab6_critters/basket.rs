//! The check of `swallows`.

use parry3d::math::Vec3;

use super::scene::{CritterScene, FIRST_DIRECT_QUESTION, RED, follow, health_of, random_direction};
use crate::lab::checks::common::format_point;
use crate::lab::checks::fixed::{self, Complaint};
use crate::lab::kit::guard::Student;
use crate::lab::kit::report::Failure;
use crate::lab::kit::rng::Rng;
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
    fixed::ask(trial, |student| {
        let refuses_its_own_size = !student.swallows(1.0, Vec3::ZERO, 1.0)?;
        let text = "a basket does not swallow a ball of its own size at its centre";
        fixed::judge("rim-refused", Ok(refuses_its_own_size.then(|| text.to_owned())))?;
        fixed::at_large_scales("swallow-wrong", |scale| ask_at_the_rim(student, scale))
    })
}

/// Asks about balls of all sizes, whose far sides are 5 mm inside and outside the rim.
fn ask_at_the_rim(student: &Student, scale: f32) -> Complaint {
    let rng = &mut Rng::fixed();
    let radii = [(0.8, 0.4), (1.3, 0.2), (0.8, fixed::TINY), (1.3, 1.297), (fixed::TINY, 0.002)];
    fixed::first_complaint(radii.repeat(8), |(basket, radius)| {
        let direction = random_direction(rng);
        fixed::first_complaint([-0.005, 0.005], |beyond: f32| {
            let offset = direction * (basket + beyond - radius) * scale;
            let swallows = student.swallows(basket * scale, offset, radius * scale)?;
            Ok((swallows == (beyond > 0.0)).then(|| {
                let [basket, radius] = [basket, radius].map(|length| fixed::number(length * scale));
                let (verb, offset) = (if swallows { "swallows" } else { "does not swallow" }, fixed::point(offset));
                format!("a basket of radius {basket} m {verb} a ball of radius {radius} m at {offset} from its centre")
            }))
        })
    })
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
