//! Structs and constants that Rust and WGSL share. Each is declared in Rust, and its WGSL is written from that.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::sync::atomic::AtomicU32;

use glam::{IVec2, IVec3, Mat4, UVec2, UVec4, Vec2, Vec3, Vec4};

/// The text of a WGSL module, by each declaration's name.
#[derive(Default)]
pub struct Declarations(BTreeMap<String, String>);

impl Declarations {
    /// Declares a struct, with the structs that it holds.
    pub fn structure<T: WgslType>(&mut self) -> &mut Self {
        T::declare(self);
        self
    }

    pub fn constant(&mut self, name: &str, wgsl: impl Display) -> &mut Self {
        self.insert(name, format!("const {name} = {wgsl};"))
    }

    /// A constant for each of an enum's variants, such as `SAMPLING_COSINE = 0u`, and one for their count.
    pub fn variants(&mut self, prefix: &str, variants: &[&str]) -> &mut Self {
        for (index, name) in variants.iter().chain(&["count"]).enumerate() {
            self.constant(&format!("{prefix}_{}", name.replace('-', "_").to_uppercase()), format!("{index}u"));
        }
        self
    }

    pub fn insert(&mut self, name: &str, wgsl: String) -> &mut Self {
        let before = self.0.insert(name.into(), wgsl);
        assert!(before.is_none_or(|before| before == self.0[name]), "`{name}` is declared in two ways");
        self
    }
}

impl Display for Declarations {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.values().try_for_each(|wgsl| writeln!(f, "{wgsl}"))
    }
}

pub trait WgslType {
    /// Declares it if it is a struct, and gives its name in WGSL.
    fn declare(declarations: &mut Declarations) -> String;
}

macro_rules! built_in {
    ($($type:ty: $name:literal),+) => {$(
        impl WgslType for $type {
            fn declare(_: &mut Declarations) -> String {
                $name.into()
            }
        }
    )+};
}

built_in! {
    f32: "f32", u32: "u32", i32: "i32", AtomicU32: "atomic<u32>", Mat4: "mat4x4f",
    Vec2: "vec2f", Vec3: "vec3f", Vec4: "vec4f", IVec2: "vec2i", IVec3: "vec3i", UVec2: "vec2u",
    UVec4: "vec4u"
}

impl<T: WgslType, const N: usize> WgslType for [T; N] {
    fn declare(declarations: &mut Declarations) -> String {
        format!("array<{}, {N}>", T::declare(declarations))
    }
}

/// Declares structs for both languages; `encase` supplies the padding. `struct Name as InWgsl` gives one another
/// name in WGSL. In a uniform, a field that is itself a struct needs `#[shader(align(16))]`.
macro_rules! gpu_struct {
    ($(
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident $(as $wgsl:ident)? {
            $($(#[doc = $help:literal])* $(#[shader(align($align:tt))])? $field_visibility:vis $field:ident: $type:ty,)+
        }
    )+) => {$(
        $(#[$attribute])*
        #[derive(encase::ShaderType)]
        $visibility struct $name { $($(#[doc = $help])* $(#[shader(align($align))])? $field_visibility $field: $type),+ }

        impl $crate::gpu::WgslType for $name {
            fn declare(declarations: &mut $crate::gpu::Declarations) -> String {
                let name = [$(stringify!($wgsl),)? stringify!($name)][0];
                let fields = [$(format!(
                    "{}{}: {}",
                    concat!($("@align(", $align, ") ")?),
                    stringify!($field),
                    <$type as $crate::gpu::WgslType>::declare(declarations)
                )),+];
                declarations.insert(name, format!("struct {name} {{ {} }}", fields.join(", ")));
                name.into()
            }
        }
    )+};
}

/// A [`gpu_struct`] together with how it is filled in:
/// `Name (argument) { preparations } { field: Type = value, ... }`.
macro_rules! uniform {
    (
        $name:ident ($argument:tt: $from:ty) { $($preparation:stmt;)* }
        { $($(#[doc = $help:literal])* $(#[shader(align($align:tt))])? $field:ident: $type:ty = $value:expr,)+ }
    ) => {
        $crate::gpu::gpu_struct! {
            pub struct $name { $($(#[doc = $help])* $(#[shader(align($align))])? $field: $type,)+ }
        }

        impl From<$from> for $name {
            fn from($argument: $from) -> Self {
                $($preparation)*
                Self { $($field: $value),+ }
            }
        }
    };
}

pub(crate) use {gpu_struct, uniform};
