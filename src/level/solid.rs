//! What a character collides with.

use parry3d::math::Pose;
use parry3d::shape::{SharedShape, Triangle};

use super::Surface;

/// A fixed thing to collide with.
///
/// This puts a level into a rapier world of your own:
///
/// ```
/// use surefoot::level::{Level, Overrides};
/// use surefoot::rapier3d::prelude::{ColliderBuilder, PhysicsWorld};
///
/// let mut physics = PhysicsWorld::new();
/// for solid in Level::load("doorway", &Overrides::default())?.solids {
///     physics.insert_collider(ColliderBuilder::new(solid.shape).position(solid.pose), None);
/// }
/// # Ok::<(), surefoot::level::LoadError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solid {
    /// Where the shape is. A triangle mesh is in world space already, so its pose is the identity.
    pub pose: Pose,
    /// A triangle mesh or a cuboid.
    pub shape: SharedShape,
    pub(crate) surface: Surface,
}

impl Solid {
    /// In world space.
    pub(crate) fn triangles(&self) -> impl Iterator<Item = Triangle> {
        let of_mesh = self.shape.as_trimesh().into_iter().flat_map(|mesh| mesh.triangles());
        let (corners, faces) = self.shape.as_cuboid().map(|cuboid| cuboid.to_trimesh()).unwrap_or_default();
        of_mesh.chain(faces.into_iter().map(move |face| face.map(|index| self.pose * corners[index as usize]).into()))
    }
}
