//! Slow work on a thread of its own: loading a scene, and preparing it for the ray tracer.

use std::sync::Arc;
use std::thread::JoinHandle;

use anyhow::{Context, Result, anyhow};

use crate::gpu::Gpu;
use crate::render::{GpuScene, Tracing};
use crate::scene::Progress;
use crate::settings::Settings;
use crate::state::Request;

pub struct Loaded {
    pub scene: GpuScene,
    pub settings: Settings,
}

/// Dropping it cancels it.
pub struct Background<T> {
    pub progress: Arc<Progress>,
    thread: Option<JoinHandle<Result<T>>>,
}

impl Background<Loaded> {
    pub fn load(gpu: &Gpu, request: Request) -> Result<Self> {
        let gpu = gpu.clone();
        Self::start(move |progress| {
            let (scene, settings) = request.load(progress)?;
            Ok(Loaded { scene: GpuScene::upload(&gpu, scene, progress)?, settings })
        })
    }
}

impl Background<Tracing> {
    pub fn prepare_tracing(gpu: &Gpu, scene: &Arc<GpuScene>) -> Result<Self> {
        let (gpu, scene) = (gpu.clone(), scene.clone());
        Self::start(move |_| Ok(Tracing::prepare(&gpu, &scene)))
    }
}

impl<T: Send + 'static> Background<T> {
    fn start(work: impl FnOnce(&Progress) -> Result<T> + Send + 'static) -> Result<Self> {
        let progress = Arc::new(Progress::default());
        let shared = progress.clone();
        let thread = std::thread::Builder::new().spawn(move || work(&shared)).context("cannot start a thread")?;
        Ok(Self { progress, thread: Some(thread) })
    }

    /// The result, once there is one.
    pub fn poll(&mut self) -> Option<Result<T>> {
        let thread = self.thread.take_if(|thread| thread.is_finished())?;
        Some(thread.join().unwrap_or_else(|_| Err(anyhow!("loading failed because of a bug in Bounce Lab"))))
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
