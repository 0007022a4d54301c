//! Colours and spacing. One colour means one thing in every panel.

use egui::{Color32, FontFamily, FontId, Stroke, TextStyle, vec2};
use serde::{Deserialize, Serialize};

use crate::trace::palette::Rgb;
use crate::trace::{Outcome, Ray, Verdict, palette};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    #[default]
    Dark,
    Light,
}

impl Theme {
    pub fn other(self) -> Self {
        if self == Self::Dark { Self::Light } else { Self::Dark }
    }

    pub fn apply(self, context: &egui::Context) {
        context.set_theme(if self == Self::Dark { egui::Theme::Dark } else { egui::Theme::Light });
    }
}

/// The colours that depend on the theme. Over a picture, marks keep those of the dark one.
pub struct Palette {
    pub panel: Color32,
    pub bar: Color32,
    pub well: Color32,
    pub line: Color32,
    /// A button's fill at rest, under the pointer and open.
    button: [Color32; 3],
    pub chosen: Color32,
    pub muted: Color32,
    pub text: Color32,
    pub strong: Color32,
    // These two are from Okabe and Ito's palette, which colour-blind viewers can tell apart.
    pub ray: Color32,
    pub surface: Color32,
}

pub const DARK: Palette = Palette {
    panel: rgb([27, 30, 36]),
    bar: rgb([19, 21, 26]),
    well: rgb([14, 16, 20]),
    line: rgb([50, 55, 65]),
    button: [rgb([45, 50, 60]), rgb([62, 69, 83]), rgb([54, 60, 72])],
    chosen: rgb([48, 78, 128]),
    muted: rgb([150, 158, 172]),
    text: rgb([222, 226, 233]),
    strong: Color32::WHITE,
    ray: rgb([240, 228, 66]),
    surface: rgb(palette::SKY),
};

const LIGHT: Palette = Palette {
    panel: rgb([247, 248, 250]),
    bar: rgb([229, 232, 238]),
    well: Color32::WHITE,
    line: rgb([203, 208, 217]),
    button: [rgb([224, 228, 235]), rgb([206, 212, 223]), rgb([214, 219, 228])],
    chosen: rgb([178, 206, 248]),
    muted: rgb([84, 92, 107]),
    text: rgb([24, 28, 36]),
    strong: Color32::BLACK,
    ray: rgb([176, 140, 0]),
    surface: rgb([0, 114, 178]),
};

impl Palette {
    /// A mark's colour, changed enough to be read as words on a panel.
    pub fn legible(&self, colour: Color32) -> Color32 {
        colour.lerp_to_gamma(self.strong, if self.strong == Color32::WHITE { 0.3 } else { 0.45 })
    }
}

pub trait Themed {
    fn palette(&self) -> &'static Palette;
}

impl Themed for egui::Visuals {
    fn palette(&self) -> &'static Palette {
        if self.dark_mode { &DARK } else { &LIGHT }
    }
}

impl Themed for egui::Ui {
    fn palette(&self) -> &'static Palette {
        self.visuals().palette()
    }
}

impl Themed for egui::Painter {
    fn palette(&self) -> &'static Palette {
        self.ctx().global_style().visuals.palette()
    }
}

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
        Outcome::BackFace | Outcome::Behind => Glyph::Diamond,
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

pub fn install(context: &egui::Context) {
    context.all_styles_mut(|style| {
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

        let (palette, visuals) = (style.visuals.palette(), &mut style.visuals);
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
            (palette.panel, palette.panel, palette.well);
        visuals.weak_text_color = Some(palette.muted);
        visuals.selection.bg_fill = palette.chosen;
        visuals.selection.stroke = Stroke::new(1.0, palette.strong);
        visuals.slider_trailing_fill = true;
        visuals.indent_has_left_vline = false;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = palette.line;
        (widgets.noninteractive.fg_stroke.color, widgets.inactive.fg_stroke.color) = (palette.text, palette.text);
        for (widget, fill) in
            [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.open].into_iter().zip(palette.button)
        {
            widget.bg_fill = fill;
            widget.weak_bg_fill = widget.bg_fill;
            widget.corner_radius = 4.into();
        }
    });
}
