//! Changing how the picture is examined.

use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::context::ViewContext;
use super::pins::PinRecipe;
use super::{Awaited, Comparison, Fit, Inspection, image_file, toned_as};
use crate::app::prelude::*;
use crate::app::ui::placement::max_zoom;
use crate::platform::Job;
use crate::render::{Pin, Second, Source, Tone};
use crate::state::{Blend, Zoom};
use crate::trace::Pixel;

#[derive(Clone, Debug, PartialEq)]
pub enum InspectAction {
    SetTone(Tone),
    Expose(f32),
    Fit(Fit),
    ResetTone,
    NextChannel,
    SetZoom(Zoom),
    /// Zooms by a factor, about the chosen pixel.
    Magnify(f32),
    FitPicture,
    ToggleLoupe,
    SetRegion(Option<[Pixel; 2]>),
    GrowRegion(IVec2),
    Pin,
    AskForImage,
    OpenImage(std::path::PathBuf),
    CompareWith(Option<Second>),
    SetBlend(Blend),
    SetWipe(f32),
    Flip,
}

pub fn perform(action: InspectAction, inspection: &mut Inspection, cx: &mut ActionContext) -> Result<()> {
    let (view, source) = (cx.session.view, inspection.source_for(cx.session.view));
    let (toned, mut tone) = (toned_as(&source), inspection.tone(&source));
    let size = view.size(cx.engine.inputs());
    let chosen = inspection.chosen_in(view, &cx.session.selection, cx.engine.inputs(), cx.probe.trace());
    let settings = &mut cx.session.settings;
    match action {
        InspectAction::SetTone(new) => (tone, inspection.fitting) = (new, None),
        InspectAction::Expose(stops) => {
            let exposed = |before: f32| (before + stops).clamp(-Tone::MAX_STOPS, Tone::MAX_STOPS);
            match toned.is_light() {
                true => settings.apply(Key::PictureExposure, &exposed(settings.picture_exposure as f32).into())?,
                false => tone.stops = exposed(tone.stops),
            }
        }
        InspectAction::Fit(fit) => {
            inspection.fitting = cx.engine.inputs().can_meet(source.needs()).is_ok().then_some(fit)
        }
        InspectAction::ResetTone => {
            tone = Tone::default();
            if toned.is_light() {
                settings.picture_exposure = cx.session.scene.data.opening.exposure;
            }
        }
        InspectAction::NextChannel if toned.parts.names().len() > 1 => {
            tone.channel = Some(tone.channel.map_or(0, |channel| channel + 1)).filter(|&channel| channel < 3);
        }
        InspectAction::NextChannel => {}

        InspectAction::SetZoom(zoom) => inspection.framing_mut(view).zoom = zoom,
        InspectAction::Magnify(by) => {
            let zoom = &mut inspection.framing_mut(view).zoom;
            zoom.factor = (zoom.factor * by).clamp(1.0, max_zoom(size));
            zoom.centre =
                chosen.map_or(zoom.centre, |pixel| pixel.centre() / size.as_vec2()).clamp(Vec2::ZERO, Vec2::ONE);
        }
        InspectAction::FitPicture => inspection.framing_mut(view).zoom = Zoom::default(),
        InspectAction::ToggleLoupe => inspection.loupe = !inspection.loupe,
        InspectAction::SetRegion(corners) => {
            inspection.framing_mut(view).region = corners;
            if corners.is_some() {
                cx.reveal(PanelId::Inspect);
            }
        }
        InspectAction::GrowRegion(by) => {
            let corners = inspection.framing(view).region.or(chosen.map(|pixel| [pixel; 2]));
            return perform(
                InspectAction::SetRegion(corners.map(|[from, to]| [from, to.moved(by, size)])),
                inspection,
                cx,
            );
        }

        InspectAction::Pin => {
            let inputs = cx.engine.inputs();
            inputs.can_meet(view.needs)?;
            let layer = cx.engine.renderer().keep(&Source::Live(view));
            let pin = Arc::new(Pin {
                layer,
                view,
                settings: inputs.settings.clone(),
                size: inputs.size,
                rays: cx.engine.rays_in_picture(),
                file: None,
            });
            // A picture that is still noisy is finished in the background.
            let recipe = PinRecipe {
                settings: Settings { picture_frames: inputs.settings.picture_frames, ..pin.recipe() },
                view,
            };
            let finished = (!view.needs.is_empty() && !cx.engine.is_converged()).then(|| Awaited {
                recipe,
                blend: Blend::default(),
                wipe: 0.5,
                tone,
            });
            inspection.pin = finished.is_none().then(|| pin.clone());
            cx.reveal(PanelId::Compare);
            cx.session.caption = tr!("Pinned. What you change now shows on the left.");
            perform(InspectAction::CompareWith(Some(Second::Pinned(pin))), inspection, cx)?;
            inspection.awaited = finished;
        }
        InspectAction::AskForImage => {
            cx.dialogs.open(tr!("Compare with an image…"), &image_file::EXTENSIONS, cx.loader.last_folder())?
        }
        InspectAction::OpenImage(path) => inspection.image = Some(image_file::open(path, cx)?),
        InspectAction::CompareWith(second) => {
            inspection.awaited = None;
            let before = inspection.comparison.take();
            inspection.comparison = second.map(|second| match before {
                Some(before) => Comparison { second, ..before },
                None => Comparison::with(second),
            });
        }
        InspectAction::SetBlend(blend) => {
            inspection.comparison.iter_mut().for_each(|it| (it.blend, it.is_flipped) = (blend, false))
        }
        InspectAction::SetWipe(share) => {
            inspection.comparison.iter_mut().for_each(|it| it.wipe = share.clamp(0.0, 1.0))
        }
        InspectAction::Flip => {
            inspection.comparison.iter_mut().for_each(|it| (it.blend, it.is_flipped) = (Blend::Flip, !it.is_flipped))
        }
    }
    inspection.tones.insert(toned.name, tone);
    Ok(())
}

/// Makes a fit once the values have been measured: those of the region, if there is one.
pub fn finish_fitting(cx: &ViewContext, actions: &mut impl Emit<InspectAction>) {
    let Some(fit) = cx.inspection.fitting else { return };
    let (source, inputs) = (cx.source_on_show(), cx.engine.inputs());
    let crop = cx.measured_crop();
    if let Some((found, true)) = cx.queries.statistics("inspected", cx.engine, &source, crop) {
        let tone = cx.inspection.tone(&source);
        if fit == Fit::Exposure && toned_as(&source).is_light() {
            let now = cx.session.settings.picture_exposure as f32;
            actions.emit(InspectAction::SetTone(Tone { channel: tone.channel, ..Tone::default() }));
            return actions.emit_some(found.exposure.map(|stops| InspectAction::Expose(stops - now)));
        }
        let fitted =
            if found.finite == 0 { tone } else { tone.fitted(source.shown_as(), inputs, found.least, found.most) };
        actions.emit(InspectAction::SetTone(fitted));
    }
}

/// Compares the picture with an image file as soon as that has been read.
pub fn receive_image(inspection: &mut Inspection, cx: &mut ActionContext) -> Result<()> {
    let Some(read) = inspection.image.as_mut().and_then(Job::poll) else { return Ok(()) };
    inspection.image = None;
    let pin = inspection.pin.insert(read?).clone();
    cx.reveal(PanelId::Compare);
    perform(InspectAction::CompareWith(Some(Second::Pinned(pin))), inspection, cx)
}
