//! What a level can tell a player who is stuck.

use std::path::Path;

use twinscape::Result;
use twinscape::map::{Properties, Property};
use twinscape::sim::Script;

use super::Act;

/// The letters that a hint keeps.
const MOST_LETTERS: usize = 240;

#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// A nudge and then the idea, as far as the level has them.
    pub texts: Vec<String>,
    /// What the ghost plays.
    pub solution: Option<Script<Act>>,
    /// Why the solution that the map names could not be read.
    pub fault: Option<String>,
}

/// At most two, each one line of bounded length.
pub fn tidied<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let tidy = |text: &str| text.replace(char::is_control, " ").chars().take(MOST_LETTERS).collect();
    texts.into_iter().take(2).map(tidy).collect()
}

impl Hints {
    /// An `idea` without a `nudge` is its author's note, and may be the template's.
    pub fn of(properties: &Properties) -> Self {
        let texts = ["nudge", "idea"].into_iter().map_while(|name| properties.text(name).ok().flatten());
        Self { texts: tidied(texts), ..Self::default() }
    }

    /// Adds the script that the property `solution` of the map at `path` names.
    pub fn with_solution(self, properties: &Properties, path: &Path) -> Self {
        let Some(Property::File(name)) = properties.get("solution") else { return self };
        let script: Result<Option<Script<Act>>> =
            (!name.is_empty()).then(|| Script::open(path.with_file_name("").join(name.replace('\\', "/")))).transpose();
        match script {
            Ok(solution) => Self { solution, ..self },
            Err(cause) => Self { fault: Some(format!("property \"solution\": {cause}")), ..self },
        }
    }
}
