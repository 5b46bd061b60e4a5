//! Icons, painted as shapes so that they need no font.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    First,
    Back,
    PlayBackwards,
    Play,
    Pause,
    Forward,
    Last,
    Up,
    Down,
    Check,
    Cross,
    Alert,
    Dots,
    Ring,
    Sliders,
    HalfRing,
    Medal,
    Bolt,
    Arrow,
    Square,
    Frame,
    Disc,
}

impl Icon {
    /// Paints the icon in a square of side `size`.
    pub fn paint(self, painter: &Painter, center: Pos2, size: f32, color: Color32) {
        let is_mirrored = matches!(self, Self::First | Self::Back | Self::PlayBackwards);
        let scale = vec2(if is_mirrored { -size } else { size }, size) / 2.0;
        let at = |&(x, y): &(f32, f32)| center + vec2(x, y) * scale;
        let stroke = Stroke::new((size / 8.0).max(1.4), color);
        let line = |points: &[(f32, f32)]| {
            painter.line(points.iter().map(at).collect(), stroke);
        };
        let solid = |points: &[(f32, f32)]| {
            let corners = points.iter().map(at).collect();
            painter.add(Shape::convex_polygon(corners, color, Stroke::NONE));
        };
        let dot = |point: (f32, f32), radius: f32| {
            painter.circle_filled(at(&point), radius * size / 2.0, color);
        };
        match self {
            Self::Play | Self::PlayBackwards => solid(&[(-0.55, -0.8), (0.85, 0.0), (-0.55, 0.8)]),
            Self::Pause => {
                for x in [-0.65, 0.2] {
                    solid(&[(x, -0.75), (x + 0.45, -0.75), (x + 0.45, 0.75), (x, 0.75)]);
                }
            }
            Self::Forward | Self::Back => line(&[(-0.3, -0.7), (0.4, 0.0), (-0.3, 0.7)]),
            Self::Last | Self::First => {
                line(&[(-0.65, -0.7), (0.05, 0.0), (-0.65, 0.7)]);
                line(&[(0.6, -0.75), (0.6, 0.75)]);
            }
            Self::Up => line(&[(-0.7, 0.3), (0.0, -0.4), (0.7, 0.3)]),
            Self::Down => line(&[(-0.7, -0.3), (0.0, 0.4), (0.7, -0.3)]),
            Self::Check => line(&[(-0.75, 0.05), (-0.22, 0.58), (0.78, -0.55)]),
            Self::Cross => {
                line(&[(-0.6, -0.6), (0.6, 0.6)]);
                line(&[(-0.6, 0.6), (0.6, -0.6)]);
            }
            Self::Alert => {
                painter.circle_stroke(center, size / 2.0, stroke);
                line(&[(0.0, -0.55), (0.0, 0.12)]);
                dot((0.0, 0.48), 0.16);
            }
            Self::Dots => [-0.7, 0.0, 0.7].into_iter().for_each(|x| dot((x, 0.0), 0.22)),
            Self::Ring => {
                painter.circle_stroke(center, size / 3.2, (1.2, color));
            }
            Self::Sliders => {
                for (knob, y) in [(-0.35, -0.45), (0.35, 0.45)] {
                    line(&[(-0.95, y), (0.95, y)]);
                    dot((knob, y), 0.32);
                }
            }
            Self::HalfRing => {
                painter.circle_stroke(center, size / 2.4, (1.2, color));
                solid(&[(0.0, -0.8), (0.0, 0.8), (-0.57, 0.57), (-0.8, 0.0), (-0.57, -0.57)]);
            }
            Self::Medal => {
                dot((0.0, 0.0), 1.15);
                let check = [(-0.5, 0.05), (-0.15, 0.42), (0.52, -0.38)].iter().map(at).collect();
                painter.line(check, (stroke.width, Color32::WHITE));
            }
            Self::Bolt => {
                solid(&[(0.3, -1.0), (0.05, 0.2), (-0.7, 0.2)]);
                solid(&[(-0.3, 1.0), (-0.05, -0.2), (0.7, -0.2)]);
            }
            Self::Arrow => {
                line(&[(-1.0, 0.0), (0.3, 0.0)]);
                solid(&[(0.1, -0.5), (1.0, 0.0), (0.1, 0.5)]);
            }
            Self::Square => solid(&[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)]),
            Self::Frame => {
                let frame = Rect::from_center_size(center, vec2(size, size));
                painter.rect_stroke(frame, 3, stroke, StrokeKind::Inside);
            }
            Self::Disc => dot((0.0, 0.0), 0.85),
        }
    }
}
