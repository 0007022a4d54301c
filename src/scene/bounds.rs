use glam::{BVec3, Vec3};

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize, serde::Serialize)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    /// Pairs of indices into [`Self::corners`].
    pub const EDGES: [[usize; 2]; 12] =
        [[0, 1], [2, 3], [4, 5], [6, 7], [0, 2], [1, 3], [4, 6], [5, 7], [0, 4], [1, 5], [2, 6], [3, 7]];

    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        let boxes = points.into_iter().map(|point| Self { min: point, max: point });
        boxes.reduce(Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn padded(self, padding: f32) -> Self {
        Self { min: self.min - padding, max: self.max + padding }
    }

    pub fn contains(self, point: Vec3) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    /// Bounds with a size to scale by, even where there is nothing, or only a point, to bound.
    pub fn or_unit(bounds: Option<Self>) -> Self {
        let centre = bounds.map_or(Vec3::ZERO, Self::centre);
        let unit = Self { min: centre - 0.5, max: centre + 0.5 };
        bounds.filter(|bounds| bounds.diagonal() > 1e-12).unwrap_or(unit)
    }

    pub fn centre(self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    pub fn diagonal(self) -> f32 {
        self.min.distance(self.max)
    }

    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// Whether it is as flat as a floor.
    pub fn is_flat(self) -> bool {
        self.size().y < 0.02 * self.size().x.min(self.size().z)
    }

    pub fn corners(self) -> [Vec3; 8] {
        std::array::from_fn(|i| Vec3::select(BVec3::new(i & 1 != 0, i & 2 != 0, i & 4 != 0), self.max, self.min))
    }
}
