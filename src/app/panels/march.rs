//! The current ray's march: its plot, a scrubber, and what came of it in words.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, FontId, Layout, RichText, Slider, Ui};

use super::march_plot;
use crate::app::action::Action;
use crate::app::widgets::{hint, symbol_button};
use crate::app::{Desk, theme};
use crate::render::Tracing;
use crate::settings::Spec;
use crate::trace::Ray;

/// Under the plot: the scrubber and the current step.
const CONTROLS_HEIGHT: f32 = 50.0;
/// Four lines. The plot gives way only to more, so that it seldom changes size from ray to ray.
const STORY_HEIGHT: f32 = 64.0;

pub fn show(ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
    let Some((ray, step, record)) = desk.current() else {
        ui.heading("March");
        return hint(ui, "Once a pixel has rays, this plots one ray's depth against the scene's, step by step.");
    };
    ui.horizontal(|ui| {
        ui.heading(format!("March of ray {}", ray.number + 1));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| march_plot::legend(ui, ray));
    });
    let story = ui.painter().layout_job(story(desk, ray, ui.available_width()));
    if let Some(record) = record {
        let height = ui.available_height() - CONTROLS_HEIGHT - story.size().y.max(STORY_HEIGHT);
        march_plot::show(ui, ray, step, height.max(40.0), actions);
        scrubber(ui, ray, step, actions);
        ui.add(egui::Label::new(RichText::new(record.describe()).size(12.0).weak()).truncate());
    }
    ui.label(story);
}

/// Why the march stopped, then whether it was right to.
fn story(desk: &Desk, ray: &Ray, width: f32) -> LayoutJob {
    let mut job = LayoutJob::default();
    job.wrap.max_width = width;
    let mut say = |text: &str, colour| job.append(text, 0.0, TextFormat::simple(FontId::proportional(12.5), colour));
    say(&ray.why_it_stopped(), theme::TEXT);
    say("\n", theme::TEXT);
    let shot = desk.engine.shot();
    match (ray.judgement(&shot.settings), &shot.tracing) {
        (Some(judgement), _) => {
            let (name, rest) = judgement.sentence.split_at(judgement.sentence.find(':').map_or(0, |colon| colon + 1));
            say(name, theme::mark_of_ray(ray).1.lerp_to_gamma(egui::Color32::WHITE, 0.3));
            say(rest, theme::TEXT);
            if let Some(spec) = judgement.blame.and_then(|key| Spec::find(key).ok()) {
                say(&format!(" See the setting “{}”.", spec.label), theme::MUTED);
            }
        }
        (None, Tracing::Off(reason)) => say(&format!("No verdict: {reason}."), theme::MUTED),
        (None, _) => say("The verdict follows once the ray tracer is ready.", theme::MUTED),
    }
    job
}

fn scrubber(ui: &mut Ui, ray: &Ray, step: usize, actions: &mut Vec<Action>) {
    let count = ray.steps.len();
    ui.horizontal(|ui| {
        actions.extend(
            symbol_button(ui, "‹", "Previous step (Shift+F10)", true).clicked().then_some(Action::MoveStep(-1)),
        );
        actions.extend(symbol_button(ui, "›", "Next step (F10)", true).clicked().then_some(Action::MoveStep(1)));
        ui.spacing_mut().slider_width = (ui.available_width() - 112.0).max(20.0);
        let mut number = step + 1;
        let slider = ui.add(Slider::new(&mut number, 1..=count).show_value(false).smart_aim(false));
        if slider.labelled_by(ui.label(format!("step {number} of {count}")).id).changed() {
            actions.push(Action::ChooseStep(number - 1));
        }
    });
}
