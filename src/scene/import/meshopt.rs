//! Buffer views under `EXT_meshopt_compression` or `KHR_meshopt_compression`.

use anyhow::{Result, ensure};
use bytemuck::cast_slice_mut as cast;
use optimesh::{indexcodec, vertexcodec, vertexfilter};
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

        // Words, so that it is aligned for every kind of item.
        let mut words = vec![0_u32; (count * stride).div_ceil(4)];
        let bytes: &mut [u8] = &mut cast(&mut words)[..count * stride];
        let is_sound = match (mode, stride) {
            (Mode::Attributes, _) => vertexcodec::decode_vertex_buffer(bytes, count, stride, packed).is_ok(),
            (Mode::Triangles, 2) => indexcodec::decode_index_buffer::<u16>(cast(bytes), packed).is_ok(),
            (Mode::Triangles, _) => indexcodec::decode_index_buffer::<u32>(cast(bytes), packed).is_ok(),
            (Mode::Indices, 2) => indexcodec::decode_index_sequence::<u16>(cast(bytes), packed).is_ok(),
            (Mode::Indices, _) => indexcodec::decode_index_sequence::<u32>(cast(bytes), packed).is_ok(),
        };
        ensure!(is_sound, tr!("its meshopt data is damaged"));
        match (filter, stride) {
            (Filter::None, _) => {}
            (Filter::Octahedral, 4) => vertexfilter::decode_filter_oct8(cast(bytes)),
            (Filter::Octahedral, _) => vertexfilter::decode_filter_oct16(cast(bytes)),
            (Filter::Quaternion, _) => vertexfilter::decode_filter_quat(cast(bytes)),
            (Filter::Exponential, _) => vertexfilter::decode_filter_exp(cast(bytes)),
            (Filter::Color, 4) => vertexfilter::decode_filter_color8(bytes),
            (Filter::Color, _) => vertexfilter::decode_filter_color16(cast(bytes)),
        }
        Ok(bytes.to_vec())
    }
}
