//! The engine as Python sees it: `manimgx._engine`, with a submodule for each part.
//! `python/manimgx/_engine/` holds their types.

#[cfg(feature = "director")]
mod import;
#[cfg(feature = "director")]
mod plot;
#[cfg(feature = "director")]
mod sound;
#[cfg(feature = "director")]
mod space;
#[cfg(feature = "director")]
mod stage;
#[cfg(feature = "director")]
mod text;
#[cfg(feature = "typeset")]
mod typeset;
#[cfg(feature = "native")]
mod video;
#[cfg(feature = "native")]
mod watchdog;
#[cfg(feature = "native")]
mod window;

use pyo3::prelude::*;

type Register = fn(&Bound<'_, PyModule>) -> PyResult<()>;

const PARTS: &[(&str, Register)] = &[
    #[cfg(feature = "director")]
    ("files", import::register),
    #[cfg(feature = "director")]
    ("plot", plot::register),
    #[cfg(feature = "director")]
    ("sound", sound::register),
    #[cfg(feature = "director")]
    ("space", space::register),
    #[cfg(feature = "director")]
    ("stage", stage::register),
    #[cfg(feature = "director")]
    ("text", text::register),
    #[cfg(feature = "typeset")]
    ("typeset", typeset::register),
    #[cfg(feature = "native")]
    ("video", video::register),
    #[cfg(feature = "native")]
    ("watchdog", watchdog::register),
    #[cfg(feature = "native")]
    ("window", window::register),
];

#[pymodule]
fn _engine(engine: &Bound<'_, PyModule>) -> PyResult<()> {
    let modules = engine.py().import("sys")?.getattr("modules")?;
    for (name, register) in PARTS {
        let full_name = format!("{}.{name}", engine.name()?);
        let part = PyModule::new(engine.py(), &full_name)?;
        register(&part)?;
        engine.add(name, &part)?;
        modules.set_item(full_name, part)?;
    }
    Ok(())
}
