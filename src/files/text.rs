//! Text as people save and type it.

use std::borrow::Cow;

/// Decodes UTF-8, or UTF-16 with a byte order mark. Anything else is taken as Windows-1252, which editors call ANSI.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => text,
        _ => encoding_rs::WINDOWS_1252.decode(bytes).0,
    }
}

/// The letters and digits of a name in lower case, so that `Double Jump`, `double-jump` and `DoubleJump` are equal.
fn letters(name: &str) -> impl Iterator<Item = char> + '_ {
    name.chars().filter(|c| !matches!(c, '_' | '-') && !c.is_whitespace()).flat_map(char::to_lowercase)
}

/// Whether two names differ at most in case and in how their words are joined.
pub fn same_name(a: &str, b: &str) -> bool {
    letters(a).eq(letters(b))
}

/// Looks a typed name up as [`same_name`] compares them, or says which valid name is nearest.
///
/// ```
/// let speeds = [("very_slow", 1), ("fast", 9)];
/// assert_eq!(twinscape::files::choose("speed", "Very Slow", speeds), Ok(1));
/// let typo = twinscape::files::choose("speed", "fsat", speeds).unwrap_err();
/// assert_eq!(typo.to_string(), r#"unknown speed "fsat"; the nearest is "fast""#);
/// ```
pub fn choose<N: AsRef<str>, T>(
    kind: &str,
    typed: &str,
    options: impl IntoIterator<Item = (N, T)>,
) -> crate::Result<T> {
    let wanted: String = letters(typed).take(64).collect();
    let mut nearest: Option<(usize, N)> = None;
    for (name, value) in options {
        if same_name(name.as_ref(), typed) {
            return Ok(value);
        }
        let distance = strsim::damerau_levenshtein(&wanted, &letters(name.as_ref()).collect::<String>());
        if nearest.as_ref().is_none_or(|(best, _)| distance < *best) {
            nearest = Some((distance, name));
        }
    }
    let hint = nearest.map(|(_, name)| format!("; the nearest is \"{}\"", name.as_ref())).unwrap_or_default();
    crate::error::bail!("unknown {kind} \"{}\"{hint}", excerpt(typed))
}

/// As much of a value as a message can hold.
pub(crate) fn excerpt(value: &str) -> String {
    value.trim().chars().take(60).collect()
}

/// The line, counted from 1, on which a byte of `text` lies.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}
