use PanelId::{Buffers, Compare, Grid, Inner, Inspect, March, Picture, Shadow};
use strum::VariantArray;

use super::*;

fn first_start() -> Window {
    Window::start_in(None, Some("corner".into()), 1.0, None)
}

#[test]
fn a_first_start_shows_four_panels_and_gives_the_plot_over_a_third_of_the_width() {
    let window = first_start();
    assert_eq!(window.app().dock.open_panels(), [Picture, Buffers, PanelId::Pixel, March]);
    assert!((0.6..0.66).contains(&(window.picture_room().width() / 1280.0)));
}

#[test]
fn one_click_switches_the_layout_or_shows_the_settings_in_a_wide_window_and_a_narrow_one() {
    let mut window = first_start();
    for width in [1280.0, 960.0] {
        window.0.set_size(vec2(width, 600.0));
        window.settle();
        for &layout in NamedLayout::VARIANTS.iter().rev().filter(|&&layout| layout != NamedLayout::Code) {
            window.click(&format!("{layout:?} layout"));
            assert_eq!(window.app().dock.open_panels(), layout.panels());
            assert_eq!(NamedLayout::among(&window.app().dock.open_panels()), Some(layout));
        }
        let [button, last_pass] = ["Settings panel", "Denoise"].map(|label| window.0.get_by_label(label).rect());
        assert!(!button.intersects(last_pass) && last_pass.right() <= width);
        for is_shown in [true, false] {
            window.click("Settings panel");
            assert_eq!(window.says("Preset"), is_shown);
        }
    }
}

#[test]
fn a_techniques_panels_open_with_it_and_stay_through_a_change_of_layout() {
    let mut window = first_start();
    window.set("shadow.filter", "pcss");
    window.click("Inspect layout");
    assert_eq!(window.app().dock.open_panels(), [Inspect, Picture, Grid, Buffers, Inner, Compare, Shadow]);
}

#[test]
fn a_panel_fills_the_window_by_its_button_or_the_key_and_goes_back_to_its_place() {
    let mut window = first_start();
    let (room, layout) = (window.picture_room(), window.app().last_state().unwrap().window);
    window.click("Enlarge Picture (Shift+Space)");
    assert!(window.picture_room().width() > 1270.0 && !window.says("Normal view"));
    assert_eq!(window.app().last_state().unwrap().window, layout);
    window.keys(&[Key::Escape]);
    assert_eq!(window.picture_room(), room);

    window.0.event(Event::PointerMoved(Pos2::new(1000.0, 500.0)));
    window.press(Modifiers::SHIFT, Key::Space);
    assert!(window.app().dock.is_in_sight(March) && !window.app().dock.is_in_sight(Picture));
    window.click("Put March back (Shift+Space)");
    assert_eq!(window.picture_room(), room);

    for action in [Action::Reveal(Picture), Action::Close(March)] {
        window.act(Action::ToggleEnlarged(Some(March)));
        window.act(action);
        assert!(window.app().dock.is_in_sight(Picture));
    }
}

#[test]
fn a_click_counts_even_if_two_seconds_of_frames_lie_between_its_press_and_its_release() {
    let mut window = first_start();
    let pos = window.0.get_by_label("Help").rect().center();
    window.0.event(Event::PointerMoved(pos));
    for pressed in [true, false] {
        window.0.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
        window.0.run_steps(100);
    }
    assert!(window.says("Check this GPU"));
}
