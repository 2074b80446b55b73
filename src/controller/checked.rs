//! Checks for the fields of stored state, so that a damaged save or packet is an error and never a NaN in the game.

use parry3d::math::{Pose, Rotation, Vec3};
use serde::de::{Deserialize, Deserializer, Error};

use super::error::{MAX_PASSIVE_SPEED, MAX_SPEED, check, check_length};

/// No stored number is larger than this. It is far beyond what a game reaches, and its square is still finite.
const MAX_STORED: f32 = 1e9;

/// A ground's normal points up by at least this much. Heights are divided by it.
const MIN_NORMAL_Y: f32 = 1e-6;

/// The lengths that pass for that of a unit vector. Turning ground lets rounding errors add up.
const UNIT_LENGTHS: std::ops::RangeInclusive<f32> = 0.9..=1.1;

pub fn number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    let number = f32::deserialize(deserializer)?;
    check("a number", number, -MAX_STORED..=MAX_STORED).map_err(Error::custom)?;
    Ok(number)
}

/// A time in seconds since something happened, if it did.
pub fn timer<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f32>, D::Error> {
    let seconds = Option::<f32>::deserialize(deserializer)?;
    check("a timer", seconds.unwrap_or(0.0), 0.0..=MAX_STORED).map_err(Error::custom)?;
    Ok(seconds)
}

pub fn vector<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec3, D::Error> {
    let vector = Vec3::deserialize(deserializer)?;
    check_length("a vector", vector, MAX_STORED).map_err(Error::custom)?;
    Ok(vector)
}

pub fn walk<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec3, D::Error> {
    let velocity = Vec3::deserialize(deserializer)?;
    check_length("walk", velocity, MAX_PASSIVE_SPEED).map_err(Error::custom)?;
    Ok(velocity)
}

pub fn speed<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    let speed = f32::deserialize(deserializer)?;
    check("a speed", speed, 0.0..=MAX_SPEED).map_err(Error::custom)?;
    Ok(speed)
}

pub fn normal<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec3, D::Error> {
    let normal = Vec3::deserialize(deserializer)?;
    check("a normal", normal.length(), UNIT_LENGTHS).map_err(Error::custom)?;
    Ok(normal)
}

pub fn optional_normal<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec3>, D::Error> {
    let normal = Option::<Vec3>::deserialize(deserializer)?;
    check("a normal", normal.map_or(1.0, Vec3::length), UNIT_LENGTHS).map_err(Error::custom)?;
    Ok(normal)
}

pub fn path<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[Vec3; 3], D::Error> {
    let legs = <[Vec3; 3]>::deserialize(deserializer)?;
    legs.into_iter().try_for_each(|leg| check_length("a path", leg, MAX_STORED)).map_err(Error::custom)?;
    Ok(legs)
}

pub fn rotation<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rotation, D::Error> {
    let rotation = Rotation::deserialize(deserializer)?;
    check("a rotation", rotation.length(), UNIT_LENGTHS).map_err(Error::custom)?;
    Ok(rotation)
}

pub fn upward_normal<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec3, D::Error> {
    let normal = normal(deserializer)?;
    check("the Y of the ground's normal", normal.y, MIN_NORMAL_Y..=*UNIT_LENGTHS.end()).map_err(Error::custom)?;
    Ok(normal)
}

pub fn pose<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Pose, D::Error> {
    let pose = Pose::deserialize(deserializer)?;
    check_length("the ground's position", pose.translation, MAX_STORED).map_err(Error::custom)?;
    check("the ground's rotation", pose.rotation.length(), UNIT_LENGTHS).map_err(Error::custom)?;
    Ok(pose)
}

/// A collider's handle, as its index and generation. Any is safe: one that names no collider means that the ground is gone.
pub mod handle {
    use rapier3d::prelude::ColliderHandle;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(handle: &ColliderHandle, serializer: S) -> Result<S::Ok, S::Error> {
        handle.into_raw_parts().serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<ColliderHandle, D::Error> {
        let (index, generation) = Deserialize::deserialize(deserializer)?;
        Ok(ColliderHandle::from_raw_parts(index, generation))
    }
}

/// The same for an `Option`.
pub mod optional_handle {
    use rapier3d::prelude::ColliderHandle;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(handle: &Option<ColliderHandle>, serializer: S) -> Result<S::Ok, S::Error> {
        handle.map(ColliderHandle::into_raw_parts).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<ColliderHandle>, D::Error> {
        let parts: Option<(u32, u32)> = Deserialize::deserialize(deserializer)?;
        Ok(parts.map(|(index, generation)| ColliderHandle::from_raw_parts(index, generation)))
    }
}

/// Implements `Deserialize` for a type with a `validate` method. `$fields` repeats its fields for `#[serde(remote)]`,
/// and the compiler holds the two lists to each other.
macro_rules! deserialize_and_validate {
    ($type:ty, $fields:ty) => {
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let value = <$fields>::deserialize(deserializer)?;
                value.validate().map_err(serde::de::Error::custom)?;
                Ok(value)
            }
        }
    };
}
pub(super) use deserialize_and_validate;
