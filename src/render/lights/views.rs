//! The chosen light's shadows, and the direct light with its terms.

use crate::render::prelude::*;
use crate::render::view::Channels;

pub const VIEWS: &[View] = &[
    View {
        name: "shadow-map",
        label: "Shadow map",
        source: "lights::chosen::chosen_map_at",
        covers: Some("lights::chosen::chosen_map_has_caster"),
        extent: Extent::ShadowMap,
        range: Range::UpTo(super::shadow_map_depth),
        encoding: Encoding::NearIsBright,
        space: "light space",
        help: "The depth of the first surface that the sun sees, from a plane just outside the scene. A chosen lamp's map has the six faces of a cube.",
        ..View::DEPTH
    },
    View {
        name: "true-visibility",
        label: "True visibility",
        source: "lights::chosen::true_visibility_at",
        group: ViewGroup::Shadows,
        needs: Needs::SHADOW_RAYS.union(Needs::RAY_TRACER),
        unit: "share of the light",
        space: "ray traced",
        help: "The share of the sun's disc, or of the chosen lamp, that each surface really sees, from 64 rays through the triangles.",
        ..View::SHARE
    },
    View {
        name: "visibility-error",
        label: "Visibility error",
        source: "lights::chosen::visibility_error_at",
        group: ViewGroup::Shadows,
        needs: Needs::SHADOW_RAYS.union(Needs::RAY_TRACER),
        range: Range::Between(-1.0, 1.0),
        encoding: Encoding::Signed,
        unit: "share of the light",
        space: "shadow map minus ray traced",
        help: "Blue is shadow that should not be there, such as acne. Orange is light that should not: a detached shadow, or a leak.",
        ..View::SHARE
    },
    View {
        name: "direct",
        label: "Direct",
        source: "bounce::shown::shown_direct_at",
        help: "The light that surfaces reflect straight from the sun and the lamps.",
        ..View::LIGHT
    },
    View {
        name: "d",
        label: "D",
        source: "lights::views::distribution_at",
        range: Range::Between(0.0, 8.0),
        encoding: Encoding::RootRamp,
        unit: "per steradian",
        space: "for the sun",
        help: "D: how densely the tiny mirrors face midway between the sun and the eye.",
        ..View::MATERIAL
    },
    View {
        name: "g",
        label: "G",
        source: "lights::views::masking_at",
        space: "for the sun",
        help: "G: the share of those mirrors that the sun and the eye both reach.",
        ..View::MATERIAL
    },
    View {
        name: "f",
        label: "F",
        source: "lights::views::fresnel_at",
        encoding: Encoding::Gamma,
        parts: Channels::Colour,
        space: "for the sun",
        help: "F: the share of the light that those mirrors reflect.",
        ..View::MATERIAL
    },
    View {
        name: "diffuse",
        label: "Diffuse",
        source: "lights::views::direct_diffuse_at",
        group: ViewGroup::Material,
        applies: Settings::is_shiny,
        help: "The part of the direct light that is the same in every direction.",
        ..View::LIGHT
    },
    View {
        name: "specular",
        label: "Specular",
        source: "lights::views::direct_specular_at",
        group: ViewGroup::Material,
        applies: Settings::is_shiny,
        help: "The highlights of the sun and the lamps.",
        ..View::LIGHT
    },
];
