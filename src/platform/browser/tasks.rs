//! Tasks share the page's one thread, and take turns wherever they await.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use parking_lot::Mutex;

use super::host;

pub struct Task<T>(Arc<Mutex<Option<T>>>);

impl<T: Send + 'static> Task<T> {
    pub fn spawn(work: impl AsyncFnOnce() -> T + Send + 'static) -> Result<Self> {
        let result = Arc::new(Mutex::new(None));
        let shared = result.clone();
        wasm_bindgen_futures::spawn_local(async move {
            // Or it would count against the frame that started it.
            yield_now().await;
            let done = work().await;
            *shared.lock() = Some(done);
            super::wake();
        });
        Ok(Self(result))
    }

    pub fn is_finished(&self) -> bool {
        self.0.lock().is_some()
    }

    /// A page cannot wait, so this is None unless it has finished.
    pub fn join(self) -> Option<T> {
        self.0.lock().take()
    }
}

pub async fn sleep(duration: Duration) {
    host::sleep(1000.0 * duration.as_secs_f64()).await;
}

/// Lets the page answer input and paint.
pub async fn yield_now() {
    host::yield_now().await;
}
