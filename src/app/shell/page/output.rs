//! What egui asks for after each frame, and eframe leaves undone in a browser.

use std::cell::RefCell;

use egui::accesskit::Node;
use egui::{FullOutput, ViewportCommand};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::platform::host;

thread_local! {
    /// The widgets' description, once someone has asked for it.
    static WIDGETS: RefCell<Option<String>> = const { RefCell::new(None) };
}

pub struct PageOutput;

impl egui::Plugin for PageOutput {
    fn debug_name(&self) -> &'static str {
        "page output"
    }

    fn output_hook(&mut self, context: &egui::Context, output: &mut FullOutput) {
        for viewport in output.viewport_output.values_mut() {
            host::wake_after(viewport.repaint_delay.as_secs_f64());
            for command in viewport.commands.drain(..) {
                match command {
                    ViewportCommand::Title(title) => host::set_title(&title),
                    ViewportCommand::Fullscreen(is_on) => host::set_fullscreen(is_on),
                    _ => {}
                }
            }
        }
        WIDGETS.with_borrow_mut(|widgets| match (widgets, &output.platform_output.accesskit_update) {
            (Some(widgets), Some(tree)) => {
                let all = tree.nodes.iter().filter_map(|(_, node)| describe(node, context.zoom_factor().into()));
                *widgets = serde_json::Value::from_iter(all).to_string();
            }
            (Some(_), None) => {
                context.enable_accesskit();
                context.request_repaint();
            }
            (None, _) => {}
        });
    }
}

fn describe(node: &Node, scale: f64) -> Option<serde_json::Value> {
    let (text, bounds) = (node.label().or(node.value())?, node.bounds()?);
    let [x, y, width, height] = [bounds.x0, bounds.y0, bounds.width(), bounds.height()].map(|points| points * scale);
    Some(json!({"text": text, "x": x, "y": y, "width": width, "height": height}))
}

/// The last frame's widgets as JSON, with their words and their boxes in CSS pixels. A canvas has no elements, so
/// this is how a script finds a button.
#[wasm_bindgen]
pub fn widgets() -> String {
    WIDGETS.with_borrow_mut(|widgets| widgets.get_or_insert_with(|| "[]".into()).clone())
}
