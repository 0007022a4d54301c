//! The built-in lessons, and how far each has been taken.

use super::{LessonAction, LessonProgress, Lessons};
use crate::app::prelude::*;
use crate::app::ui::widgets::card;
use crate::lesson::chapter_starting_with;

pub fn show(ui: &mut Ui, lessons: &Lessons, actions: &mut impl Emit<LessonAction>) {
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.weak(tr!("Each takes a few minutes. Your own scene and settings come back when you leave."));
        for lesson in &lessons.library {
            if let Some(chapter) = chapter_starting_with(&lesson.id) {
                ui.add_space(6.0);
                ui.label(RichText::new(tr!(chapter)).weak().strong());
            }
            let count = lesson.steps.len();
            let progress = match lessons.progress.get(&lesson.id) {
                Some(LessonProgress { is_finished: true, .. }) => {
                    RichText::new(tr!("✓ Done")).color(ui.palette().legible(theme::GREEN))
                }
                Some(LessonProgress { step, .. }) => {
                    RichText::new(tr!("step %{number} of %{count}", number = step + 1, count)).weak()
                }
                None => RichText::new(tr!("%{count} steps", count)).weak(),
            };
            let shown = card(ui, ui.palette().line).show(ui, |ui| {
                egui::Sides::new().show(
                    ui,
                    |ui| ui.label(RichText::new(&lesson.title).heading()),
                    |ui| ui.label(progress.small()),
                );
                ui.label(RichText::new(&lesson.summary).size(12.0).weak());
            });
            let response = ui.interact(shown.response.rect, ui.scope_id().with(&lesson.id), Sense::click());
            response.widget_info(|| {
                WidgetInfo::labeled(egui::Role::Button, true, tr!("Take “%{title}”", title = lesson.title))
            });
            if response.hovered() || response.has_focus() {
                ui.painter().rect_stroke(response.rect, 6.0, (1.5, ui.palette().text), egui::StrokeKind::Inside);
            }
            actions.emit_some(
                response
                    .on_hover_cursor(egui::CursorIcon::PointingHand)
                    .clicked()
                    .then(|| LessonAction::Open(lesson.id.clone())),
            );
        }
    });
}
