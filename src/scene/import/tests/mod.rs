//! Each test builds the small file that it reads.

mod containers;
mod damage;
mod fuzz;
mod geometry;
mod lamps;
mod materials;
mod opening;
mod own_choices;

use std::io::Cursor;

use glam::{DVec3, dvec3};
use serde_json::{Value, json};

use crate::scene::Scene;

/// A glTF file in the making. It starts as one node with one mesh: a unit square that faces +Z.
#[derive(Clone)]
struct Model {
    json: Value,
    bytes: Vec<u8>,
}

const SQUARE: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]];
const SQUARE_INDICES: [u16; 6] = [0, 1, 2, 0, 2, 3];
const FLOAT: u32 = 5126;

impl Model {
    fn square() -> Self {
        let mut model = Self {
            json: json!({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}]}),
            bytes: Vec::new(),
        };
        let (positions, indices) =
            (model.accessor(&SQUARE, FLOAT, "VEC3"), model.accessor(&SQUARE_INDICES, 5123, "SCALAR"));
        model.push("meshes", json!({"primitives": [{"attributes": {"POSITION": positions}, "indices": indices}]}));
        model
    }

    /// The square with this image as texture 0, upright, and this material.
    fn textured(image: &[u8], material: Value) -> Self {
        let mut model = Self::square();
        model.attribute("TEXCOORD_0", &SQUARE.map(|[x, y, _]| [x, 1.0 - y]), FLOAT, "VEC2");
        let view = model.view(image);
        model.push("images", json!({"bufferView": view, "mimeType": "image/png"}));
        model.push("samplers", json!({"magFilter": 9728}));
        model.push("textures", json!({"source": 0, "sampler": 0}));
        model.primitive()["material"] = model.push("materials", material).into();
        model
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json.as_object_mut().unwrap().entry(list).or_insert(json!([])).as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    fn view<T: bytemuck::Pod>(&mut self, data: &[T]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.bytes.len(), "byteLength": size_of_val(data)});
        self.bytes.extend(bytemuck::cast_slice(data));
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    fn accessor<T: bytemuck::Pod>(&mut self, data: &[T], component: u32, kind: &str) -> usize {
        let view = self.view(data);
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": component, "count": data.len(), "type": kind}),
        )
    }

    fn attribute<T: bytemuck::Pod>(&mut self, name: &str, data: &[T], component: u32, kind: &str) -> &mut Value {
        let index = self.accessor(data, component, kind);
        self.primitive()["attributes"][name] = index.into();
        &mut self.json["accessors"][index]
    }

    fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    fn glb(&self) -> Vec<u8> {
        let mut json = self.json.clone();
        if let Some(members) = json.as_object_mut() {
            members.entry("buffers").or_insert(json!([{"byteLength": self.bytes.len()}]));
        }
        let mut text = json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |value: usize| (value as u32).to_le_bytes();
        let length = word(28 + text.len() + self.bytes.len());
        [
            b"glTF",
            &word(2)[..],
            &length,
            &word(text.len()),
            b"JSON",
            &text,
            &word(self.bytes.len()),
            b"BIN\0",
            &self.bytes,
        ]
        .concat()
    }

    fn open(&self) -> Scene {
        open_files(&[("model.glb", &self.glb())]).unwrap()
    }
}

/// Writes the files to a folder and opens the first.
fn open_files(files: &[(&str, &[u8])]) -> Result<Scene, String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    crate::testing::load(folder.path().join(files[0].0)).map(|(scene, _)| scene).map_err(|error| format!("{error:#}"))
}

fn encoded(image: impl Into<image::DynamicImage>, format: image::ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// A PNG of these RGBA texels, row by row.
fn png(width: u32, texels: &[[u8; 4]]) -> Vec<u8> {
    encoded(
        image::RgbaImage::from_raw(width, texels.len() as u32 / width, texels.concat()).unwrap(),
        image::ImageFormat::Png,
    )
}

fn world_triangles(scene: &Scene) -> Vec<[DVec3; 3]> {
    let corners = scene.meshes.iter().flat_map(|mesh| (0..mesh.triangles.len()).map(|index| mesh.corners(index)));
    corners.map(|corners| corners.map(|corner| scene.world_from_local(corner))).collect()
}

/// The scene is a rectangle between these corners, made of two triangles that face +Z.
#[track_caller]
fn assert_rectangle(scene: &Scene, min: [f64; 3], max: [f64; 3]) {
    let (bounds, triangles) = (scene.bounds.unwrap(), world_triangles(scene));
    let found = [bounds.min, bounds.max].map(|corner| scene.world_from_local(corner));
    assert!(found[0].abs_diff_eq(min.into(), 1e-3) && found[1].abs_diff_eq(max.into(), 1e-3), "{found:?}");
    let half = dvec3(0.0, 0.0, (max[0] - min[0]) * (max[1] - min[1]));
    assert!(
        triangles.len() == 2 && triangles.iter().all(|[a, b, c]| (b - a).cross(c - a).abs_diff_eq(half, 1e-2)),
        "{triangles:?}"
    );
}

#[track_caller]
fn assert_unit_square(model: &Model) {
    assert_rectangle(&model.open(), [0.0; 3], [1.0, 1.0, 0.0]);
}

#[track_caller]
fn assert_note(scene: &Scene, words: &str) {
    assert!(scene.notes.iter().any(|note| note.contains(words)), "{:?}", scene.notes);
}
