//! WGSL has no modules, so a material's text is joined to the renderer's. This keeps their names apart.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

/// A comment, a brace, a variable's address space, or a word with what marks it as an attribute, a member or a declaration.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"//.*|/\*[\s\S]*?\*/|[{}]|<\s*(?:private|uniform)\s*>|(?<mark>[.@]\s*)?(?<word>[\w\x{80}-\x{10ffff}]+)(?<colon>\s*:)?")
        .expect("the pattern is sound")
});

/// The text with a prefix on every name that it declares at the top level, but for `shade`.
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
    let mut in_struct = false;
    let renamed = TOKEN.replace_all(source, |token: &Captures| {
        in_struct = &token[0] == "struct" || (in_struct && &token[0] != "}");
        let is_member = token.name("mark").is_some() || (in_struct && token.name("colon").is_some());
        let is_own = !is_member && token.name("word").is_some_and(|word| own.contains(word.as_str()));
        [if is_own { "own_" } else { "" }, &token[0]].concat()
    });
    renamed.into_owned()
}

/// Whether it reads a member of this name from anything.
pub fn reads_member(source: &str, member: &str) -> bool {
    TOKEN.captures_iter(source).any(|token| token.name("mark").is_some() && &token["word"] == member)
}
