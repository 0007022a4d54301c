//! Morph targets, skins and instances, in the pose that the file stores.

use std::borrow::Cow;
use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use glam::{DAffine3, DMat4, Mat4, Vec3, Vec4};
use gltf::json;
use serde::Deserialize;

use super::Import;
use super::accessor::Accessor;
use super::document::{Node, extension, item};
use super::geometry::Geometry;
use super::nodes::{Tree, compose};

pub fn morph<'a>(
    import: &Import,
    geometry: &'a Geometry,
    primitive: &json::mesh::Primitive,
    weights: &[f32],
) -> Result<Cow<'a, Geometry>> {
    let mut morphed = Cow::Borrowed(geometry);
    let targets = primitive.targets.iter().flatten().zip(weights).enumerate();
    for (index, (target, &weight)) in targets.filter(|(_, (_, weight))| **weight != 0.0) {
        let shifts = |accessor: Option<json::Index<json::Accessor>>| -> Result<_> {
            let read =
                |accessor: json::Index<_>| Accessor::open(import, accessor.value())?.floats::<3>(&geometry.rows, None);
            let shifts = accessor.map(read).transpose().with_context(|| tr!("morph target %{index}", index))?;
            Ok(shifts.into_iter().flatten().map(move |shift| Vec3::from(shift) * weight))
        };
        let Geometry { positions, normals, tangents, .. } = morphed.to_mut();
        positions.iter_mut().zip(shifts(target.positions)?).for_each(|(position, shift)| *position += shift);
        normals.iter_mut().zip(shifts(target.normals)?).for_each(|(normal, shift)| *normal += shift);
        tangents.iter_mut().zip(shifts(target.tangents)?).for_each(|(tangent, shift)| *tangent += shift.extend(0.0));
    }
    Ok(morphed)
}

/// Each joint's transform from the mesh's space to the world.
pub struct Skin(Vec<DMat4>);

impl Skin {
    pub fn read(import: &Import, tree: &Tree, index: usize) -> Result<Self> {
        let skin = item(&import.document.skins, "skin", index)?;
        let read = || -> Result<Self> {
            import.budget.spend(skin.joints.len(), size_of::<DMat4>())?;
            let rows: Vec<_> = (0..skin.joints.len() as u32).collect();
            let binds = skin
                .inverse_bind_matrices
                .map(|binds| Accessor::open(import, binds.value())?.floats::<16>(&rows, None));
            let binds = binds.transpose()?.unwrap_or_default();
            let joint = |(place, node): (usize, &json::Index<json::Node>)| {
                let joint_from_mesh = binds.get(place).map_or(Mat4::IDENTITY, Mat4::from_cols_array).as_dmat4();
                Ok(tree.joint(import.document, node.value())? * joint_from_mesh)
            };
            skin.joints.iter().enumerate().map(joint).collect::<Result<_>>().map(Self)
        };
        read().with_context(|| tr!("skin %{index}", index))
    }

    /// A vertex's skinning matrix, or None if no joint moves it.
    pub fn world_from_vertex(&self, geometry: &Geometry, vertex: usize) -> Result<Option<DAffine3>> {
        let (mut sum, mut total) = (DMat4::ZERO, 0.0);
        for (joints, weights) in &geometry.influences {
            let pulls = joints[vertex].to_array().into_iter().zip(weights[vertex].as_dvec4().to_array());
            for (joint, weight) in pulls.filter(|&(_, weight)| weight > 0.0) {
                let matrix = self.0.get(joint as usize);
                sum += *matrix.with_context(|| {
                    tr!("a vertex names joint %{joint}, but its skin has %{count}", joint, count = self.0.len())
                })? * weight;
                total += weight;
            }
        }
        Ok((total > 0.0).then(|| DAffine3::from_mat4(sum / total)))
    }
}

/// A node's `EXT_mesh_gpu_instancing`.
#[derive(Default, Deserialize)]
pub struct Instancing {
    attributes: BTreeMap<String, usize>,
}

impl Instancing {
    pub fn of(node: &Node) -> Result<Self> {
        Ok(extension(Some(&node.extensions), "EXT_mesh_gpu_instancing")?.unwrap_or_default())
    }

    pub fn count(&self, import: &Import) -> Result<usize> {
        self.attributes.values().next().map_or(Ok(1), |&index| Ok(Accessor::open(import, index)?.count))
    }

    /// Each instance's transform within its node.
    pub fn transforms(&self, import: &Import) -> Result<impl Iterator<Item = DAffine3> + use<>> {
        let count = self.count(import)?;
        let translations = self.attribute(import, "TRANSLATION", count)?;
        let rotations = self.attribute(import, "ROTATION", count)?;
        let scales = self.attribute(import, "SCALE", count)?;
        Ok((0..count).map(move |index| {
            let triple = |values: &[[f32; 3]]| values.get(index).map(|&value| Vec3::from(value).as_dvec3());
            let rotation = rotations.get(index).map(|&value| Vec4::from_array(value).as_dvec4());
            compose(triple(&translations), rotation, triple(&scales))
        }))
    }

    fn attribute<const N: usize>(&self, import: &Import, name: &str, count: usize) -> Result<Vec<[f32; N]>> {
        let Some(&index) = self.attributes.get(name) else { return Ok(Vec::new()) };
        let accessor = Accessor::open(import, index)?;
        ensure!(
            accessor.count == count,
            tr!(
                "accessor %{index} has %{elements} elements for %{count} instances",
                index,
                elements = accessor.count,
                count
            )
        );
        accessor.all_floats()
    }
}
