//! Settings that are one word out of a few. The shaders get each word as a constant.

use super::field::{Field, Shape};
use super::{Spec, Value};

macro_rules! choices {
    ($($name:ident { $($variant:ident),+ })+) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[derive(strum::EnumString, strum::IntoStaticStr, strum::VariantArray, strum::VariantNames)]
        #[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
        pub enum $name { $($variant),+ }

        impl Field for $name {
            const SHAPE: Shape = Shape::Choice(<Self as strum::VariantNames>::VARIANTS);

            fn write(&self) -> Value {
                <&str>::from(self).into()
            }

            fn read(value: &Value, _: &Spec) -> Option<Self> {
                value.as_str()?.trim().parse().ok()
            }
        }
    )+};
}

choices! {
    Sampling { Cosine, Uniform, Mirror }
    Sequence { Sobol, White, Homework }
    MarchMethod { Hiz, Dda, Linear, Raytraced }
    Cause { FalseHit, OffScreen, Hidden, GaveUp, SteppedOver }
    ShadowFilter { Pcf, Hard, Pcss, Vssm }
    Denoiser { Svgf, Bilateral, Gaussian }
    Miss { Black, Environment }
    Model { Lambert, BlinnPhong, CookTorrance }
    SpecularFit { SplitSum, Unity }
    Occlusion { None, Ssao, Ssdo }
    Baked { Off, Indirect, Subtractive }
    Fog { None, Linear, Exp, Exp2 }
    ToneMap { Clamp, Reinhard, Aces }
}
