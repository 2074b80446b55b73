//! Text as editors and exporters save it.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes UTF-8, UTF-16 or, failing those, Windows-1252. Lines end in LF or CRLF afterwards.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let text = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, mark)), _) => encoding.decode_without_bom_handling(&bytes[mark..]).0,
        (None, [1..=255, 0, 1..=255, 0, ..]) => UTF_16LE.decode_without_bom_handling(bytes).0,
        (None, [0, 1..=255, 0, 1..=255, ..]) => UTF_16BE.decode_without_bom_handling(bytes).0,
        (None, _) => {
            str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
        }
    };
    if text.contains('\n') || !text.contains('\r') { text } else { Cow::Owned(text.replace('\r', "\n")) }
}

/// Reads a finite number. Exporters that follow the system's locale write a decimal comma.
pub fn number(word: &str) -> Option<f32> {
    let value = word.parse().or_else(|_| word.trim_end_matches(',').replace(',', ".").parse::<f32>()).ok()?;
    value.is_finite().then_some(value)
}

/// Splits a line into its first word and the rest, without the spaces around either.
pub fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim_ascii();
    let end = line.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(line.len());
    (&line[..end], line[end..].trim_ascii_start())
}
