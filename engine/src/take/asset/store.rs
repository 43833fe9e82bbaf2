//! The writer's side of assets.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Asset, Label, Table, references, tag};
use crate::geometry::{Key, Shape, Topology};
use crate::paint::{Image, Style};
use crate::space::Mesh;
use crate::take::chunk::{self, Outlet, kind};
use crate::take::column::{Column, Press, Sink};
use crate::take::grid::Grid;
use crate::take::limit::weight;
use crate::take::outline::Rounding;
use crate::take::pixels::{self, Predictor};
use crate::take::shape::{SPARE_BITS, write_points};
use crate::take::style::Parts;
use crate::take::{Error, Limit, check};

/// A reader decodes a whole block to get one asset.
const BLOCK_WEIGHT: u64 = 4 << 20;

struct Block {
    first: u32,
    weight: u64,
    /// The latest stretch that counted its weight.
    stretch: u32,
}

#[derive(Default)]
pub struct Store {
    press: Press,
    ids: FxHashMap<(u8, Key), (u32, Grid)>,
    /// Spares hashing what many actors share. Holding the asset keeps its address its own.
    by_address: FxHashMap<usize, (u32, Asset)>,
    /// The latest moment to show each shape that is not an asset.
    sightings: FxHashMap<Key, u32>,
    blocks: Vec<Block>,
    unsent: Vec<Vec<u8>>,
    open: Sink,
    open_from: u32,
    count: u32,
    moment: u32,
    stretch: u32,
    /// Of the closed blocks that this stretch uses.
    weight: u64,
    fault: Option<Error>,
}

impl Store {
    /// The open block must have been sent before a key moment.
    pub fn begin_moment(&mut self, key: bool) {
        self.moment = self.moment.wrapping_add(1);
        if key {
            self.stretch += 1;
            self.weight = 0;
            self.sightings.clear();
        }
    }

    /// Of all that this stretch uses.
    pub fn weight(&self) -> u64 {
        self.weight + self.open.weight + weight::BLOCK
    }

    /// The first thing that could not be stored.
    pub fn fault(&self) -> Result<(), Error> {
        self.fault.clone().map_or(Ok(()), Err)
    }

    /// Sends every asset so far, and then `sink`'s columns after `head`.
    pub fn send(&mut self, mut head: Vec<u8>, sink: &mut Sink, outlet: &mut Outlet) {
        self.close();
        self.unsent.drain(..).for_each(|body| outlet.chunk(kind::BLOCK, &body));
        self.by_address.clear();
        sink.pack(&mut self.press, &mut head);
        outlet.chunk(kind::MOMENTS, &head);
    }

    fn close(&mut self) {
        if self.count == self.open_from {
            return;
        }
        let label = Label { count: self.count - self.open_from, weight: self.open.weight + weight::BLOCK };
        let mut body = chunk::to_bytes(&label);
        match Limit::CHUNK.check(self.open.size()) {
            Ok(()) => self.open.pack(&mut self.press, &mut body),
            Err(error) => self.fault = Some(error),
        }
        self.unsent.push(body);
        self.blocks.push(Block { first: self.open_from, weight: label.weight, stretch: self.stretch });
        self.weight += label.weight;
        (self.open, self.open_from) = (Sink::default(), self.count);
    }

    fn add(&mut self, tag: u8, key: Key, grid: Grid, write: impl FnOnce(&mut Sink)) -> u32 {
        let (id, alone) = (self.count, tag >= tag::IMAGE);
        if alone {
            self.close();
        }
        self.open.byte(Column::MODES, tag);
        write(&mut self.open);
        self.count += 1;
        self.ids.insert((tag, key), (id, grid));
        if alone || self.open.weight > BLOCK_WEIGHT {
            self.close();
        }
        id
    }

    fn intern(&mut self, tag: u8, key: Key, write: impl FnOnce(&mut Sink)) -> u32 {
        match self.ids.get(&(tag, key)) {
            Some(&(id, _)) => id,
            None => self.add(tag, key, Grid::EXACT, write),
        }
    }

    fn block_of(&self, id: u32) -> usize {
        self.blocks.partition_point(|block| block.first <= id) - 1
    }

    fn refer(&mut self, tag: u8, id: u32, sink: &mut Sink) {
        sink.relative(references(tag), id);
        if id < self.open_from {
            let index = self.block_of(id);
            let block = &mut self.blocks[index];
            if std::mem::replace(&mut block.stretch, self.stretch) != self.stretch {
                self.weight += block.weight;
            }
        }
    }

    fn at_address<T: ?Sized>(&mut self, value: &Arc<T>, make: impl FnOnce(&mut Self) -> (u32, Asset)) -> &(u32, Asset) {
        let address = Arc::as_ptr(value).addr();
        if !self.by_address.contains_key(&address) {
            let made = make(self);
            self.by_address.insert(address, made);
        }
        &self.by_address[&address]
    }

    pub fn style(&mut self, style: &Arc<Style>, sink: &mut Sink) {
        let &(id, _) = self.at_address(style, |store| {
            let parts = Parts::of(style);
            let key = Key::of(bytemuck::cast_slice(&parts.colors), Key::of(&parts.rest, 0).0 as u64);
            (store.intern(tag::STYLE, key, |sink| parts.write(sink)), Asset::Style(style.clone()))
        });
        self.refer(tag::STYLE, id, sink);
    }

    pub fn table(&mut self, table: &Table, sink: &mut Sink) {
        let &(id, _) = self.at_address(table, |store| {
            let id = store.intern(tag::TABLE, Key::of(bytemuck::cast_slice(table), 0), |sink| {
                sink.weight += weight::SHAPE;
                sink.plain(table);
            });
            (id, Asset::Table(table.clone()))
        });
        self.refer(tag::TABLE, id, sink);
    }

    pub fn image(&mut self, image: &Image, sink: &mut Sink) {
        let known = [tag::IMAGE, tag::PHOTOGRAPH].iter().find_map(|&tag| Some(self.ids.get(&(tag, image.key()))?.0));
        let id = known.unwrap_or_else(|| {
            let (rgba, stride) = (image.rgba(), 4 * image.width() as usize);
            let predictor = Predictor::choose(rgba, stride, &mut self.press);
            self.add(predictor.map_or(tag::IMAGE, |_| tag::PHOTOGRAPH), image.key(), Grid::EXACT, |sink| {
                sink.plain(&(image.width(), image.height()));
                sink.weight += weight::SHAPE + rgba.len() as u64;
                match predictor {
                    Some(predictor) => predictor.write(rgba, stride, sink),
                    None => pixels::write_drawing(rgba, sink),
                }
            })
        });
        self.refer(tag::IMAGE, id, sink);
    }

    fn mesh(&mut self, mesh: &Arc<Mesh>, points: usize) -> u32 {
        let (id, asset) = self.at_address(mesh, |store| {
            let bytes = chunk::to_bytes(mesh);
            let id = store.intern(tag::MESH, Key::of(&bytes, 0), |sink| {
                sink.weight += weight::SHAPE;
                sink.plain_bytes(&bytes);
            });
            (id, Asset::Mesh(mesh.clone(), mesh.least_points()))
        });
        let id = *id;
        if matches!(asset, Asset::Mesh(_, least) if *least > points as u64) {
            self.fault = Some(Error::Invalid(check::MESH_TOO_LARGE));
        }
        id
    }

    /// The topology's number and, for a mesh, its asset.
    fn describe(&mut self, shape: &Shape) -> (u8, Option<u32>) {
        match shape.topology() {
            Topology::Path => (0, None),
            Topology::Dots => (1, None),
            Topology::Picture => (2, None),
            Topology::Mesh(mesh) => (3, Some(self.mesh(mesh, shape.points().len()))),
        }
    }

    /// For a shape that is not an asset.
    pub fn topology(&mut self, shape: &Shape, sink: &mut Sink) {
        let (number, mesh) = self.describe(shape);
        sink.byte(Column::CURVES, number);
        if let Some(id) = mesh {
            self.refer(tag::MESH, id, sink);
        }
    }

    fn stored_shape(&self, shape: &Shape, needed: Grid) -> Option<(u32, Grid)> {
        self.ids.get(&(tag::SHAPE, shape.key())).copied().filter(|&(_, grid)| grid <= needed)
    }

    pub fn has_shape(&self, shape: &Shape, needed: Grid) -> bool {
        self.stored_shape(shape, needed).is_some()
    }

    /// Notes that the shape is shown. Tells how many moments ago it last was, in this stretch.
    pub fn sight(&mut self, shape: &Shape) -> Option<u32> {
        self.sightings.insert(shape.key(), self.moment).map(|then| self.moment.wrapping_sub(then))
    }

    /// Stores the shape anew if it was stored too coarsely. Gives the grid that it is on.
    pub fn shape(&mut self, shape: &Shape, needed: Grid, sink: &mut Sink) -> Grid {
        let (id, grid) = self.stored_shape(shape, needed).unwrap_or_else(|| {
            let (number, mesh) = self.describe(shape);
            let mesh = mesh.map(|id| (id, self.blocks[self.block_of(id)].weight));
            let rounding = Rounding::new(shape.points(), number == 0, needed.finer(SPARE_BITS), None);
            let id = self.add(tag::SHAPE, shape.key(), rounding.grid, |sink| {
                sink.byte(Column::CURVES, number);
                if let Some((id, weight)) = mesh {
                    sink.relative(references(tag::MESH), id);
                    sink.weight += weight;
                }
                write_points(shape.points(), 0, &rounding, sink);
            });
            (id, rounding.grid)
        });
        self.refer(tag::SHAPE, id, sink);
        grid
    }
}
