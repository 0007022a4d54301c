//! The student's shader in the window: its text, compiling it, grading it, and going to what a finding points at.

mod compiler;
mod drafts;
pub mod editor;
pub mod panel;
mod uniforms;
pub mod unsaved;

use std::sync::Arc;

use crate::app::prelude::*;
use crate::app::session::context::Effect;
use crate::app::ui::tags::Tags;
use crate::homework::{Example, Grade, Grader, Submission};
use crate::platform::Job;
use crate::settings::{BuiltInShader, Model, Patch, ShaderSource, Spec};
use compiler::Compiler;
use editor::Editor;

#[derive(Default)]
pub struct Student {
    pub editor: Editor,
    pub shader: Compiler,
    /// The grade, or why there is none.
    pub grade: Option<Result<Arc<Grade>, String>>,
    /// The line of a finding that was asked for last, and how often one has been.
    pub shown_line: Option<(usize, u64)>,
    grading: Option<Job<Grade>>,
    /// The one that `shader` is of.
    source: Option<ShaderSource>,
    /// The failure that the window has last told of.
    reported: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ShaderAction {
    /// Opens the starter in the editor.
    New,
    /// Shows the source and its values.
    Debug,
    Close,
    Grade,
    /// Shows the source, with this line marked.
    ShowLine(usize),
    Show(Example),
    /// The same, after which the shell has the debugger look for the first difference.
    ShowDifference(Example),
}

impl Student {
    pub fn is_working(&self) -> bool {
        self.is_compiling() || self.grading.is_some()
    }

    pub fn is_compiling(&self) -> bool {
        self.editor.is_busy() || self.shader.is_compiling()
    }

    pub fn failure(&self) -> Option<&String> {
        self.editor.failure().or(self.shader.failure.as_ref())
    }

    pub fn perform(&mut self, action: ShaderAction, cx: &mut ActionContext) -> Result<()> {
        match action {
            ShaderAction::New => {
                cx.session.settings.shader = ShaderSource::BuiltIn(BuiltInShader::Starter);
                cx.effects.push(Effect::ShowSource);
            }
            ShaderAction::Debug => cx.effects.push(Effect::ShowSource),
            ShaderAction::ShowLine(line) => {
                self.shown_line = Some((line, self.shown_line.map_or(0, |(_, count)| count + 1)));
                cx.effects.push(Effect::ShowSource);
            }
            ShaderAction::Close => cx.session.settings.shader = ShaderSource::BuiltIn(BuiltInShader::None),
            ShaderAction::Grade => {
                let Some(shader) = self.shader.current.clone() else { return Ok(()) };
                let gpu = cx.engine.gpu().clone();
                let grading = Job::start(async move |_| Grader::new(&gpu).await?.grade(&shader.submission).await)?;
                self.grading = Some(grading);
            }
            ShaderAction::Show(example) | ShaderAction::ShowDifference(example) => {
                let is_kept = |spec: &Spec| [Key::Shader, Key::Uniforms, Key::PictureFrames].contains(&spec.key);
                cx.go_to(example.snapshot(Patch::of(&cx.session.settings, is_kept))?);
                example.ray.inspect(|_| cx.reveal(PanelId::March));
            }
        }
        Ok(())
    }

    pub fn update(&mut self, cx: &mut ActionContext) -> Result<()> {
        let source = cx.session.settings.shader.clone();
        // Another shader's picture must not pass for this one's.
        if self.source.replace(source.clone()).as_ref() != Some(&source) {
            (self.shader, self.grading, self.grade) = Default::default();
        }
        if let Some(grade) = self.grading.as_mut().and_then(Job::poll) {
            (self.grading, self.grade) = (None, Some(grade.map(Arc::new).map_err(|error| format!("{error:#}"))));
        }
        self.shown_line.take_if(|_| self.grade.is_none());
        let updated = self.editor.update(cx).and_then(|()| self.compile(&source, cx));
        if let Err(error) = &updated {
            // A message about the shader goes once that is mended. One about storing the edits must stay to be read.
            self.reported = self.failure().is_some().then(|| format!("{error:#}"));
        } else if self.failure().is_none()
            && let Some(reported) = self.reported.take_if(|_| !self.shader.is_compiling())
        {
            cx.session.notice.take_if(|notice| *notice == Notice::Failed(reported));
        }
        updated?;
        // A lesson's mystery is not given away, and a draft changes too often.
        let is_saved = matches!(source, ShaderSource::File(_)) && !self.editor.is_edited() && self.failure().is_none();
        if is_saved && self.grade.is_none() && !self.is_working() {
            self.perform(ShaderAction::Grade, cx)
        } else {
            Ok(())
        }
    }

    fn compile(&mut self, source: &ShaderSource, cx: &ActionContext) -> Result<()> {
        let polled = self.shader.poll();
        if matches!(polled, Ok(true)) {
            (self.grading, self.grade) = (None, None);
        }
        if let Some(text) = self.editor.text().filter(|_| !self.editor.is_busy()) {
            let submission = Submission::new(&source.to_string(), text).with_uniforms(&cx.session.settings.uniforms);
            self.shader.request(cx.engine.gpu(), submission)?;
        }
        // While someone is typing, the mark on the line is enough.
        if self.editor.is_edited() { Ok(()) } else { polled.map(drop) }
    }

    pub fn tag(&self, tags: &mut Tags, cx: &PanelContext) {
        let settings = &cx.session.settings;
        if self.is_compiling() && settings.has_shader() {
            tags.add(theme::ORANGE, tr!("Compiling…"));
        } else if cx.engine.inputs().custom_shader().is_some() {
            let words = match settings.shading_model {
                Model::Lambert => tr!("Drawn by your shader"),
                _ => tr!("Drawn by your shader, which knows only matte surfaces"),
            };
            tags.add(tags.plain(), words);
        }
    }
}
