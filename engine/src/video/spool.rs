//! Where coded samples wait, in whatever order they are made, until the file is written.

use std::io::{self, Read, Seek, SeekFrom, Write};

/// A coded picture, or a coded stretch of sound or text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packet {
    /// When it is shown: for a picture, the frame's number.
    pub time: u64,
    /// Whether decoding can start here.
    pub key: bool,
    pub bytes: Vec<u8>,
}

/// A packet in a spool.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub time: u64,
    pub key: bool,
    pub size: u32,
    offset: u64,
}

/// Natively a file with no name, so memory does not grow with the film and nothing is left behind.
pub struct Spool<F>(pub F);

impl<F: Read + Write + Seek> Spool<F> {
    pub fn put(&mut self, packet: &Packet) -> io::Result<Sample> {
        let offset = self.0.seek(SeekFrom::End(0))?;
        self.0.write_all(&packet.bytes)?;
        let size = packet.bytes.len().try_into().map_err(io::Error::other)?;
        Ok(Sample { time: packet.time, key: packet.key, size, offset })
    }

    pub fn get(&mut self, sample: &Sample) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; sample.size as usize];
        self.0.seek(SeekFrom::Start(sample.offset))?;
        self.0.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}
