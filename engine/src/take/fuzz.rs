//! What the fuzzer and the mutation tests both do to a take.

use super::Take;
use super::chunk::{self, Outlet, PREAMBLE};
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
                Topology::Mesh(mesh) => assert!(super::check::least_points(mesh) <= count as u64),
                _ => {}
            }
        }
    }
    played
}
