use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::*;
use crate::game::share::Shared;
use crate::game::{Level, verify};
use twinscape::profile::Allocations;
use twinscape::sim::Tick;

fn code() -> String {
    std::fs::read_to_string("tests/fixtures/v1/code.txt").unwrap().trim().to_owned()
}

/// A code with a right checksum, whose JSON has been edited.
fn forged(edit: impl FnOnce(&mut serde_json::Value)) -> String {
    let mut json = String::new();
    let bytes = URL_SAFE_NO_PAD.decode(code().trim_start_matches("twinscape1-")).unwrap();
    flate2::read::DeflateDecoder::new(&bytes[4..]).read_to_string(&mut json).unwrap();
    let mut value = serde_json::from_str(&json).unwrap();
    edit(&mut value);
    let mut packer = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::best());
    packer.write_all(value.to_string().as_bytes()).unwrap();
    let packed = packer.finish().unwrap();
    let mut sum = flate2::Crc::new();
    sum.update(&packed);
    format!("twinscape1-{}", URL_SAFE_NO_PAD.encode([&sum.sum().to_be_bytes()[..], &packed].concat()))
}

fn refusal(code: &str) -> String {
    Level::find(code).err().unwrap().to_string()
}

#[test]
fn what_a_chat_or_a_link_adds_does_no_harm() {
    let code = code();
    let wanted: Shared = code.parse().unwrap();
    let parted =
        |by: &str| code.as_bytes().chunks(7).map(|part| str::from_utf8(part).unwrap()).collect::<Vec<_>>().join(by);
    let linked = format!("Try this: https://example.org/game/index.html#{code}.");
    let capital = code.replacen('t', "T", 1);
    for typed in [
        parted(" "),
        parted("\r\n> "),
        parted("\u{200b}"),
        parted("%20"),
        format!("\u{feff}`{code}`\n"),
        linked,
        format!("Twinscape, level 2: “{code}”"),
        capital,
    ] {
        assert_eq!(typed.parse::<Shared>().unwrap(), wanted);
        assert!(crate::game::share::is_meant(&typed));
    }
}

#[test]
fn every_cut_and_every_changed_letter_is_noticed() {
    let code = code();
    for at in "twinscape1-".len()..code.len() {
        let other = if &code[at..=at] == "A" { "B" } else { "A" };
        for damaged in [code[..at].to_owned(), [&code[..at], other, &code[at + 1..]].concat()] {
            assert!(refusal(&damaged).contains("cut off or altered"), "{at}");
        }
    }
    assert!(refusal(&code[20..]).contains("cut off or altered"));
    assert!(refusal(&code.replacen('1', "2", 1)).contains("from a newer Twinscape"));
}

#[test]
fn a_forged_code_names_no_file_and_needs_a_proof_that_wins() {
    let title = "<a href=\"x\">&amp;\u{1b}[2J\n../../etc/passwd";
    let level = Level::find(&forged(|json| {
        json["title"] = title.into();
        json["chapter"] = "../../../secret".into();
    }))
    .unwrap();
    assert_eq!(level.title, title.replace(char::is_control, " "));
    assert_eq!((level.name(), &level.map.tilesets()[0].name[..], level.files.len()), ("shared level", "grove", 0));
    for (key, value, wanted) in [
        ("proof", "5 left".into(), "does not win"),
        ("proof", serde_json::Value::Null, "no proof"),
        ("proof", "9000000 left".into(), "may last an hour"),
        ("rules_version", 99.into(), "newer Twinscape"),
        ("things", serde_json::json!([]), "no agent"),
    ] {
        assert!(refusal(&forged(|json| json[key] = value)).contains(wanted), "{wanted}");
    }
}

#[test]
fn a_code_past_a_limit_is_refused_before_it_costs_memory() {
    for (code, wanted) in [
        (format!("twinscape1-{}", "A".repeat(1 << 22)), "100000 characters"),
        (forged(|json| json["walls"] = ".".repeat(40 << 20).into()), "4194304 bytes"),
        (forged(|json| json["features"] = vec![""; 1 << 20].into()), "100000 values"),
        (forged(|json| json["cells"][0] = "/".repeat(3 << 20).into()), "1024 cells a side"),
    ] {
        let (allocations, refusal) = Allocations::during(|| refusal(&code));
        assert!(refusal.contains(wanted) && allocations.own < 2000, "{refusal} {allocations:?}");
    }
}

#[test]
fn a_proof_keeps_the_order_of_presses_within_a_tick() {
    let level =
        Level::painted(layout(&["1.....", "######"], &[(Kind::Goal, [5, 0, 1, 1])]), "ruins", |_| false).unwrap();
    let presses =
        [(3, ActionEvent::down(Act::Switch)), (3, ActionEvent::up(Act::Switch)), (3, ActionEvent::down(Act::Right))];
    let presses = presses.map(|(tick, event)| (Tick(tick), PlayerEvent { player: 0, event }));
    let shared = Shared::of(&level).proven(presses, Tick(200)).unwrap().proven_level().unwrap();
    let proof = shared.proof.unwrap();
    assert!(proof.events_after(Tick(3)).eq(presses.map(|(_, event)| event)));
    assert_eq!(verify::play(Stage::begin(&shared.layout).unwrap(), &proof, &[]).progress().reality(), Reality::B);
    assert!(Shared::of(&level).proven(presses, Tick(9)).is_err());
}
