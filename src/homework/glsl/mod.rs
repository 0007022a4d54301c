//! A compiler from a student's GLSL ES 1.00 or 3.00 to WGSL that `shaders/homework/` can run.
//!
//! It is our own because a grader must run code exactly as Chromium's WebGL does, bound the work that a file can ask
//! for, and explain errors to a beginner. It makes one pass: `top_level`, `statements`, `declarations` and
//! `expressions` check each construct as they read it, and write its WGSL into a `body`.

mod body;
mod built_ins;
mod call_graph;
mod calls;
mod constructors;
mod context;
mod cursor;
mod declarations;
mod expressions;
mod fold;
mod function;
mod highlight;
mod lexer;
mod macros;
mod operand;
mod operators;
mod preprocessor;
mod program;
mod roles;
mod selection;
mod sites;
mod statements;
mod supply;
#[cfg(test)]
mod tests;
mod textures;
mod top_level;
mod types;

use std::collections::HashSet;

use anyhow::Result;

use crate::settings::Uniforms;

pub use highlight::{Syntax, highlight};
pub use lexer::LineError;
pub use program::Program;
pub use supply::Extra;

pub fn translate(text: &str, uniforms: &Uniforms) -> Result<Program> {
    Program::link(&top_level::compile(&preprocessor::preprocess(text)?)?, uniforms)
}

/// The names that it uses outside its comments, whether or not it compiles.
pub fn names_in(text: &str) -> HashSet<String> {
    let tokens = lexer::tokenize(text).unwrap_or_default();
    tokens.iter().filter(|token| token.is_name()).map(|token| token.text.to_string()).collect()
}
