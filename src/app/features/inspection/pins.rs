//! Drawing a pinned picture again, for a bookmark or a state that compares with one.

use std::sync::Arc;

use anyhow::Context;

use super::Inspection;
use crate::app::prelude::*;
use crate::platform::Job;
use crate::render::{Pin, View};

/// The present slide's, and those either side of it.
const MAX_KEPT: usize = 3;

#[derive(Clone, PartialEq)]
pub struct PinRecipe {
    pub settings: Settings,
    pub view: &'static View,
}

impl PinRecipe {
    pub fn of(pin: &Pin) -> Self {
        Self { settings: pin.recipe(), view: pin.view }
    }
}

#[derive(Default)]
pub struct Pins {
    /// The pins drawn ahead of time, with None for one that could not be.
    drawn: Vec<(PinRecipe, Option<Arc<Pin>>)>,
    drawing: Option<(PinRecipe, Job<Arc<Pin>>)>,
}

impl Pins {
    pub fn progress(&self) -> Option<f32> {
        self.drawing.as_ref().map(|(_, job)| job.progress.latest().1)
    }

    /// `upcoming` is drawn ahead of time, once the present one is there.
    pub fn update(
        &mut self,
        inspection: &mut Inspection,
        upcoming: Option<PinRecipe>,
        cx: &ActionContext,
    ) -> Result<()> {
        let awaited = inspection.awaited.as_ref().map(|awaited| awaited.recipe.clone());
        if let Some(drawn) = self.drawing.as_mut().and_then(|(_, job)| job.poll())
            && let Some((recipe, _)) = self.drawing.take()
        {
            let pin = match drawn {
                Err(error) if awaited.as_ref() == Some(&recipe) => {
                    inspection.awaited = None;
                    return Err(error).with_context(|| tr!("The pinned picture could not be drawn"));
                }
                drawn => drawn.ok(),
            };
            self.drawn.insert(0, (recipe, pin));
            self.drawn.truncate(MAX_KEPT);
        }
        let mut known = self.drawn.iter().filter_map(|(recipe, pin)| Some((recipe.clone(), pin.clone()?)));
        let own = inspection.pin.clone().filter(|pin| pin.file.is_none() && Some(PinRecipe::of(pin)) == awaited);
        if let Some(pin) = own.or_else(|| Some(known.find(|(recipe, _)| Some(recipe) == awaited.as_ref())?.1)) {
            inspection.receive(pin, cx.session.view);
            return Ok(());
        }
        let wanted = awaited.or(upcoming.filter(|upcoming| self.drawn.iter().all(|(recipe, _)| recipe != upcoming)));
        self.drawing.take_if(|(recipe, _)| Some(&*recipe) != wanted.as_ref());
        if let Some(recipe) = wanted.filter(|_| self.drawing.is_none()) {
            let (gpu, scene, PinRecipe { settings, view }) =
                (cx.engine.gpu().clone(), cx.session.loaded_scene(), recipe.clone());
            let job = Job::start(async move |progress| gpu.guarded(scene.pin(&gpu, settings, view, progress)).await)?;
            self.drawing = Some((recipe, job));
        }
        Ok(())
    }
}
