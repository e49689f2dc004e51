use super::*;
use crate::game::share::Shared;
use crate::support::window::drop_file;

fn clipboard(rig: &mut Rig) -> String {
    let mut text = String::new();
    rig.app.window.paste();
    rig.app.window.poll(|event| {
        if let WindowEvent::Pasted(pasted) = event {
            text = pasted.unwrap();
        }
    });
    text
}

#[test]
fn a_dropped_level_is_won_copied_removed_and_pasted_again() {
    if !has_own_display() {
        return;
    }
    let mut rig = Rig::new(StartScreen::Title);
    drop_file(Path::new("assets/levels/template.tmx"));
    rig.frames(2);
    let Some(Page::OwnLevel(id)) = rig.page() else { panic!("{:?}", rig.saves.path()) };
    assert!(!rig.app.saves.own_levels.level(id).unwrap().has_proof());
    rig.x("key Return, keydown d");
    while rig.agent_x() < 296 {
        rig.frames(1);
    }
    rig.x("key e");
    while rig.page().is_none() {
        assert!(rig.app.stage().ticks.0 < 2000);
        rig.app.frame(TICK * 8).unwrap();
    }
    let clock = rig.app.stage().progress().clock;
    assert!(rig.file("levels.toml").contains(&format!("{id:08x} = {clock}")));
    rig.x("keyup d, key Return");
    let code = clipboard(&mut rig);
    assert_eq!(Level::find(&code).unwrap().title, "Template");

    // Playing again needs no file. Then it is removed, past a question whose first answer keeps it.
    rig.x("key Down, key Return");
    assert_eq!((rig.page(), rig.app.session.own.as_ref().map(Shared::id)), (None, Some(id)));
    rig.x("key Escape, key Down, key Down, key Down, key Return, key Return, key Up, key Up, key Return, key Return");
    assert!(rig.page() == Some(Page::OwnLevel(id)) && rig.app.saves.own_levels.best(id) == Some(clock));
    rig.x("key Return, key Down, key Return");
    assert_eq!((rig.page(), rig.file("levels.toml").contains("twinscape1-")), (Some(Page::OwnLevels), false));
    assert!(rig.app.saves.best_run(&format!("{id:08x}")).is_none());

    rig.x("key ctrl+v");
    assert_eq!((rig.page(), rig.app.saves.own_levels.best(id)), (Some(Page::OwnLevel(id)), None));
    rig.app.window.copy(&code[..200]).unwrap();
    rig.x("key ctrl+v");
    assert!(rig.app.saves.messages.last().unwrap().contains("cut off or altered"));
    rig.app.window.copy(&code).unwrap();
    rig.x("key ctrl+v");
    assert!(!rig.app.saves.messages.iter().any(|message| message.contains("cut off")));
    assert_eq!(Saves::open(rig.saves.path().to_owned()).own_levels.level(id).unwrap(), code.parse().unwrap());
}

#[test]
fn a_dropped_map_brings_its_solution_only_if_that_wins() {
    if !has_own_display() {
        return;
    }
    let mut rig = Rig::new(StartScreen::Title);
    let (folder, assets) = (rig.saves.path().to_owned(), std::fs::canonicalize("assets").unwrap());
    let map = std::fs::read_to_string("assets/levels/template.tmx").unwrap();
    let map = map.replace("../", &format!("{}/", assets.display()));
    let map = map.replace(r#"name="chapter" value="grove"#, r#"name="solution" type="file" value="win.txt"#);
    std::fs::write(folder.join("mine.tmx"), map).unwrap();
    for (script, wins) in [("280 right", false), ("80 right\n1 interact\n200 right", true)] {
        std::fs::write(folder.join("win.txt"), script).unwrap();
        drop_file(&folder.join("mine.tmx"));
        rig.frames(2);
        let Some(Page::OwnLevel(id)) = rig.page() else { panic!("{:?}", rig.app.saves.messages) };
        assert_eq!(rig.app.saves.own_levels.level(id).unwrap().level().unwrap().hints.solution.is_some(), wins);
    }
}

#[test]
fn the_version_1_list_opens_whole_and_keeps_what_it_cannot_read() {
    let folder = tempfile::tempdir().unwrap();
    let saved = std::fs::read_to_string("tests/fixtures/v1/levels.toml").unwrap();
    let path = folder.path().join("levels.toml");
    std::fs::write(
        &path,
        format!("\u{feff}{}", saved.replace("[codes]", "[Codes]\n0000000a = \"twinscape9-x\"").replace('\n', "\r\n")),
    )
    .unwrap();
    let mut saves = Saves::open(folder.path().to_owned());
    let level: Shared = std::fs::read_to_string("tests/fixtures/v1/code.txt").unwrap().parse().unwrap();
    assert_eq!(
        (saves.own_levels.level(level.id()).unwrap(), saves.own_levels.best(level.id())),
        (level.clone(), Some(1300))
    );
    saves.change_own_levels(|list| list.add_time(level.id(), 1400));
    let written = std::fs::read_to_string(path).unwrap();
    assert!(saves.messages.is_empty() && written.contains("twinscape9-x") && written.contains("= 1300"), "{written}");
}
