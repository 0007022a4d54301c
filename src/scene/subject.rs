//! Tells a file's subject from its sky dome, its landscape, its vast floor and its stray triangles, by where the
//! surfaces are. Lengths are in diagonals of the subject's bounds.

use std::collections::HashMap;

use glam::{DVec3, IVec3, Vec3, Vec3Swizzles};

use super::{Bounds, Role, Scene, area_vector};

/// The subject grows from a core, which leaves out this share of the surfaces at each end of each axis.
const TRIMMED_SHARE: f32 = 0.15;
/// It grows across any gap up to this wide.
const MAX_GAP: f32 = 1.5;
const MAX_SAMPLES: usize = 6000;
/// Only so many of the largest objects can be the subject's surroundings.
const MAX_SURROUNDINGS: usize = 12;
/// A dome is at least this large, and a landscape twice that.
const MIN_DOME_SIZE: f32 = 4.0;
/// A smaller box around the subject is its room.
const MIN_SKY_BOX_SIZE: f32 = 20.0;
/// A shell is round if less than this share of it faces any one way.
const MAX_ROUND_FACING: f64 = 0.12;
/// A floor is vast if its area is more than this.
const MIN_VAST_AREA: f64 = 2.5;
/// The upright faces of a slab have at most this share of its flat area.
const MAX_FLOOR_RIM: f64 = 0.06;

type Triangle = [Vec3; 3];

impl Scene {
    pub(super) fn find_subject(&mut self) {
        self.mark_surroundings();
        let under_dome = self.objects.iter().filter(|object| object.role != Role::Dome);
        self.under_dome = Bounds::or_unit(under_dome.map(|object| object.bounds).reduce(Bounds::union));
        let triangles = self.triangles_of(|object| self.objects[object].role == Role::Subject);
        let whole = Bounds::or_unit(cluster_bounds(triangles.clone()));
        self.subject = above_a_vast_floor(triangles, whole).unwrap_or(whole);
    }

    /// Takes away the largest objects, for as long as all of those only stand around the rest.
    fn mark_surroundings(&mut self) {
        let size = |index: usize| self.objects[index].bounds.diagonal();
        let mut order: Vec<_> =
            (0..self.objects.len()).filter(|&index| !self.objects[index].bounds.is_flat()).collect();
        order.sort_by(|&a, &b| size(b).total_cmp(&size(a)));
        let roles = (1..order.len().min(MAX_SURROUNDINGS + 1)).find_map(|count| {
            let (larger, smaller) = order.split_at(count);
            // A quick test first. It passes over two of the rest, whose bounds stray triangles may have stretched.
            if size(larger[count - 1]) < MIN_DOME_SIZE * size(smaller[2.min(smaller.len() - 1)]) {
                return None;
            }
            let mut is_smaller = vec![false; self.objects.len()];
            smaller.iter().for_each(|&index| is_smaller[index] = true);
            let rest = cluster_bounds(self.triangles_of(|object| is_smaller[object]))?;
            let has_dome = self.role_around(larger[0], rest, false)? == Role::Dome;
            larger
                .iter()
                .map(|&index| Some((index, self.role_around(index, rest, has_dome)?)))
                .collect::<Option<Vec<_>>>()
        });
        roles.into_iter().flatten().for_each(|(index, role)| self.objects[index].role = role);
    }

    /// A dome covers the subject and keeps far from it. None if the object belongs to the subject, as its room does.
    /// Under a dome, whatever else keeps that far is part of the sky, as clouds are.
    fn role_around(&self, index: usize, subject: Bounds, has_dome: bool) -> Option<Role> {
        let (bounds, centre) = (self.objects[index].bounds, subject.centre());
        let size = bounds.diagonal() / subject.diagonal();
        if !(size >= MIN_DOME_SIZE && size.is_finite()) {
            return None;
        }
        let (mut is_overhead, mut nearest) = (false, f32::MAX);
        let mut facings = HashMap::<IVec3, f64>::new();
        for corners in self.triangles_of(|object| object == index) {
            let [a, b, c] = corners.map(|corner| corner - centre);
            // A dome may have a floor of its own.
            if a.y.max(b.y).max(c.y) < 0.0 {
                continue;
            }
            let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| from.xz().perp_dot(to.xz()));
            let covers = sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0);
            is_overhead |= covers && a.y.min(b.y).min(c.y) > 0.0;

            nearest = nearest.min(a.length().min(b.length()).min(c.length()));
            let (normal, area) = area_vector(corners).normalize_and_length();
            *facings.entry((8.0 * normal).round().as_ivec3()).or_default() += area;
        }
        let whole_area: f64 = facings.values().sum();
        let is_round = whole_area > 0.0 && facings.values().all(|&area| area < MAX_ROUND_FACING * whole_area);
        let meshes = self.meshes.iter().filter(|mesh| mesh.objects().any(|(object, _)| object == index));
        let glows = meshes.into_iter().any(|mesh| self.materials[mesh.material].pbr.emission != Vec3::ZERO);
        let is_far = nearest > subject.diagonal();
        if has_dome && is_far {
            Some(if is_overhead || bounds.min.y > subject.min.y { Role::Dome } else { Role::Backdrop })
        } else if is_overhead {
            (is_far && (is_round || glows || size >= MIN_SKY_BOX_SIZE)).then_some(Role::Dome)
        } else {
            let is_around = bounds.contains(centre.with_y(bounds.min.y));
            (is_around && (size >= 2.0 * MIN_DOME_SIZE || (is_far && is_round))).then_some(Role::Backdrop)
        }
    }

    fn triangles_of(&self, is_wanted: impl Fn(usize) -> bool + Copy) -> impl Iterator<Item = Triangle> + Clone {
        self.meshes.iter().flat_map(move |mesh| {
            let triangles = mesh.objects().filter(move |(object, _)| is_wanted(*object)).flat_map(|(_, part)| part);
            triangles.map(move |triangle| triangle.map(|index| mesh.vertices[index as usize].position))
        })
    }
}

/// The bounds of the main cluster of corners. A triangle weighs as much as it is wide: by area a few large ones would
/// outweigh all detail, and by count one dense model would outweigh its room.
fn cluster_bounds(triangles: impl Iterator<Item = Triangle> + Clone) -> Option<Bounds> {
    let width = |[a, b, c]: Triangle| {
        let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
        (2.0 * area_vector([a, b, c]).length() / f64::from(longest).max(f64::MIN_POSITIVE)) as f32
    };
    // Sampling by weight keeps a room's few walls among a million small triangles.
    let spacing = triangles.clone().map(|it| f64::from(width(it))).sum::<f64>() / MAX_SAMPLES as f64;
    let (mut samples, mut owed) = (Vec::new(), 0.0);
    for triangle in triangles.clone() {
        owed += f64::from(width(triangle));
        while owed > spacing && samples.len() < MAX_SAMPLES {
            samples.push(triangle[samples.len() % 3]);
            owed -= spacing;
        }
    }
    let quantile = |share| {
        Vec3::from_array([0, 1, 2].map(|axis| super::exposure::percentile(samples.iter().map(|it| it[axis]), share)))
    };
    let mut cluster = Bounds { min: quantile(TRIMMED_SHARE), max: quantile(1.0 - TRIMMED_SHARE) };
    let corners = triangles.flatten();
    if cluster.diagonal() == 0.0 {
        return Bounds::around(corners);
    }
    loop {
        let reach = cluster.padded(MAX_GAP * cluster.diagonal());
        let grown = Bounds::around(samples.iter().copied().filter(|&point| reach.contains(point)));
        match grown.map(|grown| grown.union(cluster)) {
            Some(grown) if grown != cluster => cluster = grown,
            _ => return Bounds::around(corners.filter(|&point| reach.contains(point))),
        }
    }
}

/// Goes by triangles, since such a floor may be many tiles, or one object with what stands on it.
fn above_a_vast_floor(triangles: impl Iterator<Item = Triangle> + Clone, whole: Bounds) -> Option<Bounds> {
    let flat_area = |corners: Triangle| area_vector(corners).y.abs();
    let areas = triangles.clone().map(|corners| (flat_area(corners), corners));
    let (_, widest) = areas.max_by(|(a, at), (b, bt)| a.total_cmp(b).then(at[0].y.total_cmp(&bt[0].y)))?;
    let floor = Bounds::around(widest).filter(|bounds| bounds.is_flat())?;
    let is_above = |corners: &Triangle| corners.iter().any(|corner| corner.y > floor.max.y + 1e-5 * whole.diagonal());
    let areas = triangles.clone().filter(|corners| !is_above(corners)).map(|corners| area_vector(corners).abs());
    let area: DVec3 = areas.sum();
    // With walls under it, it is a roof.
    if area.x + area.z > MAX_FLOOR_RIM * area.y {
        return None;
    }
    let above = cluster_bounds(triangles.filter(is_above)).filter(|above| above.diagonal() > 1e-12)?;
    (area.y > MIN_VAST_AREA * f64::from(above.diagonal()).powi(2)).then_some(above)
}
