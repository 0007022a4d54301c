//! Lets one panel mark what the pointer is over in another. There is one such thing of each type.

use egui::{Context, Id};

pub fn set<T: Clone + Send + Sync + 'static>(context: &Context, thing: T) {
    let pass = context.cumulative_pass_nr();
    context.data_mut(|data| data.insert_temp(Id::NULL, (thing, pass)));
}

/// The other panel may be drawn first, so the last frame's counts too.
pub fn get<T: Clone + Send + Sync + 'static>(context: &Context) -> Option<T> {
    let (thing, pass) = context.data(|data| data.get_temp::<(T, u64)>(Id::NULL))?;
    if pass + 1 < context.cumulative_pass_nr() {
        return None;
    }
    // One more frame, in case the pointer has just moved on or left.
    if context.input(|input| !input.events.is_empty()) {
        context.request_repaint();
    }
    Some(thing)
}
