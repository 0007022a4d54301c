//! A student's `ssrFragment.glsl`: translating it, running it in place of our shaders, and grading it.

mod class;
mod examiner;
mod glsl;
mod grading;
mod shader;
mod submission;

pub use class::{Class, HandIn};
pub use glsl::{Extra, LineError, Syntax, highlight};
#[cfg(test)]
pub use grading::HINTS;
pub use grading::{Diagnostic, Example, Grade, Grader, Status, UNEXPLAINED};
pub use shader::{StudentShader, load_assets};
pub use submission::{STARTER, Submission, decode as decode_shader, mystery, read as read_shader};
