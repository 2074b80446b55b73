//! Keyframes, and the pose that they give at a time.

use parry3d::glamx::{Quat, Vec4};

use super::Transform;

#[derive(Debug)]
pub struct Clip {
    pub name: String,
    pub channels: Vec<Channel>,
    /// The time of the first key, and from there to the last, in seconds.
    start: f32,
    pub duration: f32,
}

/// The keys of one property of one joint.
#[derive(Debug)]
pub struct Channel {
    pub joint: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    /// In seconds. There is at least one, and they do not fall.
    pub times: Vec<f32>,
    /// One for each time, or for a cubic spline three: the tangent in, the value, and the tangent out.
    pub values: Vec<Vec4>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Property {
    Translation,
    Rotation,
    Scale,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Interpolation {
    Step,
    Linear,
    CubicSpline,
}

impl Clip {
    pub fn new(name: String, channels: Vec<Channel>) -> Self {
        let times = || channels.iter().flat_map(|channel| &channel.times).copied();
        let (start, end) = (times().reduce(f32::min).unwrap_or(0.0), times().reduce(f32::max).unwrap_or(0.0));
        Self { name, channels, start, duration: end - start }
    }

    /// Sets what it animates in `pose`, at a `phase` from 0 at its start to 1 at its end.
    pub fn apply(&self, phase: f32, pose: &mut [Transform]) {
        for channel in &self.channels {
            let (value, joint) = (channel.sample(self.start + phase * self.duration), &mut pose[channel.joint]);
            match channel.property {
                Property::Translation => joint.translation = value.truncate(),
                Property::Rotation => joint.rotation = Quat::from_vec4(value.normalize_or(Vec4::W)),
                Property::Scale => joint.scale = value.truncate(),
            }
        }
    }
}

impl Channel {
    fn sample(&self, time: f32) -> Vec4 {
        let is_cubic = self.interpolation == Interpolation::CubicSpline;
        let value = |key: usize| self.values[if is_cubic { 3 * key + 1 } else { key }];
        let next = self.times.partition_point(|&key| key <= time);
        let last = next.saturating_sub(1);
        if next == 0 || next == self.times.len() || self.interpolation == Interpolation::Step {
            return value(last);
        }
        let span = self.times[next] - self.times[last];
        let (t, from, to) = ((time - self.times[last]) / span, value(last), value(next));
        if is_cubic {
            let (leaving, arriving) = (self.values[3 * last + 2] * span, self.values[3 * next] * span);
            from.lerp(to, t * t * (3.0 - 2.0 * t)) + (leaving * (1.0 - t) - arriving * t) * (t * (1.0 - t))
        } else if self.property == Property::Rotation {
            let [from, to] = [from, to].map(|turn| Quat::from_vec4(turn.normalize_or(Vec4::W)));
            from.slerp(to, t).into()
        } else {
            from.lerp(to, t)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn along_x(interpolation: Interpolation, values: &[f32]) -> [f32; 4] {
        let values = values.iter().map(|&x| Vec4::X * x).collect();
        let channel =
            Channel { joint: 0, property: Property::Translation, interpolation, times: vec![1.0, 3.0], values };
        [0.0, 1.5, 2.0, 9.0].map(|time| channel.sample(time).x)
    }

    #[test]
    fn each_interpolation_follows_its_formula_and_holds_beyond_the_keys() {
        assert_eq!(along_x(Interpolation::Step, &[1.0, 9.0]), [1.0, 1.0, 1.0, 9.0]);
        assert_eq!(along_x(Interpolation::Linear, &[1.0, 9.0]), [1.0, 3.0, 5.0, 9.0]);
        // With the values and slopes of t² at both keys, the spline is t².
        assert_eq!(along_x(Interpolation::CubicSpline, &[0.0, 1.0, 2.0, 6.0, 9.0, 0.0]), [1.0, 2.25, 4.0, 9.0]);
    }
}
