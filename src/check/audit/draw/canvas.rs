//! The few things that the audit draws, on a tiny-skia pixmap: pixels, discs, lines and text.

use std::io;

use ab_glyph::{Font, FontRef, OutlineCurve, ScaleFont};
use parry3d::math::{Vec2, Vec3};
use tiny_skia::{ColorU8, FillRule, LineCap, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

/// Red, green and blue, each from 0 to 255.
pub type Colour = Vec3;

/// The height of text, in pixels.
pub const TEXT: f32 = 16.0;

/// Whole coordinates are the centres of pixels, so that a line that is one pixel wide is sharp.
const TO_PIXEL_CENTRE: Transform = Transform { sx: 1.0, kx: 0.0, ky: 0.0, sy: 1.0, tx: 0.5, ty: 0.5 };

pub struct Canvas {
    pixmap: Pixmap,
    font: FontRef<'static>,
}

impl Canvas {
    pub fn new(size: Vec2, background: Colour) -> io::Result<Self> {
        let font = FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR).map_err(io::Error::other)?;
        let mut pixmap = Pixmap::new(size.x as u32, size.y as u32).ok_or(io::ErrorKind::InvalidInput)?;
        pixmap.pixels_mut().fill(opaque(background).premultiply());
        Ok(Self { pixmap, font })
    }

    /// Sets a pixel, which must be inside the picture.
    pub fn set_pixel(&mut self, at: Vec2, colour: Colour) {
        let index = at.y as usize * self.pixmap.width() as usize + at.x as usize;
        self.pixmap.pixels_mut()[index] = opaque(colour).premultiply();
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Colour) {
        let mut path = PathBuilder::new();
        path.move_to(from.x, from.y);
        path.line_to(to.x, to.y);
        if let Some(path) = path.finish() {
            let stroke = Stroke { width, ..Stroke::default() };
            self.pixmap.stroke_path(&path, &paint(colour), &stroke, TO_PIXEL_CENTRE, None);
        }
    }

    /// A line with round ends, through which what is behind it shows: a capsule, as it is seen from any side.
    pub fn capsule(&mut self, from: Vec2, to: Vec2, radius: f32, colour: Colour, opacity: u8) {
        let mut path = PathBuilder::new();
        path.move_to(from.x, from.y);
        path.line_to(to.x, to.y);
        let mut paint = Paint::default();
        paint.set_color_rgba8(colour.x as u8, colour.y as u8, colour.z as u8, opacity);
        if let Some(path) = path.finish() {
            let stroke = Stroke { width: 2.0 * radius, line_cap: LineCap::Round, ..Stroke::default() };
            self.pixmap.stroke_path(&path, &paint, &stroke, TO_PIXEL_CENTRE, None);
        }
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, colour: Colour) {
        if let Some(path) = PathBuilder::from_circle(centre.x, centre.y, radius) {
            self.pixmap.fill_path(&path, &paint(colour), FillRule::Winding, TO_PIXEL_CENTRE, None);
        }
    }

    /// The width of every letter, in pixels.
    pub fn letter_width(&self) -> f32 {
        self.font.as_scaled(TEXT).h_advance(self.font.glyph_id('0'))
    }

    /// Writes `text`, with the middle of its left edge at `left`.
    pub fn write(&mut self, left: Vec2, text: &str, colour: Colour) {
        let baseline = (left.y + TEXT / 3.0).round();
        let scale = self.font.as_scaled(TEXT).h_scale_factor();
        for (index, letter) in text.chars().enumerate() {
            if let Some(path) = self.outline(letter) {
                let x = left.x + index as f32 * self.letter_width();
                let transform = Transform::from_row(scale, 0.0, 0.0, -scale, x, baseline);
                self.pixmap.fill_path(&path, &paint(colour), FillRule::Winding, transform, None);
            }
        }
    }

    /// A letter's outline in the font's own units, with Y up. A space has none.
    fn outline(&self, letter: char) -> Option<Path> {
        let mut path = PathBuilder::new();
        for curve in self.font.outline(self.font.glyph_id(letter))?.curves {
            let (OutlineCurve::Line(start, ..) | OutlineCurve::Quad(start, ..) | OutlineCurve::Cubic(start, ..)) =
                curve;
            if path.last_point() != Some((start.x, start.y).into()) {
                path.move_to(start.x, start.y);
            }
            match curve {
                OutlineCurve::Line(_, end) => path.line_to(end.x, end.y),
                OutlineCurve::Quad(_, a, end) => path.quad_to(a.x, a.y, end.x, end.y),
                OutlineCurve::Cubic(_, a, b, end) => path.cubic_to(a.x, a.y, b.x, b.y, end.x, end.y),
            }
        }
        path.finish()
    }

    pub fn into_png(self) -> io::Result<Vec<u8>> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.pixmap.width(), self.pixmap.height());
        // Every pixel is opaque, so premultiplied RGBA is plain RGBA.
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixmap.data())?;
        writer.finish()?;
        Ok(file)
    }
}

fn opaque(colour: Colour) -> ColorU8 {
    ColorU8::from_rgba(colour.x as u8, colour.y as u8, colour.z as u8, u8::MAX)
}

fn paint(colour: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(colour.x as u8, colour.y as u8, colour.z as u8, u8::MAX);
    paint
}
