use glam::{Quat, Vec3};

use super::*;
use crate::settings::LampKind;
use crate::state::Request;
use crate::testing::{Layer, change, engine, patch};

/// A floor 4 wide, and the square as a glowing panel that faces it from 1 above.
fn panel_over_a_floor() -> Model {
    Model::square().with(|model| {
        let glowing = json!({"emissiveFactor": [1, 0.5, 0], "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}});
        let mut panel = model.json["meshes"][0].clone();
        panel["primitives"][0]["material"] = model.push("materials", glowing).into();
        model.push("meshes", panel);
        let facing = |way| Quat::from_rotation_arc(Vec3::Z, way);
        model.json["nodes"] = json!([
            {"mesh": 0, "rotation": facing(Vec3::Y), "scale": [4, 4, 1], "translation": [-2, 0, 2]},
            {"mesh": 1, "name": "Panel", "rotation": facing(Vec3::NEG_Y), "translation": [-0.5, 1, -0.5]},
        ]);
        model.json["scenes"][0]["nodes"] = json!([0, 1]);
    })
}

#[test]
fn a_flat_emitter_becomes_a_lamp_whose_light_rays_do_not_bring_again() {
    let scene = panel_over_a_floor().open();
    let [lamp] = &scene.lamps[..] else { panic!("{:?}", scene.lamps) };
    assert!(lamp.position.abs_diff_eq(DVec3::Y, 1e-5) && lamp.direction.abs_diff_eq(DVec3::NEG_Y, 1e-5));
    assert!((lamp.area() - 1.0).abs() < 1e-5 && lamp.outline.len() == 4);
    assert!((lamp.colour * lamp.intensity).abs_diff_eq(dvec3(4.0, 2.0, 0.0), 1e-4) && lamp.name == "Panel");

    // As a lamp its light is direct. As a mere surface, the same light comes along rays.
    let view = [
        "camera.position=[0, 0.8, 3]",
        "camera.target=[0, 0, 0]",
        "camera.fov=20",
        "light.radiance=0",
        "lamps.list=[]",
    ];
    let traced = ["march.method=raytraced", "lamps.strength=1"];
    let mut as_surface = panel_over_a_floor().open();
    as_surface.lamps.clear();
    as_surface.materials.iter_mut().for_each(|material| material.is_lamp = false);
    let [[direct, bounce], [unlit, brought]] = [scene, as_surface].map(|scene| {
        let mut engine = engine(scene, (32, 24), &[&view[..], &traced].concat(), 128);
        ["diffuse", "indirect"].map(|view| Layer::of(&mut engine, view).sum())
    });
    assert!(unlit == 0.0 && ((brought - bounce) / direct - 1.0).abs() < 0.03, "{direct} {bounce} {brought}");
}

#[test]
fn punctual_lights_are_read_and_what_is_ignored_gets_a_note() {
    let scene = Model::square()
        .with(|model| {
            let spot = json!({"type": "spot", "intensity": 7, "range": 3, "spot": {"innerConeAngle": 0.1, "outerConeAngle": 0.5}});
            model.json["extensions"] = json!({"KHR_lights_punctual": {"lights": [spot, {"type": "point", "intensity": -1}]}});
            model.json["extensionsUsed"] = json!(["EXT_fur"]);
            for light in 0..2 {
                let node = model.push("nodes", json!({"translation": [0, 0, 2], "extensions": {"KHR_lights_punctual": {"light": light}}}));
                model.json["scenes"][0]["nodes"].as_array_mut().unwrap().push(node.into());
            }
            let material = json!({"extensions": {"KHR_materials_sheen": {}, "KHR_materials_ior": {"ior": 1.4}}});
            model.primitive()["material"] = model.push("materials", material).into();
        })
        .open();
    let [lamp] = &scene.lamps[..] else { panic!("{:?}", scene.lamps) };
    assert_eq!((lamp.kind, lamp.intensity, lamp.range, lamp.direction), (LampKind::Spot, 7.0, Some(3.0), DVec3::NEG_Z));
    assert_eq!(lamp.cone[1], 0.5_f64.to_degrees());
    ["sheen", "IOR", "EXT_fur", "“Lamp 1” is left out"].into_iter().for_each(|words| assert_note(&scene, words));
}

#[test]
fn a_state_that_sets_the_camera_keeps_the_files_lamps_and_gets_our_sun_only_if_there_are_none() {
    for model in [panel_over_a_floor(), Model::square()] {
        let scene = model.open();
        let extras =
            |settings: &crate::settings::Settings| (scene.lit_lamps(settings).count(), settings.objects_ground);
        let own = scene.own_settings();
        assert!(extras(&own).0 >= scene.lamps.len() && (own.objects_ground || !scene.lamps.is_empty()));
        assert_eq!(extras(&scene.settings_for(&scene.worth_saving(&own))), extras(&own));
        let placed = scene.settings_for(&patch(&["camera.position=[1, 2, 3]"]));
        assert_eq!(extras(&placed), (scene.lamps.len(), false));
        assert_eq!(placed.light_radiance != DVec3::ZERO, scene.lamps.is_empty());
        let asking =
            scene.settings_for(&patch(&["camera.position=[1, 2, 3]", "lamps.strength=0", "objects.ground=true"]));
        assert_eq!(extras(&asking), (0, true));
    }
    let request =
        Request { input: Some("room".into()), overrides: patch(&["objects.hidden=Roof"]), ..Request::default() };
    assert_note(&crate::platform::block_on(request.load(&Default::default())).unwrap().scene, "“Roof”");
}

#[test]
fn the_ray_tracer_sees_a_normal_map_as_the_picture_does() {
    for (texel, scale) in [([218, 128, 218, 255], 1), ([128, 40, 218, 255], 1), ([218, 60, 190, 255], -1)] {
        let mut model = Model::textured(&png(1, &[texel]), json!({"normalTexture": {"index": 0}, "doubleSided": true}));
        model.json["nodes"][0] = json!({"mesh": 0, "scale": [1, 1, scale], "rotation": Quat::from_rotation_y(0.2)});
        // A mirror beside it shows it by marched rays and by traced ones.
        let mut mirror = model.json["meshes"][0].clone();
        mirror["primitives"][0].as_object_mut().unwrap().remove("material");
        let mirror = json!({"mesh": model.push("meshes", mirror), "rotation": Quat::from_rotation_arc(Vec3::Z, Vec3::Y), "translation": [0, 0, 1]});
        model.json["scenes"][0]["nodes"] = json!([0, model.push("nodes", mirror)]);
        let view = [
            "camera.position=[0.5, 1, 3]",
            "camera.target=[0.5, 0.3, 0]",
            "light.direction=[-0.5, -0.4, -0.7]",
            "objects.ground=false",
        ];
        let shading = ["indirect.sampling=mirror", "shading.model=lambert", "light.radiance=3", "lamps.strength=0"];
        let mut engine = engine(model.open(), (64, 48), &[view, shading].concat(), 1);
        let pixel = crate::testing::pixel_of(&engine, [0.5, 0.0, 0.6]);
        let ray = engine.trace(pixel, 0).unwrap().rays.remove(0);
        let traced = ray.truth.unwrap().contribution;
        assert!(
            traced.x > 0.05 && traced.abs_diff_eq(ray.contribution, 0.02),
            "{texel:?}: {traced} {}",
            ray.contribution
        );
        change(&mut engine, &["shading.model=lambert"], 1);
        assert!(engine.trace(pixel, 0).unwrap().rays[0].contribution.abs_diff_eq(ray.contribution, 1e-6));
    }
}

#[test]
fn a_texture_whose_name_is_in_another_normal_form_is_found() {
    let image = png(1, &[[255; 4]]);
    for [written, stored] in [["caf\u{e9}.png", "cafe\u{301}.png"], ["cafe\u{301}.png", "CAF\u{c9}.png"]] {
        let model = Model::textured(&image, json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}))
            .with(|model| model.json["images"][0] = json!({"uri": written}));
        assert_eq!(open_files(&[("model.glb", &model.glb()), (stored, &image)]).unwrap().images.len(), 1);
    }
}
