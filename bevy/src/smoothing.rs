//! Drawing between two ticks.

use bevy::prelude::*;

/// Shows an entity that moves in the fixed schedules between its last two ticks, so up to one tick late.
///
/// In the fixed schedules its `Transform` is the true one. Everywhere else it is interpolated, and a change that you
/// make there shows at once. Every character has this. Give it to platforms and bodies too, or they shake against it.
#[derive(Component, Clone, Debug, Default)]
#[require(Transform)]
pub struct Smoothed(Option<History>);

#[derive(Clone, Copy, Debug)]
struct History {
    previous: Isometry3d,
    current: Isometry3d,
    /// What was left in the `Transform`. Anything else there is the game's change.
    shown: Isometry3d,
}

impl Smoothed {
    /// Forgets the ticks before. Call this after you teleport a platform or a body in a fixed schedule.
    pub fn restart_at(&mut self, transform: &Transform) {
        self.0 = Some(History::at(transform));
    }

    /// The history, moved and turned as the game has moved and turned `transform`.
    fn follow_changes(&mut self, transform: &Transform) -> &mut History {
        let history = self.0.get_or_insert_with(|| History::at(transform));
        let pose = transform.to_isometry();
        if pose.translation != history.shown.translation {
            history.previous.translation = pose.translation;
            history.current.translation = pose.translation;
        }
        let turn = (history.shown.rotation.inverse() * pose.rotation).normalize();
        if pose.rotation != history.shown.rotation && turn.is_finite() {
            history.previous.rotation = (history.previous.rotation * turn).normalize();
            history.current.rotation = (history.current.rotation * turn).normalize();
        }
        history
    }
}

impl History {
    fn at(transform: &Transform) -> Self {
        let pose = transform.to_isometry();
        Self { previous: pose, current: pose, shown: pose }
    }

    fn show(&mut self, pose: Isometry3d, transform: &mut Mut<Transform>) {
        self.shown = pose;
        transform.set_if_neq(Transform::from_isometry(pose).with_scale(transform.scale));
    }
}

pub(crate) fn start_tick(mut entities: Query<(&mut Smoothed, &mut Transform)>) {
    for (mut smoothed, mut transform) in &mut entities {
        let history = smoothed.follow_changes(&transform);
        history.previous = history.current;
        history.show(history.current, &mut transform);
    }
}

pub(crate) fn end_tick(mut entities: Query<(&mut Smoothed, &Transform)>) {
    for (mut smoothed, transform) in &mut entities {
        let now = History::at(transform);
        smoothed.0 = Some(History { previous: smoothed.0.unwrap_or(now).previous, ..now });
    }
}

pub(crate) fn interpolate(time: Res<Time<Fixed>>, mut entities: Query<(&mut Smoothed, &mut Transform)>) {
    let fraction = time.overstep_fraction();
    for (mut smoothed, mut transform) in &mut entities {
        let history = smoothed.follow_changes(&transform);
        let History { previous, current: mut pose, .. } = *history;
        // Rounding would change the `Transform` of an entity at rest on every frame.
        if previous != pose {
            pose.translation = previous.translation.lerp(pose.translation, fraction);
            pose.rotation = previous.rotation.slerp(pose.rotation, fraction);
        }
        history.show(pose, &mut transform);
    }
}
