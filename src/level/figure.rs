//! A character's model, and the size that it gives the character.

use std::sync::Arc;

use parry3d::bounding_volume::Aabb;
use parry3d::glamx::Affine3A;
use parry3d::math::Vec3;

use super::Mesh;
use super::appearance::Models;
use super::error::{LoadError, ReadError};
use super::scene::values::BODY_LENGTH;
use super::scene::{Character, MeshRef};

/// Loads a character's model, or else the built-in one named `standard`, and takes from it the radius and height that
/// the scene leaves out. The transform makes the model fit.
pub fn fit(character: &mut Character, standard: &str, models: &mut Models) -> Result<(Arc<Mesh>, Affine3A), LoadError> {
    let source = character.spec.mesh.clone().unwrap_or_else(|| MeshRef::Bare(standard.into()));
    let (model, scene) = (models.get(&source)?, models.scene);
    let turn = Affine3A::from_rotation_y(character.spec.mesh_yaw.to_radians());
    let turned = || Aabb::from_points(model.mesh.points().map(|point| turn.transform_point3(point)));
    let bounds = if turn == Affine3A::IDENTITY { model.bounds } else { turned() };
    let size = bounds.extents();
    let (own_radius, own_height) = (size.x.max(size.z) / 2.0, size.y);
    let radius = character.spec.radius.unwrap_or(own_radius);
    let height = character.spec.height.unwrap_or(own_height);

    let widening =
        if character.spec.keep_proportions == Some(true) { height / own_height } else { radius / own_radius };
    let scale = Vec3::new(widening, height / own_height, widening);
    if !(scale.is_finite() && BODY_LENGTH.contains(radius.into()) && BODY_LENGTH.contains(height.into())) {
        let cause = format!("a model that is {} wide and {own_height} tall cannot be a character", 2.0 * own_radius);
        let remedy = format!("Use a model that is not flat, with a `radius` and a `height` {BODY_LENGTH}.");
        return Err(source.error_in(scene, ReadError::new(cause, remedy)));
    }
    if let Some(crouched) = character.crouch_height.filter(|&crouched| crouched > height) {
        let cause = format!("`crouch_height` is {crouched} m, but the character is only {height} m tall");
        return Err(ReadError::new(cause, "Make it less than `height`.").in_file(scene));
    }
    if 2.0 * radius > height {
        let text = format!("a character is {} m wide but only {height} m tall. Set a smaller `radius`.", 2.0 * radius);
        models.files.warn(scene, &text);
    }

    character.radius = radius;
    character.height = height;
    let feet = bounds.center().with_y(bounds.mins.y);
    Ok((Arc::clone(&model.mesh), Affine3A::from_scale(scale) * Affine3A::from_translation(-feet) * turn))
}
