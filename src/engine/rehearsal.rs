//! Runs every shader once on a tiny picture, in the background, so that no first use of one stalls the
//! window. Creating the pipelines would not do: some drivers compile only at the first dispatch.

use std::sync::Arc;

use anyhow::Result;
use strum::VariantArray;

use super::{Background, Engine, attach};
use crate::gpu::Gpu;
use crate::render::{
    Canvas, GpuScene, Needs, Onlooker, Passes, Plate, Renderer, Second, Shot, Source, StudentShader, Tone, Tracing,
    VIEWS,
};
use crate::scene::{Camera, Progress, builtin};
use crate::settings::{
    Baked, BuiltIn, BuiltInEnvironment, Denoiser, EnvironmentSource, MarchMethod, Model, Occlusion, Settings,
    ShadowFilter, Size, Stage,
};
use crate::trace::Pixel;

/// Not a power of two, as real pictures are not: software Vulkan compiles those apart.
const SIZE: Size = Size::new(12, 10);

fn tiny_shot(gpu: &Gpu, progress: &Progress) -> Result<Shot> {
    let scene = Arc::new(GpuScene::upload(gpu, builtin::build(BuiltIn::Corner), progress)?);
    let settings = Settings { shadow_resolution: 16, indirect_bounces: 2, ..scene.data.own_settings() };
    Ok(Shot { tracing: Tracing::prepare(gpu, &scene), ..Shot::new(scene, settings, SIZE) })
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

impl Engine {
    pub fn rehearse(&self) -> Result<Background<()>> {
        let (gpu, passes) = (self.gpu().clone(), self.renderer.passes().clone());
        Background::start(move |progress| {
            let shot = tiny_shot(&gpu, progress)?;
            gpu.guarded(|| Self::around(Renderer::new(&gpu, passes, shot), 1).go_through_everything(progress))
        })
    }

    fn go_through_everything(mut self, progress: &Progress) -> Result<()> {
        let gpu = self.gpu().clone();
        // One shader at a time, so that the window's own work gets in between.
        let take_turns = || gpu.take_turns().and_then(|()| progress.report("", 0.0));
        let (canvas, shot) = (Canvas::new(&gpu, SIZE), self.shot().clone());
        for source in VIEWS.iter().map(Source::Live).chain([Source::Second(&VIEWS[0], Second::View(&VIEWS[0]))]) {
            self.renderer.keep(&source);
            self.renderer.show(&Plate::whole(source, Tone::default(), &shot), &canvas);
            take_turns()?;
        }
        self.renderer.show_outside(&Onlooker { camera: Camera::of(&shot.settings), background: [0; 3] }, &canvas);

        self.set_needs(Needs::Truth);
        for &march_method in MarchMethod::VARIANTS {
            self.set_shot(Shot { settings: Settings { march_method, ..shot.settings.clone() }, ..shot.clone() }, 1);
            while self.advance(u64::MAX) > 0 {
                take_turns()?;
            }
            self.renderer.trace(Pixel(6, 6), 0..1).arrive(&gpu)?;
        }
        for &denoise_filter in Denoiser::VARIANTS.iter().rev() {
            self.set_shot(
                Shot { settings: Settings { denoise_filter, ..self.shot().settings.clone() }, ..shot.clone() },
                1,
            );
            self.renderer.weights(Pixel(6, 6), 1).arrive(&gpu)?;
        }
        self.set_needs(Needs::Sun);
        self.advance(1);
        for &shadow_filter in ShadowFilter::VARIANTS {
            self.renderer.reshoot(
                Shot {
                    settings: Settings { shadow_filter, shadow_second_depth: true, ..shot.settings.clone() },
                    ..shot.clone()
                },
                Stage::Shadow,
            );
            self.renderer.shadow_test(Pixel(6, 6)).arrive(&gpu)?;
        }
        let mut lavish = shot.clone();
        lavish.settings = Settings {
            shading_model: Model::CookTorrance,
            environment_map: EnvironmentSource::BuiltIn(BuiltInEnvironment::White),
            baked_mode: Baked::Indirect,
            baked_resolution: 32,
            baked_rays: 1,
            ..lavish.settings
        };
        attach(&gpu, self.renderer.passes(), &mut lavish)?;
        for occlusion_method in [Occlusion::Ssao, Occlusion::Ssdo] {
            self.set_shot(
                Shot { settings: Settings { occlusion_method, ..lavish.settings.clone() }, ..lavish.clone() },
                1,
            );
            while self.advance(u64::MAX) > 0 {
                take_turns()?;
            }
        }
        self.renderer.sum(Pixel(6, 6)).arrive(&gpu)?;
        self.renderer.reshoot_with_history(self.shot().clone(), Stage::Bounce, 1);
        self.renderer.samples(Pixel(6, 6)).arrive(&gpu)?;
        self.renderer.explain().arrive(&gpu).map(drop)
    }
}
