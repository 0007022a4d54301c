//! How the picture is being examined: its colours, its magnification, a region, a comparison.

pub mod action;
pub mod compare;
pub mod context;
mod histogram;
pub mod image_file;
pub mod magnifier;
pub mod panel;
pub mod pins;
pub mod view;

use std::collections::HashMap;
use std::sync::Arc;

use crate::app::prelude::*;
use crate::app::session::selection::Selection;
use crate::render::{DisplayTarget, FrameInputs, Pin, Second, Source, Tone, View};
use crate::settings::{Patch, Spec};
use crate::state::{Blend, Pinned, ViewState, Zoom};
use crate::trace::{Crop, Pixel, PixelTrace};
use pins::PinRecipe;

#[derive(Default)]
pub struct Inspection {
    /// Each view's tone, by the view's name.
    pub tones: HashMap<&'static str, Tone>,
    pub picture: Framing,
    /// The framing of the views that are not the camera's.
    pub texture: Framing,
    /// A texel of such a view that was picked in place of the chosen pixel's.
    pub texel: Option<Pixel>,
    pub loupe: bool,
    pub pin: Option<Arc<Pin>>,
    pub comparison: Option<Comparison>,
    /// A comparison whose pinned picture is still to be drawn.
    pub awaited: Option<Awaited>,
    /// An image file that is being read, to compare with.
    pub image: Option<crate::platform::Job<Arc<Pin>>>,
    /// A fit that is waiting for the picture's values.
    pub fitting: Option<Fit>,
}

/// What is set from the values on show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fit {
    Range,
    Exposure,
}

/// What all the views with the same pixels share.
#[derive(Default)]
pub struct Framing {
    pub zoom: Zoom,
    /// Opposite corners; the second is the one that moves.
    pub region: Option<[Pixel; 2]>,
}

pub struct Comparison {
    pub second: Second,
    pub blend: Blend,
    /// The share of the width that shows the first picture.
    pub wipe: f32,
    pub is_flipped: bool,
}

pub struct Awaited {
    pub recipe: PinRecipe,
    pub blend: Blend,
    pub wipe: f32,
    pub tone: Tone,
}

impl Comparison {
    pub fn with(second: Second) -> Self {
        Self { second, blend: Blend::default(), wipe: 0.5, is_flipped: false }
    }
}

impl Inspection {
    pub fn framing(&self, view: &View) -> &Framing {
        if view.extent.is_picture() { &self.picture } else { &self.texture }
    }

    pub fn framing_mut(&mut self, view: &View) -> &mut Framing {
        if view.extent.is_picture() { &mut self.picture } else { &mut self.texture }
    }

    pub fn region(&self, view: &View, size: Size) -> Option<Crop> {
        let [from, to] = self.framing(view).region?.map(|corner| Pixel::under(corner.centre(), size));
        Some(Crop::between(from, to))
    }

    /// The chosen pixel, or in the shadow map its texel.
    pub fn chosen_in(
        &self,
        view: &View,
        selection: &Selection,
        inputs: &FrameInputs,
        trace: Option<&PixelTrace>,
    ) -> Option<Pixel> {
        if view.extent.is_picture() {
            return Some(selection.pixel(inputs.size));
        }
        let picked = self.texel.map(|texel| Pixel::under(texel.centre(), view.size(inputs)));
        picked.or_else(|| view.texel_of(trace?, inputs))
    }

    /// What the picture shows of this view. Under a wipe, the first of the two.
    pub fn source_for(&self, view: &'static View) -> Source {
        match &self.comparison {
            Some(Comparison { second, blend: Blend::Difference, .. }) => Source::Difference(view, second.clone()),
            Some(Comparison { second, blend: Blend::Flip, is_flipped: true, .. }) => {
                Source::Second(view, second.clone())
            }
            _ => Source::Live(view),
        }
    }

    pub fn tone(&self, source: &Source) -> Tone {
        self.tones.get(toned_as(source).name).copied().unwrap_or_default()
    }

    pub fn display_target(&self, source: Source, inputs: &FrameInputs) -> DisplayTarget {
        let tone = self.tone(&source);
        DisplayTarget::whole(source, tone, inputs)
    }

    /// A pinned picture is saved as the settings that draw it.
    pub fn save(&self, Session { view, settings, .. }: &Session, view_state: &mut ViewState) {
        let shown = self.source_for(view);
        view_state.tone = self.tone(&if matches!(shown, Source::Difference(..)) { shown } else { Source::Live(view) });
        view_state.zoom = self.framing(view).zoom;
        let mut recipe = None;
        if let Some(Comparison { second, blend, wipe, .. }) = &self.comparison {
            (view_state.blend, view_state.wipe) = (*blend, Some(*wipe));
            match second {
                Second::View(view) => view_state.against = Some(view),
                Second::Pinned(pin) if pin.file.is_some() => {}
                Second::Pinned(pin) => {
                    recipe = Some(self.awaited.as_ref().map_or_else(|| PinRecipe::of(pin), |it| it.recipe.clone()))
                }
            }
        } else if let Some(awaited) = &self.awaited {
            (view_state.blend, view_state.wipe, recipe) =
                (awaited.blend, Some(awaited.wipe), Some(awaited.recipe.clone()));
        }
        view_state.pinned = recipe.map(|PinRecipe { settings: pinned, view }| {
            let is_needed = |spec: &Spec| spec.key == Key::PictureSize || (spec.get)(&pinned) != (spec.get)(settings);
            Pinned { settings: Patch::of(&pinned, is_needed), view }
        });
    }

    pub fn restore(&mut self, Session { view, settings, .. }: &Session, view_state: &ViewState) {
        let blend = view_state.blend;
        let wipe = view_state.wipe.unwrap_or(0.5);
        let tone = view_state.tone;
        let comparison =
            view_state.against.map(|view| Comparison { blend, wipe, ..Comparison::with(Second::View(view)) });
        let recipe =
            |pinned: &Pinned| PinRecipe { settings: pinned.settings.over(settings.clone()), view: pinned.view };
        let awaited = view_state.pinned.as_ref().map(|pinned| Awaited { recipe: recipe(pinned), blend, wipe, tone });
        *self = Self { pin: self.pin.take(), comparison, awaited, ..Self::default() };
        self.framing_mut(view).zoom = view_state.zoom;
        if self.awaited.is_none() || blend != Blend::Difference {
            self.tones.insert(self.source_for(view).shown_as().name, tone);
        }
    }

    /// Puts the picture that was awaited in its place.
    pub fn receive(&mut self, pin: Arc<Pin>, view: &'static View) {
        let Some(Awaited { blend, wipe, tone, .. }) = self.awaited.take() else { return };
        self.pin = Some(pin.clone());
        // An unfinished pin has stood in for it, and the user may have moved the wipe since.
        if let Some(comparison) = &mut self.comparison {
            return comparison.second = Second::Pinned(pin);
        }
        self.comparison = Some(Comparison { blend, wipe, ..Comparison::with(Second::Pinned(pin)) });
        self.tones.insert(self.source_for(view).shown_as().name, tone);
    }

    pub fn reset_for_scene(&mut self) {
        let Self { pin, comparison, loupe, .. } = std::mem::take(self);
        *self = Self { pin, comparison, loupe, ..Self::default() };
    }
}

/// The view whose tone colours a source. Two pictures of one kind share the first's, or comparing them would mislead.
pub fn toned_as(source: &Source) -> &'static View {
    match source {
        Source::Second(first, second) if first.is_like(second.view()) => first,
        _ => source.shown_as(),
    }
}
