//! Styles, as their colours and the rest.
//!
//! Colours are rounded to sixteenths of an 8-bit level, which keeps hex colours and the usual
//! opacities exact. The rest is postcard, so a new field of a style needs nothing here.

use std::sync::Arc;

use glam::DVec3;

use super::asset::{Library, Store};
use super::column::{Column, Sink, Source};
use super::limit::weight;
use super::look::Mode;
use super::track::Track;
use super::{Error, chunk};
use crate::paint::{Color, Paint, Style};

const LEVELS: f64 = 255.0 * 16.0;

/// The number of stops of each paint, or `None` for a solid one.
type Counts = [Option<u32>; 3];

pub struct Parts {
    pub rest: Vec<u8>,
    pub colors: Vec<[i64; 4]>,
}

fn paints(style: &mut Style) -> [&mut Paint; 3] {
    [&mut style.fill, &mut style.stroke.paint, &mut style.back_stroke.paint]
}

impl Parts {
    pub fn of(style: &Style) -> Self {
        static NO_STOPS: std::sync::LazyLock<Arc<[Color]>> = std::sync::LazyLock::new(Arc::default);
        let round = |share: f64| (share.clamp(0.0, 1.0) * LEVELS + 0.5) as i64;
        let (mut bare, mut colors) = (style.clone(), Vec::with_capacity(3));
        let counts: Counts = paints(&mut bare).map(|paint| {
            let kind = if let Paint::Along(_) = paint { Paint::Along } else { Paint::Stops };
            let paint = std::mem::replace(paint, kind(NO_STOPS.clone()));
            colors.extend(paint.stops().iter().map(|stop| stop.rgb.extend(stop.alpha).to_array().map(round)));
            (!matches!(paint, Paint::Solid(_))).then_some(paint.stops().len() as u32)
        });
        let mut rest = Vec::with_capacity(64);
        chunk::append(&(counts, bare), &mut rest);
        Self { rest, colors }
    }

    fn weight(&self) -> u64 {
        weight::STYLE + self.colors.len() as u64 * weight::COLOR
    }

    pub fn write(&self, sink: &mut Sink) {
        sink.weight += self.weight();
        sink.plain_bytes(&self.rest);
        sink.count(self.colors.len());
        let mut before = [0; 4];
        for color in &self.colors {
            (0..4).for_each(|lane| sink.signed(Column::FRESH, color[lane] - before[lane]));
            before = *color;
        }
    }

    pub fn read(source: &mut Source) -> Result<Self, Error> {
        let rest = source.plain_bytes()?.to_vec();
        let count = source.count()?;
        source.weigh(1, weight::STYLE + count as u64 * weight::COLOR)?;
        let (mut colors, mut color) = (Vec::new(), [0_i64; 4]);
        for _ in 0..count {
            for value in &mut color {
                *value = value.wrapping_add(source.signed(Column::FRESH)?);
            }
            colors.push(color);
        }
        Ok(Self { rest, colors })
    }

    pub fn join(&self) -> Result<Arc<Style>, Error> {
        join(&self.rest, self.colors.iter().copied())
    }
}

fn join(rest: &[u8], colors: impl ExactSizeIterator<Item = [i64; 4]>) -> Result<Arc<Style>, Error> {
    let ((counts, mut style), _) = chunk::parse::<(Counts, Style)>(rest)?;
    if counts.iter().map(|count| u64::from(count.unwrap_or(1))).sum::<u64>() != colors.len() as u64 {
        return Err(Error::Damaged("a style has the wrong number of colours"));
    }
    let mut colors = colors.map(|levels| {
        let [red, green, blue, alpha] = levels.map(|level| (level as f64 / LEVELS).clamp(0.0, 1.0));
        Color { rgb: DVec3::new(red, green, blue), alpha }
    });
    for (paint, count) in paints(&mut style).into_iter().zip(counts) {
        *paint = match count {
            Some(count) => paint.with_stops(colors.by_ref().take(count as usize)),
            None => Paint::Solid(colors.next().unwrap_or_default()),
        };
    }
    Ok(Arc::new(style))
}

/// What both sides remember of a style that changes from frame to frame.
#[derive(Default)]
pub struct StyleMemory(Option<Box<(Vec<u8>, Track<4>)>>);

impl StyleMemory {
    pub fn write(&mut self, style: &Arc<Style>, lively: bool, store: &mut Store, sink: &mut Sink) -> Mode {
        if !lively {
            self.0 = None;
            store.style(style, sink);
            return Mode::Set;
        }
        let parts = Parts::of(style);
        if let Some((rest, track)) = self.0.as_deref_mut().filter(|(_, track)| track.len() == parts.colors.len()) {
            sink.weight += parts.weight() + parts.rest.len() as u64;
            sink.plain_bytes(if *rest == parts.rest { &[] } else { &parts.rest });
            track.write(&parts.colors, Column::COLOR, sink);
            *rest = parts.rest;
            return Mode::Follow;
        }
        parts.write(sink);
        sink.weight += parts.colors.len() as u64 * Track::<4>::ROW_WEIGHT;
        self.0 = Some(Box::new((parts.rest, Track::start(&parts.colors))));
        Mode::Start
    }

    pub fn read(&mut self, mode: Mode, library: &mut Library, source: &mut Source) -> Result<Arc<Style>, Error> {
        if mode == Mode::Set {
            self.0 = None;
            return library.style(source);
        }
        if mode == Mode::Start {
            let parts = Parts::read(source)?;
            source.weigh(parts.colors.len(), Track::<4>::ROW_WEIGHT)?;
            let style = parts.join();
            self.0 = Some(Box::new((parts.rest, Track::start(&parts.colors))));
            return style;
        }
        let (rest, track) = self.0.as_deref_mut().ok_or(Error::Damaged("a style follows nothing"))?;
        match source.plain_bytes()? {
            [] => {}
            changed => *rest = changed.to_vec(),
        }
        source.weigh(1, weight::STYLE + track.len() as u64 * weight::COLOR + rest.len() as u64)?;
        track.read(Column::COLOR, source)?;
        join(rest, (0..track.len()).map(|index| track.row(index)))
    }
}
