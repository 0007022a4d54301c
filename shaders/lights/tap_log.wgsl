// The depth comparisons of the one pixel whose shadow test is being recorded.

import package::core::trace_log::RECORDING;
import package::generated::Tap;

var<private> taps_logged: u32;
@optional var<storage, read_write> tap_log: array<Tap>;

fn record_tap(tap: Tap) {
    if RECORDING {
        tap_log[taps_logged] = tap;
        taps_logged++;
    }
}
