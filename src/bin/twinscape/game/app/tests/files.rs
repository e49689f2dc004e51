use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use super::*;
use crate::game::controls;
use twinscape::input::Chord;

fn saves_with(name: &str, content: impl AsRef<[u8]>) -> (Saves, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), content).unwrap();
    (Saves::open(folder.path().to_owned()), folder)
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
        let (saves, _folder) = saves_with("settings.toml", content);
        let shown = Setting::ALL.map(|setting| saves.settings.shown(setting)).join(" ");
        assert_eq!((shown.as_str(), saves.messages.len()), ("30% 100% On Off Auto 70% On On Off On On On", 0));
    }
    for content in variants(&fixture("progress.toml")) {
        let (saves, _folder) = saves_with("progress.toml", content);
        assert_eq!(
            ["first-light", "two-of-us", "a-level-that-is-gone"].map(|name| saves.best_times.best(name)),
            [467, 1188, 9].map(Some)
        );
    }
    for content in variants(&fixture("bindings.toml")) {
        let (mut saves, _folder) = saves_with("bindings.toml", content);
        let bindings = saves.bindings().unwrap();
        assert_eq!(
            bindings.command(0, Act::Jump).chords,
            ["c", "ctrl+space", "pad east"].map(|name| name.parse::<Chord>().unwrap())
        );
        assert_eq!((bindings.dead_zone, bindings.opposites), (0.5, twinscape::input::Opposites::Neutral));
        assert!(
            matches!(&saves.messages[..], [only] if only.ends_with(r#""left trigger" is bound to both "ability" and "peek""#))
        );
    }
}

#[test]
fn the_first_save_makes_the_folder_and_reads_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut saves = Saves::open(folder.path().join("new/twinscape"));
    saves.settings.adjust(Setting::Speed, -1);
    saves.save_settings();
    assert_eq!(
        (
            Saves::open(folder.path().join("new/twinscape")).settings.shown(Setting::Speed).as_str(),
            saves.messages.len()
        ),
        ("90%", 0)
    );
}

#[test]
fn a_damaged_file_is_set_aside_with_a_message_and_never_overwritten() {
    let (mut saves, folder) = saves_with("progress.toml", "version = 1\n[best_ticks]\nfirst-light = 4 0");
    saves.save_time("two-of-us", 5);
    assert!(
        saves.messages[0].contains("progress.toml.damaged") && saves.messages[0].contains("line 3"),
        "{:?}",
        saves.messages
    );
    assert!(std::fs::read_to_string(folder.path().join("progress.toml.damaged")).unwrap().ends_with("4 0"));
    assert_eq!(Saves::open(folder.path().to_owned()).best_times.best("two-of-us"), Some(5));
}

#[test]
fn one_mistake_costs_only_its_own_line() {
    let (saves, folder) =
        saves_with("settings.toml", "vsinc = true\nreduced_flashes = true\nmusic_volume = [\ngame_speed = 50");
    assert!(saves.messages.len() == 1 && folder.path().join("settings.toml.damaged").exists());
    for settings in [saves.settings, Saves::open(folder.path().to_owned()).settings] {
        assert_eq!([Setting::ReducedFlashes, Setting::Speed].map(|setting| settings.shown(setting)), ["On", "50%"]);
    }
    let (saves, _folder) =
        saves_with("progress.toml", "version = 1\n[best_ticks]\ntotem = 9\ntotem = 8\nx = 0\ntwo-of-us = 7");
    assert_eq!(["totem", "two-of-us"].map(|name| saves.best_times.best(name)), [Some(9), Some(7)]);
}

#[test]
fn a_file_from_a_newer_version_is_left_alone() {
    for name in ["progress.toml", "settings.toml", "bindings.toml"] {
        let (mut saves, folder) = saves_with(name, "version = 99\nsomething <new>");
        let bindings = saves.bindings().unwrap();
        saves.save_time("first-light", 5);
        saves.save_settings();
        saves.save_bindings(&bindings);
        assert_eq!(std::fs::read_to_string(folder.path().join(name)).unwrap(), "version = 99\nsomething <new>");
        assert!(
            saves.messages.len() == 2
                && saves.messages.iter().all(|message| message.contains("newer") && message.contains(name))
        );
    }
}

#[test]
fn a_folder_that_cannot_be_written_gives_a_message_and_play_goes_on() {
    // Permissions do not stop root, but a file in the folder's place stops everyone.
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut saves = Saves::open(file.path().join("twinscape"));
    saves.save_time("first-light", 5);
    saves.save_settings();
    assert!(saves.messages.len() == 2 && saves.messages.iter().all(|message| message.contains("not saved")));
    assert_eq!(saves.best_times.best("first-light"), Some(5));
}

/// In the process that saves, no file can grow: every write fails as it does on a full disk.
#[cfg(unix)]
#[test]
fn a_full_disk_gives_a_message_and_keeps_the_old_file() {
    const FOLDER: &str = "TWINSCAPE_TEST_SAVES";
    if let Some(folder) = std::env::var_os(FOLDER) {
        let mut saves = Saves::open(folder.into());
        saves.save_time("first-light", 5);
        saves.settings.adjust(Setting::Music, 1);
        saves.save_settings();
        saves.save_bindings(&controls::defaults().unwrap());
        let refused = |message: &String| message.contains("not saved") && message.contains("File too large");
        assert!(saves.messages.len() == 3 && saves.messages.iter().all(refused), "{:?}", saves.messages);
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let names = ["progress.toml", "settings.toml", "bindings.toml"];
    names.iter().for_each(|name| std::fs::write(folder.path().join(name), fixture(name)).unwrap());
    let mut limited = Command::new("sh");
    limited.args(["-c", r#"trap '' XFSZ; ulimit -f 0; exec "$0" "$@""#]).arg(std::env::current_exe().unwrap());
    crate::support::process::rerun(limited.env(FOLDER, folder.path()));
    assert!(names.iter().all(|name| std::fs::read_to_string(folder.path().join(name)).unwrap() == fixture(name)));
    let left = std::fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path());
    assert_eq!(left.filter(|path| path.extension().unwrap() != "lock").count(), names.len());
}

#[test]
fn two_running_games_keep_each_others_settings() {
    let folder = tempfile::tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| Saves::open(folder.path().to_owned()));
    first.settings.adjust(Setting::Music, -1);
    first.save_settings();
    second.settings.adjust(Setting::Speed, -1);
    second.settings.adjust(Setting::Music, 1);
    second.save_settings();
    first.settings.adjust(Setting::Rumble, 0);
    first.save_settings();
    let settings = Saves::open(folder.path().to_owned()).settings;
    assert_eq!([Setting::Music, Setting::Speed, Setting::Rumble].map(|it| settings.shown(it)), ["80%", "90%", "Off"]);
}

#[test]
fn damage_to_any_line_or_a_cut_at_any_byte_costs_no_time_that_can_still_be_read() {
    let times = [("first-light", 467), ("two-of-us", 1188), ("totem", 9)];
    let entries = times.map(|(level, ticks)| format!("{level} = {ticks}"));
    let lines: Vec<&str> =
        ["version = 1", "[best_ticks]"].into_iter().chain(entries.iter().map(String::as_str)).collect();
    let check = |content: String| {
        let (saves, folder) = saves_with("progress.toml", &content);
        let whole = times.iter().zip(&entries).filter(|(_, entry)| content.lines().any(|line| line == *entry));
        for (&(level, ticks), _) in whole {
            let reopened = Saves::open(folder.path().to_owned());
            assert_eq!([&saves, &reopened].map(|saves| saves.best_times.best(level)), [Some(ticks); 2], "{content}");
        }
    };
    for (index, line) in lines.iter().enumerate() {
        for damaged in ["", "\0\0\0", "[", "x = [", "\"\"\"", "[best_tiks]", &line[1..], &line[..line.len() - 1]] {
            let mut lines = lines.clone();
            lines[index] = damaged;
            check(lines.join("\n"));
        }
    }
    let whole = lines.join("\n");
    (0..=whole.len()).for_each(|cut| check(whole[..cut].to_owned()));
}

#[test]
fn two_copies_that_save_at_once_lose_no_progress() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for copy in 0..2 {
            let mut saves = Saves::open(folder.path().to_owned());
            scope.spawn(move || (0..40).for_each(|level| saves.save_time(&format!("level-{copy}-{level}"), 7)));
        }
    });
    let best_times = Saves::open(folder.path().to_owned()).best_times;
    assert!((0..80).all(|index| best_times.best(&format!("level-{}-{}", index % 2, index / 2)) == Some(7)));
}

#[test]
fn killed_200_times_while_saving_the_old_or_the_new_files_always_open() {
    const FOLDER: &str = "TWINSCAPE_TEST_SAVES";
    if let Some(folder) = std::env::var_os(FOLDER) {
        let mut saves = Saves::open(folder.into());
        let bindings = controls::defaults().unwrap();
        println!("\nsaving");
        for _ in 0..10_000 {
            saves.save_time("first-light", saves.best_times.best("first-light").unwrap() - 1);
            saves.settings.adjust(Setting::Music, 0);
            saves.save_settings();
            saves.save_bindings(&bindings);
        }
        return;
    }
    let (_, folder) = saves_with("progress.toml", "version = 1\n[best_ticks]\nfirst-light = 1000000");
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
        let mut saves = Saves::open(folder.path().to_owned());
        saves.bindings().unwrap();
        assert_eq!(saves.messages, [""; 0]);
        assert!(std::mem::replace(&mut best, saves.best_times.best("first-light").unwrap()) >= best);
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
            let bytes = crate::support::mutation::mutated(original.as_bytes(), &mut random);
            let content = String::from_utf8_lossy(&bytes);
            let outcome = match name {
                "settings.toml" | "progress.toml" => {
                    let (saves, _folder) = saves_with(name, &bytes);
                    saves.messages.into_iter().next().map_or(Ok(()), |message| Err(twinscape::Error::Invalid(message)))
                }
                "bindings.toml" => bindings.with_toml(&content).map(drop),
                "script.txt" => content.parse::<Script<Act>>().map(drop),
                _ => {
                    std::fs::write(file.path(), &bytes).unwrap();
                    twinscape::sim::Recording::open(file.path())
                        .and_then(Playback::<Stage>::new)
                        .and_then(|mut playback| playback.seek(twinscape::sim::Tick(60)))
                }
            };
            refused += usize::from(outcome.is_err());
        }
    }
    assert!((500..1500).contains(&refused), "{refused}");
}

#[test]
fn version_2_settings_hold_the_light_and_the_ghost() {
    let (saves, _folder) =
        saves_with("settings.toml", std::fs::read_to_string("tests/fixtures/v2/settings.toml").unwrap());
    assert_eq!(
        (saves.settings.shown(Setting::Light), saves.settings.shown(Setting::Music)),
        ("Medium".into(), "30%".into())
    );
    assert!(saves.messages.is_empty() && !saves.settings.on(Setting::Ghost));
}
