//! A small recurrent autoencoder (Chaitanya et al. 2017), which steers an à-trous filter. `scripts/rae/` trains it.

use std::sync::LazyLock;

use glam::Mat4;
use wgpu::TextureView;

use crate::gpu::texture_size;
use crate::render::prelude::*;

/// Each layer's groups of four channels, in and out.
const LAYERS: [(usize, usize); 6] = [(2, 2), (2, 4), (4, 4), (8, 4), (8, 4), (6, 2)];
pub const ITERATIONS: usize = 5;

gpu_struct! {
    pub struct Convolution {
        unchanging: Vec4,
        biases: [Vec4; 4],
        /// The weights by tap, then by input group, then by output group.
        weights: [Mat4; 9 * 8 * 4],
    }
}

pub struct Network {
    layers: Vec<Convolution>,
    /// These map the decoded features to each iteration's strictness.
    pub heads: [([Mat4; 2], Vec4); ITERATIONS],
}

/// The file has each layer's kernel, by tap, input and output, and then its bias. The heads come last, in the same form.
pub static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    let numbers: Vec<f32> = bytemuck::pod_collect_to_vec(include_bytes!("../../../../assets/rae.f32"));
    let mut groups = numbers.chunks(4).map(Vec4::from_slice);
    let mut read = |matrices: usize, outputs: usize, biases: usize| {
        let columns: Vec<_> = groups.by_ref().take(4 * matrices).collect();
        let matrix = |index: usize| {
            let column = |part: usize| columns[(index / outputs * 4 + part) * outputs + index % outputs];
            Mat4::from_cols(column(0), column(1), column(2), column(3))
        };
        ((0..matrices).map(matrix).collect::<Vec<_>>(), groups.by_ref().take(biases).collect::<Vec<_>>())
    };
    let layers = LAYERS.map(|(inputs, outputs)| {
        let (weights, biases) = read(9 * inputs * outputs, outputs, outputs);
        Convolution { unchanging: Vec4::ZERO, biases: padded(&biases), weights: padded(&weights) }
    });
    let (weights, biases) = read(2 * ITERATIONS, 1, ITERATIONS);
    Network {
        layers: layers.into(),
        heads: std::array::from_fn(|index| (padded(&weights[2 * index..]), biases[index])),
    }
});

fn padded<T: Copy + Default, const N: usize>(values: &[T]) -> [T; N] {
    std::array::from_fn(|index| values.get(index).copied().unwrap_or_default())
}

/// A texture with so many groups of four channels.
struct Layer {
    texture: TextureView,
    size: Size,
    groups: u32,
}

impl Layer {
    fn zeros(commands: &Commands, size: Size, groups: u32) -> Self {
        let (whole, usage) = (Size::new(groups * size.width, size.height), TextureUsages::STORAGE_BINDING);
        Self { texture: commands.gpu.texture("layer", whole, TextureFormat::Rgba32Float, usage), size, groups }
    }
}

fn halved(size: Size) -> Size {
    Size::new(size.width.div_ceil(2), size.height.div_ceil(2))
}

/// Outputs the decoded features and the next state. `state` is the last run's, if that was of the same picture.
pub fn run(commands: &mut Commands, texels: &TextureView, iteration: Resource, state: Option<TextureView>) {
    let inputs = Layer::zeros(commands, halved(texture_size(texels)), 2);
    let own = [("rae_iteration", iteration), ("filter_in", texels.into()), ("inputs_out", (&inputs.texture).into())];
    let kernel = commands.gpu.kernel("techniques/denoise/rae/inputs_pass", "main", &[]);
    commands.dispatch(&kernel, [inputs.size.width, inputs.size.height], &own);

    let half = convolve(commands, 0, &inputs, None);
    let quarter = convolve(commands, 1, &half, None);
    let eighth = convolve(commands, 2, &quarter, None);
    let before = state.map_or_else(|| Layer::zeros(commands, eighth.size, 4), |texture| Layer { texture, ..eighth });
    let state = convolve(commands, 3, &eighth, Some(&before));
    let decoded = convolve(commands, 4, &state, Some(&quarter));
    let features = convolve(commands, 5, &decoded, Some(&half));
    commands.output("rae_features", features.texture);
    commands.output("rae_next_state", state.texture);
}

fn convolve(commands: &mut Commands, index: usize, first: &Layer, second: Option<&Layer>) -> Layer {
    let stride = 1 + u32::from(matches!(index, 1 | 2));
    let is_recurrent = index == 3;
    let upsamples = index > 3;
    let size = if stride == 2 { halved(first.size) } else { second.unwrap_or(first).size };
    let out = Layer::zeros(commands, size, LAYERS[index].1 as u32);
    let overrides = [
        ("FIRST_GROUPS", first.groups),
        ("SECOND_GROUPS", second.map_or(0, |layer| layer.groups)),
        ("OUT_GROUPS", out.groups),
        ("STRIDE", stride),
        ("UPSAMPLING", upsamples.into()),
        ("IS_RECURRENT", is_recurrent.into()),
    ];
    let own = [
        ("convolution", commands.gpu.uniform(&NETWORK.layers[index]).into()),
        ("first_in", (&first.texture).into()),
        ("second_in", (&second.unwrap_or(first).texture).into()),
        ("layer_out", (&out.texture).into()),
    ];
    let kernel = commands.gpu.kernel("techniques/denoise/rae/convolution_pass", "main", &overrides);
    commands.dispatch(&kernel, [size.width, size.height], &own);
    out
}
