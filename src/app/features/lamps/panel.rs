//! The Lamps panel: every light with its switch, and the chosen lamp's numbers.

use egui::{Checkbox, DragValue};
use glam::DVec3;

use super::LampAction;
use crate::app::features::channels;
use crate::app::features::inspection::context::ViewContext;
use crate::app::features::inspection::view::ViewAction;
use crate::app::features::settings::{SettingsAction, row};
use crate::app::prelude::*;
use crate::render::{LampShadow, MAX_SHADOWS, MAX_SOFT_SHADOWS, ViewGroup};
use crate::scene::{Lamp, Sun};
use crate::settings::{LampEntry, LampKind};

const ROW_HEIGHT: f32 = 20.0;

pub fn show<A>(ui: &mut Ui, cx: &ViewContext, actions: &mut A)
where
    A: Emit<LampAction> + Emit<SettingsAction> + Emit<ViewAction>,
{
    let (scene, settings) = (cx.scene(), &cx.session.settings);
    let lamps: Vec<_> = scene.lamps_under(settings).collect();
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(tr!("Add"));
            for (kind, label, help) in [
                (LampKind::Point, tr!("Point"), tr!("A lamp that shines every way from one point")),
                (LampKind::Spot, tr!("Spot"), tr!("A lamp that shines in a cone")),
                (LampKind::Area, tr!("Area"), tr!("A glowing rectangle, whose shadows are soft")),
            ] {
                button(ui, Button::new(label), &help, LampAction::Add(kind), actions);
            }
        });
        ui.separator();
        let chosen = settings.lamps_chosen.map_or(scene.chosen_lamp(settings).unwrap_or(0), |number| number as usize);
        sun_row(ui, cx, chosen == 0, actions);
        if lamps.is_empty() {
            return hint(ui, &tr!("This scene has no lamps. Add one, and then drag its mark in the picture."));
        }
        let shadows = cx.engine.inputs().lamp_shadows();
        let list =
            egui::ScrollArea::vertical().id_salt("lamps").max_height(6.0 * ROW_HEIGHT).auto_shrink([false, true]);
        list.show_rows(ui, ROW_HEIGHT, lamps.len(), |ui, rows| {
            for (number, lamp) in rows.map(|index| (index + 1, &lamps[index])) {
                let shadow = shadows.iter().find(|it| it.0 == number && settings.passes_shadow).map(|it| it.1);
                lamp_row(ui, (number, lamp), shadow, chosen == number, actions);
            }
        });
        if let Some(lamp) = lamps.get(chosen.wrapping_sub(1)) {
            ui.separator();
            ui.push_id(chosen, |ui| editor(ui, cx, (chosen, lamp), actions));
        }
        ui.separator();
        heading(ui, tr!("All lamps"));
        row::show(ui, cx, Key::LampsStrength.spec(), &scene.own_settings(), actions);
        let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), 110.0), egui::Sense::hover());
        let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(room.shrink(2.0)));
        channels::tiles(&mut ui, cx, |view| view.group == ViewGroup::Lamps, actions);
    });
}

/// A switch and a name. Says whether the switch was changed, and whether the name was clicked.
fn light_row(ui: &mut Ui, label: &str, mut is_on: bool, is_chosen: bool) -> (bool, bool) {
    let switch = ui.add(Checkbox::without_text(&mut is_on));
    switch.widget_info(|| egui::WidgetInfo::selected(egui::Role::CheckBox, true, is_on, tr!("Switch %{label}", label)));
    let name = ui.add(Button::selectable(is_chosen, format!("{label:.24}")));
    (
        switch.changed(),
        name.on_hover_text(tr!("The shadow map and the Shadow test are those of the chosen light.")).clicked(),
    )
}

fn sun_row(
    ui: &mut Ui,
    cx: &ViewContext,
    is_chosen: bool,
    actions: &mut (impl Emit<LampAction> + Emit<SettingsAction>),
) {
    let (direction, is_on) = (cx.session.settings.light_direction, cx.session.settings.light_radiance != DVec3::ZERO);
    let (is_switched, is_clicked) = ui.horizontal(|ui| light_row(ui, &tr!("Sun"), is_on, is_chosen)).inner;
    let irradiance = if is_on { DVec3::ZERO } else { cx.scene().opening.sun.irradiance };
    actions.emit_some(is_switched.then_some(SettingsAction::SetSun(Sun { direction, irradiance })));
    actions.emit_some(is_clicked.then_some(LampAction::Choose(0)));
}

fn lamp_row(
    ui: &mut Ui,
    (number, lamp): (usize, &Lamp),
    shadow: Option<LampShadow>,
    is_chosen: bool,
    actions: &mut impl Emit<LampAction>,
) {
    ui.horizontal(|ui| {
        let (is_switched, is_clicked) = light_row(ui, &lamp.label(number), lamp.is_on, is_chosen);
        let switched = LampEntry { on: Some(!lamp.is_on), ..LampEntry::default() };
        actions.emit_some(is_switched.then(|| LampAction::Change(number, switched.into())));
        actions.emit_some(is_clicked.then_some(LampAction::Choose(number)));
        if shadow != Some(LampShadow::Traced) { return; }
        let why = tr!(
            "The %{most} lamps that give this view the most light have shadow maps, and %{soft} of those can be area lamps. The others share real shadow rays.",
            most = MAX_SHADOWS,
            soft = MAX_SOFT_SHADOWS
        );
        ui.label(RichText::new(tr!("traced shadow")).small().weak()).on_hover_text(why);
    });
}

/// A row of fields under one name. It gives all their numbers if one has changed.
fn numbers<const N: usize>(
    ui: &mut Ui,
    [name, help]: [String; 2],
    mut parts: [f64; N],
    speed: f64,
    range: [f64; 2],
) -> Option<[f64; N]> {
    const LABEL_WIDTH: f32 = 64.0;
    let row = ui.horizontal(|ui| {
        let label = ui.label(name).on_hover_text(&help);
        ui.add_space((LABEL_WIDTH - label.rect.width()).max(0.0));
        let size = vec2((ui.available_width() - N as f32 * ui.spacing().item_spacing.x) / N as f32, ROW_HEIGHT);
        let field = |part: &mut f64| {
            let field = DragValue::new(part).speed(speed).range(range[0]..=range[1]).clamp_existing_to_range(false);
            let field =
                field.custom_formatter(|number, _| format_number(number)).update_while_editing(false).max_decimals(14);
            ui.add_sized(size, field.clip_text(true)).labelled_by(label.id).on_hover_text(&help).changed()
        };
        parts.iter_mut().map(field).filter(|&has_changed| has_changed).count() > 0
    });
    row.inner.then_some(parts)
}

fn editor(ui: &mut Ui, cx: &ViewContext, (number, lamp): (usize, &Lamp), actions: &mut impl Emit<LampAction>) {
    const LENGTH: [f64; 2] = [1e-12, 1e12];
    let (size, mut change) = (cx.scene().subject_size(), LampEntry::default());
    let words = [tr!("Position"), tr!("Its x, y and z, in scene units")];
    change.position = numbers(ui, words, lamp.position.into(), 0.002 * size, [-1e15, 1e15]).map(DVec3::from);
    if lamp.kind != LampKind::Point {
        let words = [tr!("Direction"), tr!("The way that it shines")];
        let direction = numbers(ui, words, lamp.direction.into(), 0.005, [-1e3, 1e3]);
        change.direction = direction.and_then(|parts| DVec3::from(parts).try_normalize());
    }
    let words = [tr!("Colour"), tr!("Its red, green and blue, each from 0 to 1")];
    change.color = numbers(ui, words, lamp.colour.into(), 0.005, [0.0, 1.0]).map(DVec3::from);
    let words = match lamp.is_area() {
        true => [tr!("Radiance"), tr!("L: how bright its surface is")],
        false => [tr!("Intensity"), tr!("I: the irradiance that it gives one scene unit away")],
    };
    change.intensity =
        numbers(ui, words, [lamp.intensity], 0.01 * lamp.intensity.max(1e-6), [0.0, 1e15]).map(|[it]| it);
    if lamp.is_area() {
        let words = [tr!("Size"), tr!("Its width and height, in scene units. A larger lamp has softer shadows.")];
        change.size = numbers(ui, words, lamp.size().into(), 0.001 * size, LENGTH).map(Into::into);
    } else {
        let words = [tr!("Range"), tr!("Its light fades out by this distance, in scene units. 0 is no limit.")];
        let range = numbers(ui, words, [lamp.range.unwrap_or(0.0)], 0.002 * size, [0.0, LENGTH[1]]);
        change.range = range.map(|[it]| if it < LENGTH[0] { 0.0 } else { it });
    }
    if lamp.kind == LampKind::Spot {
        let words = [tr!("Angle"), tr!("From its axis to the edge of its cone, in degrees")];
        change.angle = numbers(ui, words, [lamp.cone[1]], 0.2, [0.1, 90.0]).map(|[it]| it);
    }
    actions.emit_some((change != LampEntry::default()).then(|| LampAction::Change(number, change.into())));
    let (label, help) = match cx.scene().lamps.get(number - 1) {
        Some(own) if own == lamp => return,
        Some(_) => (tr!("Reset"), tr!("Put it back as the scene has it")),
        None => (tr!("Remove"), tr!("Undo brings it back")),
    };
    button(ui, Button::new(label), &help, LampAction::Remove(number), actions);
}
