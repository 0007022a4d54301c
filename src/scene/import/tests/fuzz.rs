//! Mutated files must load or be refused, and never panic. `BOUNCELAB_FUZZ=FIRST..END` runs other
//! seeds, and `BOUNCELAB_FUZZ_FILES`, a list like PATH, names GLB files to mutate instead.

use fastrand::Rng;

use super::*;
use crate::platform::Progress;
use crate::scene::framing;
use crate::scene::import::{Budget, Files, read};

fn model_in(path: std::path::PathBuf) -> Model {
    let file = std::fs::read(path).unwrap();
    let glb = gltf::Glb::from_slice(&file).unwrap();
    Model { json: serde_json::from_slice(&glb.json).unwrap(), bytes: glb.bin.unwrap().into() }
}

fn built_models() -> Vec<Model> {
    let painted = json!({"alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0,
        "extensions": {"KHR_texture_transform": {"scale": [2, 2], "rotation": 1, "texCoord": 0}}}}});
    let grey = || image::GrayImage::from_fn(9, 9, |x, y| [(x * y) as u8].into());
    let images = [
        png(2, &[[200; 4]; 4]),
        encoded(grey(), image::ImageFormat::Jpeg),
        encoded(grey(), image::ImageFormat::WebP),
        materials::ktx2([9; 4]),
    ];
    let mut models = vec![
        geometry::sparse(),
        geometry::draco(),
        geometry::meshopt("EXT_meshopt_compression"),
        geometry::instanced(),
        geometry::posed(),
        materials::with_pbr_parameters(),
        opening::with_camera_and_sun(),
    ];
    models.extend(images.iter().map(|image| Model::textured(image, painted.clone())));
    models
}

fn mutate_json(value: &mut Value, random: &mut Rng) {
    let members: Vec<&mut Value> = match value {
        Value::Object(members) => members.values_mut().collect(),
        Value::Array(items) => items.iter_mut().collect(),
        _ => Vec::new(),
    };
    if let Some(member) = random.choice(members).filter(|_| random.u32(..40) > 0) {
        return mutate_json(member, random);
    }
    let extremes =
        json!([0, -1, 0.5, 255, 65536, 1e-30, 1e30, 1e300, u32::MAX, u64::MAX, 5120, 5121, 5122, 5123, 5125, 5126]);
    let words = json!([
        "",
        "SCALAR",
        "VEC2",
        "VEC4",
        "MAT3",
        "MAT4",
        "BLEND",
        "INDICES",
        "OCTAHEDRAL",
        "COLOR",
        "data:;base64,A",
        null,
        true,
        [],
        {}
    ]);
    *value = match (random.u32(..5), value.take()) {
        (0..3, Value::Array(items)) => items.iter().cycle().take(random.usize(..6)).cloned().collect(),
        (0..2, Value::Number(_)) => random.u32(..9).into(),
        (2..4, Value::Number(_)) => random.choice(extremes.as_array().unwrap()).unwrap().clone(),
        _ => random.choice(words.as_array().unwrap()).unwrap().clone(),
    };
}

fn mutate_bytes(bytes: &mut [u8], random: &mut Rng) {
    let floats = [f32::NAN, f32::INFINITY, f32::MAX, -1e19, 1e-30, 0.0];
    let at = random.usize(..bytes.len());
    match bytes[at & !3..].first_chunk_mut().filter(|_| random.u32(..4) == 0) {
        Some(word) => *word = random.choice(floats).unwrap().to_le_bytes(),
        None => bytes[at] = if random.bool() { random.u8(..) } else { bytes[at] ^ 1 << random.u8(..8) },
    }
}

fn mutant(seeds: &[Model], seed: u64) -> Vec<u8> {
    let mut random = Rng::with_seed(seed);
    let mut model = seeds[random.usize(..seeds.len())].clone();
    for _ in 0..random.u32(1..4) {
        if random.bool() {
            mutate_json(&mut model.json, &mut random)
        } else {
            mutate_bytes(&mut model.bytes, &mut random)
        }
    }
    let mut file = model.glb();
    match random.u32(..20) {
        0 => mutate_bytes(&mut file, &mut random),
        1 => mutate_bytes(&mut file[..20], &mut random),
        2 => file.truncate(random.usize(..file.len())),
        _ => {}
    }
    file
}

#[test]
fn mutated_files_load_sound_or_are_refused() {
    let range = std::env::var("BOUNCELAB_FUZZ").unwrap_or("0..3000".into());
    let (first, end) = range.split_once("..").unwrap();
    let (seeds, budget) = match std::env::var_os("BOUNCELAB_FUZZ_FILES") {
        Some(paths) => (std::env::split_paths(&paths).map(model_in).collect(), 1 << 27),
        None => (built_models(), 1 << 22),
    };
    let folder = tempfile::tempdir().unwrap();
    let mut loaded = 0;
    let mut refused = 0;
    let mut panicked = Vec::new();
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        let outcome = std::panic::catch_unwind(|| {
            let files = Files::beside(&folder.path().join("mutant.glb"));
            let mut scene =
                read(&mutant(&seeds, seed), &files, &Budget::of(budget), &Default::default(), &Progress::default())
                    .ok()?;
            // Choosing a view costs a hundred times what reading does.
            if seed % 100 == 0 {
                framing::choose_opening(&mut scene);
                scene.own_settings().check().unwrap();
            }
            assert!(world_triangles(&scene).as_flattened().iter().all(|corner| corner.is_finite()));
            Some(())
        });
        match outcome {
            Ok(Some(())) => loaded += 1,
            Ok(None) => refused += 1,
            Err(_) => panicked.push(seed),
        }
    }
    assert_eq!(panicked, [0_u64; 0], "these seeds panic");
    assert!(loaded > refused / 4 && refused > loaded / 4, "{loaded} loaded and {refused} refused");
}
