//! A file a pass, named like its entry points' file in `shaders/passes/`.

/// Compiles `shaders/passes/NAME.wgsl` with any extra WGSL.
macro_rules! pass_shader {
    ($gpu:expr, $name:literal $(, $extra:expr)?) => {
        $crate::render::library::compile(
            $gpu,
            concat!("shaders/passes/", $name, ".wgsl"),
            &[include_str!(concat!("../../../shaders/passes/", $name, ".wgsl")) $(, $extra)?].concat(),
        )
    };
}

pub mod audit;
pub mod direct;
pub mod display;
pub mod feedback;
pub mod gbuffer;
pub mod indirect;
pub mod probe;
pub mod pyramid;
pub mod resample;
pub mod shadow;
pub mod visibility;
