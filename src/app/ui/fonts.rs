//! The fonts that are built in, and the one for Chinese, which is loaded when it is first needed.

use std::sync::Arc;

use egui::epaint::text::{FallbackRequest, FontInsert, VariationCoords};
use egui::{FontData, FontFamily, FontId, FontTweak};

use crate::platform::fonts;

pub const LICENCES: &str = include_str!("../../../assets/font-licences.txt");

pub fn maths(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("maths".into()))
}

/// Those of KaTeX's fonts that formulas are set in, each a family of its own.
pub const FORMULA_FACES: [&str; 9] = [
    "Main-Regular",
    "Main-Bold",
    "Math-Italic",
    "Math-BoldItalic",
    "AMS-Regular",
    "Size1-Regular",
    "Size2-Regular",
    "Size3-Regular",
    "Size4-Regular",
];

pub fn install(context: &egui::Context) {
    context.set_fonts(definitions());
    context.add_glyph_rasterizer(super::quotes::rasterizer());
    provide_chinese(context);
}

/// egui asks about each letter only once, so the provider is set anew when a browser has fetched the font.
fn provide_chinese(context: &egui::Context) {
    let window = context.clone();
    context.set_font_providers(vec![Arc::new(move |request: &FallbackRequest| {
        request.cluster.chars().next().filter(|&letter| is_cjk(letter))?;
        let window = window.clone();
        let font = fonts::chinese(move || {
            provide_chinese(&window);
            window.request_repaint();
        })?;
        Some(FontInsert::new("Droid Sans Fallback", FontData::from_static(font), Vec::new()))
    })]);
}

fn is_cjk(letter: char) -> bool {
    matches!(letter, '\u{2e80}'..='\u{d7ff}' | '\u{f900}'..='\u{faff}' | '\u{fe30}'..='\u{fe4f}' | '\u{ff00}'..='\u{ffef}')
}

/// Inter for words, and KaTeX's italic for symbols, because an upright π reads as another letter.
fn definitions() -> egui::FontDefinitions {
    let inter = |weight| {
        let tweak = FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..Default::default() };
        FontData::from_static(damascene_fonts_inter::INTER_VARIABLE).tweak(tweak)
    };
    let mut fonts = egui::FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    let katex = |name: &str| {
        FontData::from_owned(
            ratex_katex_fonts::ttf_bytes(&format!("KaTeX_{name}.ttf")).expect("the crate ships this font").into_owned(),
        )
    };
    let faces = [
        ("Inter", inter(400.0), FontFamily::Proportional),
        ("Inter Semibold", inter(600.0), FontFamily::Name("strong".into())),
        ("KaTeX Math", katex("Math-BoldItalic"), FontFamily::Name("maths".into())),
    ];
    for (name, data, family) in
        faces.into_iter().chain(FORMULA_FACES.map(|name| (name, katex(name), FontFamily::Name(name.into()))))
    {
        fonts.font_data.insert(name.into(), Arc::new(data));
        fonts.families.insert(family, [name.to_owned()].into_iter().chain(fallbacks.clone()).collect());
    }
    fonts
}
