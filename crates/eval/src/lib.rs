//! Brings Arrow batches into the target's types exactly, or says which values will not go and applies the rule for them.

mod conform;
mod convert;

pub use conform::{BadRule, Conformed, Conformer, Conversion, Flawed};
pub use convert::as_written;
