//! Cuts a Markdown file into sections of blocks, each with the line that it starts on.

use std::mem::take;

use anyhow::{Context, Result, anyhow, bail, ensure};
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd, TextMergeWithOffset};

use super::faults::Faults;
use super::{Block, Exhibit, Formula, Span};
use crate::state::Bookmark;

/// Any lecture can be saved as a lesson.
const MAX_STEPS: usize = Bookmark::MAX_COUNT;
const MAX_COLUMNS: usize = 8;

/// The lesson's opening, or a step.
#[derive(Default)]
pub struct Section {
    pub line: usize,
    pub title: String,
    pub toml: Option<(usize, String)>,
    pub blocks: Vec<(usize, Block)>,
}

/// The opening and at least one step, unless there is a fault.
pub fn sections(text: &str, faults: &mut Faults) -> Vec<Section> {
    // Where Option types `#`, the space after it easily becomes a no-break one, and the heading would be lost.
    let text = &text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n").replace("#\u{a0}", "# ");
    let starts: Vec<_> = text.match_indices('\n').map(|(index, _)| index).collect();
    let mut reader = Reader::default();
    let events = Parser::new_ext(text, Options::ENABLE_MATH | Options::ENABLE_TASKLISTS | Options::ENABLE_TABLES)
        .into_offset_iter();
    for (event, range) in TextMergeWithOffset::new(events) {
        let line = starts.partition_point(|&end| end < range.start) + 1;
        let is_read = faults.note(reader.read(event, line).with_context(|| format!("line {line}"))).is_some();
        if !is_read && (faults.is_full() || reader.sections.is_empty()) {
            return Vec::new();
        }
    }
    if reader.sections.len() < 2 {
        faults.note::<()>(Err(anyhow!(
            "line {}: a lesson needs a `# Title`, and a `## Title` for each step",
            starts.len().max(1)
        )));
    }
    for (line, block) in reader.sections.iter().flat_map(|section| &section.blocks) {
        if matches!(block, Block::Prediction(answers) if answers.iter().all(|(is_right, _)| !is_right)) {
            faults.note::<()>(Err(anyhow!("line {line}: mark the right answer with `- [x]`")));
        }
    }
    reader.sections
}

#[derive(Default)]
struct Reader {
    sections: Vec<Section>,
    spans: Vec<Span>,
    /// Where those spans start.
    line: usize,
    is_strong: bool,
    is_slanted: bool,
    /// The next number of each open list that has numbers.
    lists: Vec<Option<u64>>,
    bullet: Option<String>,
    is_right_answer: Option<bool>,
    exhibit: Option<Exhibit>,
    /// The open code block, and whether it is the script.
    code: Option<(String, bool)>,
    after_soft_break: bool,
    /// The open table's first line and its rows.
    table: Option<(usize, Vec<Vec<Vec<Span>>>)>,
    /// The open link's address, and its first span.
    link: Option<(String, usize)>,
}

impl Reader {
    fn read(&mut self, event: Event, line: usize) -> Result<()> {
        if self.spans.is_empty() {
            self.line = line;
        }
        match event {
            Event::Start(Tag::CodeBlock(kind)) => {
                self.end_paragraph()?;
                let is_script = matches!(kind, CodeBlockKind::Fenced(name) if name.trim().eq_ignore_ascii_case("toml"));
                self.code = Some((String::new(), is_script));
            }
            Event::End(TagEnd::CodeBlock) => match self.code.take().unwrap_or_default() {
                (text, true) => {
                    ensure!(self.section()?.toml.replace((line + 1, text)).is_none(), "a step has one `toml` block")
                }
                (text, false) => self.push(Block::Code(text))?,
            },
            Event::Text(text) => match &mut self.code {
                Some((code, _)) => code.push_str(&text),
                None => self.words(&text),
            },
            Event::End(TagEnd::Heading(level @ (HeadingLevel::H1 | HeadingLevel::H2))) => {
                let title = Span::plain(&take(&mut self.spans));
                ensure!(
                    self.sections.is_empty() == (level == HeadingLevel::H1),
                    "a lesson has one `# Title`, at its start"
                );
                ensure!(self.sections.len() <= MAX_STEPS, "a lesson may have {MAX_STEPS} steps");
                self.sections.push(Section { line, title, ..Section::default() });
            }
            Event::End(TagEnd::Heading(_)) => {
                let heading = Block::Heading(take(&mut self.spans));
                self.push(heading)?;
            }
            Event::Start(Tag::Table(columns)) => {
                self.end_paragraph()?;
                self.table = Some((line, Vec::new()));
                ensure!(columns.len() <= MAX_COLUMNS, "a table may have {MAX_COLUMNS} columns");
            }
            Event::Start(Tag::TableHead | Tag::TableRow) => {
                self.table.iter_mut().for_each(|(_, rows)| rows.push(Vec::new()))
            }
            Event::End(TagEnd::TableCell) => {
                let cell = take(&mut self.spans);
                if let Some(row) = self.table.as_mut().and_then(|(_, rows)| rows.last_mut()) {
                    row.push(cell);
                }
            }
            Event::End(TagEnd::Table) => {
                let rows;
                (self.line, rows) = self.table.take().unwrap_or_default();
                self.push(Block::Table(rows))?;
            }
            Event::Start(Tag::Link { dest_url, .. }) => self.link = Some((dest_url.into_string(), self.spans.len())),
            Event::End(TagEnd::Link) => self.end_link(),
            Event::Start(Tag::Image { dest_url, .. }) => {
                self.end_paragraph()?;
                self.exhibit = Some(dest_url.parse()?);
            }
            Event::End(TagEnd::Image) => {
                let caption = take(&mut self.spans);
                self.exhibit.take().map_or(Ok(()), |exhibit| self.push(Block::Exhibit(exhibit, caption)))?;
            }
            Event::Start(Tag::List(first)) => {
                self.end_paragraph()?;
                self.lists.push(first);
            }
            Event::End(TagEnd::List(_)) => _ = self.lists.pop(),
            Event::Start(Tag::Item) => {
                let number =
                    self.lists.last_mut().and_then(Option::as_mut).map(|next| std::mem::replace(next, *next + 1));
                self.bullet = Some(number.map_or("•".into(), |number| format!("{number}.")));
            }
            Event::TaskListMarker(is_ticked) => self.is_right_answer = Some(is_ticked),
            Event::End(TagEnd::Paragraph | TagEnd::Item) | Event::HardBreak => self.end_paragraph()?,
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => self.is_strong = matches!(event, Event::Start(_)),
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => {
                self.is_slanted = matches!(event, Event::Start(_))
            }
            Event::Code(code) => self.span(Span::Code(code.into_string())),
            Event::InlineMath(tex) => self.span(Span::Formula(Formula::typeset(&tex, true)?)),
            Event::DisplayMath(tex) => {
                self.end_paragraph()?;
                self.push(Block::Formula(Formula::typeset(&tex, false)?))?;
            }
            Event::SoftBreak => self.after_soft_break = true,
            Event::InlineHtml(html) if !html.starts_with("<!--") => self.words(&html),
            Event::Html(html) if html.trim_start().starts_with('<') && !html.trim_start().starts_with("<!--") => {
                bail!("a lesson cannot show HTML");
            }
            _ => {}
        }
        Ok(())
    }

    /// Only a web page can be opened. Any other address is shown after its words.
    fn end_link(&mut self) {
        let Some((address, first)) = self.link.take().filter(|(_, first)| *first < self.spans.len()) else { return };
        if !["http://", "https://"].iter().any(|start| address.to_lowercase().starts_with(start)) {
            if Span::plain(&self.spans[first..]) != address && !address.is_empty() {
                self.plain_words(&format!(" ({address})"));
            }
            return;
        }
        for span in &mut self.spans[first..] {
            if let Span::Words { text, .. } | Span::Code(text) = span {
                *span = Span::Link { text: take(text), address: address.clone() };
            }
        }
    }

    /// Takes `{name}` and `{name%}` out of the text as numbers.
    fn words(&mut self, text: &str) {
        let mut done = 0;
        for (start, _) in text.match_indices('{') {
            let inside = &text[start + 1..];
            let rest = inside.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || "._-".contains(it));
            let (name, after) = (&inside[..inside.len() - rest.len()], rest.trim_start_matches('%'));
            if name.starts_with(|letter: char| letter.is_ascii_alphabetic()) && after.starts_with('}') {
                self.plain_words(&text[done..start]);
                self.span(Span::Number { name: name.into(), as_percent: rest.starts_with('%') });
                done = text.len() - after.len() + 1;
            }
        }
        self.plain_words(&text[done..]);
    }

    fn plain_words(&mut self, text: &str) {
        if !text.is_empty() {
            self.span(self.styled(text));
        }
    }

    fn styled(&self, text: &str) -> Span {
        Span::Words { text: text.into(), is_strong: self.is_strong, is_slanted: self.is_slanted }
    }

    /// A line's end is a space, except in Chinese, which has none between its words.
    fn span(&mut self, span: Span) {
        let is_wide = |letter: char| letter >= '\u{2e80}';
        if let Some(last) = self.spans.last().filter(|_| self.after_soft_break) {
            let [before, after] = [last, &span].map(|span| Span::plain(std::slice::from_ref(span)));
            if !(before.ends_with(is_wide) && after.starts_with(is_wide)) {
                self.spans.push(self.styled(" "));
            }
        }
        self.after_soft_break = false;
        self.spans.push(span);
    }

    fn end_paragraph(&mut self) -> Result<()> {
        let spans = take(&mut self.spans);
        if Span::plain(&spans).trim().is_empty() {
            return Ok(());
        }
        let block = match (self.bullet.take(), self.is_right_answer.take()) {
            (_, Some(is_right)) => {
                let blocks = &mut self.section()?.blocks;
                if let Some((_, Block::Prediction(answers))) = blocks.last_mut() {
                    answers.push((is_right, spans));
                    return Ok(());
                }
                ensure!(
                    !blocks.iter().any(|(_, block)| matches!(block, Block::Prediction(_))),
                    "a step has one prediction"
                );
                Block::Prediction(vec![(is_right, spans)])
            }
            (Some(bullet), None) => Block::Item(bullet, spans),
            (None, None) => Block::Paragraph(spans),
        };
        self.push(block)
    }

    fn push(&mut self, block: Block) -> Result<()> {
        let line = self.line;
        self.section()?.blocks.push((line, block));
        Ok(())
    }

    fn section(&mut self) -> Result<&mut Section> {
        self.sections.last_mut().context("a lesson starts with `# Title`")
    }
}
