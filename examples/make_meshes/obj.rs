//! A sketch as OBJ and MTL text.

use std::collections::HashMap;

use crate::sketch::Sketch;

const HEADER: &str = "# Written by `cargo run --example make_meshes`. Metres, Y up.\n";

pub fn geometry(sketch: &Sketch, name: &str) -> String {
    let mut numbers = HashMap::new();
    let (mut vertices, mut faces) = (String::new(), String::new());
    for (paint, triangles) in sketch.triangles() {
        faces += &format!("usemtl {}\n", paint.name.to_lowercase());
        for triangle in triangles {
            let [a, b, c] = triangle.map(|point| {
                let next = numbers.len() + 1;
                *numbers.entry(format!("v {} {} {}\n", point.x, point.y, point.z)).or_insert_with_key(|line| {
                    vertices += line;
                    next
                })
            });
            faces += &format!("f {a} {b} {c}\n");
        }
    }
    let file = name.rsplit('/').next().unwrap_or(name);
    format!("{HEADER}mtllib {file}.mtl\n{vertices}{faces}")
}

pub fn materials(sketch: &Sketch) -> String {
    let mut text = HEADER.to_owned();
    for paint in sketch.triangles().keys() {
        let [_, red, green, blue] = paint.srgb.to_be_bytes().map(linear);
        text += &format!("newmtl {}\nKd {red:.4} {green:.4} {blue:.4}\n", paint.name.to_lowercase());
    }
    text
}

pub fn linear(channel: u8) -> f64 {
    let srgb = f64::from(channel) / 255.0;
    if srgb <= 0.04045 { srgb / 12.92 } else { ((srgb + 0.055) / 1.055).powf(2.4) }
}
