//! The built-in functions that read textures. The host does the reading.

use anyhow::Result;

use super::body::Body;
use super::host::Host;
use super::operand::Operand;
use super::types::{FLOAT, INT, IVEC2, Scalar, Type, VEC2, VEC3, VEC4};

/// The texture functions, as ES 3.00 spells them. ES 1.00 has `2D` or `Cube` in the name, and its extensions add `EXT`.
const NAMES: &str = "texture textureProj textureLod textureOffset textureProjOffset textureLodOffset textureProjLod \
    textureProjLodOffset textureGrad textureGradOffset textureProjGrad textureProjGradOffset texelFetch \
    texelFetchOffset textureSize";

/// What a read is to a driver's compiler, with the choice of a channel and the record of a step.
const READ_COST: usize = 60;

pub fn is_function(name: &str) -> bool {
    let name = name.trim_end_matches("EXT").replacen("texture2D", "texture", 1).replacen("textureCube", "texture", 1);
    NAMES.split(' ').any(|known| known == name)
}

/// Compiles a call, or gives None if the function does not take these arguments.
pub fn call(body: &mut Body, host: &Host, name: &str, arguments: &[Operand]) -> Result<Option<Operand>> {
    let [Operand { kind: Type::Sampler(sampler), code: channel, .. }, rest @ ..] = arguments else { return Ok(None) };
    if &**sampler != "sampler2D" {
        return Ok(Some(unsupplied(body, host, name, sampler)));
    }
    let module = host.textures;
    let (has, is_fetch) = (|part| name.contains(part), name.starts_with("texel"));
    let mut expected = match rest.first() {
        _ if name == "textureSize" => vec![INT],
        _ if is_fetch => vec![IVEC2, INT],
        Some(first) if has("Proj") => vec![if first.kind == VEC4 { VEC4 } else { VEC3 }],
        _ => vec![VEC2],
    };
    expected.extend([("Lod", FLOAT), ("Grad", VEC2), ("Grad", VEC2)].into_iter().filter(|it| has(it.0)).map(|it| it.1));
    let offset_at = has("Offset").then_some(expected.len());
    expected.extend(offset_at.map(|_| IVEC2));
    // The picture and the textures are the same size, so a bias is the level itself.
    let bias_at =
        (rest.len() > expected.len() && name.starts_with("texture") && !has("Lod") && !has("Grad") && !has("Size"))
            .then_some(expected.len());
    expected.extend(bias_at.map(|_| FLOAT));
    if rest.len() != expected.len()
        || !rest.iter().zip(&expected).all(|(it, kind)| it.kind == *kind || it.widens_to(kind))
    {
        return Ok(None);
    }
    let given = rest.iter().zip(&expected).map(|(argument, kind)| Ok(body.convert(argument.clone(), kind)?.code));
    let given: Vec<_> = given.collect::<Result<_>>()?;
    let (place, offset) = (&given[0], offset_at.map_or("vec2i()", |at| &given[at]));
    if name == "textureSize" {
        return Ok(Some(body.compute(IVEC2, format!("{module}::texture_size({channel}, {place})"))));
    }
    let code = if is_fetch {
        format!("{module}::texel_fetch({channel}, {place} + {offset}, {})", given[1])
    } else if rest.len() == 1 && !has("Proj") {
        format!("{module}::texture_plain({channel}, {place})")
    } else {
        let level = match has("Lod").then_some(1).or(bias_at) {
            Some(at) => given[at].clone(),
            None if has("Grad") => format!("{module}::level_for_gradients({}, {})", given[1], given[2]),
            None => "0.0".into(),
        };
        let uv =
            if has("Proj") { format!("{place}.xy / {place}[{}]", expected[0].scalars() - 1) } else { place.clone() };
        format!("{module}::texture_nearest({channel}, {uv}, {level}, {offset})")
    };
    (body.reads_texture, body.cost) = (true, body.cost + READ_COST);
    Ok(Some(body.compute(VEC4, code)))
}

/// Bounce Lab has only 2D textures of floats.
fn unsupplied(body: &mut Body, host: &Host, name: &str, sampler: &str) -> Operand {
    let kind = match sampler.as_bytes() {
        _ if name == "textureSize" => {
            Type::Vector(Scalar::Int, if sampler.contains("3D") || sampler.contains("Array") { 3 } else { 2 })
        }
        _ if sampler.ends_with("Shadow") => FLOAT,
        [b'i', ..] => Type::Vector(Scalar::Int, 4),
        [b'u', ..] => Type::Vector(Scalar::Uint, 4),
        _ => VEC4,
    };
    let floats = Type::Vector(Scalar::Float, kind.scalars()).wgsl();
    let code = format!("{}({floats}({}::unsupplied))", kind.wgsl(), host.runtime);
    body.compute(kind, code)
}
