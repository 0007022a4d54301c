//! The real window, driven through `egui_kittest`.

use std::path::Path;
use std::time::Instant;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::*;
use crate::scene::Camera;
use crate::settings::{BuiltIn, SceneSource};
use crate::testing::{Layer, patch};
use crate::trace::Pixel;

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}

struct Window(Harness<'static, App>);

impl Window {
    fn open(input: impl Into<PathBuf>, scale: f32) -> Self {
        let overrides = patch(&["picture.frames=16", "picture.size=96x72"]);
        let request = Request { input: Some(input.into()), overrides, ..Request::default() };
        let builder =
            Harness::builder().with_size([1280.0, 720.0]).with_pixels_per_point(scale).with_step_dt(0.02).wgpu();
        let mut window = Self(builder.build_eframe(|creation| App::new(creation, request, None).unwrap()));
        window.settle();
        window
    }

    fn app(&self) -> &App {
        self.0.state()
    }

    /// The deadline only keeps a failure from hanging.
    fn until(&mut self, is_done: impl Fn(&App) -> bool) {
        let start = Instant::now();
        while !is_done(self.app()) {
            assert!(start.elapsed().as_secs() < 120, "{:?}", self.app().state.notice);
            self.0.step();
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    fn settle(&mut self) {
        self.0.run_steps(3);
        self.until(|app| {
            let shot = app.engine.shot();
            app.files.progress().is_none()
                && Arc::ptr_eq(&shot.scene, &app.state.scene)
                && shot.settings == app.state.settings
                && shot.tracing.is_ready()
                && !app.is_working()
        });
        self.0.run_steps(2);
    }

    fn click(&mut self, label: &str) {
        self.0.get_by_label(label).click();
        self.settle();
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn drag(&mut self, from: Pos2, to: Pos2, button: PointerButton) {
        let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        for event in [Event::PointerMoved(from), press(from, true), Event::PointerMoved(to), press(to, false)] {
            self.0.event(event);
        }
        self.settle();
    }

    fn point_of(&self, pixel: Pixel) -> Pos2 {
        let rect = widgets::fit(vec2(96.0, 72.0), self.0.get_by_label("The picture").rect());
        rect.min + vec2(pixel.centre().x / 96.0, pixel.centre().y / 72.0) * rect.size()
    }

    fn pick(&mut self, pixel: Pixel) {
        self.drag(self.point_of(pixel), self.point_of(pixel), PointerButton::Primary);
    }

    fn drop_file(&mut self, path: &Path) {
        #[derive(Debug)]
        struct Dropped(PathBuf);
        impl egui::DroppedFile for Dropped {
            fn path(&self) -> &Path {
                &self.0
            }
            fn bytes(&self) -> Result<Vec<u8>, String> {
                std::fs::read(&self.0).map_err(|error| error.to_string())
            }
        }
        self.0.input_mut().dropped_files.push(Arc::new(Dropped(path.into())));
        self.settle();
    }

    fn says(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).next().is_some()
    }

    fn trace(&self) -> &PixelTrace {
        self.app().probe.trace.as_ref().unwrap()
    }
}

#[test]
fn a_click_traces_the_pixel_under_it_at_any_display_scale() {
    for scale in [1.0, 1.5] {
        let mut window = Window::open("corner", scale);
        assert!(window.says("Hit at step"), "the first start has a pixel chosen");
        let pixel = Pixel(55, 47);
        window.pick(pixel);
        assert!(window.says("Pixel 55, 47"));
        let texel = Layer::of(&mut window.0.state_mut().engine, "indirect").at(pixel);
        assert!(texel.max_element() > 0.0 && window.trace().indirect().abs_diff_eq(texel, 1e-5));
        assert_eq!(window.app().probe.indirect, texel);

        window.press(Modifiers::NONE, Key::ArrowUp);
        assert_eq!(window.trace().pixel, Pixel(55, 46));
        window.pick(Pixel(2, 30));
        assert!(window.says("shows the background"));
    }
}

#[test]
fn the_list_and_the_keys_choose_the_ray_and_the_step() {
    let mut window = Window::open("corner", 1.0);
    let before = window.app().state.ray(window.trace()).unwrap().number;
    window.press(Modifiers::NONE, Key::CloseBracket);
    let ray = window.trace().rays[(before as usize + 1) % 16].clone();
    assert!(window.says(&format!("March of ray {}", ray.number + 1)) && window.says(&ray.why_it_stopped()));

    let count = ray.steps.len();
    window.press(Modifiers::SHIFT, Key::F10);
    assert!(window.says(&format!("step {} of {count}", count - 1)) && window.says(&ray.steps[count - 2].describe()));
    window.click("Next step (F10)");
    window.press(Modifiers::NONE, Key::F10);
    assert!(window.says(&format!("step 1 of {count}")));
}

#[test]
fn the_strip_switches_passes_thumbnails_enlarge_and_then_the_window_goes_idle() {
    let mut window = Window::open("corner", 1.0);
    window.click("Normal view");
    assert_eq!(window.app().state.view.name, "normal");
    let point = window.point_of(Pixel(60, 50));
    let [r, g, b, _] = window.0.render().unwrap().get_pixel(point.x as u32, point.y as u32).0;
    assert!(r.abs_diff(128) < 2 && g == 255 && b.abs_diff(128) < 2, "the floor faces up: {r}, {g}, {b}");

    window.click("Indirect");
    assert!(!window.app().state.settings.passes_indirect && window.says("The Indirect pass is off"));
    window.click("Indirect");
    assert_eq!(window.app().engine.rays_done(), 16);
    window.0.remove_cursor();
    window.0.run_steps(60);
    assert!(!window.0.ctx.has_requested_repaint(), "{:?}", window.0.ctx.repaint_causes());
}

#[test]
fn dragging_orbits_pans_and_moves_the_sun() {
    let mut window = Window::open("corner", 1.0);
    let (start, from) = (Camera::of(&window.app().state.settings), window.point_of(Pixel(40, 40)));
    window.drag(from, from + vec2(60.0, 0.0), PointerButton::Primary);
    let orbited = Camera::of(&window.app().state.settings);
    assert!(orbited.position.x < start.position.x && orbited.target == start.target);
    window.drag(from, from + vec2(0.0, 40.0), PointerButton::Middle);
    assert!(window.app().state.settings.camera_target.y > start.target.y);
    window.press(Modifiers::NONE, Key::F);
    assert_eq!(Camera::of(&window.app().state.settings), start);

    let dial = window.0.get_by_label("Sun dial").rect().center();
    window.drag(dial, dial + vec2(17.0, 0.0), PointerButton::Primary);
    let to_sun = -window.app().state.settings.light_direction;
    assert!(to_sun.abs_diff_eq((start.lens().right + glam::DVec3::Y).normalize(), 0.03), "{to_sun}");
}

fn write_triangle(path: &Path, size: f32) {
    let corners: String = bytemuck::cast_slice::<f32, u8>(&[0.0, 0.0, 0.0, size, 0.0, 0.0, 0.0, size, 0.0])
        .iter()
        .map(|byte| format!("%{byte:02x}"))
        .collect();
    let model = serde_json::json!({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": format!("data:,{corners}")}],
    });
    std::fs::write(path, model.to_string()).unwrap();
}

#[test]
fn a_dropped_file_opens_and_reloads_and_a_bad_one_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (good, bad) = (folder.path().join("good.gltf"), folder.path().join("bad.glb"));
    write_triangle(&good, 1.0);
    std::fs::write(&bad, "glTF").unwrap();
    let mut window = Window::open("corner", 1.0);
    window.click("Homework");

    let before = window.app().state.settings.clone();
    window.drop_file(&bad);
    assert!(window.says("bad.glb: the file is cut short"));
    assert_eq!((window.app().state.scene.data.triangles(), &window.app().state.settings), (6, &before));

    window.drop_file(&good);
    assert_eq!((window.app().state.scene.data.triangles(), window.app().state.settings.march_steps), (1, 150));
    assert!(window.trace().surface.is_some() && window.app().files.recent.files == [good.clone()]);

    let settings = window.app().state.settings.clone();
    write_triangle(&good, 5.0);
    window.until(|app| app.state.scene.data.size() > 5.0);
    assert_eq!(window.app().state.settings, settings);
}

#[test]
fn a_bad_first_file_leaves_its_message_over_the_default_scene() {
    let window = Window::open("nowhere.glb", 1.0);
    assert!(window.says("nowhere.glb: cannot open it"));
    assert_eq!(window.app().state.settings.scene, SceneSource::BuiltIn(BuiltIn::Room));
}

#[test]
fn a_lost_device_leaves_the_settings_in_a_state_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open("corner", 1.0);
    window.click("Homework");
    assert!(window.app().rescue(Some(folder.path().into())).is_none());
    window.app().engine.gpu().device.destroy();
    assert!(window.app().engine.gpu().wait().is_err());
    assert!(window.app().rescue(Some(folder.path().into())).unwrap().to_string().contains("recovered.toml"));
    assert_eq!(crate::testing::load(folder.path().join("recovered.toml")).unwrap().1, window.app().state.settings);
}

#[test]
fn choosing_a_cause_and_its_worst_pixel_leads_to_a_ray_with_that_verdict() {
    let mut window = Window::open("room", 1.0);
    assert_eq!(window.app().engine.rays_audited(), None, "the truth costs nothing until it is shown");
    window.click("Explain");
    for (label, words) in
        [("Cause: off screen", "Off screen: the ray really meets"), ("Cause: false hit", "False hit: the ")]
    {
        window.0.get_by_role_and_label(egui::Role::Button, label).click();
        window.settle();
        window.click("Pick the worst pixel");
        assert!(window.app().state.view.name == "cause" && window.says(words), "{label}");
    }
    for view in crate::render::VIEWS {
        window.0.state_mut().perform(Action::Show(view), &egui::Context::default()).unwrap();
        window.settle();
        assert!(window.app().pictures.large().is_some() && window.app().state.notice.is_none(), "{}", view.name);
    }
}

#[test]
fn a_change_that_the_gpu_refuses_is_taken_back_and_the_rest_stays() {
    let mut window = Window::open("corner", 1.0);
    window.click("Homework");
    let (settings, picture) =
        (window.app().state.settings.clone(), Layer::of(&mut window.0.state_mut().engine, "final"));
    // Past the setting's range, to stand in for running out of memory.
    window.0.state_mut().state.settings.shadow_resolution = 100_000;
    window.settle();
    assert!(window.says("GPU error") && window.app().state.settings == settings);
    assert!(Layer::of(&mut window.0.state_mut().engine, "final").0 == picture.0);
}
