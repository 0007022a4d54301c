//! A folder for each technique, which holds its passes, its resources, its views and its probe.

pub mod antialias;
pub mod baked;
pub mod denoise;
pub mod estimator;
pub mod fog;
pub mod hybrid;
pub mod lpv;
pub mod particles;
pub mod prt;
pub mod rsm;
pub mod ssao;
pub mod ssgi;
pub mod toon;
pub mod voxels;
