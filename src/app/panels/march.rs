//! The current ray's march: its depth against the scene's, step by step.

use egui::{Align, Layout, RichText, Sense, Slider, Stroke, Ui, vec2};
use egui_plot::{FilledArea, GridInput, GridMark, Line, LineStyle, Plot, PlotPoint, PlotUi, Points, Span, VLine};

use crate::app::action::Action;
use crate::app::widgets::{hint, paint_mark, symbol_button};
use crate::app::{Desk, theme};
use crate::trace::{Purpose, Ray, Step, figure};

/// Under the plot: the scrubber, the current step, and the sentence.
const CONTROLS_HEIGHT: f32 = 86.0;
const BAND_OPACITY: f32 = 0.3;

pub fn show(ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
    let Some((ray, step, record)) = desk.current() else {
        ui.heading("March");
        return hint(ui, "Once a pixel has rays, this plots one ray's depth against the scene's, step by step.");
    };
    ui.horizontal(|ui| {
        ui.heading(format!("March of ray {}", ray.number + 1));
        ui.with_layout(Layout::right_to_left(Align::Center), legend);
    });
    if let Some(record) = record {
        plot(ui, ray, step, (ui.available_height() - CONTROLS_HEIGHT).max(40.0), actions);
        scrubber(ui, ray, step, actions);
        ui.add(egui::Label::new(RichText::new(record.describe()).size(12.0).weak()).truncate());
    }
    ui.add(egui::Label::new(RichText::new(ray.why_it_stopped()).size(12.5)).wrap());
}

fn legend(ui: &mut Ui) {
    let entries = [
        ("thickness", theme::SURFACE.gamma_multiply(BAND_OPACITY), 9.0),
        ("scene", theme::SURFACE, 2.0),
        ("ray", theme::RAY, 2.0),
    ];
    for (name, colour, weight) in entries {
        ui.label(RichText::new(name).small().weak());
        let (rect, _) = ui.allocate_exact_size(vec2(12.0, 10.0), Sense::hover());
        ui.painter().line_segment([rect.left_center(), rect.right_center()], Stroke::new(weight, colour));
    }
}

/// Steps are numbered from 1 on the plot.
fn point(index: usize, depth: f32) -> [f64; 2] {
    [index as f64 + 1.0, depth.into()]
}

/// Fits the ray, and the scene as far as it is near enough not to flatten the ray.
fn depth_range(steps: &[Step]) -> (f64, f64) {
    let extremes = |depths: &mut dyn Iterator<Item = f32>| {
        depths.fold((f32::MAX, f32::MIN), |(low, high), z| (low.min(z), high.max(z)))
    };
    let (near, far) = extremes(&mut steps.iter().map(|step| step.ray_depth));
    let reach =
        (far - near).max(steps.iter().map(|step| step.distance).fold(0.0, f32::max)).min(near.abs().max(far - near));
    let slabs =
        steps.iter().filter_map(|step| step.slab).flat_map(|slab| [slab.front, slab.back.unwrap_or(slab.front)]);
    let (low, high) = extremes(&mut slabs.map(|z| z.clamp(near - 2.0 * reach, far + 2.0 * reach)).chain([near, far]));
    let margin = (0.1 * (high - low)).max(1e-4 * high.abs()).max(1e-20);
    ((low - margin).into(), (high + margin).into())
}

/// About `count` grid lines, at multiples of 1, 2 or 5.
fn ticks(GridInput { bounds: (low, high), .. }: GridInput, count: f64) -> Vec<GridMark> {
    let rough = (high - low) / count;
    let decade = 10_f64.powf(rough.log10().floor());
    let step_size = decade * [1.0, 2.0, 5.0].into_iter().find(|step| step * decade >= 0.7 * rough).unwrap_or(10.0);
    let values = (0..16).map(|index| ((low / step_size).ceil() + f64::from(index)) * step_size);
    values.take_while(|value| *value <= high).map(|value| GridMark { value, step_size }).collect()
}

fn plot(ui: &mut Ui, ray: &Ray, step: usize, height: f32, actions: &mut Vec<Action>) {
    let ((low, high), count) = (depth_range(&ray.steps), ray.steps.len());
    let axis = |text| RichText::new(text).small().weak();
    let plot = Plot::new(("march", ray.number, count, low.to_bits(), high.to_bits()))
        .height(height)
        .default_x_bounds(0.5 - 0.015 * count as f64, 0.5 + 1.035 * count as f64)
        .default_y_bounds(low, high)
        .x_axis_formatter(|mark, _| {
            if mark.value.fract() == 0.0 && mark.value > 0.0 { figure(mark.value) } else { String::new() }
        })
        .y_axis_label(axis("depth"))
        .y_axis_min_width(28.0)
        .x_grid_spacer(|input| ticks(input, 6.0))
        .y_grid_spacer(|input| ticks(input, 3.5))
        .grid_spacing(1.0..=2.0)
        .grid_color(theme::LINE)
        .allow_drag(false)
        .allow_boxed_zoom(false)
        .show_x(false)
        .show_y(false);
    let shown = plot.show(ui, |plot| {
        refinements(plot, &ray.steps);
        scene(plot, &ray.steps, high + 100.0 * (high - low));
        plot.vline(VLine::new("", step as f64 + 1.0).color(theme::MUTED).width(1.0));
        let points: Vec<_> = ray.steps.iter().enumerate().map(|(index, step)| point(index, step.ray_depth)).collect();
        plot.line(
            Line::new("", points[step..].to_vec())
                .color(theme::RAY.gamma_multiply(0.6))
                .style(LineStyle::dashed_dense()),
        );
        plot.line(Line::new("", points[..=step].to_vec()).allow_band(false).color(theme::RAY).width(2.0));
        if count <= 80 {
            plot.points(Points::new("", points[..=step].to_vec()).color(theme::RAY).radius(2.2));
        }
    });

    let on_screen =
        |index: usize| shown.transform.position_from_point(&PlotPoint::from(point(index, ray.steps[index].ray_depth)));
    let painter = ui.painter_at(*shown.transform.frame());
    paint_mark(&painter, on_screen(count - 1), 5.5, theme::mark_of(ray.outcome));
    painter.circle_stroke(on_screen(step), 8.0, Stroke::new(1.5, theme::RAY));
    shown.response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "March plot"));
    if let Some(pointer) = shown.response.interact_pointer_pos() {
        let place = shown.transform.value_from_position(pointer).x.round() - 1.0;
        actions.push(Action::ChooseStep((place as usize).min(count - 1)));
    }
}

/// Runs of neighbouring steps that pass a test, each with the index of its first step.
fn runs(steps: &[Step], test: fn(&Step) -> bool) -> impl Iterator<Item = (usize, &[Step])> {
    let mut next = 0;
    steps.chunk_by(move |a, b| test(a) == test(b)).filter_map(move |run| {
        next += run.len();
        test(&run[0]).then_some((next - run.len(), run))
    })
}

fn refinements(plot: &mut PlotUi, steps: &[Step]) {
    for (first, run) in runs(steps, |step| step.purpose != Purpose::Advance) {
        let span = Span::new("", first as f64 + 0.5..=(first + run.len()) as f64 + 0.5);
        plot.span(span.fill(egui::Color32::from_white_alpha(12)).border_width(0.0));
    }
}

/// Stairs, since each step reads one depth, with gaps over the background.
fn scene(plot: &mut PlotUi, steps: &[Step], endless: f64) {
    for (first, run) in runs(steps, |step| step.slab.is_some()) {
        let (mut xs, mut fronts, mut backs) = (Vec::new(), Vec::new(), Vec::new());
        for (index, slab) in (first..).zip(run.iter().filter_map(|step| step.slab)) {
            xs.extend([index as f64 + 0.5, index as f64 + 1.5]);
            fronts.extend([f64::from(slab.front); 2]);
            backs.extend([slab.back.map_or(endless.max(slab.front.into()), f64::from); 2]);
        }
        plot.add(FilledArea::new("", &xs, &fronts, &backs).fill_color(theme::SURFACE.gamma_multiply(BAND_OPACITY)));
        let stairs: Vec<_> = xs.into_iter().zip(fronts).map(<[f64; 2]>::from).collect();
        plot.line(Line::new("", stairs).allow_band(false).color(theme::SURFACE).width(1.5));
    }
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
