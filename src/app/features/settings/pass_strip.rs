//! The frame's passes in order, as switches.

use egui::Atom;
use egui::text::{LayoutJob, TextFormat};

use super::SettingsAction;
use super::switches::{SWITCHES, Switch};
use crate::app::prelude::*;
use crate::app::ui::widgets::{help_of, with_key};
use crate::gpu::PassTimes;
use crate::render::Pass;
use crate::render::gbuffer;
use crate::render::techniques::ssgi::pyramid;
use crate::trace::digits;

/// Centres the strip in the room that is left.
pub fn show(ui: &mut Ui, cx: &PanelContext, actions: &mut impl Emit<SettingsAction>) {
    const ARROW: f32 = 20.0;
    let count = SWITCHES.len() as f32 + 1.0;
    let size = vec2((ui.available_width() / count - ARROW - 2.0).clamp(0.0, 104.0), 30.0);
    let times = if cx.in_lecture { PassTimes::new() } else { cx.engine.renderer().pass_times() };
    ui.spacing_mut().button_padding = vec2(3.0, 0.0);
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.add_space((0.5 * (ui.available_width() - count * (size.x + ARROW))).max(4.0));
    for (place, switch) in SWITCHES.iter().enumerate() {
        if place == 1 {
            ui.weak("→");
            let fixed = Button::new((
                Atom::grow(),
                face(ui, "GBuffer".into(), true, time_of(&times, &[&gbuffer::PASS, &pyramid::PASS])),
                Atom::grow(),
            ))
            .fill(ui.palette().line)
            .sense(egui::Sense::hover());
            let help = tr!(
                "Draws each pixel's albedo, depth, normal, visibility and position. Every later pass reads it, so it has no switch."
            );
            ui.add(fixed.min_size(size)).on_hover_text(help);
        }
        if place > 0 {
            ui.weak("→");
        }
        let spec = switch.key.spec();
        let is_on = (spec.get)(&cx.session.settings) == true.into();
        let name = if cx.in_lecture { format!("{}  {}", place + 1, tr!(spec.label)) } else { tr!(spec.label) };
        let idleness = why_idle(switch, cx).filter(|_| is_on);
        let detail = if idleness.is_some() { Some(tr!("idle")) } else { time_of(&times, switch.timed) };
        let label = face(ui, name, is_on, detail);
        let switch = Button::new((Atom::grow(), label, Atom::grow()))
            .selected(is_on)
            .stroke(Stroke::new(1.0, ui.palette().line));
        let help = format!(
            "{}\n{}",
            idleness.unwrap_or_else(|| help_of(spec)),
            if is_on { tr!("Click to switch it off") } else { tr!("Click to switch it on") }
        );
        let response = ui.add(switch.min_size(size)).on_hover_text(with_key(
            ui,
            &help,
            &SettingsAction::SwitchPass(place),
            actions,
        ));
        response.widget_info(|| WidgetInfo::selected(egui::Role::Button, true, is_on, tr!(spec.label)));
        actions.emit_some(response.clicked().then_some(SettingsAction::SwitchPass(place)));
    }
}

fn why_idle(switch: &Switch, cx: &PanelContext) -> Option<String> {
    let settings = &cx.session.settings;
    if switch.key != Key::PassesDenoise {
        return cx.engine.inputs().light_plan().why_idle(switch.key);
    }
    (!settings.denoises()).then(|| match () {
        () if settings.has_shader() => tr!("Your shader's picture is shown as it draws it, unfiltered."),
        () if !settings.passes_indirect => tr!("There is no bounce to filter."),
        () if !settings.marches() => tr!("This technique has no noise to filter."),
        () => tr!("A mirror has no noise to filter."),
    })
}

/// The time that these passes took on their last run.
fn time_of(times: &PassTimes, passes: &[&Pass]) -> Option<String> {
    let total = passes.iter().filter_map(|pass| times.get(pass.name).copied()).reduce(|a, b| a + b)?;
    Some(format!("{} ms", digits(total, 2)))
}

fn face(ui: &Ui, name: String, is_on: bool, detail: Option<String>) -> LayoutJob {
    let (mut job, palette) = (LayoutJob::default(), ui.palette());
    let mut format = TextFormat::simple(FontId::proportional(12.5), if is_on { palette.text } else { palette.muted });
    format.strikethrough = if is_on { Stroke::NONE } else { Stroke::new(1.0, palette.muted) };
    job.append(&name, 0.0, format);
    if let Some(detail) = detail.filter(|_| is_on) {
        let small = TextFormat::simple(FontId::proportional(9.5), palette.text.gamma_multiply(0.7));
        job.append(&format!("\n{detail}"), 0.0, small);
    }
    job
}
