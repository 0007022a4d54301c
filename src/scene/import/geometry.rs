//! One primitive's triangles and vertex attributes, in the mesh's own space.

use anyhow::{Context, Result, bail, ensure};
use glam::{Vec2, Vec3, Vec4};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;

use super::Import;
use super::accessor::Accessor;
use super::document::{item, valid};
use super::draco::Draco;

/// Holds only the vertices that triangles use: exporters often share one large array among many
/// primitives. An attribute that the file lacks is empty.
#[derive(Clone, Default)]
pub struct Geometry {
    pub triangles: Vec<[u32; 3]>,
    /// Each vertex's row in the file's accessors, ascending.
    pub rows: Vec<u32>,
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub tangents: Vec<Vec4>,
    pub uvs: [Vec<Vec2>; 2],
    pub colours: Vec<Vec4>,
    /// Sets of four joints and their weights.
    pub influences: Vec<(Vec<Vec4>, Vec<Vec4>)>,
}

fn accessor_of(primitive: &Primitive, semantic: &Semantic) -> Option<usize> {
    primitive.attributes.get(&Checked::Valid(semantic.clone())).map(|index| index.value())
}

/// Counts triangles from the accessors' counts alone, without decoding anything.
pub fn count_triangles(import: &Import, primitive: &Primitive) -> Result<u64> {
    let mode = valid(primitive.mode).with_context(|| tr!("its mode is unknown"))?;
    if !matches!(mode, Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan) {
        import.note(tr!("Points and lines are left out."));
        return Ok(0);
    }
    let Some(positions) = accessor_of(primitive, &Semantic::Positions) else { return Ok(0) };
    let vertices = Accessor::open(import, positions)?.count;
    let indices = primitive.indices.map(|index| Accessor::open(import, index.value())).transpose()?;
    let corners = indices.map_or(vertices, |indices| indices.count) as u64;
    Ok(if mode == Mode::Triangles { corners / 3 } else { corners.saturating_sub(2) })
}

impl Geometry {
    /// `uv_sets` are the file's numbers for the two sets to keep.
    pub fn read(import: &Import, primitive: &Primitive, uv_sets: &[u32]) -> Result<Self> {
        let draco = Draco::decode(import, primitive)?;
        let positions = accessor_of(primitive, &Semantic::Positions).with_context(|| tr!("it has no positions"))?;
        let (vertex_count, mut triangles) = match &draco {
            Some(draco) => (draco.vertex_count(), draco.triangles()),
            None => {
                let vertex_count = Accessor::open(import, positions)?.count;
                (vertex_count, read_triangles(import, primitive, vertex_count)?)
            }
        };
        if let Some(stray) = triangles.iter().flatten().find(|&&index| index as usize >= vertex_count) {
            let place = primitive.indices.map_or(tr!("its indices"), |index| tr!("accessor %{index}", index));
            bail!(tr!(
                "%{place}: index %{stray} is out of range for %{vertex_count} vertices",
                place,
                stray,
                vertex_count
            ));
        }
        let rows = keep_used_vertices(&mut triangles, vertex_count);

        let source = Source { import, primitive, draco, rows: &rows };
        let normals = source.attribute(Semantic::Normals, None)?;
        let uv_set = |slot: usize| {
            uv_sets.get(slot).map_or(Ok(Vec::new()), |&set| source.attribute(Semantic::TexCoords(set), None))
        };
        let mut influences = Vec::new();
        for set in (0..).take_while(|&set| accessor_of(primitive, &Semantic::Joints(set)).is_some()) {
            let weights: Vec<Vec4> = source.attribute(Semantic::Weights(set), None)?;
            ensure!(weights.len() == rows.len(), tr!("it has JOINTS_%{set} but no WEIGHTS_%{set}", set));
            influences.push((source.attribute(Semantic::Joints(set), None)?, weights));
        }
        Ok(Self {
            positions: source.attribute(Semantic::Positions, None)?,
            // The format says that tangents without normals are ignored.
            tangents: if normals.is_empty() { Vec::new() } else { source.attribute(Semantic::Tangents, Some(1.0))? },
            normals,
            uvs: [uv_set(0)?, uv_set(1)?],
            colours: source.attribute(Semantic::Colors(0), Some(1.0))?,
            influences,
            triangles,
            rows,
        })
    }

    pub fn uv(&self, vertex: usize) -> [Vec2; 2] {
        [0, 1].map(|set| self.uvs[set].get(vertex).copied().filter(|uv| uv.is_finite()).unwrap_or_default())
    }
}

struct Source<'a> {
    import: &'a Import<'a>,
    primitive: &'a Primitive,
    draco: Option<Draco>,
    rows: &'a [u32],
}

impl Source<'_> {
    fn attribute<const N: usize, T: From<[f32; N]>>(&self, semantic: Semantic, blank: Option<f32>) -> Result<Vec<T>> {
        let Some(index) = accessor_of(self.primitive, &semantic) else { return Ok(Vec::new()) };
        let name = semantic.to_string();
        let read = || {
            let accessor = item(&self.import.document.accessors, "accessor", index)?;
            let compressed = self.draco.as_ref().map(|draco| draco.floats(&name, accessor, self.rows, blank));
            match compressed.transpose()?.flatten() {
                Some(values) => Ok(values),
                None => Accessor::open(self.import, index)?.floats(self.rows, blank),
            }
        };
        Ok(read().with_context(|| name.clone())?.into_iter().map(T::from).collect())
    }
}

fn read_triangles(import: &Import, primitive: &Primitive, vertex_count: usize) -> Result<Vec<[u32; 3]>> {
    let corners = match primitive.indices {
        Some(index) => Accessor::open(import, index.value())?.indices()?,
        None => {
            import.budget.spend(vertex_count, size_of::<u32>())?;
            (0..vertex_count as u32).collect()
        }
    };
    let runs = corners.windows(3);
    Ok(match valid(primitive.mode) {
        Some(Mode::TriangleStrip) => {
            runs.enumerate().map(|(i, run)| [run[0], run[1 + i % 2], run[2 - i % 2]]).collect()
        }
        Some(Mode::TriangleFan) => runs.map(|run| [run[1], run[2], corners[0]]).collect(),
        _ => corners.as_chunks().0.to_vec(),
    })
}

/// Renumbers the corners to count only the vertices in use, and gives those vertices' old numbers.
fn keep_used_vertices(triangles: &mut [[u32; 3]], vertex_count: usize) -> Vec<u32> {
    let corners = triangles.as_flattened_mut();
    let rows: Vec<u32> = if vertex_count <= corners.len() {
        let mut used = vec![false; vertex_count];
        corners.iter().for_each(|&corner| used[corner as usize] = true);
        (0..vertex_count as u32).filter(|&row| used[row as usize]).collect()
    } else {
        let mut rows = corners.to_vec();
        rows.sort_unstable();
        rows.dedup();
        rows
    };
    if rows.len() < vertex_count {
        corners.iter_mut().for_each(|corner| *corner = rows.partition_point(|row| row < corner) as u32);
    }
    rows
}
