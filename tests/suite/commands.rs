//! The program, without a window.

use std::process::Command;

use serde_json::Value;
use twinscape::map::Image;

use crate::fixtures::*;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_twinscape");
const V1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1");

/// The exit code, stdout and stderr of a run in `folder`. `NAME=value` words set the environment.
pub fn run(folder: &Folder, line: &str) -> (i32, String, String) {
    let (settings, words): (Vec<&str>, Vec<&str>) =
        line.split_whitespace().partition(|word| word.contains('=') && !word.starts_with('-'));
    let mut command = Command::new(PROGRAM);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("TWINSCAPE_HOME", folder.path("home"));
    command.envs(settings.iter().filter_map(|setting| setting.split_once('=')));
    let output = command
        .args(words.iter().map(|word| word.replace("V1/", &format!("{V1}/"))))
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

pub fn json(folder: &Folder, line: &str) -> Value {
    let (code, out, errors) = run(folder, line);
    assert_eq!(code, 0, "{errors}");
    serde_json::from_str(&out).unwrap()
}

pub fn refusal(folder: &Folder, line: &str) -> String {
    let (code, _, errors) = run(folder, line);
    assert_eq!(code, 1, "{errors}");
    errors
}

#[test]
fn render_draws_the_whole_map_or_a_cameras_view() {
    let folder = Folder::new();
    folder.write("map.tmx", tmx(4, 1, &format!("{TILESET}</tileset>{}", layer("", 4, &[1, 2, 3, 4]))));
    for (flags, wanted) in [
        ("", &COLORS[..]),
        ("--software --size 16x8 --center 20,4 --zoom 2 --reality B", &[COLORS[2]; 2]),
        ("--size 8x8 --center -50,-50", &[CLEAR]),
    ] {
        assert_eq!(run(&folder, &format!("render map.tmx -o out.png {flags}")).0, 0);
        assert_eq!(row(&Image::open(folder.path("out.png")).unwrap()), wanted);
    }
}

#[test]
fn no_file_no_adapter_no_display_and_a_bad_flag_are_clear_errors() {
    let folder = Folder::new();
    folder.write("map.tmx", tmx(1, 1, ""));
    assert!(refusal(&folder, "render gone.tmx -o out.png").contains("gone.tmx"));
    assert!(refusal(&folder, "render map.tmx -o no/out.png").contains("no/out.png"));
    assert!(refusal(&folder, "render map.tmx -o out.png --zoom 0").contains("zoom"));
    assert!(refusal(&folder, "render map.tmx -o out.png --size 9").contains("WxH"));
    assert!(refusal(&folder, "WGPU_BACKEND=none render map.tmx -o out.png").contains("no graphics adapter"));
    assert!(refusal(&folder, "play frist-light --headless").contains("the nearest is \"first-light\""));
    assert!(refusal(&folder, "play 99 --headless").contains("they are 1 to "));
    assert!(!folder.path("out.png").exists());
    assert_eq!(run(&folder, "WGPU_BACKEND=none check map.tmx").0, 0);
    if cfg!(all(feature = "window", target_os = "linux")) {
        assert!(
            ["", "play 1", "view map.tmx", "SDL_VIDEO_DRIVER=dummy"]
                .iter()
                .all(|line| refusal(&folder, line).contains("no display"))
        );
    }
}

#[test]
fn no_command_writes_over_a_file_that_it_reads() {
    let folder = Folder::new();
    let map = tmx(1, 1, &format!("{TILESET}</tileset>{}", layer("", 1, &[1])));
    let files = [folder.write("map.tmx", map), folder.write("run.txt", "5 right"), folder.path("tiles.png")];
    let contents = || files.each_ref().map(|path| std::fs::read(path).unwrap());
    let before = contents();
    for line in [
        "render map.tmx -o ./map.tmx",
        "render map.tmx -o tiles.png",
        "play 1 --headless --script run.txt --record run.txt",
    ] {
        assert!(refusal(&folder, line).contains("will not write over it"));
    }
    assert_eq!(contents(), before);
}

#[test]
fn the_version_1_level_script_and_recording_give_the_result_that_they_always_gave() {
    let folder = Folder::new();
    let wanted: Value = serde_json::from_str(&std::fs::read_to_string(format!("{V1}/result.json")).unwrap()).unwrap();
    assert_eq!(
        (json(&folder, "replay V1/recording.replay --headless"), &wanted["won"]),
        (wanted.clone(), &Value::Bool(true))
    );
    assert_eq!(json(&folder, "play V1/level.tmx --headless --script V1/script.txt --record new.replay"), wanted);
    assert_eq!(json(&folder, "replay new.replay --headless"), wanted);
    let recording = std::fs::read_to_string(folder.path("new.replay")).unwrap();
    folder.write("notepad.replay", format!("\u{feff}{}", recording.replace('\n', " \r\n")));
    assert_eq!(json(&folder, "replay notepad.replay --headless"), wanted);
}

#[test]
fn version_1_recordings_of_every_rule_still_match_their_hashes() {
    let folder = Folder::new();
    let names = std::fs::read_dir(format!("{V1}/rules")).unwrap().map(|entry| entry.unwrap().file_name());
    let results: Vec<Value> =
        names.map(|name| json(&folder, &format!("replay V1/rules/{} --headless", name.display()))).collect();
    assert_eq!((results.len(), results.iter().filter(|result| result["won"] == true).count()), (8, 7));
}

#[test]
fn a_cut_off_recording_plays_up_to_the_cut_and_a_changed_one_names_the_tick() {
    let folder = Folder::new();
    let recording = std::fs::read_to_string(format!("{V1}/recording.replay")).unwrap();
    folder.write("cut.replay", &recording[..recording.find("\n90 ").unwrap() + 30]);
    let (code, out, errors) = run(&folder, "replay cut.replay --headless");
    assert!(code == 0 && out.contains("\"ticks\":90,") && errors.contains("cut off"), "{out}{errors}");
    folder.write("changed.replay", recording.replacen("1+right", "1+left", 1));
    assert!(refusal(&folder, "replay changed.replay --headless").contains("changed.replay: tick 1 differs"));
    folder.write("newer.replay", recording.replacen("replay 1", "replay 2", 1));
    assert!(refusal(&folder, "replay newer.replay --headless").contains("newer Twinscape"));
}

#[test]
fn levels_info_and_bench_print_their_fixed_keys() {
    let folder = Folder::new();
    let listed = &json(&folder, "levels --json")[23];
    assert!(
        listed["name"] == "all-of-us"
            && listed["agents"] == 9
            && std::path::Path::new(listed["solution"].as_str().unwrap()).exists()
    );
    let (_, info, _) = run(&folder, "info --software");
    assert!(
        ["adapter: ", "back end: ", "limits", "gamepads: ", "home"].iter().all(|line| info.contains(line)),
        "{info}"
    );
    let report = &json(&folder, "bench switch --json --software --frames 1")[0];
    assert!(
        report["scene"] == "switch"
            && report["adapter"].is_string()
            && report["own_allocations"] == 0
            && report["uploaded_tile_bytes"] == 0
    );
    assert!(
        ["frame_ms", "cpu_ms", "wgpu_allocations", "uploaded_bytes", "gpu_bytes"]
            .iter()
            .all(|key| report[key].as_f64().unwrap() > 0.0)
    );
}

#[test]
fn a_full_stdout_is_an_error_and_a_reader_that_has_gone_is_none() {
    let gone = || std::io::pipe().unwrap().1;
    let full = || std::fs::File::create("/dev/full").unwrap();
    for arguments in [["levels", "--json"], ["play", "--help"]] {
        let output = Command::new(PROGRAM).args(arguments).stdout(full()).output().unwrap();
        assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("stdout"));
        let output = Command::new(PROGRAM).args(arguments).stdout(gone()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty());
    }
    for stderr in [std::process::Stdio::from(gone()), full().into()] {
        assert_eq!(Command::new(PROGRAM).args(["check", "none.tmx"]).stderr(stderr).status().unwrap().code(), Some(1));
    }
}

#[test]
fn an_interrupted_render_leaves_the_old_picture_and_nothing_else() {
    let folder = Folder::new();
    let map = folder.write("map.tmx", tmx(10_000, 10_000, ""));
    let output = folder.write("out/map.png", "old");
    let files = || folder.path("out").read_dir().unwrap().count();
    for signal in ["INT", "TERM"] {
        let mut render = Command::new(PROGRAM).arg("render").arg(&map).arg("-o").arg(&output).spawn().unwrap();
        while files() < 2 {
            assert_eq!(render.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", render.id())]).status().unwrap();
        assert_eq!(render.wait().unwrap().code(), Some(130));
        assert_eq!((files(), std::fs::read_to_string(&output).unwrap()), (1, "old".to_owned()));
    }
}

#[test]
fn an_animation_has_a_frame_for_every_third_tick_and_ends_as_the_screenshot_does() {
    let folder = Folder::new();
    folder.write("walk.txt", "12 right");
    json(&folder, "play 1 --headless --script walk.txt --animation walk.png --screenshot end.png");
    let file = std::io::BufReader::new(std::fs::File::open(folder.path("walk.png")).unwrap());
    let frames =
        image::AnimationDecoder::into_frames(image::codecs::png::PngDecoder::new(file).unwrap().apng().unwrap());
    let frames = frames.collect_frames().unwrap();
    assert!(frames.len() == 4 && frames[0].buffer() != frames[3].buffer());
    assert!(**frames[3].buffer() == *Image::open(folder.path("end.png")).unwrap().rgba());
}
