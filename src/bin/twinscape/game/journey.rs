//! The way through the campaign, from `assets/campaign.toml`: chapters, stops on the world map, and the story.

use std::sync::LazyLock;

use serde::Deserialize;

use super::assets;

pub static JOURNEY: LazyLock<Journey> = LazyLock::new(|| {
    let text = assets::text("assets/campaign.toml").expect("the campaign is built in");
    toml::from_str::<Journey>(text).expect("the campaign is well formed").linked()
});

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Journey {
    /// The opening's captions.
    pub opening: Vec<String>,
    pub credits: Vec<String>,
    pub chapters: Vec<Chapter>,
}

#[derive(Debug, Deserialize)]
pub struct Chapter {
    pub title: String,
    /// Told before the first of its levels is won.
    pub story: String,
    levels: Vec<Stop>,
}

/// A level's place in the campaign.
#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stop {
    pub name: String,
    /// On the world map.
    pub at: [i32; 2],
    /// For a side level, the level that its path leaves from.
    after: Option<String>,
    /// How often it has been changed so that times no longer compare.
    pub revision: u32,
    #[serde(skip)]
    pub chapter: usize,
    /// How many levels of the main path come before it, or before the one that its path leaves from.
    #[serde(skip)]
    pub rank: usize,
}

impl Journey {
    fn linked(mut self) -> Self {
        let main: Vec<String> = self.main_path().map(|stop| stop.name.clone()).collect();
        for (index, chapter) in self.chapters.iter_mut().enumerate() {
            for stop in &mut chapter.levels {
                stop.chapter = index;
                stop.rank = main.iter().position(|name| name == stop.after.as_ref().unwrap_or(&stop.name)).unwrap_or(0);
            }
        }
        self
    }

    pub fn stops(&self) -> impl Iterator<Item = &Stop> {
        self.chapters.iter().flat_map(|chapter| &chapter.levels)
    }

    pub fn main_path(&self) -> impl Iterator<Item = &Stop> {
        self.stops().filter(|stop| !stop.is_optional())
    }

    pub fn stop(&self, name: &str) -> Option<&Stop> {
        self.stops().find(|stop| stop.name == name)
    }

    /// The stop from which a path leads to this one.
    pub fn before(&self, stop: &Stop) -> Option<&Stop> {
        self.main_path().nth(stop.rank.checked_sub(usize::from(!stop.is_optional()))?)
    }
}

impl Stop {
    pub fn is_optional(&self) -> bool {
        self.after.is_some()
    }

    /// What saves call one of its revisions.
    pub fn key(&self, revision: u32) -> String {
        if revision == 0 { self.name.clone() } else { format!("{}@{revision}", self.name) }
    }
}
