//! Fonts, colours and spacing. One colour means one thing in every panel.

use std::sync::Arc;

use egui::epaint::text::VariationCoords;
use egui::{Color32, FontData, FontFamily, FontId, FontTweak, Stroke, TextStyle, vec2};

use crate::trace::palette::{self, Rgb};
use crate::trace::{Outcome, Ray, Verdict};

pub const PANEL: Color32 = Color32::from_rgb(27, 30, 36);
pub const WELL: Color32 = Color32::from_rgb(14, 16, 20);
pub const LINE: Color32 = Color32::from_rgb(50, 55, 65);
pub const TEXT: Color32 = Color32::from_rgb(222, 226, 233);
pub const MUTED: Color32 = Color32::from_rgb(150, 158, 172);
pub const CHOSEN: Color32 = Color32::from_rgb(48, 78, 128);

// From Okabe and Ito's palette, which colour-blind viewers can tell apart.
pub const RAY: Color32 = Color32::from_rgb(240, 228, 66);
pub const SURFACE: Color32 = Color32::from_rgb(86, 180, 233);
pub const GREEN: Color32 = rgb(palette::GREEN);
pub const ORANGE: Color32 = rgb(palette::ORANGE);
pub const VERMILION: Color32 = rgb(palette::VERMILION);

pub const fn rgb([r, g, b]: Rgb) -> Color32 {
    Color32::from_rgb(r, g, b)
}

/// A marker's shape, so that colour is never the only sign.
#[derive(Clone, Copy)]
pub enum Glyph {
    Disc,
    Ring,
    Diamond,
    Triangle,
    Wedge,
    Square,
    Cross,
    Star,
}

/// Where a ray really lands.
pub const TRUE_HIT: (Glyph, Color32) = (Glyph::Star, Color32::WHITE);

pub fn mark_of(outcome: Outcome) -> (Glyph, Color32) {
    let glyph = match outcome {
        Outcome::Hit => Glyph::Disc,
        Outcome::BackFace => Glyph::Diamond,
        Outcome::LeftScreen | Outcome::NearPlane => Glyph::Triangle,
        Outcome::OutOfSteps => Glyph::Square,
        Outcome::Escaped => Glyph::Ring,
    };
    (glyph, rgb(outcome.colour()))
}

pub fn mark_of_verdict(verdict: Verdict) -> (Glyph, Color32) {
    let glyph = match verdict {
        Verdict::RightHit => Glyph::Disc,
        Verdict::RightMiss => Glyph::Ring,
        Verdict::FalseHit => Glyph::Cross,
        Verdict::OffScreen => Glyph::Triangle,
        Verdict::Hidden => Glyph::Diamond,
        Verdict::GaveUp => Glyph::Square,
        Verdict::SteppedOver => Glyph::Wedge,
    };
    (glyph, rgb(verdict.colour()))
}

/// A ray's verdict where it has one, and otherwise its outcome.
pub fn mark_of_ray(ray: &Ray) -> (Glyph, Color32) {
    ray.verdict.map_or(mark_of(ray.outcome), mark_of_verdict)
}

pub fn maths(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("maths".into()))
}

pub fn install(context: &egui::Context) {
    context.set_fonts(fonts());
    context.set_theme(egui::Theme::Dark);
    context.style_mut_of(egui::Theme::Dark, |style| {
        style.text_styles.extend([
            (TextStyle::Small, FontId::proportional(11.0)),
            (TextStyle::Body, FontId::proportional(13.0)),
            (TextStyle::Button, FontId::proportional(13.0)),
            (TextStyle::Heading, FontId::new(14.0, FontFamily::Name("strong".into()))),
        ]);
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.button_padding = vec2(6.0, 2.0);
        style.spacing.interact_size.y = 20.0;
        style.spacing.tooltip_width = 340.0;
        style.spacing.scroll =
            egui::style::ScrollStyle { dormant_handle_opacity: 0.5, ..egui::style::ScrollStyle::thin() };
        style.spacing.scroll.fade.strength = 0.0;
        style.interaction.selectable_labels = false;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, WELL);
        visuals.weak_text_color = Some(MUTED);
        visuals.selection.bg_fill = CHOSEN;
        visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
        visuals.slider_trailing_fill = true;
        visuals.indent_has_left_vline = false;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = LINE;
        (widgets.noninteractive.fg_stroke.color, widgets.inactive.fg_stroke.color) = (TEXT, TEXT);
        for (widget, [r, g, b]) in [
            (&mut widgets.inactive, [45, 50, 60]),
            (&mut widgets.hovered, [62, 69, 83]),
            (&mut widgets.open, [54, 60, 72]),
        ] {
            widget.bg_fill = Color32::from_rgb(r, g, b);
            widget.weak_bg_fill = widget.bg_fill;
            widget.corner_radius = 4.into();
        }
    });
}

/// Inter for words, and KaTeX's italic for symbols, because an upright π reads as another letter.
fn fonts() -> egui::FontDefinitions {
    let inter = |weight| {
        let tweak = FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..Default::default() };
        FontData::from_static(damascene_fonts_inter::INTER_VARIABLE).tweak(tweak)
    };
    let mut fonts = egui::FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    let symbols = ratex_katex_fonts::ttf_bytes("KaTeX_Math-BoldItalic.ttf").expect("the crate ships this font");
    let faces = [
        ("Inter", inter(400.0), FontFamily::Proportional),
        ("Inter Semibold", inter(600.0), FontFamily::Name("strong".into())),
        ("KaTeX Math", FontData::from_owned(symbols.into_owned()), FontFamily::Name("maths".into())),
    ];
    for (name, data, family) in faces {
        fonts.font_data.insert(name.into(), Arc::new(data));
        fonts.families.insert(family, [name.to_owned()].into_iter().chain(fallbacks.clone()).collect());
    }
    fonts
}
