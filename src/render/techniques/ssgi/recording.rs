//! Runs the debugger's copy of a student's shader: for one pixel's [`Recording`], and for the view of one variable.

use encase::ShaderSize;
use glam::{IVec2, UVec4, Vec2, Vec3, Vec4};
use strum::{VariantArray, VariantNames};
use wgpu::{TextureFormat, TextureUsages};

use crate::gpu::{Commands, Declarations, Readback, decode, gpu_struct};
use crate::render::core::batch::RayBatch;
use crate::render::custom_shader::CustomShader;
use crate::render::inputs::FrameInputs;
use crate::trace::Pixel;
use crate::trace::recording::{Call, MOST_VALUES, Recording, Role, Scalar, sites_of};

const MOST_CALLS: u32 = 8192;
/// In place of a site: more words of the last value, a march's step, and none at all.
const CONTINUED: u32 = u32::MAX - 2;
const READ: u32 = u32::MAX - 1;
const NO_SITE: u32 = u32::MAX;

gpu_struct! {
    #[derive(Default)]
    struct RecordingRequest {
        /// Those of the variable to capture, and the type of its numbers.
        sites: UVec4,
        scalar: u32,
        run: u32,
        pixel: IVec2,
        most_values: u32,
        most_calls: u32,
    }

    struct RecordingTotals {
        sun: Vec3,
        values: u32,
        calls: u32,
    }

    /// [`Call`] explains the fields. The w of the first two is 0 where there is none.
    struct CallRecord {
        yours: Vec4,
        expected: Vec4,
        direction: Vec3,
        cosine: f32,
        uv: Vec2,
        role: u32,
        entry: u32,
        is_sample: u32,
    }
}

pub(super) fn declare(declarations: &mut Declarations) {
    (declarations.structure::<RecordingRequest>().structure::<RecordingTotals>().structure::<CallRecord>())
        .variants("ROLE", <Role as VariantNames>::VARIANTS)
        .variants("SCALAR", Scalar::VARIANTS)
        .constant("SITE_CONTINUED", format!("{CONTINUED}u"))
        .constant("SITE_READ", format!("{READ}u"));
}

pub fn record(mut commands: Commands, custom: &CustomShader, pixel: Pixel, run: u32) -> Readback<Recording> {
    let gpu = commands.gpu;
    let (most_values, most_calls) = (MOST_VALUES, MOST_CALLS);
    let request = RecordingRequest { run, pixel: pixel.as_ivec2(), most_values, most_calls, ..Default::default() };
    let totals = gpu.storage("recording totals", RecordingTotals::SHADER_SIZE.get());
    let calls = gpu.storage("call log", u64::from(MOST_CALLS + 1) * CallRecord::SHADER_SIZE.get());
    let values = gpu.storage("value log", u64::from(MOST_VALUES + 1) * UVec4::SHADER_SIZE.get());
    let own = [
        ("request", gpu.uniform(&request).into()),
        ("totals", (&totals).into()),
        ("call_log", (&calls).into()),
        ("value_log", (&values).into()),
    ];
    commands.dispatch(&custom.recorder.kernel("record_run", &[]), [1], &own);

    let (mut recording, logs) = (Recording::new(pixel, run, custom.sites.clone()), [&totals, &calls, &values]);
    let sizes = logs.map(|log| log.size() as usize);
    Readback::of_buffers(commands, &logs, move |mut bytes| {
        let [totals, calls, values] = sizes.map(|size| bytes.split_off(..size).unwrap_or_default());
        let totals = decode::<RecordingTotals>(totals);
        (recording.sun, recording.is_cut_short) =
            (totals.sun, totals.values > MOST_VALUES || totals.calls > MOST_CALLS);
        let values = &values[..size_of::<[u32; 4]>() * totals.values.min(MOST_VALUES) as usize];
        read_values(&mut recording, &bytemuck::pod_collect_to_vec(values));
        let calls = calls.chunks(CallRecord::SHADER_SIZE.get() as usize).take(totals.calls.min(MOST_CALLS) as usize);
        let calls = calls.map(|bytes| decode::<CallRecord>(bytes).interpret());
        recording.calls = calls.filter(|call| (1..recording.len()).contains(&call.entry)).collect();
        recording
    })
}

fn read_values(recording: &mut Recording, log: &[[u32; 4]]) {
    let mut bits = Vec::new();
    for value in log.chunk_by(|_, next| next[3] == CONTINUED) {
        bits.clear();
        bits.extend(value.iter().flat_map(|words| &words[..3]));
        match value[0][3] {
            READ => recording.push_read(),
            // The limit may have cut the last one in two.
            site if recording.sites.get(site as usize).is_some_and(|site| site.scalars.len() <= bits.len()) => {
                recording.push(site as usize, &bits)
            }
            _ => {}
        }
    }
}

impl CallRecord {
    fn interpret(self) -> Call {
        let Self { direction, cosine, uv, .. } = self;
        let [yours, expected] = [self.yours, self.expected].map(|value| (value.w > 0.0).then(|| value.truncate()));
        let (role, entry) = (<Role as VariantArray>::VARIANTS[self.role as usize], self.entry as usize);
        Call { role, entry, yours, expected, cosine, uv, direction, is_sample: self.is_sample != 0 }
    }
}

/// The last value that `picture.variable` takes in each pixel's first run.
pub fn draw_variable(commands: &mut Commands, inputs: &FrameInputs) {
    let (Some(custom), size) = (inputs.custom_shader(), inputs.size) else { return };
    let chosen = sites_of(&custom.sites, &inputs.settings.picture_variable);
    let Some(&first) = chosen.first() else { return };
    let sites = UVec4::from_array(std::array::from_fn(|index| chosen.get(index).map_or(NO_SITE, |&site| site as u32)));
    let request = RecordingRequest { sites, scalar: custom.sites[first].scalars[0] as u32, ..Default::default() };
    let out = commands.gpu.texture("variable", size, TextureFormat::Rgba32Float, TextureUsages::STORAGE_BINDING);
    let own = [("request", commands.gpu.uniform(&request).into()), ("variable_out", (&out).into())];
    let kernel = custom.recorder.kernel("capture_variable", &[("CAPTURING", 1), ("WATCHING", 0)]);
    for band in RayBatch::covering(size, inputs.ray_cost()) {
        band.dispatch(commands, &kernel, size.width, &own);
        commands.submit_so_far();
    }
    commands.output("variable_texture", out);
}
