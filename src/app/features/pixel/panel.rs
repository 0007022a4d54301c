//! The Pixel panel: a sentence, a bar, and a row for each part of the light, which unfolds into its working.

use egui::collapsing_header::CollapsingState;
use glam::Vec3;

use super::{bar, surface, working};
use crate::app::features::inspection::context::ViewContext;
use crate::app::features::techniques::failure::Actions;
use crate::app::prelude::*;
use crate::app::ui::widgets::paint_swatch;
use crate::app::ui::{maths, not_ready, pointed};
use crate::render::{Source, Tone, VIEWS};
use crate::settings::{Term, ToneMap};
use crate::trace::{Account, Part, rounded_like};

const ROW_HEIGHT: f32 = 17.0;
/// In a panel as tall as this, the main rows start unfolded.
const ROOMY_HEIGHT: f32 = 420.0;
/// The path tracer's shader is slow to compile, so it waits until the picture has this many rays.
const RAYS_BEFORE_PATHS: u32 = 8;

pub fn subject(cx: &PanelContext) -> Option<String> {
    cx.trace().map(|trace| tr!("Pixel %{pixel}", pixel = trace.pixel))
}

pub fn show(ui: &mut Ui, cx: &ViewContext, actions: &mut impl Actions) {
    let (inputs, trace) = (cx.engine.inputs(), cx.trace());
    let answer = cx.queries.sum(cx.engine, cx.session.selection.pixel(inputs.size));
    let (Some(trace), Some(sum)) = (trace, answer.as_deref()) else { return };
    let Some(account) = sum.as_ref().and_then(|sum| Account::of(trace, sum, inputs.light_plan())) else {
        return hint(ui, &tr!("This pixel shows the background. Click a surface to see the numbers behind it."));
    };
    let has_fog = inputs.light_plan().includes(Term::Fog);
    let is_roomy = ui.available_height() > ROOMY_HEIGHT;
    ui.spacing_mut().interact_size.y = ROW_HEIGHT;
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().indent = 14.0;
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.label(account.sentence());
        bar::show(ui, &account);
        ui.style_mut().override_font_id = Some(FontId::proportional(12.0));

        let albedo = account.surface.albedo;
        let kind = if inputs.settings.is_shiny() && account.sum.metalness > 0.5 {
            tr!("Metal's colour")
        } else {
            tr!("Surface's colour")
        };
        let own = Row {
            id: "surface",
            sign: "",
            label: kind,
            swatch: albedo,
            value: format_vector(albedo),
            starts_open: is_roomy && !has_fog,
        };
        own.show(ui, |ui| surface::show(ui, cx, &account, actions));
        // All rows have the precision of the largest, and a reflection too faint for that needs none.
        let largest = account.entries.iter().map(|(_, light)| light.abs().max_element()).fold(0.0, f32::max);
        let rounded = account.entries.iter().map(|&(part, light)| (part, rounded_like(light, largest)));
        let is_faint = |&(part, light): &(Part, Vec3)| {
            light == Vec3::ZERO && matches!(part, Part::Term(Term::DirectSpecular | Term::EnvironmentSpecular))
        };
        for (index, (part, light)) in rounded.filter(|entry| !is_faint(entry)).enumerate() {
            let starts_open = is_roomy
                && if has_fog { part == Part::Term(Term::Fog) } else { index == 0 && !inputs.settings.is_shiny() };
            let (sign, value) = (if index > 0 { "+" } else { "" }, format_vector(light));
            let row =
                Row { id: &account.key(part), sign, label: account.label(part), swatch: light, value, starts_open };
            if row.show(ui, |ui| working::show(ui, cx, &account, part)).hovered() {
                pointed::set(ui.ctx(), part);
            }
        }
        on_screen(ui, cx, &account);
        path_traced(ui, cx, &account);
    });
}

fn on_screen(ui: &mut Ui, cx: &ViewContext, account: &Account) {
    let (total, tone, settings) = (account.total(), cx.inspection.tone(&Source::Live(&VIEWS[0])), &cx.session.settings);
    let shown = cx.queries.screen_colour(cx.engine, account.trace.pixel, tone);
    let shown = shown.map_or(not_ready::MARK.into(), |[red, green, blue]| format!("{red}, {green}, {blue}"));
    let label = tr!("Total (on screen %{shown})", shown);
    Row { id: "total", sign: "=", label, swatch: total, value: format_vector(total), starts_open: false }.show(
        ui,
        |ui| {
            ui.weak(tr!(
                "The exposure scales the light, the tone map T brings it under 1, and gamma encodes it for the screen."
            ));
            if tone == Tone::default() {
                let scaled = format!(
                    r"2^{{{}}} \cdot {}",
                    maths::number(settings.picture_exposure as f32),
                    maths::colour(total)
                );
                let mapped = if settings.picture_tone_map == ToneMap::Clamp {
                    format!(r"\min(1,\, {scaled})")
                } else {
                    format!("T({scaled})")
                };
                maths::line(ui, &format!(r"255 \cdot {mapped}^{{1/2.2}}"));
                maths::line(ui, &format!("= ({shown})"));
            }
        },
    );
}

fn path_traced(ui: &mut Ui, cx: &ViewContext, account: &Account) {
    let engine = cx.engine;
    if !engine.inputs().tracing.is_ready() {
        return;
    }
    let is_due = cx.session.draft.is_none() && (engine.rays_in_picture() >= RAYS_BEFORE_PATHS || engine.is_converged());
    // The rest of the account need not wait for it.
    let (answer, is_ready) =
        cx.queries.with_readiness(|| is_due.then(|| cx.queries.pixel_gap(engine, account.trace.pixel))?);
    let truth = answer.as_deref().and_then(Option::as_ref).filter(|_| is_ready);
    let cause = truth.and_then(|truth| truth.gap.main_cause());
    let label = match (truth, cause) {
        (_, Some(cause)) => tr!("Path traced (gap: %{cause})", cause = tr!(cause.label())),
        (Some(_), None) => tr!("Path traced (it agrees)"),
        _ => tr!("Path traced"),
    };
    let (swatch, value) =
        truth.map_or((Vec3::ZERO, not_ready::MARK.into()), |it| (it.path_traced, format_vector(it.path_traced)));
    Row { id: "truth", sign: "", label, swatch, value, starts_open: false }.show(ui, |ui| {
        ui.weak(tr!("A path tracer finds this pixel's light with none of the picture's shortcuts."));
        if let Some((truth, cause)) = truth.zip(cause) {
            ui.label(truth.gap.headline());
            ui.label(format!("{}  {}", truth.gap.signed_percent(cause), tr!(cause.meaning())));
        }
    });
}

struct Row<'a> {
    id: &'a str,
    sign: &'a str,
    label: String,
    swatch: Vec3,
    value: String,
    starts_open: bool,
}

impl Row<'_> {
    fn show(self, ui: &mut Ui, working: impl FnOnce(&mut Ui)) -> egui::Response {
        let id = ui.scope_id().with((self.id, self.starts_open));
        let mut state = CollapsingState::load_with_default_open(ui.ctx(), id, self.starts_open);
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
        let response = ui.interact(rect, id, Sense::click()).on_hover_cursor(egui::CursorIcon::PointingHand);
        response
            .widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, format!("{}: {}", self.label, self.value)));
        if response.clicked() {
            state.toggle(ui);
        }
        let (painter, palette, font) = (ui.painter(), ui.palette(), FontId::proportional(12.0));
        if response.hovered() || response.has_focus() {
            painter.rect_filled(rect, 3.0, palette.line);
        }
        let (at, colour) =
            (|x: f32| rect.left_center() + vec2(x, 0.0), if self.sign == "=" { palette.strong } else { palette.text });
        painter.text(at(6.0), Align2::CENTER_CENTER, self.sign, font.clone(), palette.muted);
        paint_swatch(painter, at(22.0), self.swatch);
        let value = painter.text(at(rect.width() - 20.0), Align2::RIGHT_CENTER, self.value, font.clone(), colour);
        let room = rect.with_max_x(value.left() - 6.0);
        ui.painter_at(room).text(at(35.0), Align2::LEFT_CENTER, self.label, font, colour);
        let arrow = Rect::from_center_size(at(rect.width() - 9.0), Vec2::splat(10.0));
        let openness = state.openness(ui.ctx());
        egui::collapsing_header::paint_default_icon(ui, openness, &response.clone().with_new_rect(arrow));
        state.show_body_indented(&response, ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            working(ui);
            ui.add_space(3.0);
        });
        response
    }
}
