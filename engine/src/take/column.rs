//! The inside of a chunk: columns of bytes, each of values that are alike, and each deflated alone.
//!
//! Both sides also count the weight of what they code, in the same way. The writer uses the count
//! to keep seeks short, and the reader to refuse a small file that would decode to a huge one.

use miniz_oxide::deflate::core::{
    CompressionStrategy, CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::limit::weight;
use super::{Error, Limit, chunk};

#[derive(Clone, Copy)]
pub struct Column(usize);

impl Column {
    /// Times, counts, lengths, and the order of the cast.
    pub const COUNTS: Self = Self(0);
    pub const IDS: Self = Self(1);
    /// Postcard values.
    pub const PLAIN: Self = Self(2);
    /// Numbers that nothing predicts.
    pub const FRESH: Self = Self(3);
    pub const CURVES: Self = Self(4);
    /// Three columns of points, each predicted from those before it in its shape.
    pub const OUTLINE: Self = Self(5);
    /// Four columns of references to assets, one for each role.
    pub const ASSETS: Self = Self(8);
    pub const MODES: Self = Self(12);
    pub const LANES: Self = Self(13);
    pub const PIXELS: Self = Self(14);
    /// From here on, what the prediction from earlier frames missed: a column for each lane.
    pub const SHIFT: Self = Self(15);
    pub const LINEAR: Self = Self(18);
    pub const POINT: Self = Self(27);
    pub const COLOR: Self = Self(30);
    const COUNT: usize = 34;

    #[inline]
    pub const fn lane(self, lane: usize) -> Self {
        Self(self.0 + lane)
    }
}

/// Deflaters, which are too large to make anew for each column.
#[derive(Default)]
pub struct Press([Option<Box<CompressorOxide>>; 3]);

impl Press {
    fn deflate(&mut self, column: usize, bytes: &[u8]) -> Vec<u8> {
        let (index, level, strategy) = match column {
            _ if column < Column::MODES.0 => (0, 4, CompressionStrategy::Default),
            _ if column < Column::SHIFT.0 => (1, 1, CompressionStrategy::Default),
            // Misses are noise or runs. Looking for other repeats is slow, and those found do harm.
            _ => (2, 2, CompressionStrategy::RLE),
        };
        let flags = create_comp_flags_from_zip_params(level, -15, strategy as i32);
        let deflater = self.0[index].get_or_insert_with(|| Box::new(CompressorOxide::new(flags)));
        deflater.reset();
        let mut packed = Vec::new();
        compress_to_output(deflater, bytes, TDEFLFlush::Finish, |piece| {
            packed.extend_from_slice(piece);
            true
        });
        packed
    }
}

pub struct Sink {
    columns: [Vec<u8>; Column::COUNT],
    latest: [u32; Column::COUNT],
    pub weight: u64,
}

impl Default for Sink {
    fn default() -> Self {
        Self { columns: [const { Vec::new() }; Column::COUNT], latest: [0; Column::COUNT], weight: 0 }
    }
}

impl Sink {
    #[inline]
    pub fn bytes(&mut self, column: Column) -> &mut Vec<u8> {
        &mut self.columns[column.0]
    }

    #[inline]
    pub fn byte(&mut self, column: Column, byte: u8) {
        self.bytes(column).push(byte);
    }

    /// Makes room for a mode that is known only once the things under it are written.
    #[inline]
    pub fn reserve_mode(&mut self) -> usize {
        self.byte(Column::MODES, 0);
        self.bytes(Column::MODES).len() - 1
    }

    #[inline]
    pub fn set_mode(&mut self, place: usize, mode: u8) {
        self.bytes(Column::MODES)[place] = mode;
    }

    #[inline]
    pub fn unsigned(&mut self, column: Column, mut value: u64) {
        let bytes = self.bytes(column);
        while value >= 0x80 {
            bytes.push(value as u8 | 0x80);
            value >>= 7;
        }
        bytes.push(value as u8);
    }

    #[inline]
    pub fn signed(&mut self, column: Column, value: i64) {
        self.unsigned(column, ((value << 1) ^ (value >> 63)) as u64);
    }

    pub fn count(&mut self, count: usize) {
        self.unsigned(Column::COUNTS, count as u64);
    }

    /// Writes the difference from the column's latest value.
    pub fn relative(&mut self, column: Column, value: u32) {
        let before = std::mem::replace(&mut self.latest[column.0], value);
        self.signed(column, value.wrapping_sub(before).cast_signed().into());
    }

    pub fn plain<T: Serialize + ?Sized>(&mut self, value: &T) {
        let start = self.bytes(Column::PLAIN).len();
        chunk::append(value, self.bytes(Column::PLAIN));
        let length = self.bytes(Column::PLAIN).len() - start;
        self.count(length);
        self.weight += length as u64 * weight::PLAIN_BYTE;
    }

    pub fn plain_bytes(&mut self, bytes: &[u8]) {
        self.bytes(Column::PLAIN).extend(bytes);
        self.count(bytes.len());
        self.weight += bytes.len() as u64 * weight::PLAIN_BYTE;
    }

    pub fn lengths(&self) -> [usize; Column::COUNT] {
        self.columns.each_ref().map(Vec::len)
    }

    pub fn truncate(&mut self, lengths: [usize; Column::COUNT]) {
        self.columns.iter_mut().zip(lengths).for_each(|(column, length)| column.truncate(length));
    }

    /// No less than the chunk's length, packed or unpacked.
    pub fn size(&self) -> u64 {
        self.lengths().iter().map(|&length| length as u64 + 16).sum()
    }

    /// Moves the columns to the end of `body`. The weight goes on.
    pub fn pack(&mut self, press: &mut Press, body: &mut Vec<u8>) {
        for (index, column) in self.columns.iter_mut().enumerate().filter(|(_, column)| !column.is_empty()) {
            let packed = (column.len() > 16).then(|| press.deflate(index, column));
            let stored = packed.as_ref().filter(|packed| packed.len() < column.len()).unwrap_or(column);
            chunk::append(&(index as u8, column.len() as u32, stored.len() as u32), body);
            body.extend(stored);
            column.clear();
        }
        self.latest = [0; Column::COUNT];
    }
}

const RAN_OUT: Error = Error::Damaged("a column ends too soon");

#[derive(Default)]
struct Lane {
    bytes: Vec<u8>,
    read: usize,
    latest: u32,
}

pub struct Source {
    columns: [Lane; Column::COUNT],
    /// The weight that may still be decoded.
    pub allowance: u64,
}

impl Source {
    pub fn unpack(mut body: &[u8], allowance: u64) -> Result<Self, Error> {
        const BROKEN: Error = Error::Damaged("a column cannot be unpacked");
        let mut source = Self { columns: std::array::from_fn(|_| Lane::default()), allowance };
        let (mut size, mut least) = (0, 0);
        while !body.is_empty() {
            let ((index, length, stored), rest) = chunk::parse::<(u8, u32, u32)>(body)?;
            size += u64::from(length);
            Limit::CHUNK.check(size)?;
            let (packed, rest) = rest.split_at_checked(stored as usize).ok_or(BROKEN)?;
            let lane = source.columns.get_mut(usize::from(index)).filter(|_| index >= least).ok_or(BROKEN)?;
            lane.bytes = match stored == length {
                true => packed.to_vec(),
                false => decompress_to_vec_with_limit(packed, length as usize).map_err(|_| BROKEN)?,
            };
            (body, least) = (rest, index + 1);
        }
        Ok(source)
    }

    /// Of the columns, unpacked.
    pub fn size(&self) -> u64 {
        self.columns.iter().map(|lane| lane.bytes.len() as u64).sum()
    }

    /// Bytes that nothing reads would cost time to unpack and weigh nothing.
    pub fn expect_end(&self) -> Result<(), Error> {
        let ended = self.columns.iter().all(|lane| lane.read == lane.bytes.len());
        if ended { Ok(()) } else { Err(Error::Damaged("a column goes on too long")) }
    }

    /// To be called before making the things weighed.
    #[inline]
    pub fn weigh(&mut self, count: usize, each: u64) -> Result<(), Error> {
        let left = self.allowance.checked_sub((count as u64).saturating_mul(each));
        self.allowance = left.ok_or(Error::OverLimit(Limit::DECODED))?;
        Ok(())
    }

    pub fn bytes(&mut self, column: Column, count: usize) -> Result<&[u8], Error> {
        let lane = &mut self.columns[column.0];
        let bytes = lane.bytes[lane.read..].get(..count).ok_or(RAN_OUT)?;
        lane.read += count;
        Ok(bytes)
    }

    #[inline]
    pub fn byte(&mut self, column: Column) -> Result<u8, Error> {
        let lane = &mut self.columns[column.0];
        let byte = *lane.bytes.get(lane.read).ok_or(RAN_OUT)?;
        lane.read += 1;
        Ok(byte)
    }

    #[inline]
    pub fn unsigned(&mut self, column: Column) -> Result<u64, Error> {
        let (mut value, mut shift) = (0, 0);
        while shift < 64 {
            let byte = self.byte(column)?;
            value |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(value);
            }
            shift += 7;
        }
        Err(Error::Damaged("a number is too long"))
    }

    #[inline]
    pub fn signed(&mut self, column: Column) -> Result<i64, Error> {
        self.unsigned(column).map(|value| (value >> 1) as i64 ^ -((value & 1) as i64))
    }

    /// Small enough that two can be added, even on a 32-bit machine.
    pub fn count(&mut self) -> Result<usize, Error> {
        let count = self.unsigned(Column::COUNTS)?;
        Limit::DECODED.check(count).map(|()| count as usize)
    }

    pub fn relative(&mut self, column: Column) -> Result<u32, Error> {
        let difference = self.signed(column)? as u32;
        let latest = &mut self.columns[column.0].latest;
        *latest = latest.wrapping_add(difference);
        Ok(*latest)
    }

    pub fn plain_bytes(&mut self) -> Result<&[u8], Error> {
        let length = self.count()?;
        self.weigh(length, weight::PLAIN_BYTE)?;
        self.bytes(Column::PLAIN, length)
    }

    pub fn plain<T: DeserializeOwned>(&mut self) -> Result<T, Error> {
        Ok(chunk::parse(self.plain_bytes()?)?.0)
    }
}
