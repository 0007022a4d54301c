//! What a student's own code assigned, returned and branched on, in one run for one pixel.

mod blame;
mod comparison;
mod stepping;

use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, Vec3};

pub use comparison::{Agreement, Comparison, first_difference};
pub use stepping::Stepping;

use super::{Pixel, figure};

/// Of up to three numbers each. A larger value takes several.
pub const MOST_VALUES: u32 = 500_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Scalar {
    Float,
    Int,
    Uint,
    Bool,
}

impl Scalar {
    pub fn decode(self, bits: u32) -> f64 {
        match self {
            Self::Float => f32::from_bits(bits).into(),
            Self::Int => bits.cast_signed().into(),
            Self::Uint | Self::Bool => bits.into(),
        }
    }
}

/// A place in the source that records something each time that it is reached.
#[derive(Clone, Debug)]
pub struct Site {
    pub kind: SiteKind,
    pub line: usize,
    /// Of the variable, the function or the keyword.
    pub name: String,
    /// The site that starts the loop's turn or the function that this is in.
    pub scope: Option<usize>,
    /// Empty if it has no value, or too large a one.
    pub scalars: Vec<Scalar>,
    /// Whether it is worked out from the albedo or the sunlight.
    pub is_colour: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SiteKind {
    /// A function starts.
    Enter,
    Parameter,
    Assignment,
    Branch,
    /// One side of `&&` or `||`.
    Part,
    /// A loop's body starts. Its value counts the turns.
    Turn,
    Jump,
    Return,
    /// A call has ended, on the caller's line.
    Result,
}

impl Site {
    pub fn is_variable(&self) -> bool {
        matches!(self.kind, SiteKind::Parameter | SiteKind::Assignment) && !self.scalars.is_empty()
    }
}

/// The sites at which a variable gets its values, from its name, such as `dir`, or its name and a line, such as
/// `dir:64`. The nearest line counts, since lines move as the shader is edited. Without a line, the last one does.
pub fn sites_of(sites: &[Site], variable: &str) -> Vec<usize> {
    let (name, line) = variable.split_once(':').unwrap_or((variable, ""));
    let line = line.parse().unwrap_or(usize::MAX);
    let named = || sites.iter().enumerate().filter(|(_, site)| site.is_variable() && site.name == name);
    let nearest = named().map(|(_, site)| site.line).min_by_key(|other| other.abs_diff(line));
    named().filter(|(_, site)| Some(site.line) == nearest).map(|(index, _)| index).collect()
}

/// The homework's three functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Role {
    Diffuse,
    Light,
    March,
}

/// A call to one of those, and what is right for its arguments.
#[derive(Clone, Debug)]
pub struct Call {
    pub role: Role,
    /// Its result's entry.
    pub entry: usize,
    /// For a march, these two are the hit, and None for a miss.
    pub yours: Option<Vec3>,
    /// Without the cosine.
    pub expected: Option<Vec3>,
    /// Between `direction` and the normal.
    pub cosine: f32,
    /// The point that it is asked about, or that a march has hit.
    pub uv: Vec2,
    /// `wi`, or the ray's.
    pub direction: Vec3,
    /// Whether a march is a sample of the bounce, from the pixel's own surface.
    pub is_sample: bool,
}

struct Entry {
    site: u32,
    /// Of calls.
    depth: u32,
    first_number: u32,
}

/// Each *entry* is one visit to a site. They are counted from 0, in the order of time.
pub struct Recording {
    pub pixel: Pixel,
    pub run: u32,
    pub sites: Arc<[Site]>,
    pub calls: Vec<Call>,
    /// Toward it.
    pub sun: Vec3,
    pub is_cut_short: bool,
    entries: Vec<Entry>,
    numbers: Vec<f64>,
    /// Each site's entries.
    visits: Vec<Vec<usize>>,
    /// For each step of each march, the first entry after its read.
    reads: Vec<usize>,
    depth: u32,
    first_nan: Option<usize>,
}

impl Recording {
    pub fn new(pixel: Pixel, run: u32, sites: Arc<[Site]>) -> Self {
        let (calls, entries, numbers, reads, sun) = Default::default();
        let visits = vec![Vec::new(); sites.len()];
        Self {
            pixel,
            run,
            sites,
            calls,
            sun,
            is_cut_short: false,
            entries,
            numbers,
            visits,
            reads,
            depth: 0,
            first_nan: None,
        }
    }

    /// `bits` has a word for each of the site's scalars.
    pub fn push(&mut self, site: usize, bits: &[u32]) {
        let (Site { kind, scalars, .. }, entry, first_number) = (&self.sites[site], self.len(), self.numbers.len());
        self.depth = match kind {
            SiteKind::Enter => self.depth + 1,
            SiteKind::Result => self.depth.saturating_sub(1),
            _ => self.depth,
        };
        self.numbers.extend(scalars.iter().zip(bits).map(|(scalar, &bits)| scalar.decode(bits)));
        if self.numbers[first_number..].iter().any(|number| !number.is_finite()) {
            self.first_nan.get_or_insert(entry);
        }
        self.entries.push(Entry { site: site as u32, depth: self.depth, first_number: first_number as u32 });
        self.visits[site].push(entry);
    }

    /// A march has taken a step.
    pub fn push_read(&mut self) {
        self.reads.push(self.len());
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn site_number(&self, entry: usize) -> usize {
        self.entries[entry].site as usize
    }

    pub fn site(&self, entry: usize) -> &Site {
        &self.sites[self.site_number(entry)]
    }

    fn depth(&self, entry: usize) -> u32 {
        self.entries[entry].depth
    }

    pub fn value(&self, entry: usize) -> &[f64] {
        &self.numbers[self.entries[entry].first_number as usize..][..self.site(entry).scalars.len()]
    }

    /// If it is a `vec3` or a `vec4`.
    pub fn vector(&self, entry: usize) -> Option<Vec3> {
        let is_vector = self.site(entry).scalars.iter().all(|&scalar| scalar == Scalar::Float);
        match *self.value(entry) {
            [x, y, z] | [x, y, z, _] if is_vector => Some(glam::dvec3(x, y, z).as_vec3()),
            _ => None,
        }
    }

    pub fn figures(&self, entry: usize) -> String {
        let word = |(&number, scalar): (&f64, &Scalar)| match scalar {
            Scalar::Float => figure(number),
            Scalar::Bool => (number != 0.0).to_string(),
            Scalar::Int | Scalar::Uint => number.to_string(),
        };
        let words: Vec<_> = self.value(entry).iter().zip(&self.site(entry).scalars).map(word).collect();
        if words.len() > 1 { format!("({})", words.join(", ")) } else { words.concat() }
    }

    pub fn visits(&self, site: usize) -> &[usize] {
        &self.visits[site]
    }

    /// The entries of all the sites that pass the test, in order.
    pub fn entries_where(&self, is_wanted: impl Fn(&Site) -> bool) -> Vec<usize> {
        let sites = self.sites.iter().zip(&self.visits).filter(|(site, _)| is_wanted(site));
        let mut entries: Vec<_> = sites.flat_map(|(_, visits)| visits).copied().collect();
        entries.sort_unstable();
        entries
    }

    fn latest(&self, site: usize, cursor: usize) -> Option<usize> {
        self.visits[site][..self.visits[site].partition_point(|&entry| entry <= cursor)].last().copied()
    }

    /// A site's entry as of the cursor. None if its loop has turned, or its function has been called again, since.
    pub fn current(&self, site: usize, cursor: usize) -> Option<usize> {
        let entry = self.latest(site, cursor)?;
        self.scopes(site).all(|scope| self.latest(scope, cursor) < Some(entry)).then_some(entry)
    }

    /// From the inside out.
    fn scopes(&self, site: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.sites[site].scope, |&scope| self.sites[scope].scope)
    }

    /// The entries of the call that has this result, from its start.
    fn inside(&self, result: usize) -> Range<usize> {
        (0..result).rfind(|&entry| self.depth(entry) <= self.depth(result)).map_or(0, |before| before + 1)..result
    }

    /// The parameters of the call that has this result.
    pub fn arguments(&self, result: usize) -> impl Iterator<Item = usize> {
        self.inside(result).skip(1).take_while(|&entry| self.site(entry).kind == SiteKind::Parameter)
    }

    /// The first entry that is not a number, or is infinite, and the entry whose line made it.
    pub fn first_nan(&self) -> Option<(usize, usize)> {
        let first = self.first_nan?;
        let is_argument = self.site(first).kind == SiteKind::Parameter;
        let caller = (first..self.len()).find(|&entry| !is_argument || self.depth(entry) < self.depth(first));
        Some((first, caller.unwrap_or(first)))
    }

    pub fn marches(&self) -> impl Iterator<Item = &Call> {
        self.calls.iter().filter(|call| call.role == Role::March)
    }
}
