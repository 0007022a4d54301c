//! A floor and a wall, both wholly in sight, and the light on them as maths gives it.

use std::f32::consts::PI;

use glam::{Affine2, DVec3, Vec3, vec3};
use image::{Rgb32FImage, RgbaImage};

use crate::scene::builtin::builder::SceneBuilder;
use crate::scene::{Camera, Sampler, Scene, Sun, Texture};
use crate::settings::Size;

pub const SIZE: Size = Size::new(96, 72);

const FLOOR: Vec3 = Vec3::splat(0.5);
const WALL: Vec3 = vec3(0.9, 0.6, 0.3);
const EYE: Vec3 = vec3(0.0, 2.0, 4.0);
const TARGET: Vec3 = vec3(0.0, 0.8, 0.0);
const FOV: f32 = 50.0;
const TO_SUN: Vec3 = vec3(0.0, 0.6, 0.8);
const IRRADIANCE: f32 = 2.0;

/// What a pixel shows.
#[derive(Clone, Copy)]
pub struct Point {
    pub position: Vec3,
    pub normal: Vec3,
    pub depth: f32,
}

pub fn scene() -> Scene {
    let mut builder = SceneBuilder::default();
    builder.panel("floor", FLOOR, Vec3::ZERO, Vec3::Z, Vec3::X * 2.0);
    builder.panel("wall", WALL, vec3(0.0, 1.0, -1.0), Vec3::X * 2.0, Vec3::Y);
    let camera = Camera::new(EYE.into(), TARGET.into(), FOV.into());
    builder.finish(
        camera,
        Sun { direction: (-TO_SUN).into(), irradiance: DVec3::splat(IRRADIANCE.into()) },
        DVec3::ZERO,
    )
}

/// With a texture of black and white texels, far too fine to see.
pub fn chequered_scene() -> Scene {
    let mut scene = scene();
    let texel = |x: u32, y: u32| [0, 1, 2, 3].map(|part| if part == 3 || (x + y) % 2 == 1 { 255 } else { 0 }).into();
    scene.images.push(RgbaImage::from_fn(512, 512, texel));
    let texture = Texture { image: 0, sampler: Sampler::default(), uv_set: 1, transform: Affine2::IDENTITY };
    scene.materials.iter_mut().for_each(|material| material.base_colour_texture = Some(texture));
    scene
}

pub fn white_scene() -> Scene {
    let mut scene = scene();
    scene.materials.iter_mut().for_each(|material| material.base_colour = glam::Vec4::ONE);
    scene
}

/// The background is 0.
pub fn picture(formula: fn(Point) -> Vec3) -> Rgb32FImage {
    let forward = forward();
    let focal_length = 0.5 * SIZE.height as f32 / (0.5 * FOV).to_radians().tan();
    Rgb32FImage::from_fn(SIZE.width, SIZE.height, |x, y| {
        let [across, down] = [(x, SIZE.width), (y, SIZE.height)].map(|(at, side)| at as f32 + 0.5 - 0.5 * side as f32);
        let way = forward + (across * Vec3::X - down * Vec3::X.cross(forward)) / focal_length;
        seen_along(way).map_or(Vec3::ZERO, formula).to_array().into()
    })
}

fn forward() -> Vec3 {
    (TARGET - EYE).normalize()
}

/// The surface that the eye sees in a direction, which is scaled to a depth of 1.
fn seen_along(way: Vec3) -> Option<Point> {
    let hits = [(Vec3::Y, -EYE.y / way.y), (Vec3::Z, (-1.0 - EYE.z) / way.z)];
    let mut points = hits.into_iter().map(|(normal, depth)| Point { position: EYE + depth * way, normal, depth });
    points.find(|point| (point.position - Vec3::Y).abs().cmple(vec3(2.0, 1.0, 1.0) + 1e-5).all())
}

impl Point {
    pub fn is_on_floor(self) -> bool {
        self.normal == Vec3::Y
    }

    pub fn albedo(self) -> Vec3 {
        if self.is_on_floor() { FLOOR } else { WALL }
    }

    pub fn direct(self) -> Vec3 {
        self.albedo() / PI * IRRADIANCE * self.normal.dot(TO_SUN)
    }

    /// Burley's diffuse lobe, at a roughness of 1.
    pub fn rough_disney_diffuse(self) -> Vec3 {
        let to_eye = (EYE - self.position).normalize();
        let at_a_graze = 0.5 + 2.0 * (to_eye + TO_SUN).normalize().dot(TO_SUN).powi(2);
        let factor = |way: Vec3| 1.0 + (at_a_graze - 1.0) * (1.0 - self.normal.dot(way)).powi(5);
        self.direct() * factor(TO_SUN) * factor(to_eye)
    }

    /// From a point lamp of intensity 1, a unit over the floor's middle.
    pub fn under_a_bulb(self) -> Vec3 {
        let (toward, distance) = (Vec3::Y - self.position).normalize_and_length();
        self.albedo() / PI * self.normal.dot(toward) / (distance * distance)
    }

    /// The light from an area lamp of radiance 1 that covers the wall.
    pub fn before_a_glowing_wall(self) -> Vec3 {
        if self.is_on_floor() { self.albedo() * self.form_factor() } else { Vec3::ZERO }
    }

    /// The light from a sky of radiance 1, with the other rectangle in its way.
    pub fn under_a_white_sky(self) -> Vec3 {
        self.albedo() * (1.0 - self.form_factor())
    }

    /// The light that the other rectangle bounces here.
    pub fn bounce(self) -> Vec3 {
        let normal = if self.is_on_floor() { Vec3::Z } else { Vec3::Y };
        self.albedo() * self.form_factor() * Self { normal, ..self }.direct()
    }

    /// The other rectangle's form factor, by Lambert's formula for a polygon.
    fn form_factor(self) -> f32 {
        let reach = 2.0 * if self.is_on_floor() { Vec3::Y } else { Vec3::Z };
        let [left, right] = [-2.0, 2.0].map(|x| vec3(x, 0.0, -1.0));
        let toward = [left, right, right + reach, left + reach].map(|corner| (corner - self.position).normalize());
        let edge = |(from, to): (Vec3, Vec3)| from.angle_between(to) * from.cross(to).normalize().dot(self.normal);
        (0..4).map(|index| edge((toward[index], toward[(index + 1) % 4]))).sum::<f32>().abs() / (2.0 * PI)
    }

    /// The mean of `value` over the points within `radius` that lie less than that behind a surface in sight, with 0
    /// for the others. It is given that surface. The points are spread as a cosine lobe's projection spreads them.
    pub fn mean_where_covered(self, radius: f32, value: fn(Self) -> Vec3) -> Vec3 {
        const STRATA: u32 = 8;
        let (tangent, bitangent) = self.normal.any_orthonormal_pair();
        let covered = |index: u32| {
            let [u, turn, reach] =
                [1, STRATA, STRATA * STRATA].map(|step| ((index / step % STRATA) as f32 + 0.5) / STRATA as f32);
            let (sine, cosine) = (2.0 * PI * turn).sin_cos();
            let way = u.sqrt() * (cosine * tangent + sine * bitangent) + (1.0 - u).sqrt() * self.normal;
            let from_eye = self.position + radius * reach.sqrt() * way - EYE;
            let depth = from_eye.dot(forward());
            seen_along(from_eye / depth).filter(|surface| (0.0..radius).contains(&(depth - surface.depth)))
        };
        (0..STRATA.pow(3)).filter_map(covered).map(value).sum::<Vec3>() / STRATA.pow(3) as f32
    }

    /// GGX's D, for the sun and the eye.
    pub fn distribution(self, roughness: f32) -> f32 {
        let cosine = ((EYE - self.position).normalize() + TO_SUN).normalize().dot(self.normal);
        let alpha_squared = roughness.powi(4);
        alpha_squared / (PI * (cosine * cosine * (alpha_squared - 1.0) + 1.0).powi(2))
    }
}
