//! Small damage that knows a file's structure, so that most of it gets past the first check.

use fastrand::Rng;
use serde_json::Value;

/// Numbers at the edges of the integer and float types and of the limits. All are valid in JSON and in TOML.
const NUMBERS: &str = "0 1 2 3 4 5 6 -1 -0.0 0.5 0.01 100 255 256 2000 5120 5121 5122 5123 5125 5126 65535 86400 100000 \
    -100000 2147483648 4294967295 4294967296 9223372036854775807 1e-45 1e-20 1e-6 1e9 1e19 3e38 -3e38 1e300";

/// Pieces of syntax and of broken text, with `|` between.
const WORDS: &str =
    "nan|inf|18446744073709551616|/|//|\\|\\\n|\"|'|[|]|[[|{|=|,|#|-|..|%|\r|\0|\u{feff}|\u{a0}|é|İ|😀|\"\"|[]";

pub type Mutation = fn(&[u8], &mut Rng) -> Vec<u8>;

fn number(rng: &mut Rng) -> &'static str {
    rng.choice(NUMBERS.split(' ').collect::<Vec<_>>()).unwrap()
}

/// Cuts, repeats or overwrites bytes.
pub fn bytes(file: &[u8], rng: &mut Rng) -> Vec<u8> {
    let (before, after) = file.split_at(rng.usize(..=file.len()));
    let length = rng.usize(..=after.len().min(16));
    match rng.u8(..8) {
        0 => before.to_vec(),
        1 => [before, &after[length..]].concat(),
        2 => [before, &after[..length], after].concat(),
        _ => overwritten(file, before.len(), rng),
    }
}

fn overwritten(file: &[u8], at: usize, rng: &mut Rng) -> Vec<u8> {
    let new = match rng.u8(..5) {
        0 => number(rng).parse::<f32>().unwrap().to_le_bytes().to_vec(),
        1 => vec![rng.choice([0, 0x7f, 0x80, 0xff]).unwrap(); rng.usize(1..5)],
        2 => vec![rng.u8(..8)],
        3 => vec![file.get(at).unwrap_or(&0) ^ (1 << rng.u8(..8))],
        _ => vec![rng.u8(..)],
    };
    let mut file = file.to_vec();
    file.iter_mut().skip(at).zip(new).for_each(|(byte, new)| *byte = new);
    file
}

/// Moves, drops or replaces a line, a word or a number.
pub fn text(file: &[u8], rng: &mut Rng) -> Vec<u8> {
    if file.is_empty() || rng.u8(..10) == 0 {
        return bytes(file, rng);
    }
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.-".contains(byte);
    let mut pieces: Vec<&[u8]> = if rng.u8(..4) == 0 {
        file.split_inclusive(|&byte| byte == b'\n').collect()
    } else {
        file.chunk_by(|a, b| is_word(a) && is_word(b)).collect()
    };
    let (at, other) = (rng.usize(..pieces.len()), pieces[rng.usize(..pieces.len())]);
    let is_number = |piece: &[u8]| str::from_utf8(piece).is_ok_and(|word| word.parse::<f64>().is_ok());
    match (rng.u8(..8), (at..pieces.len()).find(|&index| is_number(pieces[index]))) {
        (0..4, Some(index)) => pieces[index] = number(rng).as_bytes(),
        (4, _) => pieces[at] = b"",
        (5, _) => pieces[at] = rng.choice(WORDS.split('|').collect::<Vec<_>>()).unwrap().as_bytes(),
        (6, _) => pieces[at] = other,
        _ => pieces.insert(at, other),
    }
    pieces.concat()
}

/// Changes one value of a JSON document.
pub fn json(file: &[u8], rng: &mut Rng) -> Vec<u8> {
    let Some(mut document) = serde_json::from_slice::<Value>(file).ok().filter(|_| rng.u8(..20) > 0) else {
        return text(file, rng);
    };
    let mut places = Vec::new();
    list_places(&document, String::new(), &mut places);
    let place = rng.choice(&places).unwrap();
    // Most often, a value that has the same key elsewhere.
    let is_alike = |other: &&String| other.rsplit('/').next() == place.rsplit('/').next();
    let others: Vec<_> = if rng.bool() { places.iter().filter(is_alike).collect() } else { places.iter().collect() };
    let other = document.pointer(rng.choice(others).unwrap()).unwrap().clone();
    match (document.pointer_mut(place).unwrap(), rng.u8(..4)) {
        (value @ Value::Number(_), 0..3) => *value = number(rng).parse().unwrap(),
        (Value::Object(entries), 0..3) if !entries.is_empty() => {
            let key = entries.keys().nth(rng.usize(..entries.len())).unwrap().clone();
            entries.remove(&key);
        }
        (Value::Array(items), 0) => items.extend(items.clone()),
        (Value::Array(items), 1) => rng.shuffle(items),
        (Value::Array(items), 2) => items.truncate(items.len() / 2),
        (value, _) => *value = other,
    }
    document.to_string().into()
}

/// A JSON Pointer to each value.
fn list_places(value: &Value, place: String, places: &mut Vec<String>) {
    for (key, value) in value.as_object().into_iter().flatten() {
        list_places(value, format!("{place}/{}", key.replace('~', "~0").replace('/', "~1")), places);
    }
    for (index, value) in value.as_array().into_iter().flatten().enumerate() {
        list_places(value, format!("{place}/{index}"), places);
    }
    places.push(place);
}

/// The JSON and the buffer of a sound GLB file.
fn split_glb(file: &[u8]) -> Option<(&[u8], &[u8])> {
    let length = u32::from_le_bytes(*file.get(12..)?.first_chunk()?) as usize;
    let (json, rest) = file.get(20..)?.split_at_checked(length)?;
    Some((json, rest.get(8..)?))
}

/// Changes the document or the buffer of a GLB file, and puts its lengths right.
pub fn glb(file: &[u8], rng: &mut Rng) -> Vec<u8> {
    let Some((document, buffer)) = split_glb(file).filter(|_| rng.u8(..30) > 0) else { return bytes(file, rng) };
    // The counts that a decoder allocates by are at the start of its stream.
    let streams: Vec<_> = (0..buffer.len()).filter(|&at| buffer[at..].starts_with(b"DRACO")).collect();
    let (document, buffer) = match (rng.u8(..3), rng.choice(streams)) {
        (0, _) => (json(document, rng), buffer.to_vec()),
        (1, Some(start)) => (document.to_vec(), overwritten(buffer, start + rng.usize(5..100), rng)),
        _ => (document.to_vec(), overwritten(buffer, rng.usize(..=buffer.len()), rng)),
    };
    let word = |number: usize| (number as u32).to_le_bytes();
    let chunks = [&word(document.len()), b"JSON", document.as_slice(), &word(buffer.len()), b"BIN\0", &buffer].concat();
    [b"glTF".as_slice(), &word(2), &word(12 + chunks.len()), &chunks].concat()
}

/// Changes one line of JSON Lines.
pub fn json_lines(file: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut lines: Vec<Vec<u8>> = file.split(|&byte| byte == b'\n').map(Vec::from).collect();
    let at = rng.usize(..lines.len());
    lines[at] = match rng.u8(..4) {
        0 => return text(file, rng),
        _ => json(&lines[at], rng),
    };
    lines.join(&b'\n')
}
