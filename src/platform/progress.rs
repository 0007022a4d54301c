//! How far slow work has come, shared between a job and whoever started it.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Result, ensure};
use parking_lot::Mutex;

use super::sleep;

/// What is being done, in English.
pub type Activity = Cow<'static, str>;

/// A job's progress, which its clones share.
#[derive(Clone, Default)]
pub struct Progress(Arc<Shared>);

#[derive(Default)]
struct Shared {
    cancelled: AtomicBool,
    held: AtomicBool,
    latest: Mutex<Option<(Activity, f32)>>,
    listener: Option<fn(&str, f32)>,
}

impl Progress {
    /// The progress of a worker, which passes every report on.
    #[cfg(target_arch = "wasm32")]
    pub(super) fn with_listener(listener: fn(&str, f32)) -> Self {
        Self(Arc::new(Shared { listener: Some(listener), ..Shared::default() }))
    }

    /// Notes what is being done and the share of the whole that is behind. It fails once cancelled.
    pub fn report(&self, activity: impl Into<Activity>, share: f32) -> Result<()> {
        ensure!(!self.0.cancelled.load(Ordering::Relaxed), "cancelled");
        let activity = activity.into();
        self.0.listener.inspect(|listener| listener(&activity, share));
        *self.0.latest.lock() = Some((activity, share));
        Ok(())
    }

    /// Lets a job stand back for as long as it is told to.
    pub async fn wait_while_held(&self) {
        while self.0.held.load(Ordering::Relaxed) && !self.0.cancelled.load(Ordering::Relaxed) {
            sleep(Duration::from_millis(50)).await;
        }
    }

    pub fn latest(&self) -> (Activity, f32) {
        self.0.latest.lock().clone().unwrap_or(("Building the scene".into(), 0.0))
    }

    pub fn hold(&self, is_held: bool) {
        self.0.held.store(is_held, Ordering::Relaxed);
    }

    pub fn cancel(&self) {
        self.0.cancelled.store(true, Ordering::Relaxed);
    }
}
