//! Turning the bytes of a user's file into text and back, and quoting that text in messages.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The most characters of a user's text that a message quotes.
const MAX_QUOTED_CHARS: usize = 80;

/// Text as it was read, with what it takes to write it back in the same form.
#[derive(Clone, Debug)]
pub struct Decoded {
    pub text: String,
    /// Whether some bytes were invalid, and so are not in the text.
    pub is_lossy: bool,
    encoding: &'static Encoding,
    has_byte_order_mark: bool,
}

pub fn decode(bytes: &[u8]) -> Decoded {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // Without this hint, short Chinese names are taken for Japanese.
    let (text, encoding, is_lossy) = detector.guess(Some(b"cn"), Utf8Detection::Allow).decode(bytes);
    Decoded { text: text.into(), is_lossy, encoding, has_byte_order_mark: Encoding::for_bom(bytes).is_some() }
}

/// Decodes file names together, because one name alone is too short to tell its encoding by.
pub fn decode_names(names: &[&[u8]]) -> Vec<String> {
    let without_separator = |name: &&[u8]| name.iter().copied().filter(|&byte| byte != b'\n').collect();
    // A leading separator keeps the first name from being read as a byte order mark.
    let joined: Vec<Vec<u8>> = std::iter::once(Vec::new()).chain(names.iter().map(without_separator)).collect();
    decode(&joined.join(&b'\n')).text.split('\n').skip(1).map(Into::into).collect()
}

impl Decoded {
    /// Encodes an edited text as the original was encoded, or as UTF-8 if it would not be read back the same.
    pub fn encode(&self, edited: &str) -> Vec<u8> {
        if self.has_byte_order_mark {
            return format!("\u{feff}{edited}").into();
        }
        let (bytes, ..) = self.encoding.encode(edited);
        if decode(&bytes).text == edited { bytes.into() } else { edited.into() }
    }
}

/// The start of a text, short enough for a message.
pub fn excerpt(text: impl ToString) -> String {
    excerpt_around(&text.to_string(), 0)
}

/// The part of a text around one byte of it, short enough for a message.
pub fn excerpt_around(text: &str, offset: usize) -> String {
    let chars_before = text[..text.floor_char_boundary(offset)].chars().count();
    let count = text.chars().count();
    let first = chars_before.saturating_sub(MAX_QUOTED_CHARS / 2).min(count.saturating_sub(MAX_QUOTED_CHARS));
    let quoted: String = text.chars().skip(first).take(MAX_QUOTED_CHARS).collect();
    let ellipsis = |is_cut| if is_cut { "…" } else { "" };
    format!("{}{quoted}{}", ellipsis(first > 0), ellipsis(first + MAX_QUOTED_CHARS < count))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHADER: &str = "// 计算直接光照\nvoid main() {}\n";

    #[test]
    fn each_common_encoding_gives_the_same_text_and_is_written_back_without_loss() {
        let utf_16: Vec<u8> = format!("\u{feff}{SHADER}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let gbk = encoding_rs::GBK.encode(SHADER).0.to_vec();
        for bytes in [SHADER.into(), format!("\u{feff}{SHADER}").into(), gbk, utf_16.clone()] {
            let decoded = decode(&bytes);
            assert_eq!(decoded.text, SHADER);
            assert!(decoded.encode(SHADER) == bytes || bytes == utf_16);
            let edited = format!("{SHADER}// 阴影 🙂");
            assert_eq!(decode(&decoded.encode(&edited)).text, edited);
        }
    }

    #[test]
    fn a_gbk_name_that_is_also_valid_utf_8_is_read_like_its_neighbours() {
        let names = ["郑伟", "张三", "", "a.glsl"];
        let encoded = names.map(|name| encoding_rs::GBK.encode(name).0);
        assert!(str::from_utf8(&encoded[0]).is_ok());
        assert_eq!(decode_names(&encoded.each_ref().map(|name| &name[..])), names);
        assert_eq!(decode_names(&names.map(str::as_bytes)), names);
    }

    #[test]
    fn an_excerpt_is_short_and_holds_the_place_that_it_is_asked_for() {
        let text = format!("{}X{}", "光".repeat(500), "y".repeat(500));
        let quoted = excerpt_around(&text, 1500);
        assert!(quoted.contains("光Xy") && quoted.chars().count() == MAX_QUOTED_CHARS + 2, "{quoted}");
        assert_eq!(excerpt_around("short", 5), "short");
    }
}
