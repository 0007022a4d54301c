use egui_kittest::kittest::NodeT;

use super::*;
use crate::render::{INVALID_VALUES, Second, Tone};
use crate::state::{Blend, Zoom};
use crate::trace::{Crop, digits, format_number};

#[test]
fn a_click_picks_the_pixel_that_is_drawn_there_under_zoom_pan_and_display_scaling() {
    let mut random = fastrand::Rng::with_seed(5);
    for scale in [1.0, 1.25, 2.0] {
        let mut window = Window::open("corner", scale);
        window.click("Position view");
        window.keys(&[Key::H]);
        let (positions, room) = (window.layer("position"), window.0.get_by_label("The picture").rect());
        for factor in [4.0, 6.3] {
            window.act(InspectAction::SetZoom(Zoom { factor, centre: glam::vec2(0.5, 0.55) }));
            let (before, pan) = (
                window.app().features.inspection.picture.zoom,
                vec2(random.f32(), random.f32()) * 30.0 + vec2(8.0, 8.0),
            );
            window.drag(room.center(), room.center() + pan, PointerButton::Primary);
            assert!(window.app().features.inspection.picture.zoom.centre.cmplt(before.centre).all());

            // The screen's own colour says which pixel lies under the point.
            let point = ((room.center() + vec2(random.f32(), random.f32()) * 60.0) * scale).floor() / scale
                + vec2(0.5, 0.5) / scale;
            window.drag(point, point, PointerButton::Primary);
            window.act(InspectAction::SetTone(Tone { range: Some([-1.0, 1.0]), ..Tone::default() }));
            let (picked, position) = (window.trace().pixel, positions.at(window.trace().pixel));
            let expected = (position * 127.5 + 127.5).to_array();
            let around = [(0.0, 0.0), (1.5, 1.5), (-1.5, -1.5), (1.5, -1.5), (-1.5, 1.5)];
            // A rule between two pixels darkens the point itself.
            let mut shown = around.into_iter().map(|offset| window.colour_at(point + offset.into()));
            assert!(
                shown.any(|shown| (0..3).all(|part| (f32::from(shown[part]) - expected[part]).abs() < 1.1)),
                "{picked} at {scale}"
            );
        }
    }
}

#[test]
fn a_region_is_measured_and_the_range_fits_it() {
    let mut window = Window::open("corner", 1.0);
    window.click("Depth view");
    window.pick(Pixel(44, 44));
    [Key::ArrowRight, Key::ArrowDown, Key::ArrowDown].into_iter().for_each(|key| window.press(Modifiers::SHIFT, key));
    let depth = window.layer("depth");
    let mut depths: Vec<_> =
        Crop::between(Pixel(44, 44), Pixel(45, 46)).pixels().map(|pixel| depth.at(pixel).x).collect();
    depths.sort_by(f32::total_cmp);
    assert!(window.says("2x3 from 44, 44") && window.says(&format!("{:?}", depth.at(Pixel(44, 44)).x)));
    assert!(
        [depths[0], depths.iter().sum::<f32>() / 6.0, depths[5]].iter().all(|&value| window.says(&digits(value, 4)))
    );
    window.keys(&[Key::N]);
    assert_eq!(window.app().features.inspection.tones["depth"].range, Some([depths[0], depths[5]]));
    window.keys(&[Key::R]);
    assert_eq!(window.app().features.inspection.tones["depth"], Tone::default());
}

#[test]
fn values_that_are_no_light_get_colours_of_their_own() {
    let mut window = Window::open("corner", 1.0);
    window.click("Direct view");
    window.keys(&[Key::H]);
    // Past the setting's range, to stand in for a faulty shader. A huge number overflows on its way to the GPU.
    for ((name, colour), radiance) in INVALID_VALUES.into_iter().zip([f64::NAN, 1e300, -1.0]) {
        let app = window.0.state_mut();
        app.session.settings.light_radiance = glam::DVec3::splat(radiance);
        window.0.run_steps(1);
        window.until(|app| app.render.engine.inputs().settings.light_radiance.x.to_bits() == radiance.to_bits());
        assert_eq!(window.colour_at(window.point_of(Pixel(55, 50))), colour, "{name}");
    }
}

#[test]
fn a_pinned_picture_is_compared_with_the_live_one_and_the_changes_are_named() {
    let mut window = Window::open("corner", 1.0);
    window.keys(&[Key::H, Key::P]);
    assert!(window.says("RMSE 0") && window.says("FLIP 0") && window.says("No setting has changed"));
    let (left, right) = (window.point_of(Pixel(40, 50)), window.point_of(Pixel(58, 50)));
    let pinned = [left, right].map(|point| window.colour_at(point));

    window.click("Direct");
    let (direct, depth) = (window.layer("direct"), window.layer("depth"));
    let squares: f32 = direct.0.iter().map(|part| part * part).sum();
    let rmse = (squares / depth.0.iter().filter(|&&depth| depth > 0.0).count() as f32).sqrt();
    assert!(window.says(&format!("RMSE {}", format_number(rmse))) && window.says("Direct\u{a0}true\u{a0}→\u{a0}false"));
    assert!(window.colour_at(left) != pinned[0] && window.colour_at(right) == pinned[1]);
    window.keys(&[Key::X]);
    assert_eq!(window.colour_at(left), pinned[0]);

    window.act(InspectAction::CompareWith(Some(Second::View("indirect".parse().unwrap()))));
    window.act(InspectAction::SetBlend(Blend::Difference));
    assert!(window.says("RMSE 0") && window.says("Final − Indirect"));
}

#[test]
fn panels_close_and_come_back_and_every_control_in_them_has_a_name() {
    use egui::Role::{Button, CheckBox, ComboBox, Image, Link, Slider, SpinButton, TextInput};
    let mut window = Window::open("corner", 1.0);
    window.click("Close Rays");
    assert!(!window.says("Ray 1: "));
    window.press(Modifiers::COMMAND, Key::B);
    window.keys(&[Key::P]);
    for panel in panels::PANELS {
        window.act(Action::Reveal(panel.id));
        assert!(window.app().dock.is_showing(panel.id));
        let is_control =
            |role| matches!(role, Button | CheckBox | ComboBox | Slider | SpinButton | TextInput | Image | Link);
        for node in window.0.query_all_by(|node| is_control(node.role())) {
            let name = node.accesskit_node().label().unwrap_or_default();
            assert!(name.chars().any(char::is_alphanumeric), "{:?}: {node:?}", panel.id);
        }
    }
    window.act(Action::ResetLayout);
    assert_eq!(window.app().dock.open_panels(), NamedLayout::Learn.panels());
}

#[test]
fn the_key_list_names_every_binding_and_no_key_is_bound_twice() {
    let mut window = Window::open("corner", 1.0);
    window.press(Modifiers::SHIFT, Key::Questionmark);
    assert!(keys::BINDINGS.iter().flat_map(|(_, bindings)| *bindings).all(|(_, help)| window.says(help)));
    let chords: std::collections::HashSet<_> = keys::chords().map(|&(modifiers, key, _)| (modifiers, key)).collect();
    assert_eq!(chords.len(), keys::chords().count());
}
