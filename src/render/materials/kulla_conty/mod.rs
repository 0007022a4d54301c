//! Multiple scattering between microfacets (Kulla and Conty 2017), which gives a rough metal back the light that
//! Cook-Torrance loses. `shading.multiple_scattering` turns it on. It costs two lookups in a small table.

use crate::render::prelude::*;
use crate::render::self_test::{SHINY, WHITE_SKY, stage};
use crate::settings::Model;

const TABLE_SIDE: u32 = 32;

pub const TECHNIQUE: Technique = Technique {
    views: &[View {
        name: "kulla-conty",
        label: "Kulla-Conty",
        source: "materials::kulla_conty::lobe::albedo_chart",
        covers: None,
        applies: Settings::has_multiple_scattering,
        extent: Extent::Chart(&["E, for rays", "mean of E, for rays", "E, for the sun", "mean of E, for the sun"]),
        encoding: crate::render::view::encoding::Encoding::Ramp,
        space: "n·v across, roughness down",
        help: "E is the share of the light that a white specular lobe reflects. Kulla and Conty's second lobe gives back the rest.",
        ..View::MATERIAL
    }],
    declare: |declarations| _ = declarations.constant("ALBEDO_TABLE_SIDE", TABLE_SIDE),
    warm_up: |settings| {
        vec![Settings { shading_model: Model::CookTorrance, shading_multiple_scattering: true, ..settings.clone() }]
    },
    cases: &[Case::new("Kulla-Conty", "environment", Expected::Formula(|_| Vec3::ONE), 0.02)
        .with(&[WHITE_SKY, SHINY, (Key::ShadingMetalness, "1"), (Key::ShadingMultipleScattering, "true")])
        .on(stage::white_scene)],
    ..Technique::EMPTY
};

pub static TABLE: Pass =
    Pass::new("kulla-conty", Work::Timed(tabulate), &[]).when(|inputs| inputs.settings.has_multiple_scattering());

fn tabulate(commands: &mut Commands, _: &FrameInputs) {
    let (gpu, size) = (commands.gpu, Size::new(TABLE_SIDE, TABLE_SIDE));
    let kernel = |entry| gpu.kernel("materials/kulla_conty/table_pass", entry, &[]);
    let unaveraged = commands.fill(&kernel("integrate_lobe"), size, "table_out", &[]);
    let table = commands.fill(&kernel("average_rows"), size, "table_out", &[("unaveraged", unaveraged.into())]);
    commands.output("albedo_table", table);
}
