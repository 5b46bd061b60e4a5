//! Skins: pictures in the Common Skin Format, which take the place of a level's shapes.

#[cfg(test)]
pub(crate) mod tests;
mod tiles;

use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::Arc;

use egui::{
    Color32, ColorImage, Context, Id, Mesh, Painter, Pos2, Rect, TextureFilter, TextureHandle,
    TextureOptions, pos2,
};
use engine::sokoban::Direction;
use image::{ImageError, ImageFormat, ImageReader};

/// The largest picture, in pixels. It has tiles of 512 pixels, and room for 16 rows of them.
const MAX_SIZE: [u32; 2] = [2048, 8192];

/// Why a picture cannot be a skin.
#[derive(Debug)]
pub(crate) enum SkinError {
    UnknownFormat,
    Damaged(ImageError),
    TooLarge([u32; 2]),
    NoGrid([usize; 2]),
    NoPieces,
}

impl From<ImageError> for SkinError {
    fn from(error: ImageError) -> Self {
        Self::Damaged(error)
    }
}

error_messages!(SkinError {
    Self::UnknownFormat => message!("a skin must be a PNG or BMP picture"),
    Self::Damaged(cause) => message!("the picture is damaged: {cause}", cause = cause.to_string()),
    Self::TooLarge([width, height]) => message!(
        "the picture has {width} by {height} pixels, and a skin may have {widest} by {tallest}",
        width = width.to_string(),
        height = height.to_string(),
        widest = MAX_SIZE[0].to_string(),
        tallest = MAX_SIZE[1].to_string()
    ),
    Self::NoGrid([width, height]) => message!(
        "a skin is 4 tiles wide and at least 4 tiles high, which {width} by {height} pixels are not",
        width = width.to_string(),
        height = height.to_string()
    ),
    Self::NoPieces => message!("the picture has no box or no player where a skin has them"),
});

/// One picture of a skin. They are painted in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tile {
    /// Outside the walls.
    Background,
    Floor,
    Goal,
    /// Whether it joins another wall to the left, above, to the right and below.
    Wall([bool; 4]),
    /// Covers the point where four walls meet.
    WallCap,
    Box {
        on_goal: bool,
    },
    /// Before the first move, the player faces no way.
    Player {
        facing: Option<Direction>,
        on_goal: bool,
    },
}

/// A square picture for every [`Tile`]. It is cheap to clone.
#[derive(Clone)]
pub(crate) struct Skin(Arc<BTreeMap<Tile, ColorImage>>);

type Textures = Arc<BTreeMap<Tile, TextureHandle>>;

impl Skin {
    /// How the names of their files end.
    pub const ENDINGS: [&str; 2] = ["png", "bmp"];

    /// Reads the bytes of a PNG or BMP file.
    pub fn decode(bytes: &[u8]) -> Result<Self, SkinError> {
        let Ok(format @ (ImageFormat::Png | ImageFormat::Bmp)) = image::guess_format(bytes) else {
            return Err(SkinError::UnknownFormat);
        };
        let reader = || ImageReader::with_format(Cursor::new(bytes), format);
        // A small file can hold a vast picture, so the header is read first.
        let (width, height) = reader().into_dimensions()?;
        if width > MAX_SIZE[0] || height > MAX_SIZE[1] {
            return Err(SkinError::TooLarge([width, height]));
        }
        let pixels = reader().decode()?.into_rgba8();
        let sheet = ColorImage::from_rgba_unmultiplied([width as usize, height as usize], &pixels);
        Ok(Self(Arc::new(tiles::cut(&sheet)?)))
    }

    /// With tiles of `side` pixels, for a renderer that does not filter its textures.
    pub fn scaled(&self, side: usize) -> Self {
        let scaled = self.0.iter().map(|(&tile, picture)| (tile, tiles::resized(picture, side)));
        Self(Arc::new(scaled.collect()))
    }

    /// Each tile is a texture of its own, so that none bleeds into its neighbour when it is scaled.
    /// The context keeps those of the last skin that it painted.
    fn textures(&self, context: &Context) -> Textures {
        let id = Id::unique("skin");
        let kept = context.data(|data| data.get_temp::<(Self, Textures)>(id));
        if let Some((_, textures)) = kept.filter(|(skin, _)| Arc::ptr_eq(&skin.0, &self.0)) {
            return textures;
        }
        let options = TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear));
        let load = |picture: &ColorImage| context.load_texture("skin", picture.clone(), options);
        let textures: Textures =
            Arc::new(self.0.iter().map(|(&tile, picture)| (tile, load(picture))).collect());
        context.data_mut(|data| data.insert_temp(id, (self.clone(), textures.clone())));
        textures
    }
}

/// Gathers tiles, to paint all of one kind as one shape.
#[derive(Default)]
pub(super) struct Sprites(BTreeMap<Tile, Mesh>);

impl Sprites {
    pub fn add(&mut self, tile: Tile, rect: Rect) {
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        self.0.entry(tile).or_default().add_rect_with_uv(rect, whole, Color32::WHITE);
    }

    pub fn paint(self, painter: &Painter, skin: &Skin) {
        let textures = skin.textures(painter.ctx());
        for (tile, mesh) in self.0 {
            painter.add(Mesh { texture_id: textures[&tile].id(), ..mesh });
        }
    }
}
