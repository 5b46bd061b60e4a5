//! Pictures and animations of a puzzle, painted by the window's own code with no display. Knows no
//! files.

mod animation;
mod pacing;
mod raster;
mod svg;

use egui::epaint::ClippedShape;
use egui::{Align2, Context, FontId, RawInput, Rect, Ui, Vec2, pos2, vec2};

pub(crate) use animation::gif;
pub(crate) use pacing::Clip;

use crate::draw::{self, Canvas, CellGrid, Marks, Orientation, Overlays, Palette, Skin, rulers};
use crate::timeline::Timeline;
use raster::{Bitmap, Rasterizer};

const MARGIN: f32 = 20.0;
const CAPTION_HEIGHT: f32 = 24.0;
/// The caption needs this much, however narrow the board is.
const NARROWEST: f32 = 320.0;
const LARGEST_CELL: f32 = 96.0;

/// How an exported picture looks.
#[derive(Clone, Copy)]
pub(crate) struct Look<'a> {
    /// The most pixels that the board's longer side may take.
    pub size: u16,
    pub dark: bool,
    pub orientation: Orientation,
    pub skin: Option<&'a Skin>,
    pub has_rulers: bool,
    /// Tints each loose cell of a rotation board by how near its partner is.
    pub tints: bool,
    /// Works out a level's overlays at the cursor. It is asked again after each push.
    pub overlays: &'a (dyn Fn(&Timeline) -> Overlays + Sync),
}

impl Look<'_> {
    /// The board alone.
    pub const PLAIN: Self = Self {
        size: 720,
        dark: false,
        orientation: Orientation::UPRIGHT,
        skin: None,
        has_rulers: false,
        tints: false,
        overlays: &|_| Overlays::default(),
    };
}

/// Why no picture was made.
#[derive(Debug)]
pub(crate) enum ExportError {
    Png(png::EncodingError),
    Gif(::gif::EncodingError),
    Stopped,
}

impl From<png::EncodingError> for ExportError {
    fn from(error: png::EncodingError) -> Self {
        Self::Png(error)
    }
}

impl From<::gif::EncodingError> for ExportError {
    fn from(error: ::gif::EncodingError) -> Self {
        Self::Gif(error)
    }
}

error_messages!(ExportError {
    Self::Png(cause) => message!("cannot encode the picture: {cause}", cause = cause.to_string()),
    Self::Gif(cause) => message!("cannot encode the animation: {cause}", cause = cause.to_string()),
    Self::Stopped => message!("the export was stopped"),
});

/// The board at the timeline's playhead, as a PNG file.
pub(crate) fn png(timeline: &Timeline, look: Look<'_>) -> Result<Vec<u8>, ExportError> {
    let picture = Renderer::new(timeline.clone(), look).render(timeline.playhead());
    let size = [picture.width, picture.height];
    Ok(encode_png(size, png::ColorType::Rgb, picture.pixels.as_flattened())?)
}

fn encode_png(
    [width, height]: [usize; 2],
    color: png::ColorType,
    pixels: &[u8],
) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(color);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(bytes)
}

/// The board at the timeline's playhead, as an SVG file.
pub(crate) fn svg(timeline: &Timeline, look: Look<'_>) -> Result<Vec<u8>, ExportError> {
    let mut renderer = Renderer::new(timeline.clone(), look);
    let shapes = renderer.shapes(timeline.playhead(), look.skin);
    let shapes: Vec<_> = shapes.iter().map(|clipped| &clipped.shape).collect();
    let Renderer { size, palette, rasterizer, .. } = &renderer;
    Ok(svg::document(*size, palette.backdrop, &shapes, &rasterizer.textures)?.into_bytes())
}

/// A windowless egui, set up for one puzzle.
struct Renderer<'a> {
    timeline: Timeline,
    look: Look<'a>,
    context: Context,
    rasterizer: Rasterizer,
    palette: &'static Palette,
    grid: CellGrid,
    size: Vec2,
    /// The skin, with a pixel of each tile for each pixel of a cell.
    fitted_skin: Option<Skin>,
    /// With the number of pushes after which they hold.
    overlays: Option<(usize, Overlays)>,
}

impl<'a> Renderer<'a> {
    fn new(timeline: Timeline, look: Look<'a>) -> Self {
        let extent = look.orientation.extent_on_screen(draw::extent(timeline.puzzle()));
        let room = Vec2::splat(look.size.into());
        let cell = CellGrid::fitting_cell(extent, room).min(LARGEST_CELL * room.x / 720.0);
        let board = CellGrid::new(extent, pos2(0.0, 0.0), cell, 1.0).rect().size().ceil();
        let rulers = if look.has_rulers { rulers::thickness(extent) } else { Vec2::ZERO };
        let area = vec2(board.x.max(NARROWEST), board.y) + Vec2::splat(2.0 * MARGIN);
        let grid = CellGrid::new(extent, (rulers + area / 2.0).to_pos2(), cell, 1.0);
        let context = Context::default();
        draw::install_fonts(&context);
        context.set_theme(if look.dark { egui::Theme::Dark } else { egui::Theme::Light });
        Self {
            timeline,
            look,
            context,
            rasterizer: Rasterizer::default(),
            palette: Palette::new(look.dark),
            grid: grid.oriented(look.orientation),
            size: rulers + area + vec2(0.0, CAPTION_HEIGHT),
            fitted_skin: look.skin.map(|skin| skin.scaled(grid.cell.ceil() as usize)),
            overlays: None,
        }
    }

    fn shapes(&mut self, playhead: f64, skin: Option<&Skin>) -> Vec<ClippedShape> {
        self.timeline.seek(playhead);
        let pushes = self.timeline.tallies()[self.timeline.cursor()].key_moves;
        if self.overlays.as_ref().is_none_or(|(known, _)| *known != pushes) {
            self.overlays = Some((pushes, (self.look.overlays)(&self.timeline)));
        }
        let mut marks = Marks { skin, ..Marks::default() };
        marks.sokoban.overlays = self.overlays.as_ref().map(|(_, overlays)| overlays);
        marks.rotation.tint = self.look.tints;

        let screen = Rect::from_min_size(pos2(0.0, 0.0), self.size);
        let input = RawInput { screen_rect: Some(screen), ..RawInput::default() };
        let mut output = self.context.run_ui(input, |ui| {
            self.paint_board(ui, screen.with_max_y(screen.max.y - CAPTION_HEIGHT), &marks);
            self.paint_caption(ui, screen);
        });
        self.rasterizer.update_textures(&mut output.textures_delta);
        output.shapes
    }

    fn render(&mut self, playhead: f64) -> Bitmap {
        let shapes = self.shapes(playhead, self.fitted_skin.clone().as_ref());
        let primitives = self.context.tessellate(shapes, 1.0);
        let mut picture = Bitmap::new(self.size, self.palette.backdrop);
        self.rasterizer.fill(&mut picture, &primitives);
        picture
    }

    fn paint_board(&self, ui: &Ui, area: Rect, marks: &Marks<'_>) {
        let (puzzle, frame) = (self.timeline.puzzle(), &self.timeline.frame());
        let canvas =
            Canvas { painter: &ui.painter_at(area), grid: self.grid, palette: self.palette };
        let inside =
            if self.look.has_rulers { rulers::paint(&canvas, puzzle, frame, marks) } else { area };
        Canvas { painter: &ui.painter_at(inside), ..canvas }.paint(puzzle, frame, marks);
    }

    fn paint_caption(&self, ui: &Ui, screen: Rect) {
        let timeline = &self.timeline;
        let (puzzle, done) = (timeline.puzzle(), timeline.cursor());
        let (step, placed) = (puzzle.game().step, puzzle.game().placed[0]);
        let steps = format!("{step} {done} / {}", timeline.len());
        let score = format!("{placed} {} / {}", timeline.tallies()[done].placed, puzzle.target());
        let line = screen.shrink2(vec2(MARGIN, 13.0));
        let caption = |anchor: Align2, text: String| {
            let font = FontId::proportional(14.0);
            ui.painter().text(anchor.pos_in_rect(&line), anchor, text, font, self.palette.weak_text)
        };
        caption(Align2::RIGHT_BOTTOM, score);
        if timeline.len() > 0 {
            caption(Align2::LEFT_BOTTOM, steps);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;
    use crate::draw::sokoban::skin::tests as sheet;
    use egui::Color32;
    use engine::Move;
    use engine::rotation::Op;
    use engine::sokoban::{Direction, Level, Square};

    const LOOK: Look = Look { size: 360, dark: true, ..Look::PLAIN };

    fn two_pushes() -> Timeline {
        let level: Level = "######\n#@$ .#\n######".parse().unwrap();
        Timeline::new(level.into(), &[Move::Sokoban(Direction::Right); 2])
    }

    /// The colour near the left edge of a box in `column` of the second row.
    fn box_color(timeline: &Timeline, pixels: &[u8], channels: usize, column: usize) -> Color32 {
        let renderer = Renderer::new(timeline.clone(), LOOK);
        let point = renderer.grid.center((column, 1)) - vec2(renderer.grid.cell * 0.36, 0.0);
        let start = (point.y as usize * renderer.size.x as usize + point.x as usize) * channels;
        Color32::from_rgb(pixels[start], pixels[start + 1], pixels[start + 2])
    }

    #[test]
    fn a_png_shows_the_chosen_step() {
        let palette = Palette::new(true);
        for (step, column, color) in [(0.0, 2, palette.loose_box), (2.0, 4, palette.packed_box)] {
            let mut timeline = two_pushes();
            timeline.seek(step);
            let bytes = png(&timeline, LOOK).unwrap();
            let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
            let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
            reader.next_frame(&mut pixels).unwrap();
            assert_eq!(box_color(&timeline, &pixels, 3, column), color);
        }
    }

    #[test]
    fn the_frames_of_a_gif_add_up_to_the_solved_level() {
        let pacing = [Direction::Down, Direction::Up].repeat(10);
        let moves = pacing.into_iter().chain([Direction::Right; 2]).map(Move::Sokoban);
        let level: Level = "######\n#@$ .#\n# ####\n###".parse().unwrap();
        let timeline = Timeline::new(level.into(), &moves.collect::<Vec<_>>());
        let bytes =
            gif(timeline.clone(), LOOK, &Clip { moves: 0..22, speed: None }, |_| true).unwrap();
        let mut options = ::gif::DecodeOptions::new();
        options.set_color_output(::gif::ColorOutput::RGBA);
        let mut decoder = options.read_info(&bytes[..]).unwrap();
        let width = usize::from(decoder.width());
        let mut screen = vec![[0; 4]; width * usize::from(decoder.height())];
        let mut frames = 0;
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            frames += 1;
            for (index, pixel) in frame.buffer.as_chunks::<4>().0.iter().enumerate() {
                let x = usize::from(frame.left) + index % usize::from(frame.width);
                let y = usize::from(frame.top) + index / usize::from(frame.width);
                if pixel[3] != 0 {
                    screen[y * width + x] = *pixel;
                }
            }
        }
        assert_eq!(frames, 3 * 22 + 1, "moves are animated, over several batches");
        let palette = Palette::new(true);
        assert_eq!(box_color(&timeline, screen.as_flattened(), 4, 4), palette.packed_box);
        assert_ne!(box_color(&timeline, screen.as_flattened(), 4, 2), palette.loose_box);
    }

    #[test]
    fn an_svg_is_well_formed_and_has_every_number_and_the_caption() {
        let board = engine::rotation::generate::shuffled(4, 1).unwrap();
        let mut timeline = Timeline::new(board.into(), &[Move::Rotation(Op::new(0, 0, 2))]);
        timeline.seek(1.0);
        let text = String::from_utf8(svg(&timeline, LOOK).unwrap()).unwrap();
        let mut reader = quick_xml::Reader::from_str(&text);
        while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
        assert!((0..8).all(|value| text.matches(&format!(">{value}</text>")).count() == 2));
        assert!(text.contains(">op 1 / 1</text>"));
    }

    /// The colour in the middle of a cell, after so many moves.
    fn color_in(timeline: &Timeline, look: Look<'_>, moves: f64, cell: (usize, usize)) -> Color32 {
        let mut renderer = Renderer::new(timeline.clone(), look);
        let (picture, point) = (renderer.render(moves), renderer.grid.center(cell));
        let [red, green, blue] =
            picture.pixels[point.y as usize * picture.width + point.x as usize];
        Color32::from_rgb(red, green, blue)
    }

    #[test]
    fn a_skin_is_drawn_with_the_player_going_the_way_of_the_screen() {
        let skin = Skin::decode(&sheet::file()).unwrap();
        let upright = Look { skin: Some(&skin), ..LOOK };
        let turned = Look { orientation: Orientation::UPRIGHT.turned(), ..upright };
        let mirrored = Look { orientation: Orientation::UPRIGHT.mirrored(), ..upright };
        for (look, player) in [(upright, 19), (turned, 18), (mirrored, 17)] {
            let row = [1, 2, 3, 4].map(|x| color_in(&two_pushes(), look, 1.0, (x, 1)));
            assert_eq!(row, [0, player, 2, 4].map(sheet::color));
        }
    }

    #[test]
    fn an_svg_embeds_each_tile_that_it_uses_once() {
        let skin = Skin::decode(&sheet::file()).unwrap();
        let bytes = svg(&two_pushes(), Look { skin: Some(&skin), ..LOOK }).unwrap();
        let text = String::from_utf8(bytes).unwrap();
        assert_eq!(text.matches("<use ").count(), 6 * 3 + 2, "the squares, the box and the player");
        let tiles = text.matches("data:image/png;base64,iVBORw0KGgo").count();
        assert_eq!(tiles, 6 + 4, "six kinds of wall, the floor, the goal, the box and the player");
    }

    #[test]
    fn overlays_follow_the_moves_of_an_animation() {
        let overlays = &|timeline: &Timeline| {
            let corrals = vec![Square::new(timeline.cursor() as u16, 1)];
            Overlays { corrals, ..Overlays::default() }
        };
        let mut renderer = Renderer::new(two_pushes(), Look { overlays, ..LOOK });
        let point = renderer.grid.center((1, 1));
        let [tinted, bare] = [1.0, 2.0].map(|moves| {
            let picture = renderer.render(moves);
            picture.pixels[point.y as usize * picture.width + point.x as usize]
        });
        assert_eq!(bare, Palette::new(true).floor[0].to_array()[..3]);
        assert_ne!(tinted, bare);
    }

    #[test]
    fn a_square_that_turns_at_the_edge_leaves_the_rulers_alone() {
        let board = engine::rotation::generate::shuffled(8, 1).unwrap();
        let timeline = Timeline::new(board.into(), &[Move::Rotation(Op::new(0, 0, 5))]);
        let mut renderer = Renderer::new(timeline, Look { has_rulers: true, ..LOOK });
        let corner = renderer.grid.rect().expand(draw::overhang(renderer.grid.cell)).min;
        let [early, halfway, done] = [0.01, 0.5, 1.0].map(|playhead| {
            let picture = renderer.render(playhead);
            let rows =
                picture.pixels.chunks(picture.width).take(renderer.grid.rect().max.y as usize);
            let rulers = rows.enumerate().flat_map(|(y, row)| match y < corner.y as usize {
                true => row,
                false => &row[..corner.x as usize],
            });
            rulers.copied().collect::<Vec<_>>()
        });
        assert!(early.iter().any(|&pixel| pixel != early[0]), "there are rulers");
        assert!(early == halfway && halfway == done);
    }

    #[test]
    fn the_player_is_ringed_only_on_a_large_level() {
        let has_ring = |length: usize| {
            let (wall, floor) = ("#".repeat(length), " ".repeat(length - 5));
            let level: Level = format!("{wall}\n#{floor}@$.#\n{wall}").parse().unwrap();
            let picture = Renderer::new(Timeline::new(level.into(), &[]), LOOK).render(0.0);
            picture.pixels.iter().any(|pixel| *pixel == Palette::new(true).link.to_array()[..3])
        };
        assert_eq!([has_ring(18), has_ring(50)], [false, true]);
    }

    #[test]
    fn a_gif_can_be_stopped() {
        let result = gif(two_pushes(), LOOK, &Clip { moves: 0..2, speed: None }, |_| false);
        assert!(matches!(result, Err(ExportError::Stopped)));
    }
}
