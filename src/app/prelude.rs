//! What nearly every feature is written with: egui's basic types, our theme and widgets, and the shared contexts.

pub use anyhow::Result;
pub use egui::{
    Align, Align2, Button, Color32, FontId, Painter, Pos2, Rect, RichText, Sense, Shape, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, pos2, vec2,
};

pub(crate) use super::session::context::{ActionContext, PanelContext};
pub(crate) use super::session::{Notice, Session};
pub(crate) use super::ui::emit::Emit;
pub(crate) use super::ui::theme;
pub(crate) use super::ui::theme::Themed;
pub(crate) use super::ui::widgets::{button, heading, hint};
pub(crate) use crate::settings::{Key, Settings, Size};
pub(crate) use crate::state::PanelId;
pub(crate) use crate::trace::{format_number, format_vector, percent};
