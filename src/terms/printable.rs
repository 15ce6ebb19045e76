//! Keeps users' text from steering a terminal.
//!
//! The program compiles this same file, so the two share it without its being public. It must use
//! nothing else of the library.

/// The text with each control character spelled out, but for tabs and the ends of lines. They are
/// spelled as JSON spells them, so JSON keeps its meaning.
pub fn printable(text: &str) -> String {
    // These reverse the text that follows them.
    let is_bidi = |one: char| matches!(one, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut shown = String::with_capacity(text.len());
    for one in text.replace("\r\n", "\n").chars() {
        match one {
            '\t' | '\n' => shown.push(one),
            _ if one.is_control() || is_bidi(one) => shown += &format!("\\u{:04x}", u32::from(one)),
            _ => shown.push(one),
        }
    }
    shown
}
