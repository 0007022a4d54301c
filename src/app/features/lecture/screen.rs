//! Lecture mode's one screen: the pass strip, the picture, perhaps the plot, and a caption.

use egui::{Align, Align2, FontId, Frame, Layout, Margin, RichText, Ui};

use super::bookmarks::Bookmarks;
use super::{Lecture, LectureAction};
use crate::app::features::settings::SettingsAction;
use crate::app::features::{march, settings};
use crate::app::session::Notice;
use crate::app::session::context::PanelContext;
use crate::app::ui::emit::Emit;
use crate::app::ui::theme;
use crate::app::ui::theme::Themed;
use crate::app::ui::widgets::{heading, symbol_button};
use crate::state::PanelId;

/// `background_work` is small print for the corner, and `show_panel` fills the room that it is given with a panel.
pub fn show<A: Emit<LectureAction> + Emit<SettingsAction>>(
    ui: &mut Ui,
    cx: &PanelContext,
    lecture: &Lecture,
    bookmarks: &Bookmarks,
    background_work: Option<String>,
    show_panel: impl Fn(&mut Ui, PanelId, &mut A),
    actions: &mut A,
) {
    let bar = Frame::new().inner_margin(Margin::symmetric(12, 5));
    egui::Panel::top("lecture passes").resizable(false).exact_size(38.0).frame(bar).show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            actions.emit_some(
                symbol_button(ui, "×", &tr!("Leave lecture mode"), true)
                    .clicked()
                    .then_some(LectureAction::ToggleLecture),
            );
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| settings::pass_strip::show(ui, cx, actions));
        });
    });
    egui::Panel::bottom("lecture caption")
        .resizable(false)
        .exact_size(64.0)
        .frame(bar)
        .show(ui, |ui| caption(ui, cx, bookmarks, background_work));
    if cx.in_lesson {
        let width = (0.42 * ui.available_width()).round().max(0.0);
        egui::Panel::left("lecture lesson").resizable(false).exact_size(width).frame(Frame::new()).show(ui, |ui| {
            show_panel(ui, PanelId::Lesson, actions);
        });
    }
    let is_listed = |panel| cx.step_panels.is_some_and(|panels| panels.contains(&panel));
    let is_asked_for = |&panel: &PanelId| is_listed(panel) || cx.highlighted_panel == Some(panel);
    let asked = [PanelId::March, PanelId::Shadow, PanelId::Sum].into_iter().find(is_asked_for);
    if let Some(plot) = lecture.plot.then_some(PanelId::March).or(asked) {
        let width = (0.4 * ui.available_width()).max(280.0).min(ui.available_width()).round().max(0.0);
        egui::Panel::right("lecture plot").resizable(false).exact_size(width).frame(bar).show(ui, |ui| {
            if plot == PanelId::March {
                heading(ui, march::panel::subject(cx).unwrap_or_default());
            }
            show_panel(ui, plot, actions);
        });
    }
    if is_listed(PanelId::Figure) {
        if !is_listed(PanelId::Picture) && !lecture.outside {
            return show_panel(ui, PanelId::Figure, actions);
        }
        let height = (0.55 * ui.available_height()).round().max(0.0);
        egui::Panel::top("lecture figure").resizable(false).exact_size(height).frame(Frame::new()).show(ui, |ui| {
            show_panel(ui, PanelId::Figure, actions);
        });
    }
    show_panel(ui, if lecture.outside { PanelId::Outside } else { PanelId::Picture }, actions);
}

/// The bookmark's name, over what changed last. Messages come here too, since nothing may pop up.
fn caption(ui: &mut Ui, cx: &PanelContext, bookmarks: &Bookmarks, background_work: Option<String>) {
    let (session, palette) = (cx.session, ui.palette());
    let bookmark =
        bookmarks.current.filter(|_| !cx.in_lesson).and_then(|index| Some((index + 1, bookmarks.list.get(index)?)));
    let (news, colour) = match (&session.notice, cx.loader.progress()) {
        (_, Some((activity, _))) => (format!("{}…", tr!(&activity)), palette.muted),
        (Some(Notice::Failed(text)), _) => (text.clone(), palette.legible(theme::VERMILION)),
        _ if session.caption.is_empty() && bookmark.is_none() => (
            tr!(
                "Number keys switch passes  ·  V changes the view  ·  M shows the plot  ·  ? lists all keys  ·  Esc leaves"
            ),
            palette.muted,
        ),
        _ => (session.caption.clone(), palette.text),
    };
    if let Some(words) = background_work {
        let (corner, font) = (ui.max_rect().right_bottom(), FontId::proportional(9.0));
        ui.painter().text(corner, Align2::RIGHT_BOTTOM, words, font, palette.muted);
    }
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.add_space(if bookmark.is_some() && !news.is_empty() { 0.0 } else { 14.0 });
    ui.vertical_centered(|ui| {
        if let Some((number, bookmark)) = bookmark {
            let title = format!("{number}/{}   {}", bookmarks.list.len(), bookmark.name);
            ui.add(egui::Label::new(RichText::new(title).heading().size(19.0)).truncate());
        }
        ui.add(egui::Label::new(RichText::new(news).size(16.0).color(colour)).truncate());
    });
}
