//! The BRDFs beyond Cook-Torrance. `shaders/materials/shading_model.wgsl` chooses among them all.

pub mod disney;
pub mod kulla_conty;
