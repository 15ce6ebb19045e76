//! What can be learned from a run without changing it: measures, explanations and warnings.

pub(crate) mod explain;
pub(crate) mod measures;
pub(crate) mod warnings;
