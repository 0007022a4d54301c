//! Takes from a WGSL library only what a shader mentions. A pipeline keeps its whole module in memory.

use std::collections::HashMap;

/// Top-level declarations by name. Each starts at the left margin, after any attributes.
pub struct Library(HashMap<String, String>);

fn words(code: &str) -> impl Iterator<Item = &str> {
    let lines = code.lines().filter_map(|line| line.split("//").next());
    lines.flat_map(|line| line.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_'))
}

impl Library {
    pub fn new(source: &str) -> Self {
        let mut items: Vec<String> = Vec::new();
        for line in source.lines().filter(|line| !line.is_empty() && !line.starts_with("//")) {
            match items.last_mut().filter(|_| line.starts_with([' ', '}', ')'])) {
                Some(item) => *item += &format!("{line}\n"),
                None => items.push(format!("{line}\n")),
            }
        }
        let name = |item: &str| {
            let head = item.split(['=', '{']).next().unwrap_or(item);
            let is_function = head.starts_with("fn ");
            let before = head.split(if is_function { '(' } else { ':' }).next().unwrap_or(head);
            words(before).filter(|word| !word.is_empty()).last().unwrap_or_default().to_owned()
        };
        Self(items.into_iter().map(|item| (name(&item), item)).collect())
    }

    /// The shader comes first, so that an error in it has the line number of its own file.
    pub fn link(&self, shader: &str) -> String {
        let mut unused: HashMap<_, _> = self.0.iter().map(|(name, item)| (name.as_str(), item.as_str())).collect();
        let (mut parts, mut read) = (vec![shader, "\n"], 0);
        while let Some(&part) = parts.get(read) {
            parts.extend(words(part).filter_map(|word| unused.remove(word)));
            read += 1;
        }
        parts.concat()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_takes_what_is_mentioned_directly_or_not_and_nothing_else() {
        let used = [
            "fn a(x: B) -> f32 {\n    return c; // d\n}\n",
            "struct B {\n    x: f32,\n}\n",
            "@group(0) var<uniform> c: f32;\n",
        ];
        let library = super::Library::new(&format!("const d = 1;\n\n// A comment.\n{}", used.concat()));
        assert_eq!(library.link("a(1)"), format!("a(1)\n{}", used.concat()));
    }
}
