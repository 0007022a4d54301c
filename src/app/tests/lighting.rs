use super::*;
use crate::settings::Baked;

#[test]
fn a_dropped_map_lights_the_scene_and_a_damaged_one_leaves_it_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let (good, bad) = (folder.path().join("good.hdr"), folder.path().join("bad.exr"));
    image::Rgb32FImage::from_pixel(8, 4, [2.0; 3].into()).save(&good).unwrap();
    std::fs::write(&bad, "no picture").unwrap();
    let mut window = Window::open("corner", 1.0);
    assert!(!window.app().dock.open_panels().contains(&PanelId::Inner));
    for file in [&good, &bad] {
        window.drop_file(file);
        window.settle();
        assert!((window.layer("environment").sum() / window.layer("albedo").sum() - 2.0).abs() < 0.01);
        assert_eq!(window.app().session.settings.environment_map.to_string(), good.display().to_string());
    }
    assert!(window.says("bad.exr: it is damaged") && window.app().dock.open_panels().contains(&PanelId::Inner));
}

#[test]
fn a_bake_shows_as_it_goes_can_be_cancelled_goes_stale_with_the_sun_and_is_made_again_on_request() {
    let mut window = Window::open("corner", 1.0);
    window.set("baked.rays", 4096);
    window
        .0
        .state_mut()
        .perform(SettingsAction::Set(crate::settings::Key::BakedMode, "indirect".into()).into())
        .unwrap();
    window.until(|app| app.render.engine.inputs().asset::<crate::render::Bake>().is_some());
    assert!(window.says("Baking…"));
    window.click("Cancel");
    assert_eq!(window.app().session.settings.baked_mode, Baked::Off);

    window.set("baked.rays", 2);
    window.set("baked.mode", "indirect");
    window.settle();
    let before = window.layer("baked").sum();
    window.set("light.radiance", 7.0);
    assert!(before > 0.0 && window.layer("baked").sum() == before && window.says("The bake is stale"));
    window.click("Bake again");
    window.settle();
    assert!((window.layer("baked").sum() / before - 2.0).abs() < 0.01 && !window.says("The bake is stale"));
}

#[test]
fn a_picture_that_is_all_in_shadow_says_so_and_offers_a_way_out() {
    let mut window = Window::open("corner", 1.0);
    assert!(!window.says("No sunlight is in view"));
    window.set("light.direction", vec![0.3, 1.0, 0.3]);
    assert!(window.says("No sunlight is in view"));
    window.click("Switch shadows off");
    assert!(!window.app().session.settings.passes_shadow && !window.says("No sunlight is in view"));
}

#[test]
fn what_a_scene_brings_leaves_with_it_unless_it_was_changed() {
    let mut window = Window::open("corner", 1.0);
    window.act(FileAction::Open("spheres".into()));
    window.set("shading.model", "blinn-phong");
    assert!(window.app().session.settings.has_environment());
    window.act(FileAction::Open("corner".into()));
    assert!(!window.app().session.settings.has_environment() && window.app().session.settings.is_shiny());
}

#[test]
fn a_bake_goes_stale_when_the_environments_file_changes() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("sky.hdr");
    let write = |radiance: f32| image::Rgb32FImage::from_pixel(16, 8, [radiance; 3].into()).save(&file).unwrap();
    write(0.5);
    let mut window = Window::open("corner", 1.0);
    window.drop_file(&file);
    window.act(SettingsAction::Apply(patch(&["baked.mode=indirect", "baked.resolution=32", "baked.rays=2"])));
    assert!(!window.says("The bake is stale"));
    write(2.0);
    window.until(|app| app.features.environment.map.current.as_ref().unwrap().mean > 1.0);
    window.settle();
    assert!(window.says("The bake is stale"));
}
