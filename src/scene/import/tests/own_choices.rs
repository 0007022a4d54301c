//! A file's own lights and camera come first, and whatever is added to it can be taken away.

use glam::{Quat, Vec3};

use super::opening::{room, shares};
use super::*;
use crate::scene::Addition;
use crate::testing::{Layer, engine};

impl Model {
    fn place(&mut self, node: Value) {
        let node = self.push("nodes", node);
        self.json["scenes"][0]["nodes"].as_array_mut().unwrap().push(node.into());
    }

    fn light(&mut self, light: Value, position: [f32; 3], direction: [f32; 3]) {
        let lights = &mut self.json["extensions"]["KHR_lights_punctual"]["lights"];
        let index = lights.as_array().map_or(0, Vec::len);
        *lights = lights.as_array().into_iter().flatten().cloned().chain([light]).collect();
        let rotation = Quat::from_rotation_arc(Vec3::NEG_Z, Vec3::from(direction).normalize());
        self.place(json!({"translation": position, "rotation": rotation, "extensions": {"KHR_lights_punctual": {"light": index}}}));
    }

    fn camera(&mut self, position: [f32; 3], direction: [f32; 3], near: f32) {
        let camera = self.push("cameras", json!({"type": "perspective", "perspective": {"yfov": 0.9, "znear": near}}));
        let rotation = Quat::from_rotation_arc(Vec3::NEG_Z, Vec3::from(direction).normalize());
        self.place(json!({"camera": camera, "translation": position, "rotation": rotation}));
    }

    fn triangles(&mut self, corners: &[Vec3], material: Value) {
        let (positions, material) = (self.accessor(corners, FLOAT, "VEC3"), self.push("materials", material));
        let mesh =
            self.push("meshes", json!({"primitives": [{"attributes": {"POSITION": positions}, "material": material}]}));
        self.place(json!({"mesh": mesh}));
    }
}

/// The unit cube, with walls that show from both sides and some cards on its floor.
fn furnished(walls: usize) -> Model {
    room(walls).with(|model| {
        model.json["materials"][0]["doubleSided"] = true.into();
        for turn in (0..6).map(|card| Quat::from_rotation_y(card as f32)) {
            let translation = turn * Vec3::new(0.0, -0.5, -0.3);
            model.place(json!({"mesh": 0, "rotation": turn, "scale": [0.2, 0.4, 0.2], "translation": translation}));
        }
    })
}

/// The upper half of a sphere.
fn dome(radius: f32, rings: std::ops::Range<u8>) -> Vec<Vec3> {
    let point = |ring: u8, sector: u8| {
        let [up, round] = [15.0 * f32::from(ring), 22.5 * f32::from(sector)].map(f32::to_radians);
        Quat::from_rotation_y(round) * Quat::from_rotation_z(up) * Vec3::X * radius
    };
    let quads = rings.flat_map(|ring| (0..16).map(move |sector| (ring, sector)));
    quads
        .flat_map(|(i, j)| [(i, j), (i + 1, j), (i, j + 1), (i, j + 1), (i + 1, j), (i + 1, j + 1)])
        .map(|(i, j)| point(i, j))
        .collect()
}

#[test]
fn a_sun_that_makes_only_a_patch_is_kept() {
    let scene = furnished(4).with(|model| {
        // A roof with a slit along one wall.
        model.place(json!({"mesh": 0, "rotation": Quat::from_rotation_x(90_f32.to_radians()), "scale": [0.9, 1, 1], "translation": [-0.5, 0.5, -0.5]}));
        model.light(json!({"type": "directional", "intensity": 3}), [0.0; 3], [-0.4, -1.0, 0.0]);
        model.camera([0.0, 0.0, 0.9], [0.0, -0.2, -1.0], 0.01);
    });
    let scene = scene.open();
    let settings = scene.own_settings();
    assert!(
        settings.light_direction.abs_diff_eq(dvec3(-0.4, -1.0, 0.0).normalize(), 1e-6)
            && settings.light_radiance.x > 0.0
    );
    assert!(!scene.additions(&settings).contains(&Addition::Sun) && settings.camera_position.z > 0.89);
}

#[test]
fn the_strongest_sun_shines_in_the_files_ratio_to_its_lamps() {
    for sun in [0.2, 100_000.0] {
        let scene = furnished(3).with(|model| {
            model.light(
                json!({"type": "directional", "intensity": 0.1, "color": [0.2, 0.3, 1]}),
                [0.0; 3],
                [1.0, -1.0, -1.0],
            );
            model.light(json!({"type": "directional", "intensity": sun}), [0.0; 3], [-1.0, -1.0, -1.0]);
            model.light(json!({"type": "point", "intensity": 10}), [0.0, 0.2, 0.0], [0.0, 0.0, -1.0]);
        });
        let scene = scene.open();
        let settings = scene.own_settings();
        assert!((settings.light_radiance / scene.lamp_strength(&settings) / sun).abs_diff_eq(DVec3::ONE, 1e-6));
        let picture = Layer::of(&mut engine(scene, (40, 30), &["objects.ground=false"], 4), "final");
        let (count, sum) = (picture.pixels().filter(|(_, light)| light.x > 0.0).count(), picture.sum());
        assert!((0.1..2.5).contains(&(sum / count as f32)), "{sun}: {sum} in {count} pixels");
    }
}

#[test]
fn all_that_is_added_is_announced_and_can_be_removed() {
    for (model, expected) in
        [(Model::square(), vec![Addition::Sun, Addition::Ground]), (furnished(6), vec![Addition::Lamp])]
    {
        let scene = model.open();
        let mut settings = scene.own_settings();
        assert_eq!(scene.additions(&settings), expected);
        for addition in expected {
            settings = addition.removal(&scene, &settings).over(settings);
        }
        assert!(settings.light_radiance == DVec3::ZERO && settings.lamps_list.is_empty() && !settings.objects_ground);
        assert_eq!(scene.additions(&settings), []);
    }
}

#[test]
fn a_glowing_ball_over_a_floor_gets_no_ground_and_is_exposed_as_lamps_are() {
    let model = room(1).with(|model| {
        let ball: Vec<_> = dome(0.08, 0..6).iter().map(|corner| corner * Vec3::new(1.0, -1.0, -1.0) - 0.3 * Vec3::Y).collect();
        model.triangles(&ball, json!({"emissiveFactor": [1, 1, 1], "doubleSided": true, "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}}));
    });
    let scene = model.open();
    assert!(scene.openings().all(|it| !it.settings().objects_ground));
    assert!(scene.objects.last().unwrap().bounds.max.y < -0.5);
    let view = ["camera.position=[0, -0.45, 0.3]", "camera.target=[0, -0.33, 0]", "lamps.strength=5"];
    let picture = Layer::of(&mut engine(scene, (33, 33), &view, 1), "final");
    assert!((picture.at(crate::trace::Pixel(16, 16)).x - 5.0).abs() < 0.01);
}

#[test]
fn blenders_emission_is_as_bright_whichever_unit_its_lights_have() {
    let [unitless, photometric] = [3.0, 3.0 * 683.0].map(|sun| {
        let scene = furnished(3).with(|model| {
            model.json["asset"]["generator"] = "Khronos glTF Blender I/O v4.0.44".into();
            model.triangles(&dome(0.05, 0..6), json!({"emissiveFactor": [1, 1, 1]}));
            model.light(json!({"type": "directional", "intensity": sun}), [0.0; 3], [-1.0, -1.0, -1.0]);
        });
        let scene = scene.open();
        f64::from(scene.materials.last().unwrap().pbr.emission.x) * scene.automatic_strength
    });
    assert!((photometric / unitless - 1.0).abs() < 0.1, "{unitless} {photometric}");
}

#[test]
fn a_near_plane_is_kept_where_it_cuts_a_wall_away() {
    let lit = |near| {
        furnished(6).with(|model| {
            model.light(json!({"type": "point"}), [0.0, 0.3, 0.0], [0.0, 0.0, -1.0]);
            model.camera([0.0, 0.0, 1.2], [0.0, 0.0, -1.0], near);
        })
    };
    let scene = lit(0.75).open();
    assert_eq!((scene.own_settings().camera_near.or(0.0), scene.camera_note.is_some()), (0.75, false));
    assert!(shares(scene)[2] > 0.04);

    // Without the cut, the same camera sees only the wall's outside.
    let scene = lit(0.01).open();
    assert_note(&scene, "one flat surface");
    assert!(scene.catalogue.cameras[0].1.near.is_none() && scene.opening.camera.position.abs().max_element() < 0.5);
}

#[test]
fn a_stray_triangle_and_shells_of_sky_leave_the_camera_in_the_room() {
    let far = Vec3::new(400.0, -60.0, 180.0);
    let stray = vec![far, far + Vec3::X, far + Vec3::Y];
    let sliver = vec![Vec3::new(0.0, -0.6, 0.0), Vec3::new(0.01, -0.6, 0.0), far];
    for objects in [vec![stray.clone()], vec![sliver], vec![dome(8.0, 0..6), dome(7.0, 3..6), stray]] {
        let scene =
            furnished(6).with(|model| objects.iter().for_each(|it| model.triangles(it, json!({"doubleSided": true}))));
        let scene = scene.open();
        assert!(scene.subject_size() < 2.0, "{:?}", scene.subject);
        let is_inside = |it: &crate::scene::Opening| it.camera.position.abs().max_element() < 0.5;
        assert!(is_inside(&scene.opening) && !scene.runners_up.iter().all(is_inside));
    }
}

#[test]
fn a_z_up_model_can_be_stood_upright() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.glb");
    let model = Model::square().with(|model| model.light(json!({"type": "point"}), [1.0, 2.0, 3.0], [0.0, 0.0, -1.0]));
    std::fs::write(&path, model.glb()).unwrap();
    let settings = crate::settings::Settings { gltf_z_up: true, ..Default::default() };
    let scene = crate::scene::import::open(&path, &settings, &Default::default()).unwrap();
    assert_eq!(scene.lamps[0].position, dvec3(1.0, 3.0, -2.0));
    assert!(world_triangles(&scene).iter().all(|[a, b, c]| (b - a).cross(c - a).normalize() == DVec3::Y));
}
