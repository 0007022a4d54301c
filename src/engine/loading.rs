//! Loading a scene and sending it to the GPU, on a thread of its own.

use std::sync::Arc;
use std::thread::JoinHandle;

use anyhow::{Context, Result, anyhow};

use crate::gpu::Gpu;
use crate::render::GpuScene;
use crate::scene::Progress;
use crate::settings::Settings;
use crate::state::Request;

pub struct Loaded {
    pub scene: Arc<GpuScene>,
    pub settings: Settings,
}

/// A load in the background. Dropping it cancels it.
pub struct Loading {
    pub progress: Arc<Progress>,
    thread: Option<JoinHandle<Result<Loaded>>>,
}

impl Loading {
    pub fn start(gpu: &Gpu, request: Request) -> Result<Self> {
        let progress = Arc::new(Progress::default());
        let (gpu, shared) = (gpu.clone(), progress.clone());
        let thread = std::thread::Builder::new().name("load".into()).spawn(move || {
            let (scene, settings) = request.load(&shared)?;
            Ok(Loaded { scene: Arc::new(GpuScene::upload(&gpu, scene, &shared)?), settings })
        });
        Ok(Self { progress, thread: Some(thread.context("cannot start loading")?) })
    }

    /// The result, once there is one.
    pub fn poll(&mut self) -> Option<Result<Loaded>> {
        let thread = self.thread.take_if(|thread| thread.is_finished())?;
        Some(thread.join().unwrap_or_else(|_| Err(anyhow!("loading failed because of a bug in Bounce Lab"))))
    }
}

impl Drop for Loading {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
