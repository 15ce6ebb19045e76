//! `furor._native`: the library for Python, in plain types. `python/furor/` makes it pleasant.
//!
//! Text crosses as TOML one way and JSON or CSV the other, and arrays as the bytes of 64-bit floats.

mod experiment;
mod rule;
mod scene;
mod simulation;
mod threads;
mod toml;

use furor::Error;
use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::experiment::{Sweep, compare, options, results_csv};
    #[pymodule_export]
    use super::rule::Rule;
    #[pymodule_export]
    use super::scene::{Scene, built_in, catalogue};
    #[pymodule_export]
    use super::simulation::Simulation;
    #[pymodule_export]
    use super::toml::{toml_lines, toml_value};

    #[pymodule_export]
    const VERSION: &str = furor::VERSION;
}

/// The exception for an error, with the program's message.
fn raise(error: Error) -> PyErr {
    Python::attach(|py| {
        let class = if error.is_bad_input() { "InputError" } else { "Error" };
        let parts = (error.to_string(), error.cause(), error.remedy(), error.file(), error.line());
        let exception =
            py.import("furor._errors").and_then(|errors| errors.call_method1(class, parts));
        exception.map_or_else(|failure| failure, PyErr::from_value)
    })
}

fn json(value: &impl serde::Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(|error| raise(Error::failure(error.to_string())))
}

/// A Python integer as a count or an id.
fn whole<T: TryFrom<i128>>(what: &str, number: i128) -> PyResult<T> {
    let refuse = |_| Error::bad_input(format!("{what} cannot be {number}"));
    T::try_from(number).map_err(refuse).map_err(raise)
}
