//! How long a notice stays: long enough to be read, and no longer.

use crate::app::session::Notice;

const FADE_SECONDS: f64 = 0.6;

#[derive(Default)]
pub struct NoticeTimer {
    /// The notice on show, and when it appeared by egui's clock.
    shown: Option<(Notice, f64)>,
}

fn seconds_for(notice: &Notice) -> f64 {
    let reading = |text: &str| 0.05 * text.chars().count() as f64;
    match notice {
        Notice::Done(text) => (2.5 + reading(text)).min(8.0),
        Notice::Failed(text) => (12.0 + reading(text)).min(30.0),
    }
}

impl NoticeTimer {
    /// Starts the time again, for a notice that may have the very words of the one on show.
    pub fn restart(&mut self) {
        self.shown = None;
    }

    /// Removes a notice whose time is up, and gives its opacity. Its time starts again while it `is_held`.
    pub fn update(&mut self, notice: &mut Option<Notice>, is_held: bool, context: &egui::Context) -> f32 {
        let now = context.input(|input| input.time);
        self.shown.take_if(|(shown, _)| is_held || Some(&*shown) != notice.as_ref());
        let Some(current) = notice else { return 0.0 };
        let (_, since) = self.shown.get_or_insert_with(|| (current.clone(), now));
        let left = seconds_for(current) - (now - *since);
        if left <= 0.0 {
            (*notice, self.shown) = (None, None);
        } else {
            context.request_repaint_after_secs((left - FADE_SECONDS).max(0.03) as f32);
        }
        (left / FADE_SECONDS).clamp(0.0, 1.0) as f32
    }
}
