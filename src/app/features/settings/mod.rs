//! Changing the settings: by their panel, by the pass strip, or from any other feature's controls.

pub mod control;
pub mod panel;
pub mod pass_strip;
pub mod row;
pub mod switches;

use crate::app::prelude::*;
use crate::scene::{Camera, Sun};
use crate::settings::{Patch, Preset, Value};
use switches::SWITCHES;

/// The words that the Settings panel is filtered by. As an action, it sets them and shows the panel.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SettingsFilter(pub String);

#[derive(Clone, Debug, PartialEq)]
pub enum SettingsAction {
    Set(Key, Value),
    Apply(Patch),
    /// Toggles the switch at this place in the pass strip.
    SwitchPass(usize),
    ApplyPreset(Preset),
    SetCamera(Camera),
    SetSun(Sun),
    ResetCamera,
    ResetSettings,
}

pub fn perform(action: SettingsAction, session: &mut Session) -> Result<()> {
    match action {
        SettingsAction::Set(key, value) => {
            let mut changed = session.settings.clone();
            changed.apply(key, &value)?;
            session.settings = changed.check().map(|()| changed)?;
        }
        SettingsAction::SwitchPass(place) => {
            let Some(pass) = SWITCHES.get(place) else { return Ok(()) };
            let was_on = (pass.key.spec().get)(&session.settings) == true.into();
            session.settings.apply(pass.key, &(!was_on).into())?;
            session.caption = tr!(if was_on { pass.when_off } else { pass.when_on });
        }
        SettingsAction::Apply(patch) => session.settings = patch.over(session.settings.clone()),
        SettingsAction::ApplyPreset(preset) => session.settings = preset.patch().over(session.settings.clone()),
        SettingsAction::SetCamera(camera) => camera.write(&mut session.settings)?,
        SettingsAction::SetSun(sun) => sun.write(&mut session.settings)?,
        SettingsAction::ResetCamera => session.scene.data.opening.camera.write(&mut session.settings)?,
        SettingsAction::ResetSettings => session.settings = session.source().over(session.scene.data.own_settings()),
    }
    Ok(())
}
