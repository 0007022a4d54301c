//! Each task has a thread of its own.

use std::thread::{Builder, JoinHandle};
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::platform::Progress;

pub struct Task<T>(JoinHandle<T>);

impl<T: Send + 'static> Task<T> {
    pub fn spawn(work: impl AsyncFnOnce() -> T + Send + 'static) -> Result<Self> {
        Builder::new().spawn(|| pollster::block_on(work())).map(Self).context("cannot start a thread")
    }

    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    /// The thread's result, or None if it panicked.
    pub fn join(self) -> Option<T> {
        self.0.join().ok()
    }
}

/// Nothing else runs on a task's thread, so the whole thread can sleep.
pub async fn sleep(duration: Duration) {
    std::thread::sleep(duration);
}

/// No other task waits for this thread.
pub async fn yield_now() {}

/// Runs a long computation, which may read files but not use the GPU. In a browser, its input and result are copied.
pub async fn compute<Input, Output>(
    work: fn(Input, &Progress) -> Result<Output>,
    input: Input,
    progress: &Progress,
) -> Result<Output>
where
    Input: Serialize + DeserializeOwned,
    Output: Serialize + DeserializeOwned,
{
    work(input, progress)
}
