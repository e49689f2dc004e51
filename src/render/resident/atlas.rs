//! Packs the pictures that tiles use into the pages of one texture array.

use etagere::{AtlasAllocator, size2};
use glam::UVec2;
use rustc_hash::FxHashMap;

use super::mips::{self, Alpha, Block};
use crate::map::{Source, Tile, TileMap};
use crate::render::device::texture;
use crate::render::device::upload::Uploader;
use crate::{Limit, Result};

const LEAST_PAGE: u32 = 256;
/// Pages grow past this only for a picture that needs it. Unit tests fill several with little work.
const USUAL_PAGE: u32 = if cfg!(test) { LEAST_PAGE } else { 2048 };
/// A picture of up to so many pixels goes up whole when any changes, since one copy costs less than one for each level.
const SMALL_PICTURE: u32 = 64 * 64;

#[derive(Clone, Copy)]
pub struct Slot {
    pub page: u32,
    /// The picture's first texel.
    pub corner: UVec2,
    pub alpha: Alpha,
    pub average: [u8; 4],
}

pub struct Atlas {
    pub view: wgpu::TextureView,
    /// For lean shaders, which cannot use the others: Mesa 22.3's fastest path reads the first whatever a view says.
    pub first_page: wgpu::TextureView,
    pages: Vec<AtlasAllocator>,
    slots: FxHashMap<Source, Slot>,
    /// Whether pictures come with their normal maps. None do until a view is lit.
    pub with_normals: bool,
    /// The large pictures that have been drawn on.
    edited: FxHashMap<Source, Block>,
}

impl Atlas {
    pub fn new(device: &wgpu::Device) -> Self {
        Self::with_pages(device, 1, Vec::new())
    }

    fn with_pages(device: &wgpu::Device, side: u32, pages: Vec<AtlasAllocator>) -> Self {
        let size = [side, side, pages.len().max(1) as u32];
        let array = wgpu::TextureViewDimension::D2Array;
        let view = texture::create(
            device,
            "atlas",
            size,
            array,
            wgpu::TextureFormat::Bgra8Unorm,
            wgpu::TextureUsages::COPY_DST,
        );
        let first_page = texture::layer(&view, "first page of the atlas", 0);
        Self { view, first_page, pages, slots: FxHashMap::default(), with_normals: false, edited: FxHashMap::default() }
    }

    pub fn side(&self) -> u32 {
        self.view.texture().width()
    }

    pub fn slot(&self, source: Source) -> Slot {
        self.slots[&source]
    }

    /// The slot of a picture's normal map.
    pub fn normals(&self, source: Source) -> Option<Slot> {
        self.slots.get(&Source { image: source.image | Source::NORMALS, ..source }).copied()
    }

    /// Adds the pictures that these tiles lack. False if there is no room, so that it must be packed again.
    pub fn add<'a>(&mut self, uploader: &mut Uploader, map: &TileMap, tiles: impl Iterator<Item = &'a Tile>) -> bool {
        let new = self.missing(map, tiles);
        let places = new.iter().map(|&source| place(&mut self.pages, source)).collect::<Option<Vec<_>>>();
        new.iter().zip(places.iter().flatten()).for_each(|(&source, &place)| self.upload(uploader, map, source, place));
        places.is_some()
    }

    /// Uploads again what shows any of these parts of images.
    pub fn refresh(&mut self, uploader: &mut Uploader, map: &TileMap, parts: &[Source]) {
        let stale = self.slots.iter().filter(|(source, _)| parts.iter().any(|part| part.overlaps(**source)));
        for (source, slot) in stale.map(|(&source, &slot)| (source, slot)).collect::<Vec<_>>() {
            let corner = slot.corner - 1;
            if source.width * source.height <= SMALL_PICTURE {
                self.upload(uploader, map, source, [corner.x, corner.y, slot.page]);
                continue;
            }
            let image = &map.images[source.image as usize];
            let block = self.edited.entry(source).or_insert_with(|| Block::new(image, source));
            for &part in parts.iter().filter(|part| part.overlaps(source)) {
                block.update(image, part, |block, area| {
                    let place = (corner + area.start).extend(slot.page).into();
                    let texels = block.rows(area.clone()).collect::<Vec<_>>().concat();
                    uploader.write_texture(
                        self.view.texture(),
                        place,
                        area.end.x - area.start.x,
                        texels.as_flattened(),
                    );
                });
            }
            self.slots.insert(source, Slot { alpha: block.alpha(), average: block.average(), ..slot });
        }
    }

    /// Forgets an image's pictures. Their room comes back when it is next packed.
    pub fn forget(&mut self, image: u32) {
        self.slots.retain(|source, _| source.image & !Source::NORMALS != image);
        self.edited.retain(|source, _| source.image != image);
    }

    fn upload(&mut self, uploader: &mut Uploader, map: &TileMap, source: Source, place: [u32; 3]) {
        let block = self.fill(map, source, place);
        uploader.write_texture(self.view.texture(), place, block.width, block.texels.as_flattened());
    }

    /// Tallest first, which packs shelves best.
    fn missing<'a>(&self, map: &TileMap, tiles: impl Iterator<Item = &'a Tile>) -> Vec<Source> {
        let with_normals =
            |source: Source| map.normals_of(source).filter(|_| self.with_normals).into_iter().chain([source]);
        let sources = tiles.flat_map(Tile::sources).flat_map(with_normals);
        let mut missing: Vec<Source> = sources.filter(|source| !self.slots.contains_key(source)).collect();
        missing.sort_unstable_by_key(|source| (!source.height, !source.width, source.image, source.y, source.x));
        missing.dedup();
        missing
    }

    /// Starts anew, with only the pictures that tiles have now.
    pub fn repack(&mut self, uploader: &mut Uploader, map: &TileMap) -> Result<()> {
        self.slots.clear();
        let sources = self.missing(map, map.tiles().iter());
        let blocks = || sources.iter().map(|source| mips::block_size(source.size().into()));
        let area: u64 = blocks().map(|block| u64::from(block.element_product())).sum();
        let longest = blocks().map(UVec2::max_element).max().unwrap_or(1);
        let side = ((area * 3 / 2).isqrt() as u32).clamp(LEAST_PAGE, USUAL_PAGE).max(longest).next_power_of_two();
        let limits = uploader.device.limits();
        Limit::DeviceTextureSide.check(side, limits.max_texture_dimension_2d, "the atlas page that a tile needs")?;
        let mut pages = Vec::new();
        let mut places = Vec::new();
        for &source in &sources {
            let found = place(&mut pages, source).or_else(|| {
                pages.push(AtlasAllocator::new(size2(side as i32, side as i32)));
                place(&mut pages, source)
            });
            match found.filter(|_| pages.len() as u32 <= limits.max_texture_array_layers) {
                Some(found) => places.push(found),
                None => return Err(Limit::DeviceTexturePages.error(limits.max_texture_array_layers, "the atlas")),
            }
        }
        *self = Self { with_normals: self.with_normals, ..Self::with_pages(uploader.device, side, pages) };
        for page in 0..self.pages.len() as u32 {
            let placed = sources.iter().copied().zip(places.iter().copied());
            self.upload_page(uploader, map, page, placed.filter(|(_, place)| place[2] == page));
        }
        Ok(())
    }

    /// A page goes up in one copy. Each copy costs a staging buffer, and Vulkan's validation layer, which debug builds
    /// load, takes time in the square of their number.
    fn upload_page(
        &mut self,
        uploader: &mut Uploader,
        map: &TileMap,
        page: u32,
        placed: impl Iterator<Item = (Source, [u32; 3])> + Clone,
    ) {
        let ends = placed.clone().map(|(source, [x, y, _])| UVec2::new(x, y) + mips::block_size(source.size().into()));
        let used = ends.fold(UVec2::ONE, UVec2::max);
        let mut whole = vec![[0; 4]; used.element_product() as usize];
        for (source, place @ [x, y, _]) in placed {
            let block = self.fill(map, source, place);
            for (row, y) in block.texels.chunks(block.width as usize).zip(y..) {
                whole[(y * used.x + x) as usize..][..row.len()].copy_from_slice(row);
            }
        }
        uploader.write_texture(self.view.texture(), [0, 0, page], used.x, whole.as_flattened());
    }

    /// Gives a picture its slot, and returns the texels that belong there.
    fn fill(&mut self, map: &TileMap, source: Source, [x, y, page]: [u32; 3]) -> Block {
        let block = Block::new(map.image_of(source), source);
        let corner = UVec2::new(x, y) + 1;
        self.slots.insert(source, Slot { page, corner, alpha: block.alpha(), average: block.average() });
        block
    }
}

/// Finds room for a picture's block: its x, y and page.
fn place(pages: &mut [AtlasAllocator], source: Source) -> Option<[u32; 3]> {
    let block = mips::block_size(source.size().into()).as_ivec2();
    pages.iter_mut().enumerate().rev().find_map(|(page, allocator)| {
        let corner = allocator.allocate(size2(block.x, block.y))?.rectangle.min;
        Some([corner.x as u32, corner.y as u32, page as u32])
    })
}
