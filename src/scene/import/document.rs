//! The file's container and JSON.

use anyhow::{Context, Result, anyhow, bail, ensure};
use gltf::json;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Map, Value};

use super::limits;

/// Extensions that are read, or that change nothing in a still, matte picture.
const UNDERSTOOD: &[&str] = &[
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_hoverability",
    "KHR_node_selectability",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "KHR_xmp_json_ld",
];

/// The `gltf` crate's types, except where they refuse valid files or round to 32 bits.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Document {
    pub accessors: Vec<json::Accessor>,
    animations: Vec<IgnoredAny>,
    pub buffers: Vec<json::Buffer>,
    pub buffer_views: Vec<json::buffer::View>,
    pub cameras: Vec<json::Camera>,
    pub extensions: json::extensions::root::Root,
    extensions_used: Vec<String>,
    pub images: Vec<json::Image>,
    pub materials: Vec<json::Material>,
    pub meshes: Vec<json::Mesh>,
    pub nodes: Vec<Node>,
    pub samplers: Vec<json::texture::Sampler>,
    scene: Option<usize>,
    pub scenes: Vec<Scene>,
    pub skins: Vec<json::Skin>,
    pub textures: Vec<json::Texture>,
    #[serde(skip)]
    pub is_from_blender: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Scene {
    pub name: Option<String>,
    pub nodes: Vec<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Node {
    pub name: Option<String>,
    pub children: Vec<usize>,
    pub matrix: Option<Box<[f64; 16]>>,
    pub translation: Option<[f64; 3]>,
    pub rotation: Option<[f64; 4]>,
    pub scale: Option<[f64; 3]>,
    pub mesh: Option<usize>,
    pub skin: Option<usize>,
    pub weights: Option<Vec<f32>>,
    pub camera: Option<usize>,
    pub extensions: Map<String, Value>,
}

impl Document {
    /// The JSON, and the binary chunk if the file is a GLB.
    pub fn parse(bytes: &[u8]) -> Result<(Self, Option<&[u8]>)> {
        ensure!(!bytes.is_empty(), tr!("the file is empty"));
        ensure!(
            !bytes.starts_with(b"version https://git-lfs"),
            tr!("this is a Git LFS pointer, not the model itself; `git lfs pull` fetches the model")
        );
        let (text, binary_chunk) = if bytes.starts_with(b"glTF") { split_glb(bytes)? } else { (bytes, None) };
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        let values = text.iter().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count();
        ensure!(
            values <= limits::JSON_VALUES,
            tr!("its JSON has more than the limit of %{most} values", most = limits::JSON_VALUES)
        );

        // Some exporters pad the JSON with zeros where the format asks for spaces.
        let text = String::from_utf8_lossy(text);
        let mut tree: Value = serde_json::from_str(text.trim_end_matches('\0'))
            .map_err(|error| anyhow!(tr!("it is neither a GLB nor glTF's JSON in UTF-8 (%{error})", error)))?;
        check_header(&tree)?;
        tidy(&mut tree);
        let is_from_blender = tree["asset"]["generator"].as_str().is_some_and(|name| name.contains("Blender"));
        Ok((Self { is_from_blender, ..serde_path_to_error::deserialize(tree)? }, binary_chunk))
    }

    /// The scene's index, or None if the file has no scenes.
    pub fn choose_scene(&self, choice: Option<u32>) -> Result<Option<usize>> {
        let index = choice.map(|index| index as usize).or(self.scene.filter(|_| !self.scenes.is_empty()));
        if let Some(index) = index {
            item(&self.scenes, "scene", index)?;
        }
        Ok(index.or((!self.scenes.is_empty()).then_some(0)))
    }

    /// The file's unread extensions, apart from those of materials, which get a note where they are used.
    pub fn ignored_extensions(&self) -> impl Iterator<Item = &String> {
        let is_ignored = |name: &&String| !UNDERSTOOD.contains(&name.as_str()) || *name == "KHR_materials_variants";
        self.extensions_used.iter().filter(is_ignored)
    }

    pub fn simplifications(&self) -> impl Iterator<Item = &'static str> {
        let notes = [
            (!self.animations.is_empty(), "Animation is left out: the model stands in the pose that the file stores."),
            (self.scenes.is_empty() && !self.nodes.is_empty(), "The file names no scene, so all its nodes are drawn."),
        ];
        notes.into_iter().filter_map(|(applies, note)| applies.then_some(note))
    }
}

fn split_glb(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let (version, length) = word(4).zip(word(8)).with_context(|| tr!("the file is cut short within its header"))?;
    ensure!(version == 2, tr!("it is glTF version %{version}; only 2.0 is read", version));
    ensure!(
        length <= bytes.len(),
        tr!("the file is cut short: it has %{count} of its %{length} bytes", count = bytes.len(), length)
    );

    let mut json = None;
    let mut binary = None;
    let mut at = 12;
    while at + 8 <= length {
        let end = word(at).and_then(|size| size.checked_add(at + 8));
        let body = end.and_then(|end| bytes.get(at + 8..end));
        let body = body.with_context(|| tr!("the chunk at byte %{at} runs past the end of the file", at))?;
        match &bytes[at + 4..at + 8] {
            b"JSON" => json = json.or(Some(body)),
            b"BIN\0" => binary = binary.or(Some(body)),
            _ => {}
        }
        at += 8 + body.len();
    }
    Ok((json.with_context(|| tr!("the GLB has no JSON chunk"))?, binary))
}

fn check_header(tree: &Value) -> Result<()> {
    let version =
        tree.pointer("/asset/version").with_context(|| tr!("it is JSON but not glTF: it has no `asset.version`"))?;
    let version = version.as_str().map_or_else(|| version.to_string(), str::to_owned);
    ensure!(
        version.split('.').next() == Some("2"),
        tr!("it is glTF version %{version}; only 2.0 is read", version = format!("{version:.20}"))
    );
    let required = tree["extensionsRequired"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let unknown: Vec<_> = required.filter(|name| !UNDERSTOOD.contains(name)).take(8).collect();
    if !unknown.is_empty() {
        bail!(tr!(
            "it requires the extension %{names}, which Bounce Lab does not support",
            names = unknown.join(tr!(" and ").as_str())
        ));
    }
    Ok(())
}

/// Takes out what the schema's types would trip over: nulls, free-form extras, and 3.0 for 3.
fn tidy(value: &mut Value) {
    match value {
        Value::Object(members) => {
            members.retain(|key, member| key != "extras" && !member.is_null());
            members.values_mut().for_each(tidy);
        }
        Value::Array(items) => items.iter_mut().for_each(tidy),
        Value::Number(number) => {
            if let Some(whole) = number.as_f64().filter(|float| float.fract() == 0.0 && (0.0..1e15).contains(float)) {
                *number = (whole as u64).into();
            }
        }
        _ => {}
    }
}

/// Follows an index, such as a primitive's to an accessor.
pub fn item<'a, T>(items: &'a [T], kind: &str, index: usize) -> Result<&'a T> {
    items.get(index).with_context(|| {
        tr!("%{kind} %{index} does not exist (the file has %{count})", kind = tr!(kind), index, count = items.len())
    })
}

pub fn extension<T: DeserializeOwned>(extensions: Option<&Map<String, Value>>, name: &str) -> Result<Option<T>> {
    let value = extensions.and_then(|extensions| extensions.get(name));
    value.map(serde_path_to_error::deserialize).transpose().with_context(|| name.to_owned())
}

/// The name that the file gives, or else one such as "Camera 2".
pub fn name(given: &Option<String>, kind: &str, index: usize) -> String {
    match given.as_deref().map(str::trim) {
        None | Some("") => format!("{} {index}", tr!(kind)),
        Some(name) => format!("{name:.60}"),
    }
}

pub fn valid<T>(checked: json::validation::Checked<T>) -> Option<T> {
    match checked {
        json::validation::Checked::Valid(value) => Some(value),
        json::validation::Checked::Invalid => None,
    }
}

/// A size or offset. One too large to be real stays too large, and fails its range check.
pub fn amount(size: impl Into<Option<json::validation::USize64>>) -> usize {
    size.into().map_or(0, |size| size.0.try_into().unwrap_or(usize::MAX))
}
