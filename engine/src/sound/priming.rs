//! An MP4 says in its edit list how many samples the encoder put before the sound. Symphonia does
//! not apply the list, which would make AAC up to 48 ms late.

/// The contents of each box of one kind.
fn boxes<'a>(mut bytes: &'a [u8], wanted: &'static [u8; 4]) -> impl Iterator<Item = &'a [u8]> {
    std::iter::from_fn(move || {
        loop {
            let (size, rest) = bytes.split_first_chunk()?;
            let (kind, rest) = rest.split_first_chunk()?;
            let (size, rest) = match u32::from_be_bytes(*size) {
                1 => rest.split_first_chunk().map(|(size, rest)| (u64::from_be_bytes(*size).checked_sub(16), rest))?,
                size => (u64::from(size).checked_sub(8), rest),
            };
            let contents;
            (contents, bytes) = rest.split_at_checked(size?.try_into().ok()?)?;
            if kind == wanted {
                return Some(contents);
            }
        }
    })
}

fn inside<'a>(bytes: &'a [u8], path: &[&'static [u8; 4]]) -> Option<&'a [u8]> {
    path.iter().try_fold(bytes, |bytes, kind| boxes(bytes, kind).next())
}

/// Where the sound track's first edit begins. A sound track counts time in samples.
pub fn of_mp4(file: &[u8]) -> Option<usize> {
    let is_sound = |track: &&[u8]| inside(track, &[b"mdia", b"hdlr"]).and_then(|h| h.get(8..12)) == Some(&b"soun"[..]);
    let track = boxes(inside(file, &[b"moov"])?, b"trak").find(is_sound)?;
    let edits = inside(track, &[b"edts", b"elst"])?;
    let start = match edits.first()? {
        0 => i32::from_be_bytes(*edits.get(12..)?.first_chunk()?).into(),
        _ => i64::from_be_bytes(*edits.get(16..)?.first_chunk()?),
    };
    start.try_into().ok()
}
