//! Sheets that are made for the tests, and what is cut from them.

use image::{Rgba, RgbaImage};

use super::*;

const SIDE: u32 = 8;

/// Differs for each tile of a sheet, by its number in reading order.
pub(crate) fn color(number: u32) -> Color32 {
    Color32::from_rgb(6 * number as u8, 250 - 5 * number as u8, 60 * (number % 4) as u8)
}

/// Each tile has its own colour. The player and the boxes are squares in the middle of a copy of
/// the floor or the goal.
fn sheet(rows: u32) -> RgbaImage {
    RgbaImage::from_fn(4 * SIDE, rows * SIDE, |x, y| {
        let number = y / SIDE * 4 + x / SIDE;
        let is_rim = [x, y].iter().any(|at| !(2..SIDE - 2).contains(&(at % SIDE)));
        let shown = match number {
            1 | 2 | 16..20 if is_rim => 0,
            5 | 6 | 20..24 if is_rim => 4,
            _ => number,
        };
        color(shown).to_array().into()
    })
}

fn encoded(picture: &RgbaImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// The PNG file of a sheet with players that go each way.
pub(crate) fn file() -> Vec<u8> {
    encoded(&sheet(6), ImageFormat::Png)
}

fn skin(picture: &RgbaImage) -> Skin {
    Skin::decode(&encoded(picture, ImageFormat::Png)).unwrap()
}

/// The colour of a pixel of the tile, counted as on the sheet.
fn pixel(skin: &Skin, tile: Tile, (x, y): (usize, usize)) -> Color32 {
    let picture = &skin.0[&tile];
    let scale = picture.width() / SIDE as usize;
    picture[(x * scale, y * scale)]
}

fn repaint(sheet: &mut RgbaImage, number: u32, color: impl Fn(u32, u32) -> Color32) {
    for (x, y) in (0..SIDE).flat_map(|x| (0..SIDE).map(move |y| (x, y))) {
        let place = (number % 4 * SIDE + x, number / 4 * SIDE + y);
        sheet[place] = color(x, y).to_array().into();
    }
}

fn player(facing: Direction) -> Tile {
    Tile::Player { facing: Some(facing), on_goal: false }
}

#[test]
fn a_bmp_gives_the_same_tiles_as_a_png() {
    let from_bmp = Skin::decode(&encoded(&sheet(6), ImageFormat::Bmp)).unwrap();
    assert!(from_bmp.0 == skin(&sheet(6)).0);
}

#[test]
fn each_quarter_of_a_wall_follows_its_neighbours() {
    let (skin, joins_left_and_up) = (skin(&sheet(4)), Tile::Wall([true, true, false, false]));
    let quarters = [(0, 0), (7, 0), (0, 7), (7, 7)].map(|at| pixel(&skin, joins_left_and_up, at));
    assert_eq!(quarters, [8, 12, 9, 13].map(color));
}

#[test]
fn the_cap_continues_the_pattern_of_the_walls_whichever_way_it_was_drawn() {
    let stripe = |column| move |x, _| if x == column { Color32::RED } else { Color32::GRAY };
    for column_in_cap in [1, 5] {
        let mut sheet = sheet(4);
        repaint(&mut sheet, 8, stripe(1));
        repaint(&mut sheet, 10, stripe(column_in_cap));
        assert_eq!(pixel(&skin(&sheet), Tile::WallCap, (5, 0)), Color32::RED);
    }
}

#[test]
fn pieces_are_lifted_off_their_ground_but_keep_what_is_inside_them() {
    let mut sheet = sheet(4);
    sheet[(2 * SIDE + 4, 4)] = color(0).to_array().into();
    let skin = skin(&sheet);
    let along = |on_goal| [1, 2, 4].map(|x| pixel(&skin, Tile::Box { on_goal }, (x, 4)));
    assert_eq!(along(false), [Color32::TRANSPARENT, color(2), color(0)]);
    assert_eq!(along(true), [Color32::TRANSPARENT, color(6), color(6)]);
}

#[test]
fn the_floor_shows_through_a_clear_goal_or_wall() {
    let mut sheet = sheet(4);
    for number in [4, 13] {
        repaint(&mut sheet, number, |_, _| Color32::TRANSPARENT);
    }
    let skin = skin(&sheet);
    let shown = [Tile::Goal, Tile::Wall([false; 4])].map(|tile| pixel(&skin, tile, (0, 0)));
    assert_eq!(shown, [color(0); 2]);
}

#[test]
fn the_player_goes_each_way_if_the_sheet_has_the_rows_for_it() {
    let poses = |sheet: &RgbaImage| {
        let skin = skin(sheet);
        Direction::ALL.map(|way| pixel(&skin, player(way), (4, 4)))
    };
    for rows in [6, 7, 10] {
        assert_eq!(poses(&sheet(rows)), [17, 16, 19, 18].map(color), "{rows} rows");
    }
    let mut padded = sheet(8);
    for number in 16..24 {
        repaint(&mut padded, number, |_, _| Color32::WHITE);
    }
    for plain in [sheet(4), sheet(5), padded] {
        assert_eq!(poses(&plain), [color(1); 4]);
    }
}

#[test]
fn a_lone_player_that_goes_up_is_turned_for_the_other_ways() {
    let mut sheet = sheet(6);
    repaint(&mut sheet, 1, |_, _| Color32::WHITE);
    repaint(&mut sheet, 16, |_, y| if y == 0 { Color32::RED } else { Color32::TRANSPARENT });
    for number in 17..20 {
        repaint(&mut sheet, number, |_, _| Color32::TRANSPARENT);
    }
    let skin = skin(&sheet);
    for (way, nose) in Direction::ALL.into_iter().zip([(0, 4), (4, 0), (7, 4), (4, 7)]) {
        assert_eq!(pixel(&skin, player(way), nose), Color32::RED, "{way:?}");
    }
    let at_rest = Tile::Player { facing: None, on_goal: false };
    assert_eq!(pixel(&skin, at_rest, (4, 7)), Color32::RED, "the blank tile is not used");
}

#[test]
fn the_oblong_tiles_of_an_old_skin_are_made_square() {
    let oblong = image::imageops::resize(&sheet(4), 64, 56, image::imageops::FilterType::Nearest);
    let skin = skin(&oblong);
    assert!(skin.0.values().all(|tile| tile.width() == tile.height()));
    assert_eq!(pixel(&skin, Tile::Box { on_goal: true }, (4, 4)), color(6));
}

#[test]
fn what_is_no_skin_is_refused_with_the_cause() {
    let blank = |width, height| {
        encoded(&RgbaImage::from_pixel(width, height, Rgba([9, 9, 9, 255])), ImageFormat::Png)
    };
    // The header of a BMP holds its width and its height from byte 18 on.
    let mut vast = encoded(&sheet(4), ImageFormat::Bmp);
    vast[18..26].copy_from_slice([60_000_u32.to_le_bytes(); 2].as_flattened());
    for (bytes, cause) in [
        (Vec::new(), "PNG or BMP"),
        (b"GIF89a".to_vec(), "PNG or BMP"),
        (file()[..60].to_vec(), "damaged"),
        (vast, "60000 by 60000 pixels"),
        (blank(3, 8), "3 by 8 pixels"),
        (blank(30, 56), "30 by 56 pixels"),
        (blank(32, 24), "32 by 24 pixels"),
        (blank(32, 60), "32 by 60 pixels"),
        (blank(32, 32), "no box or no player"),
    ] {
        let error = Skin::decode(&bytes).err().expect(cause).to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn no_damage_to_a_file_causes_a_panic() {
    for format in [ImageFormat::Png, ImageFormat::Bmp] {
        let sound = encoded(&sheet(4), format);
        let refused = (0..70).flat_map(|at| [(at, 0), (at, 255)]).filter(|&(at, byte)| {
            let mut bytes = sound.clone();
            bytes[at] = byte;
            Skin::decode(&bytes).is_err()
        });
        assert!(refused.count() > 10);
    }
}
