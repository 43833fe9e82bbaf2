//! What the fuzzer and the mutation tests both do to a take.

use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::Take;
use super::chunk::{self, Outlet, PREAMBLE, Span, kind};
use crate::geometry::Topology;
use crate::paint::Texture;
use crate::time::Time;

/// The same chunks under right checksums, as one who forges a take would send them.
pub fn reseal(bytes: &[u8]) -> Vec<u8> {
    let (mut outlet, mut rest) = (Outlet::new(), bytes.get(PREAMBLE..).unwrap_or_default());
    while let Ok(Some((kind, body, length))) = chunk::split(rest) {
        outlet.chunk(kind, body);
        rest = &rest[length..];
    }
    outlet.bytes
}

/// The take with its columns stored as they are, so that a mutation meets more than the inflater.
pub fn inflate(bytes: &[u8]) -> Option<Vec<u8>> {
    let (mut outlet, mut rest) = (Outlet::new(), bytes.get(PREAMBLE..)?);
    while let Some((kind, body, length)) = chunk::split(rest).ok()? {
        let mut columns = match kind {
            kind::MOMENTS => chunk::parse::<Span>(body).ok()?.1,
            kind::BLOCK => chunk::parse::<(u32, u64)>(body).ok()?.1,
            _ => &[],
        };
        let mut plain = body[..body.len() - columns.len()].to_vec();
        while let Ok(((index, length, stored), after)) = chunk::parse::<(u8, u32, u32)>(columns) {
            let (packed, after) = after.split_at_checked(stored as usize)?;
            chunk::append(&(index, length, length), &mut plain);
            plain.extend(if stored == length {
                packed.to_vec()
            } else {
                decompress_to_vec_with_limit(packed, 1 << 20).ok()?
            });
            columns = after;
        }
        outlet.chunk(kind, &plain);
        rest = &rest[length..];
    }
    Some(outlet.bytes)
}

/// Plays whatever can be read, and gives the number of frames that it could.
///
/// # Panics
/// If a frame breaks a rule that renderers rely on.
pub fn play(bytes: &[u8]) -> usize {
    let mut take = Take::default();
    let _ = bytes.chunks(997).try_for_each(|piece| take.feed(piece));
    let eighth = take.duration().0.div_ceil(8);
    let mut played = 0;
    for time in [0, 1, 2, 3, 4, 5, 6, 7, 8, 3].map(|index| Time(eighth * index)) {
        assert!(take.next_change(time).is_none_or(|next| next >= time));
        let Ok(frame) = take.frame_at(time) else { continue };
        played += 1;
        for look in frame.objects.iter().map(|object| &object.look) {
            let count = look.figure.base.shape.points().len();
            assert!(look.figure.morph.iter().all(|morph| morph.shape.points().len() == count));
            assert!(look.figure.points().len() <= count);
            assert!(!matches!(look.texture, Some(Texture::Inset(index)) if index as usize >= frame.insets.len()));
            match look.figure.topology() {
                Topology::Picture => assert_eq!(count, 4),
                Topology::Mesh(mesh) => assert!(mesh.least_points() <= count as u64),
                _ => {}
            }
        }
    }
    played
}
