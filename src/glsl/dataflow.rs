//! What each expression reads. That tells whether it is constant, and lets the debugger follow a value back.

use std::collections::HashMap;
use std::ops::Range;

use super::site::Source;

/// How freely a value can change, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mutability {
    Constant,
    LoopIndex,
    /// A uniform or a global variable.
    Global,
    ConstantParameter,
    Variable,
}

#[derive(Default)]
pub struct Dataflow {
    /// What the present statement has read so far, in order.
    reads: Vec<(Source, Mutability)>,
    /// Each variable's number, by its function and its WGSL.
    numbers: HashMap<(Option<usize>, String), usize>,
    mutabilities: Vec<Mutability>,
}

impl Dataflow {
    /// The number of the variable that has this WGSL, in this function or at the top level.
    pub fn variable(&mut self, function: Option<usize>, code: &str) -> usize {
        let is_global = code.starts_with("their_global");
        *self.numbers.entry((function.filter(|_| !is_global), code.into())).or_insert_with(|| {
            self.mutabilities.push(Mutability::Variable);
            self.mutabilities.len() - 1
        })
    }

    pub fn mutability(&self, variable: usize) -> Mutability {
        self.mutabilities[variable]
    }

    pub fn set_mutability(&mut self, variable: usize, mutability: Mutability) {
        self.mutabilities[variable] = mutability;
    }

    pub fn read(&mut self, source: Source, mutability: Mutability) {
        self.reads.push((source, mutability));
    }

    pub fn read_variable(&mut self, variable: usize) {
        self.read(Source::Variable(variable), self.mutability(variable));
    }

    /// The place of the next read.
    pub fn mark(&self) -> usize {
        self.reads.len()
    }

    pub fn forget_since(&mut self, mark: usize) {
        self.reads.truncate(mark);
    }

    pub fn sources_of(&self, reads: Range<usize>) -> Vec<Source> {
        self.reads[reads].iter().map(|(source, _)| source.clone()).collect()
    }

    pub fn sources_since(&self, mark: usize) -> Vec<Source> {
        self.sources_of(mark..self.mark())
    }

    pub fn mutability_of(&self, reads: Range<usize>) -> Mutability {
        let reads = self.reads.get(reads).unwrap_or_default();
        reads.iter().map(|&(_, mutability)| mutability).max().unwrap_or(Mutability::Constant)
    }
}
