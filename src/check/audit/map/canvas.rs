//! A picture that takes discs, lines and text.

use std::io;

use ab_glyph::{Font, FontRef, ScaleFont, point};
use parry3d::math::{Vec2, Vec3};

/// Red, green and blue, each from 0 to 255.
pub type Colour = Vec3;

/// The height of text, in pixels.
pub const TEXT: f32 = 16.0;

pub struct Canvas {
    width: usize,
    pixels: Vec<Colour>,
    font: FontRef<'static>,
}

impl Canvas {
    pub fn new(size: Vec2, paper: Colour) -> io::Result<Self> {
        let font = FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR).map_err(io::Error::other)?;
        Ok(Self { width: size.x as usize, pixels: vec![paper; size.x as usize * size.y as usize], font })
    }

    /// Covers the share `cover` of one pixel. What falls outside the picture is dropped.
    pub fn paint(&mut self, at: Vec2, colour: Colour, cover: f32) {
        let is_inside = at.min_element() >= 0.0 && at.x < self.width as f32;
        if is_inside && let Some(pixel) = self.pixels.get_mut(at.y as usize * self.width + at.x as usize) {
            *pixel = pixel.lerp(colour, cover.clamp(0.0, 1.0));
        }
    }

    /// A line with round ends, which is a disc if they coincide.
    pub fn stroke(&mut self, from: Vec2, to: Vec2, radius: f32, colour: Colour) {
        let (low, high) = ((from.min(to) - radius - 1.0).as_ivec2(), (from.max(to) + radius + 1.0).as_ivec2());
        for at in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| Vec2::new(x as f32, y as f32))) {
            let along = (at - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
            self.paint(at, colour, radius + 0.5 - at.distance(from.lerp(to, along.clamp(0.0, 1.0))));
        }
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, colour: Colour) {
        self.stroke(centre, centre, radius, colour);
    }

    /// The width of each letter, in pixels.
    pub fn letter_width(&self) -> f32 {
        self.font.as_scaled(TEXT).h_advance(self.font.glyph_id('0'))
    }

    /// Writes `text` from `left`, which is at half of its height.
    pub fn write(&mut self, left: Vec2, text: &str, colour: Colour) {
        let baseline = (left.y + TEXT / 3.0).round();
        for (index, letter) in text.chars().enumerate() {
            let pen = point(left.x + index as f32 * self.letter_width(), baseline);
            if let Some(outline) =
                self.font.outline_glyph(self.font.glyph_id(letter).with_scale_and_position(TEXT, pen))
            {
                let corner = Vec2::new(outline.px_bounds().min.x, outline.px_bounds().min.y);
                outline.draw(|x, y, cover| self.paint(corner + Vec2::new(x as f32, y as f32), colour, cover));
            }
        }
    }

    pub fn into_png(self) -> io::Result<Vec<u8>> {
        let bytes: Vec<u8> = self.pixels.iter().flat_map(|pixel| pixel.to_array().map(|value| value as u8)).collect();
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, (self.pixels.len() / self.width) as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&bytes)?;
        writer.finish()?;
        Ok(file)
    }
}
