use super::*;

#[track_caller]
fn assert_refused(bytes: &[u8], words: &[&str]) {
    let message = open_files(&[("broken.glb", bytes)]).err().expect("it should be refused");
    assert!(message.contains("broken.glb") && words.iter().all(|word| message.contains(word)), "{message}");
}

fn changed(pointer: &str, key: &str, value: Value) -> Vec<u8> {
    Model::square().with(|model| model.json.pointer_mut(pointer).unwrap()[key] = value).glb()
}

#[test]
fn a_damaged_container_is_named_for_what_it_is() {
    let whole = Model::square().glb();
    assert_refused(b"", &["empty"]);
    assert_refused(&whole[..9], &["cut short"]);
    assert_refused(&whole[..whole.len() - 1], &["cut short"]);
    assert_refused(b"<html>", &["neither a GLB nor"]);
    assert_refused(b"{}", &["not glTF"]);
    assert_refused(b"version https://git-lfs.example/spec/v1", &["Git LFS"]);
    assert_refused(&changed("/asset", "version", json!("1.0")), &["version 1.0"]);
    assert_refused(&changed("", "extensionsRequired", json!(["ACME_mesh"])), &["ACME_mesh"]);
}

#[test]
fn a_damaged_document_is_refused_with_the_place_and_the_cause() {
    assert_refused(&changed("/nodes/0", "children", json!([0])), &["node 0", "cycle"]);
    assert_refused(&changed("/nodes/0", "children", json!([7])), &["node 0", "node 7 does not exist"]);
    assert_refused(&changed("/nodes/0", "scale", json!("big")), &["nodes[0].scale"]);
    assert_refused(&changed("/meshes/0/primitives/0", "material", json!(3)), &["mesh 0", "material 3"]);
    assert_refused(&changed("/accessors/0", "count", json!(3_000_000_000_u64)), &["accessor 0", "past the end"]);
    assert_refused(&changed("/accessors/0", "count", json!(3)), &["accessor 1", "index 3 is out of range"]);
    assert_refused(&changed("/accessors/0", "type", json!("VEC2")), &["POSITION", "accessor 0"]);
    assert_refused(&changed("/bufferViews/1", "byteOffset", json!(u64::MAX)), &["buffer view 1", "past the end"]);
    assert_refused(&changed("", "buffers", json!([{"byteLength": 60, "uri": "gone%ff.bin"}])), &["buffer 0", "gone"]);
    assert_refused(&changed("", "buffers", json!([{"byteLength": 60, "uri": "."}])), &["not a file"]);
}

#[test]
fn a_network_uri_is_refused_without_being_tried() {
    for uri in ["https://example.invalid/a.bin", r"\\example.invalid\share\a.bin"] {
        assert_refused(&changed("", "buffers", json!([{"byteLength": 60, "uri": uri}])), &["never fetches"]);
    }
}

#[test]
fn a_small_file_that_asks_for_too_much_is_refused() {
    let zeros = |count: u32| json!({"componentType": FLOAT, "count": count, "type": "VEC3"});
    let swarm = Model::square().with(|model| {
        let moves = model.push("accessors", zeros(10_000_001));
        model.json["nodes"][0]["extensions"] =
            json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": moves}}});
    });
    assert_refused(&swarm.glb(), &["20000002 triangles", "limit"]);
    assert_refused(
        &Model::square().with(|model| model.json["accessors"][0] = zeros(u32::MAX)).glb(),
        &["accessor 0", "limit"],
    );

    let chain = |length: usize, branches: usize| {
        let nodes = (1..length).map(|next| json!({"children": vec![next; branches]})).chain([json!({})]);
        changed("", "nodes", nodes.collect())
    };
    assert_refused(&chain(5000, 1), &["4096 levels"]);
    assert_refused(&chain(64, 2), &["1000000 nodes"]);
}

#[test]
fn a_missing_or_undecodable_texture_is_a_note() {
    let material = json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}});
    let garbled = Model::textured(&png(1, &[[9; 4]])[..40], material);
    let missing = garbled.clone().with(|model| model.json["images"][0] = json!({"uri": "gone.png"}));
    for (model, place) in [(garbled, "image 0"), (missing, "gone.png")] {
        assert_unit_square(&model);
        assert_note(&model.open(), place);
    }
}

#[test]
fn triangles_that_are_not_numbers_are_dropped_with_a_note() {
    let scene = Model::square()
        .with(|model| _ = model.attribute("POSITION", &[SQUARE[0], SQUARE[1], SQUARE[2], [f32::NAN; 3]], FLOAT, "VEC3"))
        .open();
    assert_eq!(scene.triangles(), 1);
    assert_note(&scene, "not numbers");
}

#[test]
fn files_load_as_exporters_write_them() {
    let model = Model::square();
    let escaped: String = model.bytes.iter().map(|byte| format!("%{byte:02x}")).collect();
    let names = [
        ("my%20data.bin", "my data.bin"),
        ("100%41.bin", "100%41.bin"),
        (r"Sub\Data.BIN", "sub/data.bin"),
        ("数据.bin", "数据.bin"),
    ];
    for (uri, name) in
        names.into_iter().chain([(format!("data:application/octet-stream,{escaped}").as_str(), "unused")])
    {
        let mut json = model.json.clone();
        json["buffers"] = json!([{"uri": uri, "byteLength": 60.0, "name": null, "extras": [1]}]);
        json["meshes"][0]["primitives"][0]["attributes"]["_custom"] = 0.into();
        let text = format!("\u{feff}{json:#}").replace('\n', "\r\n");
        assert_rectangle(
            &open_files(&[("MODEL.GLTF", text.as_bytes()), (name, &model.bytes)]).unwrap(),
            [0.0; 3],
            [1.0, 1.0, 0.0],
        );
    }
}
