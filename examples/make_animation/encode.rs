//! Pictures in, a looping GIF out. A frame holds only what has changed, so a camera that stands still costs little.

use std::collections::HashMap;
use std::io::Write;

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

/// Red, green and blue for each pixel, row by row.
pub type Picture = Vec<[u8; 3]>;

/// The palette's last entry leaves a pixel as it was, and the rest are colours.
const UNCHANGED: u8 = 255;

/// The palette is learnt from one in so many pixels.
const SAMPLING: i32 = 3;

pub struct Gif<W: Write> {
    encoder: Encoder<W>,
    size: [u16; 2],
    /// How long a picture is shown, in hundredths of a second.
    delay: u16,
}

impl<W: Write> Gif<W> {
    pub fn new(file: W, size: [u16; 2], pictures_a_second: u16) -> Result<Self, EncodingError> {
        let mut encoder = Encoder::new(file, size[0], size[1], &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, size, delay: 100 / pictures_a_second })
    }

    /// Adds pictures that share one palette.
    pub fn add_clip(&mut self, pictures: &[Picture]) -> Result<(), EncodingError> {
        let palette = learn_palette(pictures);
        let mut known = HashMap::new();
        let mut entry_of = |&[r, g, b]: &[u8; 3]| {
            *known.entry([r, g, b]).or_insert_with(|| palette.index_of(&[r, g, b, u8::MAX]) as u8)
        };
        let mut shown = vec![UNCHANGED; pictures.first().map_or(0, Vec::len)];
        for picture in pictures {
            let entries: Vec<u8> = picture.iter().map(&mut entry_of).collect();
            let changes = entries.iter().zip(&shown).map(|(&new, &old)| if new == old { UNCHANGED } else { new });
            self.encoder.write_frame(&Frame {
                width: self.size[0],
                height: self.size[1],
                delay: self.delay,
                dispose: DisposalMethod::Keep,
                transparent: Some(UNCHANGED),
                palette: Some(palette.color_map_rgb()),
                buffer: changes.collect(),
                ..Frame::default()
            })?;
            shown = entries;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<W, EncodingError> {
        self.encoder.into_inner()
    }
}

/// Learns from each pixel as often as it changes, so that the thin lines of the overlay get colours of their own.
fn learn_palette(pictures: &[Picture]) -> NeuQuant {
    let pairs = pictures.windows(2).flat_map(|pair| pair[1].iter().zip(&pair[0]));
    let changed = pairs.filter(|(new, old)| new != old).map(|(new, _)| new);
    let pixels = pictures.iter().take(1).flatten().chain(changed);
    let opaque: Vec<u8> = pixels.flat_map(|&[r, g, b]| [r, g, b, u8::MAX]).collect();
    NeuQuant::new(SAMPLING, UNCHANGED.into(), &opaque)
}
