//! The reader's side of assets: blocks kept as they came, and decoded when a frame needs them.

use std::sync::Arc;

use super::{Asset, Label, Table, references, tag};
use crate::geometry::{Shape, Topology};
use crate::paint::{Image, Style};
use crate::take::column::{Column, Source};
use crate::take::limit::weight;
use crate::take::shape::{Decoded, read_points};
use crate::take::style::Parts;
use crate::take::{Error, check, chunk, pixels};

/// Over this weight, blocks that the stretch in hand has not used are forgotten.
const BUDGET: u64 = 128 << 20;
const WRONG_KIND: Error = Error::Damaged("an asset is missing or of the wrong kind");

#[derive(Clone)]
struct Block {
    first: u64,
    label: Label,
    columns: Arc<[u8]>,
    assets: Option<Arc<[Asset]>>,
    /// The latest stretch that used it.
    stretch: u64,
}

#[derive(Clone, Default)]
pub struct Library {
    blocks: Vec<Block>,
    count: u64,
    stretch: u64,
    /// The latest stretch in which blocks were forgotten.
    swept: u64,
    decoded_weight: u64,
    /// The weight of the heaviest block that the stretch in hand has used, whose columns may fill as much again.
    heaviest: u64,
    /// How many blocks are being decoded, one for the sake of another.
    depth: u8,
}

impl Library {
    pub fn add(&mut self, body: &[u8]) -> Result<(), Error> {
        let (label, columns) = chunk::parse::<Label>(body)?;
        self.blocks.push(Block { first: self.count, label, columns: columns.into(), assets: None, stretch: 0 });
        self.count += u64::from(label.count);
        Ok(())
    }

    pub fn catch_up(&mut self, leader: &Self) {
        let new = leader.blocks.iter().skip(self.blocks.len());
        self.blocks.extend(new.map(|block| Block { assets: None, stretch: 0, ..block.clone() }));
        self.count = self.count.max(leader.count);
    }

    pub fn begin_stretch(&mut self) {
        (self.stretch, self.heaviest) = (self.stretch + 1, 0);
    }

    pub fn heaviest(&self) -> u64 {
        self.heaviest
    }

    pub fn decoded_weight(&self) -> u64 {
        self.decoded_weight
    }

    fn get(&mut self, tag: u8, source: &mut Source) -> Result<Asset, Error> {
        let id = u64::from(source.relative(references(tag))?);
        if id >= self.count || self.depth > 1 {
            return Err(WRONG_KIND);
        }
        let index = self.blocks.partition_point(|block| block.first <= id) - 1;
        let block = &mut self.blocks[index];
        if block.stretch != self.stretch || self.depth > 0 {
            source.weigh(1, block.label.weight)?;
            (block.stretch, self.heaviest) = (self.stretch, self.heaviest.max(block.label.weight));
        }
        if block.assets.is_none() {
            self.load(index)?;
        }
        let block = &self.blocks[index];
        block.assets.as_ref().and_then(|assets| assets.get((id - block.first) as usize)).cloned().ok_or(WRONG_KIND)
    }

    fn load(&mut self, index: usize) -> Result<(), Error> {
        let Block { label, columns, .. } = self.blocks[index].clone();
        if self.decoded_weight + label.weight > BUDGET && self.swept != self.stretch {
            self.swept = self.stretch;
            for block in self.blocks.iter_mut().filter(|block| block.stretch != self.stretch) {
                self.decoded_weight -= block.assets.take().map_or(0, |_| block.label.weight);
            }
        }
        let mut source = Source::unpack(&columns, label.weight)?;
        source.weigh(1, weight::BLOCK)?;
        self.depth += 1;
        let assets: Result<Arc<[Asset]>, Error> = (0..label.count).map(|_| self.read_asset(&mut source)).collect();
        self.depth -= 1;
        let assets = assets?;
        source.expect_end()?;
        if self.blocks[index].assets.replace(assets).is_none() {
            self.decoded_weight += label.weight;
        }
        Ok(())
    }

    fn read_asset(&mut self, source: &mut Source) -> Result<Asset, Error> {
        Ok(match source.byte(Column::MODES)? {
            tag::SHAPE => Asset::Shape(self.read_shape(source)?.0),
            tag::STYLE => Asset::Style(Parts::read(source)?.join()?),
            tag::TABLE => {
                source.weigh(1, weight::SHAPE)?;
                Asset::Table(source.plain()?)
            }
            kind @ (tag::IMAGE | tag::PHOTOGRAPH) => {
                let (width, height) = source.plain()?;
                check::picture(width, height)?;
                let length = 4 * width as usize * height as usize;
                source.weigh(1, weight::SHAPE + length as u64)?;
                let rgba = match kind {
                    tag::IMAGE => pixels::read_drawing(length, source)?,
                    _ => pixels::read_photograph(4 * width as usize, height as usize, source)?,
                };
                Asset::Image(Image::new(width, height, rgba).ok_or(Error::Damaged("an image is empty"))?)
            }
            tag::MESH => {
                source.weigh(1, weight::SHAPE)?;
                let mesh: crate::space::Mesh = source.plain()?;
                let least = mesh.least_points();
                Asset::Mesh(Arc::new(mesh), least)
            }
            _ => return Err(WRONG_KIND),
        })
    }

    /// Reads a shape that is written out in `source`. Its points move from the second result to the first.
    pub fn read_shape(&mut self, source: &mut Source) -> Result<(Arc<Shape>, Decoded), Error> {
        let (topology, least) = match source.byte(Column::CURVES)? {
            0 => (Topology::Path, 0),
            1 => (Topology::Dots, 0),
            2 => (Topology::Picture, 0),
            _ => match self.get(tag::MESH, source)? {
                Asset::Mesh(mesh, least) => (Topology::Mesh(mesh), least),
                _ => return Err(WRONG_KIND),
            },
        };
        let mut decoded = read_points(&topology, &[], 0, source)?;
        if (decoded.points.len() as u64) < least {
            return Err(Error::Damaged(check::MESH_TOO_LARGE));
        }
        Ok((Shape::new(topology, std::mem::take(&mut decoded.points)), decoded))
    }

    pub fn shape(&mut self, source: &mut Source) -> Result<Arc<Shape>, Error> {
        if let Asset::Shape(shape) = self.get(tag::SHAPE, source)? { Ok(shape) } else { Err(WRONG_KIND) }
    }

    pub fn style(&mut self, source: &mut Source) -> Result<Arc<Style>, Error> {
        if let Asset::Style(style) = self.get(tag::STYLE, source)? { Ok(style) } else { Err(WRONG_KIND) }
    }

    pub fn table(&mut self, source: &mut Source) -> Result<Table, Error> {
        if let Asset::Table(table) = self.get(tag::TABLE, source)? { Ok(table) } else { Err(WRONG_KIND) }
    }

    pub fn image(&mut self, source: &mut Source) -> Result<Arc<Image>, Error> {
        if let Asset::Image(image) = self.get(tag::IMAGE, source)? { Ok(image) } else { Err(WRONG_KIND) }
    }
}
