//! `pushturn export`.

use std::fs;

use crate::{ANSWER, Folder};

fn bytes(folder: &Folder, name: &str) -> Vec<u8> {
    fs::read(folder.0.path().join(name)).unwrap()
}

#[test]
fn a_picture_needs_no_solution_and_differs_from_step_to_step() {
    let folder = Folder::new();
    folder.write("moves.txt", "rRR");
    folder.run("export levels.sok --level 1 -o bare.png").expect(0);
    folder.run("export levels.sok moves.txt --level 1 -o start.png").expect(0);
    folder.run("export levels.sok moves.txt --level 1 --step 3 -o end.png").expect(0);
    assert!(bytes(&folder, "bare.png").starts_with(b"\x89PNG"));
    assert_ne!(bytes(&folder, "start.png"), bytes(&folder, "end.png"));
}

#[test]
fn an_answer_becomes_an_animation() {
    let folder = Folder::new();
    folder.pipe(ANSWER, "export board.json - --size 200 --dark -o turn.GIF").expect(0);
    assert!(bytes(&folder, "turn.GIF").starts_with(b"GIF89a"));
    folder.pipe("rRR", "export levels.sok - --level 1 --steps 2- --speed 25 -o end.gif").expect(0);
    let frames = gif::Decoder::new(&bytes(&folder, "end.gif")[..]).unwrap().into_iter().count();
    assert_eq!(frames, 3, "the board before step 2, and after each step");
}

#[test]
fn a_level_is_drawn_with_a_skin_in_every_format() {
    let folder = Folder::new();
    let tile_color = |x: u32, y: u32| image::Rgb([x as u8 / 8 * 80, y as u8 / 8 * 80, 7]);
    image::RgbImage::from_fn(32, 32, tile_color).save(folder.0.path().join("oak.bmp")).unwrap();
    for name in ["a.png", "a.gif", "a.svg"] {
        let command = format!("export levels.sok - --level 1 --size 70 --skin oak.bmp -o {name}");
        folder.pipe("rRR", &command).expect(0);
    }
    let box_color = tile_color(16, 0);
    let picture = image::load_from_memory(&bytes(&folder, "a.png")).unwrap().into_rgb8();
    assert!(picture.pixels().any(|&pixel| pixel == box_color));
    let animation = bytes(&folder, "a.gif");
    let animation = gif::Decoder::new(&animation[..]).unwrap();
    let is_like_box = |color: &[u8]| color.iter().zip(box_color.0).all(|(a, b)| a.abs_diff(b) < 12);
    assert!(animation.global_palette().unwrap().chunks(3).any(is_like_box));
    assert!(folder.read("a.svg").contains("data:image/png"));
}

#[test]
fn the_legal_start_of_an_illegal_answer_is_drawn() {
    let folder = Folder::new();
    for (puzzle, legal, illegal, step) in
        [("levels.sok", "rR", "rRur", 3), ("board.json", "1 0 2\n0 0 2", "1 0 2\n0 0 2\n9 9 2", 3)]
    {
        for output in ["-o a.svg", "--step 2 -o a.svg", "--steps 1-2 -o a.gif", "-o a.gif"] {
            let command = format!("export {puzzle} - --level 1 --size 64 {output}");
            let name = &output[output.len() - 5..];
            folder.pipe(legal, &command).expect(0);
            let expected = bytes(&folder, name);
            fs::remove_file(folder.0.path().join(name)).unwrap();
            let warning = folder.pipe(illegal, &command).expect(0).err;
            assert!(warning.contains(&format!("step {step} is illegal")), "{warning}");
            assert!(bytes(&folder, name) == expected, "{command}");
        }
        let too_far = format!("export {puzzle} - --level 1 --step 3 -o b.svg");
        folder.pipe(illegal, &too_far).expect_refusal("step 3 is illegal");
    }
}

#[test]
fn what_cannot_be_drawn_is_refused_with_the_cause() {
    let folder = Folder::new();
    folder.write("answer.json", ANSWER);
    folder.write("illegal.txt", "uu");
    for (arguments, cause) in [
        ("board.json -o board.jpg", "must end in .png, .svg or .gif"),
        ("levels.sok -o all.png", "choose one with --level"),
        ("levels.sok --level 2 -o bad.png", "level 2"),
        ("levels.sok illegal.txt --level 1 -o a.gif", "step 1 is illegal"),
        ("board.json -o board.gif", "no solution"),
        ("board.json answer.json --step 2 -o late.png", "there is no step 2"),
        ("board.json answer.json --steps 1-2 -o late.gif", "there is no step 2"),
        ("board.json answer.json --speed 2 -o still.svg", "for a .gif"),
        ("levels.sok --level 1 --skin gone.png -o a.png", "gone.png: cannot read it"),
        ("levels.sok --level 1 --skin answer.json -o a.png", "answer.json: a skin must be a PNG"),
        ("board.json --skin oak.png -o a.png", "--skin is for Sokoban levels"),
        ("board.json -o missing/board.png", "cannot write it"),
    ] {
        folder.run(&format!("export {arguments}")).expect_refusal(cause);
    }
}
