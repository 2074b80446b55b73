//! Text as editors and exporters save it.

use std::borrow::Cow;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

const BYTE_ORDER_MARK: char = '\u{feff}';
/// What DOS tools, such as `copy a+b`, end a text file with.
const END_MARK: char = '\x1a';

/// Decodes UTF-8, UTF-16, UTF-32 or, failing those, Windows-1252. Lines end in LF or CRLF afterwards.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let text = match bytes {
        [0xff, 0xfe, 0, 0, rest @ ..] => utf32(rest, u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, rest @ ..] => utf32(rest, u32::from_be_bytes),
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => UTF_16LE.decode_with_bom_removal(bytes).0,
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => UTF_16BE.decode_with_bom_removal(bytes).0,
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => str::from_utf8(rest).map_or_else(|_| line_by_line(rest), Cow::Borrowed),
    };
    let has_lone_return = text.match_indices('\r').any(|(at, _)| !text[at + 1..].starts_with('\n'));
    // Files that were joined have a mark where each began.
    if !(has_lone_return || text.contains(BYTE_ORDER_MARK) || text.ends_with(END_MARK)) {
        return text;
    }
    // CR CR LF is one line end that was converted twice.
    let lines = text.trim_end_matches(END_MARK).split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    lines.flat_map(|line| [line.trim_start_matches(BYTE_ORDER_MARK), "\n"]).collect()
}

fn utf32(bytes: &[u8], number: fn([u8; 4]) -> u32) -> Cow<'static, str> {
    let words = bytes.as_chunks().0.iter();
    words.map(|word| char::from_u32(number(*word)).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// One line that an old editor added must not garble the accents of the others.
fn line_by_line(bytes: &[u8]) -> Cow<'static, str> {
    let decode =
        |line| str::from_utf8(line).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(line).0, Cow::from);
    bytes.split_inclusive(|&byte| byte == b'\n').map(decode).collect::<String>().into()
}

/// Text with plain spaces in place of those that come with copying from a web page or a PDF.
pub fn with_plain_spaces(text: Cow<'_, str>) -> Cow<'_, str> {
    let is_odd_space = |letter: char| !letter.is_ascii() && (letter.is_whitespace() || letter == '\u{200b}');
    if text.is_ascii() || !text.contains(is_odd_space) { text } else { text.replace(is_odd_space, " ").into() }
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
