//! Finding where a value was made. The values are followed, since the code itself may take any form.

use std::ops::Range;

use glam::Vec3;

use super::recording::Recording;
use crate::glsl::SiteKind;

/// How many entries back a variable's previous value is looked for.
const MAX_LOOK_BACK: usize = 20_000;

/// Whether two vectors are the same within 2%, which rounding and 16-bit textures stay under.
pub fn agrees(found: Vec3, expected: Vec3) -> bool {
    (found - expected).abs().cmple(0.02 * expected.abs().max(found.abs()) + 2e-4).all() && found.is_finite()
}

impl Recording {
    /// Whether an entry sets a vector to this value, or adds this value to a colour.
    pub fn holds(&self, entry: usize, value: Vec3) -> bool {
        let site = self.site(entry);
        let is_made_here = matches!(site.kind, SiteKind::Assignment | SiteKind::Return);
        // Too many variables start at zero for that value to point at any of them.
        let is_telling = value.abs().max_element() > 1e-3 || value.is_nan();
        let Some(now) = self.vector(entry).filter(|_| is_made_here && is_telling) else { return false };
        let is_the_value = |found: Vec3| agrees(found, value) || (found.is_nan() && value.is_nan());
        is_the_value(now)
            || (site.is_colour && self.vector_before(entry).is_some_and(|before| is_the_value(now - before)))
    }

    /// The value that an entry's variable had until then.
    fn vector_before(&self, entry: usize) -> Option<Vec3> {
        let is_same_variable =
            |&other: &usize| self.depth(other) == self.depth(entry) && self.site(other).name == self.site(entry).name;
        self.vector((entry.saturating_sub(MAX_LOOK_BACK)..entry).rfind(is_same_variable)?)
    }

    /// The first of these entries that assigns this very value.
    pub fn first_assignment_of(&self, mut entries: Range<usize>, value: Vec3) -> Option<usize> {
        entries.find(|&entry| {
            self.site(entry).kind == SiteKind::Assignment
                && self.vector(entry).is_some_and(|it| it.abs_diff_eq(value, 1e-6))
        })
    }
}
