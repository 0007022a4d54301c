//! All that is wrong with a lesson, so that its author can mend it in one go.

use anyhow::{Result, bail};

const MAX_FAULTS: usize = 20;

#[derive(Default)]
pub struct Faults {
    /// The one that is being read.
    pub file: String,
    messages: Vec<String>,
}

impl Faults {
    pub fn note<T>(&mut self, result: Result<T>) -> Option<T> {
        let message = result.as_ref().err().map(|error| format!("{}: {error:#}", self.file));
        self.messages.extend(message.filter(|message| !self.is_full() && !self.messages.contains(message)));
        result.ok()
    }

    pub fn is_full(&self) -> bool {
        self.messages.len() >= MAX_FAULTS
    }

    /// Fails with a line for each.
    pub fn check(&self) -> Result<()> {
        match self.is_full() {
            _ if self.messages.is_empty() => Ok(()),
            true => bail!("{}\nThese are only the first {MAX_FAULTS} faults.", self.messages.join("\n")),
            false => bail!(self.messages.join("\n")),
        }
    }
}
