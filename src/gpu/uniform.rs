//! Declares a uniform once: its Rust struct, how it is filled in, and its WGSL struct.

use glam::{IVec2, IVec3, Mat4, Vec2, Vec3, Vec4};

pub trait InWgsl {
    const TYPE: &str;
}

macro_rules! in_wgsl {
    ($($type:ty: $name:literal),+) => { $(impl InWgsl for $type { const TYPE: &str = $name; })+ };
}

in_wgsl! {
    f32: "f32", u32: "u32", i32: "i32", Mat4: "mat4x4f",
    Vec2: "vec2f", Vec3: "vec3f", Vec4: "vec4f", IVec2: "vec2i", IVec3: "vec3i"
}

/// `Name as "InWgsl" (argument) { preparations } { field: Type = value, ... }`.
/// A field that is itself such a struct needs `#[shader(align(16))]`.
macro_rules! uniform {
    (
        $name:ident as $wgsl:literal ($argument:tt: $from:ty) { $($preparation:stmt;)* }
        { $($(#[doc = $help:literal])* $(#[shader(align($align:tt))])? $field:ident: $type:ty = $value:expr,)+ }
    ) => {
        #[derive(encase::ShaderType)]
        pub struct $name { $($(#[doc = $help])* $(#[shader(align($align))])? $field: $type),+ }

        impl $name {
            pub fn new($argument: $from) -> Self {
                $($preparation)*
                Self { $($field: $value),+ }
            }

            pub fn wgsl() -> String {
                let fields = [$(format!(
                    "    {}{}: {},\n",
                    concat!($("@align(", $align, ") ")?),
                    stringify!($field),
                    <$type as $crate::gpu::InWgsl>::TYPE
                )),+];
                format!("struct {} {{\n{}}}\n", $wgsl, fields.concat())
            }
        }

        impl $crate::gpu::InWgsl for $name {
            const TYPE: &str = $wgsl;
        }
    };
}

pub(crate) use uniform;
