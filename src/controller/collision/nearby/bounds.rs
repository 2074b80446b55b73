//! The box around a character in which primitives are cached.

use parry3d::math::Vec3;

#[cfg(feature = "serde")]
use crate::controller::checked;
use crate::controller::collision::Region;

/// Bounds that are this many times as large as a tick needs are left over from a long search, and are replaced.
const TOO_LARGE: f32 = 3.0;

/// The margin around what is needed, in radii of the character: for a person, 0.15 m sideways and 0.5 m up and down.
const MARGIN: Vec3 = Vec3::new(0.5, 1.7, 0.5);

/// The extra margin in the direction of walking, in radii: about 1.2 m, or 18 ticks of a run.
const AHEAD: f32 = 4.0;

/// The extra margin above a character on the ground, in radii.
const FOR_A_JUMP: f32 = 1.6;

/// In the air, the extra margin is for this many ticks of its rise or fall.
const TICKS_AHEAD: f32 = 12.0;

/// A box that stays where it is while the character moves about inside it.
///
/// Primitives are stored relative to its origin, which decides their last bits. So the bounds are part of the
/// character's state, and only their contents are a cache.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CacheBounds {
    /// Where the feet were when these bounds were made.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked::vector"))]
    pub(super) origin: Vec3,
    /// Relative to `origin`, in the local frame.
    pub(super) region: Region,
}

/// Decides how much new bounds take in beyond what is needed now.
#[derive(Clone, Copy, Default)]
pub struct PrefetchHint {
    pub radius: f32,
    /// The velocity that the character walks at.
    pub walk: Vec3,
    /// How far it rises or falls in this tick.
    pub rise: f32,
}

impl CacheBounds {
    /// Bounds that hold `needed`, which is relative to `origin`, and will go on doing so for a while.
    pub(super) fn around(origin: Vec3, needed: &Region, hint: &PrefetchHint) -> Self {
        let most = needed.longest_side();
        let rise =
            if hint.rise == 0.0 { FOR_A_JUMP * hint.radius } else { (hint.rise * TICKS_AHEAD).clamp(-most, most) };
        let ahead = (hint.walk.normalize_or_zero() * (AHEAD * hint.radius)).with_y(rise);
        Self { origin, region: needed.grown(MARGIN * hint.radius).swept(ahead) }
    }

    /// Whether these bounds can be kept for a tick that needs `needed`, which is relative to the origin.
    #[inline]
    pub(super) fn suit(&self, needed: &Region) -> bool {
        self.region.contains(needed) && self.region.longest_side() <= TOO_LARGE * needed.longest_side()
    }
}
