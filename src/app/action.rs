//! Everything that the user can do, and what it changes.

use std::path::PathBuf;

use anyhow::Result;
use glam::IVec2;

use super::App;
use super::files::Purpose;
use super::selection::Selection;
use super::state::{Sheet, Shelf};
use crate::render::View;
use crate::scene::{Camera, Sun};
use crate::settings::{Cause, Patch, Preset, Size, Stage, Value};
use crate::state::Request;
use crate::trace::Pixel;

#[derive(Clone, Debug)]
pub enum Action {
    Set(&'static str, Value),
    ApplyPreset(Preset),
    SetCamera(Camera),
    SetSun(Sun),
    ResetCamera,
    ResetSettings,
    Expose(f64),

    Show(&'static View),
    ShowCause(Cause),
    ShowShelf(Shelf),
    Explain(bool),
    ToggleRays,
    ResizeViewport(Size),

    Pick(Pixel),
    Nudge(IVec2),
    TurnToPage(u32),
    ChooseRay(u32),
    MoveRay(isize),
    ChooseStep(usize),
    MoveStep(isize),

    AskToOpen,
    AskToSave,
    /// A built-in scene's name, a glTF file or a state file.
    Open(PathBuf),
    OpenSceneInFile(usize),
    CancelLoad,

    OpenSheet(Option<Sheet>),
    DismissNotice,
    Quit,
}

impl App {
    pub(super) fn perform(&mut self, action: Action, context: &egui::Context) -> Result<()> {
        let (state, size) = (&mut self.state, self.engine.shot().size);
        let current_ray = self.probe.trace.as_ref().and_then(|trace| Some((trace, state.ray(trace)?)));
        match action {
            Action::Set(key, value) => state.settings.apply(key, &value)?,
            Action::ApplyPreset(preset) => state.settings = preset.patch().over(state.settings.clone()),
            Action::SetCamera(camera) => camera.write(&mut state.settings)?,
            Action::SetSun(sun) => sun.write(&mut state.settings)?,
            Action::ResetCamera => state.scene.data.opening.camera.write(&mut state.settings)?,
            Action::ResetSettings => {
                let source = Patch::of(&state.settings, |spec| spec.invalidates == Stage::Scene);
                state.settings = source.over(state.scene.data.own_settings());
            }
            Action::Expose(stops) => {
                let exposure = (state.settings.picture_exposure + stops).clamp(-20.0, 20.0);
                state.settings.apply("picture.exposure", &exposure.into())?;
            }

            Action::Show(view) => {
                state.view = view;
                if !state.shelf.views().any(|shown| shown == view) {
                    state.shelf = Shelf::of(view);
                }
            }
            Action::ShowCause(cause) => {
                state.settings.picture_cause = cause;
                state.selection.turn_to(0);
                self.perform(Action::Show("cause".parse()?), context)?;
            }
            Action::ShowShelf(shelf) => state.shelf = shelf,
            Action::Explain(explaining) => state.explaining = explaining,
            Action::ToggleRays => state.show_rays = !state.show_rays,
            Action::ResizeViewport(size) => state.viewport = size,

            Action::Pick(pixel) => state.selection = Selection::of_pixel(pixel, size),
            Action::Nudge(by) => {
                let Pixel(x, y) = state.selection.pixel(size);
                let moved = |from: u32, by, side: u32| from.saturating_add_signed(by).min(side - 1);
                state.selection =
                    Selection::of_pixel(Pixel(moved(x, by.x, size.width), moved(y, by.y, size.height)), size);
            }
            Action::TurnToPage(page) => state.selection.turn_to(page),
            Action::ChooseRay(number) => state.selection.choose_ray(number),
            Action::MoveRay(by) => {
                if let Some((trace, ray)) = current_ray {
                    let place = (ray.number - trace.rays[0].number) as isize + by;
                    state.selection.choose_ray(trace.rays[place.rem_euclid(trace.rays.len() as isize) as usize].number);
                }
            }
            Action::ChooseStep(step) => state.selection.choose_step(step),
            Action::MoveStep(by) => {
                // Stepping on from the last step starts the march again.
                if let Some((_, ray)) = current_ray {
                    let step = state.selection.step(ray) as isize + by;
                    state.selection.choose_step(step.rem_euclid(ray.steps.len().max(1) as isize) as usize);
                }
            }

            Action::AskToOpen => self.files.ask_to_open(),
            Action::AskToSave => self.files.ask_to_save(&state.settings, &state.scene_name()),
            Action::Open(input) => self.files.open(input, &state.settings)?,
            Action::OpenSceneInFile(index) => {
                let mut overrides = Patch::of(&state.settings, |spec| spec.key == "scene");
                overrides.set("gltf.scene", (index as i64).into())?;
                self.files.load(Request { overrides, ..Request::default() }, Purpose::Scene)?;
            }
            Action::CancelLoad => self.files.cancel()?,

            Action::OpenSheet(sheet) => state.sheet = sheet,
            Action::DismissNotice => state.notice = None,
            Action::Quit => context.send_viewport_cmd(egui::ViewportCommand::Close),
        }
        Ok(())
    }
}
