//! The state of every feature, and what the shell asks of them all.

use egui::{Rect, Ui};

use super::action::Action;
use crate::app::features::baking::Baking;
use crate::app::features::debugger::Debugger;
use crate::app::features::doctor::Doctor;
use crate::app::features::environment::EnvironmentMap;
use crate::app::features::export::Exporter;
use crate::app::features::figures::Figures;
use crate::app::features::inspection::Inspection;
use crate::app::features::inspection::context::ViewContext;
use crate::app::features::inspection::pins::Pins;
use crate::app::features::lecture::Lecture;
use crate::app::features::lecture::bookmarks::Bookmarks;
use crate::app::features::lecture::slides::Slides;
use crate::app::features::lecture::thumbnails::Thumbnails;
use crate::app::features::lessons::Lessons;
use crate::app::features::links::Links;
use crate::app::features::march::MarchView;
use crate::app::features::objects::{self, Objects};
use crate::app::features::outside::OutsideView;
use crate::app::features::particles::Particles;
use crate::app::features::preferences::Preferences;
use crate::app::features::recovery::Recovery;
use crate::app::features::student::Student;
use crate::app::features::{lamps, picture, techniques};
use crate::app::session::Session;
use crate::app::ui::tags::Tags;
use crate::render::Assets;
use crate::scene::Camera;
use crate::state::ViewState;

#[derive(Default)]
pub struct FeatureSet {
    pub baking: Baking,
    pub bookmarks: Bookmarks,
    pub debugger: Debugger,
    pub doctor: Doctor,
    pub environment: EnvironmentMap,
    pub exporter: Exporter,
    pub figures: Figures,
    pub inspection: Inspection,
    pub lecture: Lecture,
    pub lessons: Lessons,
    pub links: Links,
    pub march: MarchView,
    pub objects: Objects,
    pub outside: OutsideView,
    pub particles: Particles,
    pub pins: Pins,
    pub preferences: Preferences,
    pub recovery: Recovery,
    pub slides: Slides,
    pub student: Student,
    pub thumbnails: Thumbnails,
}

impl FeatureSet {
    pub fn assets(&self, session: &Session) -> Assets {
        Assets::default()
            .with(self.student.shader.current.as_ref().map(|student| student.compiled.clone()))
            .with(self.environment.map.current.clone())
            .with(self.baking.of(&session.scene))
    }

    /// Whether any of them has a job running in the background.
    pub fn is_working(&self) -> bool {
        self.student.is_working()
            || self.debugger.is_searching()
            || self.doctor.is_running()
            || self.figures.is_drawing()
            || self.pins.progress().is_some()
            || self.slides.is_loading()
            || self.thumbnails.is_drawing()
            || self.objects.thumbnails.is_drawing()
            || self.lessons.is_reading()
            || self.environment.map.is_loading()
            || self.baking.progress().is_some()
    }

    /// Where a camera move to the present state starts: at the current bookmark, or if that is here, at the one before.
    pub fn camera_before(&self, session: &Session) -> Option<Camera> {
        let (scene, earlier) = (session.loaded_scene(), self.bookmarks.list.get(..=self.bookmarks.current?)?);
        let cameras = earlier.iter().rev().take(2).map_while(|it| scene.settings_for(&it.snapshot.settings));
        cameras.map(|settings| Camera::of(&settings)).find(|&camera| camera != Camera::of(&session.settings))
    }

    pub fn save(&self, session: &Session, view_state: &mut ViewState) {
        self.inspection.save(session, view_state);
        self.lecture.save(view_state);
        self.march.save(view_state);
        self.outside.save(view_state);
    }

    /// The session is to be restored first.
    pub fn restore(&mut self, session: &Session, view_state: &ViewState) {
        self.reset_for_scene();
        self.inspection.restore(session, view_state);
        self.lecture.restore(view_state);
        self.march.restore(view_state);
        self.outside.restore(view_state);
    }

    pub fn reset_for_scene(&mut self) {
        (self.outside.camera, self.march.next_step_at) = (None, None);
        self.inspection.reset_for_scene();
    }

    /// What the viewer must know about the picture, in its corner. While a scene loads, its progress is there instead.
    pub fn show_tags(&self, ui: &mut Ui, room: Rect, cx: &ViewContext, actions: &mut Vec<Action>) {
        if cx.loader.progress().is_some() {
            return;
        }
        let tags = &mut Tags::new(ui, room);
        if picture::is_untouched(cx) && cx.session.settings.is_of_a_file() {
            objects::tag(tags, cx, actions);
        } else if picture::is_untouched(cx) {
            self.lessons.tag(tags, cx, actions);
        }
        if let Some(share) = self.pins.progress().filter(|_| self.inspection.awaited.is_some()) {
            tags.add(
                tags.plain(),
                tr!("Drawing the pinned picture: %{share}", share = format!("{:.0}%", 100.0 * share)),
            );
        }
        self.student.tag(tags, cx);
        lamps::tag(tags, cx, actions);
        techniques::tag(tags, cx, actions);
        picture::warnings::tag(tags, cx, actions);
        self.environment.tag(tags, cx);
        self.baking.tag(tags, cx, actions);
        self.particles.tag(tags, cx, actions);
    }
}
