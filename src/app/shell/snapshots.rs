//! Taking the whole state, and going to another: for a load, a bookmark, a lesson or an undo.

use std::sync::Arc;

use anyhow::Result;

use super::app::App;
use super::undo::Undoable;
use crate::app::services::scene_loader::LoadPurpose;
use crate::app::session::Notice;
use crate::engine::Loaded;
use crate::platform::Job;
use crate::render::Tracing;
use crate::scene::Scene;
use crate::settings::{Patch, PictureSize, Settings, Spec, Stage};
use crate::state::{Bookmark, PanelId, Request, Snapshot, ViewState};

impl App {
    /// As it is, for the next start.
    pub fn snapshot(&self) -> Snapshot {
        let mut view_state = self.session.view_state();
        self.features.save(&self.session, &mut view_state);
        if !self.features.lecture.is_on {
            view_state.outside = self.dock.is_showing(PanelId::Outside);
        }
        Snapshot { settings: self.session.settings.whole(), view_state }
    }

    /// For another window.
    pub fn snapshot_for_bookmark(&self) -> Snapshot {
        self.with_its_rays(self.snapshot())
    }

    /// For someone else, who is to see the ray that is current at a picked pixel even if it was never clicked.
    pub fn snapshot_for_export(&self) -> Snapshot {
        let mut snapshot = self.snapshot();
        if let Some(trace) =
            self.render.probe.trace().filter(|_| self.session.selection.is_picked && self.session.show_rays)
        {
            snapshot.view_state.ray = self.session.ray(trace).map(|ray| ray.number + 1);
        }
        self.with_its_rays(snapshot)
    }

    /// Rays belong to pixels, so a chosen ray brings the picture's size along.
    fn with_its_rays(&self, mut snapshot: Snapshot) -> Snapshot {
        if snapshot.view_state.ray.is_some() || snapshot.view_state.step.is_some() {
            let picture_size = PictureSize::Fixed(self.session.picture_size());
            snapshot.settings = Settings { picture_size, ..self.session.settings.clone() }.whole();
        }
        snapshot
    }

    /// At once if it is of the present scene, as it is taken to be if it names none.
    pub fn go_to(&mut self, snapshot: &Snapshot, purpose: LoadPurpose) -> Result<()> {
        let settings = self.session.source().then(snapshot.settings.clone());
        let wanted = settings.over(self.session.scene.data.own_settings());
        if !self.loader.has_started()
            || wanted.differences(&self.session.settings).any(|spec| spec.invalidates == Stage::Scene)
        {
            let base = Snapshot {
                settings: self.session.scene_alone().then(snapshot.settings.clone()),
                view_state: snapshot.view_state.clone(),
            };
            return self.loader.load(Request { base, ..Request::default() }, purpose);
        }
        wanted.check()?;
        self.loader.cancel()?;
        self.session.settings = wanted;
        if purpose != LoadPurpose::Undo {
            self.restore_view(&snapshot.view_state);
        }
        Ok(())
    }

    fn restore_view(&mut self, view_state: &ViewState) {
        self.session.restore(view_state);
        self.features.restore(&self.session, view_state);
        if self.features.lessons.open.is_some() && !view_state.outside {
            return;
        }
        if !view_state.outside && self.dock.is_showing(PanelId::Picture)
            || view_state.outside && self.dock.is_showing(PanelId::Outside)
        {
            return;
        }
        self.dock.reveal(if view_state.outside { PanelId::Outside } else { PanelId::Picture });
    }

    /// Makes a loaded scene the current one, and gives the bookmarks that came with it.
    pub fn adopt(
        &mut self,
        Loaded { scene, settings, view_state, bookmarks }: Loaded,
        purpose: LoadPurpose,
    ) -> Result<Vec<Bookmark>> {
        let session = &mut self.session;
        let is_first = !std::mem::replace(&mut session.has_had_a_scene, true);
        session.settings = match purpose {
            LoadPurpose::Scene => {
                // What the last scene brought leaves with it, unless the user has changed it since.
                let brought = session.scene.data.opening.further.entries();
                let leaves = |spec: &Spec| {
                    brought.iter().any(|(it, value)| it.key == spec.key && *value == (spec.get)(&session.settings))
                };
                let own = Patch::of(&settings, |spec| Scene::owns(spec) || leaves(spec));
                own.then(scene.data.opening.further.clone()).over(session.settings.clone())
            }
            LoadPurpose::Reload => session.settings.clone(),
            _ => settings,
        };
        (session.scene, session.tracing) = (Arc::new(scene), Tracing::NotYet);
        self.render.tracing = Some(Job::prepare_tracing(self.render.engine.gpu(), &session.scene)?);
        // A message from before the first scene has not been seen yet.
        if !is_first || matches!(session.notice, Some(Notice::Done(_))) {
            session.notice = None;
        }
        self.context.send_viewport_cmd(egui::ViewportCommand::Title(format!("{} – Bounce Lab", session.scene_name())));
        match purpose {
            LoadPurpose::Reload => {}
            LoadPurpose::Scene | LoadPurpose::Undo => {
                session.reset_for_scene();
                self.features.reset_for_scene();
            }
            _ => self.restore_view(&view_state),
        }
        Ok(bookmarks)
    }

    pub fn undoable(&self) -> Undoable {
        (self.session.settings.clone(), self.features.bookmarks.list.clone())
    }

    pub fn undo_or_redo(&mut self, is_redo: bool) -> Result<()> {
        if self.loader.progress().is_some() {
            return Ok(());
        }
        let now = self.undoable();
        let then = if is_redo { self.history.redo(&now) } else { self.history.undo(&now) };
        let Some((settings, bookmarks)) = then.cloned() else { return Ok(()) };
        self.features.bookmarks.set_list(bookmarks);
        self.go_to(&Snapshot { settings: settings.whole(), ..Snapshot::default() }, LoadPurpose::Undo)
    }
}
