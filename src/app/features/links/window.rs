//! The small window in which a link is pasted, and the desktop program is told of a site.

use egui::TextEdit;

use super::{Contents, LinkAction, Links};
use crate::app::prelude::*;
use crate::platform::site_address;
use crate::state::LOCAL_SITE;

/// The ways to copy a link, each as a label, a tooltip and an action. The safe one comes first.
pub fn ways_to_copy(has_own_shader: bool) -> Vec<(String, String, LinkAction)> {
    if !has_own_shader {
        return vec![(tr!("Copy link"), tr!("Puts it on the clipboard"), LinkAction::Copy(None))];
    }
    let copy = |contents| LinkAction::Copy(Some(contents));
    vec![
        (
            tr!("Copy link without my shader"),
            tr!("It shows this pixel as Bounce Lab draws it"),
            copy(Contents::WithoutShader),
        ),
        (tr!("Copy link with my shader"), disclosure(), copy(Contents::WithShader)),
    ]
}

fn disclosure() -> String {
    tr!("A link with your shader gives your whole solution to anyone who sees it.")
}

fn copy_buttons(ui: &mut Ui, has_own_shader: bool, actions: &mut impl Emit<LinkAction>) {
    if has_own_shader {
        ui.label(disclosure());
    }
    ui.horizontal_wrapped(|ui| {
        for (label, help, action) in ways_to_copy(has_own_shader) {
            button(ui, Button::new(label), &help, action, actions);
        }
    });
}

pub fn ask(ui: &mut Ui, has_own_shader: bool, actions: &mut impl Emit<LinkAction>) {
    copy_buttons(ui, has_own_shader, actions);
    ui.weak(tr!("The shortcut keeps your answer until you quit. The File menu always offers both."));
}

pub fn show(ui: &mut Ui, links: &Links, has_own_shader: bool, actions: &mut impl Emit<LinkAction>) {
    heading(ui, tr!("Send what you see"));
    ui.label(tr!("A link holds the scene, the settings, the pixel, the ray and the lesson's step. Of a scene of your own it holds only the name."));
    if site_address().is_none() {
        let (mut site, label) = (links.chosen_site.clone().unwrap_or_default(), ui.label(tr!("Your course's site")));
        let field = TextEdit::singleline(&mut site).hint_text(LOCAL_SITE).desired_width(f32::INFINITY);
        let is_changed = ui.add(field).labelled_by(label.id).changed();
        actions.emit_some(is_changed.then_some(LinkAction::SetSite(site)));
    }
    copy_buttons(ui, has_own_shader, actions);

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
