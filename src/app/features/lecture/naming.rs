//! A first name for a bookmark, which the class will read.

use crate::app::session::Session;
use crate::render::{Second, Source};
use crate::scene::Camera;
use crate::settings::{Group, Settings, Shape};
use crate::state::ViewState;
use crate::trace::{Ray, Verdict};

/// What is on show, and the first thing that has changed since the bookmark `before`. `ray` is one that the user chose.
pub fn suggest(session: &Session, view_state: &ViewState, ray: Option<&Ray>, before: Option<Settings>) -> String {
    let (now, view) = (&session.settings, session.name_of(&Source::Live(session.view)));
    let subject = match (session.cause().map(Verdict::from), ray.and_then(|ray| ray.verdict)) {
        (Some(Verdict::FalseHit), _) => tr!("Light that false hits add"),
        (Some(cause), _) => tr!("Lost light: %{cause}", cause = tr!(cause.label())),
        _ if view_state.pinned.is_some() => tr!("%{view}, after and before", view),
        _ if let Some(second) = view_state.against => {
            tr!(
                "%{view} against %{second}",
                view,
                second = session.name_of(&Source::Second(session.view, Second::View(second)))
            )
        }
        (_, Some(verdict)) if view_state.outside => tr!("From outside: %{verdict}", verdict = tr!(verdict.label())),
        _ if view_state.outside => tr!("What the depth buffer holds"),
        (_, Some(verdict)) => tr!("One ray: %{verdict}", verdict = tr!(verdict.label())),
        _ if session.view.index() == 0 => tr!("The whole picture"),
        _ => view,
    };
    let change = before.and_then(|before| {
        let mut settings = before.differences(now).filter(|spec| !spec.key.is_in(Group::Picture));
        let setting = settings.find_map(|spec| match spec.shape {
            Shape::Switch if (spec.get)(now) == true.into() => Some(tr!("%{pass} on", pass = tr!(spec.label))),
            Shape::Switch => Some(tr!("%{pass} off", pass = tr!(spec.label))),
            Shape::Choice(_) | Shape::Count | Shape::Length => {
                Some(format!("{} {}", tr!(spec.label), crate::app::ui::widgets::value_label(spec, now)))
            }
            _ => None,
        });
        match () {
            () if setting.is_some() => setting,
            () if before.scene != now.scene => Some(session.scene_name()),
            () if Camera::of(&before) != Camera::of(now) => Some(tr!("from another angle")),
            () => (before.light_direction != now.light_direction).then(|| tr!("under another sun")),
        }
    });
    change.map_or(subject.clone(), |change| tr!("%{subject} (%{change})", subject, change))
}
