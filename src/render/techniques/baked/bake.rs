//! A bake: its storage, and the rays that fill it.

use std::sync::Arc;

use glam::IVec3;

use crate::gpu::{Attachments, RasterPass, RasterState, Resources};
use crate::render::assets::Asset;
use crate::render::core::batch::RayBatch;
use crate::render::lights::environment::map::Environment;
use crate::render::precomputation::bind_step;
use crate::render::prelude::*;
use crate::render::scene::GpuScene;
use crate::scene::{Chart, charts};
use crate::settings::Spec;

const MODULE: &str = "techniques/baked/bake_pass";

gpu_struct! {
    pub struct LightmapTexel {
        indirect: Vec3,
        /// The share of its rays that did not meet the back of something.
        validity: f32,
        direct: Vec3,
        /// The mean square of the rays' brightness, which tells how noisy their mean is.
        mean_square: f32,
    }

    pub struct LightProbe {
        /// The probe's light, in spherical harmonics.
        light: [Vec3; 9],
        validity: f32,
    }
}

#[derive(Clone)]
pub struct Bake {
    pub scene: Arc<GpuScene>,
    /// The settings that the bake was made under.
    pub settings: Settings,
    /// The checksum of the map that lit it, which changes without any setting when its file is saved again.
    environment: Option<u32>,
    pub side: u32,
    charts: Vec<Chart>,
    pub(super) first_probe: Vec3,
    pub(super) probe_spacing: Vec3,
    pub probe_counts: IVec3,
    resources: Resources,
}

impl Asset for Bake {
    fn is_chosen(&self, settings: &Settings) -> bool {
        settings.is_baked()
    }

    fn resources(&self) -> &[(&'static str, Resource)] {
        &self.resources
    }
}

impl Bake {
    /// Laid out, and still dark. The probes stand in the middles of a grid of cells over the subject's bounds.
    pub fn new(gpu: &Gpu, inputs: &FrameInputs) -> Self {
        let FrameInputs { scene, settings, .. } = inputs;
        let (extent, side) = (scene.data.subject, settings.baked_resolution.next_power_of_two());
        let span = (extent.max - extent.min).max(Vec3::splat(0.02 * extent.diagonal()));
        let probe_counts =
            (span / span.max_element() * settings.baked_probes as f32).round().as_ivec3().max(IVec3::splat(2));
        let probe_spacing = span / probe_counts.as_vec3();
        let sizes = [
            ("lightmap", LightmapTexel::SHADER_SIZE.get() * u64::from(side * side)),
            ("light_probes", LightProbe::SHADER_SIZE.get() * probe_counts.element_product() as u64),
        ];
        Self {
            scene: scene.clone(),
            settings: settings.clone(),
            environment: inputs.asset::<Environment>().map(|map| map.checksum),
            side,
            charts: charts(&scene.data, side, settings.movable_material),
            first_probe: extent.centre() - span / 2.0 + probe_spacing / 2.0,
            probe_spacing,
            probe_counts,
            resources: sizes.map(|(name, size)| (name, gpu.storage(name, size).into())).into(),
        }
    }

    pub fn has_lightmap(&self) -> bool {
        !self.charts.is_empty()
    }

    pub(super) fn probe_count(&self) -> u32 {
        self.probe_counts.element_product() as u32
    }

    /// What has changed since, of all that it depends on.
    pub fn stale_by<'a>(&'a self, now: &'a FrameInputs) -> impl Iterator<Item = &'static Spec> + 'a {
        use Key::*;
        #[rustfmt::skip]
        const KEYS: &[Key] = &[
            PassesShadow, ShadowTwoSided, ShadowDome, IndirectBounces, ShadingModel, ShadingMaterial, ShadingMetalness,
            ShadingGlow, EnvironmentMap, EnvironmentStrength, EnvironmentRotation, BakedResolution, BakedProbes,
            BakedRays, MovableMaterial, LampsStrength, LampsList,
        ];
        let is_read = |spec: &&Spec| KEYS.contains(&spec.key) || spec.key.is_in_any(&[Group::Light, Group::Objects]);
        let changed = self.settings.differences(&now.settings).filter(is_read);
        let has_other_map = self.environment != now.asset::<Environment>().map(|map| map.checksum);
        changed.chain(has_other_map.then(|| Key::EnvironmentMap.spec()))
    }

    /// Each chart's square of the lightmap reaches the vertex shader as the instance's number.
    pub(super) fn draw_charts(&self, pass: &mut RasterPass, state: RasterState, shows_backs: bool) {
        for charts in self.charts.chunk_by(|a, b| a.mesh == b.mesh) {
            let mesh = &self.scene.meshes[charts[0].mesh];
            mesh.set(pass, state, shows_backs || mesh.two_sided, &[]);
            for Chart { triangles, corner: [x, y], side, .. } in charts {
                let tile = x | y << 10 | side << 20;
                pass.draw_indexed(3 * triangles.start..3 * triangles.end, tile);
            }
        }
    }

    /// Finds the point and the normal that each texel of the lightmap stands for.
    pub fn unfold(&self, commands: &mut Commands) -> Resources {
        let (names, size) = (["texel_positions", "texel_normals"], Size::new(self.side, self.side));
        let colours = names
            .map(|name| commands.gpu.texture(name, size, TextureFormat::Rgba32Float, TextureUsages::RENDER_ATTACHMENT));
        let mut pass = RasterPass::begin(commands, Attachments { colours: &colours, ..Default::default() });
        self.draw_charts(
            &mut pass,
            RasterState { module: MODULE, fragment: Some("chart"), ..Default::default() },
            true,
        );
        names.into_iter().zip(colours.map(Resource::from)).collect()
    }

    pub fn cast_from_texels(&self, commands: &mut Commands, unfolded: &Resources, batch: &RayBatch) {
        batch.dispatch(
            commands,
            &commands.gpu.kernel(MODULE, "bake_lightmap", &[("STATIC_ONLY", 1)]),
            self.side,
            unfolded,
        );
    }

    /// A copy with the noise taken out of its lightmap, in which each texel has so many rays. The probes are shared.
    pub fn filtered(&self, commands: &mut Commands, unfolded: &Resources, rays: u32) -> Self {
        let gpu = commands.gpu;
        let lightmap = gpu.storage("lightmap", LightmapTexel::SHADER_SIZE.get() * u64::from(self.side * self.side));
        let own = [("filtered_lightmap", (&lightmap).into()), bind_step(gpu, rays.max(1))];
        let kernel = gpu.kernel("techniques/baked/filter_pass", "main", &[]);
        commands.dispatch(&kernel, [self.side, self.side], &[&unfolded[..], &own].concat());
        let others = self.resources.iter().filter(|(name, _)| *name != "lightmap").cloned();
        Self { resources: others.chain([("lightmap", lightmap.into())]).collect(), ..self.clone() }
    }

    pub fn cast_from_probes(&self, commands: &mut Commands, ray: u32) {
        let kernel = commands.gpu.kernel(MODULE, "bake_probes", &[("STATIC_ONLY", 1)]);
        let batch = RayBatch { ray_number: ray, rays_so_far: ray, first_row: 0, end_row: 1 };
        batch.dispatch(commands, &kernel, self.probe_count(), &[]);
    }
}
