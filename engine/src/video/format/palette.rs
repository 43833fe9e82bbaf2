//! A few colours to stand for many.
//!
//! The group of colours with the most error is cut in two, across its widest channel, until there
//! are enough groups. A colour that most of its group's pixels have stands for the group exactly,
//! so flat areas keep their colour from frame to frame and only edges and gradients are rounded.

use glam::DVec3;

/// A colour, and how many pixels have it.
pub type Count = ([u8; 3], u32);

struct Group<'a> {
    colors: &'a mut [Count],
    mean: DVec3,
    /// The sum of squared distances from the mean, for each channel.
    error: DVec3,
}

fn vector(color: [u8; 3]) -> DVec3 {
    color.map(f64::from).into()
}

impl<'a> Group<'a> {
    fn new(colors: &'a mut [Count]) -> Self {
        let pixels: f64 = colors.iter().map(|&(_, count)| f64::from(count)).sum();
        let mean = colors.iter().map(|&(color, count)| vector(color) * f64::from(count)).sum::<DVec3>() / pixels;
        let error = colors.iter().map(|&(color, count)| (vector(color) - mean).map(|d| d * d) * f64::from(count)).sum();
        Self { colors, mean, error }
    }

    fn split(self) -> [Self; 2] {
        let channel = self.error.max_position();
        let mut low = 0;
        for index in 0..self.colors.len() {
            if f64::from(self.colors[index].0[channel]) <= self.mean[channel] {
                self.colors.swap(low, index);
                low += 1;
            }
        }
        let (low, high) = self.colors.split_at_mut(low);
        [Self::new(low), Self::new(high)]
    }

    fn color(&self) -> [u8; 3] {
        let pixels: u32 = self.colors.iter().map(|(_, count)| count).sum();
        let most = self.colors.iter().find(|(_, count)| *count > pixels / 2);
        most.map_or_else(|| self.mean.round().to_array().map(|level| level as u8), |&(color, _)| color)
    }
}

/// At most `most` colours, each with the different `colors` that it stands for.
pub fn reduce(colors: &mut [Count], most: usize) -> Vec<([u8; 3], &[Count])> {
    let mut groups: Vec<Group> = (!colors.is_empty()).then(|| Group::new(colors)).into_iter().collect();
    while groups.len() < most {
        let divisible = groups.iter().enumerate().filter(|(_, group)| group.colors.len() > 1);
        let worst = divisible.max_by(|a, b| a.1.error.element_sum().total_cmp(&b.1.error.element_sum()));
        let Some((index, _)) = worst else { break };
        let halves = groups.swap_remove(index).split();
        groups.extend(halves);
    }
    groups.into_iter().map(|group| (group.color(), &*group.colors)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn few_colours_are_kept_exactly() {
        let mut colors: Vec<Count> = (0..255).map(|level| ([level, 7, 255 - level], 1 + u32::from(level))).collect();
        let palette = reduce(&mut colors, 255);
        assert_eq!(palette.len(), 255);
        assert!(palette.iter().all(|(color, members)| members.len() == 1 && members[0].0 == *color));
    }

    #[test]
    fn a_flat_colour_survives_among_thousands() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut colors: Vec<Count> = (0..20_000).map(|_| ([random.u8(..), random.u8(..), random.u8(..)], 1)).collect();
        colors.push(([42, 157, 75], 5000));
        assert!(reduce(&mut colors, 255).iter().any(|(color, _)| *color == [42, 157, 75]));
    }
}
