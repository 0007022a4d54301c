//! Files, jobs, the clock and storage: the only code that depends on where the program runs.
//!
//! `desktop` and `browser` offer the same items. Nothing else starts a thread, reads the clock or opens a file, apart
//! from the command line, which only a desktop has.

#[cfg_attr(not(target_arch = "wasm32"), path = "desktop/mod.rs")]
#[cfg_attr(target_arch = "wasm32", path = "browser/mod.rs")]
mod system;

mod job;
mod progress;

pub use job::Job;
pub use progress::{Activity, Progress};
pub use system::*;
