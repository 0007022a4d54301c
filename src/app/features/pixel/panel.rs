//! The chosen pixel's GBuffer values, its direct light worked out, and its bounce.

use glam::Vec3;

use crate::app::prelude::*;
use crate::app::ui::widgets::{formula, swatch};
use crate::render::View;
use crate::settings::{LightPlan, Term};
use crate::trace::{LampLight, PixelTrace, Surface};

pub fn subject(cx: &PanelContext) -> Option<String> {
    cx.trace().map(|trace| tr!("Pixel %{pixel}", pixel = trace.pixel))
}

pub fn show(ui: &mut Ui, cx: &PanelContext) {
    let Some(trace) = cx.trace() else { return hint(ui, &tr!("Tracing the chosen pixel…")) };
    let Some(surface) = &trace.surface else {
        return hint(ui, &tr!("This pixel shows the background. Click a surface to see the numbers behind it."));
    };
    ui.spacing_mut().interact_size.y = 17.0;
    ui.spacing_mut().item_spacing.y = 2.0;
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        channels(ui, surface);
        ui.add_space(5.0);
        match cx.engine.inputs().has_lamps() {
            true => lights(ui, surface, &cx.engine.inputs().settings),
            false => direct_light(ui, surface, &cx.engine.inputs().settings),
        }
        if LightPlan::new(&cx.engine.inputs().settings, true).includes(Term::Bounce) {
            bounce(ui, cx.probe.indirect(), trace, cx.engine.inputs().custom_shader().is_some());
        }
    });
}

/// Shows the bounce's row, without which a pixel in shadow would seem to be black.
fn bounce(ui: &mut Ui, light: Vec3, trace: &PixelTrace, is_students: bool) {
    let words = match trace.main_source() {
        _ if is_students => tr!("what your rays add"),
        Some(object) => tr!("bounce, mostly from %{object}", object = tr!(object)),
        None => tr!("bounce"),
    };
    let help = match is_students {
        true => tr!("Your colour minus your direct light. Where your shader clamps a bright pixel, little is left."),
        false => tr!("The mean of what the pixel's rays bring back. It is added to the direct light."),
    };
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        ui.label(formula(&format!("+ {}", colour(light)), 12.0)).on_hover_text(help);
        swatch(ui, light);
        ui.add(egui::Label::new(RichText::new(words).weak()).truncate());
    });
}

fn channels(ui: &mut Ui, surface: &Surface) {
    let entry = |ui: &mut Ui, view: &str, value: String, colour: Option<Vec3>| {
        let Ok(view) = view.parse::<&View>() else { return };
        ui.label(RichText::new(tr!(view.label)).weak()).on_hover_text(tr!(view.help));
        ui.horizontal(|ui| {
            colour.inspect(|colour| swatch(ui, *colour));
            ui.add(egui::Label::new(value).selectable(true));
        });
    };
    egui::Grid::new("channels").spacing([12.0, 2.0]).show(ui, |ui| {
        entry(ui, "albedo", format_vector(surface.albedo), Some(surface.albedo));
        // With lamps, each light has its own in its row.
        if surface.lamps.is_empty() {
            entry(ui, "visibility", format_number(surface.visibility), None);
        }
        ui.end_row();
        entry(ui, "normal", format_vector(surface.normal), None);
        entry(ui, "depth", format_number(surface.depth), None);
        ui.end_row();
        entry(ui, "position", format_vector(surface.position.as_vec3()), None);
        ui.end_row();
    });
}

/// One number if the three agree.
fn colour(value: Vec3) -> String {
    if value.min_element() == value.max_element() {
        format_number(value.x)
    } else {
        format!("({})", format_vector(value))
    }
}

/// The same formula as a table, with a row for each light that reaches the pixel.
fn lights(ui: &mut Ui, surface: &Surface, settings: &Settings) {
    const MAX_ROWS: usize = 32;
    let help = tr!(
        "Each light gives the BRDF times its cos θ, its irradiance E and its visibility V. An area lamp has no one θ, so its E is summed over the lamp with the cosine in it."
    );
    let brdf = if settings.is_shiny() {
        "f"
    } else if settings.mistakes_no_pi {
        "ρ"
    } else {
        "ρ/π"
    };
    ui.horizontal(|ui| {
        ui.label(formula(&format!("L_o = ∑ {brdf} · cos θ · E · V = {}", colour(surface.direct)), 13.0))
            .on_hover_text(&help);
        swatch(ui, surface.direct);
    });
    let sun = LampLight {
        number: 0,
        label: tr!("Sun"),
        irradiance: surface.irradiance,
        cosine: Some(surface.sun_cosine),
        visibility: surface.visibility,
        direct: surface.sunlight,
    };
    ui.style_mut().override_font_id = Some(egui::FontId::proportional(12.0));
    egui::Grid::new("lights").min_col_width(0.0).spacing([8.0, 1.0]).show(ui, |ui| {
        for light in
            [&sun].into_iter().filter(|sun| sun.irradiance != Vec3::ZERO).chain(surface.lamps.iter().take(MAX_ROWS))
        {
            let cosine = light.cosine.map(|cosine| format!("{} · ", format_number(cosine))).unwrap_or_default();
            swatch(ui, light.direct);
            ui.weak(format!("{:.16}", light.label));
            let factors =
                format!("{brdf} · {cosine}{} · {}", colour(light.irradiance), format_number(light.visibility));
            ui.label(formula(&factors, 12.0)).on_hover_text(format!("= {}\n{help}", colour(light.direct)));
            ui.end_row();
        }
    });
    match surface.lamps.len() {
        0 => _ = ui.weak(tr!("No lamp reaches it.")),
        count if count > MAX_ROWS => _ = ui.weak(tr!("And %{count} dimmer lamps.", count = count - MAX_ROWS)),
        _ => {}
    }
}

fn direct_light(ui: &mut Ui, surface: &Surface, settings: &Settings) {
    const HELP: &str = "Lₒ is the light that leaves the pixel. ρ is the albedo, θ the angle between the normal and the sun, E the sun's irradiance on a surface that faces it, and V the sun's visibility.";
    let per_pi = if settings.mistakes_no_pi { "" } else { "/π" };
    let arriving = surface.sun_cosine * surface.irradiance * surface.visibility;
    let (brdf, its_value) = match settings.is_shiny() {
        true if arriving.min_element() > 0.0 => ("f".into(), colour(surface.direct / arriving)),
        true => ("f".into(), "f".into()),
        false => (format!("ρ{per_pi}"), colour(surface.albedo) + per_pi),
    };
    let filled = format!(
        "= {its_value} · {} · {} · {}",
        format_number(surface.sun_cosine),
        colour(surface.irradiance),
        format_number(surface.visibility)
    );
    let size_to_fit = |text: &str, beside: f32| {
        let natural_width = ui.painter().layout_job(formula(text, 13.0)).size().x;
        (13.0 * (ui.available_width() - beside) / natural_width).clamp(9.0, 13.0)
    };
    let result = format!("= {}", colour(surface.direct));
    let size = size_to_fit(&filled, 18.0);
    let result_size =
        surface.their_direct.map_or(13.0, |theirs| size_to_fit(&(result.clone() + &colour(theirs)), 115.0));

    egui::Grid::new("sum").min_col_width(0.0).spacing([5.0, 2.0]).show(ui, |ui| {
        ui.label(formula("L_o", 13.0)).on_hover_text(tr!(HELP));
        ui.horizontal(|ui| {
            ui.label(formula(&format!("= {brdf} · cos θ · E · V"), 13.0)).on_hover_text(tr!(HELP));
            ui.add_space(8.0);
            ui.label(RichText::new(tr!("direct light")).weak());
        });
        ui.end_row();
        ui.label("");
        ui.label(formula(&filled, size)).on_hover_text(tr!(HELP));
        ui.end_row();
        ui.label("");
        ui.horizontal(|ui| {
            ui.label(formula(&result, result_size));
            swatch(ui, surface.direct);
            if let Some(theirs) = surface.their_direct {
                ui.label(RichText::new(tr!("yours")).weak());
                swatch(ui, theirs);
                ui.label(formula(&colour(theirs), result_size));
            } else if surface.sun_cosine == 0.0 {
                ui.label(RichText::new(tr!("it faces away from the sun")).weak());
            } else if surface.visibility == 0.0 {
                ui.label(RichText::new(tr!("it is in shadow")).weak());
            }
        });
        ui.end_row();
    });
}
