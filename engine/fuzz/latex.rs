//! Translates any text as LaTeX, up to the source that Typst would be given.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    manimgx_engine::typeset::latex::fuzz::translate(&String::from_utf8_lossy(bytes));
});
