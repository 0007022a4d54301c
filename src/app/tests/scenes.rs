//! Lamps, objects and getting around.

use glam::DVec3;

use super::*;

#[test]
fn a_lamp_is_added_dragged_switched_and_explained_and_a_shader_is_told_of_the_sun() {
    let mut window = Window::open("corner", 1.0);
    let sunlit = window.layer("direct").sum();
    window.act(Action::Reveal(PanelId::Lamps));
    window.click("Point");
    let lit = window.layer("direct").sum();
    assert!(lit > 1.05 * sunlit && window.trace().surface.as_ref().unwrap().lamps.len() == 1);

    let mark = window.0.get_by_label("The mark of 1 Point lamp").rect().center();
    window.drag(mark, mark + vec2(30.0, 10.0), PointerButton::Primary);
    assert!(window.0.get_by_label("The mark of 1 Point lamp").rect().center().distance(mark + vec2(30.0, 10.0)) < 1.0);
    window.click("Switch 1 Point lamp");
    assert_eq!(window.layer("direct").sum(), sunlit);

    window.act(FileAction::Open("cornell".into()));
    assert!(window.app().session.settings.lamps_list.is_empty());
    window.set("shader", "starter");
    window.click("Switch the sun on");
    assert!(window.says("Your shader sees the sun alone") && window.layer("lamps").sum() == 0.0);
}

#[test]
fn an_object_is_hidden_and_framed() {
    let mut window = Window::open("railing", 1.0);
    window.act(Action::Reveal(PanelId::Objects));
    window.click("Show the ball");
    assert_eq!(window.app().session.settings.objects_hidden, ["the ball"]);
    window.click("Show all");
    window.click("the ball");
    assert!(window.app().session.settings.camera_target.abs_diff_eq(DVec3::new(0.8, 0.35, -0.85), 1e-3));
    assert!(window.layer("albedo").at(Pixel(48, 36)).abs_diff_eq([0.88, 0.6, 0.1].into(), 0.01));
}

#[test]
fn keys_fly_the_camera_while_the_right_button_is_held_and_a_double_click_orbits_a_point() {
    let mut window = Window::open("corner", 1.0);
    let (before, pos) = (Camera::of(&window.app().session.settings), window.point_of(Pixel(48, 50)));
    let button = |button, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
    let key = |key, pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE };
    let held = [Event::PointerMoved(pos), button(PointerButton::Secondary, true), key(Key::W, true), key(Key::E, true)];
    let released = [key(Key::W, false), key(Key::E, false), button(PointerButton::Secondary, false)];
    for event in held.into_iter().chain(released) {
        window.0.event(event);
        window.0.run_steps(2);
    }
    window.settle();
    let moved = Camera::of(&window.app().session.settings).position - before.position;
    assert!(moved.dot(before.lens().forward) > 0.01 && moved.dot(before.lens().right).abs() < 1e-9, "{moved}");
    assert_eq!(window.app().session.settings.picture_exposure, 0.0);

    let point = window.layer("position").at(Pixel(48, 50)).as_dvec3();
    window.0.run_steps(40);
    [true, false, true, false].into_iter().for_each(|pressed| window.0.event(button(PointerButton::Primary, pressed)));
    window.settle();
    assert!(window.app().session.settings.camera_target.abs_diff_eq(point, 0.01));
}

#[test]
fn one_click_exposes_the_picture_removes_what_was_added_or_stands_the_model_up() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("triangle.gltf");
    let corners = [[0.0_f32, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
    std::fs::write(folder.path().join("triangle.bin"), bytemuck::bytes_of(&corners)).unwrap();
    let model = serde_json::json!({
        "asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "triangle.bin", "byteLength": 36}],
    });
    std::fs::write(&file, model.to_string()).unwrap();
    let mut window = Window::open(file, 1.0);
    assert!(window.says("A sun was added") && window.says("A ground was added"));

    let exposures = [1.0, 1.0 / 16.0].map(|dimming| {
        window.set("light.radiance", 3.0 * dimming);
        window.press(Modifiers::SHIFT, Key::N);
        window.app().session.settings.picture_exposure
    });
    assert_eq!(exposures[1] - exposures[0], 4.0);

    // The sun has been changed, so it is the user's own by now.
    window.click("Remove");
    assert!(!window.app().session.settings.objects_ground && !window.says("was added"));
    window.act(FileAction::ToggleZUp);
    assert!(window.app().session.scene.data.extent().is_flat());
}
