//! The doctor's tests of what all techniques build on. Each technique declares its own.

use std::sync::LazyLock;

use glam::Vec3;

use crate::render::catalogue;
use crate::render::self_test::stage::{self, Point};
use crate::render::self_test::{Case, Expected, FROM_BEHIND, SHINY, WHITE_SKY, WIDE_SUN};
use crate::scene::builtin;
use crate::settings::{BuiltIn, Key};

const SHADOW: Expected = Expected::Formula(|point| Vec3::splat((point.is_on_floor() && point.position.z > 0.0).into()));
const BOTH: Expected = Expected::Formula(|point| point.direct() + point.bounce());

pub static CASES: LazyLock<Vec<&Case>> =
    LazyLock::new(|| FOUNDATIONS.iter().chain(catalogue::all().flat_map(|technique| technique.cases)).collect());

static FOUNDATIONS: &[Case] = &[
    Case::new("Depth", "depth", Expected::Formula(|point| Vec3::splat(point.depth)), 0.01),
    Case::new("Normals", "normal", Expected::Formula(|point| point.normal), 0.01),
    Case::new("Textures and mipmaps", "albedo", Expected::Formula(|it| it.albedo() / 2.0), 0.03)
        .on(stage::chequered_scene),
    Case::new("Direct light", "direct", Expected::Formula(Point::direct), 0.01),
    Case::new("Shadow map", "visibility", SHADOW, 0.04).with(&[FROM_BEHIND]),
    Case::new("Shadow rays", "true-visibility", SHADOW, 0.04).with(&[FROM_BEHIND]),
    Case::new("PCSS", "visibility", Expected::View("true-visibility"), 0.04).with(&[
        FROM_BEHIND,
        WIDE_SUN,
        (Key::ShadowFilter, "pcss"),
    ]),
    Case::new("VSSM", "visibility", Expected::View("true-visibility"), 0.1).with(&[
        FROM_BEHIND,
        WIDE_SUN,
        (Key::ShadowFilter, "vssm"),
    ]),
    Case::new("Cascades", "visibility", SHADOW, 0.04).with(&[FROM_BEHIND, (Key::ShadowCascades, "4")]),
    Case::new("Point lamp", "lamps", Expected::Formula(Point::under_a_bulb), 0.01)
        .with(&[(Key::LampsList, "[{ kind = 'point', position = [0, 1, 0] }]")]),
    // The next case tests the shadow. SwiftShader draws it wrongly for a lamp so close to a wall.
    Case::new("Area lamp", "lamps", Expected::Formula(Point::before_a_glowing_wall), 0.02).with(&[
        (Key::LampsList, "[{ kind = 'area', position = [0, 1, -0.999], direction = [0, 0, 1], size = [4, 2] }]"),
        (Key::PassesShadow, "false"),
    ]),
    Case::new("A lamp's soft shadow", "visibility", Expected::View("true-visibility"), 0.06)
        .with(&[(Key::LampsList, "[{ kind = 'area', position = [0, 6, -2.5] }]"), (Key::LampsChosen, "1")]),
    Case::new("A pixel's trace", "indirect", Expected::Traces, 0.001),
    Case::new("The sum of all light", "final", BOTH, 0.02),
    Case::new("Microfacets", "d", Expected::Formula(|point| Vec3::splat(point.distribution(0.7))), 0.01)
        .with(&[SHINY, (Key::ShadingRoughness, "0.7")]),
    Case::new("Diffuse environment", "environment", Expected::Formula(Point::albedo), 0.02).with(&[WHITE_SKY]),
    Case::new("Split sum", "environment", Expected::View("indirect"), 0.04).on(|| builtin::build(BuiltIn::Ball)).with(
        &[
            WHITE_SKY,
            SHINY,
            (Key::MarchMethod, "raytraced"),
            (Key::ShadingMetalness, "1"),
            (Key::ShadingRoughness, "0.5"),
            (Key::IndirectMiss, "environment"),
        ],
    ),
    // A right solution of the homework takes the starter's place.
    Case::new("A student's GLSL", "final", BOTH, 0.04).with(&[(Key::Shader, "starter")]),
];
