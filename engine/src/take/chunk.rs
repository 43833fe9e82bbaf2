//! The outermost layer: a signature, a version, and chunks of `kind, length, body, checksum`.
//!
//! Each checksum goes on from the one before, so a chunk that is lost or out of order is noticed too.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Error, Limit};
use crate::time::Time;

/// As in PNG, the high byte and the line ending give away a transfer as text.
const SIGNATURE: &[u8; 8] = b"\x89take\r\n\x1a";
pub const VERSION: u32 = 1;
pub const PREAMBLE: usize = SIGNATURE.len() + 4;
const HEAD: usize = 5;
const CHECKSUM: usize = 4;

pub mod kind {
    pub const HEADER: u8 = 0;
    pub const BLOCK: u8 = 1;
    pub const MOMENTS: u8 = 2;
    pub const REACH: u8 = 3;
    pub const NOTE: u8 = 4;
    pub const FILE: u8 = 5;
    pub const SOUND: u8 = 6;
    pub const END: u8 = 7;
    /// Readers skip this kind and all above it.
    pub const OPTIONAL: u8 = 128;
}

/// What opens a chunk of moments.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Span {
    /// The first moment depends on none before it.
    pub key: bool,
    pub count: u32,
    pub first: Time,
    pub last: Time,
}

pub fn append<T: Serialize + ?Sized>(value: &T, bytes: &mut Vec<u8>) {
    postcard::to_io(value, bytes).expect("plain data always fits in memory");
}

pub fn to_bytes<T: Serialize + ?Sized>(value: &T) -> Vec<u8> {
    let mut bytes = Vec::new();
    append(value, &mut bytes);
    bytes
}

/// The value that `bytes` begin with, and what follows it.
pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, &[u8]), Error> {
    postcard::take_from_bytes(bytes).map_err(|_| Error::Damaged("a value cannot be read"))
}

fn checksum(before: u32, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(before);
    hasher.update(bytes);
    hasher.finalize()
}

/// A chunk's kind, its body, and its whole length.
type Piece<'a> = (u8, &'a [u8], usize);

/// The chunk that `bytes` begin with, once it is all there.
pub fn split(bytes: &[u8]) -> Result<Option<Piece<'_>>, Error> {
    let Some((&[kind, a, b, c, d], rest)) = bytes.split_first_chunk::<HEAD>() else { return Ok(None) };
    let length = u32::from_le_bytes([a, b, c, d]);
    Limit::CHUNK.check(length.into())?;
    let length = length as usize;
    Ok((rest.len() >= length + CHECKSUM).then(|| (kind, &rest[..length], HEAD + length + CHECKSUM)))
}

pub struct Outlet {
    pub bytes: Vec<u8>,
    checksum: u32,
}

impl Outlet {
    pub fn new() -> Self {
        Self { bytes: [&SIGNATURE[..], &VERSION.to_le_bytes()].concat(), checksum: 0 }
    }

    pub fn chunk(&mut self, kind: u8, body: &[u8]) {
        let start = self.bytes.len();
        self.bytes.push(kind);
        self.bytes.extend((body.len() as u32).to_le_bytes());
        self.bytes.extend(body);
        self.checksum = checksum(self.checksum, &self.bytes[start..]);
        self.bytes.extend(self.checksum.to_le_bytes());
    }
}

#[derive(Clone, Default)]
pub struct Inlet {
    waiting: Vec<u8>,
    begun: bool,
    checksum: u32,
}

impl Inlet {
    /// Hands each chunk that `bytes` complete to `accept`.
    pub fn feed(&mut self, bytes: &[u8], mut accept: impl FnMut(u8, &[u8]) -> Result<(), Error>) -> Result<(), Error> {
        let mut waiting = std::mem::take(&mut self.waiting);
        if waiting.is_empty() {
            let used = self.consume(bytes, &mut accept)?;
            self.waiting = bytes[used..].to_vec();
        } else {
            waiting.extend(bytes);
            let used = self.consume(&waiting, &mut accept)?;
            self.waiting = if used == 0 { waiting } else { waiting[used..].to_vec() };
        }
        Ok(())
    }

    /// Whether no byte has come.
    pub fn is_unused(&self) -> bool {
        !self.begun && self.waiting.is_empty()
    }

    fn consume(
        &mut self,
        bytes: &[u8],
        accept: &mut impl FnMut(u8, &[u8]) -> Result<(), Error>,
    ) -> Result<usize, Error> {
        let mut used = 0;
        if !self.begun {
            if bytes.iter().zip(SIGNATURE).any(|(found, expected)| found != expected) {
                return Err(Error::NotATake);
            }
            let Some(&[.., a, b, c, d]) = bytes.first_chunk::<PREAMBLE>() else { return Ok(0) };
            match u32::from_le_bytes([a, b, c, d]) {
                0 => return Err(Error::Damaged("it has no version")),
                VERSION => (self.begun, used) = (true, PREAMBLE),
                newer => return Err(Error::Newer(newer)),
            }
        }
        while let Some((kind, body, length)) = split(&bytes[used..])? {
            let (summed, stated) = bytes[used..used + length].split_at(length - CHECKSUM);
            self.checksum = checksum(self.checksum, summed);
            if stated != self.checksum.to_le_bytes() {
                return Err(Error::Damaged("a checksum does not match"));
            }
            accept(kind, body)?;
            used += length;
        }
        Ok(used)
    }
}
