//! Buffer views under `EXT_meshopt_compression` or `KHR_meshopt_compression`.

use anyhow::{Result, ensure};
use meshopt::ffi;
use serde::Deserialize;

use super::document::extension;
use super::limits::Budget;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Compression {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: usize,
    pub byte_length: usize,
    byte_stride: usize,
    count: usize,
    mode: Mode,
    #[serde(default)]
    filter: Filter,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Mode {
    Attributes,
    Triangles,
    Indices,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Filter {
    #[default]
    None,
    Octahedral,
    Quaternion,
    Exponential,
    Color,
}

impl Compression {
    pub fn of(view: &gltf::json::buffer::View) -> Result<Option<Self>> {
        let extensions = view.extensions.as_ref().map(|extensions| &extensions.others);
        Ok(extension(extensions, "KHR_meshopt_compression")?.or(extension(extensions, "EXT_meshopt_compression")?))
    }

    pub fn decode(&self, packed: &[u8], budget: &Budget) -> Result<Vec<u8>> {
        /// The codec's best is 2 bits for each 64 bytes.
        const BEST_RATIO: usize = 1024;
        let Self { count, byte_stride: stride, mode, filter, .. } = *self;
        let fits = match (mode, filter) {
            (Mode::Attributes, Filter::None | Filter::Exponential) => stride % 4 == 0 && (4..=256).contains(&stride),
            (Mode::Attributes, Filter::Octahedral | Filter::Color) => matches!(stride, 4 | 8),
            (Mode::Attributes, Filter::Quaternion) => stride == 8,
            (Mode::Triangles, Filter::None) => matches!(stride, 2 | 4) && count % 3 == 0,
            (Mode::Indices, Filter::None) => matches!(stride, 2 | 4),
            _ => false,
        };
        ensure!(
            fits,
            tr!(
                "meshopt's mode %{mode} with filter %{filter} cannot hold %{count} items of %{stride} bytes",
                mode = format!("{mode:?}"),
                filter = format!("{filter:?}"),
                count,
                stride
            )
        );
        ensure!(
            count.saturating_mul(stride) / BEST_RATIO <= packed.len(),
            tr!("its meshopt data is too short for %{count} items", count)
        );
        budget.spend(count, stride)?;

        let decode = match mode {
            Mode::Attributes => ffi::meshopt_decodeVertexBuffer,
            Mode::Triangles => ffi::meshopt_decodeIndexBuffer,
            Mode::Indices => ffi::meshopt_decodeIndexSequence,
        };
        let unfilter: Option<unsafe extern "C" fn(_, _, _)> = match filter {
            Filter::None => None,
            Filter::Octahedral => Some(ffi::meshopt_decodeFilterOct),
            Filter::Quaternion => Some(ffi::meshopt_decodeFilterQuat),
            Filter::Exponential => Some(ffi::meshopt_decodeFilterExp),
            Filter::Color => Some(ffi::meshopt_decodeFilterColor),
        };
        // The crate's safe wrappers take the stride as a type, but here the file chooses it.
        let mut words = vec![0_u32; (count * stride).div_ceil(4)];
        // SAFETY: `words` is aligned and holds `count * stride` bytes, the stride and count meet
        // the decoders' preconditions as checked above, and they read only within `packed`.
        let status = unsafe { decode(words.as_mut_ptr().cast(), count, stride, packed.as_ptr(), packed.len()) };
        ensure!(status == 0, tr!("its meshopt data is damaged"));
        if let Some(unfilter) = unfilter {
            // SAFETY: as above; a filter rewrites the same bytes in place.
            unsafe { unfilter(words.as_mut_ptr().cast(), count, stride) };
        }
        Ok(bytemuck::cast_slice(&words)[..count * stride].to_vec())
    }
}
