//! Recognises the homework's parts among a student's functions, by their shapes and names.

use anyhow::{Context, Result};

use crate::glsl::Direction::{In, InOut, Out};
use crate::glsl::call_graph::{bodies, reached};
use crate::glsl::types::{BOOL, FLOAT, Type, VEC2, VEC3};
use crate::glsl::{Function, Module, Parameter};

/// More than any solution has. Each is checked for what it calls.
const MAX_MARCHES: usize = 16;

/// Each function is named by its place in the module.
pub struct Roles {
    pub main: usize,
    /// The functions whose calls are rays.
    pub marches: Vec<usize>,
    /// `EvalDiffuse` and `EvalDirectionalLight`.
    pub terms: Option<[usize; 2]>,
}

impl Roles {
    pub fn of(module: &Module) -> Result<Self> {
        let find = |name: &str, result: Type, parameters: &[_]| {
            let is_it = |it: &Function| &*it.name == name && it.body.is_some() && it.has_signature(&result, parameters);
            module.functions.iter().position(is_it)
        };
        let main = find("main", Type::Void, &[]).with_context(|| tr!("it has no `main`"))?;
        let diffuse = find("EvalDiffuse", VEC3, &[(In, VEC3), (In, VEC3), (In, VEC2)]);
        let terms = diffuse.zip(find("EvalDirectionalLight", VEC3, &[(In, VEC2)])).map(Into::into);
        Ok(Self { main, marches: marches(module, main), terms })
    }

    /// The march that can be run without `main`.
    pub fn plain_march(&self, module: &Module) -> Option<usize> {
        self.marches.iter().copied().find(|&index| module.functions[index].parameters.len() == 3)
    }
}

/// The place of the hit among the parameters, if it is shaped like `bool RayMarch(vec3, vec3, out vec3)`.
pub fn hit_parameter(function: &Function) -> Option<usize> {
    let point = Parameter { direction: In, kind: VEC3 };
    let is_shaped =
        function.body.is_some() && function.result == BOOL && function.parameters.starts_with(&[point.clone(), point]);
    function.parameters.iter().position(|it| it.direction != In && it.kind == VEC3).filter(|_| is_shaped)
}

/// Of those that `main` uses: all that are named as marches, or else the last that reads a texture.
fn marches(module: &Module, main: usize) -> Vec<usize> {
    let is_shaped = |index: &usize| hit_parameter(&module.functions[*index]).is_some();
    let is_named = |index: &usize| {
        let name = module.functions[*index].name.to_lowercase();
        ["march", "trace", "tracing"].iter().any(|word| name.contains(word))
    };
    let is_the_homeworks = |index: &usize| &*module.functions[*index].name == "RayMarch";
    let reads = |index: &usize| bodies(module, &reached(module, &[*index], &[])).any(|body| body.reads_texture);
    let used = reached(module, &[main], &[]).into_iter().filter(is_shaped).take(MAX_MARCHES);
    let (named, others): (Vec<_>, Vec<_>) =
        used.filter(|index| is_the_homeworks(index) || reads(index)).partition(is_named);
    let unused = || (0..module.functions.len()).filter(is_shaped).find(is_the_homeworks);
    if named.is_empty() { others.last().copied().or_else(unused).into_iter().collect() } else { named }
}

/// Like the homework's `SampleHemisphereCos`.
pub fn is_sampler(function: &Function) -> bool {
    function.has_signature(&VEC3, &[(InOut, FLOAT), (Out, FLOAT)]) && function.name.to_lowercase().contains("sample")
}

pub fn is_seed(function: &Function) -> bool {
    &*function.name == "InitRand" && function.has_signature(&FLOAT, &[(In, VEC2)])
}
