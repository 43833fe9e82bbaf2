use super::limit::Limit;

/// Why a take cannot be read or written. Each message is a whole sentence, fit to show to a viewer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("This is not a manimgx take.")]
    NotATake,
    #[error("This take has format version {0}, which needs a newer manimgx.")]
    Newer(u32),
    #[error("This take is damaged: {0}.")]
    Damaged(&'static str),
    #[error("This take is cut short: its end is missing.")]
    CutShort,
    #[error("This film is over the limit of {} {}.", .0.most, .0.what)]
    OverLimit(Limit),
    /// Nothing is wrong, if more bytes are to come.
    #[error("This take has no picture yet.")]
    Empty,
    /// The writer was given something that no film can hold.
    #[error("This film cannot be recorded: {0}.")]
    Invalid(&'static str),
}
