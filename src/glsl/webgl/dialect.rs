//! A shader's version of GLSL ES and its extensions, and the built-in names that each allows.

/// The extensions that Chromium offers to GLSL ES 1.00, and the names that each brings.
pub const EXTENSIONS: [(&str, &str); 4] = [
    ("GL_OES_standard_derivatives", "dFdx dFdy fwidth"),
    (
        "GL_EXT_shader_texture_lod",
        "texture2DLodEXT texture2DProjLodEXT textureCubeLodEXT texture2DGradEXT texture2DProjGradEXT textureCubeGradEXT",
    ),
    ("GL_EXT_frag_depth", "gl_FragDepthEXT"),
    ("GL_EXT_draw_buffers", ""),
];

const ONLY_IN_100: &str = "texture2D texture2DProj textureCube gl_FragColor gl_FragData gl_MaxVaryingVectors";
const ONLY_IN_300: &str = "sinh cosh tanh asinh acosh atanh trunc round roundEven modf isnan isinf floatBitsToInt \
    floatBitsToUint intBitsToFloat uintBitsToFloat packSnorm2x16 packUnorm2x16 packHalf2x16 unpackSnorm2x16 \
    unpackUnorm2x16 unpackHalf2x16 outerProduct transpose determinant inverse texture textureProj textureLod \
    textureOffset textureProjOffset textureLodOffset textureProjLod textureProjLodOffset textureGrad textureGradOffset \
    textureProjGrad textureProjGradOffset texelFetch texelFetchOffset textureSize gl_FragDepth gl_MaxVertexOutputVectors \
    gl_MaxFragmentInputVectors gl_MinProgramTexelOffset gl_MaxProgramTexelOffset";

#[derive(Default)]
pub struct Dialect {
    pub is_300: bool,
    /// Those that an `#extension` line has switched on.
    pub extensions: Vec<&'static str>,
}

pub(super) fn is_among(word: &str, words: &str) -> bool {
    words.split_whitespace().any(|known| known == word)
}

impl Dialect {
    /// Why this version lacks one of the compiler's built-in functions or variables, if it does.
    pub fn lacks(&self, name: &str) -> Option<String> {
        let extension = EXTENSIONS.into_iter().find(|(_, names)| is_among(name, names));
        if self.is_300 {
            let is_old = is_among(name, ONLY_IN_100) || name.contains("2D") && name.starts_with("texture");
            return (is_old || name.ends_with("EXT") || name.starts_with("textureCube")).then(|| not_in_300(name));
        }
        match extension {
            Some((extension, _)) if self.extensions.contains(&extension) => None,
            Some((extension, _)) => {
                Some(tr!("`%{name}` needs the line `#extension %{extension} : enable`", name, extension))
            }
            None => {
                let is_other_read = name.starts_with("texture") && !is_among(name, ONLY_IN_100);
                (is_among(name, ONLY_IN_300) || is_other_read).then(|| not_in_100(name))
            }
        }
    }
}

pub fn not_in_100(word: &str) -> String {
    tr!("GLSL ES 1.00 has no `%{word}`", word)
}

pub(super) fn not_in_300(word: &str) -> String {
    tr!("GLSL ES 3.00 has no `%{word}`", word)
}
