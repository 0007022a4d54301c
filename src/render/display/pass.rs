//! Turns any view into screen colours, or into a layer of raw values.

use super::source::{Layer, Second, Source};
use crate::gpu::texture_size;
use crate::render::composite;
use crate::render::prelude::*;
use crate::render::view::tone::Tone;
use crate::settings::ToneMap;
use crate::trace::Crop;

/// A texture that a view is drawn into, ready for the screen or a PNG.
pub struct Canvas {
    pub size: Size,
    pub texture: wgpu::TextureView,
}

impl Canvas {
    pub const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

    pub fn new(gpu: &Gpu, size: Size) -> Self {
        let usage = TextureUsages::STORAGE_BINDING | TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        Self { size, texture: gpu.texture("canvas", size, Self::FORMAT, usage) }
    }
}

/// Some pixels of a source, and how to colour them.
#[derive(Clone, Debug, PartialEq)]
pub struct DisplayTarget {
    pub source: Source,
    pub crop: Crop,
    pub tone: Tone,
    pub resampling: Resampling,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Resampling {
    /// Each pixel has the colour of its own value.
    Exact,
    /// As above, but with the outlines of a final picture smoothed.
    Antialiased,
    /// In place of the crop, every row shows the pixels between these two screen positions.
    Along([Vec2; 2]),
}

impl DisplayTarget {
    pub fn whole(source: Source, tone: Tone, inputs: &FrameInputs) -> Self {
        Self { crop: Crop::whole(source.size(inputs)), source, tone, resampling: Resampling::Antialiased }
    }

    /// Outlines and particles are this frame's, so they do not fit a pinned picture.
    fn is_this_frames_picture(&self) -> bool {
        let is_pinned = matches!(self.source, Source::Second(_, Second::Pinned(_)));
        self.resampling == Resampling::Antialiased && self.source.shown_as().has_backdrop && !is_pinned
    }
}

gpu_struct! {
    pub struct Display {
        /// The values at the two ends of the colours.
        low: Vec3,
        follows_depths: u32,
        high: Vec3,
        marks_negatives: u32,
        /// The output's corner and its two sides, in the view's pixels.
        corner: Vec2,
        across: Vec2,
        down: Vec2,
        is_antialiased: u32,
        whole: Vec2,
        /// The channel to show, or below 0 for all three.
        channel: i32,
        encoding: u32,
        tone_map: u32,
        has_backdrop: u32,
        ramp: [Vec4; 5],
    }
}

impl Display {
    fn new(inputs: &FrameInputs, target: &DisplayTarget) -> Self {
        let DisplayTarget { source, crop, tone, resampling } = target;
        let view = source.shown_as();
        // The shader multiplies these by the depths that it has measured.
        let [low, high] = tone.ends(view, inputs, [1.0; 2]);
        let [corner, across, down] = match *resampling {
            Resampling::Along([from, to]) => [from, to - from, Vec2::ZERO],
            _ => [crop.corner.as_ivec2().as_vec2(), crop.size.as_vec2() * Vec2::X, crop.size.as_vec2() * Vec2::Y],
        };

        Self {
            low,
            high,
            follows_depths: (tone.range.is_none() && matches!(view.range, Range::Depths)).into(),
            marks_negatives: (tone.marks_negatives || !view.is_signed()).into(),
            corner,
            across,
            down,
            is_antialiased: target.is_this_frames_picture().into(),
            whole: source.size(inputs).as_vec2(),
            channel: tone.channel.map_or(-1, i32::from),
            encoding: view.encoding as u32,
            tone_map: if matches!(view.range, Range::Exposed(_)) {
                inputs.settings.picture_tone_map
            } else {
                ToneMap::Clamp
            } as u32,
            has_backdrop: view.has_backdrop.into(),
            ramp: view.encoding.stops(inputs).map(|stop| Vec3::from(stop.map(f32::from)).extend(0.0) / 255.0),
        }
    }
}

pub fn draw(commands: &mut Commands, inputs: &FrameInputs, target: &DisplayTarget, canvas: &Canvas) {
    run(commands, inputs, target, "draw", ("picture_out", &canvas.texture));
}

/// A crop of more pixels than the largest picture has is sampled evenly.
pub fn capture(commands: &mut Commands, inputs: &FrameInputs, source: &Source, crop: Crop) -> Layer {
    let usage = TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
    let layer =
        commands.gpu.texture("layer", crop.size.with_area_at_most(Size::MAX_AREA), TextureFormat::Rgba32Float, usage);
    let target = DisplayTarget { source: source.clone(), crop, tone: Tone::default(), resampling: Resampling::Exact };
    run(commands, inputs, &target, "capture", ("layer_out", &layer));
    Layer(layer)
}

fn run(
    commands: &mut Commands,
    inputs: &FrameInputs,
    target: &DisplayTarget,
    entry: &'static str,
    (name, out): (&str, &wgpu::TextureView),
) {
    let mut layer_of = |second: &Second| match second {
        Second::View(view) => capture(commands, inputs, &Source::Live(view), Crop::whole(view.size(inputs))).0.into(),
        Second::Pinned(pin) => (&pin.layer.0).into(),
    };
    let (live, mut own) = match &target.source {
        Source::Live(view) => (Some(*view), Vec::new()),
        Source::Second(_, second) => (None, vec![("kept_layer", layer_of(second))]),
        Source::Difference(first, second) => {
            (None, vec![("kept_layer", layer_of(&Second::View(first))), ("subtracted_layer", layer_of(second))])
        }
    };
    own.extend([("display", commands.gpu.uniform(&Display::new(inputs, target)).into()), (name, out.into())]);
    let mut overrides =
        if live.is_some_and(View::is_composited) { composite::overrides(&inputs.settings) } else { Vec::new() };
    if inputs.settings.particles_enabled && target.is_this_frames_picture() {
        overrides.push(("HAS_PARTICLES", 1));
    }
    let (kernel, size) =
        (commands.gpu.shader("display/display", &variant(live)).kernel(entry, &overrides), texture_size(out));
    commands.dispatch(&kernel, [size.width, size.height], &own);
}

/// The functions that `shaders/display/display.wgsl` imports to show this view, or else the stored layers.
pub fn variant(view: Option<&View>) -> String {
    let call = |function: &str| format!("package::{function}(pixel)");
    let [value, covers, encoding] = match view {
        Some(view) => {
            [call(view.source), view.covers.map_or("true".into(), call), format!("{}u", view.encoding as u32)]
        }
        None => {
            let stored = call("display::layers::stored_at");
            [format!("{stored}.rgb"), format!("{stored}.a > 0.0"), "package::display::layers::display.encoding".into()]
        }
    };
    let backdrop = match view.is_none_or(|view| view.encoding == Encoding::Highlight) {
        true => ["lights::direct::direct_at", "bounce::shown::indirect_at"].map(call).join(" + "),
        false => "vec3f()".into(),
    };
    format!(
        "fn view_value(pixel: vec2i) -> vec3f {{ return vec3f({value}); }}
         fn view_covers(pixel: vec2i) -> bool {{ return {covers}; }}
         fn view_encoding() -> u32 {{ return {encoding}; }}
         fn backdrop_light(pixel: vec2i) -> vec3f {{ return {backdrop}; }}"
    )
}
