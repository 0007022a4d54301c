//! Which objects are drawn and traced, and how far the camera sees among them.

use std::ops::{Deref, Range};

use wgpu::TextureFormat;

use super::pass::{Input, Pass, Work};
use super::scene::mesh::GpuMesh;
use crate::gpu::{Commands, RasterPass, RasterState, Resource};
use crate::render::inputs::FrameInputs;
use crate::scene::{Camera, Role};
use crate::settings::{Group, Size};

pub static HIDDEN_OBJECTS: Pass =
    Pass::new("objects", Work::Untimed(upload_hidden), &[Input::Settings(Group::Objects)]);

/// A mesh without its hidden objects.
pub struct ShownMesh<'a> {
    mesh: &'a GpuMesh,
    indices: Vec<Range<u32>>,
}

impl Deref for ShownMesh<'_> {
    type Target = GpuMesh;

    fn deref(&self) -> &GpuMesh {
        self.mesh
    }
}

impl ShownMesh<'_> {
    pub fn draw(&self, pass: &mut RasterPass, state: RasterState, two_sided: bool, own: &[(&str, Resource)]) {
        self.set(pass, state, two_sided, own);
        self.draw_instance(pass, 0);
    }

    /// Once it has been set.
    pub fn draw_instance(&self, pass: &mut RasterPass, instance: u32) {
        self.indices.iter().for_each(|indices| pass.draw_indexed(indices.clone(), instance));
    }
}

impl FrameInputs {
    pub(in crate::render) fn shown_meshes(&self, with_dome: bool) -> Vec<ShownMesh<'_>> {
        let (scene, hidden) = (&self.scene.data, self.scene.data.hidden(&self.settings));
        let shown = scene.meshes_and_materials().zip(&self.scene.meshes).map(|((data, _), mesh)| {
            let (mut indices, mut end) = (Vec::<Range<u32>>::new(), 0);
            for (object, triangles) in data.objects() {
                let start = end;
                end += 3 * triangles.len() as u32;
                match indices.last_mut() {
                    _ if hidden[object] || (!with_dome && scene.objects[object].role == Role::Dome) => {}
                    Some(last) if last.end == start => last.end = end,
                    _ => indices.push(start..end),
                }
            }
            ShownMesh { mesh, indices }
        });
        shown.filter(|mesh| !mesh.indices.is_empty()).collect()
    }

    /// How far away what the camera sees is, if it sees anything.
    pub fn viewing_distance(&self) -> Option<f64> {
        let question = (Camera::of(&self.settings), self.settings.objects_ground, self.settings.objects_hidden.clone());
        let mut last = self.scene.viewing_distance.lock();
        last.take_if(|(asked, _)| *asked != question);
        last.get_or_insert_with(|| (question, self.scene.data.viewing_distance(&self.settings))).1
    }

    /// The size of what is in sight, which automatic lengths follow: the scene's own, unless that is far larger.
    pub fn size_in_sight(&self) -> f64 {
        let size = self.scene.data.size();
        self.viewing_distance().filter(|distance| size > 5.0 * distance).map_or(size, |distance| 2.0 * distance)
    }
}

/// Tells the ray tracer which objects are hidden, with a texel for each.
fn upload_hidden(commands: &mut Commands, inputs: &FrameInputs) {
    const WIDTH: u32 = 256;
    let mut texels: Vec<u8> = inputs.scene.data.hidden(&inputs.settings).into_iter().map(u8::from).collect();
    if texels.contains(&1) {
        let size = Size::new(WIDTH, texels.len() as u32 / WIDTH + 1);
        texels.resize(size.area() as usize, 0);
        commands.output(
            "hidden_objects",
            commands.gpu.filled_texture("hidden objects", size, TextureFormat::R8Uint, &texels),
        );
    }
}
