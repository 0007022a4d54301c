//! How far a load has come, shared between the thread that loads and the one that asks.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, ensure};

pub struct Progress {
    cancelled: AtomicBool,
    latest: Mutex<(&'static str, f32)>,
}

impl Default for Progress {
    fn default() -> Self {
        Self { cancelled: AtomicBool::new(false), latest: Mutex::new(("Building the scene", 0.0)) }
    }
}

impl Progress {
    /// Notes what is being done and the share of the whole that is behind. Fails once cancelled.
    pub fn report(&self, activity: &'static str, share: f32) -> Result<()> {
        ensure!(!self.cancelled.load(Ordering::Relaxed), "cancelled");
        *self.latest.lock().unwrap_or_else(PoisonError::into_inner) = (activity, share);
        Ok(())
    }

    pub fn latest(&self) -> (&'static str, f32) {
        *self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}
