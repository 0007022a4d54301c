//! What the grader sees of a student's shader, on a sparse grid of pixels.

use anyhow::Result;
use encase::ShaderSize;
use encase::internal::CreateFrom;
use glam::{IVec2, Vec3};

use super::program::Program;
use crate::gpu::{Declarations, Readback, Shader, decode, gpu_struct};
use crate::homework::linking::compile;
use crate::homework::submission::Submission;
use crate::render::{FrameInputs, Renderer, ShaderFaults};

/// Pixels a dispatch, few enough that the slowest shader allowed stays under a watchdog.
const BATCH: u32 = 4096;

gpu_struct! {
    struct Examination {
        spacing: u32,
        columns: u32,
        /// The part of the grid that one dispatch covers.
        first: u32,
        end: u32,
        unsupplied: f32,
    }

    #[derive(Clone, Copy, Debug)]
    pub struct SurfaceSample {
        pub albedo: Vec3,
        pub visibility: f32,
        pub normal: Vec3,
        pub sun_cosine: f32,
    }

    /// One of their rays, which our march has answered.
    #[derive(Clone, Copy, Debug)]
    pub struct MarchedRay {
        pub direction: Vec3,
        /// 0 for a miss.
        pub distance: f32,
        pub lands_on: SurfaceSample,
        /// The student's colour when this ray alone is answered.
        pub lit: Vec3,
        /// Among all the calls of its run.
        pub call: u32,
    }

    #[derive(Clone, Copy, Debug)]
    pub struct LightingRecord {
        pub pixel: IVec2,
        /// How many rays `main` cast, apart from those toward the sun or in the mirror direction.
        pub samples: u32,
        flags: u32,
        /// A bit for each of 16 parts of the hemisphere that one of them went into.
        pub sectors: u32,
        pub mean_cosine: f32,
        /// How far from the surface the first of them starts.
        pub origin_error: f32,
        pub surface: SurfaceSample,
        /// The student's colour when every ray misses.
        pub direct: Vec3,
        /// The student's `EvalDiffuse` times their `EvalDirectionalLight`.
        pub terms: Vec3,
        /// The student's colour when our march answers all of `rays`.
        pub lit: Vec3,
        pub our_bounce: Vec3,
        /// The first two samples and the last two.
        pub rays: [MarchedRay; 4],
    }

    #[derive(Clone, Copy, Debug)]
    pub struct MarchRecord {
        pub pixel: IVec2,
        flags: u32,
        /// Among all the calls of its run.
        pub call: u32,
        /// How often the march read the depth buffer.
        pub reads: u32,
        pub distance: f32,
        /// The next three are lengths along the ray.
        pub last_read: f32,
        pub stride: f32,
        pub first_far_behind: f32,
        /// How far the last read was behind the scene.
        pub gap: f32,
        /// How far its hit lies beside the ray, and in pixels, the farthest that a read did.
        pub off_ray: f32,
        pub stray: f32,
        /// The ray's direction times the normal where it stopped.
        pub facing: f32,
        pub light_there: f32,
        pub outcome: u32,
        /// The distance to our own march's hit, or 0 for a miss.
        pub true_distance: f32,
        /// What that hit adds to the bounce.
        pub true_light: f32,
    }
}

impl LightingRecord {
    /// The number of the sample in one of `rays`.
    pub fn sample_in(&self, slot: usize) -> u32 {
        slot as u32 + if slot < 2 { 0 } else { self.samples.saturating_sub(4) }
    }
}

/// Each flag is a method here, and a constant in the shader.
macro_rules! flags {
    ($($record:ty { $($name:ident = $bit:literal),+ })+) => {
        const FLAGS: &[(&str, u32)] = &[$($((stringify!($name), $bit)),+),+];
        $(impl $record {
            $(pub fn $name(&self) -> bool {
                self.flags & $bit != 0
            })+
        })+
    };
}

flags! {
    LightingRecord { is_surface = 1, has_nan = 2, repeats_its_ray = 4, casts_from_hits = 8, casts_mirror_ray = 16, casts_sun_ray = 32 }
    MarchRecord {
        is_surface = 1, is_hit = 2, hit_off_screen = 4, met_own_surface = 8, took_light = 16, kept_its_direction = 32,
        goes_inward = 64, hit_is_unset = 128, hit_is_uv = 256, runs_alone = 512
    }
}

pub struct Examiner {
    pub program: Program,
    /// What the uniforms hold that nobody has supplied.
    pub unsupplied: f32,
    name: String,
    shader: Shader,
}

impl Examiner {
    pub async fn new(gpu: &crate::gpu::Gpu, submission: &Submission) -> Result<Self> {
        let (program, name) = (submission.translate()?, submission.name.clone());
        let mut declarations = Declarations::default();
        declarations.structure::<Examination>().structure::<LightingRecord>().structure::<MarchRecord>();
        for (flag, bit) in FLAGS {
            declarations.constant(&flag.to_uppercase(), format!("{bit}u"));
        }
        let shader = compile(gpu, "homework/examine", &name, &format!("{}{declarations}", program.wgsl)).await?;
        Ok(Self { program, unsupplied: 0.0, name, shader })
    }

    /// Examines the surfaces at every `spacing`th pixel. `inputs` may differ from the renderer's in what no pass reads.
    pub async fn lighting(
        &self,
        renderer: &Renderer,
        inputs: &FrameInputs,
        spacing: u32,
    ) -> Result<Vec<LightingRecord>> {
        let records = self.run(renderer, inputs, "examine_lighting", "lighting_log", spacing).await?;
        Ok(records.into_iter().filter(LightingRecord::is_surface).collect())
    }

    pub async fn march(&self, renderer: &Renderer, spacing: u32) -> Result<Vec<MarchRecord>> {
        let records = self.run(renderer, renderer.inputs(), "examine_march", "march_log", spacing).await?;
        let mut records: Vec<_> = records.into_iter().filter(MarchRecord::is_surface).collect();
        // Where `main` casts no ray, the march lacks the bias that `main` gives it elsewhere.
        if 10 * records.iter().filter(|ray| !ray.runs_alone()).count() > records.len() {
            records.retain(|ray| !ray.runs_alone());
        }
        Ok(records)
    }

    async fn run<Record: ShaderSize + CreateFrom + 'static>(
        &self,
        renderer: &Renderer,
        inputs: &FrameInputs,
        entry: &'static str,
        log_name: &str,
        spacing: u32,
    ) -> Result<Vec<Record>> {
        let (gpu, picture) = (renderer.gpu(), renderer.inputs().size);
        let (columns, rows) = (picture.width / spacing, picture.height / spacing);
        let log = gpu.storage(log_name, Record::SHADER_SIZE.get() * u64::from(columns * rows));
        let faults = gpu.storage("faults", ShaderFaults::SHADER_SIZE.get());
        for first in (0..columns * rows).step_by(BATCH as usize) {
            let examination = Examination {
                spacing,
                columns,
                first,
                end: (first + BATCH).min(columns * rows),
                unsupplied: self.unsupplied,
            };
            let own = [
                ("examination", gpu.uniform(&examination).into()),
                (log_name, (&log).into()),
                ("faults", (&faults).into()),
            ];
            let mut commands = renderer.commands_apart(inputs, &[]);
            commands.dispatch(&self.shader.kernel(entry, &[]), [BATCH], &own);
            commands.submit();
            gpu.flush().await?;
        }
        Readback::of_buffers(renderer.commands(), &[&faults], decode::<ShaderFaults>)
            .fetch(gpu)
            .await?
            .check(&self.name)?;
        Readback::of_buffers(renderer.commands(), &[&log], decode).fetch(gpu).await
    }
}
