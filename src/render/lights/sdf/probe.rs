//! Records one pixel's sphere trace, and a cut through the field along it.

use crate::render::core::probe::Probe;
use crate::render::prelude::*;
use crate::trace::{FieldCut, Sphere, SphereTrace};

const MODULE: &str = "lights/sdf/probe";
const MAX_SPHERES: u64 = 128;

gpu_struct! {
    /// [`SphereTrace`] explains the fields.
    struct SphereTraceRecord {
        origin: Vec3,
        visibility: f32,
        direction: Vec3,
        safe_tangent: f32,
        /// The cut's second axis.
        down: Vec3,
        sun_tangent: f32,
        cut_start: f32,
        cut_length: f32,
        spheres: u32,
        narrowest: u32,
        is_to_rim: u32,
    }
}

pub(super) fn declare(declarations: &mut Declarations) {
    declarations
        .structure::<SphereTraceRecord>()
        .constant("MAX_SPHERES", format!("{MAX_SPHERES}u"))
        .constant("CUT_SIZE", format!("vec2u({}, {})", FieldCut::SIZE.width, FieldCut::SIZE.height));
}

/// Gives None unless the field gives the chosen light's shadow. The answer is None where nothing is traced: over the
/// background, outside the field, or on a surface that faces away.
pub fn sphere_trace(
    mut commands: Commands,
    inputs: &FrameInputs,
    pixel: Pixel,
) -> Option<Readback<Option<SphereTrace>>> {
    if !inputs.traces_spheres() {
        return None;
    }
    let (gpu, scene) = (commands.gpu, inputs.scene.clone());
    let sizes = [SphereTraceRecord::SHADER_SIZE.get(), 8 * MAX_SPHERES, 4 * u64::from(FieldCut::SIZE.area())];
    let [record, log, cut] = sizes.map(|size| gpu.storage("sphere trace", size));
    let buffers = [("traced", &record), ("sphere_log", &log), ("field_cut", &cut)].map(|(name, it)| (name, it.into()));
    let own = [&buffers[..], &[Probe::of(pixel).bind(gpu)]].concat();
    commands.dispatch(&gpu.kernel(MODULE, "record_spheres", &[("RECORDING", 1)]), [1], &own);
    commands.dispatch(&gpu.kernel(MODULE, "cut_field", &[]), [FieldCut::SIZE.width, FieldCut::SIZE.height], &own);
    Some(Readback::of_buffers(commands, &[&record, &log, &cut], move |bytes| {
        let record: SphereTraceRecord = decode(bytes);
        let (log, cut) = bytes[sizes[0] as usize..].split_at(sizes[1] as usize);
        let sphere = |logged: &Vec2| Sphere { distance: logged.x, radius: logged.y };
        (record.spheres > 0).then(|| SphereTrace {
            origin: scene.data.world_from_local(record.origin),
            direction: record.direction,
            is_to_rim: record.is_to_rim != 0,
            spheres: decode::<Vec<Vec2>>(log)[..record.spheres as usize].iter().map(sphere).collect(),
            narrowest: record.narrowest as usize,
            safe_angle: record.safe_tangent.atan().to_degrees(),
            sun_radius: record.sun_tangent.atan().to_degrees(),
            visibility: record.visibility,
            cut: FieldCut { start: record.cut_start, length: record.cut_length, distances: decode(cut) },
        })
    }))
}
