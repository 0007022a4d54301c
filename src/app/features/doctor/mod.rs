//! Help → Check this GPU.

use crate::app::prelude::*;
use crate::app::session::InfoWindow;
use crate::doctor::Report;
use crate::platform::Job;
use crate::trace::digits;

#[derive(Default)]
pub struct Doctor {
    running: Option<Job<Report>>,
    report: Option<Report>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum DoctorAction {
    Run,
    CopyReport,
}

impl Doctor {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn perform(&mut self, action: DoctorAction, cx: &mut ActionContext) -> Result<()> {
        match action {
            DoctorAction::Run => {
                let gpu = cx.engine.gpu().clone();
                self.running = Some(Job::start(async move |progress| Report::of(&gpu, progress).await)?);
                (self.report, cx.session.info_window) = (None, Some(InfoWindow::Doctor));
            }
            DoctorAction::CopyReport => self.report.iter().for_each(|report| cx.egui.copy_text(report.to_string())),
        }
        Ok(())
    }

    /// Closing its window cancels it.
    pub fn update(&mut self, cx: &ActionContext) -> Result<()> {
        self.running.take_if(|_| cx.session.info_window != Some(InfoWindow::Doctor));
        if let Some(report) = self.running.as_mut().and_then(Job::poll) {
            self.running = None;
            self.report = Some(report?);
        }
        Ok(())
    }

    pub fn show(&self, ui: &mut Ui, actions: &mut impl Emit<DoctorAction>) {
        ui.label(tr!("Each test draws a small picture, and compares it with what maths or the ray tracer gives."));
        if let Some((name, share)) = self.running.as_ref().map(|job| job.progress.latest()) {
            ui.add(egui::ProgressBar::new(share).desired_height(6.0));
            ui.weak(format!("{}…", tr!(&name)));
        }
        let Some(report) = &self.report else { return };
        let verdict = match report.failures() {
            0 => tr!("All %{count} tests passed.", count = report.tests.len()),
            count => tr!("%{count} failed. Update your graphics driver, or paste the report into a bug.", count),
        };
        heading(ui, verdict);
        ui.weak(format!("{}  ·  {}", report.adapter, report.driver));
        button(
            ui,
            Button::new(tr!("Copy the report")),
            &tr!("Puts it on the clipboard"),
            DoctorAction::CopyReport,
            actions,
        );
        ui.spacing_mut().interact_size.y = 14.0;
        egui::Grid::new("tests").spacing([24.0, 3.0]).show(ui, |ui| {
            [String::new(), tr!("Measured"), tr!("Expected")].into_iter().for_each(|title| _ = ui.weak(title));
            ui.end_row();
            for test in &report.tests {
                let (mark, colour) = if test.passed { ("✓", theme::GREEN) } else { ("✗", theme::VERMILION) };
                let name =
                    ui.label(RichText::new(format!("{mark}  {}", tr!(test.name))).color(ui.palette().legible(colour)));
                test.error.as_ref().map(|error| name.on_hover_text(error));
                [test.measured, test.expected].into_iter().for_each(|value| _ = ui.label(digits(value, 4)));
                ui.end_row();
            }
        });
    }
}
