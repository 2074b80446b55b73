//! The camera: it follows the character, or looks through its eyes, and stays out of walls.

use parry3d::glamx::{Pose3, Rot3, Vec2, Vec3};
use parry3d::query::{Ray, ShapeCastOptions};
use parry3d::shape::{Ball, Cylinder};
use rapier3d::prelude::QueryPipeline;

use super::viewpoint::Viewpoint;
use crate::sim::BROW;

/// The radius of the camera's collision ball, as a fraction of the character's height. It fits in the waist cylinder.
const BALL_RADIUS: f32 = 0.08;

/// How quickly the camera catches up with a step, and backs out after a wall, per second.
const SMOOTHING_RATE: f32 = 10.0;
const ZOOM_OUT_RATE: f32 = 5.0;

/// How quickly the camera catches up with a change of up, per second.
const ROLL_RATE: f32 = 6.0;

/// A target that moves further in one frame than this many of its heights has been teleported.
const TELEPORT: f32 = 4.0;

/// How far down the camera looks to begin with, in radians.
const RESTING_PITCH: f32 = 0.3;

/// Extra downward tilt that keeps the feet above the cards at the bottom of the window, in radians.
const TILT: f32 = 0.05;
const TILT_OVER_TIMELINE: f32 = 0.17;

/// The limits of the zoom, in heights of the character.
const NEAREST_ZOOM: f32 = 0.7;
const FARTHEST_ZOOM: f32 = 40.0;

/// The camera lags behind a step by at most this fraction of the character's height.
const LONGEST_LAG: f32 = 0.4;

/// The fractions of the character's radius and height that are tested for being in a wall. They fit inside its waist.
const CORE_RADIUS: f32 = 0.9;
const CORE_HALF_HEIGHT: f32 = 0.1;

/// The ball stops short of a wall by this fraction of its radius, so that the next sweep does not start in contact.
const WALL_GAP: f32 = 0.1;

/// What the camera follows.
#[derive(Clone, Copy)]
pub struct Target {
    pub feet: Vec3,
    /// From its local frame, where +Y is up, to the world.
    pub basis: Rot3,
    pub radius: f32,
    pub height: f32,
    /// The unit of the zoom, in metres. A crouch does not change it.
    pub standing_height: f32,
}

pub struct Camera {
    /// Radians about +Y from -Z, in the character's local frame.
    pub yaw: f32,
    /// Radians below the horizontal.
    pub pitch: f32,
    /// The distance behind the character where no wall is in the way, in heights of the character.
    pub zoom: f32,
    pub first_person: bool,
    /// Whether the camera stays in third person when the character gets into a vehicle, so that a ghost can be seen.
    pub stays_third_person: bool,
    /// Whether the timeline is open, and covers the bottom of the window.
    pub timeline_is_open: bool,
    /// The extra downward tilt, in radians.
    tilt: f32,
    /// Where the eyes were in the last frame, and how far above them the camera's pivot was. It lags so that stairs do not jolt.
    eyes: Option<(Vec3, f32)>,
    /// The character's local frame, and the turn from that to the camera's, which eases away.
    basis: Rot3,
    roll: Rot3,
    /// The distance behind the character after collision with walls, in metres.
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
            stays_third_person: false,
            timeline_is_open: false,
            tilt: TILT,
            eyes: None,
            basis: Rot3::IDENTITY,
            roll: Rot3::IDENTITY,
            distance: f32::MAX,
            vehicle: None,
        }
    }

    /// Looks over the shoulder of a character that walks along `heading`, so that the figure does not hide what is ahead.
    pub fn look_over_shoulder(&mut self, heading: Vec3) {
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
        self.basis * Vec3::NEG_Z.rotate_x(-pitch).rotate_y(self.yaw)
    }

    /// Goes to the eyes of a character that gets into a vehicle, turns with that vehicle, and comes back out.
    pub fn ride(&mut self, vehicle: Option<Rot3>) {
        let heading = vehicle.map(|rotation| rotation * Vec3::Z).map(|back| back.x.atan2(back.z));
        self.vehicle = match (self.vehicle, heading) {
            (None, Some(heading)) => {
                self.yaw = heading;
                self.pitch = if self.stays_third_person { RESTING_PITCH } else { RESTING_PITCH / 2.0 };
                Some((heading, std::mem::replace(&mut self.first_person, !self.stays_third_person)))
            }
            (Some((before, was_first_person)), Some(heading)) => {
                self.yaw += heading - before;
                Some((heading, was_first_person))
            }
            (Some((_, was_first_person)), None) => {
                self.first_person = was_first_person;
                self.pitch = RESTING_PITCH;
                None
            }
            (None, None) => None,
        };
    }

    /// Moves the camera after `target`, as `seconds` pass.
    pub fn follow(&mut self, target: Target, scenery: &QueryPipeline, seconds: f32) -> Viewpoint {
        let Target { feet, basis, radius, height, standing_height } = target;
        let ball = Ball::new(BALL_RADIUS * height);
        let ease = |from: f32, to: f32, rate: f32| to + (from - to) * (-rate * seconds).exp();

        let (up, eye_height) = (basis * Vec3::Y, height - BROW.min(height / 4.0));
        let eyes = feet + up * eye_height;
        let (last_eyes, last_lag) = self.eyes.unwrap_or((eyes, 0.0));
        self.follow_up(basis, last_eyes.distance(eyes) > TELEPORT * standing_height, seconds);
        let lag = ease(last_lag + (last_eyes - eyes).dot(up), 0.0, SMOOTHING_RATE);
        let lag = lag.clamp(-standing_height * LONGEST_LAG, standing_height * LONGEST_LAG);
        self.eyes = Some((eyes, lag));

        // The waist is the one place that every controller keeps clear, so the camera sweeps outward from there.
        let waist = feet + up * height / 2.0;
        // With a rule turned off or not yet written, the waist can be in a wall too. The sweep then skips its first part.
        let core = Cylinder::new(height * CORE_HALF_HEIGHT, radius * CORE_RADIUS);
        let is_in_a_wall = scenery.intersect_shape(Pose3::from_parts(waist, basis), &core).next().is_some();
        let sweep = |path: Ray, max_distance: f32| {
            let skipped = if is_in_a_wall { max_distance.min(height / 2.0) } else { 0.0 };
            skipped + free_distance(scenery, &ball, Ray::new(path.point_at(skipped), path.dir), max_distance - skipped)
        };
        let pivot = waist + up * sweep(Ray::new(waist, up), eye_height + lag - height / 2.0);

        let rotation = self.roll * basis * Rot3::from_rotation_y(self.yaw) * Rot3::from_rotation_x(-self.pitch);
        let backward = Ray::new(pivot, rotation * Vec3::Z);
        let wished = if self.first_person { 0.0 } else { self.zoom * standing_height };
        let eased = ease(self.distance.min(wished), wished, ZOOM_OUT_RATE);
        self.distance = sweep(backward, eased);
        let tilt = if self.first_person {
            0.0
        } else if self.timeline_is_open {
            TILT_OVER_TIMELINE
        } else {
            TILT
        };
        self.tilt = ease(self.tilt, tilt, SMOOTHING_RATE);
        Viewpoint { eye: backward.point_at(self.distance), rotation: rotation * Rot3::from_rotation_x(-self.tilt) }
    }

    /// Takes on the character's local frame. The picture does not jump: it eases after the new up, and keeps its heading.
    fn follow_up(&mut self, basis: Rot3, was_teleported: bool, seconds: f32) {
        let before = std::mem::replace(&mut self.basis, basis);
        if was_teleported {
            self.roll = Rot3::IDENTITY;
        } else if before != basis {
            let tilt = Rot3::from_rotation_arc((before * Vec3::Y).normalize(), (basis * Vec3::Y).normalize());
            let back = basis.inverse() * tilt * before * Vec3::Z;
            self.yaw += back.x.atan2(back.z);
            self.roll *= tilt.inverse();
        }
        self.roll = Rot3::IDENTITY.slerp(self.roll, (-ROLL_RATE * seconds).exp()).normalize();
    }
}

/// How far `ball` can move along `path` without a hit, up to `max_distance`.
fn free_distance(scenery: &QueryPipeline, ball: &Ball, path: Ray, max_distance: f32) -> f32 {
    let options = ShapeCastOptions {
        stop_at_penetration: false,
        ..ShapeCastOptions::with_max_time_of_impact(max_distance.max(0.0))
    };
    let swept = scenery.cast_shape(&Pose3::from_translation(path.origin), path.dir, ball, options);
    // The sweep ignores what the ball overlaps at the start, so a ray checks for that too.
    let pierced = scenery.cast_ray(&path, max_distance + ball.radius, false);
    let swept = swept.map_or(max_distance, |(_, hit)| hit.time_of_impact - ball.radius * WALL_GAP);
    swept.min(pierced.map_or(max_distance, |(_, far)| far - ball.radius)).max(0.0)
}

#[cfg(test)]
mod tests {
    use rapier3d::prelude::{ColliderBuilder, PhysicsWorld};

    use super::*;
    use crate::view::viewpoint::NEAR;

    const STANDING: Target =
        Target { feet: Vec3::ZERO, basis: Rot3::IDENTITY, radius: 0.3, height: 1.8, standing_height: 1.8 };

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
    fn eases_after_a_new_up_and_keeps_its_heading_when_the_frame_twists() {
        let (physics, mut camera) = (PhysicsWorld::new(), Camera::behind(0.0));
        let mut look = |basis| camera.follow(Target { basis, ..STANDING }, &physics.query_pipeline(), 0.02).rotation;
        let (level, lying) = (look(Rot3::IDENTITY), Rot3::from_rotation_z(1.5));
        assert!((0.05..0.3).contains(&look(lying).angle_between(level)));
        let settled = (0..200).map(|_| look(lying)).last().unwrap();
        assert!(settled.angle_between(lying * level) < 0.01);
        assert!(look(lying * Rot3::from_rotation_y(2.0)).angle_between(settled) < 0.01);
    }

    #[test]
    fn glides_up_a_step() {
        let (physics, mut camera) = (PhysicsWorld::new(), Camera::behind(0.0));
        let mut height_at =
            |y| camera.follow(Target { feet: Vec3::Y * y, ..STANDING }, &physics.query_pipeline(), 1.0 / 60.0).eye.y;
        let before = height_at(0.0);
        assert!((0.01..0.1).contains(&(height_at(0.3) - before)));
        let settled = (0..120).map(|_| height_at(0.3)).last().unwrap();
        assert!((settled - before - 0.3).abs() < 0.001);
    }
}
