//! A trace as JSON, and as CSV with a row a step.

use anyhow::Result;
use glam::Vec3;
use serde::Serialize;

use super::{Finding, Outcome, Pixel, PixelTrace, Purpose, Ray, SectionPoint, Surface, Verdict};

#[derive(Serialize)]
struct Report<'a, More> {
    pixel: Pixel,
    frame: u32,
    surface: &'a Option<Surface>,
    direct: Vec3,
    indirect: Vec3,
    rays: Vec<RayReport<'a>>,
    shadow: &'a Option<super::ShadowTest>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sphere_trace: &'a Option<super::SphereTrace>,
    #[serde(flatten)]
    more: More,
}

#[derive(Serialize)]
struct RayReport<'a> {
    #[serde(flatten)]
    ray: &'a Ray,
    #[serde(skip_serializing_if = "Option::is_none")]
    section: Option<&'a [SectionPoint]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expected: Option<Option<Vec3>>,
}

#[rustfmt::skip]
const COLUMNS: [&str; 22] = [
    "ray", "direction_x", "direction_y", "direction_z", "pdf", "outcome", "verdict", "true_object",
    "contribution_r", "contribution_g", "contribution_b",
    "step", "x", "y", "level", "distance", "ray_depth", "scene_depth", "slab_front", "slab_back", "finding", "purpose",
];

type RayColumns = (u32, [f32; 3], Option<f32>, Outcome, Option<Verdict>, Option<String>, [f32; 3]);
type StepColumns = (usize, [i32; 2], u32, f32, f32, [Option<f32>; 3], Finding, Purpose);

impl PixelTrace {
    /// `frame` is that of the first ray. The fields of `more` are added.
    pub fn to_json(&self, frame: u32, with_sections: bool, more: impl Serialize) -> Result<String> {
        let direct = self.direct();
        let Self { pixel, surface, rays, shadow, sphere_trace, .. } = self;
        Ok(serde_json::to_string(&Report {
            pixel: *pixel,
            frame,
            surface,
            direct,
            indirect: self.indirect(),
            rays: rays
                .iter()
                .map(|ray| RayReport {
                    ray,
                    section: with_sections.then_some(&ray.section.points),
                    expected: ray.is_custom.then_some(ray.expected),
                })
                .collect(),
            shadow,
            sphere_trace,
            more,
        })?)
    }

    /// A row for each pixel under each ray.
    pub fn sections_to_csv(&self) -> Result<String> {
        let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
        table.write_record(["ray", "x", "y", "ray_depth", "scene_depth"])?;
        for ray in &self.rays {
            ray.section.points.iter().try_for_each(|point| table.serialize((ray.number, point)))?;
        }
        Ok(String::from_utf8(table.into_inner()?)?)
    }

    pub fn to_csv(&self) -> Result<String> {
        let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
        table.write_record(COLUMNS)?;
        for ray in &self.rays {
            let object = ray.true_hit().map(|hit| as_text(&hit.object));
            let (direction, contribution) = (ray.direction.into(), ray.contribution.into());
            let of_ray: RayColumns = (ray.number, direction, ray.pdf, ray.outcome, ray.verdict, object, contribution);
            for (index, step) in ray.steps.iter().enumerate() {
                let depths = [step.scene_depth, step.slab.map(|slab| slab.front), step.slab.and_then(|slab| slab.back)];
                let of_step: StepColumns = (
                    index,
                    step.pixel.into(),
                    step.level,
                    step.distance,
                    step.ray_depth,
                    depths,
                    step.finding,
                    step.purpose,
                );
                table.serialize((&of_ray, of_step))?;
            }
        }
        Ok(String::from_utf8(table.into_inner()?)?)
    }
}

/// A spreadsheet would run a name that starts like a formula.
pub fn as_text(name: &str) -> String {
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']) || name.starts_with(['\t', '\r']);
    if is_formula { format!("'{name}") } else { name.into() }
}
