//! A page with WebGPU. The scripts in `web/` do what takes the browser's own interfaces.

pub mod dialogs;
pub mod files;
pub mod fonts;
pub mod host;
mod tasks;
mod watch;
mod worker;

pub use tasks::{Task, sleep, yield_now};
pub use watch::Watch;
pub use web_time::{Instant, SystemTime};
pub use worker::compute;

pub const IS_BROWSER: bool = true;

/// The address of the site that this program was loaded from.
pub fn site_address() -> Option<String> {
    Some(host::site_address())
}

/// A sleeping page does not hear of a repaint that is requested between frames.
pub fn wake() {
    host::wake_after(0.0);
}

/// A page has no second thread to race with.
pub fn is_resize_race(_: &wgpu::Error) -> bool {
    false
}

pub mod heap {
    /// WebAssembly's memory never shrinks. What a load needs goes back with its worker.
    pub fn trim() {}
}
