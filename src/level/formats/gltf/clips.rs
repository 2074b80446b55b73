//! The animations of a glTF file. A damaged one is left out, with a warning.

use std::collections::HashMap;
use std::path::Path;

use parry3d::glamx::{Vec3, Vec4};
use serde::Deserialize;
use serde_json::Value;

use super::accessor::Accessor;
use super::container::Container;
use super::schema::{self, item};
use crate::level::animation::{Channel, Clip, Interpolation, Property};
use crate::level::error::{ReadError, quoted};
use crate::level::files::Files;

/// The most values in all clips of a file. Many channels can share one accessor, so the file's size is no limit.
const MOST_VALUES: usize = 20_000_000;

/// The largest value of a key. Products of larger ones, along a chain of joints, soon overflow.
const LARGEST_VALUE: f32 = 1e9;

/// `joint_of` has the joint of each node that is in the scene.
pub fn read(container: &Container, joint_of: &HashMap<usize, usize>, path: &Path, files: &mut Files) -> Vec<Clip> {
    let mut reader = Reader { container, joint_of, values_left: MOST_VALUES };
    let clips = container.document.animations.iter().enumerate().filter_map(|(index, source)| {
        let name = source["name"].as_str().map_or_else(|| format!("clip {index}"), Into::into);
        let channels = reader.channels(source);
        let warn = |error| files.warn_without(path, &format!("the clip {}", quoted(&name)), &error);
        Some(channels.map_err(warn).ok()?).map(|channels| Clip::new(name, channels))
    });
    clips.collect()
}

struct Reader<'a> {
    container: &'a Container<'a>,
    joint_of: &'a HashMap<usize, usize>,
    values_left: usize,
}

impl Reader<'_> {
    fn channels(&mut self, source: &Value) -> Result<Vec<Channel>, ReadError> {
        let source = schema::Animation::deserialize(source)
            .map_err(|error| ReadError::damaged(format!("it is not glTF 2.0: {}", quoted(&error.to_string()))))?;
        let mut channels = Vec::new();
        for schema::Channel { sampler, target } in &source.channels {
            let property = match target.path.as_str() {
                "translation" => Property::Translation,
                "rotation" => Property::Rotation,
                "scale" => Property::Scale,
                // Morph targets, and the properties of materials, are not animated.
                _ => continue,
            };
            let Some(node) = target.node else { continue };
            item(&self.container.document.nodes, node, "node")?;
            if let Some(&joint) = self.joint_of.get(&node) {
                channels.push(self.channel(item(&source.samplers, *sampler, "sampler")?, joint, property)?);
            }
        }
        Ok(channels)
    }

    fn channel(&mut self, keys: &schema::Keys, joint: usize, property: Property) -> Result<Channel, ReadError> {
        let (interpolation, values_per_key) = match keys.interpolation.as_deref() {
            None | Some("LINEAR") => (Interpolation::Linear, 1),
            Some("STEP") => (Interpolation::Step, 1),
            Some("CUBICSPLINE") => (Interpolation::CubicSpline, 3),
            Some(other) => return Err(ReadError::damaged(format!("{} is no interpolation", quoted(other)))),
        };
        let is_rotation = property == Property::Rotation;
        let input = Accessor::open(self.container, keys.input, 1)?;
        let output = Accessor::open(self.container, keys.output, if is_rotation { 4 } else { 3 })?;
        if input.count == 0 || output.count != input.count * values_per_key {
            return Err(ReadError::damaged(format!("it has {} values for {} times", output.count, input.count)));
        }
        self.values_left = self.values_left.checked_sub(output.count).ok_or_else(|| {
            let cause = format!("the clips pass the limit of {} million keys", MOST_VALUES / 1_000_000);
            ReadError::new(cause, "Export only the clips that are used.")
        })?;

        let times: Vec<f32> = (0..input.count).map(|key| input.get::<1>(key)[0]).collect();
        let value = |key| if is_rotation { output.get(key).into() } else { Vec3::from(output.get(key)).extend(0.0) };
        let values: Vec<Vec4> = (0..output.count).map(value).collect();
        let mut numbers = times.iter().copied().chain(values.iter().flat_map(Vec4::to_array));
        if !numbers.all(|number| number.abs() <= LARGEST_VALUE) {
            return Err(ReadError::damaged("it has a key that is huge or not a number"));
        }
        if !times.is_sorted() {
            return Err(ReadError::damaged("its keys are out of order"));
        }
        Ok(Channel { joint, property, interpolation, times, values })
    }
}
