//! The font for Chinese.

/// It is part of the program, whose pages the system reads only once they are used.
pub fn chinese(_when_fetched: impl FnOnce() + 'static) -> Option<&'static [u8]> {
    mupdf_fonts_droid::cjk_font(0, false).map(|font| font.data)
}
