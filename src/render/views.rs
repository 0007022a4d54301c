//! What can be looked at. Thumbnails, menus, `--view`, export and the shader's switch all walk this table.

use std::str::FromStr;

use anyhow::anyhow;
use glam::Vec3;

use super::Shot;
use super::uniforms::SunUniform;
use crate::settings::Size;

#[derive(Debug)]
pub struct View {
    pub name: &'static str,
    pub label: &'static str,
    /// A WGSL expression of `pixel` that gives the raw value; a scalar goes in all three channels.
    source: &'static str,
    pub extent: Extent,
    /// Whether it changes as rays accumulate.
    pub needs_rays: bool,
    range: Range,
    pub(super) encoding: Encoding,
    /// How to read the colours.
    pub legend: &'static str,
    pub help: &'static str,
}

/// What a view's pixels are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Picture,
    ShadowMap,
}

/// The values that are shown as black and as white.
#[derive(Clone, Copy, Debug)]
enum Range {
    Between(f32, f32),
    /// From 0 to 1 at exposure 0.
    Exposed,
    SceneBounds,
    FarToNearTheSun,
}

/// How a value's share of the range becomes a screen colour.
#[derive(Clone, Copy, Debug, strum::VariantNames)]
pub(super) enum Encoding {
    Linear,
    /// The power 1/2.2, as the homework displays light.
    Gamma,
    /// Scaled to the depths that are in the picture.
    Depth,
}

const LIGHT: View = View {
    name: "final",
    label: "Final",
    source: "final_at(pixel)",
    extent: Extent::Picture,
    needs_rays: true,
    range: Range::Exposed,
    encoding: Encoding::Gamma,
    legend: "radiance, clamped to 1, gamma 2.2",
    help: "Everything that is switched on: direct light plus the bounce.",
};
const CHANNEL: View = View { needs_rays: false, range: Range::Between(0.0, 1.0), encoding: Encoding::Linear, ..LIGHT };

pub static VIEWS: &[View] = &[
    LIGHT,
    View {
        name: "albedo",
        label: "Albedo",
        source: "albedo_at(pixel)",
        encoding: Encoding::Gamma,
        legend: "share of light reflected, 0 to 1",
        help: "ρ: the share of red, green and blue light that the surface reflects.",
        ..CHANNEL
    },
    View {
        name: "depth",
        label: "Depth",
        source: "depth_at(pixel)",
        encoding: Encoding::Depth,
        legend: "near is bright, far is dark",
        help: "The distance along the camera's axis. It is all that a marching ray knows of the scene's shape.",
        ..CHANNEL
    },
    View {
        name: "normal",
        label: "Normal",
        source: "normal_at(pixel)",
        range: Range::Between(-1.0, 1.0),
        legend: "world x, y, z from −1 to 1 as red, green, blue",
        help: "The way that the surface faces, in world space.",
        ..CHANNEL
    },
    View {
        name: "visibility",
        label: "Visibility",
        source: "visibility_at(pixel)",
        legend: "white is sunlit, black is in shadow",
        help: "V: the share of the sun that reaches the surface, looked up in the shadow map.",
        ..CHANNEL
    },
    View {
        name: "position",
        label: "Position",
        source: "position_at(pixel) + camera.scene_origin",
        range: Range::SceneBounds,
        legend: "world x, y, z across the scene as red, green, blue",
        help: "Where the surface is, in world space. Rays start here.",
        ..CHANNEL
    },
    View {
        name: "shadow-map",
        label: "Shadow map",
        source: "shadow_depth_at(pixel) * sun.depth_span",
        extent: Extent::ShadowMap,
        range: Range::FarToNearTheSun,
        legend: "seen from the sun; near is bright",
        help: "The depth of the first surface that the sun sees, from a plane just outside the scene.",
        ..CHANNEL
    },
    View {
        name: "direct",
        label: "Direct",
        source: "direct_at(pixel)",
        needs_rays: false,
        help: "Reflected sunlight only.",
        ..LIGHT
    },
    View {
        name: "indirect",
        label: "Indirect",
        source: "indirect_at(pixel)",
        help: "Bounce light only: the plain mean of all rays so far.",
        ..LIGHT
    },
];

impl View {
    pub fn index(&self) -> usize {
        VIEWS.iter().position(|view| view == self).expect("every view is a row of the table")
    }

    pub fn size(&self, shot: &Shot) -> Size {
        match self.extent {
            Extent::Picture => shot.size,
            Extent::ShadowMap => Size::new(shot.settings.shadow_resolution, shot.settings.shadow_resolution),
        }
    }

    pub(super) fn black_and_white(&self, shot: &Shot) -> (Vec3, Vec3) {
        let scene = &shot.scene.data;
        match self.range {
            Range::Between(low, high) => (Vec3::splat(low), Vec3::splat(high)),
            Range::Exposed => (Vec3::ZERO, Vec3::splat((-shot.settings.picture_exposure).exp2() as f32)),
            Range::SceneBounds => {
                // The padding gives a flat scene a range across its plane too.
                let (extent, padding) = (scene.extent(), 1e-2 * scene.size() as f32);
                let world = |point| scene.world_from_local(point).as_vec3();
                (world(extent.min - padding), world(extent.max + padding))
            }
            Range::FarToNearTheSun => (Vec3::splat(1.1 * SunUniform::new(shot).depth_span), Vec3::ZERO),
        }
    }
}

impl PartialEq for View {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl FromStr for &'static View {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> anyhow::Result<Self> {
        VIEWS.iter().find(|view| view.name.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let names: Vec<_> = VIEWS.iter().map(|view| view.name).collect();
            anyhow!("the views are {}", names.join(", "))
        })
    }
}

/// The table as WGSL: `view_value` and `view_covers`.
pub(super) fn wgsl() -> String {
    let switch = |name: &str, kind: &str, expression: fn(&View) -> &str| {
        let case = |(index, view)| format!("case {index}u: {{ return {kind}({}); }}\n", expression(view));
        let cases: String = VIEWS.iter().enumerate().map(case).collect();
        format!(
            "fn {name}(view: u32, pixel: vec2i) -> {kind} {{ switch view {{\n{cases}default: {{ return {kind}(); }} }} }}\n"
        )
    };
    let covers = switch("view_covers", "bool", |view| match view.extent {
        Extent::Picture => "has_surface(pixel)",
        Extent::ShadowMap => "shadow_depth_at(pixel) < 1.0",
    });
    switch("view_value", "vec3f", |view| view.source) + &covers
}
