//! The one way to do slow work without holding up the window.

use anyhow::{Context, Result};

use super::{Progress, Task};
use crate::language::Language;

/// Dropping it cancels it.
pub struct Job<T> {
    pub progress: Progress,
    task: Option<Task<Result<T>>>,
}

impl<T: Send + 'static> Job<T> {
    /// The work must await the GPU and the clock, and never block on them: a browser has only one thread.
    pub fn start(work: impl AsyncFnOnce(&Progress) -> Result<T> + Send + 'static) -> Result<Self> {
        let progress = Progress::default();
        let (shared, language) = (progress.clone(), Language::current());
        let task = Task::spawn(async move || {
            language.make_current();
            work(&shared).await
        })?;
        Ok(Self { progress, task: Some(task) })
    }

    pub fn is_finished(&self) -> bool {
        self.task.as_ref().is_none_or(Task::is_finished)
    }

    /// The result, once there is one.
    pub fn poll(&mut self) -> Option<Result<T>> {
        self.task.take_if(|task| task.is_finished()).map(join)
    }

    /// Blocks, so it is only for a window that is closing.
    pub fn wait(mut self) -> Result<T> {
        join(self.task.take().context("its result has been taken")?)
    }
}

fn join<T: Send + 'static>(task: Task<Result<T>>) -> Result<T> {
    task.join().context("work in the background failed because of a bug in Bounce Lab")?
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
