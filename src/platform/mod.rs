//! Files, archives, text, jobs, the clock and storage. No other code depends on where the program runs.
//!
//! `desktop` and `browser` offer the same items. Nothing else starts a thread, reads the clock or opens a file, apart
//! from the command line, which only a desktop has.

#[cfg_attr(not(target_arch = "wasm32"), path = "desktop/mod.rs")]
#[cfg_attr(target_arch = "wasm32", path = "browser/mod.rs")]
mod system;

pub mod archive;
mod job;
mod progress;
pub mod text;

pub use job::Job;
pub use progress::{Activity, Progress};
pub use system::*;

/// CRC-32. Stored drafts are known by it, so it must never change.
pub fn checksum(bytes: &[u8]) -> u32 {
    let mut checksum = flate2::Crc::new();
    checksum.update(bytes);
    checksum.sum()
}
