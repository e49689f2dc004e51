//! Files that the viewer was handed, with their zips unpacked, as a source of maps.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use twinscape::map::Loader;
use twinscape::{ErrorContext, Result};
use unicode_normalization::UnicodeNormalization;

/// For all files together, once unpacked.
const MOST_FILES: usize = 20_000;
const MOST_BYTES: u64 = 512 << 20;
/// What holds many maps comes first.
const MAP_ENDINGS: [&str; 6] = ["world", "ldtk", "tmx", "tmj", "json", "xml"];

#[derive(Clone, Default)]
pub struct Bundle {
    files: Arc<BTreeMap<PathBuf, Vec<u8>>>,
    /// The files that may be maps, the likeliest first.
    pub maps: Vec<PathBuf>,
}

fn ends_in(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// macOS leaves `._NAME` files beside others.
fn is_hidden(path: &Path) -> bool {
    path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b".")
}

/// Two of the endings are common to much else.
fn may_be_a_map(path: &Path, bytes: &[u8]) -> bool {
    let lacks =
        |ending: &str, mark: &[u8]| ends_in(path, ending) && !bytes.windows(mark.len()).any(|part| part == mark);
    !(is_hidden(path) || lacks("json", b"\"layers\"") || lacks("xml", b"<map"))
}

impl Bundle {
    pub fn new(given: Vec<(PathBuf, Vec<u8>)>) -> Result<Self> {
        // A zip within a folder is just one of its files.
        let is_packed = |path: &Path| ends_in(path, "zip") && path.components().count() == 1 && !is_hidden(path);
        let (zips, loose): (Vec<_>, Vec<_>) = given.into_iter().partition(|(path, _)| is_packed(path));
        let mut files: BTreeMap<PathBuf, Vec<u8>> = loose.into_iter().collect();
        for (path, bytes) in zips {
            unpack(&path, &bytes, &mut files).in_file(path)?;
        }
        let mut maps: Vec<(usize, usize, PathBuf)> = Vec::new();
        for (path, _) in files.iter().filter(|(path, bytes)| may_be_a_map(path, bytes)) {
            let kind = MAP_ENDINGS.iter().position(|ending| ends_in(path, ending));
            maps.extend(kind.map(|kind| (kind, path.components().count(), path.clone())));
        }
        if maps.is_empty() {
            bail!("none of these files is a map: its name would end in .{}", MAP_ENDINGS.join(", ."));
        }
        maps.sort();
        Ok(Self { files: Arc::new(files), maps: maps.into_iter().map(|(.., path)| path).collect() })
    }

    /// Files that are dropped together lose their folders, so one that is not in its place is looked for by its name alone.
    pub fn loader(&self) -> Loader {
        let files = self.files.clone();
        let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase().nfc().collect();
        let loose = files.keys().filter(|path| path.components().count() == 1);
        let loose: BTreeMap<String, PathBuf> = loose.map(|path| (name(path), path.clone())).collect();
        Loader::new().listing(self.files.keys()).reader(move |path| {
            let by_name = || files.get(loose.get(&name(path))?);
            let missing = || io::Error::new(io::ErrorKind::NotFound, "it is not among the files that were given");
            files.get(path).or_else(by_name).cloned().ok_or_else(missing)
        })
    }
}

/// Adds a zip's files, as if it were a folder. Their stated sizes are checked first, and then held to.
fn unpack(folder: &Path, bytes: &[u8], files: &mut BTreeMap<PathBuf, Vec<u8>>) -> Result<()> {
    const UNREADABLE: &str = "not a readable zip";
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).within(UNREADABLE)?;
    if files.len() + zip.len() > MOST_FILES {
        bail!("with it, there are over {MOST_FILES} files");
    }
    let mut total: u64 = files.values().map(|bytes| bytes.len() as u64).sum();
    for index in 0..zip.len() {
        total = total.saturating_add(zip.by_index_raw(index).within(UNREADABLE)?.size());
    }
    if total > MOST_BYTES {
        bail!("unpacked, its size is past the limit of {MOST_BYTES} bytes");
    }
    for index in 0..zip.len() {
        let mut entry = zip.by_index(index).within(UNREADABLE)?;
        // Many programs write UTF-8 without saying so.
        let name = str::from_utf8(entry.name_raw()).map(str::to_owned).or_else(|_| entry.name().map(String::from));
        let name = name.within(UNREADABLE)?.replace('\\', "/");
        let size = entry.size();
        let mut content = Vec::new();
        entry.by_ref().take(size + 1).read_to_end(&mut content).within(&name)?;
        if content.len() as u64 > size {
            bail!("{name}: it inflates past the size that it states");
        }
        if !name.ends_with('/') {
            files.insert(folder.join(name.split('/').filter(|part| *part != ".").collect::<PathBuf>()), content);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    const MAP: &str = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="4">
        <tileset firstgid="1" source="..\Art\Été.tsx"/></map>"#;
    const TILESET: &str = r#"<tileset name="summer" tilewidth="4" tileheight="4"/>"#;

    fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, content) in files {
            zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(content.as_bytes()).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    fn refusal(bytes: Vec<u8>) -> String {
        Bundle::new(vec![("a.zip".into(), bytes)]).err().unwrap().to_string()
    }

    #[test]
    fn a_folder_a_zip_and_loose_files_give_the_same_map_however_names_are_spelled() {
        let tileset = "e\u{301}te\u{301}.TSX";
        let folder = vec![("g/maps/a.tmx".into(), MAP.into()), (Path::new("g/art").join(tileset), TILESET.into())];
        let loose =
            vec![("a.xml".into(), MAP.into()), ("._a.zip".into(), Vec::new()), (tileset.into(), TILESET.into())];
        let entries =
            [("./maps\\a.tmx", MAP), (&format!("art/{tileset}"), TILESET), ("__MACOSX/._a.tmx", ""), ("x.json", "{}")];
        for given in [folder, loose, vec![("G.ZIP".into(), zipped(&entries))]] {
            let bundle = Bundle::new(given).unwrap();
            let [path] = &bundle.maps[..] else { panic!("{:?}", bundle.maps) };
            assert_eq!(bundle.loader().load(path).unwrap().tilesets()[0].name, "summer");
        }
    }

    #[test]
    fn a_zip_that_is_too_large_lies_about_its_size_or_is_cut_is_refused() {
        let whole = zipped(&[("a.tmx", &" ".repeat(10_000))]);
        let stating = |size: u32| {
            let mut bytes = whole.clone();
            let at = bytes.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap() + 24;
            bytes[at..at + 4].copy_from_slice(&size.to_le_bytes());
            bytes
        };
        assert_eq!(refusal(stating(1 << 30)), "a.zip: unpacked, its size is past the limit of 536870912 bytes");
        assert!(refusal(stating(100)).starts_with("a.zip: a.tmx: "));
        assert!((0..whole.len()).all(|cut| refusal(whole[..cut].to_vec()).starts_with("a.zip: not a readable zip")));
        assert!(refusal(zipped(&[("notes.txt", "")])).starts_with("none of these files is a map"));
    }
}
