//! What a director sends: a byte for the kind, a length in four little-endian bytes, and that many bytes.

use std::io::{self, Read};

use crate::player::Notice;

#[derive(Debug, PartialEq)]
pub enum Message {
    /// `B`: a newer take begins.
    Begin,
    /// `T`: the take's next bytes.
    Take(Vec<u8>),
    /// `F`: no more will come.
    Finish,
    /// `N`: JSON.
    Notice(Notice),
    /// The stream has ended.
    Close,
}

impl Message {
    pub fn read(stream: &mut impl Read) -> io::Result<Self> {
        let mut head = [0; 5];
        stream.read_exact(&mut head)?;
        let ([kind, length @ ..], mut body) = (head, Vec::new());
        stream.take(u32::from_le_bytes(length).into()).read_to_end(&mut body)?;
        match kind {
            b'B' => Ok(Self::Begin),
            b'T' => Ok(Self::Take(body)),
            b'F' => Ok(Self::Finish),
            b'N' => Ok(Self::Notice(serde_json::from_slice(&body)?)),
            _ => Err(io::ErrorKind::InvalidData.into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_are_read_one_by_one() {
        let mut stream = &b"B\0\0\0\0T\x02\0\0\0abN\x11\0\0\0{\"progress\":null}"[..];
        let read: Vec<_> = std::iter::from_fn(|| Message::read(&mut stream).ok()).collect();
        assert_eq!(read, [Message::Begin, Message::Take(b"ab".into()), Message::Notice(Notice::Progress(None))]);
    }
}
