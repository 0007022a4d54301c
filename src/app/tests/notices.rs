use super::*;

impl Window {
    /// Lets time pass on the window's own clock, in two frames.
    fn let_pass(&mut self, seconds: f64) {
        self.0.step();
        self.0.input_mut().time = Some(self.0.ctx.input(|input| input.time) + seconds);
        self.0.step();
    }
}

#[test]
fn a_success_goes_in_seconds_and_an_error_stays_longer_and_while_it_is_pointed_at() {
    let mut window = Window::open("corner", 1.0);
    window.0.state_mut().session.notice = Some(Notice::Done("Saved a.png".into()));
    window.let_pass(2.0);
    assert!(window.says("Saved a.png"));
    window.let_pass(2.0);
    assert!(window.app().session.notice.is_none());

    window.0.state_mut().session.notice = Some(Notice::Failed("It is damaged".into()));
    window.let_pass(10.0);
    window.0.get_by_label_contains("It is damaged").hover();
    window.let_pass(100.0);
    assert!(window.says("It is damaged"));
    window.0.remove_cursor();
    window.let_pass(0.1);
    window.let_pass(15.0);
    assert!(window.app().session.notice.is_none());
}

#[test]
fn an_error_goes_when_a_setting_is_changed_and_not_when_the_user_only_looks_around() {
    let mut window = Window::open("nowhere.glb", 1.0);
    window.drag(window.point_of(Pixel(40, 40)), window.point_of(Pixel(50, 40)), PointerButton::Primary);
    assert!(window.says("nowhere.glb"));
    window.set("march.method", "dda");
    assert!(!window.says("nowhere.glb"));
}
