//! How a panel asks for a change without making it.

/// A queue that takes actions of the type `A`, which are performed once all panels have been drawn.
/// A panel's bounds, such as `impl Emit<MarchAction>`, say all that it can change.
pub trait Emit<A> {
    fn emit(&mut self, action: A);

    /// The name of the key that is bound to the action, or an empty string.
    fn shortcut(&self, context: &egui::Context, action: &A) -> String;

    fn emit_some(&mut self, action: Option<A>) {
        if let Some(action) = action {
            self.emit(action);
        }
    }
}

/// The queue of a panel that nobody can press.
pub struct Ignored;

impl<A> Emit<A> for Ignored {
    fn emit(&mut self, _: A) {}

    fn shortcut(&self, _: &egui::Context, _: &A) -> String {
        String::new()
    }
}

impl<A> Emit<A> for &mut dyn Emit<A> {
    fn emit(&mut self, action: A) {
        (**self).emit(action);
    }

    fn shortcut(&self, context: &egui::Context, action: &A) -> String {
        (**self).shortcut(context, action)
    }
}
