//! How much a file may ask for. Each is checked before the memory is taken.

use std::cell::Cell;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::platform::{IS_BROWSER, files};

/// The most triangles, with every instance counted.
pub const TRIANGLES: u64 = 20_000_000;
pub const NODES: usize = 1_000_000;
pub const NODE_DEPTH: usize = 4096;
pub const JSON_VALUES: usize = 20_000_000;
/// WebAssembly has 4 GiB in all, and holds a scene twice as it leaves its worker.
pub const FILE_BYTES: u64 = if IS_BROWSER { 1 << 30 } else { 2 << 30 };
pub const DECODED_BYTES: u64 = if IS_BROWSER { 1 << 30 } else { 6 << 30 };
/// The most bytes of all images together, without their mipmaps. The largest are reduced until they fit.
pub const TEXTURE_BYTES: usize = if IS_BROWSER { 512 << 20 } else { 1 << 30 };
pub const IMAGE_SIDE: u32 = 16_384;
/// WebGPU's default limit. Larger images are reduced to it.
pub const TEXTURE_SIDE: u32 = 8192;
/// Beyond this a squared length overflows a 32-bit float.
pub const COORDINATE: f64 = 1e12;

/// Fails unless it is a plain file within the limit.
pub fn file_length(path: &Path) -> Result<u64> {
    let length = files::length(path).with_context(|| tr!("cannot open it"))?;
    check_file_length(length.with_context(|| tr!("it is a folder or a device, not a file"))?)
}

pub fn check_file_length(length: u64) -> Result<u64> {
    ensure!(
        length <= FILE_BYTES,
        with_cause(tr!("it is over the limit of %{most} GiB a file", most = FILE_BYTES >> 30))
    );
    Ok(length)
}

fn with_cause(refusal: String) -> String {
    match IS_BROWSER {
        true => tr!("%{refusal}, which is what a browser has memory for. The desktop program takes more", refusal),
        false => refusal,
    }
}

/// Counts the bytes read and decoded, which bounds both the memory and the time that a load takes.
pub struct Budget(Cell<u64>);

impl Default for Budget {
    fn default() -> Self {
        Self::of(DECODED_BYTES)
    }
}

impl Budget {
    pub fn of(bytes: u64) -> Self {
        Self(Cell::new(bytes))
    }

    pub fn left(&self) -> u64 {
        self.0.get()
    }

    pub fn spend(&self, count: usize, bytes_each: usize) -> Result<()> {
        let bytes = (count as u64).saturating_mul(bytes_each as u64);
        ensure!(
            bytes <= self.left(),
            with_cause(tr!("decoding it would pass the limit of %{most} GiB for a scene", most = DECODED_BYTES >> 30))
        );
        self.0.set(self.left() - bytes);
        Ok(())
    }
}
