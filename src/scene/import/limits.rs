//! How much a file may ask for. Each is checked before the memory is taken.

use std::cell::Cell;

use anyhow::{Result, ensure};

/// With every instance counted.
pub const TRIANGLES: u64 = 20_000_000;
pub const NODES: usize = 1_000_000;
pub const NODE_DEPTH: usize = 4096;
pub const JSON_VALUES: usize = 20_000_000;
pub const FILE_BYTES: u64 = 2 << 30;
pub const DECODED_BYTES: u64 = 6 << 30;
pub const IMAGE_SIDE: u32 = 16_384;
/// WebGPU's default limit. Larger images are reduced to it.
pub const TEXTURE_SIDE: u32 = 8192;
/// Beyond this a squared length overflows a 32-bit float.
pub const COORDINATE: f64 = 1e12;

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
            tr!("decoding it would pass the limit of %{most} GiB for a scene", most = DECODED_BYTES >> 30)
        );
        self.0.set(self.left() - bytes);
        Ok(())
    }
}
