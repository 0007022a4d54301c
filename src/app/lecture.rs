//! Lecture mode: the whole screen, in large type.

use super::App;
use super::panels::OUTSIDE;

/// In points. Everything is scaled up until the screen is about this tall.
const HEIGHT: f32 = 560.0;

#[derive(Default)]
pub struct Lecture {
    pub is_on: bool,
    pub plot: bool,
    /// Whether the outside view takes the picture's place.
    pub outside: bool,
    /// What changed last.
    pub caption: String,
    /// The interface's scale before the lecture.
    scale_before: Option<f32>,
}

impl App {
    pub(super) fn set_lecture(&mut self, is_on: bool) {
        let lecture = &mut self.state.lecture;
        if std::mem::replace(&mut lecture.is_on, is_on) == is_on {
            return;
        }
        (lecture.outside, self.state.sheet, self.state.notice) = (self.dock.is_showing(OUTSIDE), None, None);
        lecture.caption.clear();
        self.context.send_viewport_cmd(egui::ViewportCommand::Fullscreen(is_on));
        self.context.all_styles_mut(|style| style.interaction.tooltip_delay = if is_on { 1e6 } else { 0.5 });
        self.context.memory_mut(egui::Memory::stop_text_input);
        egui::Popup::close_all(&self.context);
        match lecture.scale_before.take() {
            Some(scale) => self.context.set_zoom_factor(scale),
            None => lecture.scale_before = Some(self.context.zoom_factor()),
        }
    }

    pub(super) fn follow_theme_and_lecture(&self) {
        self.state.theme.apply(&self.context);
        if self.state.lecture.is_on {
            let (size, scale) = (self.context.viewport_rect().size(), self.context.zoom_factor());
            let fitting = (scale * size.y / HEIGHT).min(scale * size.x / (1.6 * HEIGHT)).clamp(1.0, 5.0);
            if (fitting / scale - 1.0).abs() > 0.05 {
                self.context.set_zoom_factor((fitting * 20.0).round() / 20.0);
            }
        }
    }
}
