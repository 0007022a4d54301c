//! Questions to the GPU that are asked again whenever they change, and never waited for.

use std::rc::Rc;

use anyhow::Result;

use crate::gpu::{Readback, background};
use crate::platform::Job;

/// An answer on its way.
pub trait Pending<Answer> {
    fn poll(&mut self) -> Option<Result<Answer>>;

    /// Whether the question has turned out to have no answer.
    fn is_absent(&self) -> bool {
        false
    }
}

impl<Answer> Pending<Answer> for Option<Readback<Answer>> {
    fn poll(&mut self) -> Option<Result<Answer>> {
        Readback::take_if_ready(self)
    }

    fn is_absent(&self) -> bool {
        self.is_none()
    }
}

impl<Answer: Send + 'static> Pending<Answer> for Result<Job<Answer>> {
    fn poll(&mut self) -> Option<Result<Answer>> {
        self.as_mut().map_or_else(|error| Some(Err(anyhow::anyhow!("{error:#}"))), Job::poll)
    }
}

/// One question is out at a time. The latest answer stays until the next arrives, so that panels do not flicker.
pub struct CachedQuery<Question, Answer> {
    asked: Option<Question>,
    pending: Option<Box<dyn Pending<Answer>>>,
    answered: Option<(Question, Rc<Answer>)>,
    /// [`background::finished`], when its shader was last found not to be ready.
    postponed: Option<u64>,
}

impl<Question, Answer> Default for CachedQuery<Question, Answer> {
    fn default() -> Self {
        Self { asked: None, pending: None, answered: None, postponed: None }
    }
}

impl<Question: Clone + PartialEq, Answer> CachedQuery<Question, Answer> {
    pub fn ask<P: Pending<Answer> + 'static>(&mut self, question: Question, send: impl FnOnce() -> P) -> Result<()> {
        if let Some(answer) = self.pending.as_mut().and_then(|pending| pending.poll()) {
            self.pending = None;
            self.answered = self.asked.clone().zip(Some(Rc::new(answer?)));
        }
        let finished = background::finished();
        if self.asked.as_ref() == Some(&question) {
            self.postponed = None;
        } else if self.pending.is_none() && self.postponed != Some(finished) {
            self.pending = background::attempt(send).map(|pending| Box::new(pending) as _);
            self.postponed = self.pending.is_none().then_some(finished);
            self.asked = self.pending.as_ref().map(|_| question);
            if self.pending.take_if(|pending| pending.is_absent()).is_some() {
                self.answered = None;
            }
        }
        Ok(())
    }

    /// With the question that it answers, which may be an earlier one.
    pub fn latest(&self) -> Option<&(Question, Rc<Answer>)> {
        self.answered.as_ref()
    }

    pub fn answer(&self) -> Option<&Answer> {
        self.answered.as_ref().map(|(_, answer)| &**answer)
    }

    pub fn is_on_its_way(&self) -> bool {
        self.pending.is_some()
    }

    pub fn is_waiting(&self) -> bool {
        self.pending.is_some() || self.postponed.is_some()
    }
}
