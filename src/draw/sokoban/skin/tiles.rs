//! Makes every tile that a level needs from a sheet in the Common Skin Format:
//!
//! | Row | | | | |
//! |---|---|---|---|---|
//! | 0 | floor | player | box | |
//! | 1 | goal | player on a goal | box on a goal | |
//! | 2 | walls that cross | wall that runs across | wall cap | background |
//! | 3 | wall that runs down | lone wall | | |
//! | 4 | player going up | left | down | right |
//! | 5 | the same, on a goal | | | |
//!
//! The last two rows may be missing. Any further rows hold animations or credits, and are not read.

use std::collections::BTreeMap;

use egui::{Color32, ColorImage};
use engine::sokoban::Direction;
use image::RgbaImage;
use image::imageops::{self, FilterType};

use super::{SkinError, Tile};

const COLUMNS: usize = 4;
const FEWEST_ROWS: usize = 4;
/// The directions in which the player goes in rows 4 and 5. Each is a quarter turn
/// counterclockwise from the one before.
const FACINGS: [Direction; 4] = [Direction::Up, Direction::Left, Direction::Down, Direction::Right];
/// Only old skins have tiles that are not square, and theirs are no wider than this.
const WIDEST_OBLONG: usize = 100;
/// Tiles up to this size are pixel art. They are enlarged with hard edges, so as not to blur later.
const LARGEST_PIXEL_ART: usize = 32;
const ENLARGED_SIDE: usize = 128;

pub(super) fn cut(picture: &ColorImage) -> Result<BTreeMap<Tile, ColorImage>, SkinError> {
    let sheet = Sheet::new(picture)?;
    let floor = sheet.tile(0, 0);
    let mut tiles = BTreeMap::from([(Tile::Background, sheet.tile(3, 2))]);
    let parts = [[sheet.tile(1, 3), sheet.tile(0, 3)], [sheet.tile(1, 2), sheet.tile(0, 2)]];
    for bits in 0..16 {
        let joins = [1, 2, 4, 8].map(|bit| bits & bit != 0);
        tiles.insert(Tile::Wall(joins), over(&wall(&parts, joins), &floor));
    }
    tiles.insert(Tile::WallCap, centred_cap(sheet.tile(2, 2), &parts[1][1]));
    for (row, kind) in [(0, Tile::Floor), (1, Tile::Goal)] {
        let (on_goal, bare) = (kind == Tile::Goal, sheet.tile(0, row));
        let piece = |column, row| lifted(sheet.tile(column, row), &bare);
        let poses = (sheet.rows >= 6).then(|| [0, 1, 2, 3].map(|column| piece(column, 4 + row)));
        let (at_rest, poses) = player(piece(1, row), poses);
        let box_tile = piece(2, row);
        if is_empty(&box_tile) || is_empty(&at_rest) {
            return Err(SkinError::NoPieces);
        }
        tiles.insert(Tile::Box { on_goal }, box_tile);
        tiles.insert(Tile::Player { facing: None, on_goal }, at_rest);
        for (way, pose) in FACINGS.into_iter().zip(poses) {
            tiles.insert(Tile::Player { facing: Some(way), on_goal }, pose);
        }
        tiles.insert(kind, if on_goal { over(&bare, &floor) } else { bare });
    }
    if floor.width() <= LARGEST_PIXEL_ART {
        tiles.values_mut().for_each(|tile| *tile = enlarged(tile));
    }
    Ok(tiles)
}

struct Sheet<'a> {
    picture: &'a ColorImage,
    tile_size: [usize; 2],
    rows: usize,
}

impl<'a> Sheet<'a> {
    fn new(picture: &'a ColorImage) -> Result<Self, SkinError> {
        let [width, height] = picture.resolution();
        let across = width / COLUMNS;
        let is_square = height.is_multiple_of(across);
        let down = if is_square { across } else { height / FEWEST_ROWS };
        let is_oblong = across <= WIDEST_OBLONG
            && height.is_multiple_of(FEWEST_ROWS)
            && 3 * across.min(down) >= 2 * across.max(down);
        let has_grid = across > 0 && width.is_multiple_of(COLUMNS) && (is_square || is_oblong);
        match has_grid && height >= FEWEST_ROWS * down {
            true => Ok(Self { picture, tile_size: [across, down], rows: height / down }),
            false => Err(SkinError::NoGrid([width, height])),
        }
    }

    fn tile(&self, column: usize, row: usize) -> ColorImage {
        let [width, height] = self.tile_size;
        let tile = self.picture.region_by_pixels([column * width, row * height], self.tile_size);
        if width == height { tile } else { resized(&tile, width.max(height)) }
    }
}

/// Each quarter of a wall comes from the part that has the same two neighbours. The `parts` are
/// indexed by whether they join across, and then by whether they join up and down.
fn wall(parts: &[[ColorImage; 2]; 2], [left, up, right, down]: [bool; 4]) -> ColorImage {
    let side = parts[0][0].width();
    square(side, |x, y| {
        let across = if x < side / 2 { left } else { right };
        let upright = if y < side / 2 { up } else { down };
        parts[usize::from(across)][usize::from(upright)][(x, y)]
    })
}

/// Some skins draw the cap to lie centred where four walls meet, and others in line with the walls.
/// The way that continues the pattern of the `crossing` is taken.
fn centred_cap(cap: ColorImage, crossing: &ColorImage) -> ColorImage {
    let side = cap.width();
    let shifted = square(side, |x, y| cap[((x + side / 2) % side, (y + side / 2) % side)]);
    let mismatch = |tile: &ColorImage| -> u64 {
        let pixels = tile.pixels().iter().zip(crossing.pixels());
        pixels.flat_map(|(a, b)| (0..4).map(move |at| u64::from(a[at].abs_diff(b[at])))).sum()
    };
    if mismatch(&cap) < mismatch(&shifted) { shifted } else { cap }
}

/// The player at rest, and then going each way. A skin may have only the `plain` one, or only the
/// first of the `poses`, which is then turned.
fn player(plain: ColorImage, poses: Option<[ColorImage; 4]>) -> (ColorImage, [ColorImage; 4]) {
    let is_padding = |poses: &[ColorImage; 4]| {
        is_empty(&poses[0]) || is_flat(&poses[0]) && poses.iter().all(|pose| *pose == poses[0])
    };
    let mut poses = match poses {
        Some(poses) if !is_padding(&poses) => poses,
        _ => FACINGS.map(|_| plain.clone()),
    };
    for index in 1..poses.len() {
        if is_empty(&poses[index]) {
            poses[index] = turned_left(&poses[index - 1]);
        }
    }
    let is_unused = is_empty(&plain) || is_flat(&plain) && !is_flat(&poses[2]);
    (if is_unused { poses[2].clone() } else { plain }, poses)
}

/// A sheet with no transparency shows each piece standing on its `ground`. This clears the ground
/// around the piece, which would otherwise slide along with it.
fn lifted(mut piece: ColorImage, ground: &ColorImage) -> ColorImage {
    if !piece.pixels().iter().all(Color32::is_opaque) {
        return piece;
    }
    let last = piece.width() - 1;
    let mut pending: Vec<_> =
        (0..=last).flat_map(|at| [(at, 0), (at, last), (0, at), (last, at)]).collect();
    while let Some((x, y)) = pending.pop() {
        if x.max(y) <= last && piece[(x, y)].is_opaque() && piece[(x, y)] == ground[(x, y)] {
            piece[(x, y)] = Color32::TRANSPARENT;
            pending.extend([
                (x.wrapping_sub(1), y),
                (x + 1, y),
                (x, y.wrapping_sub(1)),
                (x, y + 1),
            ]);
        }
    }
    piece
}

fn is_empty(tile: &ColorImage) -> bool {
    tile.pixels().iter().all(|pixel| pixel.a() == 0)
}

fn is_flat(tile: &ColorImage) -> bool {
    tile.pixels().iter().all(|&pixel| pixel == tile[(0, 0)])
}

fn square(side: usize, color: impl Fn(usize, usize) -> Color32) -> ColorImage {
    ColorImage::new([side; 2], (0..side * side).map(|at| color(at % side, at / side)).collect())
}

fn over(top: &ColorImage, ground: &ColorImage) -> ColorImage {
    square(top.width(), |x, y| ground[(x, y)].blend(top[(x, y)]))
}

fn turned_left(tile: &ColorImage) -> ColorImage {
    square(tile.width(), |x, y| tile[(tile.width() - 1 - y, x)])
}

fn enlarged(tile: &ColorImage) -> ColorImage {
    let factor = ENLARGED_SIDE / tile.width();
    square(tile.width() * factor, |x, y| tile[(x / factor, y / factor)])
}

/// The colours are premultiplied, so those of clear pixels do not tinge their neighbours.
pub(super) fn resized(tile: &ColorImage, side: usize) -> ColorImage {
    let [width, height] = tile.resolution().map(|length| length as u32);
    let pixel = |x, y| tile[(x as usize, y as usize)].to_array().into();
    let picture = RgbaImage::from_fn(width, height, pixel);
    let resized = imageops::resize(&picture, side as u32, side as u32, FilterType::Triangle);
    ColorImage::from_rgba_premultiplied([side; 2], &resized)
}
