//! How a picture's error falls as rays gather, measured on a small copy of it.

use std::sync::Arc;

use anyhow::Result;
use image::Rgba32FImage;
use parking_lot::Mutex;

use super::Engine;
use crate::gpu::Gpu;
use crate::platform::{Job, Progress};
use crate::render::{FrameInputs, Needs, Source, View};
use crate::settings::{Group, Key, Patch, Sampling, Sequence, Settings, Size, Spec};
use crate::trace::Crop;

const PIXELS: u32 = 128 * 96;
const REFERENCE_RAYS: u32 = 512;
/// Few enough beside the reference's that its own noise does not show.
pub const PLOTTED_RAYS: [u32; 7] = [1, 2, 4, 8, 16, 32, 64];

/// A line of the plot of error against rays.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    pub view: &'static View,
    pub settings: Patch,
}

pub struct ErrorMeter {
    engine: Engine,
    reference: Option<(FrameInputs, Rgba32FImage)>,
}

impl ErrorMeter {
    pub fn new(gpu: &Gpu, inputs: &FrameInputs) -> Self {
        Self { engine: Engine::new(gpu, small(inputs), 1), reference: None }
    }

    /// The root mean square difference from the converged bounce, as a share of that bounce's mean.
    pub async fn error(
        &mut self,
        inputs: &FrameInputs,
        view: &'static View,
        frames: u32,
        progress: &Progress,
    ) -> Result<f64> {
        let (inputs, mut converged) = (small(inputs), small(inputs));
        converged.settings = with_sound_sampling(converged.settings);
        let is_same = |known: &FrameInputs| {
            known.settings == converged.settings
                && known.size == inputs.size
                && Arc::ptr_eq(&known.scene, &inputs.scene)
        };
        let reference = match self.reference.take().filter(|(known, _)| is_same(known)) {
            Some((_, reference)) => reference,
            None => self.render(converged.clone(), "indirect".parse()?, REFERENCE_RAYS, progress).await?,
        };
        let picture = self.render(inputs, view, frames, progress).await?;

        let mut count = 0.0_f64;
        let mut light = 0.0_f64;
        let mut squares = 0.0;
        for (found, expected) in picture.pixels().zip(reference.pixels()).filter(|(_, expected)| expected[3] > 0.0) {
            count += 3.0;
            light += (0..3).map(|part| f64::from(expected[part])).sum::<f64>();
            squares += (0..3).map(|part| f64::from(found[part] - expected[part]).powi(2)).sum::<f64>();
        }
        self.reference = Some((converged, reference));
        Ok((squares * count).sqrt() / light.max(1e-30))
    }

    async fn render(
        &mut self,
        inputs: FrameInputs,
        view: &'static View,
        frames: u32,
        progress: &Progress,
    ) -> Result<Rgba32FImage> {
        const RAYS_AT_ONCE: u64 = 1 << 19;
        let (engine, crop) = (&mut self.engine, Crop::whole(inputs.size));
        inputs.can_meet(view.needs | Needs::RAYS)?;
        engine.set_inputs_exactly(inputs, frames);
        engine.set_needs(view.needs);
        while engine.advance(RAYS_AT_ONCE) > 0 {
            engine.gpu().flush().await?;
            progress.report("", 0.0)?;
        }
        engine.renderer.read(&Source::Live(view), crop).fetch(engine.gpu()).await
    }
}

fn small(inputs: &FrameInputs) -> FrameInputs {
    let size: Size = inputs.size.with_area_at_most(PIXELS);
    FrameInputs {
        size,
        settings: Settings { indirect_samples: 1, passes_accumulate: true, ..inputs.settings.clone() },
        ..inputs.clone()
    }
}

fn with_sound_sampling(settings: Settings) -> Settings {
    let sound =
        Settings { indirect_sampling: Sampling::Cosine, indirect_sequence: Sequence::Sobol, ..Settings::default() };
    let is_replaced = |spec: &Spec| {
        matches!(spec.key, Key::IndirectSampling | Key::IndirectSequence | Key::PassesDenoise)
            || spec.key.is_in_any(&[Group::Mistakes, Group::Picture, Group::Denoise])
    };
    Patch::of(&sound, is_replaced).over(settings)
}

/// Errors that grow in number as they are measured: for each curve, one for each of [`PLOTTED_RAYS`].
pub struct ErrorCurves {
    errors: Arc<Mutex<Vec<Vec<f64>>>>,
    pub work: Option<Job<()>>,
}

impl ErrorCurves {
    pub fn measure(engine: &Engine, pictures: Vec<(FrameInputs, &'static View)>) -> Result<Self> {
        let errors = Arc::new(Mutex::new(vec![Vec::new(); pictures.len()]));
        let (shared, mut meter) = (errors.clone(), ErrorMeter::new(engine.gpu(), engine.inputs()));
        let work = Job::start(async move |progress| {
            for (index, (inputs, view)) in pictures.iter().enumerate() {
                for frames in PLOTTED_RAYS {
                    let error = meter.error(inputs, view, frames, progress).await?;
                    shared.lock()[index].push(error);
                }
            }
            Ok(())
        })?;
        Ok(Self { errors, work: Some(work) })
    }

    pub fn errors(&self) -> Vec<Vec<f64>> {
        self.errors.lock().clone()
    }

    pub fn inputs_of(inputs: &FrameInputs, curves: &[Curve]) -> Vec<(FrameInputs, &'static View)> {
        let of = |curve: &Curve| {
            (FrameInputs { settings: curve.settings.over(inputs.settings.clone()), ..inputs.clone() }, curve.view)
        };
        curves.iter().map(of).collect()
    }
}
