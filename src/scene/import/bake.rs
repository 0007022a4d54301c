//! Puts every instance of every mesh into one space.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::{DAffine3, DMat3, DVec3, Vec3, Vec4};
use gltf::json;

use super::document::item;
use super::geometry::{Geometry, count_triangles};
use super::materials::Materials;
use super::nodes::Tree;
use super::pose::{Instancing, Skin, morph};
use super::tangents::{self, Split};
use super::{Import, limits};
use crate::scene::{Bounds, MeshSet, Vertex};

/// A mesh, the primitives in it that have triangles, and the nodes that draw it.
struct MeshUses<'a> {
    mesh: &'a json::Mesh,
    primitives: Vec<usize>,
    triangles_each: u64,
    nodes: Vec<(usize, DAffine3)>,
}

/// The meshes, and the point in the world that their positions are measured from.
pub fn bake(import: &Import, tree: &Tree, materials: &mut Materials) -> Result<(DVec3, MeshSet)> {
    let (meshes, expected) = plan(import, tree)?;
    let mut baker = MeshBaker {
        import,
        tree,
        names: HashMap::new(),
        skins: HashMap::new(),
        origin: None,
        meshes: MeshSet::default(),
        baked: 0,
        expected,
    };
    for (index, uses) in meshes {
        for &primitive in &uses.primitives {
            baker
                .bake_primitive(&uses, &uses.mesh.primitives[primitive], materials)
                .with_context(|| tr!("mesh %{index}, primitive %{primitive}", index, primitive))?;
        }
    }
    Ok((baker.origin.unwrap_or_default(), baker.meshes))
}

/// Groups the nodes by mesh, so that each is decoded once, and counts the triangles beforehand.
fn plan<'a>(import: &Import<'a>, tree: &Tree) -> Result<(BTreeMap<usize, MeshUses<'a>>, u64)> {
    let (mut meshes, mut total) = (BTreeMap::new(), 0_u64);
    for &(index, world) in &tree.placed {
        let node = &import.document.nodes[index];
        let Some(mesh_index) = node.mesh else { continue };
        let mesh = item(&import.document.meshes, "mesh", mesh_index).with_context(|| tr!("node %{index}", index))?;
        let uses = meshes.entry(mesh_index).or_insert(MeshUses {
            mesh,
            primitives: Vec::new(),
            triangles_each: 0,
            nodes: Vec::new(),
        });
        if uses.nodes.is_empty() {
            for (place, primitive) in mesh.primitives.iter().enumerate() {
                let count = count_triangles(import, primitive).with_context(|| {
                    tr!("mesh %{index}, primitive %{primitive}", index = mesh_index, primitive = place)
                })?;
                uses.primitives.extend((count > 0).then_some(place));
                uses.triangles_each += count;
            }
        }
        uses.nodes.push((index, world));
        let instances =
            Instancing::of(node).and_then(|it| it.count(import)).with_context(|| tr!("node %{index}", index))?;
        // A node with no instances costs a visit all the same.
        total = total.saturating_add(uses.triangles_each.saturating_mul(instances.max(1) as u64));
    }
    ensure!(
        total <= limits::TRIANGLES,
        tr!(
            "it has %{total} triangles with instances counted, over the limit of %{most}",
            total,
            most = limits::TRIANGLES
        )
    );
    Ok((meshes, total))
}

struct MeshBaker<'a> {
    import: &'a Import<'a>,
    tree: &'a Tree,
    skins: HashMap<usize, Arc<Skin>>,
    /// The name of each node's object.
    names: HashMap<usize, Arc<str>>,
    origin: Option<DVec3>,
    meshes: MeshSet,
    baked: u64,
    expected: u64,
}

/// One node's use of a primitive.
struct PlacedPrimitive<'a> {
    name: Arc<str>,
    material: usize,
    geometry: &'a Geometry,
    split: Option<&'a Split>,
    skin: Option<Arc<Skin>>,
}

impl MeshBaker<'_> {
    fn bake_primitive(
        &mut self,
        uses: &MeshUses,
        primitive: &json::mesh::Primitive,
        materials: &mut Materials,
    ) -> Result<()> {
        let import = self.import;
        let (material, uv_sets) = materials.place(primitive.material.map(|index| index.value()))?;
        let geometry = Geometry::read(import, primitive, &uv_sets)?;
        let normal_map = materials.get(material).normal_texture;
        let normal_map = normal_map.filter(|map| geometry.tangents.is_empty() && !geometry.uvs[map.uv_set].is_empty());
        let split = normal_map.map(|map| tangents::generate(import, &geometry, map)).transpose()?;

        for &(index, world_from_node) in &uses.nodes {
            let node = &import.document.nodes[index];
            let mut bake_node = || -> Result<()> {
                let weights = node.weights.as_ref().or(uses.mesh.weights.as_ref());
                let placed = PlacedPrimitive {
                    name: self.name_of(index, node.name.as_ref().or(uses.mesh.name.as_ref())),
                    material,
                    geometry: &*morph(import, &geometry, primitive, weights.map_or(&[], Vec::as_slice))?,
                    split: split.as_ref(),
                    skin: node.skin.map(|skin| self.skin(skin)).transpose()?,
                };
                let mut instances = Instancing::of(node)?.transforms(import)?;
                instances.try_for_each(|node_from_instance| {
                    self.bake_instance(&placed, world_from_node * node_from_instance)
                })
            };
            bake_node().with_context(|| tr!("node %{index}", index))?;
        }
        Ok(())
    }

    /// Settings name objects, so no two are alike, and none is translated.
    fn name_of(&mut self, node: usize, given: Option<&String>) -> Arc<str> {
        let name = self.names.entry(node).or_insert_with(|| {
            let given = given.map(|name| format!("{:.60}", name.trim())).filter(|name| !name.is_empty());
            match given.map(|name| name.trim().to_owned()) {
                Some(name) if !self.meshes.has_object(&format!("“{name}”")) => format!("“{name}”").into(),
                Some(name) => format!("“{name} (node {node})”").into(),
                None => format!("“node {node}”").into(),
            }
        });
        name.clone()
    }

    fn skin(&mut self, index: usize) -> Result<Arc<Skin>> {
        if !self.skins.contains_key(&index) {
            self.skins.insert(index, Arc::new(Skin::read(self.import, self.tree, index)?));
        }
        Ok(self.skins[&index].clone())
    }

    fn bake_instance(&mut self, placed: &PlacedPrimitive, world_from_mesh: DAffine3) -> Result<()> {
        let PlacedPrimitive { geometry, split, .. } = *placed;
        self.import.progress.report("Placing triangles", 0.05 + 0.7 * self.baked as f32 / self.expected as f32)?;
        // Compressed data may hold more than its accessors said.
        self.baked += geometry.triangles.len() as u64;
        ensure!(
            self.baked <= limits::TRIANGLES,
            tr!("it has more than the limit of %{most} triangles", most = limits::TRIANGLES)
        );
        let count = split.map_or(geometry.positions.len(), |split| split.vertices.len());
        self.import.budget.spend(count, size_of::<Vertex>())?;
        if count == 0 {
            return Ok(());
        }

        // A skin's joints place its vertices, wherever the mesh's own node stands.
        let rigid = Placement::new(world_from_mesh);
        let placement_of = |vertex| -> Result<Placement> {
            let skinned = placed.skin.as_ref().map(|skin| skin.world_from_vertex(geometry, vertex)).transpose()?;
            Ok(skinned.flatten().map_or(rigid, Placement::new))
        };
        let first = placement_of(0)?;
        let origin = *self.origin.get_or_insert_with(|| choose_origin(geometry, first.world_from_mesh));
        let vertex = |index: usize| {
            let (source, tangent) = match split {
                Some(split) => (split.vertices[index].0 as usize, Some(split.vertices[index].1)),
                None => (index, geometry.tangents.get(index).copied()),
            };
            Ok(placement_of(source)?.vertex(geometry, source, tangent, origin))
        };
        let vertices = (0..count).map(vertex).collect::<Result<Vec<_>>>()?;

        let mut triangles = split.map_or(&geometry.triangles, |split| &split.triangles).clone();
        if first.handedness < 0.0 {
            triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        let is_usable = |vertex: &Vertex| is_within_reach(vertex.position.as_dvec3());
        if !vertices.iter().all(is_usable) {
            self.import.note(tr!("Triangles whose positions are not numbers, or are beyond 1e12, are left out."));
            triangles.retain(|triangle| triangle.iter().all(|&corner| is_usable(&vertices[corner as usize])));
        }
        self.meshes.add(&placed.name, placed.material, &vertices, &triangles);
        Ok(())
    }
}

pub fn is_within_reach(point: DVec3) -> bool {
    point.abs().cmple(DVec3::splat(limits::COORDINATE)).all()
}

/// Zero, unless the first object stands much further from it than its own size.
fn choose_origin(geometry: &Geometry, world_from_mesh: DAffine3) -> DVec3 {
    let bounds = Bounds::or_unit(Bounds::around(geometry.positions.iter().copied()));
    let centre = world_from_mesh.transform_point3(bounds.centre().as_dvec3());
    let size = world_from_mesh.transform_vector3((bounds.max - bounds.min).as_dvec3()).length();
    if is_within_reach(centre) && centre.length() > 16.0 * size { centre } else { DVec3::ZERO }
}

#[derive(Clone, Copy)]
struct Placement {
    world_from_mesh: DAffine3,
    for_normals: DMat3,
    /// −1 in a mirror image.
    handedness: f64,
}

impl Placement {
    fn new(world_from_mesh: DAffine3) -> Self {
        let DMat3 { x_axis: x, y_axis: y, z_axis: z } = world_from_mesh.matrix3;
        let handedness = if world_from_mesh.matrix3.determinant() < 0.0 { -1.0 } else { 1.0 };
        // The cofactors turn normals as the inverse transpose does, and exist at zero scale too.
        Self {
            world_from_mesh,
            for_normals: DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * handedness,
            handedness,
        }
    }

    fn vertex(&self, geometry: &Geometry, index: usize, tangent: Option<Vec4>, origin: DVec3) -> Vertex {
        let turned = |matrix: DMat3, vector: Vec3| (matrix * vector.as_dvec3()).normalize_or_zero().as_vec3();
        let position = self.world_from_mesh.transform_point3(geometry.positions[index].as_dvec3()) - origin;
        let mut vertex = Vertex::at(position.as_vec3());
        vertex.uv = geometry.uv(index);
        if let Some(&normal) = geometry.normals.get(index) {
            vertex = vertex.with_normal(turned(self.for_normals, normal));
        }
        if let Some(tangent) = tangent {
            let along = turned(self.world_from_mesh.matrix3, tangent.truncate());
            vertex = vertex.with_tangent(along, tangent.w.signum() * self.handedness as f32);
        }
        geometry.colours.get(index).map_or(vertex, |&colour| vertex.with_colour(colour))
    }
}
