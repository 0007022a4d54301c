//! Records one pixel's shadow test, and judges it by real shadow rays.

use glam::IVec2;
use strum::VariantArray;

use super::lamps::LampShadow;
use super::traced::SHADOW_RAYS;
use crate::render::core::probe::Probe;
use crate::render::prelude::*;
use crate::settings::ShadowFilter;
use crate::trace::{Moments, ShadowTest, ShadowTruth, ShadowVerdict, Tap};

const SLICE_TEXELS: usize = 96;
/// The widest PCF kernel's.
const MAX_TAPS: u64 = 256;

gpu_struct! {
    /// A surface as the map is asked about it, with its biases.
    struct Receiver {
        texel: Vec2,
        depth: f32,
        /// How much deeper it lies one texel along.
        slope: Vec2,
    }

    struct Penumbra {
        search_radius: f32,
        blocker_depth: f32,
        radius: f32,
        moments: Vec2,
    }

    struct ShadowRecord {
        receiver: Receiver,
        /// The surface's place in the map, with no bias.
        surface: Vec3,
        surface_slope: Vec2,
        penumbra: Penumbra,
        is_tested: u32,
        /// What shading uses, and what this one map's taps give.
        visibility: f32,
        map_visibility: f32,
        texel_width: f32,
        /// The length that a depth of 1 stands for.
        depth_span: f32,
        /// Counted from 1. 0 if there is only one map.
        cascade: u32,
        taps: u32,
        /// A line of the map's depths through the receiver.
        slice_step: Vec2,
        slice: [f32; SLICE_TEXELS],
        true_visibility: f32,
        blocker_distance: f32,
        blocker: u32,
        verdict: u32,
    }

    struct TapRecord as Tap {
        texel: IVec2,
        stored: f32,
        /// How far the receiver lies behind what is stored. Above 0, it is in shadow.
        gap: f32,
        weight: f32,
    }
}

pub(super) fn declare(declarations: &mut Declarations) {
    declarations
        .structure::<ShadowRecord>()
        .structure::<TapRecord>()
        .variants("SHADOW_VERDICT", <ShadowVerdict as strum::VariantNames>::VARIANTS)
        .constant("SLICE_TEXELS", SLICE_TEXELS);
}

/// A lamp's map has no soft filter. A distance field has no map, so PCSS is tested, to hold beside it.
fn tested_filter(inputs: &FrameInputs) -> ShadowFilter {
    match (inputs.settings.shadow_filter, inputs.chosen_lamp()) {
        (ShadowFilter::Pcss | ShadowFilter::Vssm | ShadowFilter::Sdf, Some(_)) => ShadowFilter::Pcf,
        (ShadowFilter::Sdf, None) => ShadowFilter::Pcss,
        (filter, _) => filter,
    }
}

/// None if the map is not asked: over the background, out of the light's reach, or with the pass off.
pub fn shadow_test(mut commands: Commands, inputs: &FrameInputs, pixel: Pixel) -> Readback<Option<ShadowTest>> {
    let gpu = commands.gpu;
    let inputs = inputs.clone();
    let size = ShadowRecord::SHADER_SIZE.get();
    let (test, taps) =
        (gpu.storage("shadow test", size), gpu.storage("tap log", MAX_TAPS * TapRecord::SHADER_SIZE.get()));
    let own = [Probe::of(pixel).bind(gpu), ("test", (&test).into()), ("tap_log", (&taps).into())];
    let overrides = [("SHADOW_FILTER", tested_filter(&inputs) as u32), ("RECORDING", 1)];
    let module = if inputs.chosen_lamp().is_some() { "lights/lamps/probe" } else { "lights/sun/probe" };
    commands.dispatch(&gpu.kernel(module, "record_test", &overrides), [1], &own);
    if inputs.tracing.is_ready() {
        commands.dispatch(&gpu.kernel("lights/shadow_test", "cast_test_rays", &[]), [SHADOW_RAYS], &own);
        commands.dispatch(&gpu.kernel(module, "judge_test", &[]), [1], &own);
    }
    Readback::of_buffers(commands, &[&test, &taps], move |bytes| {
        let (record, taps) = (decode::<ShadowRecord>(bytes), decode::<Vec<TapRecord>>(&bytes[size as usize..]));
        (record.is_tested != 0).then(|| record.interpret(&inputs, &taps[..record.taps as usize]))
    })
}

impl ShadowRecord {
    fn interpret(&self, inputs: &FrameInputs, taps: &[TapRecord]) -> ShadowTest {
        let texel_width = self.texel_width;
        let span = self.depth_span;
        let lamp = inputs.chosen_lamp();
        let is_soft = inputs.lamp_shadows().into_iter().any(|it| Some(it) == lamp.map(|lamp| (lamp, LampShadow::Soft)));
        let filter = tested_filter(inputs);
        let (total, found) =
            (taps.iter().map(|tap| tap.weight).sum::<f32>().max(1e-30), |value: f32| (value > 0.0).then_some(value));
        let tap = |&TapRecord { texel, stored, gap, weight }: &TapRecord| Tap {
            texel,
            stored_depth: stored * span,
            compared_depth: (stored + gap) * span,
            lit: gap <= 0.0,
            weight: weight / total,
        };
        let Penumbra { search_radius, blocker_depth, radius, moments } = self.penumbra;
        let blocker = inputs.tracing.name_of(self.blocker).map(|name| (name, self.blocker_distance));
        ShadowTest {
            filter: filter.into(),
            visibility: self.visibility,
            map_visibility: self.map_visibility,
            cascade: (self.cascade > 0).then_some(self.cascade),
            lamp,
            is_soft,
            surface_texel: self.surface.truncate(),
            surface_depth: self.surface.z * span,
            slope: self.surface_slope * span,
            texel: self.receiver.texel,
            depth: self.receiver.depth * span,
            texel_width,
            taps: taps.iter().map(tap).collect(),
            search_radius: found(search_radius),
            blocker_depth: found(blocker_depth * span),
            filter_radius: found(radius),
            moments: (filter == ShadowFilter::Vssm)
                .then_some(Moments { mean: moments.x * span, variance: moments.y * span * span }),
            slice: self.slice.map(|depth| depth * span).into(),
            slice_step: self.slice_step,
            truth: inputs.tracing.is_ready().then_some(ShadowTruth { visibility: self.true_visibility, blocker }),
            verdict: inputs.tracing.is_ready().then(|| ShadowVerdict::VARIANTS[self.verdict as usize]),
        }
    }
}
