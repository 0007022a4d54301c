//! The lamps as the shaders get them, and which of them have a place in the atlas of shadow maps.

use glam::{DVec3, IVec2};

use crate::render::prelude::*;
use crate::scene::{Lamp, MAX_CORNERS};
use crate::settings::LampKind;

pub const MAX_SHADOWS: usize = 8;
/// At four bytes a pixel each, the most that fit WebGPU's largest storage binding.
pub const MAX_SOFT_SHADOWS: usize = 4;
/// A wider spot gets a whole cube, in degrees from its axis.
const MAX_SINGLE_FACE_ANGLE: f64 = 55.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LampShadow {
    None,
    Hard,
    Soft,
    /// From real rays, which all such lamps share.
    Traced,
}

gpu_struct! {
    /// Where a shadow map is drawn from.
    #[derive(Clone, Copy)]
    pub struct LampView {
        pub position: Vec3,
        /// 0 if it has no map.
        pub faces: u32,
        right: Vec3,
        tan_half_angle: f32,
        up: Vec3,
        /// A distance beyond everything in the scene.
        far: f32,
        forward: Vec3,
        /// The corner of the lamp's block in the atlas, in texels.
        pub corner: IVec2,
    }

    pub struct GpuLamp as Lamp {
        pub view: LampView,
        position: Vec3,
        kind: u32,
        /// Times its intensity and the lamps' strength.
        colour: Vec3,
        /// 0 without a range.
        inverse_range: f32,
        /// From the cosine of the angle to its axis, to 0 at the cone's edge and 1 where it starts to fade.
        cone_scale: f32,
        cone_offset: f32,
        area: f32,
        is_two_sided: u32,
        number: u32,
        /// The lamp's slot among the soft shadows, or below 0 if it has none.
        pub soft_slot: i32,
        corner_count: u32,
        corners: [Vec2; MAX_CORNERS],
    }
}

pub fn face_side(settings: &Settings) -> u32 {
    (settings.shadow_resolution / 4).clamp(16, 1024)
}

/// The size of one lamp's faces together.
pub fn block_size(settings: &Settings) -> Size {
    Size::new(3 * face_side(settings), 2 * face_side(settings))
}

pub fn near(inputs: &FrameInputs) -> f64 {
    1e-4 * inputs.scene.data.subject_size()
}

impl FrameInputs {
    /// Each lamp that gives light, by its number. Those that give the view the most light have shadow maps.
    pub fn lamp_shadows(&self) -> Vec<(usize, LampShadow)> {
        let lamps: Vec<_> =
            self.scene.data.lit_lamps(&self.settings).map(|(number, it)| (number, it.is_area())).collect();
        if !self.settings.passes_shadow {
            return lamps.iter().map(|&(number, _)| (number, LampShadow::None)).collect();
        }
        let all_fit = lamps.len() <= MAX_SHADOWS && lamps.iter().filter(|it| it.1).count() <= MAX_SOFT_SHADOWS;
        let mut shadows: Vec<_> = lamps.iter().map(|&(number, _)| (number, LampShadow::Traced)).collect();
        let (mut maps, mut soft) = (0, 0);
        for index in if all_fit { (0..lamps.len()).collect() } else { self.lamp_order() } {
            let is_area = lamps[index].1;
            if maps < MAX_SHADOWS && !(is_area && soft == MAX_SOFT_SHADOWS) {
                shadows[index].1 = if is_area { LampShadow::Soft } else { LampShadow::Hard };
                maps += 1;
                soft += usize::from(is_area);
            }
        }
        shadows
    }

    fn lamp_order(&self) -> Vec<usize> {
        let mut last = self.scene.lamp_order.lock();
        last.take_if(|(asked, _)| *asked != self.settings);
        last.get_or_insert_with(|| (self.settings.clone(), self.scene.data.lamps_by_light_in_view(&self.settings)))
            .1
            .clone()
    }
}

/// The view from one point of a lamp.
pub fn view_of(inputs: &FrameInputs, lamp: &Lamp, point: DVec3) -> LampView {
    let (scene, lens) = (&inputs.scene.data, lamp.lens());
    let (faces, half_angle, lift) = match lamp.kind {
        LampKind::Spot if lamp.cone[1] <= MAX_SINGLE_FACE_ANGLE => (1, lamp.cone[1], 0.0),
        // It stands clear of a ceiling that it is set into.
        LampKind::Area if !lamp.two_sided => (5, 45.0, near(inputs)),
        _ => (6, 45.0, 0.0),
    };
    let (position, extent) =
        (scene.local_from_world(point + lift * lens.forward), scene.extent_under(&inputs.settings));
    LampView {
        position,
        faces,
        right: lens.right.as_vec3(),
        tan_half_angle: half_angle.to_radians().tan() as f32,
        up: lens.up.as_vec3(),
        far: 2.0 * (position.distance(extent.centre()) + extent.diagonal()),
        forward: lens.forward.as_vec3(),
        corner: IVec2::ZERO,
    }
}

/// The blocks lie two to a row.
pub fn gpu_lamps(inputs: &FrameInputs) -> Vec<GpuLamp> {
    let (scene, settings) = (&inputs.scene.data, &inputs.settings);
    let block = block_size(settings).as_vec2().as_ivec2();
    let mut blocks = 0..;
    let mut soft_slots = 0..;
    let lamps = scene.lit_lamps(settings).zip(inputs.lamp_shadows()).map(|((number, lamp), (_, shadow))| {
        let view = view_of(inputs, &lamp, lamp.position);
        let [inner, outer] = lamp.cone.map(|angle| angle.to_radians().cos());
        let cone_scale = if lamp.kind == LampKind::Spot { (inner - outer).max(1e-6).recip() } else { 0.0 };
        GpuLamp {
            view: match matches!(shadow, LampShadow::Hard | LampShadow::Soft).then(|| blocks.next()).flatten() {
                Some(place) => LampView { corner: IVec2::new(place % 2, place / 2) * block, ..view },
                None => LampView { faces: 0, ..view },
            },
            position: scene.local_from_world(lamp.position),
            kind: lamp.kind as u32,
            colour: (lamp.colour * (lamp.intensity * scene.lamp_strength(settings)).min(1e18)).as_vec3(),
            inverse_range: lamp.range.filter(|_| !lamp.is_area()).map_or(0.0, |range| range.recip() as f32),
            cone_scale: cone_scale as f32,
            cone_offset: if lamp.kind == LampKind::Spot { (-outer * cone_scale) as f32 } else { 1.0 },
            area: lamp.area() as f32,
            is_two_sided: lamp.two_sided.into(),
            number: number as u32,
            soft_slot: (shadow == LampShadow::Soft).then(|| soft_slots.next()).flatten().unwrap_or(-1),
            corner_count: lamp.outline.len() as u32,
            corners: std::array::from_fn(|index| lamp.outline.get(index).map_or(Vec2::ZERO, |it| it.as_vec2())),
        }
    });
    lamps.collect()
}
