//! A character's model, and the size that it gives the character.

use std::path::Path;
use std::sync::Arc;

use parry3d::bounding_volume::Aabb;
use parry3d::glamx::Affine3A;
use parry3d::math::Vec3;

use super::animation::Animation;
use super::appearance::{Models, Purpose, SharedModel};
use super::error::{LoadError, ReadError};
use super::files::{self, Files};
use super::scene::values::BODY_LENGTH;
use super::scene::{Character, MeshRef};
use super::{Appearance, AssetSource, built_in, formats};

/// A model that is this many times as wide as when it stands has its arms stretched out.
const OUTSTRETCHED: f32 = 1.25;

/// Loads a character's model, or else a built-in one, and takes from it the radius and height that the scene leaves out.
pub fn fit(character: &mut Character, is_horse: bool, models: &mut Models) -> Result<Appearance, LoadError> {
    let (spec, scene) = (&character.spec, models.scene);
    let standard = || MeshRef::Bare(if is_horse { built_in::HORSE } else { built_in::FIGURE }.into());
    let source = spec.mesh.clone().unwrap_or_else(standard);
    let model = match &spec.mesh {
        Some(source) => models.get(source, Purpose::Animated)?,
        None => SharedModel::standard(is_horse),
    };
    let animation = models.animation(&model, &spec.clips).map_err(|error| source.error_in(scene, error))?;
    // The built-in models were modelled as they stand.
    let posed = animation.as_deref().filter(|_| spec.mesh.is_some());

    let turn = Affine3A::from_rotation_y(spec.mesh_yaw.unwrap_or_default().to_radians());
    let turned =
        || Aabb::from_points(model.mesh.points().chain(model.solid.points()).map(|point| turn.transform_point3(point)));
    let modelled = if turn == Affine3A::IDENTITY { model.bounds } else { turned() };
    let standing = posed.map_or(modelled, |animation| animation.bounds);
    let (own_radius, own_height) = size_of(if spec.standing_size { standing } else { modelled });
    let (radius, height) = (spec.radius.unwrap_or(own_radius), spec.height.unwrap_or(own_height));

    let (standing_radius, standing_height) = size_of(standing);
    let heightening = spec.height.map_or(1.0, |height| height / standing_height);
    let keeps_proportions = spec.keep_proportions.unwrap_or(posed.is_some());
    let widening = if keeps_proportions { heightening } else { radius / standing_radius };
    let scale = Vec3::new(widening, heightening, widening);
    if !(scale.is_finite() && BODY_LENGTH.contains(radius.into()) && BODY_LENGTH.contains(height.into())) {
        let cause = format!("a model that is {} wide and {own_height} tall cannot be a character", 2.0 * own_radius);
        let remedy = format!("Use a model that is not flat, with a `radius` and a `height` {BODY_LENGTH}.");
        return Err(source.error_in(scene, ReadError::new(cause, remedy)));
    }
    if let Some(crouched) = character.crouch_height.filter(|&crouched| crouched > height) {
        let cause = format!("`crouch_height` is {crouched} m, but the character is only {height} m tall");
        return Err(ReadError::new(cause, "Make it less than `height`.").in_file(scene));
    }
    if spec.radius.is_none() && own_radius > OUTSTRETCHED * standing_radius {
        let text = format!(
            "a character's radius, {radius:.2} m, is that of its outstretched arms. \
             Set `standing_size = true` for {standing_radius:.2} m, or give a `radius`."
        );
        models.files.warn(scene, &text);
    } else if 2.0 * radius > height {
        let text = format!("a character is {} m wide but only {height} m tall. Set a smaller `radius`.", 2.0 * radius);
        models.files.warn(scene, &text);
    }

    let placed = match posed {
        Some(animation) => stand(animation, spec.mesh_yaw.map_or_else(|| facing(animation, 0.0), f32::to_radians)),
        None => Affine3A::from_translation(-modelled.center().with_y(modelled.mins.y)) * turn,
    };
    character.radius = radius;
    character.height = height;
    let transform = Affine3A::from_scale(scale) * placed;
    Ok(Appearance { mesh: Arc::clone(&model.mesh), transform, colour: None, animation })
}

/// The radius and the height.
fn size_of(bounds: Aabb) -> (f32, f32) {
    let size = bounds.extents();
    (size.x.max(size.z) / 2.0, size.y)
}

/// Puts the feet of a rigged model on the origin, and turns it by `yaw` radians.
fn stand(animation: &Animation, yaw: f32) -> Affine3A {
    let bounds = animation.bounds;
    // A cape or a tail moves the middle of the box, so the model's own origin is the better guide.
    let axis = if bounds.contains_local_point(Vec3::Y * bounds.center().y) { Vec3::ZERO } else { bounds.center() };
    Affine3A::from_rotation_y(yaw) * Affine3A::from_translation(-axis.with_y(bounds.mins.y))
}

/// The quarter turns, in radians, that make a model walk toward -Z; `otherwise` if its clips do not show that.
fn facing(animation: &Animation, otherwise: f32) -> f32 {
    use std::f32::consts::FRAC_PI_2;
    let yaw = |forward: Vec3| (crate::trig::atan2(forward.x, -forward.z) / FRAC_PI_2).round() * FRAC_PI_2;
    animation.forward().map_or(otherwise, yaw)
}

/// A model that the user has brought for the player to wear. It changes the picture, and nothing that happens.
#[derive(Clone)]
pub struct OwnCharacter {
    pub name: String,
    /// It stands 1 m tall.
    pub appearance: Appearance,
    pub warnings: Vec<String>,
}

impl OwnCharacter {
    /// `None` if the file is anything but a character that loads, such as a level.
    pub fn load(source: &AssetSource, path: &Path) -> Option<Self> {
        let mut files = Files::new(source.clone());
        if !(["gltf", "glb"].contains(&files::extension(path).as_str()) && formats::is_animated(path, &mut files)) {
            return None;
        }
        // A page is given files one by one, without their folders.
        files.spare_folder = Some(path.with_file_name(""));
        let model = SharedModel::read(&MeshRef::Bare(path.into()), path, &mut files, Purpose::Animated, true).ok()?;
        let animation = model.animation.filter(|animation| animation.is_character())?;
        // glTF says that a model faces +Z.
        let placed = stand(&animation, facing(&animation, std::f32::consts::PI));
        let transform = Affine3A::from_scale(Vec3::splat(animation.bounds.extents().y.recip())) * placed;
        Some(Self {
            name: path.file_name()?.to_string_lossy().into(),
            appearance: Appearance { mesh: model.mesh, transform, colour: None, animation: Some(animation) },
            warnings: files.warnings().collect(),
        })
    }
}
