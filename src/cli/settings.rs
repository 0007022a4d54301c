//! `bouncelab settings`

use crate::settings::{SPECS, Settings, Spec};

pub fn listing() -> String {
    let defaults = Settings::default();
    let entry = |spec: &Spec| {
        let unit = if spec.unit.is_empty() { String::new() } else { format!(" ({})", spec.unit) };
        let text = format!("{}\nTakes {}{unit}.", spec.help(), spec.accepts());
        let indented = textwrap::indent(&textwrap::fill(&text, 76), "    ");
        format!("{} = {}\n{indented}\n\n", spec.key, (spec.get)(&defaults))
    };
    SPECS.iter().map(entry).collect()
}
