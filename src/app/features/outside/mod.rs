//! The outside view: a second camera looks at the first one, at what it sees, and at the chosen pixel's rays.

mod cameras;
mod painter;
pub mod panel;
mod paths;

use crate::scene::Camera;
use crate::state::ViewState;

#[derive(Default)]
pub struct OutsideView {
    /// None until the user moves it; it then stands aside from the first camera.
    pub camera: Option<Camera>,
    /// Whether to draw the shadow map's box and the line to the sun.
    pub show_sun: bool,
    /// The surfaces that the first camera does not see. None until the user chooses.
    pub show_unseen: Option<bool>,
    /// Whether all rays are drawn, with the hemisphere that they come from.
    pub show_all_rays: bool,
    /// Whether the path tracer's paths take the place of the rays. None until the user chooses.
    pub show_paths: Option<bool>,
    /// The indices of the current path and of its current vertex. One that is too large is the last.
    path: usize,
    vertex: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum OutsideAction {
    SetOutsideCamera(Option<Camera>),
    ToggleSun,
    ShowUnseen(bool),
    ToggleAllRays,
    ShowPaths(bool),
    ChooseVertex(usize, usize),
}

impl OutsideView {
    pub fn perform(&mut self, action: OutsideAction) {
        match action {
            OutsideAction::SetOutsideCamera(camera) => self.camera = camera,
            OutsideAction::ToggleSun => self.show_sun = !self.show_sun,
            OutsideAction::ShowUnseen(is_shown) => self.show_unseen = Some(is_shown),
            OutsideAction::ToggleAllRays => self.show_all_rays ^= true,
            OutsideAction::ShowPaths(is_shown) => self.show_paths = Some(is_shown),
            OutsideAction::ChooseVertex(path, vertex) => (self.path, self.vertex) = (path, vertex),
        }
    }

    pub fn save(&self, view_state: &mut ViewState) {
        (view_state.outside_camera, view_state.sun) = (self.camera, self.show_sun);
        (view_state.unseen, view_state.all_rays) = (self.show_unseen, self.show_all_rays);
    }

    pub fn restore(&mut self, view_state: &ViewState) {
        (self.camera, self.show_sun) = (view_state.outside_camera, view_state.sun);
        (self.show_unseen, self.show_all_rays) = (view_state.unseen, view_state.all_rays);
    }
}
