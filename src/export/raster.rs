//! Fills egui's triangles on the CPU. egui smooths its edges with triangles that fade out, so one
//! sample in each pixel gives what OpenGL would.

use egui::epaint::{ClippedPrimitive, Primitive, Vertex};
use egui::{Color32, ColorImage, ImageData, Pos2, Rect, TextureId, TexturesDelta, Vec2};
use rustc_hash::FxHashMap;

pub(super) type Rgb = [u8; 3];

pub(super) struct Bitmap {
    pub width: usize,
    pub height: usize,
    /// Row by row.
    pub pixels: Vec<Rgb>,
}

impl Bitmap {
    pub fn new(size: Vec2, color: Color32) -> Self {
        let (width, height) = (size.x as usize, size.y as usize);
        Self { width, height, pixels: vec![[color.r(), color.g(), color.b()]; width * height] }
    }
}

/// The font's, in which plain shapes have a white spot, and the tiles of a skin.
pub(super) type Textures = FxHashMap<TextureId, ColorImage>;

#[derive(Default)]
pub(super) struct Rasterizer {
    pub textures: Textures,
}

impl Rasterizer {
    pub fn update_textures(&mut self, changes: &mut TexturesDelta) {
        for (&id, changes) in &changes.set {
            let texture = self.textures.entry(id).or_default();
            for change in changes {
                let ImageData::Color(image) = &change.image;
                let Some([left, top]) = change.pos else {
                    texture.clone_from(image);
                    continue;
                };
                for (y, row) in image.pixels().chunks(image.width().max(1)).enumerate() {
                    let start = (top + y) * texture.width() + left;
                    texture.pixels_mut()[start..][..row.len()].copy_from_slice(row);
                }
            }
        }
        changes.clear();
    }

    pub fn fill(&self, picture: &mut Bitmap, primitives: &[ClippedPrimitive]) {
        let whole =
            Rect::from_min_size(Pos2::ZERO, Vec2::new(picture.width as _, picture.height as _));
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let Some(texture) = self.textures.get(&mesh.texture_id) else { continue };
            for triangle in mesh.triangles() {
                let corners = triangle.map(|index| mesh.vertices[index as usize]);
                fill_triangle(picture, texture, corners, clip_rect.intersect(whole));
            }
        }
    }
}

/// A pixel belongs to the triangle if its centre is inside, or on a top or left edge, so that
/// triangles which share an edge never paint a pixel twice.
fn fill_triangle(picture: &mut Bitmap, texture: &ColorImage, mut corners: [Vertex; 3], clip: Rect) {
    corners.sort_by(|a, b| a.pos.y.total_cmp(&b.pos.y));
    let [top, middle, bottom] = corners.map(|corner| corner.pos);
    let area = cross(middle - top, bottom - top);
    if area == 0.0 {
        return;
    }
    let pixels = |from: f32, to: f32| (from - 0.5).ceil() as usize..(to - 0.5).ceil() as usize;
    let alike = |corner: &Vertex| (corner.color, corner.uv) == (corners[0].color, corners[0].uv);
    let flat = corners.iter().all(alike).then(|| shade(texture, &corners, [1.0, 0.0, 0.0]));
    for row in pixels(top.y.max(clip.min.y), bottom.y.min(clip.max.y)) {
        let y = row as f32 + 0.5;
        let meet = |a: Pos2, b: Pos2| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
        let long = meet(top, bottom);
        let short = if y < middle.y { meet(top, middle) } else { meet(middle, bottom) };
        let columns = pixels(long.min(short).max(clip.min.x), long.max(short).min(clip.max.x));
        let line = &mut picture.pixels[row * picture.width..][..picture.width];
        if let Some([red, green, blue, 255]) = flat {
            line.get_mut(columns).unwrap_or_default().fill([red, green, blue]);
            continue;
        }
        for column in columns {
            let color = flat.unwrap_or_else(|| {
                let offset = Pos2::new(column as f32 + 0.5, y) - top;
                let (b, c) = (cross(offset, bottom - top), cross(middle - top, offset));
                shade(texture, &corners, [1.0 - (b + c) / area, b / area, c / area])
            });
            blend(&mut line[column], color);
        }
    }
}

/// The premultiplied colour at a weighted mean of the corners.
fn shade(texture: &ColorImage, [a, b, c]: &[Vertex; 3], weights: [f32; 3]) -> [u8; 4] {
    let mix = |a: f32, b: f32, c: f32| a * weights[0] + b * weights[1] + c * weights[2];
    let [width, height] = texture.resolution();
    let x = (mix(a.uv.x, b.uv.x, c.uv.x) * width as f32) as usize;
    let y = (mix(a.uv.y, b.uv.y, c.uv.y) * height as f32) as usize;
    let texel = texture[(x.min(width - 1), y.min(height - 1))];
    let channel = |index: usize| {
        let value = mix(a.color[index].into(), b.color[index].into(), c.color[index].into());
        (value * f32::from(texel[index]) / 255.0 + 0.5) as u8
    };
    [channel(0), channel(1), channel(2), channel(3)]
}

fn cross(a: Vec2, b: Vec2) -> f32 {
    a.x * b.y - a.y * b.x
}

fn blend(pixel: &mut Rgb, [red, green, blue, alpha]: [u8; 4]) {
    let over = |new: u8, old: u8| {
        new.saturating_add(((u32::from(old) * u32::from(255 - alpha) + 127) / 255) as u8)
    };
    *pixel = match alpha {
        255 => [red, green, blue],
        _ => [over(red, pixel[0]), over(green, pixel[1]), over(blue, pixel[2])],
    };
}
