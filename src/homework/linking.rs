//! Links a student's translated program into one of our shaders.

use anyhow::{Context, Result};

use crate::gpu::{Gpu, Shader};

/// A module's entry points, with a student's program as its `package::variant`.
pub(super) async fn compile(gpu: &Gpu, module: &str, name: &str, program: &str) -> Result<Shader> {
    let compiled = gpu.guarded(async {
        let linked = gpu.library.link_all(vec![(module.into(), program.into())]).await?;
        Shader::new(&gpu.device, linked.into_iter().next().context("nothing was linked")?)
    });
    compiled.await.with_context(|| tr!("%{name}: it could not be translated for the GPU", name))
}
