//! One vehicle, one step: rapier's ray-cast wheels, with an engine, brakes and steering that suit any size.

use parry3d::mass_properties::MassProperties;
use parry3d::math::{Pose, Rotation, Vec3};
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::DefaultQueryDispatcher;
use rapier3d::control::{DynamicRayCastVehicleController, WheelTuning};
use rapier3d::prelude::{
    ColliderBuilder, ColliderHandle, PhysicsWorld, QueryFilter, QueryPipelineMut, RigidBody, RigidBodyBuilder,
};

use super::state::{Twist, VehicleState, WheelState};
use crate::level;
use crate::trig;

/// In kg/m³: a vehicle is mostly air. It matters only when two of them collide.
const DENSITY: f32 = 150.0;
/// Low, so that a vehicle slides along a wall that it brushes.
const CHASSIS_FRICTION: f32 = 0.2;

/// Each spring's push for a metre of travel, and for 1 m/s, per kilogram of vehicle: a bounce of 1.4 Hz that dies fast.
const STIFFNESS: f32 = 20.0;
const DAMPING: f32 = 2.4;
/// A tyre's grip, as a multiple of its load. More than a real one's, which would skid too readily for a game.
const GRIP: f32 = 2.5;
/// How far out the wheels are, as fractions of the chassis' half width and half length.
const TRACK: f32 = 0.9;
const WHEELBASE: f32 = 0.68;

/// In m/s².
const ACCELERATION: f32 = 6.0;
const BRAKING: f32 = 8.0;
const MAX_LATERAL_ACCELERATION: f32 = 10.0;
/// The top speed backward, as a fraction of that forward.
const REVERSE: f32 = 0.4;
/// The most that the front wheels turn, in radians, and how quickly, in radians a second.
const MAX_STEERING: f32 = 0.6;
const STEERING_RATE: f32 = 2.5;
/// With no throttle and under this speed, in m/s, the parking brake holds it, on a slope too.
const PARKING_SPEED: f32 = 0.5;

/// The fraction of its spin that a wheel in the air keeps after each step.
const FREE_SPIN: f32 = 0.99;

/// One of a vehicle's wheels, for drawing. Its axle is its own X axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Wheel {
    /// Its centre and turn, in the vehicle's frame.
    pub pose: Pose,
    /// In metres.
    pub radius: f32,
}

/// The wheels of a vehicle in `state`, the front ones first.
pub fn drawn_wheels(plan: &level::Vehicle, state: &VehicleState) -> [Wheel; 4] {
    let mounts = wheel_mounts(plan);
    std::array::from_fn(|index| {
        let WheelState { suspension, angle, .. } = state.wheels[index];
        let turn = Rotation::from_rotation_y(steering_of(index, state.steering)) * Rotation::from_rotation_x(-angle);
        Wheel { pose: Pose::from_parts(mounts[index] - Vec3::Y * suspension, turn), radius: plan.chassis.mins.y }
    })
}

/// The top of each wheel's spring, in the vehicle's frame.
fn wheel_mounts(plan: &level::Vehicle) -> [Vec3; 4] {
    let (centre, half, radius) = (plan.chassis.center(), plan.chassis.half_extents(), plan.chassis.mins.y);
    let corners = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]];
    corners.map(|[x, z]| (centre + half * Vec3::new(x * TRACK, 0.0, z * WHEELBASE)).with_y(radius + radius.min(half.y)))
}

/// Only the front wheels steer.
fn steering_of(wheel: usize, steering: f32) -> f32 {
    if wheel < 2 { steering } else { 0.0 }
}

/// How far the vehicle's weight compresses its springs, in metres.
pub fn sag(gravity: f32) -> f32 {
    gravity / (4.0 * STIFFNESS)
}

/// A vehicle in a rapier world.
pub struct Drive {
    wheels: DynamicRayCastVehicleController,
    top_speed: f32,
    wheelbase: f32,
}

impl Drive {
    pub fn new(physics: &mut PhysicsWorld, plan: &level::Vehicle, pose: Pose, velocity: Twist, gravity: f32) -> Self {
        let (centre, half) = (plan.chassis.center(), plan.chassis.half_extents());
        // Its weight is in its floor, so that it leans in a turn and does not roll over.
        let mass = MassProperties { local_com: Vec3::NEG_Y * half.y, ..MassProperties::from_cuboid(DENSITY, half) };
        let (chassis, _) = physics.insert(
            RigidBodyBuilder::dynamic()
                .pose(pose)
                .linvel(velocity.linear)
                .angvel(velocity.angular)
                .can_sleep(false)
                .ccd_enabled(true),
            ColliderBuilder::cuboid(half.x, half.y, half.z)
                .translation(centre)
                .mass_properties(mass)
                .friction(CHASSIS_FRICTION),
        );

        // Under the vehicle's weight, the springs hold the origin of its frame exactly on the ground.
        let (radius, mounts) = (plan.chassis.mins.y, wheel_mounts(plan));
        let (mount_height, sag) = (mounts[0].y, sag(gravity));
        let tuning = WheelTuning {
            suspension_stiffness: STIFFNESS,
            suspension_compression: DAMPING,
            suspension_damping: DAMPING,
            max_suspension_travel: mount_height + sag,
            friction_slip: GRIP,
            max_suspension_force: f32::MAX,
            ..WheelTuning::default()
        };
        let mut wheels = DynamicRayCastVehicleController::new(chassis);
        for mount in mounts {
            wheels.add_wheel(mount, Vec3::NEG_Y, Vec3::X, mount_height + sag - radius, radius, &tuning);
        }
        Self { wheels, top_speed: plan.top_speed, wheelbase: 2.0 * WHEELBASE * half.z }
    }

    pub fn chassis<'a>(&self, physics: &'a PhysicsWorld) -> &'a RigidBody {
        &physics.bodies[self.wheels.chassis]
    }

    /// What each wheel stands on.
    pub fn grounds(&self) -> impl Iterator<Item = ColliderHandle> {
        self.wheels.wheels().iter().filter_map(|wheel| wheel.raycast_info().ground_object)
    }

    /// Gives the chassis the velocity for its next step.
    ///
    /// Rapier's wheels assume static ground, so they are given the velocity less `ground_before`, that of the ground
    /// during the last step. The ground's velocity for this step, `ground_now`, is added afterward.
    pub fn steer(
        &mut self,
        physics: &mut PhysicsWorld,
        state: &mut VehicleState,
        controls: [f32; 2],
        gravity: f32,
        ground_before: Twist,
        ground_now: Twist,
    ) {
        let (seconds, [throttle, steer]) = (physics.integration_parameters.dt, controls);
        let body = &mut physics.bodies[self.wheels.chassis];
        body.set_linvel(body.linvel() - ground_before.linear, true);
        body.set_angvel(body.angvel() - ground_before.angular, true);
        let speed = body.linvel().dot(*body.rotation() * Vec3::NEG_Z);
        let force = body.mass() * self.acceleration(throttle, speed, seconds) / 4.0;

        // The faster it goes, the less the wheels turn.
        let lock = MAX_STEERING.min(trig::atan2(MAX_LATERAL_ACCELERATION * self.wheelbase, speed * speed));
        state.steering += (-steer * lock - state.steering).clamp(-STEERING_RATE * seconds, STEERING_RATE * seconds);
        for (index, wheel) in self.wheels.wheels_mut().iter_mut().enumerate() {
            wheel.engine_force = force;
            wheel.steering = steering_of(index, state.steering);
        }
        self.cast_wheels(physics, state, seconds);

        let body = &mut physics.bodies[self.wheels.chassis];
        let mut relative = Twist { linear: body.linvel() - Vec3::Y * (gravity * seconds), angular: body.angvel() };
        if throttle == 0.0 {
            self.park(&mut relative);
        }
        body.set_linvel(relative.linear + ground_now.linear, true);
        body.set_angvel(relative.angular + ground_now.angular, true);
    }

    /// Finds the ground under each wheel, and lets the springs and tyres act for `seconds`.
    pub fn cast_wheels(&mut self, physics: &mut PhysicsWorld, state: &mut VehicleState, seconds: f32) {
        let PhysicsWorld { bodies, colliders, .. } = physics;
        // Rapier's relative tree is empty until its first step.
        let leaves =
            colliders.iter().map(|(handle, collider)| (handle.into_raw_parts().0 as usize, collider.compute_aabb()));
        let bvh = &Bvh::from_iter(BvhBuildStrategy::Binned, leaves);
        let filter = QueryFilter::new().exclude_rigid_body(self.wheels.chassis);
        self.wheels.update_vehicle(
            seconds,
            QueryPipelineMut { dispatcher: &DefaultQueryDispatcher, bvh, bodies, colliders, filter },
        );

        for (wheel, state) in self.wheels.wheels_mut().iter_mut().zip(&mut state.wheels) {
            let rolled = std::mem::take(&mut wheel.rotation);
            state.is_down = wheel.raycast_info().is_in_contact;
            state.suspension = wheel.raycast_info().suspension_length;
            state.spin = if state.is_down { rolled } else { state.spin * FREE_SPIN };
            state.angle = (state.angle + state.spin) % std::f32::consts::TAU;
        }
    }

    /// The throttle asks for a speed. With none, that speed is zero, so the vehicle brakes.
    fn acceleration(&self, throttle: f32, speed: f32, seconds: f32) -> f32 {
        let wanted = throttle * self.top_speed * if throttle < 0.0 { REVERSE } else { 1.0 };
        let limit = if (wanted - speed) * speed < 0.0 { BRAKING } else { ACCELERATION };
        ((wanted - speed) / seconds).clamp(-limit, limit)
    }

    /// Leaves a slow vehicle only the motions of its springs.
    fn park(&self, relative: &mut Twist) {
        let touching = self.wheels.wheels().iter().map(|wheel| wheel.raycast_info()).filter(|ray| ray.is_in_contact);
        let up = touching.clone().map(|ray| ray.contact_normal_ws).sum::<Vec3>().normalize_or_zero();
        if touching.count() >= 3 && (relative.linear - up * relative.linear.dot(up)).length() < PARKING_SPEED {
            *relative = Twist {
                linear: up * relative.linear.dot(up),
                angular: relative.angular - up * relative.angular.dot(up),
            };
        }
    }
}
