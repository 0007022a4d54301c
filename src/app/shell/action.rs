//! Everything that the user can do: each feature's actions, and the shell's own.

use super::named_layout::NamedLayout;
use crate::app::features::baking::BakeAction;
use crate::app::features::debugger::DebugAction;
use crate::app::features::doctor::DoctorAction;
use crate::app::features::export::ExportAction;
use crate::app::features::figures::FigureAction;
use crate::app::features::files::FileAction;
use crate::app::features::inspection::action::InspectAction;
use crate::app::features::inspection::view::ViewAction;
use crate::app::features::lamps::LampAction;
use crate::app::features::lecture::LectureAction;
use crate::app::features::lecture::bookmarks::BookmarkAction;
use crate::app::features::lessons::{LessonAction, TurnPage};
use crate::app::features::links::LinkAction;
use crate::app::features::march::MarchAction;
use crate::app::features::objects::ObjectAction;
use crate::app::features::outside::OutsideAction;
use crate::app::features::particles::PlayParticles;
use crate::app::features::preferences::PreferenceAction;
use crate::app::features::recovery::RecoveryAction;
use crate::app::features::settings::SettingsAction;
use crate::app::features::student::ShaderAction;
use crate::app::features::student::editor::EditorAction;
use crate::app::session::InfoWindow;
use crate::state::PanelId;

/// Declares the enum, with a variant and a `From` for each feature's actions.
macro_rules! actions {
    (features { $($variant:ident($action:ty),)* } shell { $($own:tt)* }) => {
        #[derive(Clone, Debug, PartialEq)]
        pub enum Action {
            $($variant($action),)*
            $($own)*
        }

        $(impl From<$action> for Action {
            fn from(action: $action) -> Self {
                Self::$variant(action)
            }
        })*
    };
}

actions! {
    features {
        Bake(BakeAction),
        Bookmark(BookmarkAction),
        Debug(DebugAction),
        Doctor(DoctorAction),
        Editor(EditorAction),
        Export(ExportAction),
        Figure(FigureAction),
        File(FileAction),
        Inspect(InspectAction),
        Lamp(LampAction),
        Lecture(LectureAction),
        Lesson(LessonAction),
        Link(LinkAction),
        March(MarchAction),
        Object(ObjectAction),
        Outside(OutsideAction),
        Page(TurnPage),
        Particles(PlayParticles),
        Preference(PreferenceAction),
        Recovery(RecoveryAction),
        Settings(SettingsAction),
        Shader(ShaderAction),
        View(ViewAction),
    }
    shell {
        /// Saves the shader that is being edited, or else the state.
        Save,
        Undo,
        Redo,
        ToggleOutside,
        Reveal(PanelId),
        Close(PanelId),
        /// Enlarges this panel, or with None the one under the pointer.
        ToggleEnlarged(Option<PanelId>),
        SwitchLayout(NamedLayout),
        ResetLayout,
        OpenInfo(Option<InfoWindow>),
        DismissNotice,
        /// Out of the innermost of an info window, an enlarged panel, a region and lecture mode.
        Escape,
        Quit,
        /// The answers to the question whether to quit and lose work.
        ConfirmQuit,
        CancelQuit,
    }
}

impl Action {
    /// Whether it asks for another state outright, after which an earlier error is about a state that has gone.
    pub fn outdates_errors(&self) -> bool {
        use SettingsAction::{ApplyPreset, ResetSettings, Set};
        matches!(
            self,
            Self::File(FileAction::Open(_) | FileAction::OpenSceneInFile(_))
                | Self::Settings(Set(..) | ApplyPreset(_) | ResetSettings)
                | Self::Lesson(LessonAction::Leave)
                | Self::Link(LinkAction::Open(_) | LinkAction::EndVisit)
                | Self::Recovery(_)
                | Self::Page(_)
                | Self::Undo
                | Self::Redo
        )
    }
}
