use glam::{Vec2, Vec3};
use wgpu::{TextureFormat, TextureUsages, TextureViewDimension};

use super::*;
use crate::settings::Size;
use crate::testing::gpu;

fn library(modules: &[(&str, &'static str)]) -> Library {
    Library::new(modules.iter().map(|&(path, text)| (path.into(), text.into())))
}

const CALLS_A: &str = "import package::parts::a; @compute @workgroup_size(1) fn main() { a(); }";

#[test]
fn a_shader_gets_what_it_uses_however_that_is_indented_and_nothing_else() {
    let parts = "  fn a() {\nb[0] = 1.0;\n}\n    var<storage, read_write> b: array<f32>; fn unused() {}";
    let linked = library(&[("pass", CALLS_A), ("parts", parts)]).link("pass", "").unwrap();
    let module = linked.validate().unwrap().module;
    assert_eq!((module.functions.len(), module.global_variables.len()), (1, 1));
}

#[test]
fn a_missing_import_and_two_declarations_of_one_name_are_refused() {
    let refusal = |parts| {
        let linked = library(&[("pass", CALLS_A), ("parts", parts), ("other", "fn b() { a(); } fn a() {}")]);
        linked.link("pass", "").and_then(|linked| linked.validate()).err().unwrap().to_string()
    };
    assert!(refusal("fn a() { b(); }").contains("`b`"));
    assert!(refusal("fn a() {} fn a() {}").contains("duplicate"));
    assert!(refusal("import package::other::b; fn a() { b(); }").contains("duplicate"));
}

gpu_struct! {
    #[derive(Debug, PartialEq)]
    struct Inner {
        first: f32,
        pairs: [Vec2; 2],
    }

    #[derive(Debug, PartialEq)]
    struct OuterRecord as Outer {
        count: u32,
        point: Vec3,
        inner: Inner,
    }
}

fn run(source: &'static str, variant: &str, entry: &'static str, threads: [u32; 3], commands: &mut Commands) {
    let linked = library(&[("pass", source)]).link("pass", variant).unwrap();
    commands.dispatch(&Shader::new(&commands.gpu.device, linked).unwrap().kernel(entry, &[]), threads, &[]);
}

#[test]
fn a_struct_that_is_declared_in_rust_comes_back_from_a_shader_field_for_field() {
    let source = "import package::variant::{Inner, Outer}; var<storage, read_write> out: Outer;
        @compute @workgroup_size(1) fn main() { out = Outer(1u, vec3f(2, 3, 4), Inner(5, array(vec2f(6, 7), vec2f(8, 9)))); }";
    let gpu = gpu();
    let mut commands = Commands::new(&gpu, Vec::new());
    commands.output_buffer("out", <OuterRecord as encase::ShaderSize>::SHADER_SIZE.get());
    run(source, &Declarations::default().structure::<OuterRecord>().to_string(), "main", [1; 3], &mut commands);
    let out = commands.buffer("out");
    let inner = Inner { first: 5.0, pairs: [[6.0, 7.0].into(), [8.0, 9.0].into()] };
    let expected = OuterRecord { count: 1, point: [2.0, 3.0, 4.0].into(), inner };
    assert_eq!(Readback::of_buffers(commands, &[&out], decode::<OuterRecord>).wait(&gpu).unwrap(), expected);
}

#[test]
fn a_volume_is_written_and_read_and_optional_resources_of_every_kind_read_as_zeros() {
    let source = "var volume_out: texture_storage_3d<r32float, write>; var volume: texture_3d<f32>;
        var<storage, read_write> out: vec2f;
        @optional var cube: texture_cube<f32>; @optional var layers: texture_2d_array<u32>;
        @optional var voxels: texture_3d<f32>; @optional var smooth_sampler: sampler;
        @optional var<storage, read> list: array<vec4f>; @optional var<uniform> one: vec4f;
        @compute @workgroup_size(2, 2, 2) fn fill(@builtin(global_invocation_id) id: vec3u) {
            textureStore(volume_out, id, vec4f(f32(100u * id.x + 10u * id.y + id.z)));
        }
        @compute @workgroup_size(1) fn fetch() {
            let zeros = textureSampleLevel(cube, smooth_sampler, vec3f(1), 0.0) + vec4f(textureLoad(layers, vec2i(), 0, 0))
                + textureLoad(voxels, vec3i(), 0) + list[0] + one;
            out = vec2f(textureLoad(volume, vec3i(3, 1, 5), 0).r, 1.0 + dot(zeros, zeros));
        }";
    let gpu = gpu();
    let shape = TextureShape { dimension: TextureViewDimension::D3, layers: 6, ..Size::new(4, 2).into() };
    let volume = gpu.texture("volume", shape, TextureFormat::R32Float, TextureUsages::STORAGE_BINDING);
    let mut commands = Commands::new(&gpu, vec![("volume_out", (&volume).into()), ("volume", volume.into())]);
    commands.output_buffer("out", 8);
    run(source, "", "fill", [4, 2, 6], &mut commands);
    run(source, "", "fetch", [1; 3], &mut commands);
    let out = commands.buffer("out");
    assert_eq!(Readback::of_buffers(commands, &[&out], decode::<Vec2>).wait(&gpu).unwrap(), Vec2::new(315.0, 1.0));
}
