//! Tags that say why the picture looks wrong.

use glam::Vec3;

use crate::app::features::settings::SettingsAction;
use crate::app::prelude::*;
use crate::app::ui::tags::Tags;
use crate::render::Source;
use crate::settings::MarchMethod;
use crate::trace::{Crop, PixelTrace};

pub fn tag(tags: &mut Tags, cx: &PanelContext, actions: &mut impl Emit<SettingsAction>) {
    if is_all_in_shadow(cx) {
        let offer = (tr!("Switch shadows off"), SettingsAction::Set(Key::PassesShadow, false.into()));
        tags.add_with_button(tags.plain(), tr!("No sunlight is in view, so nothing bounces."), offer, actions);
    }
    for mistake in cx.session.settings.mistakes() {
        tags.add(theme::VERMILION, tr!("⚠ Wrong on purpose: %{mistake}", mistake = tr!(mistake.label)));
    }
}

/// As in a closed room, where a black picture would look like a fault.
fn is_all_in_shadow(cx: &PanelContext) -> bool {
    let (session, whole) = (cx.session, Crop::whole(cx.engine.inputs().size));
    let settings = &session.settings;
    let has_other_light = cx.engine.inputs().has_lamps()
        || settings.has_environment()
        || settings.is_baked()
        || !settings.is_march_alone()
        || settings.march_method == MarchMethod::Raytraced;
    // Reading the whole picture is worth it only once the chosen pixel has found no light at all.
    let is_dark = |trace: &PixelTrace| {
        trace.surface.as_ref().is_some_and(|surface| surface.visibility == 0.0) && trace.indirect() == Vec3::ZERO
    };
    let is_at_rest = session.draft.is_none() && !cx.in_lecture && !cx.in_lesson;
    if has_other_light || !is_at_rest || !cx.trace().is_some_and(is_dark) {
        return false;
    }
    let Ok(visibility) = "visibility".parse().map(Source::Live) else { return false };
    let found = cx.queries.statistics("sunlit", cx.engine, &visibility, whole);
    found.is_some_and(|(found, is_current)| is_current && found.mean.x < 0.002)
}
