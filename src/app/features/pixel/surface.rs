//! The start of the account: what the GBuffer holds for the pixel, and its material.

use super::brdf;
use crate::app::features::settings::SettingsAction;
use crate::app::features::techniques::failure::{self, Actions};
use crate::app::prelude::*;
use crate::render::View;
use crate::settings::Model;
use crate::trace::Account;

const BRDF_HEIGHT: f32 = 130.0;

pub fn show(ui: &mut Ui, cx: &PanelContext, Account { surface, sum, .. }: &Account, actions: &mut impl Actions) {
    let settings = &cx.engine.inputs().settings;
    let entry = |ui: &mut Ui, view: &str, value: String| {
        let Ok(view) = view.parse::<&View>() else { return };
        ui.label(RichText::new(tr!(view.label)).weak()).on_hover_text(tr!(view.help));
        ui.add(egui::Label::new(value).selectable(true));
    };
    egui::Grid::new("channels").spacing([12.0, 1.0]).show(ui, |ui| {
        entry(ui, "albedo", format_vector(surface.albedo));
        entry(ui, "visibility", format_number(surface.visibility));
        ui.end_row();
        entry(ui, "normal", format_vector(surface.normal));
        entry(ui, "depth", format_number(surface.depth));
        ui.end_row();
        entry(ui, "position", format_vector(surface.position.as_vec3()));
        ui.end_row();
        if settings.is_shiny() {
            entry(ui, "roughness", format_number(sum.roughness));
            entry(ui, "metalness", format_number(sum.metalness));
        }
    });
    brdf::show(ui, sum, BRDF_HEIGHT);
    if settings.is_shiny() {
        let is_it = settings.shading_material == Some(sum.material);
        let choose = SettingsAction::Set(Key::ShadingMaterial, if is_it { "auto".into() } else { sum.material.into() });
        let label = Button::new(tr!("Override material %{number}", number = sum.material)).selected(is_it);
        button(ui, label, &tr!("Let the material sliders change this material alone"), choose, actions);
    }
    if settings.model() == Model::CookTorrance {
        failure::buttons(ui, cx, None, failure::MICROFACETS, actions);
    }
}
