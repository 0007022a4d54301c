//! Readying what settings name besides the scene: a student's shader, an environment, a bake.

use std::sync::Arc;

use anyhow::Result;

use super::rehearsal::tiny_shot;
use super::{Engine, bake};
use crate::gpu::Gpu;
use crate::render::{Attachments, Environment, Passes, Renderer, Shot, StudentShader};
use crate::scene::Progress;
use crate::trace::Pixel;

/// Loads, and bakes, all that the shot's settings name.
pub fn attach(gpu: &Gpu, passes: &Arc<Passes>, shot: &mut Shot) -> Result<()> {
    shot.attachments = Attachments {
        shader: StudentShader::open(gpu, &shot.settings.shader)?,
        environment: Environment::open(gpu, passes, &shot.settings.environment_map)?,
        bake: None,
    };
    shot.attachments.bake =
        shot.settings.is_baked().then(|| bake(gpu, passes.clone(), shot, &Progress::default())).transpose()?;
    Ok(())
}

/// Runs a student's shader once, which compiles it and tells what it costs.
pub fn try_out(gpu: &Gpu, passes: Arc<Passes>, student: &Arc<StudentShader>, with_trace: bool) -> Result<()> {
    const TURNS_OF_OUR_RAY: u32 = 60;
    let mut shot = tiny_shot(gpu, &Progress::default())?;
    shot.attachments.shader = Some(student.clone());
    gpu.guarded(|| {
        let mut engine = Engine::around(Renderer::new(gpu, passes, shot), 1);
        while engine.advance(u64::MAX) > 0 {
            gpu.take_turns()?;
        }
        if with_trace {
            engine.renderer.trace(Pixel(6, 6), 0..1).arrive(gpu)?;
        }
        let turns = engine.renderer.trouble().arrive(gpu)?.most_turns;
        student.cost.get_or_init(|| (1 + turns / TURNS_OF_OUR_RAY).into());
        Ok(())
    })
}
