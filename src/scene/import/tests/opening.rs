use glam::{Quat, Vec3};

use super::*;
use crate::testing::{Layer, engine};

/// The shares of the opening picture that are covered and, of that, lit; and its bounce light.
fn opening_picture(model: &Model) -> (f32, f32, f32) {
    let mut engine = engine(model.open(), (80, 60), &[], 8);
    let [depth, direct, indirect] = ["depth", "direct", "indirect"].map(|view| Layer::of(&mut engine, view));
    let covered = depth.pixels().filter(|(_, depth)| depth.x > 0.0).count() as f32;
    let lit = direct.pixels().filter(|(_, light)| light.x > 0.1).count() as f32;
    (covered / 4800.0, lit / covered, indirect.sum())
}

/// One-sided squares that face into the unit cube.
fn room(walls: usize) -> Model {
    let turns = [0.0, 1.0, -1.0].map(|quarters| Quat::from_rotation_y(quarters * std::f32::consts::FRAC_PI_2));
    let turns = [[Vec3::Y, Vec3::NEG_Y].map(|up| Quat::from_rotation_arc(Vec3::Z, up)).as_slice(), &turns].concat();
    let turns = [turns[0], turns[2], turns[3], turns[4], turns[1], Quat::from_rotation_y(std::f32::consts::PI)];
    Model::square().with(|model| {
        model.json["nodes"] = json!([{"children": (1..=walls).collect::<Vec<_>>()}]);
        model.primitive()["material"] = model.push("materials", json!({})).into();
        for turn in &turns[..walls] {
            model.push("nodes", json!({"mesh": 0, "rotation": turn, "translation": *turn * Vec3::splat(-0.5)}));
        }
    })
}

#[test]
fn a_card_is_seen_and_lit_whichever_way_it_faces() {
    for facing in [Vec3::Z, Vec3::NEG_Z, Vec3::X, Vec3::Y, Vec3::NEG_Y] {
        let card = Model::textured(
            &png(1, &[[255; 4]]),
            json!({"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.3]}}),
        )
        .with(|model| model.json["nodes"][0]["rotation"] = json!(Quat::from_rotation_arc(Vec3::Z, facing)));
        let (covered, lit, _) = opening_picture(&card);
        assert!(covered > 0.15 && lit > 0.95, "{facing}: {covered}, {lit}");
    }
}

#[test]
fn a_closed_room_is_seen_and_lit() {
    for two_sided in [false, true] {
        let (covered, lit, bounce) =
            opening_picture(&room(6).with(|model| model.json["materials"][0]["doubleSided"] = two_sided.into()));
        assert!(covered > 0.25 && lit > 0.4 && (two_sided || bounce > 0.0), "{two_sided}: {covered}, {lit}");
    }
}

#[test]
fn the_picture_is_the_same_at_any_scale_and_far_from_the_origin() {
    let (covered, lit, bounce) = opening_picture(&room(3));
    assert!(covered > 0.25 && lit > 0.4 && bounce > 10.0);
    for (scale, distance) in [(1e-3, 0.0), (1e3, 0.0), (1.0, 6.4e6), (1e-3, 1e4)] {
        let moved = room(3).with(|model| {
            model.json["nodes"][0]["scale"] = json!([scale, scale, scale]);
            model.json["nodes"][0]["translation"] = json!([distance, -distance, 0.3 * distance]);
        });
        let found = opening_picture(&moved);
        assert!(
            (found.0 - covered).abs() < 0.01 && (found.1 - lit).abs() < 0.02 && (found.2 / bounce - 1.0).abs() < 0.03,
            "{scale}, {distance}: {found:?}"
        );
    }
}

#[test]
fn a_small_thing_on_a_vast_floor_is_framed_closely() {
    let scene = Model::square()
        .with(|model| {
            let floor = json!({"mesh": 0, "rotation": Quat::from_rotation_arc(Vec3::Z, Vec3::Y), "scale": [200, 200, 1], "translation": [-100, 0, 100]});
            model.json["scenes"][0]["nodes"] = json!([0, model.push("nodes", floor)]);
        })
        .open();
    assert!(scene.opening.camera.position.length() < 5.0, "{:?}", scene.opening);
}

pub fn with_camera_and_sun() -> Model {
    Model::square().with(|model| {
        model.json["cameras"] = json!([{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.1}}]);
        model.json["extensions"] = json!({"KHR_lights_punctual": {"lights": [{"type": "directional", "color": [1, 0.5, 0], "intensity": 683}]}});
        let eye = json!({"name": "Eye", "camera": 0, "translation": [0.5, 0.5, 3], "extensions": {"KHR_lights_punctual": {"light": 0}}});
        model.json["scenes"][0]["nodes"] = json!([0, model.push("nodes", eye)]);
    })
}

#[test]
fn the_files_camera_and_sun_are_used_unless_they_show_nothing() {
    let opening = with_camera_and_sun().open().opening;
    assert_eq!((opening.camera.position, opening.camera.target), (dvec3(0.5, 0.5, 3.0), dvec3(0.5, 0.5, 0.0)));
    assert_eq!(
        (opening.camera.fov, opening.sun.direction, opening.sun.irradiance),
        (0.5_f64.to_degrees(), DVec3::NEG_Z, dvec3(3.0, 1.5, 0.0))
    );

    let turned_away = with_camera_and_sun().with(|model| model.json["nodes"][1]["rotation"] = json!([0, 1, 0, 0]));
    let (covered, lit, _) = opening_picture(&turned_away);
    assert!(covered > 0.2 && lit > 0.95);
    assert_eq!(turned_away.open().catalogue.cameras[0].0, "Eye");
}

#[test]
fn one_of_two_specks_far_apart_is_shown() {
    let (covered, lit, _) = opening_picture(&Model::square().with(|model| {
        model.json["scenes"][0]["nodes"] =
            json!([0, model.push("nodes", json!({"mesh": 0, "translation": [300, 40, 0]}))]);
    }));
    assert!(covered > 0.04 && lit > 0.9, "{covered}, {lit}");
}
