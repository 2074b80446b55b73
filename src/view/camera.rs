//! The camera: it follows the character, or looks through its eyes, and stays out of walls.

use parry3d::glamx::{Pose3, Rot3, Vec2, Vec3};
use parry3d::query::{Ray, ShapeCastOptions};
use parry3d::shape::{Ball, Cylinder};
use rapier3d::prelude::QueryPipeline;

use super::viewpoint::Viewpoint;
use crate::sim::BROW;

/// The camera is a ball of this share of the character's height. That is less than the waist cylinder holds.
const BALL: f32 = 0.08;

/// How quickly the camera catches up with a step, and backs out after a wall, per second.
const GLIDE_RATE: f32 = 10.0;
const RETREAT_RATE: f32 = 5.0;

/// How far down the camera looks to begin with, in radians.
const RESTING_PITCH: f32 = 0.3;

/// How far under the head the camera looks, so that the feet clear the cards, in radians.
const DIP: f32 = 0.05;
const DIP_OVER_TIMELINE: f32 = 0.17;

/// The limits of the zoom, in heights of the character.
const NEAREST_ZOOM: f32 = 0.7;
const FARTHEST_ZOOM: f32 = 40.0;

/// The camera lags behind a step by at most this share of the character's height.
const LONGEST_LAG: f32 = 0.4;

/// The shares of the character's radius and height that are tested for being in a wall. They fit inside its waist.
const CORE_RADIUS: f32 = 0.9;
const CORE_HALF_HEIGHT: f32 = 0.1;

/// The ball stops short of a wall by this share of its radius, so that its next run does not start in a touch.
const STAND_OFF: f32 = 0.1;

/// What the camera follows.
#[derive(Clone, Copy)]
pub struct Subject {
    pub feet: Vec3,
    pub radius: f32,
    pub height: f32,
    /// The height that the zoom counts in, which a crouch does not change.
    pub standing: f32,
}

pub struct Camera {
    /// Radians about +Y from -Z.
    pub yaw: f32,
    /// Radians below level.
    pub pitch: f32,
    /// How far behind the character it would like to be, in heights of the character.
    pub zoom: f32,
    pub first_person: bool,
    /// Whether it stays outside when the character gets into a vehicle, from where a ghost can be seen.
    pub stays_outside: bool,
    /// Whether the timeline is open, and covers the bottom of the window.
    pub makes_room: bool,
    /// How far under the character's head it looks, in radians.
    dip: f32,
    /// The height of the point that it circles, which lags so that stairs do not jolt.
    pivot_height: Option<f32>,
    /// How far back the walls let it be, in metres.
    distance: f32,
    /// The heading of the vehicle that the character is in, and whether the view was first person before that.
    vehicle: Option<(f32, bool)>,
}

impl Camera {
    /// A camera behind a character that faces `yaw` degrees.
    pub fn behind(yaw: f32) -> Self {
        Self {
            yaw: yaw.to_radians(),
            pitch: RESTING_PITCH,
            zoom: 3.0,
            first_person: false,
            stays_outside: false,
            makes_room: false,
            dip: DIP,
            pivot_height: None,
            distance: f32::MAX,
            vehicle: None,
        }
    }

    /// Looks over the shoulder of a character that walks along `heading`, so that it does not hide what it meets.
    pub fn watch(&mut self, heading: Vec3) {
        self.yaw = (-heading.x).atan2(-heading.z) + 35_f32.to_radians();
    }

    /// Turns right and down, by radians.
    pub fn turn(&mut self, by: Vec2) {
        let steepest = 88_f32.to_radians();
        self.yaw -= by.x;
        self.pitch = (self.pitch + by.y).clamp(-steepest, steepest);
    }

    pub fn zoom_by(&mut self, factor: f32) {
        self.zoom = (self.zoom * factor).clamp(NEAREST_ZOOM, FARTHEST_ZOOM);
    }

    /// Where a shot should go. From behind, the camera looks down at a character who looks ahead.
    pub fn aim(&self) -> Vec3 {
        let pitch = if self.first_person { self.pitch } else { self.pitch - RESTING_PITCH };
        Vec3::NEG_Z.rotate_x(-pitch).rotate_y(self.yaw)
    }

    /// Goes to the eyes of a character that gets into a vehicle, turns with that vehicle, and comes back out.
    pub fn ride(&mut self, vehicle: Option<Rot3>) {
        let heading = vehicle.map(|rotation| rotation * Vec3::Z).map(|back| back.x.atan2(back.z));
        self.vehicle = match (self.vehicle, heading) {
            (None, Some(heading)) => {
                (self.yaw, self.pitch) = (heading, RESTING_PITCH / if self.stays_outside { 1.0 } else { 2.0 });
                Some((heading, std::mem::replace(&mut self.first_person, !self.stays_outside)))
            }
            (Some((before, was_first_person)), Some(heading)) => {
                self.yaw += heading - before;
                Some((heading, was_first_person))
            }
            (Some((_, was_first_person)), None) => {
                (self.first_person, self.pitch) = (was_first_person, RESTING_PITCH);
                None
            }
            (None, None) => None,
        };
    }

    /// Moves on by `seconds`.
    pub fn follow(&mut self, subject: Subject, scenery: &QueryPipeline, seconds: f32) -> Viewpoint {
        let Subject { feet, radius, height, standing } = subject;
        let ball = Ball::new(BALL * height);
        let ease = |from: f32, to: f32, rate: f32| to + (from - to) * (-rate * seconds).exp();

        let eyes = feet.y + height - BROW.min(height / 4.0);
        let lagging = ease(self.pivot_height.unwrap_or(eyes), eyes, GLIDE_RATE);
        let lagging = lagging.clamp(eyes - standing * LONGEST_LAG, eyes + standing * LONGEST_LAG);
        self.pivot_height = Some(lagging);

        // The waist is the one place that every controller keeps clear, so the camera feels its way out from there.
        let waist = feet + Vec3::Y * height / 2.0;
        // With a rule off or unwritten even that is in a wall, and the camera looks past whatever the body is in.
        let core = Cylinder::new(height * CORE_HALF_HEIGHT, radius * CORE_RADIUS);
        let is_in_a_wall = scenery.intersect_shape(Pose3::from_translation(waist), &core).next().is_some();
        let run = |path: Ray, most: f32| {
            let blind = if is_in_a_wall { most.min(height / 2.0) } else { 0.0 };
            blind + clear_run(scenery, &ball, Ray::new(path.point_at(blind), path.dir), most - blind)
        };
        let pivot = waist + Vec3::Y * run(Ray::new(waist, Vec3::Y), lagging - waist.y);

        let rotation = Rot3::from_rotation_y(self.yaw) * Rot3::from_rotation_x(-self.pitch);
        let backward = Ray::new(pivot, rotation * Vec3::Z);
        let wished = if self.first_person { 0.0 } else { self.zoom * standing };
        let eased = ease(self.distance.min(wished), wished, RETREAT_RATE);
        self.distance = run(backward, eased);
        let dip = if self.first_person {
            0.0
        } else if self.makes_room {
            DIP_OVER_TIMELINE
        } else {
            DIP
        };
        self.dip = ease(self.dip, dip, GLIDE_RATE);
        Viewpoint { eye: backward.point_at(self.distance), rotation: rotation * Rot3::from_rotation_x(-self.dip) }
    }
}

/// How far `ball` gets along `path`, up to `most`.
fn clear_run(scenery: &QueryPipeline, ball: &Ball, path: Ray, most: f32) -> f32 {
    let options =
        ShapeCastOptions { stop_at_penetration: false, ..ShapeCastOptions::with_max_time_of_impact(most.max(0.0)) };
    let swept = scenery.cast_shape(&Pose3::from_translation(path.origin), path.dir, ball, options);
    // The sweep lets a ball leave what it touches at the start, so a ray backs it up.
    let pierced = scenery.cast_ray(&path, most + ball.radius, false);
    let swept = swept.map_or(most, |(_, hit)| hit.time_of_impact - ball.radius * STAND_OFF);
    swept.min(pierced.map_or(most, |(_, far)| far - ball.radius)).max(0.0)
}

#[cfg(test)]
mod tests {
    use rapier3d::prelude::{ColliderBuilder, PhysicsWorld};

    use super::*;
    use crate::view::viewpoint::NEAR;

    const STANDING: Subject = Subject { feet: Vec3::ZERO, radius: 0.3, height: 1.8, standing: 1.8 };

    #[test]
    fn stays_inside_a_room_even_with_the_head_through_its_ceiling() {
        let (low, high) = (Vec3::new(-0.3, 0.0, -3.0), Vec3::new(2.0, 1.4, 1.0));
        let (corners, triangles) = parry3d::bounding_volume::Aabb::new(low, high).to_trimesh();
        let mut physics = PhysicsWorld::new();
        physics.insert_collider(ColliderBuilder::trimesh(corners, triangles).unwrap(), None);
        physics.step();

        let mut camera = Camera::behind(0.0);
        for frame in 0..2000 {
            camera.turn(Vec2::new(0.07, (frame as f32 / 50.0).cos() * 0.05));
            camera.first_person = frame % 500 > 450;
            let eye = camera.follow(STANDING, &physics.query_pipeline(), 0.05).eye;
            assert!((eye - low).min(high - eye).min_element() > 2.0 * NEAR, "frame {frame}: {eye}");
        }
    }

    #[test]
    fn stays_back_from_a_character_that_has_waded_into_a_low_wall() {
        let wall = parry3d::bounding_volume::Aabb::new(Vec3::new(-9.0, 0.0, -2.0), Vec3::new(9.0, 1.3, 0.2));
        let ((corners, triangles), mut physics) = (wall.to_trimesh(), PhysicsWorld::new());
        physics.insert_collider(ColliderBuilder::trimesh(corners, triangles).unwrap(), None);
        physics.step();
        assert!(Camera::behind(0.0).follow(STANDING, &physics.query_pipeline(), 1.0).eye.z > 4.0);
    }

    #[test]
    fn glides_up_a_step() {
        let (physics, mut camera) = (PhysicsWorld::new(), Camera::behind(0.0));
        let mut height_at =
            |y| camera.follow(Subject { feet: Vec3::Y * y, ..STANDING }, &physics.query_pipeline(), 1.0 / 60.0).eye.y;
        let before = height_at(0.0);
        assert!((0.01..0.1).contains(&(height_at(0.3) - before)));
        let settled = (0..120).map(|_| height_at(0.3)).last().unwrap();
        assert!((settled - before - 0.3).abs() < 0.001);
    }
}
