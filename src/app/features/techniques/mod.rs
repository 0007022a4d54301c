//! The other ways to the bounce: what the chosen one does at the chosen pixel, and how they all compare.

pub mod comparison;
pub mod failure;
pub mod overlay;
pub mod panel;
mod spheres;
mod stylised;

use crate::app::features::settings::SettingsAction;
use crate::app::session::context::PanelContext;
use crate::app::ui::emit::Emit;
use crate::app::ui::tags::Tags;
use crate::render::MOST_SHADOWS;
use crate::settings::{Settings, Spec};
use crate::trace::percent;

/// Whether there is a technique to explain, beyond the march.
pub fn is_chosen(settings: &Settings) -> bool {
    !settings.is_march_alone() || settings.has_transfer() || settings.is_stylised() || settings.particles_enabled
}

pub fn tag(tags: &mut Tags, cx: &PanelContext, actions: &mut impl Emit<SettingsAction>) {
    let settings = &cx.session.settings;
    if let Some((work, done)) = cx.engine.precomputation().filter(|_| cx.session.draft.is_none()) {
        let words = tr!("%{work}… %{done}", work = tr!(work.label), done = percent(done.into()));
        match Spec::find((work.chosen_by)(settings)).ok().filter(|_| work.feeds_the_picture()) {
            Some(spec) => {
                let cancel = SettingsAction::Set(spec.key, (spec.get)(&Settings::default()));
                tags.add_with_button(tags.plain(), words, (tr!("Cancel"), cancel), actions);
            }
            None => tags.add(tags.plain(), words),
        }
    }
    let has_lamps = cx.scene().lamps_under(settings).next().is_some() && !cx.in_lecture;
    for conflict in settings.conflicts(has_lamps) {
        // A control that is hidden needs no explanation, unless a shader has hidden it.
        if settings.has_shader() || Spec::find(conflict.key).is_ok_and(|spec| (spec.applies)(settings)) {
            tags.add(tags.plain(), conflict.reason);
        }
    }
    if settings.has_rsm() && cx.scene().lit_lamps(settings).count() > MOST_SHADOWS {
        let most = MOST_SHADOWS;
        tags.add(tags.plain(), tr!("Only the brightest %{most} lamps have a reflective shadow map, and bounce.", most));
    }
}
