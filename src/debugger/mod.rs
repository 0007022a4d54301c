//! A recorded run of a shader: its values, stepping through them, and the way back from a value to its cause.
//! It knows no homework.

mod cause;
mod dataflow;
mod log;
mod recording;
mod stepping;

pub use cause::Cause;
pub use dataflow::agrees;
pub use log::{MAX_VALUES, declare, value_log};
pub use recording::Recording;
pub use stepping::Stepping;
