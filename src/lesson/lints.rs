//! Slips that Markdown reads without complaint, although part of the lesson is lost. They are only warnings, because
//! such a lesson has always opened.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::settings::Spec;
use crate::state::flattened;

const MAX_LINTS: usize = 20;

/// Each starts with its line.
pub fn warnings(text: &str) -> Vec<String> {
    let blocks = Parser::new(text).into_offset_iter().filter_map(|(event, range)| match event {
        Event::Start(Tag::CodeBlock(kind)) => Some((range, kind)),
        _ => None,
    });
    let mut blocks = blocks.peekable();
    let mut end = 0;
    let mut found = Vec::new();
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        let start = end;
        end += line.len();
        while blocks.next_if(|(range, _)| range.end <= start).is_some() {}
        let warning = match blocks.peek().filter(|(range, _)| range.start < end) {
            Some((range, kind)) if range.start >= start => in_code(&text[range.clone()], kind),
            Some(_) => None,
            None => in_prose(line.trim()),
        };
        found.extend(warning.map(|warning| tr!("line %{number}: %{warning}", number, warning)));
    }
    found.truncate(MAX_LINTS);
    found
}

fn in_code(block: &str, kind: &CodeBlockKind) -> Option<String> {
    let is_fence = |line: &&str| ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence));
    let is_scripts = |(key, _): &(String, _)| {
        Spec::find(key).is_ok() || ["claim.", "look.", "task.", "panels"].iter().any(|start| key.starts_with(start))
    };
    let name = if let CodeBlockKind::Fenced(name) = kind { name.trim().to_lowercase() } else { String::new() };
    let inside: Vec<_> = block.lines().filter(|line| !is_fence(line)).collect();
    if name != "toml" && inside.iter().any(|line| line.starts_with("## ")) {
        return Some(tr!("this code block takes in the steps after it. Is its closing ``` missing?"));
    }
    let is_unmarked = name.is_empty() || (name != "toml" && strsim::damerau_levenshtein(&name, "toml") == 1);
    (is_unmarked && flattened("", inside.join("\n").parse().ok()?).iter().any(is_scripts)).then(|| {
        tr!(
            "this looks like the step's script, but does nothing. Open it with ```toml, or with ```text to only show it"
        )
    })
}

fn in_prose(line: &str) -> Option<String> {
    let title = line.trim_start_matches(['#', '＃']);
    let marks = &line[..line.len() - title.len()];
    if marks.chars().count() >= 2 && (marks.contains('＃') || title.starts_with(|it| !" \t\u{a0}".contains(it))) {
        return Some(tr!("this is not a heading. Write `## Title`, with a plain space after the `##`"));
    }
    let item = line.strip_prefix(['-', '*', '+'])?;
    let (mark, answer) = item.trim_start().strip_prefix(['[', '【', '［'])?.split_once([']', '】', '］'])?;
    let is_meant = ["", "x", "X", "×", "✓"].contains(&mark.trim()) && !answer.starts_with('(');
    let is_right = item.starts_with([' ', '\t'])
        && ["[ ] ", "[x] ", "[X] "].iter().any(|start| item.trim_start().starts_with(start));
    (is_meant && !is_right).then(|| {
        tr!("this is not an answer to a prediction. Write `- [ ] Answer`, or `- [x] Answer` for the right one")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_slip_is_named_at_its_line() {
        for (slip, cause) in [
            ("```\nscene = 'room'\n```", "```toml"),
            ("```tmol\n[march]\nmethod = 'dda'\n```", "```toml"),
            ("```glsl\nfloat x;\n\n## Two\n", "closing"),
            ("- [] This.", "- [ ]"),
            ("-[x] This.", "- [ ]"),
            ("- [ x] This.", "- [ ]"),
            ("- 【x】这个", "- [ ]"),
            ("##Two", "## Title"),
            ("＃＃ 第二步", "## Title"),
        ] {
            let found = warnings(&format!("# Title\n\n{slip}\n"));
            assert!(
                found.len() == 1 && found[0].starts_with("line 3: ") && found[0].contains(cause),
                "{slip}: {found:?}"
            );
        }
    }

    #[test]
    fn what_is_meant_as_it_stands_gets_no_warning() {
        let text = "# A\n## B\n- [ ] No.\n- [x] Yes.\n- [x](task)\n\n```\nx = 1\n##y\n- []\n```\n```text\nscene = 'room'\n```\n";
        assert_eq!(warnings(text), [""; 0]);
    }
}
