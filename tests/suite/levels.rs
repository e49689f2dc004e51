//! Making, solving and sharing a level with the program.

use serde_json::Value;
use twinscape::map::Image;

use crate::commands::{json, refusal, run};
use crate::fixtures::*;

const WIN: &str = "80 right\n1 interact\n200 right\n";

/// A folder with an export in `mine`, and the template's text.
fn exported() -> (Folder, String) {
    let folder = Folder::new();
    assert_eq!(run(&folder, "levels --export mine").0, 0);
    folder.write("win.txt", WIN);
    let template = std::fs::read_to_string(folder.path("mine/levels/template.tmx")).unwrap();
    (folder, template)
}

#[test]
fn an_exported_template_plays_and_check_names_what_a_level_lacks() {
    let (folder, template) = exported();
    assert!(refusal(&folder, "levels --export mine").contains("exists already"));
    folder.write("win.txt", "\u{feff}# to the switch\r\n 80 Right \r\n1 INTERACT\r\n200 right\r\n");
    assert_eq!(
        json(&folder, "play mine/levels/template.tmx --headless --script win.txt --screenshot end.png")["won"],
        true
    );
    assert_eq!(Image::open(folder.path("end.png")).unwrap().width(), 640);
    for (from, to, wanted) in [
        ("type=\"goal\"", "", "no goal"),
        ("type=\"door\"", "type=\"door\" rotation=\"90\"", "is rotated"),
        ("type=\"goal\"", "type=\"gaol\"", "the nearest is \"goal\""),
        ("\"target\"", "\"other\"", "wired to nothing"),
        (r#"x="176" y="272""#, r#"x="176" y="300""#, "agent 1 starts inside a wall"),
        ("type=\"door\"", "type=\"tree\"", "no door or water"),
    ] {
        folder.write("mine/levels/bad.tmx", template.replace(from, to));
        assert!(refusal(&folder, "check mine/levels/bad.tmx").contains(wanted));
    }
    for (from, to, wanted) in [
        ("opens the", "{Jump} {How to run} {jmup}", "{jmup} is no action"),
        ("name=\"text\"", "name=\"txet\"", "unknown property \"txet\"; the nearest is \"text\""),
        ("name=\"idea\"", "name=\"features\"", "unknown feature"),
        (r#"name="chapter" value="grove"#, r#"name="solution" type="file" value="lost.txt"#, "lost.txt: "),
        (r#"x="304" y="272""#, r#"x="304" y="320""#, "switch 5: it works nothing"),
        (r#"x="416" y="224" width="16" height="64""#, r#"x="416" y="320""#, "switch 5: it works nothing"),
        (r#"name="chapter" value="grove"#, r#"name="features" value="Dash"#, "has Dash, which no node gives"),
        (
            "</objectgroup>",
            r#"<object type="water" x="160" y="240" width="48" height="48"/></objectgroup>"#,
            "agent 3: it starts over a drop",
        ),
        ("type=\"switch\"", "", "nothing opens it"),
        (
            "</objectgroup>",
            r#"<object type="door"><properties><property name="locked" value="true"/></properties></object></objectgroup>"#,
            "no node gives a keycard",
        ),
        (
            "</objectgroup>",
            r#"<object type="light"><properties><property name="colour" value="red"/></properties></object></objectgroup>"#,
            "the nearest is \"color\"",
        ),
        (r#"name="title" value=""#, r#"name="title" value="Ω"#, "the title: the font has no"),
        (r#"name="nudge" value=""#, r#"name="nudge" value="{jmup}"#, "a hint: {jmup} is no action"),
        ("name=\"terrain\"", "name=\"terrain\" offsety=\"8\"", "only its picture"),
    ] {
        folder.write("mine/levels/odd.tmx", template.replace(from, to));
        assert!(run(&folder, "check mine/levels/odd.tmx").1.contains(wanted), "{wanted}");
    }
    folder.write("typo.txt", "5 right 2: left\n5 jmup");
    assert!(
        refusal(&folder, "play 1 --headless --script typo.txt").contains("typo.txt: line 2: unknown action \"jmup\"")
    );
}

#[test]
fn an_agent_a_few_pixels_off_the_floor_plays_as_one_that_is_on_it() {
    let (folder, template) = exported();
    let result = |y: &str| {
        folder.write("mine/levels/my.tmx", template.replace(r#"x="176" y="272""#, &format!(r#"x="176" y="{y}""#)));
        json(&folder, "play mine/levels/my.tmx --headless --script win.txt")
    };
    let exact = result("272");
    assert!(exact["won"] == true && ["265", "270.4", "273", "279"].into_iter().all(|y| result(y) == exact));
    assert_ne!(result("240"), exact);
}

#[test]
fn the_projects_templates_and_defaults_need_no_typing_and_change_no_level() {
    let (folder, template) = exported();
    let project: Value =
        serde_json::from_slice(&std::fs::read(folder.path("mine/twinscape.tiled-project")).unwrap()).unwrap();
    let types = project["propertyTypes"].as_array().unwrap();
    let classes = types.iter().filter(|own| own["useAs"][0] == "object").map(|own| own["name"].as_str().unwrap());
    let objects = classes.zip(20..).map(|(class, id)| {
        let property = match class {
            "switch" | "plate" => r#"<property name="target2" type="object" value="24"/>"#,
            _ => "",
        };
        let y = if class == "agent" { 272 } else { 16 };
        format!(r#"<object id="{id}" template="../objects/{class}.tx" x="{}" y="{y}"><properties>{property}</properties></object>"#, id * 8)
    });
    folder.write(
        "mine/levels/my.tmx",
        template.replace("</objectgroup>", &(objects.collect::<String>() + "</objectgroup>")),
    );
    let (code, out, errors) = run(&folder, "check mine/levels/my.tmx");
    assert!(code == 0 && out.ends_with("agents: 2\n") && out.lines().count() == 1, "{out}{errors}");
    let played =
        |level: &str| json(&folder, &format!("play {level} --headless --script mine/solutions/21-hourglass.txt"));
    assert_eq!(played("mine/levels/21-hourglass.tmx"), played("hourglass"));

    // Each command, as Tiled runs it.
    for command in
        project["commands"].as_array().unwrap().iter().filter(|own| own["name"] != "Play" && own["name"] != "Audit")
    {
        assert!(std::path::Path::new(command["command"].as_str().unwrap()).is_file());
        let line = command["arguments"].as_str().unwrap().replace("%mapfile", "mine/levels/template.tmx");
        assert_eq!(run(&folder, &line).0, 0, "{line}");
    }
}

#[test]
fn solve_writes_a_script_that_wins_and_exits_0_only_then() {
    let folder = Folder::new();
    let found = json(&folder, "solve first-light --seconds 900 -o found.txt");
    let played = json(&folder, "play first-light --headless --script found.txt");
    assert!(found["result"] == "won" && played["won"] == true && found["ticks"] == played["ticks"]);
    for (flags, result) in
        [("1 --without Jump --seconds 900", "none"), ("24 --seconds 0", "unknown"), ("24 --memory 0", "unknown")]
    {
        let (code, out, _) = run(&folder, &format!("solve {flags} -o lost.txt"));
        assert_eq!((code, &serde_json::from_str::<Value>(&out).unwrap()["result"]), (1, &result.into()));
    }
    assert!(!folder.path("lost.txt").exists());
    assert!(refusal(&folder, "solve 1 --without jmup").contains("the nearest is \"jump\""));
}

#[test]
fn a_code_plays_as_its_level_does_with_no_file_at_hand() {
    let (folder, _) = exported();
    for name in ["03-two-of-us", "23-heartwood", "24-all-of-us"] {
        let files = format!("mine/levels/{name}.tmx --script mine/solutions/{name}.txt");
        let code = run(&folder, &format!("share {files}")).1;
        assert!(code.len() <= 2000 && code.lines().count() == 1, "{name}: {}", code.len());
        assert!(run(&Folder::new(), &format!("check {code}")).1.starts_with("shared level: ok"));
        assert_eq!(
            json(&Folder::new(), &format!("play {code} --headless")),
            json(&folder, &format!("play {files} --headless"))
        );
    }
    assert!(refusal(&folder, "share 3 --script win.txt").contains("win.txt: it does not win two-of-us"));
}

#[test]
fn the_version_1_code_gives_the_result_that_it_always_gave() {
    let code = include_str!("../fixtures/v1/code.txt");
    let wanted: Value = serde_json::from_str(include_str!("../fixtures/v1/code-result.json")).unwrap();
    assert_eq!(
        (json(&Folder::new(), &format!("play {code} --headless")), &wanted["won"]),
        (wanted.clone(), &true.into())
    );
}
