//! Linux, macOS and Windows.

pub mod dialogs;
pub mod files;
pub mod fonts;
pub mod heap;
mod threads;
mod watch;

pub use std::time::Instant;

pub use pollster::block_on;
pub use threads::{Task, compute, sleep, yield_now};
pub use watch::Watch;

pub const IS_BROWSER: bool = false;

/// The address of the site that this program was loaded from.
pub fn site_address() -> Option<String> {
    None
}

/// wgpu refuses to resize the window's surface while another thread submits. egui then finds the surface
/// outdated and resizes it again, so nothing is lost.
pub fn is_resize_race(error: &wgpu::Error) -> bool {
    use wgpu::wgc::present::ConfigureSurfaceError::GpuWaitTimeout;
    let mut causes = std::iter::successors(std::error::Error::source(error), |cause| cause.source());
    causes.any(|cause| matches!(cause.downcast_ref(), Some(GpuWaitTimeout)))
}
