use bytemuck::{Pod, Zeroable};
use twinscape::sim::{Playback, Recording, System};

use super::*;
use crate::game::Level;
use crate::game::rules::version::{Rules, RulesVersion};

const RECORDING: &str = "tests/fixtures/v1/recording.replay";

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Fatigue(u32);

/// A later version, made as `version.rs` says: agents tire, and a tired one cannot jump.
fn later_rules() -> Rules {
    let mut rules = Rules::new(RulesVersion::V1, &Tuning::STANDARD).unwrap();
    rules.codec = rules.codec.with::<Fatigue>();
    rules.spawn = |world, thing| {
        let entity = (Rules::new(RulesVersion::V1, &Tuning::STANDARD).unwrap().spawn)(world, thing);
        if matches!(thing.kind, Kind::Agent { .. }) {
            world.insert_one(entity, Fatigue(0)).unwrap();
        }
        entity
    };
    let tire = System::new::<(&mut Fatigue, &mut Intent)>("tire", |scope| {
        for (fatigue, intent) in &mut scope.query::<(&mut Fatigue, &mut Intent)>() {
            fatigue.0 += 1;
            intent.jump &= fatigue.0 < 10;
        }
    });
    rules.input.replace("intend", |intend| Some(intend >> tire)).unwrap();
    rules
}

#[test]
fn a_later_version_with_more_state_and_another_system_runs_beside_version_1() {
    let level = layout(&["...", "...", "...", "1..", "###"], &[]);
    let mut first = Stage::begin(&level).unwrap();
    let mut later = Stage::with_rules(&level, later_rules()).unwrap();
    assert_ne!(first.hash(), later.hash());
    assert!(run(&mut first, "20; 9 jump") < run(&mut later, "20; 9 jump"));
    let mut released = Playback::<Stage>::new(Recording::open(RECORDING).unwrap()).unwrap();
    released.seek(released.recording().length()).unwrap();
    assert!(released.simulation().progress().won);
}

#[test]
fn files_that_name_no_version_have_the_first_and_a_newer_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let with_version = |number: u32| {
        let path = folder.path().join("run.replay");
        let start = format!("\n{{\"rules_version\":{number},\"level\"");
        std::fs::write(&path, std::fs::read_to_string(RECORDING).unwrap().replacen("\n{\"level\"", &start, 1)).unwrap();
        Recording::open(path).and_then(Playback::<Stage>::new)
    };
    assert_eq!(
        Recording::<Act, Layout>::open(RECORDING).unwrap().start(),
        with_version(1).unwrap().recording().start()
    );
    assert!(with_version(2).unwrap_err().to_string().contains("version 2 of the rules, from a newer Twinscape"));

    let level = Level::find("first-light").unwrap();
    assert!(serde_json::to_string(&level.layout).unwrap().starts_with(r#"{"rules_version":1,"#));
    let assets = format!("\"{}/assets/", env!("CARGO_MANIFEST_DIR"));
    let template = std::fs::read_to_string("assets/levels/template.tmx").unwrap().replace("\"../", &assets);
    let path = folder.path().join("newer.tmx");
    let newer = r#"<properties><property name="rules_version" type="int" value="2"/>"#;
    std::fs::write(&path, template.replacen("<properties>", newer, 1)).unwrap();
    assert!(Level::find(path.to_str().unwrap()).err().unwrap().to_string().contains("newer Twinscape"));
}
