//! What the window calls each choice. Files and the command line keep the words themselves.

use super::Key;

/// A row with a key holds for that setting alone, and comes before any row for the same word without one.
pub const CHOICE_NAMES: &[(Option<Key>, &str, &str)] = &[
    (Some(Key::IndirectSequence), "white", "White noise"),
    (Some(Key::IndirectSequence), "homework", "The homework's"),
    (Some(Key::IndirectMiss), "black", "No light"),
    (Some(Key::IndirectMiss), "voxels", "Voxels (hybrid)"),
    (Some(Key::IndirectMiss), "raytraced", "A traced ray (hybrid)"),
    (Some(Key::MarchMethod), "linear", "Fixed steps"),
    (Some(Key::EnvironmentTransfer), "shadowed", "PRT with shadows"),
    (Some(Key::EnvironmentTransfer), "bounced", "PRT with a bounce"),
    (None, "screen", "Screen-space rays (SSGI)"),
    (None, "rsm", "Reflective shadow map (RSM)"),
    (None, "lpv", "Light propagation volume (LPV)"),
    (None, "voxels", "Voxel cones (VXGI)"),
    (None, "cosine", "Cosine-weighted"),
    (None, "uniform", "Uniform"),
    (None, "mirror", "Mirror"),
    (None, "sobol", "Sobol points"),
    (None, "environment", "The sky"),
    (None, "hiz", "Hi-Z"),
    (None, "dda", "Every pixel (DDA)"),
    (None, "raytraced", "Ray traced"),
    (None, "svgf", "SVGF"),
    (None, "bilateral", "Joint bilateral"),
    (None, "gaussian", "Gaussian"),
    (None, "rae", "Neural network (RAE)"),
    (None, "hard", "Hard"),
    (None, "pcf", "PCF"),
    (None, "pcss", "PCSS"),
    (None, "vssm", "VSSM"),
    (None, "sdf", "Distance field (SDF)"),
    (None, "lambert", "Lambert"),
    (None, "blinn-phong", "Blinn-Phong"),
    (None, "cook-torrance", "Cook-Torrance"),
    (None, "disney", "Disney"),
    (None, "toon", "Cartoon"),
    (None, "none", "None"),
    (None, "off", "Off"),
    (None, "sky", "Blue sky"),
    (None, "white", "Even white"),
    (None, "split-sum", "Split sum"),
    (None, "unity", "Unity's formula"),
    (None, "ssao", "SSAO"),
    (None, "ssdo", "SSDO"),
    (None, "indirect", "Indirect light only"),
    (None, "subtractive", "Subtractive"),
    (None, "linear", "Linear"),
    (None, "exp", "Exponential"),
    (None, "exp2", "Exponential squared"),
    (None, "clamp", "Clamp"),
    (None, "reinhard", "Reinhard"),
    (None, "aces", "ACES"),
    (None, "false-hit", "false hit"),
    (None, "off-screen", "off screen"),
    (None, "hidden", "hidden"),
    (None, "gave-up", "gave up"),
    (None, "stepped-over", "stepped over"),
];

/// In English. None for what is no choice, such as a file's name.
pub fn choice_name(key: Key, word: &str) -> Option<&'static str> {
    let fits = |(only, known, _): &&(Option<Key>, &str, &str)| *known == word && only.is_none_or(|only| only == key);
    CHOICE_NAMES.iter().find(fits).map(|(.., name)| *name)
}
