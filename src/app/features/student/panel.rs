//! The student's shader: what is wrong with it, task by task.

use super::{ShaderAction, Student, uniforms};
use crate::app::features::files::FileAction;
use crate::app::features::inspection::action::InspectAction;
use crate::app::features::inspection::context::ViewContext;
use crate::app::features::lessons::LessonAction;
use crate::app::features::settings::SettingsAction;
use crate::app::prelude::*;
use crate::app::ui::widgets::{card, unmarked};
use crate::homework::{Diagnostic, FindingId, Grade, Status};
use crate::platform::IS_BROWSER;
use crate::render::Second;

pub fn show<A>(ui: &mut Ui, cx: &ViewContext, student: &Student, shows_source: bool, actions: &mut A)
where
    A: Emit<FileAction> + Emit<InspectAction> + Emit<LessonAction> + Emit<SettingsAction> + Emit<ShaderAction>,
{
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        if cx.session.settings.has_shader() {
            return open_shader(ui, cx, student, shows_source, actions);
        }
        let invitation = match IS_BROWSER {
            true => tr!("Drop your `ssrFragment.glsl` on the page, and again after each change. It runs on this scene and is graded, without leaving your computer."),
            false => tr!("Drop your `ssrFragment.glsl` on the window. It runs on this scene, reloads when you save, and is graded."),
        };
        hint(ui, &invitation);
        ui.add_space(4.0);
        button(ui, Button::new(tr!("Open shader…")), &tr!("Run your own shader"), FileAction::AskFor(Key::Shader), actions);
        let help = tr!("A file with the homework's three tasks left to do");
        button(ui, Button::new(tr!("New shader")), &help, ShaderAction::New, actions);
    });
}

fn open_shader(
    ui: &mut Ui,
    cx: &ViewContext,
    student: &Student,
    shows_source: bool,
    actions: &mut (impl Emit<InspectAction> + Emit<LessonAction> + Emit<SettingsAction> + Emit<ShaderAction>),
) {
    let source = cx.session.settings.shader.to_string();
    let name = std::path::Path::new(&source).file_name().unwrap_or_default().to_string_lossy();
    ui.add(egui::Label::new(RichText::new(name).heading()).truncate());
    if !shows_source {
        let help = tr!("Show the source, with the chosen pixel's values on its lines");
        button(ui, Button::new(tr!("Edit and debug")), &help, ShaderAction::Debug, actions);
    }
    ui.horizontal_wrapped(|ui| {
        ui.label(tr!("Compare with"));
        for (label, view) in [(tr!("ours"), "ours"), (tr!("the truth"), "reference")] {
            let second = view.parse().ok().map(Second::View);
            let is_on = cx.inspection.comparison.as_ref().map(|it| &it.second) == second.as_ref();
            let action = InspectAction::CompareWith(second.filter(|_| !is_on));
            button(ui, Button::new(label).selected(is_on), &tr!("Yours is on the left"), action, actions);
        }
    });
    let running = student.shader.current.as_ref();
    let cut_off = running.zip(cx.probe.faults()).and_then(|(_, faults)| faults.check(&tr!("Your shader")).err());
    if let Some(failure) = student.failure() {
        let meanwhile = if running.is_some() {
            tr!("The last good shader keeps running.")
        } else {
            tr!("The picture is ours until it compiles.")
        };
        warning(ui, &format!("{}\n{meanwhile}", failure.trim_start_matches(&source).trim_start_matches(": ")));
    }
    cut_off.as_ref().inspect(|error| warning(ui, &error.to_string()));
    running.iter().flat_map(|shader| &shader.program.notes).for_each(|note| _ = ui.weak(unmarked(note)));
    if let Some(refusal) = running.and_then(|it| it.program.refusals.first()).filter(|_| student.grade.is_none()) {
        warning(ui, &unmarked(&tr!("It runs here, but not in the homework: %{reasons}.", reasons = refusal)));
    }
    uniforms::show(ui, running.map_or(&[], |shader| &shader.program.extras), &cx.session.settings.uniforms, actions);
    ui.separator();
    match &student.grade {
        _ if student.is_working() => {
            _ = ui.weak(if student.is_compiling() { tr!("Compiling…") } else { tr!("Grading…") })
        }
        Some(Ok(grade)) => tasks(ui, grade, actions),
        Some(Err(error)) if cut_off.is_none() => warning(ui, error),
        None if running.is_some() => {
            button(ui, Button::new(tr!("Grade it")), &tr!("Judge the three tasks"), ShaderAction::Grade, actions)
        }
        _ => {}
    }
    ui.add_space(4.0);
    button(ui, Button::new(tr!("Close the shader")), &tr!("Back to Bounce Lab's own"), ShaderAction::Close, actions);
}

fn warning(ui: &mut Ui, text: &str) {
    card(ui, theme::VERMILION).show(ui, |ui| ui.add(egui::Label::new(format!("⚠ {text:.600}")).selectable(true)));
}

fn tasks(ui: &mut Ui, grade: &Grade, actions: &mut (impl Emit<LessonAction> + Emit<ShaderAction>)) {
    let passed = grade.tasks.iter().filter(|task| task.status == Status::Passed).count();
    ui.label(tr!("%{passed} of %{count} tasks pass.", passed, count = grade.tasks.len()));
    grade.refusal().inspect(|refusal| finding(ui, refusal, actions));
    // In a short panel, only the first is in sight.
    let (failed, others): (Vec<_>, Vec<_>) = grade.tasks.iter().partition(|task| task.status == Status::Failed);
    for task in failed.into_iter().chain(others) {
        let status = status_mark(ui, task.status);
        egui::Sides::new().show(ui, |ui| heading(ui, task.title()), |ui| ui.label(status));
        for diagnostic in task.own_findings() {
            ui.push_id((task.task, diagnostic.id), |ui| finding(ui, diagnostic, actions));
        }
    }
}

pub fn status_mark(ui: &Ui, status: Status) -> RichText {
    let (mark, colour) = match status {
        Status::Passed => ("✓", theme::GREEN),
        Status::Failed => ("✗", theme::VERMILION),
        _ => ("○", ui.palette().muted),
    };
    RichText::new(format!("{mark} {}", status.label())).color(ui.palette().legible(colour))
}

/// The likeliest line comes first.
fn lines(ui: &mut Ui, diagnostic: &Diagnostic, actions: &mut impl Emit<ShaderAction>) {
    if diagnostic.lines.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(tr!("Look at")).size(12.0));
        for &line in &diagnostic.lines {
            let link = ui.link(RichText::new(tr!("line %{line}", line)).size(12.0));
            actions.emit_some(
                link.on_hover_text(tr!("Go to line %{line}", line)).clicked().then_some(ShaderAction::ShowLine(line)),
            );
        }
    });
}

fn finding(ui: &mut Ui, diagnostic: &Diagnostic, actions: &mut (impl Emit<LessonAction> + Emit<ShaderAction>)) {
    let words = |text: &str| RichText::new(unmarked(text)).size(12.0);
    let Diagnostic { lesson: Some(lesson), step: Some(step), .. } = diagnostic else {
        ui.label(words(&diagnostic.message).weak());
        lines(ui, diagnostic, actions);
        if let Some(example) = diagnostic.example() {
            let help = tr!("Go to a pixel that shows it");
            button(ui, Button::new(tr!("Show me")), &help, ShaderAction::ShowDifference(example), actions);
        }
        return;
    };
    let mut details = |ui: &mut Ui| {
        ui.label(words(&diagnostic.message));
        lines(ui, diagnostic, actions);
        ui.label(words(&diagnostic.hint).weak());
        ui.horizontal_wrapped(|ui| {
            if let Some(example) = diagnostic.example()
                && ui.button(tr!("Show me")).on_hover_text(tr!("Go to a pixel that shows it")).clicked()
            {
                let show = if [FindingId::Unexplained, FindingId::WrongCosine].contains(&diagnostic.id) {
                    ShaderAction::ShowDifference
                } else {
                    ShaderAction::Show
                };
                actions.emit(show(example));
            }
            button(
                ui,
                Button::new(tr!("Lesson")),
                &tr!("Open the step that explains it"),
                LessonAction::OpenAt(lesson, step - 1),
                actions,
            );
            // The command line and the spreadsheet know it by this name.
            ui.add(egui::Label::new(RichText::new(diagnostic.id.to_string()).small().weak()).extend());
        });
    };
    if diagnostic.advice {
        ui.collapsing(RichText::new(format!("{} ({})", diagnostic.title(), tr!("advice"))).weak(), details);
    } else {
        card(ui, theme::VERMILION).show(ui, |ui| {
            ui.set_min_width(ui.available_width());
            heading(ui, diagnostic.title());
            details(ui);
        });
    }
}
