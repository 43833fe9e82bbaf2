//! A model's buffers, and the numbers and images in them.

use std::cell::RefCell;
use std::sync::Arc;

use gltf::json::accessor::ComponentType;
use gltf::json::root::Get;
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index, Root, buffer};
use rustc_hash::FxHashMap;

use super::{BYTES, Error, Fetch, NUMBERS, TEXELS};
use crate::import::picture;
use crate::paint::Image;
use crate::take::Limit;

const OVERRUN: Error = Error::Damaged("some of its data lies beyond the end of its buffer");

pub struct Source<'a> {
    pub root: &'a Root,
    buffers: Vec<Vec<u8>>,
    fetch: Fetch<'a>,
    /// By their number, and the opacity at which they were cut.
    images: FxHashMap<(usize, Option<u8>), Arc<Image>>,
    /// How much of each limit has been used.
    spent: RefCell<FxHashMap<&'static str, u64>>,
}

pub fn known<T: Copy>(value: Checked<T>) -> Result<T, Error> {
    if let Checked::Valid(value) = value { Ok(value) } else { Err(Error::Damaged("it names a type that glTF lacks")) }
}

impl<'a> Source<'a> {
    pub fn new(root: &'a Root, mut blob: Option<Vec<u8>>, fetch: Fetch<'a>) -> Result<Self, Error> {
        let mut source =
            Self { root, buffers: Vec::new(), fetch, images: FxHashMap::default(), spent: RefCell::default() };
        for buffer in &root.buffers {
            let bytes = match &buffer.uri {
                Some(uri) => fetch(uri).map_err(Error::Resource)?,
                None => blob.take().unwrap_or_default(),
            };
            source.spend(BYTES, bytes.len() as u64)?;
            source.buffers.push(bytes);
        }
        Ok(source)
    }

    /// Counts something towards a limit on the whole model.
    pub fn spend(&self, limit: Limit, amount: u64) -> Result<(), Error> {
        let mut spent = self.spent.borrow_mut();
        let total = spent.entry(limit.what).or_default();
        *total = total.saturating_add(amount);
        limit.check(*total).map_err(|_| Error::TooLarge(limit))
    }

    pub fn get<T>(&self, index: Index<T>) -> Result<&'a T, Error>
    where
        Root: Get<T>,
    {
        self.root.get(index).ok_or(Error::Damaged("it refers to something that is not there"))
    }

    fn bytes(&self, view: Index<buffer::View>, offset: u64) -> Result<&[u8], Error> {
        let view = self.get(view)?;
        let size = |number: u64| usize::try_from(number).ok();
        let bytes = || {
            let rest = self.buffers.get(view.buffer.value())?.get(size(view.byte_offset.unwrap_or_default().0)?..)?;
            rest.get(size(offset)?..size(view.byte_length.0)?)
        };
        bytes().ok_or(OVERRUN)
    }

    /// Reads `count` rows of `width` numbers.
    fn table(
        &self,
        view: Index<buffer::View>,
        offset: u64,
        kind: ComponentType,
        [count, width]: [usize; 2],
    ) -> Result<Vec<f64>, Error> {
        let (bytes, size) = (self.bytes(view, offset)?, kind.size());
        let stride = self.get(view)?.byte_stride.map_or(0, |stride| stride.0).max(size * width);
        let mut numbers = Vec::new();
        for row in 0..count {
            let row =
                bytes.get(row.saturating_mul(stride)..).and_then(|rest| rest.get(..size * width)).ok_or(OVERRUN)?;
            numbers.extend(row.chunks(size).map(|bytes| {
                let word = bytes.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte));
                match kind {
                    ComponentType::F32 => f64::from(f32::from_bits(word)),
                    ComponentType::I8 => f64::from(word as i8),
                    ComponentType::I16 => f64::from(word as i16),
                    _ => f64::from(word),
                }
            }));
        }
        Ok(numbers)
    }

    /// An accessor's numbers, and how many make a row.
    pub fn numbers(&self, accessor: Index<Accessor>) -> Result<(Vec<f64>, usize), Error> {
        let accessor = self.get(accessor)?;
        let (kind, width) = (known(accessor.component_type)?.0, known(accessor.type_)?.multiplicity());
        self.spend(NUMBERS, accessor.count.0.saturating_mul(width as u64))?;
        let count = accessor.count.0 as usize;
        let mut numbers = match accessor.buffer_view {
            Some(view) => self.table(view, accessor.byte_offset.unwrap_or_default().0, kind, [count, width])?,
            None => vec![0.0; count * width],
        };
        if let Some(sparse) = &accessor.sparse {
            let (indices, values, changed) =
                (&sparse.indices, &sparse.values, sparse.count.0.min(count as u64) as usize);
            let rows =
                self.table(indices.buffer_view, indices.byte_offset.0, known(indices.component_type)?.0, [changed, 1])?;
            let values = self.table(values.buffer_view, values.byte_offset.0, kind, [changed, width])?;
            for (row, values) in rows.into_iter().zip(values.chunks(width)) {
                numbers.chunks_mut(width).nth(row as usize).ok_or(OVERRUN)?.copy_from_slice(values);
            }
        }
        if accessor.normalized && kind != ComponentType::F32 {
            let is_signed = matches!(kind, ComponentType::I8 | ComponentType::I16);
            let most = ((1u64 << (8 * kind.size() - usize::from(is_signed))) - 1) as f64;
            numbers.iter_mut().for_each(|number| *number = (*number / most).max(-1.0));
        }
        Ok((numbers, width))
    }

    pub fn rows<const WIDTH: usize>(&self, accessor: Index<Accessor>) -> Result<Vec<[f64; WIDTH]>, Error> {
        let (numbers, width) = self.numbers(accessor)?;
        (width == WIDTH)
            .then(|| numbers.as_chunks().0.to_vec())
            .ok_or(Error::Damaged("a list has rows of the wrong size"))
    }

    /// With a `cutoff`, a pixel that is at least so opaque becomes wholly so, and any other clear.
    pub fn image(&mut self, index: Index<gltf::json::Image>, cutoff: Option<f32>) -> Result<Arc<Image>, Error> {
        let cutoff = cutoff.map(|share| (share * 255.0).ceil() as u8);
        if let Some(image) = self.images.get(&(index.value(), cutoff)) {
            return Ok(image.clone());
        }
        let image = self.get(index)?;
        let decoded = match (&image.uri, image.buffer_view) {
            (Some(uri), _) => picture::decode(&(self.fetch)(uri).map_err(Error::Resource)?),
            (None, view) => picture::decode(self.bytes(view.ok_or(OVERRUN)?, 0)?),
        };
        let mut pixels = decoded.map_err(|error| Error::Resource(format!("a texture cannot be read: {error}")))?;
        self.spend(TEXELS, pixels.len() as u64 / 4)?;
        if let Some(cutoff) = cutoff {
            pixels.pixels_mut().for_each(|pixel| pixel[3] = 255 * u8::from(pixel[3] >= cutoff));
        }
        let image = Image::new(pixels.width(), pixels.height(), pixels.into_raw());
        let image = image.ok_or(Error::Damaged("a texture has no pixels"))?;
        self.images.insert((index.value(), cutoff), image.clone());
        Ok(image)
    }
}
