use glam::{Vec3, vec3};
use image::{ImageBuffer, ImageFormat, Luma, LumaA, Rgb};

use super::*;
use crate::engine::Engine;
use crate::testing::{Layer, engine, pixel_of};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];

fn painted() -> Value {
    json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})
}

fn facing(model: &Model, assignments: &[&str]) -> Engine {
    let camera = ["camera.position=[0.5,0.5,2]", "camera.target=[0.5,0.5,0]", "camera.fov=40", "passes.indirect=false"];
    engine(model.open(), (48, 48), &[&camera, assignments].concat(), 1)
}

/// A view at the middles of the square's quarters, in reading order.
fn quarters(engine: &mut Engine, view: &str) -> [Vec3; 4] {
    let layer = Layer::of(engine, view);
    [[0.25, 0.75], [0.75, 0.75], [0.25, 0.25], [0.75, 0.25]].map(|[x, y]| layer.at(pixel_of(engine, [x, y, 0.0])))
}

#[track_caller]
fn assert_near(found: [Vec3; 4], expected: [Vec3; 4]) {
    assert!(found.iter().zip(expected).all(|(found, expected)| found.abs_diff_eq(expected, 0.01)), "{found:?}");
}

#[test]
fn albedo_is_the_factor_times_the_srgb_texture_times_the_vertex_colour() {
    let material =
        json!({"pbrMetallicRoughness": {"baseColorFactor": [0.5, 1, 1, 1], "baseColorTexture": {"index": 0}}});
    let model = Model::textured(&png(2, &[RED, GREEN, BLUE, [128, 128, 128, 0]]), material)
        .with(|model| model.attribute("COLOR_0", &[[255_u8, 51, 255]; 4], 5121, "VEC3")["normalized"] = true.into());
    let tint = vec3(0.5, 0.2, 1.0);
    assert_near(
        quarters(&mut facing(&model, &[]), "albedo"),
        [Vec3::X, Vec3::Y, Vec3::Z, Vec3::splat(0.2159)].map(|texel| texel * tint),
    );
}

#[test]
fn a_texture_reads_its_own_uv_set_transform_and_wrapping() {
    let shown = |transform: Value, wrap: u32| {
        let material = json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 1, "extensions": {"KHR_texture_transform": transform}}}});
        let model = Model::textured(&png(2, &[RED, GREEN, BLUE, WHITE]), material).with(|model| {
            model.primitive()["attributes"]["TEXCOORD_1"] = model.primitive()["attributes"]["TEXCOORD_0"].clone();
            model.attribute("TEXCOORD_0", &[[0.1_f32; 2]; 4], FLOAT, "VEC2");
            model.json["samplers"][0]["wrapS"] = wrap.into();
        });
        quarters(&mut facing(&model, &[]), "albedo")
    };
    let [red, green, blue, white] = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::ONE];
    assert_near(shown(json!({"offset": [0.5, 0]}), 10497), [green, red, white, blue]);
    assert_near(shown(json!({"offset": [1, 0]}), 33648), [green, red, white, blue]);
    assert_near(shown(json!({"offset": [1, 0]}), 33071), [green, green, white, white]);
    assert_near(
        shown(json!({"offset": [0, 1], "rotation": std::f32::consts::FRAC_PI_2}), 10497),
        [blue, red, white, green],
    );
    assert_near(shown(json!({"texCoord": 0}), 10497), [red; 4]);
}

#[test]
fn mipmaps_average_light_and_not_srgb_bytes() {
    let checker: Vec<_> = (0..512 * 512).map(|i| if (i + i / 512) % 2 == 0 { WHITE } else { [0, 0, 0, 255] }).collect();
    assert_near(
        quarters(&mut facing(&Model::textured(&png(512, &checker), painted()), &[]), "albedo"),
        [Vec3::splat(0.5); 4],
    );
}

#[test]
fn a_normal_map_tilts_the_same_way_with_given_generated_and_mirrored_tangents() {
    // Tilted to the right, up, left and down.
    let map = png(2, &[[204, 128, 230, 255], [128, 204, 230, 255], [51, 128, 230, 255], [128, 51, 230, 255]]);
    let [right, up, left, down] =
        [vec3(0.6, 0.0, 0.8), vec3(0.0, 0.6, 0.8), vec3(-0.6, 0.0, 0.8), vec3(0.0, -0.6, 0.8)];
    let flat = Model::textured(&map, json!({"normalTexture": {"index": 0}}));
    let given = flat.clone().with(|model| {
        model.attribute("NORMAL", &[[0.0_f32, 0.0, 1.0]; 4], FLOAT, "VEC3");
        model.attribute("TANGENT", &[[1.0_f32, 0.0, 0.0, 1.0]; 4], FLOAT, "VEC4");
    });
    for model in [flat, given] {
        assert_near(quarters(&mut facing(&model, &[]), "normal"), [right, up, left, down]);
        let mirrored = model
            .with(|model| model.json["nodes"][0] = json!({"mesh": 0, "scale": [-1, 1, 1], "translation": [1, 0, 0]}));
        assert_near(quarters(&mut facing(&mirrored, &[]), "normal"), [up, left, down, right]);
    }
}

#[test]
fn only_a_two_sided_surface_shows_from_behind() {
    for (two_sided, normal) in [(true, Vec3::NEG_Z), (false, Vec3::ZERO)] {
        let model = Model::textured(&png(1, &[WHITE]), json!({"doubleSided": two_sided}))
            .with(|model| _ = model.attribute("NORMAL", &[[0.0_f32, 0.0, 1.0]; 4], FLOAT, "VEC3"));
        assert_near(
            quarters(&mut facing(&model, &["camera.position=[0.5,0.5,-2]", "objects.ground=false"]), "normal"),
            [normal; 4],
        );
    }
}

#[test]
fn masked_and_blended_surfaces_have_holes_for_the_camera_and_for_the_sun() {
    for mode in ["MASK", "BLEND"] {
        let mut material = painted();
        material["alphaMode"] = mode.into();
        // A second square hangs beside the picture, on the way to the sun.
        let model = Model::textured(
            &png(2, &[WHITE, [255, 255, 255, if mode == "MASK" { 100 } else { 0 }], WHITE, WHITE]),
            material,
        )
        .with(|model| {
            model.json["nodes"] =
                json!([{"mesh": 0, "children": [1]}, {"mesh": 0, "translation": [3, 0, 1], "scale": [-1, 1, 1]}]);
        });
        let mut engine = facing(&model, &["light.direction=[-2,0,-1]"]);
        assert_near(quarters(&mut engine, "albedo"), [Vec3::ONE, Vec3::ZERO, Vec3::ONE, Vec3::ONE]);
        assert_near(quarters(&mut engine, "visibility"), [Vec3::ONE, Vec3::ZERO, Vec3::ZERO, Vec3::ZERO]);
        assert_eq!(engine.inputs().scene.data.notes.iter().any(|note| note.contains("blended")), mode == "BLEND");
    }
}

/// A 4×4 KTX2 image of one solid UASTC block.
pub fn ktx2([r, g, b, a]: [u8; 4]) -> Vec<u8> {
    let block = 0x17 | u128::from(u32::from_le_bytes([r, g, b, a])) << 5;
    let header: [u32; 23] = [0, 1, 4, 4, 0, 0, 1, 1, 0, 104, 44, 0, 0, 0, 0, 0, 0, 160, 0, 16, 0, 16, 0];
    let format: [u32; 14] =
        [44, 0, 2 | 40 << 16, 166 | 1 << 8 | 2 << 16, 3 | 3 << 8, 16, 0, 127 << 16, 0, 0, u32::MAX, 0, 0, 0];
    [b"\xabKTX 20\xbb\r\n\x1a\n", bytemuck::cast_slice(&header), bytemuck::cast_slice(&format), &block.to_le_bytes()]
        .concat()
}

#[test]
fn images_of_every_kind_are_read_by_their_content_and_not_their_label() {
    let kinds = [
        encoded(ImageBuffer::from_pixel(3, 5, Luma([0x8080_u16])), ImageFormat::Png),
        encoded(ImageBuffer::from_pixel(3, 5, LumaA([128_u8, 255])), ImageFormat::Png),
        encoded(ImageBuffer::from_pixel(3, 5, Rgb([0x8080_u16; 3])), ImageFormat::Png),
        encoded(ImageBuffer::from_pixel(9, 9, Luma([128_u8])), ImageFormat::Jpeg),
        encoded(ImageBuffer::from_pixel(3, 5, Rgb([128_u8; 3])), ImageFormat::WebP),
        ktx2([128, 128, 128, 255]),
    ];
    for (place, bytes) in kinds.iter().enumerate() {
        let model = Model::textured(bytes, painted());
        let by_extension = model
            .clone()
            .with(|model| model.json["textures"][0] = json!({"extensions": {"KHR_texture_basisu": {"source": 0}}}));
        for scene in [model.open(), by_extension.open()] {
            assert_eq!(scene.notes, [""; 0], "image {place}");
            assert!(scene.images[0].pixels().all(|texel| texel.0 == [128, 128, 128, 255]), "image {place}");
        }
    }
}

#[test]
fn an_image_too_wide_for_the_gpu_is_halved_and_one_past_the_limit_left_out() {
    let wide = |width| Model::textured(&png(width, &vec![RED; width as usize]), painted()).open();
    assert_eq!(wide(9000).images[0].dimensions(), (4500, 1));
    assert_note(&wide(9000), "halved");
    assert_note(&wide(16_385), "over the limit");
}

pub fn with_pbr_parameters() -> Model {
    let material = json!({
        "pbrMetallicRoughness": {"metallicFactor": 0.25, "roughnessFactor": 0.5, "metallicRoughnessTexture": {"index": 0}},
        "normalTexture": {"index": 0}, "occlusionTexture": {"index": 0, "strength": 0.75}, "emissiveFactor": [1, 0.5, 0],
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}, "KHR_materials_unlit": {},
            "KHR_materials_clearcoat": {"clearcoatFactor": 1, "clearcoatRoughnessTexture": {"index": 0}}},
    });
    Model::textured(&png(1, &[WHITE]), material)
}

#[test]
fn the_pbr_parameters_are_kept_and_specular_glossiness_gives_its_diffuse_colour() {
    let scene = with_pbr_parameters().open();
    let pbr = &scene.materials[0].pbr;
    assert_eq!((pbr.metalness, pbr.roughness, pbr.occlusion_strength, pbr.clear_coat), (0.25, 0.5, 0.75, 1.0));
    assert_eq!(pbr.emission, vec3(4.0, 2.0, 0.0));
    assert!(
        [pbr.metal_roughness_texture, pbr.occlusion_texture, pbr.clear_coat_roughness_texture]
            .iter()
            .all(Option::is_some)
    );
    assert_note(&scene, "Unlit");

    let glossy = json!({"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0.5, 1, 1, 1], "diffuseTexture": {"index": 0}}}});
    assert_near(quarters(&mut facing(&Model::textured(&png(1, &[RED]), glossy), &[]), "albedo"), [Vec3::X * 0.5; 4]);
}

#[test]
fn the_ray_tracer_sees_textures_and_the_holes_in_them() {
    let mut material = painted();
    material["alphaMode"] = "MASK".into();
    material["doubleSided"] = true.into();
    // A mirror faces the camera. Behind the camera, the textured square is twice its size.
    let model = Model::textured(&png(2, &[RED, GREEN, BLUE, [255, 255, 255, 0]]), material).with(|model| {
        let mirror = model.push("meshes", json!({"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}));
        model.json["nodes"] = json!([{"mesh": mirror, "children": [1]}, {"mesh": 0, "scale": [2, 2, 1], "translation": [-0.5, -0.5, 2.1]}]);
    });
    let settings = [
        "passes.indirect=true",
        "passes.shadow=false",
        "indirect.sampling=mirror",
        "march.method=raytraced",
        "light.direction=[0,0,1]",
    ];
    let light = format!("light.radiance={}", std::f32::consts::PI / 0.8);
    let mut engine = facing(&model, &[&settings[..], &[&light]].concat());
    assert_near(quarters(&mut engine, "indirect"), [Vec3::X, Vec3::Y, Vec3::Z, Vec3::ZERO]);
}

#[test]
fn sheen_specular_and_anisotropy_reach_disneys_model_with_their_textures() {
    let material = json!({"extensions": {
        "KHR_materials_sheen": {"sheenColorFactor": [0.8, 0.8, 0.8], "sheenColorTexture": {"index": 0}},
        "KHR_materials_specular": {"specularFactor": 0.6, "specularTexture": {"index": 0}},
        "KHR_materials_anisotropy": {"anisotropyStrength": 0.7, "anisotropyRotation": std::f32::consts::FRAC_PI_2},
    }});
    let model = Model::textured(&png(2, &[WHITE, [0, 0, 0, 255], [255, 255, 255, 0], WHITE]), material);
    let mut engine = facing(&model, &["shading.model=disney"]);
    let whole = vec3(0.8, 0.3, 0.7);
    assert_near(quarters(&mut engine, "principled"), [whole, whole.with_x(0.0), whole.with_y(0.0), whole]);
    assert_near(quarters(&mut engine, "tangent"), [Vec3::Y; 4]);
}

#[test]
fn leaves_finer_than_a_pixel_keep_their_share_of_the_picture() {
    let mut random = fastrand::Rng::with_seed(1);
    let texels: Vec<_> = (0..512 * 512).map(|_| [255, 255, 255, if random.u8(..4) == 0 { 255 } else { 0 }]).collect();
    let covered = |mode: &str| {
        let mut material = painted();
        material["alphaMode"] = mode.into();
        let model = Model::textured(&png(512, &texels), material);
        crate::testing::Layer::of(&mut facing(&model, &["objects.ground=false"]), "albedo").sum()
    };
    let share = covered("MASK") / covered("OPAQUE");
    assert!((share - 0.25).abs() < 0.06, "{share}");
}

#[test]
fn a_glowing_texture_shows_under_the_default_model() {
    let material = json!({"emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0}});
    let mut engine = facing(
        &Model::textured(&png(2, &[RED, GREEN, BLUE, WHITE]), material),
        &["light.radiance=0", "lamps.list=[]", "lamps.strength=1"],
    );
    for view in ["final", "path-traced"] {
        assert_near(quarters(&mut engine, view), [Vec3::X, Vec3::Y, Vec3::Z, Vec3::ONE]);
    }
}

#[test]
fn a_texture_says_which_parts_are_glass_and_a_model_that_is_all_glass_stays_in_sight() {
    let glass = |extension| json!({"pbrMetallicRoughness": {"metallicFactor": 0}, "extensions": {"KHR_materials_transmission": extension}});
    let image = png(2, &[WHITE, BLUE, BLUE, BLUE]);
    let albedos =
        |material| quarters(&mut facing(&Model::textured(&image, material), &["objects.ground=false"]), "albedo");
    let framed = glass(json!({"transmissionFactor": 1, "transmissionTexture": {"index": 0}}));
    assert_near(albedos(framed), [Vec3::ZERO, Vec3::ONE, Vec3::ONE, Vec3::ONE]);
    assert_near(albedos(glass(json!({"transmissionFactor": 1}))), [Vec3::ONE; 4]);
}
