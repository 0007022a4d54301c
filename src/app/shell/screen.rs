//! The whole window: the menu bar, the dock and the status bar, or lecture mode's one screen.

use egui::{Frame, Margin, Ui};

use super::context::ShellContext;
use super::dock::Dock;
use super::feature_set::Action;
use super::{banners, info_windows, lecture_screen, menu, status};
use crate::app::features::{links, recovery, student};

/// No panel fills its background: the window is cleared to that colour, and each layer of paint costs a weak GPU dearly.
pub fn show(ui: &mut Ui, cx: &ShellContext, dock: &mut Dock, actions: &mut Vec<Action>) {
    if cx.features.lecture.is_on {
        egui::CentralPanel::no_frame().show(ui, |ui| lecture_screen::show(ui, cx, actions));
    } else {
        let bar = Frame::new().inner_margin(Margin::symmetric(10, 6));
        egui::Panel::top("menu")
            .resizable(false)
            .exact_size(40.0)
            .frame(bar.inner_margin(Margin::symmetric(10, 4)))
            .show(ui, |ui| menu::show(ui, cx, actions));
        links::bar::show(ui, &cx.features.links, cx.in_lesson, actions);
        if !cx.in_lesson && !cx.features.links.is_visiting {
            recovery::show_bar(ui, cx.loader, actions);
            student::unsaved::show_bar(ui, &cx.features.student.editor, actions);
        }
        egui::Panel::bottom("status")
            .resizable(false)
            .exact_size(28.0)
            .frame(bar)
            .show(ui, |ui| status::show(ui, cx, actions));
        egui::CentralPanel::no_frame().show(ui, |ui| dock.show(ui, cx, actions));
        banners::show(ui.ctx(), cx, actions);
    }
    info_windows::show(ui.ctx(), cx, actions);
}
