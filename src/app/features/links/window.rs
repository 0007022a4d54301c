//! The small window in which a link is pasted, and the desktop program is told of a site.

use egui::{Button, TextEdit, Ui};

use super::{LOCAL_SITE, LinkAction, Links};
use crate::app::ui::emit::Emit;
use crate::app::ui::widgets::{button, heading};
use crate::platform::site_address;

pub fn show(ui: &mut Ui, links: &Links, actions: &mut impl Emit<LinkAction>) {
    heading(ui, tr!("Send what you see"));
    ui.label(tr!("A link holds the scene, the settings, the pixel, the ray, the lesson's step and your shader. Of a scene of your own it holds only the name."));
    if site_address().is_none() {
        let (mut site, label) = (links.chosen_site.clone().unwrap_or_default(), ui.label(tr!("Your course's site")));
        let field = TextEdit::singleline(&mut site).hint_text(LOCAL_SITE).desired_width(f32::INFINITY);
        let is_changed = ui.add(field).labelled_by(label.id).changed();
        actions.emit_some(is_changed.then_some(LinkAction::SetSite(site)));
    }
    button(ui, Button::new(tr!("Copy link")), &tr!("Puts it on the clipboard"), LinkAction::Copy, actions);

    ui.separator();
    let label = heading(ui, tr!("Open a link"));
    let id = ui.scope_id().with("link");
    let mut text: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let field = TextEdit::singleline(&mut text).hint_text(tr!("Paste it here")).desired_width(f32::INFINITY);
    let field = ui.add(field).labelled_by(label.id);
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    if ui.add_enabled(!text.trim().is_empty(), Button::new(tr!("Open"))).clicked() || (is_entered && !text.is_empty()) {
        actions.emit(LinkAction::Open(std::mem::take(&mut text)));
    }
    ui.data_mut(|data| data.insert_temp(id, text));
}
