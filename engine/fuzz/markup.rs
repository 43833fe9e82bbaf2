//! Reads and sets any text as markup.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    manimgx_engine::text::markup::fuzz::set(&String::from_utf8_lossy(bytes));
});
