//! The shadow map's orthographic frustum: the box that it covers.

use glam::{DVec3, Mat3, Mat4, vec3};

use crate::render::prelude::*;
use crate::scene::{Bounds, Camera, Lens};
use crate::settings::ShadowFilter;

const MARGIN: f32 = 1.02;
/// How many times the box may be halved.
const CLOSEST_FIT: f32 = 8.0;
/// The map stays upright unless turning it takes this much off its stairs, in texels.
const MIN_SMOOTHING: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShadowFrustum {
    /// Maps a point to x and y in texels, and to z from 0 to 1 away from the sun.
    pub map_from_world: Mat4,
    pub texel_width: f32,
    pub depth_span: f32,
}

impl ShadowFrustum {
    /// It reaches through the whole scene, since anything may cast a shadow. Across, it covers what the camera can see.
    /// It shrinks by halves and moves by whole texels, so that shadows do not shimmer as the camera moves.
    pub fn single(inputs: &FrameInputs) -> Self {
        let (settings, extent) = (&inputs.settings, inputs.scene.data.caster_extent(&inputs.settings));
        let sun_from_world = sun_from_world(settings);
        let around = |points: &[Vec3]| Bounds::around(points.iter().map(|&point| sun_from_world * point));
        let whole = Bounds::or_unit(around(&extent.corners()));
        // A flat scene has no depth from straight above, and no width from the side.
        let span = (MARGIN * (whole.max - whole.min)).max(Vec3::splat(0.05 * extent.diagonal()));
        let resolution = settings.shadow_resolution as f32;
        let mut width = span.truncate().max_element();
        let mut centre = whole.centre();

        if let Some(seen) = around(&corners_in_sight(inputs, None)).filter(|_| settings.shadow_fit) {
            let penumbra = span.z * tan_radius(settings);
            let needed = 1.2 * (seen.max - seen.min).truncate().max_element() + 2.0 * penumbra;
            let halvings = (width / needed).log2().floor().clamp(0.0, CLOSEST_FIT);
            width /= halvings.exp2();
            // Long strides also spare most moves a new map.
            let stride = width / resolution * (resolution / 8.0).floor();
            let shift = ((seen.centre() - centre).truncate() / stride).round() * stride;
            centre += if halvings > 0.0 { shift } else { Vec2::ZERO }.extend(0.0);
        }
        Self::new(sun_from_world, centre, vec3(width, width, span.z), resolution)
    }

    /// For a cascade: around what the camera sees between two depths, and only as deep as what lies over or under that.
    pub(super) fn around_slice(inputs: &FrameInputs, depths: [f32; 2], side: u32) -> Self {
        let (settings, extent) = (&inputs.settings, inputs.scene.data.caster_extent(&inputs.settings));
        let (sun_from_world, resolution) = (sun_from_world(settings), side as f32);
        let around = |points: &[Vec3]| Bounds::around(points.iter().map(|&point| sun_from_world * point));
        let whole = Bounds::or_unit(around(&extent.corners()));
        let seen = around(&corners_in_sight(inputs, Some(depths))).unwrap_or(whole);
        let height = (seen.max.z - whole.min.z).min(inputs.scene.data.subject.diagonal());
        let needed = 1.1 * (seen.max - seen.min).truncate().max_element() + 2.0 * height * tan_radius(settings);
        let width = ((4.0 * needed.max(1e-3 * depths[1]).log2()).ceil() / 4.0).exp2();
        let stride = width / resolution * (resolution / 32.0).ceil();
        let middle = (seen.centre().truncate() / stride).round() * stride;

        let column =
            Bounds { min: (middle - width / 2.0).extend(whole.min.z), max: (middle + width / 2.0).extend(whole.max.z) };
        let column = column.corners().map(|corner| sun_from_world.transpose() * corner);
        let within = around(&shared_corners(column, extent.padded(1e-3 * width).corners())).unwrap_or(whole);
        let depth_span = MARGIN * (within.max.z - within.min.z).max(0.05 * width);
        Self::new(sun_from_world, middle.extend(within.centre().z), vec3(width, width, depth_span), resolution)
    }

    fn new(sun_from_world: Mat3, centre: Vec3, size: Vec3, resolution: f32) -> Self {
        let texel_width = size.x / resolution;
        let map_from_sun = Mat4::from_translation(0.5 * vec3(resolution, resolution, 1.0))
            * Mat4::from_scale(vec3(texel_width, texel_width, size.z).recip())
            * Mat4::from_translation(-centre);
        Self { map_from_world: map_from_sun * Mat4::from_mat3(sun_from_world), texel_width, depth_span: size.z }
    }
}

fn sun_from_world(settings: &Settings) -> Mat3 {
    let lens = Lens::along(settings.light_direction);
    let upright = Mat3::from_cols(lens.right.as_vec3(), -lens.up.as_vec3(), lens.forward.as_vec3()).transpose();
    let turned = (1..30).map(|step| Mat3::from_rotation_z((3.0 * step as f32).to_radians()) * upright);
    let smoothest = turned.min_by(|a, b| stair_stepping(a).total_cmp(&stair_stepping(b)));
    let helps = |turned: &Mat3| stair_stepping(turned) + MIN_SMOOTHING < stair_stepping(&upright);
    smoothest.filter(|turned| settings.shadow_filter == ShadowFilter::Pcf && helps(turned)).unwrap_or(upright)
}

/// Most edges of a building run along the world's axes. One that runs almost along a row or a diagonal of the texels
/// has long stairs, which PCF cannot smooth. This is about the height of the worst that it leaves, in texels.
fn stair_stepping(map_from_world: &Mat3) -> f32 {
    const LATTICE: [[f32; 2]; 8] =
        [[1.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, -1.0], [2.0, 1.0], [2.0, -1.0], [1.0, 2.0], [1.0, -2.0]];
    let edges = Vec3::AXES.into_iter().filter_map(|axis| (*map_from_world * axis).truncate().try_normalize());
    let stairs = |edge: Vec2| {
        LATTICE.map(Vec2::from).map(|across| {
            let stairs_per_texel = across.dot(edge).abs();
            if stairs_per_texel < 1e-4 {
                0.0
            } else {
                (1.0 - 2.0 * stairs_per_texel).max(0.0).powi(2) / across.length()
            }
        })
    };
    edges.flat_map(stairs).fold(0.0, f32::max)
}

/// The tangent of the sun's angular radius.
pub(super) fn tan_radius(settings: &Settings) -> f32 {
    (settings.light_angle.to_radians() / 2.0).tan() as f32
}

/// The corners of what the camera's frustum, or a slice of it, shares with the scene's bounds.
pub(super) fn corners_in_sight(inputs: &FrameInputs, depths: Option<[f32; 2]>) -> Vec<Vec3> {
    let (camera, extent) = (Camera::of(&inputs.settings), inputs.scene.data.caster_extent(&inputs.settings));
    let (eye, aspect) = (inputs.scene.data.local_from_world(camera.position), inputs.size.as_vec2().as_dvec2());
    let [near, far] = depths.unwrap_or([0.0, eye.distance(extent.centre()) + extent.diagonal()]);
    let bounds = extent.padded(1e-3 * extent.diagonal().min(far));
    let half = (0.5 * aspect / aspect.y).as_vec2();
    let slice =
        Bounds { min: (-half).extend(near.max(1e-3 * far.min(inputs.size_in_sight() as f32))), max: half.extend(far) };
    let frustum = slice.corners().map(|corner| eye + corner.z * camera.ray(corner.truncate().as_dvec2()).as_vec3());
    shared_corners(frustum, bounds.corners())
}

/// Of two convex solids whose corners come as those of [`Bounds`] do: each one's edges, cut by the other's sides.
fn shared_corners(a: [Vec3; 8], b: [Vec3; 8]) -> Vec<Vec3> {
    let sides = |corners: [Vec3; 8]| {
        let (corners, faces) =
            (corners.map(|it| it.as_dvec3()), [[4, 6, 0], [5, 7, 1], [4, 5, 0], [6, 7, 2], [0, 1, 2], [4, 5, 6]]);
        faces.map(|face| {
            let [a, b, c] = face.map(|corner| corners[corner]);
            let normal = (b - a).cross(c - a).normalize_or_zero();
            let inward = normal * normal.dot(corners.iter().sum::<DVec3>() / 8.0 - a).signum();
            inward.extend(-inward.dot(a)).as_vec4()
        })
    };
    let cut = |(corners, sides): ([Vec3; 8], [Vec4; 6])| {
        Bounds::EDGES.into_iter().filter_map(move |ends| clipped(ends.map(|end| corners[end]), &sides))
    };
    [(a, sides(b)), (b, sides(a))].into_iter().flat_map(cut).flatten().collect()
}

/// The part of a line that is on the inner side of every plane.
fn clipped(ends: [Vec3; 2], planes: &[Vec4]) -> Option<[Vec3; 2]> {
    planes.iter().try_fold(ends, |[from, to], plane| {
        let [a, b] = [from, to].map(|end| plane.dot(end.extend(1.0)));
        let cut = from.lerp(to, a / (a - b));
        (a.max(b) >= 0.0).then_some([if a < 0.0 { cut } else { from }, if b < 0.0 { cut } else { to }])
    })
}
