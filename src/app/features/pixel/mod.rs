//! The chosen pixel's account: one chain from its surface to its colour on screen.

mod bar;
mod brdf;
mod fog;
pub mod overlay;
pub mod panel;
mod surface;
mod working;
