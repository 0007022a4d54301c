//! The doctor's tests. Each technique has at least one.

use glam::Vec3;

use super::stage::{self, Point};
use crate::scene::{Scene, builtin};
use crate::settings::BuiltIn;
use Expected::{Formula, Traces, View};

pub struct Case {
    /// In English.
    pub name: &'static str,
    pub(super) view: &'static str,
    pub(super) expected: Expected,
    pub(super) tolerance: f64,
    pub(super) settings: &'static [(&'static str, &'static str)],
    pub(super) frames: u32,
    pub(super) scene: fn() -> Scene,
    /// Whether a right solution of the homework draws it.
    pub(super) runs_glsl: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Expected {
    /// For the stage.
    Formula(fn(Point) -> Vec3),
    /// The same light, found in another way.
    View(&'static str),
    /// The view is what a few pixels' traces add up to.
    Traces,
}

const fn case(name: &'static str, view: &'static str, expected: Expected, tolerance: f64) -> Case {
    Case { name, view, expected, tolerance, settings: &[], frames: 16, scene: stage::scene, runs_glsl: false }
}

impl Case {
    const fn with(self, settings: &'static [(&'static str, &'static str)]) -> Self {
        Self { settings, ..self }
    }

    const fn on(self, scene: fn() -> Scene) -> Self {
        Self { scene, ..self }
    }
}

/// The wall's shadow covers the far half of the floor.
const FROM_BEHIND: (&str, &str) = ("light.direction", "[0, -2, 1]");
const SHADOW: Expected = Formula(|point| Vec3::splat((point.is_on_floor() && point.position.z > 0.0).into()));
const WIDE_SUN: (&str, &str) = ("light.angle", "8");
const BOUNCE: Expected = Formula(Point::bounce);
const BOTH: Expected = Formula(|point| point.direct() + point.bounce());
const WHITE: (&str, &str) = ("environment.map", "white");
const TRACED: (&str, &str) = ("march.method", "raytraced");
const SHINY: (&str, &str) = ("shading.model", "cook-torrance");

pub static CASES: &[Case] = &[
    case("Depth", "depth", Formula(|point| Vec3::splat(point.depth)), 0.01),
    case("Normals", "normal", Formula(|point| point.normal), 0.01),
    case("Textures and mipmaps", "albedo", Formula(|it| it.albedo() / 2.0), 0.03).on(stage::chequered_scene),
    case("Direct light", "direct", Formula(Point::direct), 0.01),
    case("Shadow map", "visibility", SHADOW, 0.04).with(&[FROM_BEHIND]),
    case("Shadow rays", "true-visibility", SHADOW, 0.04).with(&[FROM_BEHIND]),
    case("PCSS", "visibility", View("true-visibility"), 0.04).with(&[FROM_BEHIND, WIDE_SUN, ("shadow.filter", "pcss")]),
    case("VSSM", "visibility", View("true-visibility"), 0.1).with(&[FROM_BEHIND, WIDE_SUN, ("shadow.filter", "vssm")]),
    case("Distance field", "visibility", View("true-visibility"), 0.06).with(&[
        FROM_BEHIND,
        WIDE_SUN,
        ("shadow.filter", "sdf"),
        ("sdf.cells", "48"),
    ]),
    case("Cascades", "visibility", SHADOW, 0.04).with(&[FROM_BEHIND, ("shadow.cascades", "4")]),
    case("Point lamp", "lamps", Formula(Point::under_a_bulb), 0.01)
        .with(&[("lamps.list", "[{ kind = 'point', position = [0, 1, 0] }]")]),
    // The next case tests the shadow. SwiftShader draws it wrongly for a lamp so close to a wall.
    case("Area lamp", "lamps", Formula(Point::before_a_glowing_wall), 0.02).with(&[
        ("lamps.list", "[{ kind = 'area', position = [0, 1, -0.999], direction = [0, 0, 1], size = [4, 2] }]"),
        ("passes.shadow", "false"),
    ]),
    case("A lamp's soft shadow", "visibility", View("true-visibility"), 0.06)
        .with(&[("lamps.list", "[{ kind = 'area', position = [0, 6, -2.5] }]"), ("lamps.chosen", "1")]),
    case("Hi-Z march", "indirect", BOUNCE, 0.06),
    case("DDA march", "indirect", BOUNCE, 0.06).with(&[("march.method", "dda")]),
    case("Linear march", "indirect", BOUNCE, 0.06).with(&[("march.method", "linear")]),
    case("Ray tracer", "indirect", BOUNCE, 0.03).with(&[TRACED]),
    case("Reflective shadow map", "indirect", BOUNCE, 0.06).with(&[("indirect.technique", "rsm")]),
    case("Light propagation volume", "indirect", BOUNCE, 0.3)
        .with(&[("indirect.technique", "lpv"), ("lpv.cells", "16")]),
    case("Voxel cones", "indirect", BOUNCE, 0.25).with(&[("indirect.technique", "voxels"), ("voxels.cells", "32")]),
    case("Hybrid with voxels", "indirect", BOUNCE, 0.1).with(&[("indirect.miss", "voxels"), ("voxels.cells", "32")]),
    case("Hybrid with rays", "indirect", BOUNCE, 0.06).with(&[("indirect.miss", "raytraced")]),
    case("Precomputed transfer", "transfer", Formula(Point::under_a_white_sky), 0.03).with(&[
        WHITE,
        ("environment.transfer", "shadowed"),
        ("transfer.cells", "24"),
        ("transfer.rays", "64"),
    ]),
    case("A pixel's trace", "indirect", Traces, 0.001),
    Case { frames: 4, ..case("Denoiser", "indirect-denoised", BOUNCE, 0.08) },
    case("The sum of all light", "final", BOTH, 0.02),
    Case { runs_glsl: true, ..case("A student's GLSL", "final", BOTH, 0.04) }.with(&[("shader", "starter")]),
    case("Microfacets", "d", Formula(|point| Vec3::splat(point.distribution(0.7))), 0.01)
        .with(&[SHINY, ("shading.roughness", "0.7")]),
    case("Kulla-Conty", "environment", Formula(|_| Vec3::ONE), 0.02)
        .with(&[WHITE, SHINY, ("shading.metalness", "1"), ("shading.multiple_scattering", "true")])
        .on(stage::white_scene),
    case("Disney's BRDF", "direct", Formula(Point::rough_disney_diffuse), 0.02)
        .with(&[("shading.model", "disney"), ("disney.specular", "0")]),
    case(
        "Stylised shading",
        "bands",
        Formula(|point| Vec3::splat(if point.is_on_floor() { 0.825 } else { 1.0 })),
        0.01,
    )
    .with(&[("shading.model", "toon"), ("toon.bands", "5")]),
    case("Diffuse environment", "environment", Formula(Point::albedo), 0.02).with(&[WHITE]),
    case("Split sum", "environment", View("indirect"), 0.04).on(|| builtin::build(BuiltIn::Ball)).with(&[
        WHITE,
        SHINY,
        TRACED,
        ("shading.metalness", "1"),
        ("shading.roughness", "0.5"),
        ("indirect.miss", "environment"),
    ]),
    case("SSAO in the open", "ssao", Formula(|_| Vec3::ONE), 0.02)
        .with(&[("occlusion.method", "ssao"), ("occlusion.radius", "0.1")]),
    case("Baked light", "baked", BOUNCE, 0.06).with(&[
        ("baked.mode", "indirect"),
        ("baked.resolution", "64"),
        ("baked.rays", "32"),
    ]),
    case("Fog", "final", Formula(|point| point.direct() * (-0.2 * point.depth).exp()), 0.01).with(&[
        ("passes.indirect", "false"),
        ("fog.mode", "exp"),
        ("fog.density", "0.2"),
        ("fog.color", "0"),
    ]),
];
