use draco_core::{DataType, EncoderBuffer, EncoderOptions, GeometryAttributeType, MeshEncoder, PointAttribute};
use glam::{Mat4, Vec3};

use super::*;

#[test]
fn every_index_type_and_triangle_mode_gives_the_same_square() {
    let indexed = |mode: u32, add: &dyn Fn(&mut Model) -> usize| {
        Model::square().with(|model| {
            model.primitive()["indices"] = add(model).into();
            model.primitive()["mode"] = mode.into();
        })
    };
    assert_unit_square(&indexed(4, &|model| model.accessor(&[0_u8, 1, 2, 0, 2, 3], 5121, "SCALAR")));
    assert_unit_square(&indexed(4, &|model| model.accessor(&[0_u32, 1, 2, 0, 2, 3, 1], 5125, "SCALAR")));
    assert_unit_square(&indexed(5, &|model| model.accessor(&[0_u16, 1, 3, 2], 5123, "SCALAR")));
    assert_unit_square(&indexed(6, &|model| model.accessor(&[0_u16, 1, 2, 3], 5123, "SCALAR")));
    assert_unit_square(&Model::square().with(|model| {
        model.attribute("POSITION", &SQUARE_INDICES.map(|index| SQUARE[index as usize]), FLOAT, "VEC3");
        model.primitive()["indices"] = Value::Null;
    }));
}

#[test]
fn quantised_and_interleaved_positions_are_read() {
    assert_unit_square(&Model::square().with(|model| {
        model.attribute(
            "POSITION",
            &SQUARE.map(|[x, y, _]| [x as i16 * 32767, y as i16 * 32767, 0, 99]),
            5122,
            "VEC3",
        )["normalized"] = true.into();
        model.json["bufferViews"][2]["byteStride"] = 8.into();
    }));
    let whole =
        Model::square().with(|model| {
            model.attribute(
                "POSITION",
                &SQUARE.map(|[x, y, _]| [77, x as i8 * 9 - 4, y as i8 * 5, -3]),
                5120,
                "VEC3",
            )["byteOffset"] = 1.into();
            model.json["bufferViews"][2]["byteStride"] = 4.into();
        });
    assert_rectangle(&whole.open(), [-4.0, 0.0, -3.0], [5.0, 5.0, -3.0]);
}

pub fn sparse() -> Model {
    Model::square().with(|model| {
        let (places, values) = (model.view(&[1_u8, 2, 3]), model.view(&SQUARE[1..]));
        model.json["accessors"][0] = json!({"componentType": FLOAT, "count": 4, "type": "VEC3", "sparse": {
            "count": 3, "indices": {"bufferView": places, "componentType": 5121}, "values": {"bufferView": values}}});
    })
}

#[test]
fn a_sparse_accessor_needs_no_buffer_view() {
    assert_unit_square(&sparse());
}

#[test]
fn vertices_that_no_triangle_uses_are_not_in_the_bounds() {
    assert_unit_square(&Model::square().with(|model| {
        model.attribute("POSITION", &[&[[50.0; 3]; 5], &SQUARE[..]].concat(), FLOAT, "VEC3");
        model.primitive()["indices"] = model.accessor(&SQUARE_INDICES.map(|index| index + 5), 5123, "SCALAR").into();
    }));
}

pub fn draco() -> Model {
    let mut positions = PointAttribute::new();
    positions.init(GeometryAttributeType::Position, 3, DataType::Float32, false, 4);
    positions.buffer_mut().write(0, bytemuck::cast_slice(&SQUARE));
    let mut mesh = draco_core::Mesh::new();
    mesh.set_num_points(4);
    mesh.add_attribute(positions);
    mesh.set_num_faces(2);
    mesh.set_faces_from_flat_indices(&SQUARE_INDICES.map(u32::from));
    let mut encoder = MeshEncoder::new();
    let mut options = EncoderOptions::new();
    let mut stream = EncoderBuffer::new();
    options.set_attribute_quantization(0, 14);
    encoder.set_mesh(mesh);
    encoder.encode(&options, &mut stream).unwrap();
    Model::square().with(|model| {
        let view = model.view(stream.data());
        model.primitive()["extensions"] =
            json!({"KHR_draco_mesh_compression": {"bufferView": view, "attributes": {"POSITION": 0}}});
        model.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
        (0..2).for_each(|accessor| model.json["accessors"][accessor]["bufferView"] = Value::Null);
    })
}

pub fn meshopt(extension: &str) -> Model {
    // The exponential filter stores 1 as the mantissa 4 and the exponent −2.
    let corners = SQUARE.map(|corner| corner.map(|part| 0xfe00_0000 + 4 * part as u32));
    let (mut positions, mut indices) = (vec![0; 1000], vec![0; 1000]);
    let length = optimesh::vertexcodec::encode_vertex_buffer(&mut positions, bytemuck::cast_slice(&corners), 4, 12);
    positions.truncate(length);
    let length = optimesh::indexcodec::encode_index_buffer(&mut indices, &SQUARE_INDICES.map(u32::from));
    indices.truncate(length);
    Model::square().with(|model| {
        for (view, data, how) in [
            (0, positions, json!({"mode": "ATTRIBUTES", "filter": "EXPONENTIAL", "count": 4, "byteStride": 12})),
            (1, indices, json!({"mode": "TRIANGLES", "count": 6, "byteStride": 2})),
        ] {
            let packed = model.view(&data);
            let mut packed = model.json["bufferViews"][packed].clone();
            packed.as_object_mut().unwrap().extend(how.as_object().unwrap().clone());
            model.json["bufferViews"][view] = json!({"buffer": 1, "byteLength": 48, "extensions": {extension: packed}});
        }
        model.json["buffers"] = json!([{"byteLength": model.bytes.len()}, {"byteLength": 48}]);
        model.json["extensionsRequired"] = json!([extension]);
    })
}

#[test]
fn draco_and_both_meshopt_extensions_are_decoded() {
    for model in [draco(), meshopt("EXT_meshopt_compression"), meshopt("KHR_meshopt_compression")] {
        assert_unit_square(&model);
    }
}

#[test]
fn transforms_compose_down_the_tree_and_a_mirror_keeps_its_front() {
    let model = Model::square().with(|model| {
        model.json["nodes"] = json!([
            {"children": [1], "matrix": Mat4::from_translation(Vec3::new(10.0, 0.0, 2.0)).to_cols_array()},
            {"children": [2], "rotation": [0, 0, 0.5_f32.sqrt(), 0.5_f32.sqrt()]},
            {"mesh": 0, "scale": [-2, 3, 1]},
        ]);
    });
    assert_rectangle(&model.open(), [7.0, -2.0, 2.0], [10.0, 0.0, 2.0]);
}

#[test]
fn a_zero_scale_flattens_and_a_hidden_node_hides() {
    assert_unit_square(&Model::square().with(|model| model.json["nodes"][0]["scale"] = json!([1, 1, 0])));
    let point = Model::square().with(|model| model.json["nodes"][0]["scale"] = json!([0, 0, 0])).open();
    assert!(point.triangles() == 2 && point.opening.camera.distance() > 0.0);
    let hidden = Model::square()
        .with(|model| model.json["nodes"][0]["extensions"] = json!({"KHR_node_visibility": {"visible": false}}));
    assert_eq!(hidden.open().triangles(), 0);
}

pub fn instanced() -> Model {
    Model::square().with(|model| {
        let moves = model.accessor(&[[0.0_f32; 3], [2.0, 0.0, 0.0], [0.0, 5.0, 1.0]], FLOAT, "VEC3");
        model.json["nodes"][0] = json!({"mesh": 0, "scale": [2, 1, 1], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": moves}}}});
    })
}

#[test]
fn every_instance_is_drawn_within_its_node() {
    let scene = instanced().open();
    assert_eq!((scene.triangles(), scene.bounds.unwrap().max), (6, Vec3::new(6.0, 6.0, 1.0)));
}

pub fn posed() -> Model {
    Model::square().with(|model| {
        let stretch = model.accessor(&SQUARE.map(|[x, ..]| [x, 0.0, 0.0]), FLOAT, "VEC3");
        model.primitive()["targets"] = json!([{"POSITION": stretch}]);
        model.json["meshes"][0]["weights"] = json!([0.5]);
        model.attribute("JOINTS_0", &[[0_u8, 1, 9, 9]; 4], 5121, "VEC4");
        model.attribute("WEIGHTS_0", &[[0.25_f32, 0.75, 0.0, 0.0]; 4], FLOAT, "VEC4");
        let binds = model.accessor(&[Mat4::IDENTITY, Mat4::from_translation(Vec3::Z * -4.0)], FLOAT, "MAT4");
        model.push("skins", json!({"joints": [1, 2], "inverseBindMatrices": binds}));
        model.json["nodes"] =
            json!([{"mesh": 0, "skin": 0, "translation": [99, 0, 0]}, {"children": [2]}, {"translation": [0, 8, 0]}]);
        model.json["scenes"][0]["nodes"] = json!([0, 1]);
    })
}

#[test]
fn a_mesh_is_morphed_then_placed_by_its_joints_and_not_by_its_node() {
    assert_rectangle(&posed().open(), [0.0, 6.0, -3.0], [1.5, 7.0, -3.0]);
    assert_rectangle(
        &posed().with(|model| model.json["nodes"][0]["weights"] = json!([2])).open(),
        [0.0, 6.0, -3.0],
        [3.0, 7.0, -3.0],
    );
}

#[test]
fn the_files_scene_opens_unless_another_is_chosen() {
    let model = Model::square().with(|model| {
        model.json["scenes"] = json!([{"name": "Nothing"}, {"nodes": [0]}]);
        model.json["scene"] = 1.into();
    });
    assert_unit_square(&model);
    let choose = |state: &[u8]| open_files(&[("state.toml", state), ("m.glb", &model.glb())]);
    let empty = choose(b"scene = 'm.glb'\ngltf.scene = 0").unwrap();
    assert!(empty.bounds.is_none() && empty.catalogue.scenes == ["Nothing", "Scene 1"]);
    assert_note(&empty, "no triangles");
    assert!(choose(b"scene = 'm.glb'\ngltf.scene = 2").err().unwrap().contains("scene 2 does not exist"));
}

#[test]
fn what_is_left_out_is_noted() {
    let scene = Model::square()
        .with(|model| {
            let triangles = model.primitive().clone();
            model.json["meshes"][0]["primitives"] = json!([triangles, {"attributes": {"POSITION": 0}, "mode": 1}]);
            model.json["animations"] = json!([{"channels": [{"sampler": 0, "target": {"path": "pointer"}}]}]);
            model.json["cameras"] =
                json!([{"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 1, "zfar": 9, "znear": 0}}]);
            model.json["extensions"] = json!({"KHR_lights_punctual": {"lights": [{"type": "point"}]}});
            model.json["nodes"][0] =
                json!({"mesh": 0, "camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}});
        })
        .open();
    assert_eq!((scene.triangles(), scene.lamps.len()), (2, 1));
    ["lines", "Animation", "Orthographic"].iter().for_each(|words| assert_note(&scene, words));
}
