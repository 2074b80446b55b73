//! A character's model, and the size that it gives the character.

use std::path::Path;

use parry3d::bounding_volume::Aabb;
use parry3d::glamx::Affine3A;
use parry3d::math::Vec3;

use super::error::{Fault, LoadError};
use super::files::Files;
use super::scene::values::BODY_LENGTH;
use super::scene::{Character, Source};
use super::{Mesh, built_in, formats};

/// Loads a character's model, takes from it the radius and height that the scene leaves out, and scales it to fit.
pub fn fit(character: &mut Character, scene: &Path, files: &mut Files) -> Result<Mesh, LoadError> {
    let standard = Source::Bare(built_in::FIGURE.into());
    let (source, model) = match &character.look.mesh {
        Some(source) => (source, formats::load(source, scene, files)?),
        None => (&standard, formats::load(&standard, scene, &mut Files::built_in())?),
    };
    let mesh = model.mesh.transformed(&Affine3A::from_rotation_y(character.look.mesh_yaw.to_radians()));
    let bounds = mesh.bounds().unwrap_or(Aabb::new(Vec3::ZERO, Vec3::ZERO));
    let size = bounds.extents();
    let (own_radius, own_height) = (size.x.max(size.z) / 2.0, size.y);
    let radius = character.look.radius.unwrap_or(own_radius);
    let height = character.look.height.unwrap_or(own_height);

    let scale = Vec3::new(radius / own_radius, height / own_height, radius / own_radius);
    if !(scale.is_finite() && BODY_LENGTH.holds(radius.into()) && BODY_LENGTH.holds(height.into())) {
        let cause = format!("a model that is {} wide and {own_height} tall cannot be a character", 2.0 * own_radius);
        let remedy = format!("Use a model that is not flat, with a `radius` and a `height` {BODY_LENGTH}.");
        return Err(source.blame(scene, Fault::new(cause, remedy)));
    }
    if let Some(crouched) = character.crouch_height.filter(|&crouched| crouched > height) {
        let cause = format!("`crouch_height` is {crouched} m, but the character is only {height} m tall");
        return Err(Fault::new(cause, "Make it less than `height`.").in_file(scene));
    }
    if 2.0 * radius > height {
        let text = format!("a character is {} m wide but only {height} m tall. Set a smaller `radius`.", 2.0 * radius);
        files.warn(scene, &text);
    }

    (character.radius, character.height) = (radius, height);
    let feet = bounds.center().with_y(bounds.mins.y);
    Ok(mesh.transformed(&(Affine3A::from_scale(scale) * Affine3A::from_translation(-feet))))
}
