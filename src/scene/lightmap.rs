//! Sharing out a lightmap among the objects that have a second UV set.

use std::ops::Range;

use super::{Scene, Vertex};

const MIN_SIDE: u32 = 4;

/// An object's square of the lightmap.
#[derive(Clone, Debug)]
pub struct Chart {
    pub mesh: usize,
    pub triangles: Range<u32>,
    pub corner: [u32; 2],
    pub side: u32,
}

/// Each square's side is a power of two, as near as fits to its share of the area. Where there is no room even
/// for the smallest squares, the smallest objects get none. They come by mesh, and in their order there.
pub fn charts(scene: &Scene, side: u32, left_out: Option<u32>) -> Vec<Chart> {
    let mut objects = Vec::new();
    for (index, mesh) in scene.meshes.iter().enumerate().filter(|(_, mesh)| Some(mesh.material as u32) != left_out) {
        let (Some(set), mut first) = (scene.materials[mesh.material].lightmap_uv_set, 0) else { continue };
        for (_, triangles) in mesh.objects() {
            let corners = || triangles.iter().map(|triangle| triangle.map(|index| &mesh.vertices[index as usize]));
            let area =
                |[a, b, c]: [&Vertex; 3]| f64::from((b.position - a.position).cross(c.position - a.position).length());
            let uv_area = |[a, b, c]: [&Vertex; 3]| (b.uv[set] - a.uv[set]).perp_dot(c.uv[set] - a.uv[set]).abs() / 2.0;
            // A set that tiles, or covers more than its square, is no lightmap's.
            let is_within = corners().flatten().all(|vertex| (vertex.uv[set] - 0.5).abs().max_element() < 0.51);
            let (range, covered) = (first..first + triangles.len() as u32, corners().map(uv_area).sum::<f32>());
            first = range.end;
            if is_within && covered > 0.0 && covered < 1.02 {
                objects.push((corners().map(area).sum::<f64>() / f64::from(covered), index, range));
            }
        }
    }
    objects.sort_by(|a, b| b.0.total_cmp(&a.0));
    objects.truncate((side / MIN_SIDE).pow(2) as usize / 2);

    let side_of = |area: f64, density: f64| {
        (((area * density).sqrt() as u32).clamp(MIN_SIDE, side) / 2 + 1).next_power_of_two().max(MIN_SIDE)
    };
    let mut density = 4.0 * f64::from(side * side) / objects.iter().map(|object| object.0).sum::<f64>().max(1e-200);
    while objects.iter().map(|object| u64::from(side_of(object.0, density)).pow(2)).sum::<u64>()
        > u64::from(side * side)
    {
        density *= 0.93;
    }
    // Along a Z-curve, squares of falling size leave no gaps.
    let mut used = 0;
    let place = |(area, mesh, triangles)| {
        let (side, start) = (side_of(area, density), used);
        used += side * side;
        let corner = [0, 1].map(|axis| (0..16).map(|bit| (start >> (2 * bit + axis) & 1) << bit).sum());
        Chart { mesh, triangles, corner, side }
    };
    let mut charts: Vec<_> = objects.into_iter().map(place).collect();
    charts.sort_by_key(|chart| (chart.mesh, chart.triangles.start));
    charts
}
