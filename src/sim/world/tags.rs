//! What the scene says of colliders beyond their shapes: their surfaces, and which are volumes.

use std::sync::Arc;

use parry3d::math::Vec3;
use rapier3d::prelude::{Collider, ColliderHandle};

use super::space::leaf;
use crate::controller::sweep::{self, Surface, Volume};
use crate::level::{self, VolumeKind};

type Lookup<Answer> = Arc<dyn Fn(ColliderHandle, &Collider) -> Answer + Send + Sync>;

/// A scene with no such collider has no lookup, and its walkers pay nothing.
#[derive(Clone, Default)]
pub struct Tags {
    surface_of: Option<Lookup<Surface>>,
    volume_of: Option<Lookup<Option<Volume>>>,
    /// The sensor and the name of each volume, in the order of their handles.
    volumes: Arc<[(ColliderHandle, Arc<str>)]>,
}

impl Tags {
    /// Both lists are in the order of their handles.
    pub fn new(
        mut surfaces: Vec<(ColliderHandle, level::Surface)>,
        plans: Vec<(ColliderHandle, level::Volume)>,
    ) -> Self {
        surfaces.retain(|(_, surface)| *surface != level::Surface::default());
        let volumes = plans.iter().map(|(handle, plan)| (*handle, plan.name.as_str().into())).collect();
        let mut tags = Self { volumes, ..Self::default() };
        if !surfaces.is_empty() {
            tags.surface_of = Some(Arc::new(move |handle, _| find(&surfaces, handle).map(surface).unwrap_or_default()));
        }
        if !plans.is_empty() {
            tags.volume_of =
                Some(Arc::new(move |handle, sensor| find(&plans, handle).map(|plan| volume(plan, sensor))));
        }
        tags
    }

    /// `world`, as a walker on the sweep controller meets it.
    pub fn add_to<'a>(&'a self, mut world: sweep::World<'a>) -> sweep::World<'a> {
        if let Some(surface_of) = &self.surface_of {
            world = world.with_surfaces(&**surface_of);
        }
        if let Some(volume_of) = &self.volume_of {
            world = world.with_volumes(&**volume_of);
        }
        world
    }

    pub fn surface_of(&self) -> Option<&Lookup<Surface>> {
        self.surface_of.as_ref()
    }

    pub fn has_volumes(&self) -> bool {
        self.volume_of.is_some()
    }

    pub fn name_of(&self, sensor: ColliderHandle) -> Option<&Arc<str>> {
        find(&self.volumes, sensor)
    }
}

fn find<T>(list: &[(ColliderHandle, T)], handle: ColliderHandle) -> Option<&T> {
    list.binary_search_by_key(&leaf(handle), |(listed, _)| leaf(*listed)).ok().map(|index| &list[index].1)
}

fn surface(&level::Surface { grip, conveyor: [x, z], one_way }: &level::Surface) -> Surface {
    Surface { grip, conveyor: Vec3::new(x, 0.0, z), one_way }
}

fn volume(plan: &level::Volume, sensor: &Collider) -> Volume {
    let platform = sensor.position_wrt_parent().map(|on_platform| sensor.position() * on_platform.inverse());
    let frame = platform.unwrap_or_default();
    match (plan.kind, plan.toward, plan.down) {
        (VolumeKind::Water, ..) => Volume::Water,
        (VolumeKind::Ladder, ..) => Volume::Ladder,
        (VolumeKind::Gravity, Some(centre), _) => Volume::GravityToward(frame * centre),
        (VolumeKind::Gravity, _, Some(down)) => Volume::GravityAlong(frame.rotation * down),
        _ => Volume::Trigger,
    }
}
