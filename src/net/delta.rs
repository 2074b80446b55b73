//! Delta compression: a state is sent as its difference from one that the client already has.

use std::collections::BTreeMap;

use parry3d::math::{Pose, Rotation, Vec3};
use serde::{Deserialize, Serialize};

use super::protocol::MAX_BODIES;
use crate::sim::{BodyId, Identity, Replica, Status};

/// The steps that the numbers of a [`RoundedBody`] count: in metres, in parts of a quaternion, in m/s, and in radians
/// or metres for the wheels.
const POSITION_STEP: f32 = 1.0 / 1024.0;
const ROTATION_STEP: f32 = 1.0 / 8192.0;
const VELOCITY_STEP: f32 = 1.0 / 64.0;
const WHEEL_STEP: f32 = 1.0 / 128.0;

/// Position, rotation, velocity and wheels.
const NUMBERS: usize = 3 + 4 + 3 + 3;

/// The longest snapshot that a [`BytesDelta`] makes, in bytes.
pub const MAX_SNAPSHOT: usize = 1 << 16;

/// A replica in whole numbers. Their differences are small, and take a byte or two each.
#[derive(Clone, Debug, PartialEq)]
pub struct RoundedBody {
    id: BodyId,
    identity: Identity,
    status: Status,
    numbers: [i32; NUMBERS],
}

impl RoundedBody {
    pub fn of(replica: &Replica) -> Self {
        let Replica { id, status, pose, velocity, wheels, .. } = *replica;
        let round = |vector: Vec3, step: f32| (vector / step).round().as_ivec3().to_array();
        let rotation = pose.rotation.to_array().map(|part| (part / ROTATION_STEP).round() as i32);
        let mut numbers = [0; NUMBERS];
        numbers[..3].copy_from_slice(&round(pose.translation, POSITION_STEP));
        numbers[3..7].copy_from_slice(&rotation);
        numbers[7..10].copy_from_slice(&round(velocity, VELOCITY_STEP));
        numbers[10..].copy_from_slice(&round(wheels, WHEEL_STEP));
        Self { id, identity: replica.identity.clone(), status, numbers }
    }

    /// Whatever the numbers are, the replica's are finite, and its rotation has a length of 1.
    pub fn replica(&self) -> Replica {
        let numbers = self.numbers.map(|number| number as f32);
        let rotation = Rotation::from_slice(&numbers[3..7]);
        let rotation = if rotation.length() > 0.0 { rotation.normalize() } else { Rotation::IDENTITY };
        Replica {
            id: self.id,
            identity: self.identity.clone(),
            status: self.status,
            pose: Pose::from_parts(Vec3::from_slice(&numbers[..3]) * POSITION_STEP, rotation),
            velocity: Vec3::from_slice(&numbers[7..10]) * VELOCITY_STEP,
            wheels: Vec3::from_slice(&numbers[10..]) * WHEEL_STEP,
        }
    }

    /// What a new body is a change from.
    fn blank(id: BodyId) -> Self {
        Self { id, identity: Identity::Scene, status: Status::default(), numbers: [0; NUMBERS] }
    }
}

/// A body that has not changed costs nothing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct BodiesDelta {
    removed: Vec<BodyId>,
    changed: Vec<BodyDelta>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct BodyDelta {
    id: BodyId,
    identity: Option<Identity>,
    status: Option<Status>,
    /// A bit for each of the numbers that has changed.
    mask: u16,
    differences: Vec<i32>,
}

impl BodiesDelta {
    /// Both lists are in the order of their ids.
    pub fn between(baseline: &[RoundedBody], bodies: &[RoundedBody]) -> Self {
        let find = |list: &[RoundedBody], id: BodyId| list.binary_search_by_key(&id, |body| body.id).ok();
        let change = |body: &RoundedBody| match find(baseline, body.id).map(|index| &baseline[index]) {
            Some(before) => (before != body).then(|| BodyDelta::between(before, body)),
            None => Some(BodyDelta::between(&RoundedBody::blank(body.id), body)),
        };
        Self {
            removed: baseline.iter().map(|body| body.id).filter(|&id| find(bodies, id).is_none()).collect(),
            changed: bodies.iter().filter_map(change).collect(),
        }
    }

    /// `None` if it is damaged.
    pub fn apply(self, baseline: &[RoundedBody]) -> Option<Vec<RoundedBody>> {
        let mut bodies: BTreeMap<_, _> = baseline.iter().map(|body| (body.id, body.clone())).collect();
        for id in self.removed {
            bodies.remove(&id)?;
        }
        for BodyDelta { id, identity, status, mask, differences } in self.changed {
            let body = bodies.entry(id).or_insert_with(|| RoundedBody::blank(id));
            if let Some(identity) = identity {
                body.identity = identity;
            }
            body.status = status.unwrap_or(body.status);
            let mut differences = differences.into_iter();
            for index in (0..NUMBERS).filter(|index| mask & (1 << index) != 0) {
                body.numbers[index] = body.numbers[index].wrapping_add(differences.next()?);
            }
        }
        (bodies.len() <= MAX_BODIES).then(|| bodies.into_values().collect())
    }
}

impl BodyDelta {
    fn between(before: &RoundedBody, body: &RoundedBody) -> Self {
        let changed = (0..NUMBERS).filter(|&index| before.numbers[index] != body.numbers[index]);
        Self {
            id: body.id,
            identity: (before.identity != body.identity).then(|| body.identity.clone()),
            status: (before.status != body.status).then_some(body.status),
            mask: changed.clone().map(|index| 1 << index).sum(),
            differences: changed.map(|index| body.numbers[index].wrapping_sub(before.numbers[index])).collect(),
        }
    }
}

/// The bytes of a snapshot that differ from the baseline's. It loses nothing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct BytesDelta {
    length: usize,
    /// How many bytes to skip, and then the new ones.
    patches: Vec<(usize, Vec<u8>)>,
}

impl BytesDelta {
    /// A patch costs this many bytes besides its own, so it goes on through a gap that is no longer.
    const PATCH_COST: usize = 2;

    pub fn between(baseline: &[u8], bytes: &[u8]) -> Self {
        let (mut patches, mut end) = (Vec::<(usize, Vec<u8>)>::new(), 0);
        for index in (0..bytes.len()).filter(|&index| bytes[index] != baseline.get(index).copied().unwrap_or(0)) {
            match patches.last_mut().filter(|_| index - end <= Self::PATCH_COST) {
                Some((_, patch)) => patch.extend(&bytes[end..=index]),
                None => patches.push((index - end, vec![bytes[index]])),
            }
            end = index + 1;
        }
        Self { length: bytes.len(), patches }
    }

    /// `None` if it is damaged.
    pub fn apply(&self, baseline: &[u8]) -> Option<Vec<u8>> {
        let mut bytes = baseline.to_vec();
        bytes.resize(Some(self.length).filter(|&length| length <= MAX_SNAPSHOT)?, 0);
        let mut rest = &mut bytes[..];
        for (skip, patch) in &self.patches {
            let (patched, after) = rest.get_mut(*skip..)?.split_at_mut_checked(patch.len())?;
            patched.copy_from_slice(patch);
            rest = after;
        }
        Some(bytes)
    }
}
