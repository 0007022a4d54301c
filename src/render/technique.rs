//! All that a folder of the renderer declares about itself, but for its passes, which `frame.rs` lists.

use encase::ShaderType;
use encase::internal::WriteInto;

use super::estimator::Estimator;
use super::inputs::FrameInputs;
use super::pass::Pass;
use super::self_test::Case;
use super::view::View;
use crate::gpu::{Commands, Declarations, RasterPass, RasterState, Resource, WgslType, encode_uniform};
use crate::settings::{Key, Settings};
use crate::trace::Pixel;

pub struct Technique {
    pub views: &'static [View],
    /// Its fields of `frame`, the uniform buffer that every pass may read.
    pub uniforms: &'static [FrameField],
    /// The structs and constants that its shaders import from `package::generated`.
    pub declare: fn(&mut Declarations),
    pub estimators: &'static [Estimator],
    /// The `override` constants that compile it into the shaders that add up the final picture.
    pub composite_override: fn(&Settings) -> Option<(&'static str, u32)>,
    /// Draws its opaque things into the outside view, with a state and the resources that hold that view's camera.
    pub draw_outside: DrawOutside,
    /// What a setting stands for while it is on auto, if it is one of this technique's.
    pub automatic_value: fn(Key, &FrameInputs) -> Option<f64>,
    /// Changes to the given settings that between them use all of its pipelines.
    pub warm_up: fn(&Settings) -> Vec<Settings>,
    /// Runs its probe once, so that the probe's pipeline is warmed up too.
    pub warm_up_probe: fn(Commands, &FrameInputs, Pixel),
    /// The technique's rows in the comparison and the benchmark.
    pub contenders: &'static [Contender],
    /// The doctor's tests of it.
    pub cases: &'static [Case],
}

type DrawOutside = fn(&mut RasterPass, &FrameInputs, RasterState, &[(&str, Resource)]);

impl Technique {
    pub const EMPTY: Self = Self {
        views: &[],
        uniforms: &[],
        declare: |_| (),
        estimators: &[],
        composite_override: |_| None,
        draw_outside: |_, _, _, _| (),
        automatic_value: |_, _| None,
        warm_up: |_| Vec::new(),
        warm_up_probe: |_, _, _| (),
        contenders: &[],
        cases: &[],
    };
}

pub struct FrameField {
    pub name: &'static str,
    /// Declares its struct, and gives that struct's name.
    pub declare: fn(&mut Declarations) -> String,
    pub bytes: fn(&FrameInputs) -> Vec<u8>,
}

impl FrameField {
    pub const fn of<T: WgslType + ShaderType + WriteInto + for<'a> From<&'a FrameInputs>>(name: &'static str) -> Self {
        Self { name, declare: T::declare, bytes: |inputs| encode_uniform(&T::from(inputs)) }
    }
}

/// One way to the bounce, as the comparison measures it.
pub struct Contender {
    pub name: &'static str,
    /// The name for people, in English.
    pub label: &'static str,
    /// The setting that chooses it over the plain march, and that setting's word.
    pub setting: (Key, &'static str),
    /// The passes whose memory is its own.
    pub passes: &'static [&'static Pass],
    /// Whether its rays need the BVH's memory too.
    pub traces: bool,
    /// Settings that are reset for the comparison, since they could leave its picture unfinished.
    pub resets: &'static [Key],
    /// Makes it finish at once, for a first run that only compiles its shaders.
    pub shorten: fn(&mut Settings),
}

impl Contender {
    pub const fn new(name: &'static str, label: &'static str, setting: (Key, &'static str)) -> Self {
        Self { name, label, setting, passes: &[], traces: false, resets: &[], shorten: |_| () }
    }

    /// Whether it gives the sky's light, and not the sun's bounce.
    pub fn is_for_the_sky(&self) -> bool {
        self.setting.0 == Key::EnvironmentTransfer
    }
}
