//! egui's shapes as SVG elements.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use egui::epaint::{ColorMode, Mesh, PathShape, RectShape, TextShape};
use egui::{
    Color32, ColorImage, CornerRadius, FontFamily, Pos2, Rect, Shape, Stroke, StrokeKind,
    TextureId, Vec2,
};
use quick_xml::escape::escape;

use super::raster::Textures;

pub(super) fn document(
    size: Vec2,
    backdrop: Color32,
    shapes: &[&Shape],
    textures: &Textures,
) -> Result<String, png::EncodingError> {
    let (Vec2 { x, y }, fill) = (size, color("fill", backdrop));
    let used: BTreeSet<_> = shapes.iter().map(|shape| shape.texture_id()).collect();
    let tiles = used.into_iter().filter(|&id| id != TextureId::default());
    let tiles: String = tiles.map(|id| tile(id, &textures[&id])).collect::<Result<_, _>>()?;
    let elements: String = shapes.iter().copied().map(element).collect();
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{x}\" height=\"{y}\" viewBox=\"0 0 {x} {y}\" \
         font-family=\"Inter, sans-serif\" text-anchor=\"middle\">\n\
         {tiles}<rect width=\"{x}\" height=\"{y}\"{fill}/>\n{elements}</svg>\n"
    ))
}

fn tile_name(id: TextureId) -> String {
    let (TextureId::Managed(number) | TextureId::User(number)) = id;
    format!("tile{number}")
}

/// A skin's tile is embedded once, however many squares show it.
fn tile(id: TextureId, picture: &ColorImage) -> Result<String, png::EncodingError> {
    let pixels: Vec<u8> =
        picture.pixels().iter().flat_map(Color32::to_srgba_unmultiplied).collect();
    let file = super::encode_png(picture.resolution(), png::ColorType::Rgba, &pixels)?;
    let (name, data, [x, y]) = (tile_name(id), BASE64_STANDARD.encode(file), picture.resolution());
    Ok(format!(
        "<symbol id=\"{name}\" viewBox=\"0 0 {x} {y}\"><image width=\"{x}\" height=\"{y}\" \
         xlink:href=\"data:image/png;base64,{data}\"/></symbol>\n"
    ))
}

/// A mesh with a tile holds rectangles, of four vertices each.
fn tile_uses(mesh: &Mesh) -> String {
    let name = tile_name(mesh.texture_id);
    let uses = mesh.vertices.as_chunks::<4>().0.iter().map(|corners| {
        let rect = Rect::from_points(&corners.map(|corner| corner.pos));
        let (Pos2 { x, y }, side) = (rect.min, rect.width());
        format!(
            "<use xlink:href=\"#{name}\" x=\"{x:.1}\" y=\"{y:.1}\" \
             width=\"{side:.1}\" height=\"{side:.1}\"/>\n"
        )
    });
    uses.collect()
}

/// Nothing, for the kinds of shape that no board has.
fn element(shape: &Shape) -> String {
    match shape {
        Shape::Vec(shapes) => shapes.iter().map(element).collect(),
        Shape::Circle(it) => {
            // egui draws the stroke outside the circle.
            let radius = Vec2::splat(it.radius + it.stroke.width / 2.0);
            ellipse(it.center, radius, it.fill, it.stroke)
        }
        Shape::Ellipse(it) => ellipse(it.center, it.radius, it.fill, it.stroke),
        Shape::LineSegment { points, stroke } => {
            path(&outline(points, false), Color32::TRANSPARENT, *stroke)
        }
        Shape::Path(PathShape { points, closed, fill, stroke }) => {
            let ColorMode::Solid(ink) = stroke.color else { return String::new() };
            path(&outline(points, *closed), *fill, Stroke::new(stroke.width, ink))
        }
        Shape::Rect(rect) => path(&rounded(rect), rect.fill, rect.stroke),
        Shape::Mesh(mesh) if mesh.texture_id != TextureId::default() => tile_uses(mesh),
        Shape::Mesh(mesh) => flat_mesh(mesh),
        Shape::Text(text) => label(text),
        _ => String::new(),
    }
}

fn color(attribute: &str, color: Color32) -> String {
    let [red, green, blue, alpha] = color.to_srgba_unmultiplied();
    let solid = format!(" {attribute}=\"#{red:02x}{green:02x}{blue:02x}\"");
    match alpha {
        0 => format!(" {attribute}=\"none\""),
        255 => solid,
        _ => format!("{solid} {attribute}-opacity=\"{:.2}\"", f32::from(alpha) / 255.0),
    }
}

fn paint(fill: Color32, stroke: Stroke) -> String {
    let (fill, width) = (color("fill", fill), stroke.width);
    match stroke.is_empty() {
        true => fill,
        false => format!("{fill}{} stroke-width=\"{width:.1}\"", color("stroke", stroke.color)),
    }
}

fn path(data: &str, fill: Color32, stroke: Stroke) -> String {
    format!("<path d=\"{data}\"{}/>\n", paint(fill, stroke))
}

fn ellipse(Pos2 { x, y }: Pos2, radius: Vec2, fill: Color32, stroke: Stroke) -> String {
    let (Vec2 { x: across, y: down }, paint) = (radius, paint(fill, stroke));
    format!("<ellipse cx=\"{x:.1}\" cy=\"{y:.1}\" rx=\"{across:.1}\" ry=\"{down:.1}\"{paint}/>\n")
}

fn outline(points: &[Pos2], is_closed: bool) -> String {
    let points: Vec<_> = points.iter().map(|Pos2 { x, y }| format!("{x:.1},{y:.1}")).collect();
    format!("M{}{}", points.join(" "), if is_closed { "Z" } else { "" })
}

fn rounded(shape: &RectShape) -> String {
    let rect = shape.rect.expand(match shape.stroke_kind {
        StrokeKind::Inside => -shape.stroke.width / 2.0,
        StrokeKind::Middle => 0.0,
        StrokeKind::Outside => shape.stroke.width / 2.0,
    });
    let CornerRadius { nw, ne, se, sw } = shape.corner_radius;
    let corners = [
        ('M', rect.left_top(), nw, Vec2::DOWN, Vec2::RIGHT),
        ('L', rect.right_top(), ne, Vec2::LEFT, Vec2::DOWN),
        ('L', rect.right_bottom(), se, Vec2::UP, Vec2::LEFT),
        ('L', rect.left_bottom(), sw, Vec2::RIGHT, Vec2::UP),
    ];
    let arcs = corners.map(|(command, corner, radius, behind, ahead)| {
        let radius = f32::from(radius).min(rect.size().min_elem() / 2.0);
        let (from, to) = (corner + behind * radius, corner + ahead * radius);
        format!(
            "{command}{:.1},{:.1}A{radius:.1},{radius:.1} 0 0 1 {:.1},{:.1}",
            from.x, from.y, to.x, to.y
        )
    });
    arcs.concat() + "Z"
}

/// Triangles of one colour make one path, which leaves no seams between them.
fn flat_mesh(mesh: &Mesh) -> String {
    let triangles: Vec<_> =
        mesh.triangles().map(|it| it.map(|at| mesh.vertices[at as usize])).collect();
    let patches = triangles.chunk_by(|a, b| a[0].color == b[0].color).map(|patch| {
        let data: String = patch.iter().map(|it| outline(&it.map(|at| at.pos), true)).collect();
        path(&data, patch[0][0].color, Stroke::NONE)
    });
    patches.collect()
}

/// Centred where egui lays it, since the viewer's font may be another.
fn label(text: &TextShape) -> String {
    let Some(format) = text.galley.job.sections.first().map(|section| &section.format) else {
        return String::new();
    };
    let ink = if format.color == Color32::PLACEHOLDER { text.fallback_color } else { format.color };
    let weight = if format.font_id.family == FontFamily::Proportional { 400 } else { 600 };
    let Pos2 { x, y } = Rect::from_min_size(text.pos, text.galley.size()).center();
    let size = format.font_id.size;
    let spacing = match format.extra_letter_spacing {
        0.0 => String::new(),
        spacing => format!(" letter-spacing=\"{spacing:.2}\""),
    };
    let (baseline, fill, words) = (y + 0.36 * size, color("fill", ink), escape(text.galley.text()));
    format!(
        "<text x=\"{x:.1}\" y=\"{baseline:.1}\" font-size=\"{size}\" font-weight=\"{weight}\"\
         {spacing}{fill}>{words}</text>\n"
    )
}
