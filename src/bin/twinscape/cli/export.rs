//! `twinscape levels --export`: a folder to make levels in, with a Tiled project that knows our classes.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::say;
use crate::game::rules::CELL;
use crate::game::rules::components::Ability;
use crate::game::{assets, verify};
use twinscape::{ErrorContext, Result};

const PROJECT: &str = "twinscape.tiled-project";
/// Each command's name, arguments and shortcut.
const COMMANDS: [[&str; 3]; 5] = [
    ["Play", "play %mapfile", "F5"],
    ["Check", "check %mapfile", "F6"],
    ["Solve", "solve %mapfile -o %mapfile.solved.txt", "F7"],
    ["Audit", "solve %mapfile --audit --seconds 20", ""],
    ["Share, once solved", "share %mapfile --script %mapfile.solved.txt", ""],
];

/// A class of object: its name, its colour in the editor, its template's size in cells, and its properties.
type Class = (&'static str, &'static str, [i32; 2], Vec<Value>);

fn member(name: &str, kind: &str, value: impl Into<Value>) -> Value {
    json!({ "name": name, "type": kind, "value": value.into() })
}

fn choice(name: &str, choices: &str, value: &str) -> Value {
    json!({ "name": name, "type": "string", "propertyType": choices, "value": value })
}

fn reality() -> Value {
    choice("reality", "Reality", "both")
}

/// Every default means what leaving the property out does.
fn classes() -> [Class; 10] {
    let flag = |name: &str| member(name, "bool", false);
    let needs = || choice("needs", "Needs", "any");
    let wires = || ["target", "target2", "target3", "target4"].map(|name| member(name, "object", 0));
    let trigger = || wires().into_iter().chain([reality()]).collect();
    let light = [("intensity", 1), ("size", 8), ("cone", 360)].map(|(name, value)| member(name, "float", value));
    let light = light.into_iter().chain([member("color", "color", "#ffffffff"), member("shadows", "bool", true)]);
    [
        ("agent", "#ffff8a3d", [1, 1], vec![member("number", "int", 0)]),
        ("goal", "#ffbea0ff", [2, 2], vec![reality()]),
        ("switch", "#ffffd666", [1, 1], trigger()),
        ("plate", "#ffffd666", [1, 1], trigger()),
        ("door", "#ffe0564e", [1, 3], vec![flag("locked"), flag("open"), needs(), reality()]),
        ("water", "#ff3d9bff", [4, 2], vec![flag("drained"), needs(), reality()]),
        ("tree", "#ff4f9e3c", [1, 5], vec![reality()]),
        ("node", "#ff96e6ff", [1, 1], vec![choice("a", "Ability", "none"), choice("b", "Ability", "none"), reality()]),
        ("sign", "#ffc8a878", [1, 1], vec![member("text", "string", ""), reality()]),
        ("light", "#fffff4c8", [12, 12], light.chain([reality()]).collect()),
    ]
}

fn project(program: &Path) -> Value {
    let enumeration = |name: &str, values: Vec<&str>| {
        let as_flags = name == "Features";
        json!({ "type": "enum", "name": name, "storageType": "string", "values": values, "valuesAsFlags": as_flags })
    };
    let class = |name: &str, color: &str, used_as: &[&str], members: Vec<Value>| {
        let filled = name != "light";
        json!({ "type": "class", "name": name, "color": color, "drawFill": filled, "useAs": used_as, "members": members })
    };
    let mut level =
        vec![choice("start", "Start", "a"), choice("features", "Features", ""), member("solution", "file", "")];
    level.extend(["title", "nudge", "idea"].map(|name| member(name, "string", "")));
    level.extend(["ambient", "b_ambient"].map(|name| member(name, "color", "")));
    let ground = ["solid", "platform", "hazard", "phase", "unlit"].map(|name| member(name, "bool", false));
    // `shadow` has no default that means "as `solid`", which is all that a level needs.
    let ground = ground.into_iter().chain([member("glow", "color", ""), reality()]);
    let mut types = vec![
        enumeration("Reality", vec!["both", "a", "b"]),
        enumeration("Start", vec!["a", "b"]),
        enumeration("Needs", vec!["any", "all"]),
        enumeration("Ability", Ability::NAMED.map(|(name, _)| name).into()),
        enumeration("Features", verify::features().map(|(name, _)| name).collect()),
        class("level", "#ffa0a0a4", &["map"], level),
        class("ground", "#ffa0a0a4", &["layer", "tile"], ground.collect()),
    ];
    types.extend(classes().map(|(name, color, _, members)| class(name, color, &["object"], members)));
    types.iter_mut().zip(1..).for_each(|(own, id)| own["id"] = id.into());
    let commands = COMMANDS.map(|[name, arguments, shortcut]| {
        json!({
            "name": name, "command": program.to_string_lossy(), "arguments": arguments, "shortcut": shortcut,
            "enabled": true, "saveBeforeExecute": true, "showOutput": true, "workingDirectory": "%mappath",
        })
    });
    json!({ "folders": ["levels", "objects"], "propertyTypes": types, "commands": commands })
}

fn template((name, _, size, _): &Class) -> (String, Vec<u8>) {
    let [width, height] = size.map(|cells| cells * CELL);
    let shape = if *name == "light" { "<ellipse/>" } else { "" };
    let object = format!(r#"<object type="{name}" width="{width}" height="{height}">{shape}</object>"#);
    let text = format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<template>\n {object}\n</template>\n");
    (format!("objects/{name}.tx"), text.into_bytes())
}

pub(super) fn export(folder: &Path) -> Result<()> {
    let program = std::env::current_exe().unwrap_or_else(|_| "twinscape".into());
    let embedded = assets::FILES.iter().filter(|(path, _)| !path.starts_with("assets/sound"));
    let files: Vec<(PathBuf, Vec<u8>)> = embedded
        .map(|(path, bytes)| (path.trim_start_matches("assets/").to_owned(), bytes.to_vec()))
        .chain(classes().iter().map(template))
        .chain([(PROJECT.to_owned(), format!("{:#}\n", project(&program)).into_bytes())])
        .map(|(path, bytes)| (folder.join(path), bytes))
        .collect();
    if let Some((path, _)) = files.iter().find(|(path, _)| path.exists()) {
        return Err("it exists already; export into a new folder").in_file(path);
    }
    for (path, bytes) in files {
        path.parent().map_or(Ok(()), std::fs::create_dir_all).in_file(&path)?;
        std::fs::write(&path, bytes).in_file(&path)?;
    }
    let template = folder.join("levels").join("template.tmx");
    say(format!("Open {} in Tiled, and start from a copy of {}", folder.join(PROJECT).display(), template.display()))
}
