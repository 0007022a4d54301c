//! Runs a bake from its first ray to its last.

use std::sync::Arc;

use anyhow::Result;

use super::throughput::Throughput;
use crate::gpu::Gpu;
use crate::platform::{Instant, Progress};
use crate::render::bounce::accumulation::{Accumulation, TRACED_RAY_COST};
use crate::render::{Bake, CustomShader, FrameInputs, Needs, RayBatch, Renderer};
use crate::settings::{BounceTechnique, Group, Key, Miss, Patch, Sampling, Settings, Size};

const PROBE_RAYS_A_TEXEL_RAY: u32 = 4;

/// `preview` gets the bake so far, each time that its rays have doubled.
pub async fn bake(
    gpu: &Gpu,
    inputs: &FrameInputs,
    progress: &Progress,
    preview: impl Fn(Arc<Bake>),
) -> Result<Arc<Bake>> {
    inputs.can_meet(Needs::RAY_TRACER)?;
    let sound = Patch::of(&Settings::default(), |spec| spec.key.is_in(Group::Mistakes) || spec.key == Key::Shader);
    let settings = Settings {
        indirect_technique: BounceTechnique::Screen,
        indirect_miss: Miss::Environment,
        indirect_sampling: Sampling::Cosine,
        shadow_resolution: 16,
        ..sound.over(inputs.settings.clone())
    };
    gpu.guarded(async {
        let bake = Arc::new(Bake::new(gpu, inputs));
        let assets = inputs.assets.clone().with::<CustomShader>(None).with(Some(bake.clone()));
        let renderer = Renderer::new(gpu, FrameInputs { settings, size: Size::new(1, 1), assets, ..inputs.clone() });
        cast_rays(&renderer, &bake, progress, preview).await
    })
    .await
}

/// The probes keep pace with the lightmap, so that one share tells how far both have come.
async fn cast_rays(
    renderer: &Renderer,
    bake: &Bake,
    progress: &Progress,
    preview: impl Fn(Arc<Bake>),
) -> Result<Arc<Bake>> {
    let (rays, size) = (bake.settings.baked_rays, Size::new(bake.side, bake.side));
    let (texel_rays, all_probe_rays) = (if bake.has_lightmap() { rays } else { 0 }, PROBE_RAYS_A_TEXEL_RAY * rays);
    let cost = TRACED_RAY_COST * u64::from(bake.settings.indirect_bounces);
    let mut commands = renderer.commands();
    let unfolded = bake.unfold(&mut commands);
    let mut texels = Accumulation::default();
    let mut probe_rays = 0;
    let mut throughput = Throughput::default();
    loop {
        let (start, batches) =
            (Instant::now(), texels.next_batches(0..texel_rays, size, throughput.full_batch(), cost));
        batches.iter().for_each(|batch| bake.cast_from_texels(&mut commands, &unfolded, batch));
        let goal = match bake.has_lightmap() {
            true => PROBE_RAYS_A_TEXEL_RAY * texels.count,
            false => probe_rays + PROBE_RAYS_A_TEXEL_RAY,
        };
        let before = std::mem::replace(&mut probe_rays, goal);
        (before..goal).for_each(|ray| bake.cast_from_probes(&mut commands, ray));
        let (is_done, has_doubled) = (goal >= all_probe_rays, goal.checked_ilog2() > before.checked_ilog2());
        let filtered =
            (is_done || has_doubled).then(|| Arc::new(bake.filtered(&mut commands, &unfolded, texels.count)));
        std::mem::replace(&mut commands, renderer.commands()).submit();
        renderer.gpu().flush().await?;
        throughput.record(RayBatch::rays_in(&batches, size), start.elapsed());
        progress.report("Baking", goal as f32 / all_probe_rays as f32)?;
        match filtered {
            Some(bake) if is_done => return Ok(bake),
            Some(bake) => preview(bake),
            None => {}
        }
    }
}
