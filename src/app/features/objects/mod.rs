//! Getting to know a scene: the other first pictures that were found for it, and its objects, to frame or hide.

pub mod panel;

use glam::DVec2;

use crate::app::features::lecture::thumbnails::Thumbnails;
use crate::app::prelude::*;
use crate::app::session::selection::Selection;
use crate::app::ui::tags::Tags;
use crate::scene::{Addition, Camera, Opening, Scene};
use crate::settings::{Patch, PictureSize};
use crate::state::{Bookmark, Snapshot, ViewState};
use crate::trace::Spot;

#[derive(Default)]
pub struct Objects {
    /// The scene's first picture and its runners-up, while the panel is in sight.
    openings: Vec<Bookmark>,
    pub thumbnails: Thumbnails,
}

/// Objects and openings count from 0, and opening 0 is the one that was chosen.
#[derive(Clone, Debug, PartialEq)]
pub enum ObjectAction {
    ShowPanel,
    UseOpening(usize),
    Frame(usize),
    SetHidden(usize, bool),
    ShowAll,
    Remove(Addition),
}

/// The settings for an opening's camera and lights. Objects stay hidden, and the user's other settings stay too.
fn patch_of(opening: &Opening) -> Patch {
    Patch::of(&opening.settings(), |spec| {
        Scene::owns(spec) && !spec.key.loads_scene() && spec.key != Key::ObjectsHidden
    })
}

impl Objects {
    pub fn update(&mut self, is_in_sight: bool, cx: &ActionContext) -> Result<()> {
        let session = &*cx.session;
        let small = Settings {
            picture_size: PictureSize::Fixed(Size::new(160, 120)),
            lamps_shadow_samples: 1,
            shadow_resolution: 512,
            ..Settings::default()
        };
        let bookmark = |opening| {
            let small = Patch::of(&small, |spec| (spec.get)(&small) != (spec.get)(&Settings::default()));
            let settings = session.source().then(patch_of(opening)).then(small);
            Bookmark { snapshot: Snapshot { settings, view_state: ViewState::default() }, ..Bookmark::default() }
        };
        let is_wanted = is_in_sight && !session.scene.data.runners_up.is_empty();
        self.openings = session.scene.data.openings().filter(|_| is_wanted).map(bookmark).collect();
        self.thumbnails.update(&self.openings, is_wanted, cx)
    }
}

pub fn perform(action: ObjectAction, cx: &mut ActionContext) -> Result<()> {
    let Session { scene, settings, selection, .. } = &mut *cx.session;
    let scene = &scene.data;
    match action {
        ObjectAction::ShowPanel => cx.reveal(PanelId::Objects),
        ObjectAction::UseOpening(index) => {
            if let Some(opening) = scene.openings().nth(index) {
                *settings = patch_of(opening).over(settings.clone());
                *selection = Selection::at(Spot(opening.camera.project(opening.focus).unwrap_or(DVec2::ZERO)));
            }
        }
        ObjectAction::Frame(index) => {
            let (camera, size) = (Camera::of(settings), cx.engine.inputs().size.as_vec2().as_dvec2());
            if let Some(object) = scene.objects.get(index) {
                let corners = object.bounds.corners().map(|corner| scene.world_from_local(corner));
                let framed = Camera::around(&corners, camera.lens().forward, camera.fov, size.x / size.y, 1.2);
                Camera { roll: camera.roll, ..framed }.write(settings)?;
            }
        }
        ObjectAction::SetHidden(index, is_hidden) => {
            if let Some(key) = scene.objects.get(index).map(|object| object.key()) {
                settings.objects_hidden.retain(|name| name != key);
                settings.objects_hidden.extend(is_hidden.then(|| key.into()));
            }
        }
        ObjectAction::ShowAll => settings.objects_hidden.clear(),
        ObjectAction::Remove(addition) => *settings = addition.removal(scene, settings).over(settings.clone()),
    }
    Ok(())
}

/// Shows the tags of a picture that has not been touched yet.
pub fn tag(tags: &mut Tags, cx: &PanelContext, actions: &mut impl Emit<ObjectAction>) {
    let (scene, settings) = (cx.scene(), &cx.session.settings);
    for addition in scene.additions(settings) {
        let removal = (tr!("Remove"), ObjectAction::Remove(addition));
        tags.add_with_button(tags.plain(), addition.announcement(scene, settings), removal, actions);
    }
    if !scene.runners_up.is_empty() {
        let words = scene.camera_note.clone().unwrap_or_else(|| tr!("This is one of several good views."));
        tags.add_with_button(tags.plain(), words, (tr!("Other views"), ObjectAction::ShowPanel), actions);
    }
}
