//! The work behind a view, beyond the passes that every frame runs.

bitflags::bitflags! {
    /// A view of the surfaces alone needs none of these.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Needs: u16 {
        /// The picture's own marched rays.
        const RAYS = 1;
        /// Each pixel's counts of how those rays went.
        const TALLIES = 1 << 1;
        /// The scene's BVH. With it, the tallies hold verdicts too.
        const RAY_TRACER = 1 << 2;
        /// Real shadow rays from every pixel.
        const SHADOW_RAYS = 1 << 3;
        /// The ray tracer's bounce, denoised as the marched one is.
        const DENOISED_TRUTH = 1 << 4;
        /// A run of a student's shader that keeps one of its variables.
        const VARIABLE = 1 << 5;
        /// A technique's own ray-traced reference, to hold its light against.
        const OWN_TRUTH = 1 << 6;
        /// Data that a technique draws only so that it can be looked at.
        const INNER_DATA = 1 << 7;
        /// The path tracer's paths.
        const PATHS = 1 << 8;
    }
}

impl Needs {
    pub const AUDIT: Self = Self::RAYS.union(Self::TALLIES);
    pub const PATH_TRACER: Self = Self::PATHS.union(Self::RAY_TRACER);
    pub const TRUTH: Self = Self::AUDIT.union(Self::RAY_TRACER);

    /// Whether it takes more than the final picture does.
    pub fn exceeds_the_picture(self) -> bool {
        !Self::RAYS.contains(self)
    }
}
