//! A way of moving of your own: a grappling hook that swings the character over a pit.
//!
//! `cargo run --example grappling_hook`

use surefoot::controller::mover::Mover;
use surefoot::controller::sweep::{Cache, SweepController, World};
use surefoot::controller::{Command, InputError, Settings};
use surefoot::rapier3d::prelude::*;

const TICK: f32 = 1.0 / 60.0;

/// The rope is held this far above the feet.
const HANDS: Vector = Vector::new(0.0, 1.5, 0.0);

/// How fast the rope is reeled in, in m/s.
const REEL_SPEED: f32 = 1.2;

struct Rope {
    anchor: Vector,
    length: f32,
}

/// The mode: fall freely, but stay within the rope's length of its anchor. The mover deals with whatever is in the way.
fn swing(mover: &mut Mover, rope: &Rope, gravity: f32) -> Result<(), InputError> {
    let hands = mover.feet() + HANDS;
    let free_fall = hands + (mover.velocity() - Vector::Y * gravity * TICK) * TICK;
    let target = rope.anchor + (free_fall - rope.anchor).clamp_length_max(rope.length);
    mover.move_and_slide(target - hands)
}

fn main() -> Result<(), InputError> {
    // Two ledges with 10 m between them, and a beam above the middle.
    let mut physics = PhysicsWorld::new();
    let block = |x: f32, y: f32, half_width: f32| {
        ColliderBuilder::cuboid(half_width, 0.5, 3.0).translation(Vector::new(x, y, 0.0))
    };
    physics.insert_collider(block(-10.0, -0.5, 5.0), None);
    let far_ledge = physics.insert_collider(block(15.0, -0.5, 10.0), None);
    physics.insert_collider(block(0.0, 9.0, 1.0), None);
    physics.step();

    let (controller, mut cache) = (SweepController::new(Settings::default())?, Cache::default());
    let world = World::new(physics.query_pipeline());
    let mut state = controller.spawn(&world, &mut cache, [-8.0, 0.0, 0.0])?;
    let mut rope = None;

    for tick in 1..=300 {
        // At the edge, throw the hook up and ahead. Over the far ledge, let go.
        let hands = state.feet() + HANDS;
        if tick == 45 {
            let throw = Ray::new(hands, Vector::new(5.0, 7.0, 0.0).normalize());
            let hit = physics.query_pipeline().cast_ray(&throw, 20.0, true);
            rope = hit.map(|(_, length)| Rope { anchor: throw.point_at(length), length });
        } else if hands.x > 4.0 {
            rope = None;
        }

        let outcome = if let Some(rope) = &mut rope {
            rope.length -= REEL_SPEED * TICK;
            let gravity = controller.settings().gravity;
            controller.tick_with(&world, &mut cache, &mut state, TICK, |mover| swing(mover, rope, gravity))?
        } else {
            controller.tick(&world, &mut cache, &mut state, &Command::walking([4.0, 0.0, 0.0]), TICK)?
        };

        if tick % 30 == 0 {
            println!("tick {tick:3}: {:?}, feet at {:.2}", state.mode(), state.feet());
        }
        if outcome.landed {
            println!("tick {tick:3}: landed at {:.1} m/s", outcome.landing_speed);
        }
    }
    assert_eq!(state.ground().map(|ground| ground.collider), Some(far_ledge));
    Ok(())
}
