//! A model's animations.

use glam::{DQuat, DVec4};
use gltf::json::Animation;
use gltf::json::animation::{Interpolation, Property};

use super::source::{Source, known};
use super::{Error, Stance};

pub struct Clip {
    pub name: Option<String>,
    pub seconds: f64,
    channels: Vec<Channel>,
}

struct Channel {
    node: usize,
    /// Its place in a [`Stance`].
    property: usize,
    interpolation: Interpolation,
    times: Vec<f64>,
    /// A row for each time. A spline has three: the slope before, the value and the slope after.
    values: Vec<f64>,
    width: usize,
}

impl Clip {
    pub(super) fn read(animation: &Animation, source: &Source) -> Result<Self, Error> {
        const UNEVEN: Error = Error::Damaged("an animation's times and values do not agree");
        let mut channels = Vec::new();
        for channel in &animation.channels {
            let sampler = animation.samplers.get(channel.sampler.value()).ok_or(UNEVEN)?;
            source.get(channel.target.node)?;
            let (times, values) = (source.numbers(sampler.input)?.0, source.numbers(sampler.output)?.0);
            let interpolation = known(sampler.interpolation)?;
            let rows = times.len() * if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
            let (property, width) = match known(channel.target.path)? {
                Property::Translation => (0, 3),
                Property::Rotation => (1, 4),
                Property::Scale => (2, 3),
                Property::MorphTargetWeights => (3, values.len() / rows.max(1)),
            };
            if rows == 0
                || values.len() != rows * width
                || !times.is_sorted()
                || !times.iter().all(|time| time.is_finite())
            {
                return Err(UNEVEN);
            }
            channels.push(Channel { node: channel.target.node.value(), property, interpolation, times, values, width });
        }
        let seconds = channels.iter().flat_map(|channel| channel.times.last()).fold(0.0, |most, &time| time.max(most));
        Ok(Self { name: animation.name.clone(), seconds, channels })
    }

    pub(super) fn apply(&self, seconds: f64, stances: &mut [Stance]) {
        self.channels.iter().for_each(|channel| stances[channel.node][channel.property] = channel.at(seconds));
    }
}

impl Channel {
    fn at(&self, seconds: f64) -> Vec<f64> {
        let passed = self.times.partition_point(|&time| time <= seconds);
        let (from, to) = (passed.saturating_sub(1), passed.min(self.times.len() - 1));
        let span = self.times[to] - self.times[from];
        let t = if span > 0.0 { (seconds - self.times[from]) / span } else { 0.0 };
        let row = |index: usize| &self.values[index * self.width..][..self.width];
        let sum = |terms: &[(usize, f64)]| {
            (0..self.width)
                .map(|column| terms.iter().map(|&(index, weight)| row(index)[column] * weight).sum())
                .collect()
        };
        match self.interpolation {
            Interpolation::Step => row(from).to_vec(),
            Interpolation::Linear if self.property == 1 => {
                let [from, to] =
                    [from, to].map(|key| DQuat::from_vec4(DVec4::from_slice(row(key)).normalize_or(DVec4::W)));
                from.slerp(to, t).to_array().to_vec()
            }
            Interpolation::Linear => sum(&[(from, 1.0 - t), (to, t)]),
            Interpolation::CubicSpline => {
                let (eased, rest) = (t * t * (3.0 - 2.0 * t), 1.0 - t);
                let slopes = [(3 * from + 2, span * t * rest * rest), (3 * to, -span * t * t * rest)];
                sum(&[(3 * from + 1, 1.0 - eased), (3 * to + 1, eased), slopes[0], slopes[1]])
            }
        }
    }
}
