//! Where a model's other files may be, and a scene's way out of a browser's worker.

use super::*;
use crate::testing::archives::{seven_zipped, zipped, zipped_in_gbk};

/// The model's JSON, its buffer and its image.
fn parts(image_uri: &str) -> [Vec<u8>; 3] {
    let image = png(1, &[[10, 20, 30, 255]]);
    let mut model = Model::textured(&image, json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}));
    model.json["buffers"] = json!([{"uri": "scene.bin", "byteLength": model.bytes.len()}]);
    model.json["images"][0] = json!({"uri": image_uri});
    [model.json.to_string().into_bytes(), model.bytes, image]
}

fn open_zip(files: &[(&str, &[u8])]) -> Result<Scene, String> {
    open_files(&[("model.ZIP", &zipped(files))])
}

#[track_caller]
fn assert_whole(scene: &Scene) {
    assert_rectangle(scene, [0.0; 3], [1.0, 1.0, 0.0]);
    assert_eq!((scene.images[0].as_raw(), &scene.notes), (&vec![10, 20, 30, 255], &Vec::new()));
}

#[test]
fn a_zip_is_read_as_the_folder_that_it_holds() {
    let [json, buffer, image] = parts("../Textures/%E6%9C%A8.png");
    let (model, image) = (("房子/gltf/scene.gltf", &json[..]), ("房子/textures/木.PNG", &image[..]));
    let litter = ("__MACOSX/._scene.gltf", &b"\0\x05\x16\x07"[..]);
    assert_whole(&open_zip(&[litter, model, ("房子\\gltf\\scene.bin", &buffer), image]).unwrap());

    let whole = [model, ("房子/gltf/scene.bin", &buffer), image];
    assert_whole(&open_files(&[("model.zip", &zipped_in_gbk(&whole))]).unwrap());
    assert_whole(&open_files(&[("model.7z", &seven_zipped(&whole))]).unwrap());

    let error = open_zip(&[model, image]).err().unwrap();
    assert!(error.contains("model.ZIP") && error.contains("scene.bin: it is not in the archive"), "{error}");
    assert!(open_zip(&[image]).err().unwrap().contains("no .gltf or .glb"));
    assert!(open_files(&[("model.zip", b"PK")]).err().unwrap().contains("cannot unpack it"));
    let glb = Model::square().glb();
    assert_note(&open_zip(&[("a/b.glb", b""), ("c.glb", &glb)]).unwrap(), "2 models. This is c.glb");
}

#[test]
fn an_image_that_has_lost_its_folder_is_found_beside_the_model() {
    for uri in ["textures/wood.png", "C:\\Users\\someone\\wood.png"] {
        let [json, buffer, image] = parts(uri);
        assert_whole(&open_files(&[("scene.gltf", &json), ("scene.bin", &buffer), ("wood.png", &image)]).unwrap());
    }
}

#[test]
fn a_scene_is_the_same_after_it_has_been_serialised() {
    let [json, buffer, image] = parts("wood.png");
    let imported = open_files(&[("scene.gltf", &json), ("scene.bin", &buffer), ("wood.png", &image)]).unwrap();
    for scene in [imported, crate::testing::load("spheres").unwrap().0] {
        let copy: Scene = rmp_serde::from_slice(&rmp_serde::to_vec_named(&scene).unwrap()).unwrap();
        assert_eq!(world_triangles(&copy), world_triangles(&scene));
        assert_eq!((&copy.materials, &copy.images, copy.bounds), (&scene.materials, &scene.images, scene.bounds));
        assert_eq!(copy.own_settings(), scene.own_settings());
        assert!(copy.meshes[0].objects().eq(scene.meshes[0].objects()));
    }
}
