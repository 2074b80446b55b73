//! No file can make a load reach for the network.

use std::io::ErrorKind;
use std::net::TcpListener;

use serde_json::json;

use super::testing::*;

/// Names `address` in each place where a file can name another, and checks that it is refused unseen.
fn assert_never_followed(address: &str) {
    let folder = Folder::new();
    let primitive = json!({"attributes": {"POSITION": 0}, "material": 0});
    let mut gltf = json!({
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [primitive]}],
        "accessors": [{"bufferView": 0, "componentType": 5121, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"byteLength": 9}],
        "buffers": [{"uri": "data:,%00%00%00%00%00%02%02%00%00"}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}],
        "images": [{"uri": address}],
    });
    let with_image = folder.load("image.gltf", gltf.to_string());
    gltf["buffers"][0]["uri"] = json!(address);
    assert_refused(folder.load("buffer.gltf", gltf.to_string()), &["network address"]);

    // Only glTF has escapes.
    let mut levels = vec![with_image];
    if !address.contains('%') {
        folder.write("a.mtl", format!("newmtl a\nmap_Kd {address}"));
        levels.push(folder.load("texture.obj", format!("mtllib a.mtl\nusemtl a\n{SQUARE}")));
        levels.push(folder.load("library.obj", format!("mtllib {address}\n{SQUARE}")));
        for scene in ["[[mesh]]\npath", "[character]\nmesh"] {
            assert_refused(folder.load("a.toml", format!("{scene} = '{address}'")), &["network address"]);
        }
    }
    for level in levels.into_iter().map(Result::unwrap) {
        assert_warned(&level, &["network address"]);
        let is_ours = |path: &std::path::PathBuf| path.parent() == Some(&folder.path(""));
        assert!(level.files.iter().all(is_ours), "{address}: {:?}", level.files);
    }
}

#[test]
fn a_server_that_a_file_names_gets_no_connection() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let (url, share) = server.local_addr().map(|at| (at, format!("{}@{}", at.ip(), at.port()))).unwrap();
    let addresses = [
        format!("http://{url}/a.png"),
        format!("HTTPS://{url}/a.png"),
        format!(r"http:\\{url}\a.png"),
        format!("http%3A%2F%2F{url}/a.png"),
        format!("//{share}/levels/a.png"),
        format!(r"\\{share}\levels\a.png"),
        format!(r"/\{share}\levels\a.png"),
        format!(r#""\\{share}\levels\a.png""#),
        format!("%5C%5C{share}%5Clevels%5Ca.png"),
        format!(r"\\?\UNC\{share}\levels\a.png"),
        format!(r"\??\UNC\{share}\levels\a.png"),
        format!(r"\.\??\UNC\{share}\levels\a.png"),
        format!("file://{share}/levels/a.png"),
        format!("file:////{share}/levels/a.png"),
    ];
    addresses.iter().for_each(|address| assert_never_followed(address));
    assert_eq!(server.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

/// Most systems have no shares to reach, but each has a spelling of a local file that is shaped like one.
#[test]
fn a_file_that_is_named_like_a_share_is_not_opened_though_it_exists() {
    let elsewhere = Folder::new();
    let prefix = if cfg!(windows) { r"\\?\" } else { "/" };
    let address = format!("{prefix}{}", elsewhere.write("shared.png", PNG).display());
    assert!(std::path::Path::new(&address).is_file());
    assert_never_followed(&address);
}
