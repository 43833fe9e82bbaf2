//! Plays any bytes as a take.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use manimgx_engine::take::fuzz;

fuzz_target!(|bytes: &[u8]| {
    fuzz::play(bytes);
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let mutant = fuzz::mutate(&data[..size], seed, |part| {
        let (length, room) = (part.len(), part.len() + 32);
        part.resize(room, 0);
        let length = fuzzer_mutate(part, length, room);
        part.truncate(length);
    });
    let size = mutant.len().min(most).min(data.len());
    data[..size].copy_from_slice(&mutant[..size]);
    size
});
