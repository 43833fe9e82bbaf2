//! What the fuzzer and the seeded test both do to a take.
//!
//! A changed byte would mostly meet a checksum, a length or the inflater. So a take is opened into its
//! columns, one of those is changed, and it is sealed again, as one who forges a take would do.

use glam::UVec2;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::Take;
use super::chunk::{self, Outlet, PREAMBLE, Span, kind};
use crate::draw::Renderer;
use crate::frame::Frame;
use crate::geometry::Topology;
use crate::paint::Texture;
use crate::player::{Player, Settings};
use crate::sound::{Mix, RATE};
use crate::time::Time;

#[derive(Clone)]
struct Opened {
    kind: u8,
    /// All of the body, if it has no columns that can be read.
    head: Vec<u8>,
    columns: Vec<(u8, Vec<u8>)>,
}

impl Opened {
    fn with_columns(kind: u8, body: &[u8]) -> Option<Self> {
        let mut rest = match kind {
            kind::MOMENTS => chunk::parse::<Span>(body).ok()?.1,
            kind::BLOCK => chunk::parse::<(u32, u64)>(body).ok()?.1,
            _ => return None,
        };
        let mut opened = Self { kind, head: body[..body.len() - rest.len()].to_vec(), columns: Vec::new() };
        while !rest.is_empty() {
            let ((index, length, stored), after) = chunk::parse::<(u8, u32, u32)>(rest).ok()?;
            let (packed, after) = after.split_at_checked(stored as usize)?;
            let column =
                if stored == length { packed.to_vec() } else { decompress_to_vec_with_limit(packed, 1 << 16).ok()? };
            opened.columns.push((index, column));
            rest = after;
        }
        Some(opened)
    }

    fn parts(&mut self) -> impl Iterator<Item = &mut Vec<u8>> {
        [&mut self.head].into_iter().chain(self.columns.iter_mut().map(|(_, column)| column))
    }
}

fn open(bytes: &[u8]) -> Vec<Opened> {
    let (mut chunks, mut rest) = (Vec::new(), bytes.get(PREAMBLE..).unwrap_or_default());
    while let Ok(Some((kind, body, length))) = chunk::split(rest) {
        let whole = || Opened { kind, head: body.to_vec(), columns: Vec::new() };
        chunks.push(Opened::with_columns(kind, body).unwrap_or_else(whole));
        rest = &rest[length..];
    }
    chunks
}

fn seal(chunks: Vec<Opened>) -> Vec<u8> {
    let mut outlet = Outlet::new();
    for Opened { kind, head: mut body, columns } in chunks {
        for (index, column) in columns {
            chunk::append(&(index, column.len() as u32, column.len() as u32), &mut body);
            body.extend(column);
        }
        outlet.chunk(kind, &body);
    }
    outlet.bytes
}

/// The take with one thing changed, which `seed` picks: mostly a part that `change` is given.
pub fn mutate(bytes: &[u8], seed: u32, change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let (mut chunks, pick) = (open(bytes), seed as usize / 32);
    let (place, other) = (pick % chunks.len().max(1), pick / 1024);
    match if chunks.is_empty() { 0 } else { seed % 32 } {
        0 | 1 => {
            let mut raw = bytes.to_vec();
            change(&mut raw);
            return if seed.is_multiple_of(2) { raw } else { seal(open(&raw)) };
        }
        2 => drop(chunks.remove(place)),
        3 => chunks.insert(other % chunks.len(), chunks[place].clone()),
        4 => {
            let (columns, index) = (&mut chunks[place].columns, other as u8 % 36);
            columns.retain(|(known, _)| *known != index);
            columns.insert(columns.partition_point(|(known, _)| *known < index), (index, vec![0; pick % 5]));
        }
        _ => {
            let mut parts: Vec<_> = chunks.iter_mut().flat_map(Opened::parts).collect();
            change(parts.swap_remove(pick % parts.len()));
        }
    }
    seal(chunks)
}

/// Seeks, draws and sounds whatever can be read, and gives the number of frames, of 5, that it could.
///
/// # Panics
/// If a frame breaks a rule that renderers rely on.
pub fn play(bytes: &[u8]) -> usize {
    let (mut take, mut renderer, mut played) = (Take::default(), Renderer::cpu(), 0);
    renderer.set_threaded(false);
    let _ = bytes.chunks(997).try_for_each(|piece| take.feed(piece));
    let sixteenth = take.duration().0.div_ceil(16);
    for time in [0, 7, 8, 16, 3].map(|index| Time(sixteenth * index)) {
        assert!(take.next_change(time).is_none_or(|next| next >= time));
        if let Ok(frame) = take.frame_at(time) {
            check(&frame);
            let _ = renderer.draw(&frame, UVec2::new(67, 35));
            played += 1;
        }
    }
    if let Ok(mut mix) = Mix::of(take.sounds()) {
        for sound in take.sounds().iter().take(2) {
            let mut block = [[0.0; 2]; 64];
            mix.write((sound.start.seconds() * f64::from(RATE)) as u64, &mut block);
            assert!(block.as_flattened().iter().all(|sample| sample.abs() <= 1.0));
        }
    }
    // The player's face costs more than all the rest.
    if bytes.len().is_multiple_of(8) {
        watch(bytes, take.duration().seconds(), &mut renderer);
    }
    played
}

fn check(frame: &Frame) {
    for look in frame.objects.iter().map(|object| &object.look) {
        let count = look.figure.base.shape.points().len();
        assert!(look.figure.morph.iter().all(|morph| morph.shape.points().len() == count));
        assert!(!matches!(look.texture, Some(Texture::Inset(index)) if index as usize >= frame.insets.len()));
        match look.figure.topology() {
            Topology::Picture => assert_eq!(count, 4),
            Topology::Mesh(mesh) => assert!(mesh.least_points() <= count as u64),
            _ => {}
        }
    }
}

/// Shows the take's chapters, captions and failure, as a viewer would see them.
fn watch(bytes: &[u8], seconds: f64, renderer: &mut Renderer) {
    let mut player = Player::default();
    player.resize(UVec2::new(96, 54), 0.2);
    player.configure(0.0, Settings { controls: true, slides: true, ..Settings::default() });
    let _ = player.feed(0.0, bytes).and(player.finish_take(0.0));
    player.seek(0.0, seconds / 2.0);
    player.play(0.0);
    let _ = player.picture(0.1, 0.0).draw(renderer);
    assert!(player.status(0.2).time.is_finite() && player.wake(0.2).is_none_or(|due| due >= 0.2));
}
