//! Lamps in the window: their panel, their marks in the picture, and the changes that either makes to `lamps.list`.

pub mod marks;
pub mod panel;

use anyhow::ensure;
use glam::{DVec2, DVec3, Vec3};

use crate::app::features::settings::{self, SettingsAction};
use crate::app::prelude::*;
use crate::app::ui::tags::Tags;
use crate::scene::Camera;
use crate::settings::{LampEntry, LampKind, MAX_LAMPS, Value};

/// Lamps count from 1, and the sun is 0.
#[derive(Clone, Debug, PartialEq)]
pub enum LampAction {
    Add(LampKind),
    Choose(usize),
    /// What the entry leaves out stays as it is.
    Change(usize, Box<LampEntry>),
    /// Removes one of the user's, or puts one of the scene's back as it was.
    Remove(usize),
}

pub fn perform(action: LampAction, cx: &mut ActionContext) -> Result<()> {
    let session = &mut *cx.session;
    let (own, mut list) = (session.scene.data.lamps.len(), session.settings.lamps_list.clone());
    let entry_of = |list: &[LampEntry], number: usize| match number.checked_sub(own + 1) {
        Some(added) => (0..list.len()).filter(|&index| list[index].kind.is_some()).nth(added),
        None => list.iter().rposition(|entry| entry.lamp == Some(number)),
    };
    let mut chosen = session.settings.lamps_chosen;
    match action {
        LampAction::Add(kind) => {
            let count = session.scene.data.lamps_under(&session.settings).count();
            ensure!(count < MAX_LAMPS, tr!("Only the first %{most} lamps are used.", most = MAX_LAMPS));
            session.settings.lamps_strength.take_if(|strength| *strength == 0.0);
            list.push(new_lamp(kind, session, cx.engine.inputs().viewing_distance()));
            chosen = Some(count as u32 + 1);
        }
        LampAction::Choose(number) => chosen = Some(number as u32),
        LampAction::Change(number, change) => match entry_of(&list, number) {
            Some(index) => list[index] = list[index].with(&change),
            None => list.extend((1..=own).contains(&number).then_some(LampEntry { lamp: Some(number), ..*change })),
        },
        LampAction::Remove(number) if number <= own => list.retain(|entry| entry.lamp != Some(number)),
        LampAction::Remove(number) => {
            entry_of(&list, number).inspect(|&index| _ = list.remove(index));
            chosen = None;
        }
    }
    settings::perform(SettingsAction::Set(Key::LampsList, Value::try_from(list)?), session)?;
    if std::mem::replace(&mut session.settings.lamps_chosen, chosen) != chosen {
        cx.reveal(PanelId::Lamps);
    }
    Ok(())
}

/// In the open, over the middle of what the camera sees, and bright enough to show there.
fn new_lamp(kind: LampKind, session: &Session, viewing_distance: Option<f64>) -> LampEntry {
    let scene = &session.scene.data;
    let settings = &session.settings;
    let camera = Camera::of(&session.settings);
    let seen = scene.point_seen_at(settings, DVec2::ZERO).unwrap_or(camera.target);
    let (below, reach) = (camera.position.lerp(seen, 0.75), 0.2 * viewing_distance.unwrap_or(camera.distance()));
    let ceiling = scene.cast(scene.local_from_world(below), Vec3::Y, 2.0 * reach as f32, |_| true);
    let side = 0.8 * reach;
    let intensity = if kind == LampKind::Area { 12.0 } else { 6.0 * reach * reach };
    LampEntry {
        kind: Some(kind),
        position: Some(below + DVec3::Y * ceiling.map_or(reach, |hit| 0.5 * f64::from(hit.distance))),
        intensity: Some(intensity / settings.lamps_strength.unwrap_or(scene.automatic_strength)),
        size: (kind == LampKind::Area).then_some(DVec2::splat(side)),
        ..LampEntry::default()
    }
}

/// Says where lamps do less than one would think.
pub fn tag(tags: &mut Tags, cx: &PanelContext, actions: &mut impl Emit<SettingsAction>) {
    let (scene, settings) = (cx.scene(), &cx.session.settings);
    if scene.lamps_under(settings).next().is_none() || cx.in_lecture {
        return;
    }
    if settings.has_shader() && settings.light_radiance == DVec3::ZERO {
        let sun = SettingsAction::Set(Key::LightRadiance, scene.opening.sun.irradiance.to_array().to_vec().into());
        let words = tr!("Your shader sees the sun alone, and the sun is off.");
        tags.add_with_button(tags.plain(), words, (tr!("Switch the sun on"), sun), actions);
    } else if settings.lamps_strength == Some(0.0) && !settings.has_shader() && !cx.in_lesson {
        let offer = (tr!("Switch them on"), SettingsAction::Set(Key::LampsStrength, "auto".into()));
        tags.add_with_button(tags.plain(), tr!("This scene's lamps are off."), offer, actions);
    }
}
