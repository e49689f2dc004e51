//! WGSL has no modules, so a material's text is joined to the renderer's. This keeps their names apart.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

/// A brace, a variable's address space, or a word with what marks it as an attribute, a member or a declaration.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[{}]|<\s*(?:private|uniform)[\s,]*>|(?<mark>[.@]\s*)?(?<word>[\w\x{80}-\x{10ffff}]+)(?<colon>\s*:)?")
        .expect("the pattern is sound")
});

/// The text with spaces in place of its comments, which can nest, and of WGSL's rarer blanks. Its lines stay.
pub fn without_comments(source: &str) -> String {
    let mut plain = String::new();
    let mut depth = 0;
    let mut in_line_comment = false;
    let mut letters = source.chars().peekable();
    while let Some(letter) = letters.next() {
        let is_blank = letter.is_whitespace() || matches!(letter, '\u{200e}' | '\u{200f}' | '\u{feff}');
        let mut is_mark =
            |first: char, second: char| !in_line_comment && letter == first && letters.next_if_eq(&second).is_some();
        let closes = depth > 0 && is_mark('*', '/');
        let opens = is_mark('/', '*');
        let rest_of_line = depth == 0 && !opens && is_mark('/', '/');
        in_line_comment =
            (in_line_comment || rest_of_line) && !matches!(letter, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}');
        depth += usize::from(opens);
        plain.push(if letter != '\n' && (is_blank || in_line_comment || depth > 0) { ' ' } else { letter });
        depth -= usize::from(closes);
    }
    plain
}

/// The directives with which a text without comments begins, and the rest.
pub fn split_directives(source: &str) -> (&str, &str) {
    static DIRECTIVES: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^(\s*(diagnostic|requires)\b[^;{]*;)*").expect("the pattern is sound"));
    source.split_at(DIRECTIVES.find(source).map_or(0, |found| found.end()))
}

/// A text without comments, with a prefix on every name that it declares at the top level, but for `shade`.
pub fn set_apart(source: &str) -> String {
    let mut own = HashSet::new();
    let mut depth = 0;
    let mut previous = "";
    for token in TOKEN.captures_iter(source) {
        depth += i32::from(&token[0] == "{") - i32::from(&token[0] == "}");
        if let Some(word) = token.name("word").map(|word| word.as_str()) {
            if depth == 0 && ["fn", "struct", "const", "alias", "var"].contains(&previous) && word != "shade" {
                own.insert(word);
            }
            previous = word;
        }
    }
    let prefix = (0..).map(|count| format!("own{count}_")).find(|prefix| !source.contains(prefix)).unwrap_or_default();
    let mut in_struct = false;
    let renamed = TOKEN.replace_all(source, |token: &Captures| {
        in_struct = &token[0] == "struct" || (in_struct && &token[0] != "}");
        let is_member = token.name("mark").is_some() || (in_struct && token.name("colon").is_some());
        let is_own = !is_member && token.name("word").is_some_and(|word| own.contains(word.as_str()));
        [if is_own { &prefix } else { "" }, &token[0]].concat()
    });
    renamed.into_owned()
}

/// Whether it reads a member of this name from anything.
pub fn reads_member(source: &str, member: &str) -> bool {
    TOKEN.captures_iter(source).any(|token| token.name("mark").is_some() && &token["word"] == member)
}
