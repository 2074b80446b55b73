//! The box around a character in which pieces are kept.

use parry3d::glamx::Vec3A;
use parry3d::math::Vec3;

use super::super::geometry::Region;

/// A view that is this many times as large as a tick needs is left over from some long search, and is given up.
const TOO_LARGE: f32 = 3.0;

/// Room around what is needed, in radii of the character: about 0.15 m sideways for a person, and 0.9 m up and down.
const MARGIN: Vec3A = Vec3A::new(0.5, 3.0, 0.5);

/// More room the way that the character walks, in radii: about 0.9 m, or 14 ticks of a run.
const AHEAD: f32 = 3.0;

/// A box that stays put while the character moves about in it.
///
/// Pieces are measured from its origin, which decides their last bits. So the view is part of the character's state,
/// and only what is in it is a cache.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct View {
    /// Where the feet were when it was made.
    pub origin: Vec3A,
    /// Relative to `origin`.
    pub region: Region,
}

/// What decides how much a new view takes in.
#[derive(Clone, Copy, Default)]
pub struct Outlook {
    pub radius: f32,
    /// The velocity that the character walks at.
    pub walk: Vec3,
}

impl View {
    /// A view that holds `needed`, which is relative to `origin`, and will go on doing so for a while.
    pub(super) fn around(origin: Vec3A, needed: &Region, outlook: &Outlook) -> Self {
        let ahead = outlook.walk.normalize_or_zero() * (AHEAD * outlook.radius);
        Self { origin, region: needed.grown(MARGIN * outlook.radius).swept(ahead) }
    }

    /// Whether it is worth keeping for a tick that needs `needed`, which is relative to the origin.
    pub(super) fn suits(&self, needed: &Region) -> bool {
        self.region.contains(needed) && self.region.longest_side() <= TOO_LARGE * needed.longest_side()
    }
}
