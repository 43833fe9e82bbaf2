//! A take's notes, arranged for finding things by time.

use crate::take::Note;
use crate::time::Time;

#[derive(Clone, Debug, PartialEq)]
pub struct Chapter {
    pub start: f64,
    pub name: String,
}

#[derive(Debug, Default)]
pub struct Outline {
    read: usize,
    plays: Vec<Chapter>,
    sections: Vec<Chapter>,
    captions: Vec<(std::ops::Range<Time>, String)>,
}

impl Outline {
    /// Takes in the notes that it has not seen.
    pub fn read(&mut self, notes: &[Note]) {
        for note in notes.iter().skip(self.read) {
            match note {
                Note::Play { start, end, label, line } if end > start => {
                    let name = line.map_or_else(|| label.clone(), |line| format!("{label} · line {line}"));
                    append(&mut self.plays, *start, name);
                }
                Note::Section { start, name } => append(&mut self.sections, *start, name.clone()),
                Note::Caption { start, end, text } => self.captions.push((*start..*end, text.clone())),
                _ => {}
            }
        }
        self.read = notes.len();
    }

    /// The film's sections, or its plays if it is all one section.
    pub fn chapters(&self) -> &[Chapter] {
        if self.stop_after(0.0).is_some() { &self.sections } else { &self.plays }
    }

    pub fn chapter_at(&self, seconds: f64) -> Option<&Chapter> {
        begun(self.chapters(), seconds).last()
    }

    pub fn chapter_after(&self, seconds: f64) -> Option<&Chapter> {
        self.chapters().get(begun(self.chapters(), seconds).len())
    }

    /// Counts from 0. What comes before the first named section is a section too.
    pub fn section_at(&self, seconds: f64) -> usize {
        begun(&self.sections, seconds).len() - begun(&self.sections, 0.0).len()
    }

    /// Where the slide that plays at this time ends, unless it is the last.
    pub fn stop_after(&self, seconds: f64) -> Option<f64> {
        self.sections.get(begun(&self.sections, seconds).len()).map(|section| section.start)
    }

    pub fn stop_before(&self, seconds: f64) -> f64 {
        begun(&self.sections, seconds.next_down()).last().map_or(0.0, |section| section.start)
    }

    pub fn has_captions(&self) -> bool {
        !self.captions.is_empty()
    }

    /// Captions that overlap get a line each.
    pub fn caption_at(&self, time: Time) -> String {
        let showing = self.captions.iter().filter(|(span, _)| span.contains(&time)).take(8);
        showing.map(|(_, text)| text.as_str()).collect::<Vec<_>>().join("\n")
    }

    pub fn caption_change_after(&self, time: Time) -> Option<Time> {
        self.captions.iter().flat_map(|(span, _)| [span.start, span.end]).filter(|&edge| edge > time).min()
    }
}

/// Keeps the list in order: of chapters that start together the last stands, and none goes back.
fn append(chapters: &mut Vec<Chapter>, start: Time, name: String) {
    let start = start.seconds();
    chapters.truncate(begun(chapters, start.next_down()).len());
    chapters.push(Chapter { start, name });
}

fn begun(chapters: &[Chapter], seconds: f64) -> &[Chapter] {
    &chapters[..chapters.partition_point(|chapter| chapter.start <= seconds)]
}
