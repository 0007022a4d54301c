//! What is being looked at, as opposed to how it is rendered.

use anyhow::{Result, ensure};
use glam::{DVec3, Vec2};
use serde::{Deserialize, Serialize};

use crate::render::{Tone, View};
use crate::scene::{Camera, Scene};
use crate::settings::{MarchMethod, Patch, Settings, Size};
use crate::trace::{Pixel, Spot};

/// A state file's `[look]` table. What it leaves out is as on a fresh start.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct ViewState {
    pub view: Option<&'static View>,
    pub pixel: Option<Pixel>,
    /// The size of the picture that `pixel` is in. In one of another size, the same spot is chosen.
    pub size: Option<Size>,
    /// In place of `pixel`: the one that this point of the scene falls in.
    pub point: Option<DVec3>,
    /// The ray and the step count from 1, as the window does.
    pub ray: Option<u32>,
    pub step: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    pub hide_rays: bool,
    /// Whether lecture mode shows the march plot.
    #[serde(skip_serializing_if = "is_default")]
    pub plot: bool,
    /// The march that the plot shows beneath the picture's own.
    pub second_march: Option<MarchMethod>,
    #[serde(skip_serializing_if = "is_default")]
    pub zoom_on_hit: bool,
    /// Whether the outside view is in front of the picture.
    #[serde(skip_serializing_if = "is_default")]
    pub outside: bool,
    /// Whether the outside view draws the shadow map's box and the line to the sun.
    #[serde(skip_serializing_if = "is_default")]
    pub sun: bool,
    /// Whether it draws the surfaces that the camera does not see. None draws them where they explain something.
    pub unseen: Option<bool>,
    /// Whether it draws the pixel's other rays, and the hemisphere that they are drawn from.
    #[serde(skip_serializing_if = "is_default")]
    pub all_rays: bool,
    pub outside_camera: Option<Camera>,
    #[serde(skip_serializing_if = "is_default")]
    pub tone: Tone,
    #[serde(skip_serializing_if = "is_default")]
    pub zoom: Zoom,
    /// The view that this one is compared with.
    pub against: Option<&'static View>,
    #[serde(skip_serializing_if = "is_default")]
    pub blend: Blend,
    /// The share of the width that lies left of the wipe.
    pub wipe: Option<f32>,
    /// A pinned picture, which takes the place of `against`. In a file it is a table of its own, beside `look`.
    #[serde(skip)]
    pub pinned: Option<Pinned>,
}

/// How to draw a pinned picture again.
#[derive(Clone, Debug, PartialEq)]
pub struct Pinned {
    /// The settings that go over those of the picture that it is compared with.
    pub settings: Patch,
    pub view: &'static View,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// How two pictures are shown together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
pub enum Blend {
    #[default]
    Wipe,
    Flip,
    Difference,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Zoom {
    /// 1 fits the whole picture.
    pub factor: f32,
    /// The point in the middle of the frame, in shares of the picture's width and height.
    pub centre: Vec2,
}

impl Zoom {
    pub const MAX: f32 = 4096.0;
}

impl Default for Zoom {
    fn default() -> Self {
        Self { factor: 1.0, centre: Vec2::splat(0.5) }
    }
}

impl ViewState {
    /// The spot that it chooses, or else the scene's own, or else the middle.
    pub fn spot(&self, settings: &Settings, scene: &Scene) -> Spot {
        let (camera, size) = (Camera::of(settings), self.size.unwrap_or(settings.picture_size.or(Size::DEFAULT)));
        let by_pixel = self.pixel.map(|pixel| Spot::of(Pixel::under(pixel.centre(), size), size));
        let by_point = self.point.and_then(|point| camera.project(point));
        let own = camera.project(scene.opening.focus).filter(|offset| offset.abs().max_element() < 0.5);
        by_pixel.or(by_point.or(own).map(Spot)).unwrap_or_default()
    }

    pub fn check(&self) -> Result<()> {
        let Self { tone, zoom, .. } = self;
        let is_share = |share: f32| (0.0..=1.0).contains(&share);
        let is_point = |point: DVec3| point.is_finite() && point.abs().max_element() < 1e30;
        let is_camera = |camera: Camera| {
            is_point(camera.position)
                && is_point(camera.target)
                && camera.distance() > 0.0
                && (1.0..=170.0).contains(&camera.fov)
        };
        let rules = [
            (
                self.pixel.zip(self.size).is_none_or(|(pixel, size)| pixel.is_within(size)),
                "`pixel` must lie within `size`",
            ),
            (self.point.is_none_or(is_point), "`point` must be finite"),
            (self.ray != Some(0) && self.step != Some(0), "`ray` and `step` count from 1"),
            (
                self.outside_camera.is_none_or(is_camera),
                "`outside_camera` needs two different points and a `fov` from 1 to 170",
            ),
            (tone.stops.abs() <= Tone::MAX_STOPS, "`tone.stops` must be from -20 to 20"),
            (
                tone.range.is_none_or(|[low, high]| low < high && low.is_finite() && high.is_finite()),
                "`tone.range` must be [low, high]",
            ),
            (tone.channel.is_none_or(|channel| channel < 3), "`tone.channel` must be 0, 1 or 2"),
            ((1.0..=Zoom::MAX).contains(&zoom.factor), "`zoom.factor` must be from 1 to 4096"),
            (is_share(zoom.centre.x) && is_share(zoom.centre.y), "`zoom.centre` must be two shares from 0 to 1"),
            (self.wipe.is_none_or(is_share), "`wipe` must be from 0 to 1"),
        ];
        for (holds, rule) in rules {
            ensure!(holds, tr!(rule));
        }
        Ok(())
    }
}
