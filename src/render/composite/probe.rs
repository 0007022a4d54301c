//! Records one pixel of the final picture, term by term, and its BRDF, lobe by lobe.

use strum::{EnumCount, VariantNames};

use crate::render::core::probe::Probe;
use crate::render::prelude::*;
use crate::settings::Term;
use crate::trace::{BrdfPoint, Lobe, PixelSum};

const CURVE_POINTS: usize = 192;

gpu_struct! {
    /// [`PixelSum`] explains the fields.
    struct SumRecord {
        terms: [Vec3; Term::COUNT],
        has_live_direct: u32,
rays_mean: Vec3,
sun_brdf: [Vec3; 2],
sky_tints: [Vec3; 2],
        material: u32,
        roughness: f32,
        metalness: f32,
        depth: f32,
        fog_factor: f32,
        eye_angle: f32,
        fog: [Vec2; CURVE_POINTS],
    }

    struct BrdfRecord {
        angle: f32,
        values: [f32; Lobe::COUNT],
        /// What this point's samples add.
        albedos: [f32; Lobe::COUNT],
    }
}

pub(super) fn declare(declarations: &mut Declarations) {
    declarations
        .structure::<SumRecord>()
        .structure::<BrdfRecord>()
        .variants("LOBE", Lobe::VARIANTS)
        .constant("CURVE_POINTS", format!("{CURVE_POINTS}u"));
}

/// The terms of a pixel's light, or None over the background.
pub fn sum(mut commands: Commands, inputs: &FrameInputs, pixel: Pixel, rays: u32) -> Readback<Option<PixelSum>> {
    let (gpu, size) = (commands.gpu, SumRecord::SHADER_SIZE.get());
    let (sum, brdf) =
        (gpu.storage("sum", size), gpu.storage("BRDF", CURVE_POINTS as u64 * BrdfRecord::SHADER_SIZE.get()));
    let own = [Probe::of(pixel).bind(gpu), ("sum", (&sum).into()), ("brdf_points", (&brdf).into())];
    for entry in ["record_ambient", "record_direct", "record_rest"] {
        commands.dispatch(&gpu.kernel("composite/probe", entry, &super::overrides(&inputs.settings)), [1], &own);
    }
    commands.dispatch(&gpu.kernel("composite/brdf_probe", "main", &[]), [1], &own);
    Readback::of_buffers(commands, &[&sum, &brdf], move |bytes| {
        let record: SumRecord = decode(bytes);
        let SumRecord { terms, material, roughness, metalness, depth, fog_factor, eye_angle, fog, .. } = record;
        let points: Vec<BrdfRecord> = decode(&bytes[size as usize..]);
        (depth > 0.0).then(|| PixelSum {
            terms,
            has_live_direct: record.has_live_direct != 0,
            rays_mean: record.rays_mean,
            rays,
            sun_brdf: record.sun_brdf,
            sky_tints: record.sky_tints,
            material,
            roughness,
            metalness,
            depth,
            fog_factor,
            eye_angle,
            brdf: points.iter().map(|&BrdfRecord { angle, values, .. }| BrdfPoint { angle, values }).collect(),
            albedos: std::array::from_fn(|lobe| points.iter().map(|point| point.albedos[lobe]).sum()),
            fog: fog.into(),
        })
    })
}
