//! The node tree: where each node of a scene stands in the world.

use anyhow::{Context, Result, bail, ensure};
use glam::{DAffine3, DMat3, DMat4, DQuat, DVec3, DVec4};

use super::document::{Document, Node, item};
use super::limits;

pub struct Tree {
    /// Every visible node with its transform, in the file's order.
    pub placed: Vec<(usize, DAffine3)>,
    /// Hidden nodes too, since they can be joints.
    world_from_node: Vec<Option<DAffine3>>,
    world_from_file: DAffine3,
}

impl Tree {
    /// Walks a scene's nodes, or without a scene every node that has no parent.
    pub fn walk(document: &Document, scene: Option<usize>, is_z_up: bool) -> Result<Self> {
        let count = document.nodes.len();
        ensure!(
            count <= limits::NODES,
            tr!("it has %{count} nodes, over the limit of %{most}", count, most = limits::NODES)
        );
        let roots = scene.map_or_else(|| orphans(document), |scene| document.scenes[scene].nodes.clone());

        let upright = DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y);
        let world_from_file = if is_z_up { DAffine3::from_mat3(upright) } else { DAffine3::IDENTITY };
        let mut tree = Self { world_from_file, placed: Vec::new(), world_from_node: vec![None; count] };
        let mut is_ancestor = vec![false; count];
        // The path from a root down, each with the children still to visit.
        let mut path = vec![(None, world_from_file, true, roots.iter())];
        let mut visits = 0;
        while let Some((parent, world_from_parent, parent_visible, children)) = path.last_mut() {
            let Some(&index) = children.next() else {
                parent.inspect(|&parent| is_ancestor[parent] = false);
                path.pop();
                continue;
            };
            let place = || {
                parent.map_or(tr!("scene %{index}", index = scene.unwrap_or(0)), |parent: usize| {
                    tr!("node %{index}", index = parent)
                })
            };
            let node = item(&document.nodes, "node", index).with_context(place)?;
            if is_ancestor[index] {
                bail!(tr!("node %{index} is its own ancestor: the nodes form a cycle", index));
            }
            let world = *world_from_parent * parent_from_node(node);
            let shown = node.extensions.get("KHR_node_visibility").and_then(|extension| extension["visible"].as_bool());
            let visible = *parent_visible && shown != Some(false);

            visits += 1;
            ensure!(
                visits <= limits::NODES,
                tr!("with shared nodes counted, it has more than the limit of %{most} nodes", most = limits::NODES)
            );
            ensure!(
                path.len() <= limits::NODE_DEPTH,
                tr!("node %{index} is nested past the limit of %{most} levels", index, most = limits::NODE_DEPTH)
            );
            tree.world_from_node[index] = Some(world);
            tree.placed.extend(visible.then_some((index, world)));
            is_ancestor[index] = true;
            path.push((Some(index), world, visible, node.children.iter()));
        }
        Ok(tree)
    }

    /// A joint outside the scene stands where it would with no parent.
    pub fn joint(&self, document: &Document, index: usize) -> Result<DAffine3> {
        let node = item(&document.nodes, "node", index)?;
        Ok(self.world_from_node[index].unwrap_or_else(|| self.world_from_file * parent_from_node(node)))
    }
}

fn orphans(document: &Document) -> Vec<usize> {
    let children: std::collections::HashSet<_> = document.nodes.iter().flat_map(|node| &node.children).collect();
    (0..document.nodes.len()).filter(|index| !children.contains(index)).collect()
}

fn parent_from_node(node: &Node) -> DAffine3 {
    match &node.matrix {
        Some(matrix) => DAffine3::from_mat4(DMat4::from_cols_array(matrix)),
        None => compose(node.translation.map(DVec3::from), node.rotation.map(DVec4::from), node.scale.map(DVec3::from)),
    }
}

pub fn compose(translation: Option<DVec3>, rotation: Option<DVec4>, scale: Option<DVec3>) -> DAffine3 {
    let rotation = rotation.and_then(DVec4::try_normalize).map_or(DQuat::IDENTITY, DQuat::from_vec4);
    DAffine3::from_scale_rotation_translation(scale.unwrap_or(DVec3::ONE), rotation, translation.unwrap_or_default())
}
