//! Turns flat surfaces that give off light into area lamps.

use std::collections::HashMap;

use glam::{DVec2, DVec3, Vec3};

use crate::scene::{Lamp, Lens, MAX_CORNERS, Material, Role, Scene, Sun, area_vector};
use crate::settings::{LampKind, MAX_LAMPS};

/// The most emitting triangles of one material that become lamps.
const MAX_TRIANGLES: usize = 4096;
/// The most faces of one connected piece, as a box has. A piece with more is curved.
const MAX_FACES: usize = 6;
/// The most triangles of a face that is not convex, which becomes a lamp for each.
const MAX_FACE_TRIANGLES: usize = 12;

type Triangle = [Vec3; 3];

/// Blender writes emission so that 1 is white, but writes its lights up to 683 times as large, as its version and its
/// options have it. Under one exposure the emission would be black, so it is brought to the lights' unit.
pub fn match_unit_of_lights(scene: &mut Scene) {
    const LUMENS_PER_WATT: f64 = 683.0;
    let suns = scene.catalogue.suns.iter().map(|(_, sun)| sun.irradiance.max_element());
    let lamps = scene.lamps.iter().map(|lamp| lamp.typical_irradiance(scene.subject_size()));
    let unit = (suns.chain(lamps).fold(0.0, f64::max) / Sun::DAYLIGHT).min(LUMENS_PER_WATT).round();
    if unit > Sun::DAYLIGHT && scene.materials.iter().any(|material| material.pbr.emission != Vec3::ZERO) {
        scene.materials.iter_mut().for_each(|material| material.pbr.emission *= unit as f32);
        scene.notes.push(tr!("Emission is multiplied by %{unit}, to bring it to the unit of Blender's lights.", unit));
    }
}

/// A material's surfaces become lamps all together or not at all, since shaders tell them by their material.
pub fn convert(scene: &mut Scene) {
    let mut parts = vec![Vec::new(); scene.materials.len()];
    for mesh in scene.meshes.iter().filter(|mesh| scene.materials[mesh.material].pbr.emission != Vec3::ZERO) {
        for (object, triangles) in mesh.objects() {
            let corners = triangles.iter().map(|triangle| triangle.map(|index| mesh.vertices[index as usize].position));
            let part = &mut parts[mesh.material];
            part.extend(corners.map(|corners| (object, corners)).take(MAX_TRIANGLES + 1 - part.len()));
        }
    }
    for (index, triangles) in parts.into_iter().enumerate().filter(|(_, triangles)| !triangles.is_empty()) {
        let lamps = lamps_of(scene, &scene.materials[index], &triangles);
        if let Some(lamps) = lamps.filter(|it| scene.lamps.len() + it.len() <= MAX_LAMPS) {
            scene.lamps.extend(lamps);
            scene.materials[index].is_lamp = true;
        }
    }
}

fn lamps_of(scene: &Scene, material: &Material, triangles: &[(usize, Triangle)]) -> Option<Vec<Lamp>> {
    let has_holes = (material.alpha_cutoff.is_some() || material.is_blended) && material.base_colour_texture.is_some();
    let is_masked = has_holes || !material.is_drawn_with(material.base_colour);
    let is_backdrop = triangles.iter().any(|&(object, _)| scene.objects[object].role != Role::Subject);
    if !material.glows() || is_masked || is_backdrop || triangles.len() > MAX_TRIANGLES {
        return None;
    }
    let (mut lamps, emission) = (Vec::new(), material.pbr.emission.as_dvec3().clamp(DVec3::ZERO, DVec3::splat(1e15)));
    let is_parallel = |a: Triangle, b: Triangle| area_vector(a).normalize().dot(area_vector(b).normalize()) > 0.9999;
    for part in triangles.chunk_by(|a, b| a.0 == b.0) {
        let solid: Vec<_> = part.iter().map(|(_, it)| *it).filter(|&it| area_vector(it).length() > 1e-20).collect();
        for piece in connected(&solid, |_, _| true) {
            let faces = Some(connected(&piece, is_parallel)).filter(|faces| faces.len() <= MAX_FACES)?;
            for face in faces {
                let shapes = match convex_lamp(&face) {
                    Some(whole) => vec![whole],
                    None if face.len() > MAX_FACE_TRIANGLES => return None,
                    None => face.iter().filter_map(|&triangle| convex_lamp(&[triangle])).collect(),
                };
                lamps.extend(shapes.into_iter().map(|shape| Lamp {
                    name: scene.objects[part[0].0].key().into(),
                    position: scene.origin + shape.position,
                    colour: emission / emission.max_element(),
                    intensity: shape.intensity * emission.max_element(),
                    two_sided: material.two_sided,
                    ..shape
                }));
            }
        }
    }
    Some(lamps)
}

/// Groups triangles that share a corner and that `joins` accepts.
fn connected(triangles: &[Triangle], joins: impl Fn(Triangle, Triangle) -> bool) -> Vec<Vec<Triangle>> {
    let key = |corner: Vec3| (corner + 0.0).to_array().map(f32::to_bits);
    let mut at_corner = HashMap::<_, Vec<usize>>::new();
    for (index, triangle) in triangles.iter().enumerate() {
        triangle.iter().for_each(|&corner| at_corner.entry(key(corner)).or_default().push(index));
    }
    let (mut is_taken, mut groups) = (vec![false; triangles.len()], Vec::new());
    for first in 0..triangles.len() {
        let (mut group, mut open) = (Vec::new(), vec![first]);
        while let Some(index) = open.pop() {
            if !std::mem::replace(&mut is_taken[index], true) {
                group.push(triangles[index]);
                for &corner in &triangles[index] {
                    let neighbours = at_corner.entry(key(corner)).or_default();
                    open.extend(neighbours.extract_if(.., |&mut other| joins(triangles[first], triangles[other])));
                }
            }
        }
        groups.extend((!group.is_empty()).then_some(group));
    }
    groups
}

/// A lamp for a face, if the face fills its convex hull. Its intensity makes up for the corners that it has no room for.
fn convex_lamp(face: &[Triangle]) -> Option<Lamp> {
    let whole: DVec3 = face.iter().map(|&triangle| area_vector(triangle)).sum();
    let moment = |&[a, b, c]: &Triangle| (a + b + c).as_dvec3() / 3.0 * area_vector([a, b, c]).length();
    let (position, direction) = (face.iter().map(moment).sum::<DVec3>() / whole.length(), whole.try_normalize()?);
    let lens = Lens::along(direction);
    let points = face.iter().flatten().map(|corner| lens.measure(corner.as_dvec3() - position).truncate());
    let mut lamp = Lamp { position, direction, outline: convex_hull(points.collect()), ..Lamp::new(LampKind::Area) };
    if lamp.area() > 1.05 * whole.length() {
        return None;
    }
    while lamp.outline.len() > 3 {
        let (outline, count) = (&lamp.outline, lamp.outline.len());
        let ear = |index: usize| {
            (outline[(index + 1) % count] - outline[index])
                .perp_dot(outline[(index + count - 1) % count] - outline[index])
        };
        let least = (0..count).min_by(|&a, &b| ear(a).total_cmp(&ear(b)))?;
        if count <= MAX_CORNERS && ear(least) > 1e-4 * whole.length() {
            break;
        }
        lamp.outline.remove(least);
    }
    lamp.intensity = whole.length() / lamp.area();
    lamp.intensity.is_finite().then_some(lamp)
}

/// Andrew's monotone chain. The corners come anticlockwise.
fn convex_hull(mut points: Vec<DVec2>) -> Vec<DVec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let chain = |points: &mut dyn Iterator<Item = &DVec2>| {
        let mut chain = Vec::<DVec2>::new();
        for &point in points {
            while matches!(chain[..], [.., a, b] if (b - a).perp_dot(point - a) <= 0.0) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        chain
    };
    [chain(&mut points.iter()), chain(&mut points.iter().rev())].concat()
}
