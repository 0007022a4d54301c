//! What was added to a file's scene for its first picture, and how to take each thing away.

use glam::DVec3;

use super::{Opening, Scene};
use crate::settings::{Key, Patch, Settings};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Addition {
    Sun,
    Lamp,
    Ground,
}

impl Addition {
    pub fn announcement(self, scene: &Scene, settings: &Settings) -> String {
        match self {
            Self::Sun if !settings.shadow_two_sided => tr!("A sun was added, which shines through the walls."),
            Self::Sun if scene.catalogue.suns.is_empty() => tr!("A sun was added."),
            Self::Sun => tr!("The file's sun lights nothing here, so another took its place."),
            Self::Lamp => tr!("Little light gets here, so a lamp was added."),
            Self::Ground => tr!("A ground was added under the model."),
        }
    }

    pub fn removal(self, scene: &Scene, settings: &Settings) -> Patch {
        let mut without = settings.clone();
        match self {
            Self::Sun => {
                let own = scene.own_suns().next().map(|(_, sun)| sun);
                without.light_direction = own.map_or(settings.light_direction, |sun| sun.direction);
                without.light_radiance = own.map_or(DVec3::ZERO, |sun| sun.irradiance);
                without.shadow_two_sided = true;
            }
            Self::Lamp => without.lamps_list.retain(|entry| !scene.is_fill_lamp(entry)),
            Self::Ground => without.objects_ground = false,
        }
        let changed: Vec<Key> = settings.differences(&without).map(|spec| spec.key).collect();
        Patch::of(&without, |spec| changed.contains(&spec.key))
    }
}

impl Scene {
    /// The first picture, and then its runners-up.
    pub fn openings(&self) -> impl Iterator<Item = &Opening> {
        [&self.opening].into_iter().chain(&self.runners_up)
    }

    /// A light that the user has changed since is the user's own.
    pub fn additions(&self, settings: &Settings) -> Vec<Addition> {
        let is_lit_by = |opening: &Opening| {
            opening.has_added_sun
                && (opening.sun.direction, opening.sun.irradiance)
                    == (settings.light_direction, settings.light_radiance)
        };
        let found = [
            (Addition::Sun, self.openings().any(is_lit_by)),
            (Addition::Lamp, settings.lamps_list.iter().any(|entry| self.is_fill_lamp(entry))),
            (Addition::Ground, settings.objects_ground && self.ground.is_some()),
        ];
        found.into_iter().filter(|(_, is_there)| *is_there).map(|(addition, _)| addition).collect()
    }

    fn is_fill_lamp(&self, entry: &crate::settings::LampEntry) -> bool {
        self.openings().any(|opening| opening.settings().lamps_list.contains(entry))
    }
}
