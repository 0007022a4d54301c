//! The environment map in the window, which is read and filtered in the background.

use anyhow::Result;

use super::App;
use crate::render::Environment;
use crate::settings::EnvironmentSource;

impl App {
    /// A map that cannot be read leaves the last one in place, and named in the settings.
    pub(super) fn follow_environment(&mut self) -> Result<()> {
        let (gpu, passes, state) =
            (self.engine.gpu().clone(), self.engine.renderer().passes().clone(), &mut self.state);
        let load = move |source: &EnvironmentSource| Environment::open(&gpu, &passes, source);
        let followed = state.environment.follow(&state.settings.environment_map, &self.context, load);
        if followed.is_err() && state.environment.current.is_some() {
            state.settings.environment_map =
                state.environment.last_good().unwrap_or(state.settings.environment_map.clone());
        }
        followed.map(drop)
    }
}
