use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use super::super::records::Records;
use super::super::settings::Settings;
use super::*;
use crate::game::controls;
use crate::input::Chord;

fn home_with(name: &str, content: impl AsRef<[u8]>) -> (Home, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), content).unwrap();
    (Home::open(folder.path().to_owned()), folder)
}

fn fixture(name: &str) -> String {
    std::fs::read_to_string(Path::new("tests/fixtures/v1").join(name)).unwrap()
}

/// As Notepad and hurried hands save it.
fn variants(clean: &str) -> [Vec<u8>; 5] {
    let utf16 = "\u{feff}".encode_utf16().chain(clean.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let shouting = clean.to_uppercase();
    let spaced = clean
        .replace('_', " ")
        .replace("first-light", "First Light")
        .replace("true", "On")
        .replace("\"neutral\"", "Neutral")
        .replace("= 1\n", "= \"1\"\n");
    [
        clean.into(),
        format!("\u{feff}{}", clean.replace('\n', " \u{a0}\r\n  ")).into(),
        utf16,
        shouting.into(),
        spaced.into(),
    ]
}

#[test]
fn version_1_files_open_whole_however_they_are_saved() {
    for content in variants(&fixture("settings.toml")) {
        let (home, _folder) = home_with("settings.toml", content);
        let shown = Setting::ALL.map(|setting| home.settings.shown(setting)).join(" ");
        assert_eq!((shown.as_str(), home.messages.len()), ("30% 100% On Off 70% On On Off On On", 0));
    }
    for content in variants(&fixture("progress.toml")) {
        let (home, _folder) = home_with("progress.toml", content);
        assert_eq!(
            ["first-light", "two-of-us", "a-level-that-is-gone"].map(|name| home.records.best(name)),
            [467, 1188, 9].map(Some)
        );
    }
    for content in variants(&fixture("bindings.toml")) {
        let (mut home, _folder) = home_with("bindings.toml", content);
        let bindings = home.bindings().unwrap();
        assert_eq!(
            bindings.command(0, Act::Jump).chords,
            ["c", "ctrl+space", "pad east"].map(|name| name.parse::<Chord>().unwrap())
        );
        assert_eq!((bindings.dead_zone, bindings.opposites), (0.5, crate::input::Opposites::Neutral));
        assert!(
            matches!(&home.messages[..], [only] if only.ends_with(r#""left trigger" is bound to both "ability" and "peek""#))
        );
    }
}

#[test]
fn the_first_save_makes_the_folder_and_reads_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut home = Home::open(folder.path().join("new/twinscape"));
    home.settings.adjust(Setting::Speed, -1);
    home.save_settings();
    assert_eq!(
        (Home::open(folder.path().join("new/twinscape")).settings.shown(Setting::Speed).as_str(), home.messages.len()),
        ("90%", 0)
    );
}

#[test]
fn a_damaged_file_is_set_aside_with_a_message_and_never_overwritten() {
    let (mut home, folder) = home_with("progress.toml", "version = 1\n[best_ticks]\nfirst-light = 4 0");
    home.save_time("two-of-us", 5);
    assert!(
        home.messages[0].contains("progress.toml.damaged") && home.messages[0].contains("line 3"),
        "{:?}",
        home.messages
    );
    assert!(std::fs::read_to_string(folder.path().join("progress.toml.damaged")).unwrap().ends_with("4 0"));
    assert_eq!(Home::open(folder.path().to_owned()).records.best("two-of-us"), Some(5));
}

#[test]
fn one_mistake_costs_only_its_own_line() {
    let (home, folder) =
        home_with("settings.toml", "vsinc = true\nreduced_flashes = true\nmusic_volume = [\ngame_speed = 50");
    assert!(home.messages.len() == 1 && folder.path().join("settings.toml.damaged").exists());
    for settings in [home.settings, Home::open(folder.path().to_owned()).settings] {
        assert_eq!([Setting::ReducedFlashes, Setting::Speed].map(|setting| settings.shown(setting)), ["On", "50%"]);
    }
    let (home, _folder) =
        home_with("progress.toml", "version = 1\n[best_ticks]\ntotem = 9\ntotem = 8\nx = 0\ntwo-of-us = 7");
    assert_eq!(["totem", "two-of-us"].map(|name| home.records.best(name)), [Some(9), Some(7)]);
}

#[test]
fn a_file_from_a_newer_version_is_left_alone() {
    for name in ["progress.toml", "settings.toml", "bindings.toml"] {
        let (mut home, folder) = home_with(name, "version = 2\nsomething <new>");
        let bindings = home.bindings().unwrap();
        home.save_time("first-light", 5);
        home.save_settings();
        home.save_bindings(&bindings);
        assert_eq!(std::fs::read_to_string(folder.path().join(name)).unwrap(), "version = 2\nsomething <new>");
        assert!(
            home.messages.len() == 2
                && home.messages.iter().all(|message| message.contains("newer") && message.contains(name))
        );
    }
}

#[test]
fn a_folder_that_cannot_be_written_gives_a_message_and_play_goes_on() {
    // Permissions do not stop root, but a file in the folder's place stops everyone.
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut home = Home::open(file.path().join("twinscape"));
    home.save_time("first-light", 5);
    home.save_settings();
    assert!(home.messages.len() == 2 && home.messages.iter().all(|message| message.contains("not saved")));
    assert_eq!(home.records.best("first-light"), Some(5));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_gives_a_message_and_keeps_the_old_file() {
    let (home, folder) = home_with("progress.toml", fixture("progress.toml"));
    let fill = |_: &mut std::fs::File| {
        std::fs::write("/dev/full", "x").map_err(|cause| crate::Error::file("progress.toml", cause))
    };
    assert!(
        crate::store::replace(&folder.path().join("progress.toml"), fill).unwrap_err().to_string().contains("No space")
    );
    assert_eq!(
        (Home::open(folder.path().to_owned()).records, std::fs::read_dir(folder.path()).unwrap().count()),
        (home.records, 1)
    );
    let mut linked = Home::open(folder.path().to_owned());
    std::os::unix::fs::symlink("/dev/full", folder.path().join("settings.toml")).unwrap();
    linked.save_settings();
    assert!(linked.messages[0].starts_with("Settings were not saved"));
}

#[test]
fn two_copies_that_save_at_once_lose_no_progress() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for copy in 0..2 {
            let mut home = Home::open(folder.path().to_owned());
            scope.spawn(move || (0..40).for_each(|level| home.save_time(&format!("level-{copy}-{level}"), 7)));
        }
    });
    let records = Home::open(folder.path().to_owned()).records;
    assert!((0..80).all(|index| records.best(&format!("level-{}-{}", index % 2, index / 2)) == Some(7)));
}

#[test]
fn killed_200_times_while_saving_the_old_or_the_new_files_always_open() {
    const FOLDER: &str = "TWINSCAPE_TEST_SAVES";
    if let Some(folder) = std::env::var_os(FOLDER) {
        let mut home = Home::open(folder.into());
        let bindings = controls::defaults().unwrap();
        println!("\nsaving");
        for _ in 0..10_000 {
            home.save_time("first-light", home.records.best("first-light").unwrap() - 1);
            home.settings.adjust(Setting::Music, 0);
            home.save_settings();
            home.save_bindings(&bindings);
        }
        return;
    }
    let (_, folder) = home_with("progress.toml", "version = 1\n[best_ticks]\nfirst-light = 1000000");
    let mut random = fastrand::Rng::with_seed(2);
    let mut best = 1_000_000;
    let test = std::thread::current().name().unwrap().to_owned();
    for _ in 0..200 {
        let mut command = Command::new(std::env::current_exe().unwrap());
        let mut child = command
            .args([&test, "--exact", "--nocapture"])
            .env(FOLDER, folder.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        assert!(BufReader::new(child.stdout.as_mut().unwrap()).lines().any(|line| line.unwrap() == "saving"));
        std::thread::sleep(Duration::from_micros(random.u64(..20_000)));
        child.kill().and_then(|()| child.wait()).unwrap();
        let mut home = Home::open(folder.path().to_owned());
        home.bindings().unwrap();
        assert_eq!(home.messages, [""; 0]);
        assert!(std::mem::replace(&mut best, home.records.best("first-light").unwrap()) >= best);
    }
    assert!(best < 1_000_000);
}

#[test]
fn truncated_and_mutated_files_never_panic() {
    let mut random = fastrand::Rng::with_seed(5);
    let bindings = controls::defaults().unwrap();
    let mut refused = 0;
    let file = tempfile::NamedTempFile::new().unwrap();
    for name in ["settings.toml", "progress.toml", "bindings.toml", "script.txt", "recording.replay"] {
        let original = fixture(name);
        for _ in 0..300 {
            let bytes = crate::mutation::mutated(original.as_bytes(), &mut random);
            let content = crate::text::decode(&bytes);
            let outcome = match name {
                "settings.toml" => Settings::parse(&content).map(drop),
                "progress.toml" => Records::parse(&content).map(drop),
                "bindings.toml" => bindings.with_toml(&content).map(drop),
                "script.txt" => content.parse::<Script<Act>>().map(drop),
                _ => {
                    std::fs::write(file.path(), &bytes).unwrap();
                    crate::sim::Recording::open(file.path())
                        .and_then(Playback::<Stage>::new)
                        .and_then(|mut playback| playback.seek(crate::sim::Tick(60)))
                }
            };
            refused += usize::from(outcome.is_err());
        }
    }
    assert!((500..1500).contains(&refused), "{refused}");
}
