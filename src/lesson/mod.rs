//! Lessons: Markdown files whose steps drive the renderer. `docs/lessons.md` has the format.

mod built_in;
#[cfg(not(target_arch = "wasm32"))]
mod claims;
mod lints;
mod markdown;
mod quantity;
mod script;
#[cfg(test)]
mod tests;
mod text;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

pub use built_in::BUILT_IN;
#[cfg(not(target_arch = "wasm32"))]
pub use claims::ClaimChecker;
pub use quantity::{Quantity, QuantitySource};
pub use script::{Claim, Script};
pub use text::{Block, Exhibit, Figure, Formula, Span};

use crate::language::Language;
use crate::platform::files;
use crate::state::{PanelId, folder_of, has_extension, read_text};
use markdown::Section;

#[derive(Debug)]
pub struct Lesson {
    /// A built-in lesson's id, or a file's whole path.
    pub id: String,
    pub title: String,
    pub summary: String,
    pub steps: Vec<Page>,
    pub languages: Vec<Language>,
    /// Those to watch for changes.
    pub files: Vec<PathBuf>,
    /// Each names a file, and a line of it that is probably not read as it was meant.
    pub warnings: Vec<String>,
}

/// One step of a lesson.
#[derive(Debug)]
pub struct Page {
    pub title: String,
    pub blocks: Vec<Block>,
    pub script: Script,
}

/// A file's text, and its name for messages.
struct Named<'a>(&'a str, &'a str);

pub fn is_lesson_file(path: &Path) -> bool {
    has_extension(path, "md")
}

/// The Chinese words of `NAME.md` are in `NAME.zh.md`, or if it lies in a folder `en`, in `../zh/NAME.md`.
pub fn translations_of(file: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let folder = Some(folder_of(file)).filter(|folder| folder.ends_with("en"));
    let apart = folder.map(|folder| folder.with_file_name("zh").join(file.file_name().unwrap_or_default()));
    [file.with_extension("zh.md")].into_iter().chain(apart)
}

impl Lesson {
    /// `name` is a built-in lesson's id or a Markdown file. Without words in that language, it keeps its own.
    pub fn open(name: &str, language: Language) -> Result<Self> {
        if is_lesson_file(Path::new(name)) {
            return Self::read(Path::new(name), language);
        }
        let Some(lesson) = BUILT_IN.iter().find(|lesson| lesson.id.eq_ignore_ascii_case(name.trim())) else {
            let ids: Vec<_> = BUILT_IN.iter().map(|lesson| lesson.id).collect();
            bail!("there is no lesson `{name}`; the lessons are {}, or a .md file", ids.join(", "));
        };
        let [english, chinese] = ["en", "zh"].map(|folder| format!("lessons/{folder}/{}.md", lesson.id));
        let translation = Named(&chinese, lesson.chinese);
        Self::parse(lesson.id, Named(&english, lesson.english), Some(translation), language, Path::new(""))
    }

    fn read(path: &Path, language: Language) -> Result<Self> {
        let (whole, name) = (files::absolute(path)?, |path: &Path| path.display().to_string());
        let places: Vec<_> = translations_of(&whole).collect();
        let second = places.iter().find(|file| files::exists(file)).or(places.last()).cloned().unwrap_or_default();
        let read = |path: &Path| read_text(path).with_context(|| name(path));
        let (text, translated, second_name) =
            (read(path)?, files::exists(&second).then(|| read(&second)).transpose()?, name(&second));
        let translation = translated.as_deref().map(|text| Named(&second_name, text));
        let lesson = Self::parse(&name(&whole), Named(&name(path), &text), translation, language, folder_of(&whole))?;
        let texts = [(name(path), text)].into_iter().chain(translated.map(|text| (second_name, text)));
        let warnings =
            texts.flat_map(|(name, text)| lints::warnings(&text).into_iter().map(move |it| format!("{name}: {it}")));
        Ok(Self { files: vec![whole, second], warnings: warnings.collect(), ..lesson })
    }

    fn parse(id: &str, original: Named, translation: Option<Named>, language: Language, folder: &Path) -> Result<Self> {
        let in_original = || original.0.to_owned();
        let mut sections = markdown::sections(original.1).with_context(in_original)?;
        let scripts = script::scripts(&sections, folder).with_context(in_original)?;
        check_mentions(&sections, &scripts).with_context(in_original)?;

        let mut languages = vec![Language::En];
        if let Some(Named(name, text)) = translation {
            let read = || {
                let translated = markdown::sections(text)?;
                check_translation(&sections, &translated)?;
                check_mentions(&translated, &scripts).map(|()| translated)
            };
            let translated = read().context(name.to_owned())?;
            languages.push(Language::Zh);
            if language == Language::Zh {
                sections = translated;
            }
        }

        let opening = sections.remove(0);
        let summary = opening.blocks.iter().map(|(_, block)| block.plain()).collect::<Vec<_>>().join(" ");
        let page = |(section, script): (Section, Script)| Page {
            title: section.title,
            blocks: section.blocks.into_iter().map(|(_, block)| block).collect(),
            script,
        };
        let steps = sections.into_iter().zip(scripts).map(page).collect();
        Ok(Self {
            id: id.into(),
            title: opening.title,
            summary,
            steps,
            languages,
            files: Vec::new(),
            warnings: Vec::new(),
        })
    }

    /// Each with its step, counted from 1.
    pub fn claims(&self) -> impl Iterator<Item = (usize, &Claim)> {
        (1..).zip(&self.steps).flat_map(|(step, page)| page.script.claims.iter().map(move |claim| (step, claim)))
    }
}

/// What a step's words name must be in its script.
fn check_mentions(sections: &[Section], scripts: &[Script]) -> Result<()> {
    for (section, script) in sections[1..].iter().zip(scripts) {
        let mut listed = script.panels.iter().chain(&script.answer_panels).flatten();
        ensure!(
            !listed.any(|&panel| panel == PanelId::Figure)
                || section.blocks.iter().any(|(_, block)| block.figure().is_some()),
            "line {}: this step lists the panel `figure`, but has no `![](figure:NAME)`",
            section.line
        );
        for (line, block) in &section.blocks {
            for name in block.numbers().filter(|name| script.claim(name).is_none()) {
                let quantity: Quantity =
                    name.parse().with_context(|| format!("line {line}: this step has no claim `{name}`"))?;
                ensure!(quantity.is_live(), "line {line}: `{name}` takes too long to measure live; make it a claim");
            }
            match block {
                Block::Exhibit(Exhibit::Task, _) => {
                    ensure!(script.task.is_some(), "line {line}: this step has no `[task]`")
                }
                Block::Exhibit(Exhibit::Figure(Figure::Error | Figure::Race), _) => {
                    ensure!(!script.curves.is_empty(), "line {line}: this step has no `[[curve]]` to plot");
                }
                _ => {}
            }
        }
    }
    Ok(())
}

fn check_translation(original: &[Section], translated: &[Section]) -> Result<()> {
    for (original, translated) in original.iter().zip(translated) {
        if let Some((line, _)) = translated.toml {
            bail!("line {line}: a translation holds words only; what its steps do is in the original");
        }
        let [wanted, found] = [original, translated].map(|section| {
            let mut things: Vec<_> = section.blocks.iter().flat_map(|(_, block)| block.things()).collect();
            things.sort();
            things.dedup();
            things.join(", ")
        });
        ensure!(
            wanted == found,
            "line {}: the original's step has [{wanted}], but this one has [{found}]",
            translated.line
        );
    }
    let ([wanted, found], last) =
        ([original, translated].map(|all| all.len() - 1), translated.last().map_or(1, |it| it.line));
    ensure!(wanted == found, "line {last}: the original has {wanted} steps, but this has {found}");
    Ok(())
}
