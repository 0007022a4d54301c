//! The chosen pixel in numbers.

mod brdf;
pub mod panel;
pub mod sum;
