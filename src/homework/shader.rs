//! A student's shader on the GPU.

use std::sync::{Arc, OnceLock};

use anyhow::Result;

use super::linking::compile;
use super::ssr::Program;
use super::submission::Submission;
use crate::engine;
use crate::gpu::Gpu;
use crate::platform::files;
use crate::render::{CustomShader, FrameInputs};
use crate::settings::{ShaderSource, Uniforms};

pub struct StudentShader {
    pub submission: Submission,
    pub program: Program,
    pub compiled: Arc<CustomShader>,
}

impl StudentShader {
    /// Gives None if the source is `none`.
    pub async fn open(gpu: &Gpu, source: &ShaderSource, uniforms: &Uniforms) -> Result<Option<Arc<Self>>> {
        if let ShaderSource::File(path) = source {
            files::fetch(path).await;
        }
        let Some(submission) = Submission::open(source)? else { return Ok(None) };
        Self::compile(gpu, submission.with_uniforms(uniforms)).await.map(Some)
    }

    pub async fn compile(gpu: &Gpu, submission: Submission) -> Result<Arc<Self>> {
        let (program, name) = (submission.translate()?, submission.name.clone());
        let shader = compile(gpu, "homework/passes", &name, &program.wgsl).await?;
        let (recorder, sites) =
            (gpu.own_shader("homework/recording_passes", &program.recording_wgsl), program.sites.clone());
        let compiled = Arc::new(CustomShader { name, shader, recorder, sites, cost: OnceLock::new() });
        Ok(Arc::new(Self { submission, program, compiled }))
    }
}

/// Loads, and bakes, all that the settings name besides the scene. Gives the student's shader, if there is one.
pub async fn load_assets(gpu: &Gpu, inputs: &mut FrameInputs) -> Result<Option<Arc<StudentShader>>> {
    let student = StudentShader::open(gpu, &inputs.settings.shader, &inputs.settings.uniforms).await?;
    engine::load_assets(gpu, inputs, student.as_ref().map(|student| student.compiled.clone())).await?;
    Ok(student)
}
