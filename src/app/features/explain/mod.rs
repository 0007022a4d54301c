//! The whole picture's rays, and its missing or false light, split by cause.

mod gap;

use strum::VariantArray;

use crate::app::features::inspection::view::ViewAction;
use crate::app::prelude::*;
use crate::app::ui::marks::paint_mark;
use crate::app::ui::widgets::sentence_case;
use crate::render::Needs;
use crate::settings::Cause;
use crate::trace::{Explanation, Verdict};

const ROW_HEIGHT: f32 = 26.0;
/// Each column's title and where it ends, from the right.
const COLUMNS: [(&str, f32); 3] = [("rays", 90.0), ("missing", 44.0), ("false", 2.0)];

pub fn show(ui: &mut Ui, cx: &PanelContext, actions: &mut impl Emit<ViewAction>) {
    cx.pictures.need(Needs::TRUTH);
    if let Err(reason) = cx.engine.inputs().can_meet(Needs::TRUTH) {
        return hint(ui, &sentence_case(&reason.to_string()));
    }
    let Some(explanation) = cx.probe.explanation() else {
        return match cx.engine.is_converged() {
            true => hint(
                ui,
                &tr!("There are no rays to explain. Switch the Indirect pass on, and aim the camera at the scene."),
            ),
            false => hint(ui, &tr!("Tracing every ray through the real triangles…")),
        };
    };
    if !cx.engine.inputs().settings.marches() {
        let [found, error] = [explanation.marched_light, explanation.error]
            .map(|light| explanation.of_truth(light).map_or("–".into(), percent));
        ui.label(tr!(
            "This technique brings %{found} of the true bounce light. Pixel for pixel it is off by %{error}.",
            found,
            error
        ));
        ui.weak(tr!("It marches no rays, so there are no verdicts."));
        ui.add_space(8.0);
        return gap::show(ui, cx);
    }
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.add_space(2.0);
        ui.label(headline(explanation));
        if cx.engine.inputs().settings.is_hybrid() {
            hint(ui, &tr!("That is with its second stage, whose rays count as right."));
        }
        ui.add_space(4.0);
        let (titles, response) = ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
        response.on_hover_text(tr!(
            "Rays are shares of all that were cast. Missing and false light are shares of the true bounce."
        ));
        ui.painter().text(
            titles.left_center(),
            Align2::LEFT_CENTER,
            tr!("verdict"),
            FontId::proportional(11.0),
            ui.palette().muted,
        );
        for (title, from_right) in COLUMNS {
            ui.painter().text(
                titles.right_center() - vec2(from_right, 0.0),
                Align2::RIGHT_CENTER,
                tr!(title),
                FontId::proportional(11.0),
                ui.palette().muted,
            );
        }
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for &verdict in Verdict::VARIANTS {
                let cause = Cause::VARIANTS.iter().copied().find(|&cause| Verdict::from(cause) == verdict);
                let is_chosen = cause.is_some() && cause == cx.session.cause();
                let response = row(ui, explanation, verdict, is_chosen).on_hover_text(tr!(verdict.meaning()));
                actions.emit_some(cause.filter(|_| response.clicked()).map(ViewAction::ShowCause));
            }
        });
        ui.add_space(6.0);
        if !cx.in_figure && !cx.in_lecture {
            chosen_cause(ui, cx, explanation, actions);
            ui.add_space(8.0);
        }
        gap::show(ui, cx);
    });
}

fn headline(explanation: &Explanation) -> String {
    let steps = format_number(explanation.steps.round());
    match explanation.of_truth(explanation.marched_light).zip(explanation.of_truth(explanation.error)) {
        Some((found, error)) => tr!(
            "The march brings back %{found} of the true bounce light, in %{steps} steps a ray. Pixel for pixel it is off by %{error}.",
            found = percent(found),
            steps,
            error = percent(error)
        ),
        None => tr!("No light truly bounces in this picture. The march takes %{steps} steps a ray.", steps),
    }
}

fn row(ui: &mut Ui, explanation: &Explanation, verdict: Verdict, is_chosen: bool) -> egui::Response {
    let sense = if verdict.is_wrong() { Sense::click() } else { Sense::hover() };
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), sense);
    response.widget_info(|| {
        WidgetInfo::selected(
            egui::Role::Button,
            verdict.is_wrong(),
            is_chosen,
            tr!("Cause: %{verdict}", verdict = tr!(verdict.label())),
        )
    });
    let painter = ui.painter_at(rect);
    if is_chosen || (verdict.is_wrong() && (response.hovered() || response.has_focus())) {
        painter.rect_filled(rect, 3.0, if is_chosen { ui.palette().chosen } else { ui.palette().line });
    }

    let index = verdict as usize;
    let mark = theme::mark_of_verdict(verdict);
    let line = rect.top() + 11.0;
    paint_mark(&painter, pos2(rect.left() + 8.0, line), 4.5, mark);
    painter.text(
        pos2(rect.left() + 19.0, line),
        Align2::LEFT_CENTER,
        tr!(verdict.label()),
        FontId::proportional(12.0),
        ui.palette().text,
    );
    let shares = [
        Some(explanation.verdicts[index]),
        explanation.of_truth(explanation.lost[index]),
        explanation.of_truth(explanation.invented[index]),
    ];
    for (share, (_, from_right)) in shares.into_iter().zip(COLUMNS) {
        let (text, colour) = share
            .filter(|&share| share > 0.0)
            .map_or(("–".into(), ui.palette().muted), |share| (percent(share), ui.palette().text));
        painter.text(
            pos2(rect.right() - from_right, line),
            Align2::RIGHT_CENTER,
            text,
            FontId::proportional(12.0),
            colour,
        );
    }
    let length = (rect.width() - 21.0) * explanation.verdicts[index] as f32;
    painter.rect_filled(Rect::from_min_size(pos2(rect.left() + 19.0, line + 9.0), vec2(length, 3.0)), 1.0, mark.1);
    response
}

fn chosen_cause(ui: &mut Ui, cx: &PanelContext, explanation: &Explanation, actions: &mut impl Emit<ViewAction>) {
    let Some(verdict) = cx.session.cause().map(Verdict::from) else {
        ui.label(RichText::new(tr!("Choose a wrong verdict to light up the pixels that suffer from it.")).weak());
        return;
    };
    ui.label(tr!(verdict.meaning()));
    let worst = explanation.worst[verdict as usize];
    let button = ui.add_enabled(worst.is_some(), egui::Button::new(tr!("Pick the worst pixel")));
    if button.on_disabled_hover_text(tr!("No ray has this verdict.")).clicked() {
        actions.emit_some(worst.map(ViewAction::Pick));
    }
}
