//! Cascaded shadow maps (Engel 2006): a map for each slice of the view's depth, so that near shadows get fine texels
//! however far the scene reaches. They lie two to a row in one texture.

use glam::{DVec3, Mat4};

use super::frustum::{ShadowFrustum, corners_in_sight};
use crate::render::prelude::*;
use crate::scene::{Bounds, Camera};

pub const MAX_CASCADES: usize = 4;
/// The share of a slice's depth, at its far end, that is blended with the next.
pub const BLEND: f32 = 0.1;
/// One map is too coarse once it is this many times as wide as the camera is far from what it sees.
const TOO_WIDE: f64 = 6.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Cascades {
    /// The finest first. Their texels count from the corner of the whole texture.
    pub frusta: Vec<ShadowFrustum>,
    /// The side of one map, in texels.
    pub side: u32,
}

impl Cascades {
    pub fn of(inputs: &FrameInputs) -> Self {
        let (frusta, side) = Self::with_ends(inputs);
        Self { frusta: frusta.into_iter().map(|(frustum, _)| frustum).collect(), side }
    }

    /// Each with the depth at which its slice ends.
    pub(super) fn with_ends(inputs: &FrameInputs) -> (Vec<(ShadowFrustum, f32)>, u32) {
        let settings = &inputs.settings;
        let single = ShadowFrustum::single(inputs);
        let distance = inputs.viewing_distance();
        let width = f64::from(single.texel_width) * f64::from(settings.shadow_resolution);
        let automatic = if distance.is_some_and(|distance| width > TOO_WIDE * distance) { MAX_CASCADES } else { 1 };
        let count = settings.shadow_cascades.map_or(automatic, |count| count as usize);
        if count == 1 || !settings.shadow_fit {
            return (vec![(single, f32::MAX)], settings.shadow_resolution);
        }
        let (scene, camera) = (&inputs.scene.data, Camera::of(settings));
        let (eye, forward) = (scene.local_from_world(camera.position), camera.lens().forward.as_vec3());
        let depths = corners_in_sight(inputs, None).into_iter().map(|corner| (corner - eye).dot(forward));
        let far = depths.fold(1e-6 * scene.size() as f32, f32::max).log2().ceil().exp2();
        let first = (distance.unwrap_or(f64::MAX) as f32).min(far / count as f32);
        // The first slice ends at what the camera looks at. Those near it, where most pixels are, grow slowly.
        let end = |index: usize| first * (far / first).powf((index as f32 / (count - 1) as f32).powf(1.8));
        let side = settings.shadow_resolution.min(4096);
        let cascade = |index: usize| {
            let start = index.checked_sub(1).map_or(0.0, |before| (1.0 - BLEND) * end(before));
            let frustum = ShadowFrustum::around_slice(inputs, [start, end(index)], side);
            let shift = Mat4::from_translation(Vec3::from((corner(index, side), 0.0)));
            let frustum = ShadowFrustum { map_from_world: shift * frustum.map_from_world, ..frustum };
            (frustum, if index + 1 == count { f32::MAX } else { end(index) })
        };
        ((0..count).map(cascade).collect(), side)
    }

    /// The corners of the finest map's box, in world space. The first four are nearest to the sun.
    pub fn finest_corners(inputs: &FrameInputs) -> [DVec3; 8] {
        let Self { frusta, side } = Self::of(inputs);
        let (corners, world_from_map) = (
            Bounds { min: Vec3::ZERO, max: Vec2::splat(side as f32).extend(1.0) }.corners(),
            frusta[0].map_from_world.as_dmat4().inverse(),
        );
        corners.map(|corner| inputs.scene.data.origin + world_from_map.transform_point3(corner.as_dvec3()))
    }

    pub fn texture_side(&self) -> u32 {
        self.side * self.frusta.len().min(2) as u32
    }
}

pub(super) fn corner(index: usize, side: u32) -> Vec2 {
    Vec2::new((index % 2) as f32, (index / 2) as f32) * side as f32
}
