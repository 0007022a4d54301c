//! The scenes that the program makes for itself.

mod cave;
mod cubes;
mod room;
mod studies;
pub(crate) mod workshop;

use super::Scene;
use crate::settings::BuiltIn;

pub fn build(scene: BuiltIn) -> Scene {
    match scene {
        BuiltIn::Room => room::room(),
        BuiltIn::Corner => studies::corner(),
        BuiltIn::Railing => studies::railing(),
        BuiltIn::Cube1 => cubes::cube1(),
        BuiltIn::Cube2 => cubes::cube2(),
        BuiltIn::Cave => cave::cave(),
        BuiltIn::Ball => studies::ball(),
        BuiltIn::Pole => studies::pole(),
    }
}
