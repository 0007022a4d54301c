//! Shader code, wrapped to a narrow panel.

use egui::text::{LayoutJob, TextFormat};

use crate::app::prelude::*;
use crate::app::ui::widgets::card;

/// The keywords of GLSL, and of the WGSL that a lesson may quote.
const KEYWORDS: &str = "bool break case const default else false float fn for if inout int ivec2 let mat3 out return \
    switch true var vec2 vec3 vec4 void while";

pub fn show(ui: &mut Ui, file: Option<&str>, lines: &[&str]) {
    let is_comment = |line: &str| line.trim_start().starts_with("//");
    card(ui, ui.palette().line).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (1.0, 12.0);
        file.inspect(|file| _ = ui.label(RichText::new(*file).size(10.0).weak()));
        for run in lines.chunk_by(|a, b| is_comment(a) && is_comment(b)) {
            let words: Vec<_> = run.iter().map(|line| line.trim().trim_start_matches("// ")).collect();
            let job = if is_comment(run[0]) { comment(ui, &words.join(" ")) } else { coloured(ui, words[0]) };
            ui.horizontal_top(|ui| {
                ui.add_space(4.0 * (run[0].len() - run[0].trim_start().len()).min(40) as f32);
                ui.add(egui::Label::new(job).wrap().selectable(true));
            });
        }
    });
}

fn comment(ui: &Ui, words: &str) -> LayoutJob {
    LayoutJob::single_section(format!("// {words}"), TextFormat::simple(FontId::proportional(12.0), ui.palette().muted))
}

fn coloured(ui: &Ui, line: &str) -> LayoutJob {
    let mut job = LayoutJob::default();
    for word in line.split_inclusive([' ', '(', ';']) {
        let is_keyword = KEYWORDS.split(' ').any(|keyword| keyword == word.trim_end_matches([' ', '(', ';']));
        let colour = if is_keyword { ui.palette().surface } else { ui.palette().text };
        job.append(word, 0.0, TextFormat::simple(FontId::monospace(11.0), colour));
    }
    job
}
