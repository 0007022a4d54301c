//! The environment map in the window, which is read and filtered in the background.

use crate::app::prelude::*;
use crate::app::services::asset_loader::AssetLoader;
use crate::app::ui::tags::Tags;
use crate::render::Environment;
use crate::settings::{BuiltInEnvironment, EnvironmentSource};

#[derive(Default)]
pub struct EnvironmentMap {
    pub map: AssetLoader<BuiltInEnvironment, Environment>,
}

impl EnvironmentMap {
    /// A map that cannot be read leaves the last one in place, and named in the settings.
    pub fn update(&mut self, cx: &mut ActionContext) -> Result<()> {
        let gpu = cx.engine.gpu().clone();
        let load = async move |source: &EnvironmentSource| Environment::open(&gpu, source).await;
        let source = &mut cx.session.settings.environment_map;
        let updated = self.map.update(source, cx.egui, load);
        if updated.is_err() && self.map.current.is_some() {
            *source = self.map.last_good().unwrap_or(source.clone());
        }
        updated.map(drop)
    }

    pub fn tag(&self, tags: &mut Tags, cx: &PanelContext) {
        if self.map.is_loading() && cx.session.settings.has_environment() {
            tags.add(tags.plain(), tr!("Preparing the environment…"));
        }
        if let Some(leak) = cx.engine.inputs().leaks_without_tracer() {
            tags.add(tags.plain(), leak);
        }
    }
}
