//! Python's plain values as TOML, which is how the library takes settings, commands and scenes.

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyList};
use toml_edit::{Table, Value};

/// One value, as it would stand after a key.
#[pyfunction]
pub fn toml_value(thing: &Bound<PyAny>) -> PyResult<String> {
    Ok(value(thing)?.to_string())
}

/// A line for each key.
#[pyfunction]
pub fn toml_lines(keys: &Bound<PyDict>) -> PyResult<String> {
    Ok(table(keys)?.to_string())
}

fn table(keys: &Bound<PyDict>) -> PyResult<Table> {
    keys.iter().map(|(key, thing)| Ok((key.extract::<String>()?, value(&thing)?))).collect()
}

fn value(thing: &Bound<PyAny>) -> PyResult<Value> {
    if let Ok(keys) = thing.cast::<PyDict>() {
        Ok(table(keys)?.into_inline_table().into())
    } else if let Ok(list) = thing.cast::<PyList>() {
        list.iter().map(|entry| value(&entry)).collect()
    } else if let Ok(flag) = thing.cast::<PyBool>() {
        Ok(flag.is_true().into())
    } else if let Ok(whole) = thing.extract::<i64>() {
        Ok(whole.into())
    } else if let Ok(number) = thing.extract::<f64>() {
        Ok(number.into())
    } else {
        Ok(thing.extract::<String>()?.into())
    }
}
