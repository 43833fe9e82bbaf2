//! Plays any bytes as a take. Seed the corpus with a few small takes.
#![no_main]

use manimgx_engine::take::fuzz::{inflate, play, reseal};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    play(bytes);
    play(&reseal(bytes));
});

// Mutating inflated takes reaches the decoder, where mutating deflated ones mostly tries the inflater.
libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, _seed: u32| {
    let inflated = inflate(&data[..size]).filter(|inflated| inflated.len() <= most.min(data.len()));
    let size = inflated.map_or(size, |inflated| {
        data[..inflated.len()].copy_from_slice(&inflated);
        inflated.len()
    });
    libfuzzer_sys::fuzzer_mutate(data, size, most)
});
