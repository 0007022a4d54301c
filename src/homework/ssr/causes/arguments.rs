//! Finds a call of one of the homework's terms that asks about the wrong point, or the wrong direction.

use std::f32::consts::PI;
use std::ops::Range;

use glam::{Vec2, Vec3};

use crate::debugger::{Cause, agrees};
use crate::glsl::SiteKind;
use crate::homework::ssr::run::{Call, Role, Run};

/// The arguments that the terms of one reflection should be given.
#[derive(Clone, Copy)]
struct Reflection {
    uv: Vec2,
    /// The direction that its light comes from.
    wi: Vec3,
}

pub struct WrongArgument {
    /// The entry of the call's result.
    pub call: usize,
    pub function: String,
    pub parameter: String,
    /// Otherwise it is the point.
    pub is_direction: bool,
    pub yours: Vec<f32>,
    pub expected: Vec<f32>,
    pub reason: String,
    pub cause: Cause,
}

impl Call {
    /// Whether a term's result has this number for its cosine. It may lack its 1/π, which is another matter.
    fn goes_by(&self, cosine: f32) -> bool {
        let (yours, plain) = (self.yours().unwrap_or_default(), self.expected().unwrap_or_default());
        agrees(yours, plain * cosine) || agrees(yours, plain * cosine * PI)
    }
}

impl Run {
    /// The term that applies the cosine, by a vote of the calls that can tell. None if the caller does. On a tie, the
    /// cosine is taken to be in `EvalDiffuse`, as is usual.
    pub fn cosine_term(&self) -> Option<Role> {
        [Role::Diffuse, Role::Light].into_iter().find(|&role| {
            let calls = self.calls.iter().filter(|call| call.role() == role);
            let votes: i32 =
                calls.map(|call| i32::from(call.goes_by(call.cosine.max(0.0))) - i32::from(call.goes_by(1.0))).sum();
            votes > 0 || (votes == 0 && role == Role::Diffuse)
        })
    }

    /// The spans of the rays that a loop casts. Without a loop, a ray's span is all of `main`.
    pub fn looped_spans(&self) -> Vec<Range<usize>> {
        self.ray_spans().into_iter().filter(|span| self.site(span.start).kind == SiteKind::Turn).collect()
    }

    pub fn wrong_arguments_of_direct(&self) -> Vec<WrongArgument> {
        let spans = self.looped_spans();
        let is_outside = |call: &&Call| !spans.iter().any(|span| span.contains(&call.entry()));
        let calls: Vec<_> = self.calls.iter().filter(is_outside).collect();
        self.wrong_arguments(&calls, Reflection { uv: self.surface.uv, wi: self.to_sun }, None, true)
    }

    /// `span` holds the entries that are about the march's ray.
    pub fn wrong_arguments_of_ray(&self, march: &Call, span: &Range<usize>) -> Vec<WrongArgument> {
        let calls: Vec<_> = self.calls.iter().filter(|call| span.contains(&call.entry())).collect();
        let here = Reflection { uv: self.surface.uv, wi: march.direction };
        let there = Reflection { uv: march.uv, wi: self.to_sun };
        let mut wrong = self.wrong_arguments(&calls, there, Some(here), true);
        wrong.extend(self.wrong_arguments(&calls, here, Some(there), false));
        wrong
    }

    /// Looks among the calls for those that a reflection needs, and gives any that asks about something else.
    /// A call that serves the `other` reflection of the same ray is left to that.
    fn wrong_arguments(
        &self,
        calls: &[&Call],
        expected: Reflection,
        other: Option<Reflection>,
        is_sunlit: bool,
    ) -> Vec<WrongArgument> {
        let has_cosine = self.cosine_term() == Some(Role::Diffuse);
        let is_at = |call: &Call, it: Reflection| self.is_same_point(call.uv, it.uv);
        let is_along = |call: &Call, it: Reflection| {
            call.role() == Role::Light || !has_cosine || call.direction.normalize().dot(it.wi.normalize()) > 0.999
        };
        let serves = |call: &Call, it| is_at(call, it) && is_along(call, it);
        let wrong_call = |role| {
            let mut free: Vec<_> = calls.iter().copied().filter(|call| call.role() == role).collect();
            if free.iter().any(|call| serves(call, expected)) {
                return None;
            }
            let taken = free.iter().position(|call| role == Role::Diffuse && other.is_some_and(|it| serves(call, it)));
            taken.inspect(|&index| _ = free.remove(index));
            let nearest =
                free.iter().find(|call| is_at(call, expected)).or(free.iter().find(|call| is_along(call, expected)));
            // A function that is not right for its `wi` may take the light's direction in another place.
            nearest
                .or(free.first())
                .copied()
                .filter(|call| !is_at(call, expected) || call.goes_by(call.cosine.max(0.0)))
        };
        let describe = |call: &Call| {
            // At the right point, the direction must be wrong. It is the first parameter, and the point is the last.
            let is_direction = is_at(call, expected);
            let place = if is_direction || call.role() == Role::Light { 0 } else { 2 };
            let [yours, right] = match is_direction {
                true => [call.direction, expected.wi].map(|it| it.to_array().to_vec()),
                false => [call.uv, expected.uv].map(|it| it.to_array().to_vec()),
            };
            let reason = match is_direction {
                true if is_sunlit => tr!("The light that this surface reflects comes from the sun."),
                true => tr!("The light that this surface reflects comes along the ray."),
                false if is_sunlit && other.is_some() => tr!("This term belongs to the point that the ray has hit."),
                false => tr!("This term belongs to the pixel itself."),
            };
            let name = |entry| self.site(entry).name.clone();
            let passed = self.argument_sources(call.entry(), place);
            let first_copies = passed.iter().filter_map(|&it| self.copies(it).filter(|&it| self.is_copy(it)).last());
            let made = first_copies.chain(passed.iter().copied()).map(|it| self.outside_helpers(it));
            WrongArgument {
                call: call.entry(),
                function: name(call.entry()),
                parameter: self.arguments(call.entry()).nth(place).map(name).unwrap_or_default(),
                is_direction,
                yours,
                expected: right,
                reason,
                cause: self.at([call.entry()]).or_at(self, made),
            }
        };
        [Role::Diffuse]
            .into_iter()
            .chain(is_sunlit.then_some(Role::Light))
            .filter_map(wrong_call)
            .map(describe)
            .collect()
    }

    pub(super) fn is_same_point(&self, uv: Vec2, other: Vec2) -> bool {
        ((uv - other) * self.size.as_vec2()).length() < 1.5
    }
}
