//! A film's sound.
