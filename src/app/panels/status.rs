//! The line at the foot of the window.

use egui::{Align, Layout, RichText, Ui};

use crate::app::action::Action;
use crate::app::state::Sheet;
use crate::app::widgets::grouped;
use crate::app::{Desk, theme};

pub fn show(ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
    let engine = desk.engine;
    let (size, done, wanted) = (engine.shot().size, engine.rays_done() as usize, engine.ray_numbers().len());
    let rays = match (wanted, engine.is_converged()) {
        (0, _) => "no bounce".into(),
        _ if engine.earlier_bounces_left() > 0 => "gathering earlier bounces".into(),
        (_, true) if done == 0 => "no rays yet".into(),
        (1, true) => "1 ray a pixel".into(),
        (_, true) => format!("{} rays a pixel, done", grouped(done)),
        (_, false) => format!("{} of {} rays a pixel", grouped(done), grouped(wanted)),
    };
    let time = desk.frame_time.filter(|_| wanted > 0).map(|time| format!("{:.0} ms a frame", time.as_secs_f64() * 1e3));
    let facts =
        [Some(engine.gpu().adapter.name.clone()), Some(format!("{} × {}", size.width, size.height)), Some(rays), time];
    let small = |text: String| RichText::new(text).size(12.0).weak();

    ui.spacing_mut().interact_size.y = 16.0;
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let notes = desk.scene().notes.len();
        if notes > 0 {
            let text = format!("{notes} note{} on this scene", if notes == 1 { "" } else { "s" });
            if ui.link(RichText::new(text).size(12.0).color(theme::ORANGE).underline()).clicked() {
                actions.push(Action::OpenSheet(Some(Sheet::Notes)));
            }
            ui.add_space(8.0);
        }
        ui.label(small(format!("{:.40}  ·  {} triangles", desk.state.scene_name(), grouped(desk.scene().triangles()))));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let facts: Vec<_> = facts.into_iter().flatten().collect();
            ui.add(egui::Label::new(small(facts.join("  ·  "))).truncate());
        });
    });
}
