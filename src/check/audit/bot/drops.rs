//! Falls are long, and those from one place end alike. So each is taken once, and remembered.

use std::collections::HashMap;

use parry3d::math::Vec3;

use super::Bot;
use crate::check::audit::task::Footstep;
use crate::sim::Mode;

/// Drops are the same if they start in one cube of this many radii, toward the same quarter of the compass.
const CUBE: f32 = 5.0;

/// Where each drop ends. With no footstep, that is out of the level.
pub type Drops = HashMap<([i32; 3], [bool; 2]), Option<Footstep>>;

impl Bot<'_> {
    /// Ends a `walk` that has left the ground, and says whether it leads out of the level.
    pub(super) fn drop(&mut self, walk: Vec3) -> bool {
        let (params, start) = (&self.world.params, self.frame.feet);
        let key = ((start / (CUBE * params.radius)).round().as_ivec3().to_array(), [walk.x > walk.z, walk.x > -walk.z]);
        let known_drops = self.known_drops.filter(|_| self.frame.mode == Mode::Air && !self.is_turned());
        if let Some(&end) = known_drops.and_then(|known| known.get(&key).or_else(|| self.drops.get(&key))) {
            self.footsteps.extend(end);
            return end.is_none();
        }
        self.land();
        let end = self.footsteps.last().copied().filter(|end| end.feet == self.frame.feet);
        let is_long = start.y - self.frame.feet.y > params.radius;
        if known_drops.is_some() && is_long && (end.is_some() || self.has_fallen_out()) {
            self.drops.insert(key, end);
        }
        self.has_fallen_out()
    }
}
