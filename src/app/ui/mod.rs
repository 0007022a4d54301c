//! The theme and the widgets that panels are drawn with. Nothing here knows of any feature.

pub mod bar;
pub mod emit;
pub mod fonts;
pub mod legend;
pub mod marks;
pub mod placement;
pub mod plots;
mod quotes;
pub mod tags;
pub mod theme;
pub mod widgets;
