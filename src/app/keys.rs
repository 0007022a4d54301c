//! The keyboard. One table binds the keys and lists them.

use egui::{Key, KeyboardShortcut, Modifiers};
use glam::IVec2;

use super::action::Action;
use super::state::Sheet;

pub struct Binding {
    pub keys: &'static [(Modifiers, Key, Action)],
    pub help: &'static str,
}

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
pub const OPEN: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::O);
pub const SAVE: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::S);
pub const QUIT: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Q);

pub static BINDINGS: &[Binding] = &[
    Binding {
        keys: &[(PLAIN, Key::F10, Action::MoveStep(1)), (SHIFT, Key::F10, Action::MoveStep(-1))],
        help: "Next and previous step",
    },
    Binding {
        keys: &[(PLAIN, Key::CloseBracket, Action::MoveRay(1)), (PLAIN, Key::OpenBracket, Action::MoveRay(-1))],
        help: "Next and previous ray",
    },
    Binding {
        keys: &[
            (PLAIN, Key::ArrowLeft, Action::Nudge(IVec2::NEG_X)),
            (PLAIN, Key::ArrowRight, Action::Nudge(IVec2::X)),
            (PLAIN, Key::ArrowUp, Action::Nudge(IVec2::NEG_Y)),
            (PLAIN, Key::ArrowDown, Action::Nudge(IVec2::Y)),
        ],
        help: "Move to the next pixel",
    },
    Binding { keys: &[(PLAIN, Key::H, Action::ToggleRays)], help: "Hide or show the rays" },
    Binding {
        keys: &[(PLAIN, Key::E, Action::Expose(0.5)), (SHIFT, Key::E, Action::Expose(-0.5))],
        help: "Brighter and darker",
    },
    Binding { keys: &[(PLAIN, Key::F, Action::ResetCamera)], help: "Back to the scene's own camera" },
    Binding { keys: &[(OPEN.modifiers, OPEN.logical_key, Action::AskToOpen)], help: "Open a scene or a state file" },
    Binding { keys: &[(SAVE.modifiers, SAVE.logical_key, Action::AskToSave)], help: "Save the settings" },
    Binding { keys: &[(QUIT.modifiers, QUIT.logical_key, Action::Quit)], help: "Quit" },
    Binding { keys: &[(PLAIN, Key::Questionmark, Action::OpenSheet(Some(Sheet::Keys)))], help: "This list" },
];

pub fn pressed(context: &egui::Context) -> Vec<Action> {
    let (is_typing, has_focus) = (context.text_edit_focused(), context.egui_wants_keyboard_input());
    let mut actions = Vec::new();
    // egui lets a plain shortcut match with Shift held, so the later, shifted one is tried first.
    for (modifiers, key, action) in BINDINGS.iter().flat_map(|binding| binding.keys.iter().rev()) {
        let belongs_to_a_widget =
            (is_typing && !modifiers.command) || (has_focus && matches!(action, Action::Nudge(_)));
        if !belongs_to_a_widget {
            let presses = context.input_mut(|input| input.count_and_consume_key(*modifiers, *key));
            actions.extend(std::iter::repeat_n(action.clone(), presses));
        }
    }
    actions
}
