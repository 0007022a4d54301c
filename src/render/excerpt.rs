//! A function of the real shaders, taken by name, for a lesson to show.

use super::library::FILES;

#[derive(Debug)]
pub struct Excerpt {
    pub name: String,
    pub file: &'static str,
    /// With the comment above it.
    pub lines: Vec<&'static str>,
}

impl Excerpt {
    pub fn of(name: &str) -> Option<Self> {
        let opening = format!("fn {name}(");
        FILES.iter().find_map(|&(file, text)| {
            let lines: Vec<_> = text.lines().collect();
            let first = lines.iter().position(|line| line.starts_with(&opening))?;
            let comments = lines[..first].iter().rev().take_while(|line| line.starts_with("//")).count();
            let length = lines[first..].iter().position(|line| *line == "}")?;
            Some(Self { name: name.into(), file, lines: lines[first - comments..=first + length].to_vec() })
        })
    }
}
