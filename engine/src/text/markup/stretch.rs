//! The longest runs of characters that are painted alike.

use std::ops::Range;

use super::Markup;
use super::attribute::{ColorName, Setting};
use crate::text::Rule;

#[derive(Clone, Debug, PartialEq)]
pub struct Stretch {
    pub characters: Range<usize>,
    /// What is painted along the characters. Without one, they themselves are.
    pub rule: Option<Rule>,
    pub color: ColorName,
    pub alpha: Option<f64>,
}

type Coat = (Option<Rule>, ColorName, Option<f64>);

impl Markup {
    /// The letters that have a colour or an opacity of their own; then backgrounds, underlines, overlines and strikes.
    pub fn stretches(&self) -> Vec<Stretch> {
        let mut stretches = Vec::new();
        self.gather(&mut stretches, |Setting { color, alpha, .. }| {
            (color.is_some() || alpha.is_some()).then(|| (None, color.clone(), *alpha))
        });
        self.gather(&mut stretches, |Setting { background, background_alpha, .. }| {
            background.is_some().then(|| (Some(Rule::Background), background.clone(), *background_alpha))
        });
        for index in 0..3 {
            self.gather(&mut stretches, |Setting { lines, color, alpha, .. }| {
                let line = &lines[index];
                line.rule.is_some().then(|| (line.rule, line.color.as_ref().or(color.as_ref()).cloned(), *alpha))
            });
        }
        stretches
    }

    fn gather(&self, stretches: &mut Vec<Stretch>, coat_of: impl Fn(&Setting) -> Option<Coat>) {
        let mut end = 0;
        for run in self.spans.chunk_by(|(_, before), (_, after)| coat_of(before) == coat_of(after)) {
            let start = end;
            end += run.iter().map(|(text, _)| text.chars().count()).sum::<usize>();
            if let Some((rule, color, alpha)) = coat_of(&run[0].1) {
                stretches.push(Stretch { characters: start..end, rule, color, alpha });
            }
        }
    }
}
