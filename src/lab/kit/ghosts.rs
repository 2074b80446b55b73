//! The paths that a right answer, or the sweep controller, takes through a lab's checks.
//! A kit holds them as positions, which reveal no code.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::lab::Lab;

/// For each check, and each variation of the kit's seed, the subject's lowest point at every tick in whole millimetres.
#[derive(Serialize, Deserialize)]
pub struct Ghosts(BTreeMap<String, Vec<Vec<[i32; 3]>>>);

impl Ghosts {
    /// Where a kit keeps them.
    pub fn file(lab: &Lab) -> String {
        format!("engine/ghosts/{}.json", lab.name())
    }

    #[cfg(feature = "cli")]
    pub fn record(lab: &Lab) -> Self {
        let path = |check: &crate::lab::Check, variation| {
            let path = if let crate::lab::Task::Controller { .. } = lab.task {
                crate::lab::checks::lab7_controller::path_of_sweep(check.id, variation)
            } else {
                let (replay, failure) =
                    lab.try_variation(check, crate::lab::Code::SOLVED, crate::lab::KIT_SEED, variation);
                assert_eq!(failure, None, "the solution passes {}", check.id);
                replay.map(|replay| replay.path).unwrap_or_default()
            };
            path.into_iter().map(|feet| feet.to_array().map(|metres| (metres * 1000.0).round() as i32)).collect()
        };
        let paths = |check| lab.variations().map(|variation| path(check, variation)).collect();
        Self(lab.checks_and_extras().map(|check| (check.id.to_owned(), paths(check))).collect())
    }

    #[cfg(feature = "view")]
    pub fn path(&self, check: &str, variation: usize) -> Option<Vec<parry3d::math::Vec3>> {
        let path = self.0.get(check)?.get(variation)?;
        Some(path.iter().map(|feet| feet.map(|millimetres| millimetres as f32 / 1000.0).into()).collect())
    }
}
