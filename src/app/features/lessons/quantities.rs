//! The window as the source of a lesson's live numbers.

use glam::Vec3;

use crate::app::features::inspection::context::ViewContext;
use crate::app::session::context::PanelContext;
use crate::lesson::QuantitySource;
use crate::render::{Needs, Source, View};
use crate::settings::Settings;
use crate::trace::{Crop, Explanation, Ray, Surface};

/// The view's source, or None while it cannot be rendered.
fn source_of(cx: &PanelContext, view: &'static View) -> Option<Source> {
    cx.pictures.need(view.needs);
    cx.engine.inputs().can_meet(view.needs).ok().map(|()| Source::Live(view))
}

impl QuantitySource for ViewContext<'_> {
    fn settings(&self) -> &Settings {
        &self.session.settings
    }

    fn surface(&self) -> Option<&Surface> {
        self.trace()?.surface.as_ref()
    }

    fn ray(&self) -> Option<(&Ray, usize)> {
        self.current().map(|(ray, step, _)| (ray, step))
    }

    fn texel(&self, view: &'static View) -> Option<Vec3> {
        let pixel = self.chosen_in(view)?;
        self.queries.values(view.name, self.engine, &source_of(self, view)?, Crop::of(pixel))?.at(pixel)
    }

    fn mean(&self, view: &'static View) -> Option<Vec3> {
        let whole = Crop::whole(view.size(self.engine.inputs()));
        Some(self.queries.statistics(view.name, self.engine, &source_of(self, view)?, whole)?.0.mean)
    }

    fn explanation(&self) -> Option<&Explanation> {
        self.pictures.need(Needs::TRUTH);
        self.queries.note_readiness(self.engine.has_values(Needs::TRUTH));
        self.probe.explanation()
    }
}
