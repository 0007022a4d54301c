use std::f32::consts::PI;

use glam::{Vec3, vec3};

use super::evaluate;
use crate::engine::Engine;
use crate::scene::PbrParameters;
use crate::scene::builtin::builder::SceneBuilder;
use crate::testing::{Layer, change, engine, load, pixel_of, staged, sum_at};
use crate::trace::Lobe;

/// `kulla-conty` is Cook-Torrance with that lobe.
fn shiny(model: &str) -> Engine {
    let choice = format!("shading.model={}", model.replace("kulla-conty", "cook-torrance"));
    engine(
        load("corner").unwrap().0,
        (6, 5),
        &[&choice, &format!("shading.multiple_scattering={}", model == "kulla-conty")],
        1,
    )
}

fn surface(to_eye: &str, roughness: f32) -> String {
    format!(
        "Surface(vec3f(0.8, 0.5, 0.2), vec3f(0, 0, 1), {to_eye}, Material({roughness:?}, 0.4, 1.0, 0.5, 0.3, vec3f(), 0u),
         Principled(0.3, 0.7, 0.5, 0.8, 0.6, 0.5, 0.1, vec3f(0.6, 0.8, 0)))"
    )
}

#[test]
fn the_mirrors_projected_area_is_1() {
    const RINGS: u32 = 8192;
    let engine = shiny("cook-torrance");
    for roughness in [0.15, 0.4, 1.0_f32] {
        let body = format!(
            "let theta = (f32(i) + 0.5) / {RINGS}.0 * PI / 2.0;
             return vec4f(ggx_distribution(vec3f(0, 0, 1), vec3f(sin(theta), 0, cos(theta)), {roughness:?}) * cos(theta) * sin(theta));"
        );
        let sum: f32 = evaluate(engine.renderer().commands(), &body, RINGS).iter().map(|ring| ring[0]).sum();
        assert!((sum * PI * PI / RINGS as f32 - 1.0).abs() < 2e-3, "{roughness}");
    }
}

#[test]
fn every_model_gives_the_same_with_the_light_and_the_eye_swapped() {
    let body = format!(
        "let a = sample_uniform(white_pair(1u, i)); let b = sample_uniform(white_pair(2u, i));
         let there = surface_brdf({}, b, i % 2u == 0u); let back = surface_brdf({}, a, i % 2u == 0u);
         return vec4f(there.diffuse.r, there.specular.b, back.diffuse.r, back.specular.b);",
        surface("a", 0.45),
        surface("b", 0.45)
    );
    for model in ["blinn-phong", "cook-torrance", "kulla-conty", "disney"] {
        for [diffuse, specular, diffuse_back, specular_back] in evaluate(shiny(model).renderer().commands(), &body, 512)
        {
            assert!(
                diffuse > 0.0
                    && (diffuse - diffuse_back).abs() < 1e-4
                    && (specular - specular_back).abs() <= 2e-3 * specular
            );
        }
    }
}

/// GGX, Smith's masking with the sun's k, and Schlick's Fresnel term, as the textbooks write them.
fn textbook_lobe(to_eye: Vec3, to_light: Vec3, roughness: f32, head_on: f32) -> (f32, f32) {
    let (halfway, alpha_squared) = ((to_eye + to_light).normalize(), roughness.powi(4));
    let distribution = alpha_squared / (PI * (halfway.z.powi(2) * (alpha_squared - 1.0) + 1.0).powi(2));
    let k = (roughness + 1.0).powi(2) / 8.0;
    let masking: f32 = [to_eye.z, to_light.z].map(|cosine| cosine / (cosine * (1.0 - k) + k)).iter().product();
    let fresnel = head_on + (1.0 - head_on) * (1.0 - halfway.dot(to_eye)).powi(5);
    (distribution * masking * fresnel / (4.0 * to_eye.z * to_light.z), fresnel)
}

/// Random directions to the eye and to the light, each pair with the red of the diffuse lobe and the specular one.
fn red_lobes(model: &str) -> Vec<[Vec3; 3]> {
    let body = format!(
        "let a = sample_cosine(white_pair(1u, i / 3u)); let b = sample_cosine(white_pair(2u, i / 3u));
         let lobes = surface_brdf({}, b, true);
         return array(vec4f(a, 0), vec4f(b, 0), vec4f(lobes.diffuse.r, lobes.specular.r, 0, 0))[i % 3u];",
        surface("a", 0.45)
    );
    let results = evaluate(shiny(model).renderer().commands(), &body, 3 * 256);
    results.chunks(3).map(|three| [0, 1, 2].map(|index| Vec3::from_slice(&three[index]))).collect()
}

#[test]
fn cook_torrance_under_a_coat_follows_the_textbook() {
    for [to_eye, to_light, lobes] in red_lobes("cook-torrance") {
        let (base, base_fresnel) = textbook_lobe(to_eye, to_light, 0.45, 0.6 * 0.04 + 0.4 * 0.8);
        let (coat, coat_fresnel) = textbook_lobe(to_eye, to_light, 0.3, 0.04);
        let beneath = vec3((1.0 - base_fresnel) * 0.6 * 0.8 / PI, base, 0.0);
        let expected = (1.0 - 0.5 * coat_fresnel) * beneath + 0.5 * coat * Vec3::Y;
        assert!((lobes - expected).abs().cmple(2e-3 * expected).all(), "{lobes} against {expected}");
    }
}

/// Each of 4 × 8 patches of the hemisphere gets as many samples as the pdf's integral over it says.
#[test]
fn the_glossy_sampler_follows_its_pdf() {
    const COUNT: u32 = 1 << 16;
    let views = [("vec3f(0.6, 0, 0.8)", 0.4), ("vec3f(0, 0.96, 0.28)", 0.8)];
    let engines = ["cook-torrance", "kulla-conty", "disney"].map(shiny);
    for (engine, (to_eye, roughness)) in engines.iter().flat_map(|engine| views.map(|view| (engine, view))) {
        let shares = |body: String| {
            let mut shares = [0.0; 32];
            for [x, y, z, weight] in evaluate(engine.renderer().commands(), &body, COUNT) {
                shares[(z * 3.9999) as usize * 8 + ((y.atan2(x) / PI + 1.0) * 3.9999) as usize] +=
                    weight / COUNT as f32;
            }
            shares
        };
        let surface = surface(to_eye, roughness);
        let drawn = shares(format!("return vec4f(sample_glossy({surface}, sobol_pair(1u, i)).direction, 1.0);"));
        let expected = shares(format!(
            "let way = sample_uniform(sobol_pair(2u, i)); return vec4f(way, 2.0 * PI * glossy_pdf({surface}, way));"
        ));
        assert!(
            drawn.iter().zip(expected).all(|(drawn, expected)| (drawn - expected).abs() < 0.03 * expected + 5e-4),
            "{drawn:?} against {expected:?}"
        );
    }
}

#[test]
fn a_smooth_metal_mirrors_a_lamp_a_rough_one_spreads_it_and_a_matte_floor_is_lit_by_it() {
    let (mut builder, glow) = (SceneBuilder::default(), vec3(3.0, 2.0, 1.0));
    builder.pbr = Some(PbrParameters { metalness: 1.0, ..PbrParameters::default() });
    builder.panel("floor", Vec3::ONE, Vec3::ZERO, Vec3::Z * 2.0, Vec3::X * 2.0);
    builder.pbr = Some(PbrParameters { roughness: 1.0, emission: glow, ..PbrParameters::default() });
    builder.panel("lamp", Vec3::ZERO, vec3(0.0, 0.5, -1.0), Vec3::X * 0.3, Vec3::Y * 0.3);
    let scene = staged(builder, [0.0, 2.0, 4.0], [0.0; 3], [0.0, -1.0, 0.0]);
    let mut engine =
        engine(scene, (96, 72), &["shading.model=cook-torrance", "light.radiance=0", "shading.material=0"], 32);
    let [image, beside] = [[0.0; 3], [0.9, 0.0, 0.0]].map(|point| pixel_of(&engine, point));
    for method in ["march.method=hiz", "march.method=raytraced"] {
        change(&mut engine, &[method, "shading.roughness=auto"], 32);
        let smooth = Layer::of(&mut engine, "final");
        assert!(smooth.at(image).abs_diff_eq(glow, 0.02) && smooth.at(beside).x < 1e-3, "{}", smooth.at(image));
        change(&mut engine, &["shading.roughness=0.7"], 32);
        let rough = Layer::of(&mut engine, "final");
        assert!(rough.at(image).x < 1.0 && rough.at(beside).x > 1e-3);
    }
    change(&mut engine, &["indirect.samples=8"], 1);
    assert!(engine.trace(image, 0).unwrap().indirect().abs_diff_eq(Layer::of(&mut engine, "indirect").at(image), 1e-4));
    change(&mut engine, &["shading.model=lambert"], 32);
    let matte = Layer::of(&mut engine, "final");
    assert!(
        matte.at(pixel_of(&engine, [0.0, 0.5, -1.0])).abs_diff_eq(glow, 0.01)
            && (0.02..0.2).contains(&matte.at(image).x)
    );
}

/// Rays of light from every direction, and a sun from every direction, each have their own k and so their own table.
#[test]
fn kulla_conty_makes_a_white_metal_reflect_all_light_and_a_coloured_one_less() {
    const COUNT: u32 = 1 << 14;
    let [plain, whole] = ["cook-torrance", "kulla-conty"].map(shiny);
    for (roughness, cosine, is_punctual) in
        [(1.0_f32, 0.9_f32, false), (0.6, 0.3, false), (0.8, 0.6, true), (0.5, 0.95, true)]
    {
        let body = format!(
            "let eye = vec3f(sqrt(1.0 - {cosine:?} * {cosine:?}), 0, {cosine:?});
             let metal = Material({roughness:?}, 1.0, 1.0, 0.0, 1.0, vec3f(), 0u);
             let surface = Surface(vec3f(1.0, 0.5, 0.0), vec3f(0, 0, 1), eye, metal, Principled());
             return vec4f(PI * surface_brdf(surface, sample_cosine(sobol_pair(1u, i)), {is_punctual}).specular, 0);"
        );
        let [before, after] = [&plain, &whole].map(|engine| {
            let samples = evaluate(engine.renderer().commands(), &body, COUNT);
            samples.iter().map(|sample| Vec3::from_slice(sample)).sum::<Vec3>() / COUNT as f32
        });
        assert!(before.x < 0.92 && (after.x - 1.0).abs() < 0.01, "{roughness}: {before} and {after}");
        assert!(after.y > before.y && after.y < 0.52, "{roughness}: {before} and {after}");
    }
}

#[test]
fn kulla_contys_tint_is_the_sum_of_the_bounces_between_the_mirrors() {
    const COUNT: u32 = 1 << 15;
    let body = "let metal = Material(1.0, 1.0, 1.0, 0.0, 1.0, vec3f(), 0u);
        let eye = sample_cosine(sobol_pair(2u, i >> 7u));
        let surface = Surface(vec3f(1.0, 0.5, 0.0), vec3f(0, 0, 1), eye, metal, Principled());
        return vec4f(PI * surface_brdf(surface, sample_cosine(sobol_pair(1u, i)), true).specular, 0);";
    let [plain, whole] = ["cook-torrance", "kulla-conty"].map(|model| {
        let samples = evaluate(shiny(model).renderer().commands(), body, COUNT);
        samples.iter().map(|sample| Vec3::from_slice(sample)).sum::<Vec3>() / COUNT as f32
    });
    let leaving = plain.x;
    let fresnel = 0.5_f32 + 0.5 / 21.0;
    let added = whole - plain;
    let series: f32 = (0..50).map(|more| fresnel.powi(2 + more) * (1.0 - leaving).powi(more) * leaving).sum();
    assert!((added.y / added.x / series - 1.0).abs() < 0.03, "{added} against {series}");
}

#[test]
fn the_balls_vanish_in_the_furnace_and_the_lobes_albedos_say_why() {
    let mut engine = engine(load("furnace").unwrap().0, (160, 90), &[], 1);
    let pixel = pixel_of(&engine, [2.0, 0.0, 0.44]);
    let dark = Layer::of(&mut engine, "final").at(pixel).x;
    // Head on and at a roughness of 1, the integral comes to 1 − ln 2.
    assert!((dark - (1.0 - 2_f32.ln())).abs() < 0.02, "{dark}");
    change(&mut engine, &["shading.multiple_scattering=true"], 1);
    assert!(Layer::of(&mut engine, "final").pixels().all(|(_, light)| light.x == 0.0 || (light.x - 1.0).abs() < 0.01));
    let albedos = sum_at(&engine, pixel).unwrap().albedos;
    assert!((albedos[Lobe::Specular as usize] - dark).abs() < 0.02, "{albedos:?}");
    assert!((albedos.iter().sum::<f32>() - 1.0).abs() < 0.02, "{albedos:?}");
}

#[test]
fn kulla_conty_brightens_a_rough_metal_under_every_kind_of_light() {
    let lamp = |kind| format!("lamps.list=[{{ kind = '{kind}', position = [0, 0, 4], direction = [0, 0, -1] }}]");
    for light in ["light.radiance=1".into(), lamp("point"), lamp("area")] {
        let metal =
            ["shading.model=cook-torrance", "shading.metalness=1", "shading.roughness=1", "light.radiance=0", &light];
        let mut engine = engine(load("ball").unwrap().0, (32, 32), &metal, 1);
        let before = Layer::of(&mut engine, "direct").sum();
        change(&mut engine, &["shading.multiple_scattering=true"], 1);
        let gain = Layer::of(&mut engine, "direct").sum() / before;
        assert!((1.8..4.5).contains(&gain), "{light}: {gain}");
    }
}

/// Burley's formulas, for `surface`, whose tangent is (0.6, 0.8, 0). Red only.
fn textbook_disney(to_eye: Vec3, to_light: Vec3, roughness: f32) -> [f32; 2] {
    let metalness = 0.4;
    let base = 0.8;
    let tint = 0.8 / 0.56;
    let (halfway, weight) = ((to_eye + to_light).normalize(), |cosine: f32| (1.0 - cosine).powi(5));
    let (difference, mix) = (halfway.dot(to_light), |a: f32, b: f32, share: f32| a + (b - a) * share);
    let both = |at_a_graze: f32| mix(1.0, at_a_graze, weight(to_eye.z)) * mix(1.0, at_a_graze, weight(to_light.z));
    let retro = roughness * difference * difference;
    let subsurface = 1.25 * (both(retro) * (1.0 / (to_eye.z + to_light.z) - 0.5) + 0.5);
    let sheen = 0.6 * mix(1.0, tint, 0.5) * weight(difference);
    let diffuse = (1.0 - metalness) * (base / PI * mix(both(0.5 + 2.0 * retro), subsurface, 0.3) + sheen);

    let aspect = (1.0 - 0.9 * 0.8_f32).sqrt();
    let [along, across] = [roughness.powi(2) / aspect, roughness.powi(2) * aspect];
    let parts = |way: Vec3| [way.dot(vec3(0.6, 0.8, 0.0)), way.dot(vec3(-0.8, 0.6, 0.0))];
    let visibility = |alphas: [f32; 2]| {
        let one =
            |way: Vec3| 1.0 / (way.z + vec3(parts(way)[0] * alphas[0], parts(way)[1] * alphas[1], way.z).length());
        one(to_eye) * one(to_light)
    };
    let spread = vec3(parts(halfway)[0] / along, parts(halfway)[1] / across, halfway.z).length_squared();
    let fresnel = mix(mix(0.08 * 0.7 * mix(1.0, tint, 0.5), base, metalness), 1.0, weight(difference));
    let specular = fresnel * visibility([along, across]) / (PI * along * across * spread * spread);
    let squared = mix(0.1, 0.001, 0.1).powi(2);
    let tail = (squared - 1.0) / (PI * squared.ln() * (1.0 + (squared - 1.0) * halfway.z.powi(2)));
    [diffuse, specular + 0.25 * 0.5 * tail * mix(0.04, 1.0, weight(difference)) * visibility([0.25; 2])]
}

#[test]
fn disneys_brdf_follows_burleys_formulas() {
    for [to_eye, to_light, lobes] in red_lobes("disney") {
        let expected = glam::Vec2::from(textbook_disney(to_eye, to_light, 0.45)).extend(0.0);
        assert!((lobes - expected).abs().cmple(2e-3 * expected).all(), "{lobes} against {expected}");
    }
}
