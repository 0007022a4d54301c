//! What a panel needs to draw a view in the colours that the user has chosen for it.

use std::ops::Deref;

use egui::Id;

use super::Inspection;
use crate::app::prelude::*;
use crate::app::services::pictures::Subject;
use crate::app::ui::marks::{HALO, outline};
use crate::app::ui::not_ready;
use crate::app::ui::placement::Placement;
use crate::app::ui::widgets::{WHOLE_TEXTURE, pixels_in};
use crate::render::{DisplayTarget, Resampling, Source, View};
use crate::trace::{Crop, Pixel};

/// A [`PanelContext`] for panels that draw views or measure them.
#[derive(Clone, Copy)]
pub struct ViewContext<'a> {
    pub panel: PanelContext<'a>,
    pub inspection: &'a Inspection,
}

impl<'a> Deref for ViewContext<'a> {
    type Target = PanelContext<'a>;

    fn deref(&self) -> &Self::Target {
        &self.panel
    }
}

impl ViewContext<'_> {
    /// The source on show, or under a wipe the first of the two.
    pub fn source_on_show(&self) -> Source {
        self.inspection.source_for(self.session.view)
    }

    /// The chosen pixel, or in the shadow map its texel.
    pub fn chosen_in(&self, view: &View) -> Option<Pixel> {
        self.inspection.chosen_in(view, &self.session.selection, self.engine.inputs(), self.trace())
    }

    /// The region if there is one, and otherwise all of the view.
    pub fn measured_crop(&self) -> Crop {
        let size = self.session.view.size(self.engine.inputs());
        self.inspection.region(self.session.view, size).unwrap_or(Crop::whole(size))
    }

    /// Paints the pixels that are in the placement's room, as far as they are within `clip`.
    pub fn paint(&self, ui: &Ui, placement: Placement, place: Id, source: Source, clip: Rect) {
        // The picture itself is worth showing from its direct light on.
        if source.needs().exceeds_the_picture() && !self.engine.has_values(source.needs()) {
            self.pictures.need(source.needs());
            return not_ready::paint(&ui.painter_at(clip), placement.seen().intersect(clip));
        }
        let crop = placement.seen_pixels();
        let (area, tone) = (placement.area(crop), self.inspection.tone(&source));
        // Pixels that are large enough to click stay square.
        let is_smooth = crop.size == placement.size && placement.scale().x * ui.pixels_per_point() < 3.0;
        let size = crop.size.within(pixels_in(ui, area.size()));
        let resampling = if is_smooth { Resampling::Antialiased } else { Resampling::Exact };
        let texture = self.pictures.request(
            place,
            Subject::DisplayTarget(DisplayTarget { source, crop, tone, resampling }),
            size,
            is_smooth,
        );
        ui.painter_at(clip).image(texture, area, WHOLE_TEXTURE, Color32::WHITE);
    }

    /// A ring around the chosen pixel or its texel, or its own outline once that is larger.
    pub fn mark_chosen(&self, painter: &Painter, placement: Placement, view: &View, radius: f32) {
        let Some(chosen) = self.chosen_in(view) else { return };
        if placement.scale().x > 2.0 * radius {
            return outline(painter, placement.area(Crop::of(chosen)));
        }
        for stroke in [Stroke::new(2.0 + radius / 3.0, HALO), Stroke::new(radius / 3.0, Color32::WHITE)] {
            painter.circle_stroke(placement.point(chosen.centre()), radius, stroke);
        }
    }
}
