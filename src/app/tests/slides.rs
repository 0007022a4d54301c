use super::*;
use crate::app::features::figures::{self, Figure, Format, Kind};
use crate::platform::Progress;
use crate::settings::{Size, Spec};

impl Window {
    fn bookmark(&mut self) {
        self.press(Modifiers::COMMAND, Key::B);
    }

    fn current_ray(&self) -> (Pixel, glam::Vec3) {
        (self.trace().pixel, self.app().session.ray(self.trace()).unwrap().direction)
    }
}

#[test]
fn a_bookmark_keeps_its_framing_and_its_ray_on_another_screen_in_a_short_file() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::open("corner", 1.0));
    window.set("picture.frames", 4);
    window.set("picture.size", "auto");
    window.bookmark();
    let prepared = (window.app().render.engine.inputs().size, window.current_ray());
    let file = folder.path().join("talk.toml");
    window.export(ExportKind::Lecture, &file);
    let text = std::fs::read_to_string(&file).unwrap();
    assert!(
        text.lines().count() < 26 && text.contains("camera.position") && text.contains("light.direction"),
        "{text}"
    );

    let mut other = Window::open("cube1", 1.0);
    other.0.set_size(vec2(1000.0, 620.0));
    other.drop_file(&file);
    other.keys(&[Key::F5, Key::M]);
    assert_eq!((other.app().render.engine.inputs().size, other.current_ray()), prepared);
}

#[test]
fn a_pinned_comparison_comes_back_from_a_file() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::open("corner", 1.0));
    window.act(InspectAction::Pin);
    window.set("light.radiance", 0.25);
    window.bookmark();
    let file = folder.path().join("talk.toml");
    window.export(ExportKind::Lecture, &file);
    let mut other = Window::open("cube1", 1.0);
    other.drop_file(&file);
    let [prepared, shown] = [window, other].map(|window| {
        let App { render, features, session, .. } = window.app();
        let pinned = crate::render::Source::Second(
            session.view,
            features.inspection.comparison.as_ref().unwrap().second.clone(),
        );
        let whole = crate::trace::Crop::whole(render.engine.inputs().size);
        render.engine.renderer().read(&pinned, whole).wait(render.engine.gpu()).unwrap()
    });
    assert!(prepared == shown);
}

#[test]
fn the_next_slide_appears_finished_with_its_panels_and_the_camera_glides_within_a_scene() {
    let mut window = Window::open("corner", 1.0);
    window.bookmark();
    window.set("camera.fov", 70.0);
    window.bookmark();
    window.act(FileAction::Open("cube1".into()));
    window.bookmark();
    let mut last = window.app().features.bookmarks.list[2].clone();
    (last.panels, last.controls, last.caption) =
        (vec![PanelId::Explain], vec![Spec::find("indirect.bounces").unwrap()], "Look".into());
    window.act(BookmarkAction::Edit(2, last.into()));
    assert!(window.app().features.thumbnails.of(&window.app().features.bookmarks.list[0]).is_some());
    window.act(BookmarkAction::Visit(0));
    window.keys(&[Key::F5]);

    let start = window.app().session.settings.camera_fov;
    window.0.key_press(Key::PageDown);
    window.0.run_steps(30);
    assert!((start + 1.0..69.0).contains(&window.app().session.settings.camera_fov));
    window.settle();
    assert!(window.app().session.settings.camera_fov == 70.0 && window.app().session.show_rays);

    window.0.key_press(Key::PageDown);
    window.until(|app| app.render.engine.inputs().settings.scene.to_string() == "cube1");
    assert_eq!(window.app().render.engine.rays_audited(), Some(16));
    window.settle();
    assert!(window.says("The march brings back") && window.says("Bounces") && window.says("Look"));
    window.0.run_steps(250);
    assert!(!window.says("Sun dial"));
}

#[test]
fn the_figure_is_of_what_is_in_front_and_its_words_are_the_panels() {
    let mut window = Window::open("railing", 1.0);
    window.keys(&[Key::O]);
    window.press(Modifiers::COMMAND, Key::E);
    assert!(window.app().features.figures.figure.kind == Kind::Outside && window.says("March as GIF…"));
    window.keys(&[Key::Escape]);
    window.act(Action::Reveal(PanelId::Explain));

    let explanation = window.app().render.probe.explanation().unwrap();
    let found = crate::trace::percent(explanation.of_truth(explanation.marched_light).unwrap());
    let figure = Figure { kind: Kind::Explain, size: Size::new(1200, 900), theme: Theme::Light };
    let (gpu, subject) = (window.app().render.engine.gpu(), window.app().figure_subject());
    let drawn = block_on(figures::draw(gpu, subject, figure, Format::Svg, &Progress::default())).unwrap();
    assert!(String::from_utf8(drawn.file).unwrap().contains(&format!("brings back {found} of")));
    assert!(drawn.image.dimensions() == (1200, 900) && drawn.image.get_pixel(0, 0).0 == [247, 248, 250, 255]);
}
