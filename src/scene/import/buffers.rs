//! Buffers and their views, each read or decompressed when it is first needed.

use std::cell::OnceCell;

use anyhow::{Context, Result};

use super::document::{Document, amount, item};
use super::files::Files;
use super::limits::Budget;
use super::meshopt::Compression;

pub struct Buffers<'a> {
    document: &'a Document,
    binary_chunk: Option<&'a [u8]>,
    files: &'a Files,
    budget: &'a Budget,
    fetched: Vec<OnceCell<Vec<u8>>>,
    decompressed: Vec<OnceCell<Vec<u8>>>,
}

impl<'a> Buffers<'a> {
    pub fn new(document: &'a Document, binary_chunk: Option<&'a [u8]>, files: &'a Files, budget: &'a Budget) -> Self {
        let fetched = vec![OnceCell::new(); document.buffers.len()];
        let decompressed = vec![OnceCell::new(); document.buffer_views.len()];
        Self { document, binary_chunk, files, budget, fetched, decompressed }
    }

    pub fn view(&self, index: usize) -> Result<&[u8]> {
        let view = item(&self.document.buffer_views, "buffer view", index)?;
        let bytes = || match Compression::of(view)? {
            None => self.range(view.buffer.value(), amount(view.byte_offset), amount(view.byte_length)),
            Some(packed) => once(&self.decompressed[index], || {
                packed.decode(self.range(packed.buffer, packed.byte_offset, packed.byte_length)?, self.budget)
            }),
        };
        bytes().with_context(|| tr!("buffer view %{index}", index))
    }

    fn range(&self, index: usize, offset: usize, length: usize) -> Result<&[u8]> {
        let buffer = match &item(&self.document.buffers, "buffer", index)?.uri {
            Some(uri) => once(&self.fetched[index], || self.files.fetch(uri, self.budget)),
            None => self
                .binary_chunk
                .filter(|_| index == 0)
                .with_context(|| tr!("it has no URI and is not a GLB's binary chunk")),
        };
        let buffer = buffer.with_context(|| tr!("buffer %{index}", index))?;
        buffer.get(offset..).and_then(|rest| rest.get(..length)).with_context(|| {
            tr!(
                "its %{length} bytes from byte %{offset} run past the end of buffer %{index}, which has %{total}",
                length,
                offset,
                index,
                total = buffer.len()
            )
        })
    }
}

fn once(cell: &OnceCell<Vec<u8>>, make: impl FnOnce() -> Result<Vec<u8>>) -> Result<&[u8]> {
    match cell.get() {
        Some(bytes) => Ok(bytes),
        None => make().map(|bytes| cell.get_or_init(|| bytes).as_slice()),
    }
}
