//! Files as people and their editors save them.

use super::testing::*;

const SCENE: &str = "# Où est la tour ?\n[[mesh]]\npath = 'Gelände/tour é.obj'\n\n[character]\nyaw = 90\n";
const MTL: &str = "# Matériaux\nnewmtl béton\nKd 1 0 0\nnewmtl mur\nmap_Kd façade.png\n";

fn tower() -> String {
    let faces = "usemtl béton\nf 1 2 3\nvt 0 0\nusemtl mur\nf 1/1 3/1 4/1";
    SQUARE.replace("f 1 2 3\nf 1 3 4", &format!("mtllib tour é.mtl\n{faces}"))
}

/// Loads the three texts, and checks that everything in them arrived.
#[track_caller]
fn assert_whole(how: &str, [scene, obj, mtl]: [Vec<u8>; 3]) {
    let folder = Folder::new();
    folder.write("Gelände/tour é.obj", obj);
    folder.write("Gelände/tour é.mtl", mtl);
    folder.write("Gelände/façade.png", PNG);
    let level = folder.load("Scene.TOML", scene).unwrap_or_else(|error| panic!("{how}: {error}"));
    assert_eq!((level.summary.area, level.scene.character.yaw, level.warnings), (5.0, 90.0, vec![]), "{how}");
    let [red, textured] = &level.scenery.parts[..] else { panic!("{how}: two materials make two parts") };
    assert_eq!(
        (red.material.colour, textured.material.texture.as_deref()),
        (Some([1.0, 0.0, 0.0]), Some(PNG)),
        "{how}"
    );
}

type Saver = fn(&str) -> Vec<u8>;

const SAVERS: [(&str, Saver); 16] = [
    ("UTF-8", |text| text.into()),
    ("UTF-8 with a mark", |text| format!("\u{feff}{text}").into()),
    ("a mark on every line", |text| format!("\u{feff}\u{feff}{}", text.replace('\n', "\n\u{feff}")).into()),
    ("Notepad's Unicode", |text| {
        format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
    }),
    ("UTF-16 BE", |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect()),
    ("UTF-16 LE without a mark", |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
    ("UTF-32 LE", |text| format!("\u{feff}{text}").chars().flat_map(|c| u32::from(c).to_le_bytes()).collect()),
    ("UTF-32 BE", |text| format!("\u{feff}{text}").chars().flat_map(|c| u32::from(c).to_be_bytes()).collect()),
    ("Windows-1252", |text| encoding_rs::WINDOWS_1252.encode(text).0.into()),
    ("one line in Windows-1252", |text| [text.as_bytes(), b"# \xe9t\xe9\n"].concat()),
    ("CR", |text| text.replace('\n', "\r").into()),
    ("CR CR LF", |text| text.replace('\n', "\r\r\n").into()),
    ("mixed line ends", |text| text.replacen('\n', "\r", 2).replacen('\n', "\r\n", 1).into()),
    ("Ctrl-Z at the end", |text| format!("{}\x1a", text.trim_end()).into()),
    ("accents apart from their letters", |text| {
        text.replace('é', "e\u{301}").replace('ä', "a\u{308}").replace('ç', "c\u{327}").into()
    }),
    ("names in capitals", |text| text.replace("tour é", "TOUR É").replace("béton", "BÉTON").replace('ç', "Ç").into()),
];

#[test]
fn each_file_may_be_saved_in_its_own_way() {
    let texts = [SCENE, &tower(), MTL];
    for (how, save) in SAVERS {
        for changed in 0..texts.len() {
            assert_whole(how, std::array::from_fn(|i| if i == changed { save(texts[i]) } else { texts[i].into() }));
        }
    }
}

#[test]
fn an_error_has_the_same_line_however_the_file_was_saved() {
    for (how, save) in SAVERS {
        assert_eq!(load("a.obj", save(&format!("{SQUARE}f 1 2 9\n"))).unwrap_err().line, Some(7), "{how}");
        assert_eq!(load("a.toml", save(&format!("{SCENE}hight = 2\n"))).unwrap_err().line, Some(7), "{how}");
    }
}

#[test]
fn obj_that_was_typed_or_pasted_is_read() {
    let typed = tower().replace("usemtl", "UseMtl").replace("mtllib", "  MtlLib").replace("v 2", "V 2");
    for obj in [typed, tower().replace(' ', "\u{a0}"), tower().replacen("v 0", "\u{200b}v\u{2009}0", 1)] {
        assert_whole(&obj, [SCENE.into(), obj.clone().into(), MTL.into()]);
    }
    assert_refused(load("a.obj", SQUARE.replace("2.5", "−2.5")), &["line 2", "−2.5"]);
    assert_refused(load("a.obj", SQUARE.replace("2.5", "1,002.5")), &["line 2", "1,002.5"]);
}

#[test]
fn a_name_on_disk_may_have_its_accents_apart() {
    let folder = Folder::new();
    folder.write("cafe\u{301}.obj", SQUARE);
    assert_area(folder.load("a.toml", "[[mesh]]\npath = 'café.obj'"), 5.0);
}

#[test]
fn a_windows_path_works_in_either_quotes_or_gets_the_remedy() {
    let folder = Folder::new();
    folder.write("levels/new/tower.obj", SQUARE);
    let load = |path: &str| folder.load("a.toml", format!("[[mesh]]\npath = {path}"));
    for path in [r"'.\levels\new\tower.obj'", r#""levels\new\tower.obj""#, r#"'"levels\new\tower.obj"'"#] {
        assert_area(load(path), 5.0);
    }
    assert_refused(load(r#""C:\Users\me\tower.obj""#), &["line 2", "forward slashes"]);
    assert_refused(load("“levels/new/tower.obj”"), &["line 2", "word processor"]);
}

#[test]
fn what_an_editor_did_to_a_file_is_named() {
    let folder = Folder::new();
    assert_refused(folder.load("a.toml.txt", SCENE), &["Notepad"]);
    assert_refused(super::Level::load(folder.path("a.toml"), &super::Overrides::default()), &["`.txt` added"]);
    for name in ["b.toml", "b.obj"] {
        assert_refused(folder.load(name, r"{\rtf1\ansi v 0 0 0}"), &["plain text"]);
    }
    assert_refused(folder.load("b.toml", "<!DOCTYPE html>"), &["raw file"]);
    assert_warned(&load("a.obj", SQUARE.repeat(99) + "\0\0\0\0").unwrap(), &["zeros"]);
    assert_refused(folder.load("b.toml", "\u{feff}"), &["empty"]);
}
