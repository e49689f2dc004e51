//! A snapshot test, which needs no GPU and no display. In your crate, put the body of `main` in a `#[test]`.

use twinscape::map::{Reality, TileMap};
use twinscape::render::{Snapshot, View};

fn main() -> twinscape::Result<()> {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let map = TileMap::open(root.join("assets/levels/template.tmx"))?;
    Snapshot::new(root.join("examples/template-b.png")).check_map(&map, &View::whole(&map).in_reality(Reality::B))?;
    println!("the template looks as it did");
    Ok(())
}
