//! A class with its shaders read, which can leave the thread or the worker that read them.

use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::division::Class;
use super::hand_in::Candidate;
use crate::homework::ssr::ASSIGNMENT;
use crate::homework::submission::Submission;
use crate::platform::Progress;

#[derive(Deserialize, Serialize)]
pub struct Roster {
    pub students: Vec<Student>,
    /// Notes on files that belong to no student.
    pub notes: Vec<String>,
}

#[derive(Deserialize, Serialize)]
pub struct Student {
    pub name: String,
    /// The files that may be the one to grade. There is at least one, which may only say why there is no shader.
    pub(super) files: Vec<HandedFile>,
    /// What the teacher should know about the choice of the files.
    pub(super) notes: Vec<String>,
}

#[derive(Deserialize, Serialize)]
pub(super) struct HandedFile {
    /// The file's path from the class's folder.
    pub name: String,
    /// The file's path on disk, or None inside an archive.
    pub path: Option<PathBuf>,
    pub text: Result<String, String>,
}

impl Roster {
    pub fn read(path: PathBuf, progress: &Progress) -> Result<Self> {
        let Class { hand_ins, notes } = Class::open(&path)?;
        let (mut students, words) = (Vec::new(), |error: anyhow::Error| format!("{error:#}"));
        for hand_in in &hand_ins {
            progress.report("Reading the submissions", students.len() as f32 / hand_ins.len() as f32)?;
            let (files, notes) = match hand_in.shaders() {
                Ok((candidates, notes)) => {
                    let file = |it: Candidate| HandedFile {
                        name: it.name,
                        path: it.path,
                        text: it.submission.map(|submission| submission.text).map_err(words),
                    };
                    (candidates.into_iter().map(file).collect(), notes)
                }
                Err(error) => {
                    (vec![HandedFile { name: hand_in.name.clone(), path: None, text: Err(words(error)) }], Vec::new())
                }
            };
            students.push(Student { name: hand_in.name.clone(), files, notes });
        }
        Ok(Self { students, notes })
    }

    /// How many of its students have handed in a shader for the homework.
    pub fn answers(&self) -> usize {
        let is_answer =
            |file: &HandedFile| file.text.as_ref().is_ok_and(|text| ASSIGNMENT.recognises(&Submission::new("", text)));
        self.students.iter().filter(|student| student.files.iter().any(is_answer)).count()
    }
}
