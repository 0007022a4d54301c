//! Which lights a reflective shadow map is drawn from, and what the sun's covers.

use glam::{DVec3, IVec3};

use super::lamps::MAX_SHADOWS;
use crate::render::prelude::*;
use crate::scene::Bounds;

const MAX_MAPS: usize = 1 + MAX_SHADOWS;

/// A light that has a map.
pub struct MappedLight {
    /// The light's index among the lamps that give light, or None for the sun.
    lamp: Option<usize>,
    /// The most flux that can fall on the light's map.
    pub flux: f64,
}

fn sun_width(volume: Bounds) -> f32 {
    volume.diagonal()
}

impl FrameInputs {
    /// The sun, unless it is dark and there are lamps, and then the brightest of those.
    pub fn mapped_lights(&self) -> Vec<MappedLight> {
        let (scene, settings) = (&self.scene.data, &self.settings);
        let lamps = scene.lit_lamps(settings).enumerate();
        let mut lights: Vec<_> = lamps
            .map(|(index, (_, lamp))| MappedLight {
                lamp: Some(index),
                flux: lamp.power() * scene.lamp_strength(settings),
            })
            .collect();
        lights.sort_by(|a, b| b.flux.total_cmp(&a.flux));
        lights.truncate(MAX_SHADOWS);
        if lights.is_empty() || settings.light_radiance != DVec3::ZERO {
            let flux = settings.light_radiance.max_element() * f64::from(sun_width(self.volume())).powi(2);
            lights.insert(0, MappedLight { lamp: None, flux });
        }
        lights
    }
}

uniform! {
    LightMapsUniform (inputs: &FrameInputs) {
        let (lights, volume) = (inputs.mapped_lights(), inputs.volume());
        let lamp = |map: usize| lights.get(map).and_then(|light| light.lamp).map_or(-1, |lamp| lamp as i32);
    } {
        /// Each map's lamp is in x.
        lamps: [IVec3; MAX_MAPS] = std::array::from_fn(|map| IVec3::splat(lamp(map))),
        sun_centre: Vec3 = volume.centre(),
        sun_width: f32 = sun_width(volume),
        count: u32 = lights.len() as u32,
    }
}
