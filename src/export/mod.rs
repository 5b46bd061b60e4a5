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

use crate::draw::{self, Canvas, CellGrid, Marks, Palette};
use crate::timeline::Timeline;
use raster::{Bitmap, Rasterizer};

const MARGIN: f32 = 20.0;
const CAPTION_HEIGHT: f32 = 24.0;
/// The caption needs this much, however narrow the board is.
const NARROWEST: f32 = 320.0;
const LARGEST_CELL: f32 = 96.0;

/// How an exported picture looks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    /// The most pixels that the board's longer side may take.
    pub size: u16,
    pub dark: bool,
}

impl Look {
    pub const DEFAULT_SIZE: u16 = 720;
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
pub(crate) fn png(timeline: &Timeline, look: Look) -> Result<Vec<u8>, ExportError> {
    let picture = Renderer::new(timeline.clone(), look).render(timeline.playhead());
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width as u32, picture.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture.pixels.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}

/// The board at the timeline's playhead, as an SVG file.
pub(crate) fn svg(timeline: &Timeline, look: Look) -> Vec<u8> {
    let mut renderer = Renderer::new(timeline.clone(), look);
    let shapes = renderer.shapes(timeline.playhead());
    let shapes = shapes.iter().map(|clipped| &clipped.shape);
    svg::document(renderer.size, renderer.palette.backdrop, shapes).into_bytes()
}

/// A windowless egui, set up for one puzzle.
struct Renderer {
    timeline: Timeline,
    context: Context,
    rasterizer: Rasterizer,
    palette: &'static Palette,
    grid: CellGrid,
    size: Vec2,
}

impl Renderer {
    fn new(timeline: Timeline, look: Look) -> Self {
        let extent = draw::extent(timeline.puzzle());
        let room = Vec2::splat(look.size.into());
        let cell = CellGrid::fitting_cell(extent, room).min(LARGEST_CELL * room.x / 720.0);
        let board = CellGrid::new(extent, pos2(0.0, 0.0), cell, 1.0).rect().size().ceil();
        let area = vec2(board.x.max(NARROWEST), board.y) + Vec2::splat(2.0 * MARGIN);
        let context = Context::default();
        draw::install_fonts(&context);
        context.set_theme(if look.dark { egui::Theme::Dark } else { egui::Theme::Light });
        Self {
            timeline,
            context,
            rasterizer: Rasterizer::default(),
            palette: Palette::new(look.dark),
            grid: CellGrid::new(extent, (area / 2.0).to_pos2(), cell, 1.0),
            size: area + vec2(0.0, CAPTION_HEIGHT),
        }
    }

    fn shapes(&mut self, playhead: f64) -> Vec<ClippedShape> {
        self.timeline.seek(playhead);
        let screen = Rect::from_min_size(pos2(0.0, 0.0), self.size);
        let input = RawInput { screen_rect: Some(screen), ..RawInput::default() };
        let mut output = self.context.run_ui(input, |ui| self.paint(ui, screen));
        self.rasterizer.update_font_texture(&mut output.textures_delta);
        output.shapes
    }

    fn render(&mut self, playhead: f64) -> Bitmap {
        let shapes = self.shapes(playhead);
        let primitives = self.context.tessellate(shapes, 1.0);
        let mut picture = Bitmap::new(self.size, self.palette.backdrop);
        self.rasterizer.fill(&mut picture, &primitives);
        picture
    }

    fn paint(&self, ui: &Ui, screen: Rect) {
        let timeline = &self.timeline;
        let painter = &ui.painter_at(screen.with_max_y(screen.max.y - CAPTION_HEIGHT));
        let canvas = Canvas { painter, grid: self.grid, palette: self.palette };
        canvas.paint(timeline.puzzle(), &timeline.frame(), &Marks::default());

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
    use engine::Move;
    use engine::sokoban::{Direction, Level};

    const LOOK: Look = Look { size: 360, dark: true };

    fn two_pushes() -> Timeline {
        let level: Level = "######\n#@$ .#\n######".parse().unwrap();
        Timeline::new(level.into(), &[Move::Sokoban(Direction::Right); 2])
    }

    /// The colour near the left edge of a box in `column` of the second row.
    fn box_color(
        timeline: &Timeline,
        pixels: &[u8],
        channels: usize,
        column: usize,
    ) -> egui::Color32 {
        let renderer = Renderer::new(timeline.clone(), LOOK);
        let point = renderer.grid.center((column, 1)) - vec2(renderer.grid.cell * 0.36, 0.0);
        let start = (point.y as usize * renderer.size.x as usize + point.x as usize) * channels;
        egui::Color32::from_rgb(pixels[start], pixels[start + 1], pixels[start + 2])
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
        let mut timeline =
            Timeline::new(board.into(), &[Move::Rotation(engine::rotation::Op::new(0, 0, 2))]);
        timeline.seek(1.0);
        let text = String::from_utf8(svg(&timeline, LOOK)).unwrap();
        let mut reader = quick_xml::Reader::from_str(&text);
        while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
        assert!((0..8).all(|value| text.matches(&format!(">{value}</text>")).count() == 2));
        assert!(text.contains(">op 1 / 1</text>"));
    }

    #[test]
    fn a_gif_can_be_stopped() {
        let result = gif(two_pushes(), LOOK, &Clip { moves: 0..2, speed: None }, |_| false);
        assert!(matches!(result, Err(ExportError::Stopped)));
    }
}
