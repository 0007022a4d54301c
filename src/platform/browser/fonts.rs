//! The font for Chinese.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use super::host;

/// The first call starts the download. Until it has arrived, eframe has the browser draw those letters.
pub fn chinese(when_fetched: impl FnOnce() + 'static) -> Option<&'static [u8]> {
    static FONT: OnceLock<Vec<u8>> = OnceLock::new();
    static IS_ASKED_FOR: AtomicBool = AtomicBool::new(false);
    if !IS_ASKED_FOR.swap(true, Ordering::Relaxed) {
        wasm_bindgen_futures::spawn_local(async {
            // The page reports a failure.
            if let Ok(bytes) = host::fetch_font().await {
                FONT.get_or_init(|| js_sys::Uint8Array::from(bytes).to_vec());
                when_fetched();
            }
        });
    }
    FONT.get().map(Vec::as_slice)
}
