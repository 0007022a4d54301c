//! Spreads the compiling of shaders over frames, so that no one frame holds up the window for long.

use std::cell::Cell;
use std::time::Duration;

use crate::platform::Instant;

const BUDGET: Duration = Duration::from_millis(25);

thread_local! {
    static SPENT: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

pub fn begin_frame() {
    SPENT.set(Duration::ZERO);
}

/// Whether work that may need another shader should wait for the next frame.
pub fn is_spent() -> bool {
    SPENT.get() > BUDGET
}

pub(super) fn spend<T>(compile: impl FnOnce() -> T) -> T {
    let (start, before) = (Instant::now(), SPENT.get());
    let compiled = compile();
    SPENT.set(before + start.elapsed());
    compiled
}
