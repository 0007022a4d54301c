//! The file's own cameras and lights.

use std::f32::consts::FRAC_PI_4;

use anyhow::{Context, Result};
use glam::{DVec3, Vec3};
use gltf::json::extensions::scene::khr_lights_punctual::{Light, Type as LightType};

use super::Import;
use super::bake::is_within_reach;
use super::document::{item, name, valid};
use super::nodes::Tree;
use crate::scene::{Camera, Lamp, Sun};
use crate::settings::{LampKind, MAX_LAMPS};

type Named<T> = Vec<(String, T)>;

pub fn find(import: &Import, tree: &Tree) -> Result<(Named<Camera>, Named<Sun>, Vec<Lamp>)> {
    let document = import.document;
    let lights = document.extensions.khr_lights_punctual.as_ref().map_or(&[][..], |extension| &extension.lights);
    let mut cameras = Vec::new();
    let mut suns = Vec::new();
    let mut lamps = Vec::new();
    for &(index, world_from_node) in &tree.placed {
        let node = &document.nodes[index];
        let position = world_from_node.translation;
        let Some(forward) = world_from_node.transform_vector3(DVec3::NEG_Z).try_normalize() else { continue };

        if let Some(camera_index) = node.camera {
            let camera =
                item(&document.cameras, "camera", camera_index).with_context(|| tr!("node %{index}", index))?;
            match &camera.perspective {
                Some(lens) if is_within_reach(position) => {
                    let fov = f64::from(lens.yfov).to_degrees().clamp(1.0, 170.0);
                    let name = name(&camera.name.clone().or(node.name.clone()), "Camera", camera_index);
                    let near = Some(f64::from(lens.znear)).filter(|near| (1e-12..1e12).contains(near));
                    let camera = Camera { near, ..Camera::new(position, position + forward, fov) };
                    cameras.push((name, camera.with_up(world_from_node.transform_vector3(DVec3::Y))));
                }
                Some(_) => {}
                None => import.note(tr!("Orthographic cameras are left out.")),
            }
        }
        if let Some(light_index) =
            node.extensions.get("KHR_lights_punctual").and_then(|extension| extension["light"].as_u64())
        {
            let light = item(lights, "light", light_index as usize).with_context(|| tr!("node %{index}", index))?;
            let colour = Vec3::from(light.color).as_dvec3().clamp(DVec3::ZERO, DVec3::ONE);
            if valid(light.type_) != Some(LightType::Directional) {
                let name = name(&light.name.clone().or(node.name.clone()), "Lamp", light_index as usize);
                match lamp(light).filter(|_| is_within_reach(position)) {
                    _ if lamps.len() == MAX_LAMPS => {
                        import.note(tr!("Only the first %{most} lamps are used.", most = MAX_LAMPS))
                    }
                    Some(lamp) => lamps.push(Lamp { name, position, direction: forward, colour, ..lamp }),
                    None => import
                        .note(tr!("The light “%{name}” is left out: its type or its numbers are not valid.", name)),
                }
                continue;
            }
            let name = name(&light.name.clone().or(node.name.clone()), "Sun", light_index as usize);
            match intensity(light) {
                Some(intensity) => suns.push((name, Sun { direction: forward, irradiance: colour * intensity })),
                None => {
                    import.note(tr!("The light “%{name}” is left out: its type or its numbers are not valid.", name))
                }
            }
        }
    }
    suns.sort_by(|a: &(String, Sun), b| b.1.irradiance.element_sum().total_cmp(&a.1.irradiance.element_sum()));
    if suns.len() > 1 {
        import.note(tr!("Of the file's suns, the strongest shines. The others are in the Scene menu."));
    }
    Ok((cameras, suns, lamps))
}

fn lamp(light: &Light) -> Option<Lamp> {
    let kind = if valid(light.type_)? == LightType::Spot { LampKind::Spot } else { LampKind::Point };
    let angles = light.spot.as_ref().map_or([0.0, FRAC_PI_4], |spot| [spot.inner_cone_angle, spot.outer_cone_angle]);
    let [inner, outer] = angles.map(|angle| f64::from(angle).to_degrees());
    let outer = outer.clamp(0.1, 90.0);
    // Some exporters write 0 for no range.
    let range = light.range.map(f64::from).filter(|range| (1e-12..1e12).contains(range));
    Some(Lamp { intensity: intensity(light)?, range, cone: [inner.clamp(0.0, outer), outer], ..Lamp::new(kind) })
}

fn intensity(light: &Light) -> Option<f64> {
    Some(f64::from(light.intensity)).filter(|intensity| (0.0..=1e15).contains(intensity))
}
