//! The module `sparselife._native`, which the package beside it wraps. It converts arguments, and calls
//! `sparselife::commands`. Its reports are those that the command line writes as JSON.

mod arguments;
mod building;
mod cells;
mod errors;
mod library;
mod pattern;
mod pictures;
mod questions;
mod reading;
mod searching;
mod settings;
mod work;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::building::{count, find, gun, replace, route, synthesize};
    #[pymodule_export]
    use crate::cells::{CellReader, check_array, from_array, from_cells, to_array};
    #[pymodule_export]
    use crate::library::{Library, add_to_library};
    #[pymodule_export]
    use crate::pattern::Pattern;
    #[pymodule_export]
    use crate::pictures::{draw, save_bytes};
    #[pymodule_export]
    use crate::questions::{census, identify, objects};
    #[pymodule_export]
    use crate::reading::{load, random, read, save, soup, write};
    #[pymodule_export]
    use crate::searching::{collide, search};
    #[pymodule_export]
    use crate::settings::{memory_limit, set_memory, set_rule_folders, set_threads};

    #[pymodule_init]
    fn start(module: &Bound<'_, PyModule>) -> PyResult<()> {
        set_rule_folders(Vec::new())?;
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
