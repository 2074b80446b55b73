use super::testing::*;
use super::*;

fn load_with(name: &str, content: &str, overrides: Overrides) -> Result<Level, LoadError> {
    Level::load(Folder::new().write(name, content), &overrides)
}

/// A room of 12 m by 9 m with a crate in it, with each point passed through `place`.
fn room(place: impl Fn([f32; 3]) -> [f32; 3]) -> String {
    let faces = [box_faces([-6.0, -0.2, -4.5], [6.0, 0.0, 4.5]), box_faces([1.0, 0.0, 1.0], [2.0, 2.5, 2.0])];
    obj(&faces.concat().into_iter().map(|face| face.map(&place)).collect::<Vec<_>>())
}

#[test]
fn every_built_in_scene_loads_without_warnings() {
    assert!(Level::built_in_names().any(|name| name == "playground"));
    for name in Level::built_in_names() {
        let level = Level::built_in(name, &Overrides::default()).unwrap().unwrap();
        assert_eq!((level.warnings, level.files), (vec![], vec![]), "{name}");
    }
    assert!(Level::built_in("nowhere", &Overrides::default()).is_none());
}

#[test]
fn the_playground_is_the_same_on_disk_and_light_enough_for_a_software_renderer() {
    let built_in = Level::playground(&Overrides::default()).unwrap();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("scenes/playground.toml");
    assert_eq!(Level::load(&path, &Overrides::default()).unwrap().summary, built_in.summary);
    assert!(built_in.summary.triangles < 17_000 && built_in.summary.dropped == 0, "{:?}", built_in.summary);
}

#[test]
fn a_level_can_be_loaded_on_another_thread() {
    let level = std::thread::spawn(|| Level::from_toml("empty", "")).join().unwrap().unwrap();
    assert!(level.solids.is_empty() && level.spawn.is_none());
    assert_warned(&level, &["--spawn"]);
}

#[test]
fn the_built_in_figure_gives_the_default_size() {
    let level = Level::from_toml("empty", "").unwrap();
    assert_eq!(level.scene.character, Character::default());
    assert_eq!(level.figure.bounds(), Some(Aabb::new(Vec3::new(-0.3, 0.0, -0.3), Vec3::new(0.3, 1.8, 0.3))));
}

#[test]
fn a_figure_gives_the_size_that_is_not_set_and_is_scaled_to_the_rest() {
    let folder = Folder::new();
    folder.write("hero.obj", obj(&box_faces([4.0, 1.0, 4.0], [5.0, 3.0, 4.5])));
    let level = folder.load("scene.toml", "[character]\nmesh = 'hero.obj'\nheight = 4").unwrap();
    assert_eq!((level.scene.character.radius, level.scene.character.height), (0.5, 4.0));
    assert_eq!(level.figure.bounds(), Some(Aabb::new(Vec3::new(-0.5, 0.0, -0.25), Vec3::new(0.5, 4.0, 0.25))));

    let turned = folder.load("scene.toml", "[character]\nmesh = 'hero.obj'\nmesh_yaw = 90").unwrap();
    assert!(turned.figure.bounds().unwrap().maxs.abs_diff_eq(Vec3::new(0.25, 2.0, 0.5), 1e-5));

    folder.write("mat.obj", SQUARE);
    assert_refused(folder.load("scene.toml", "[character]\nmesh = 'mat.obj'"), &["line 2", "mat.obj", "flat"]);
}

#[test]
fn a_mesh_is_turned_then_scaled_then_moved() {
    let folder = Folder::new();
    folder.write("parts/plan.obj", "v 0 0 50\nv 400 0 50\nv 0 300 50\nf 1 2 3\n");
    let scene = "[[mesh]]\npath = 'parts\\Plan.obj'\nup = 'Z'\nscale = 0.01\nposition = [10, 0, 0]";
    let level = folder.load("scene.toml", scene).unwrap();
    assert_bounds(&level, [10.0, 0.5, -3.0], [14.0, 0.5, 0.0]);
    assert_eq!(normals(&level), [Vec3::Y]);
}

#[test]
fn a_box_turns_about_x_then_y_then_z() {
    let level =
        Level::from_toml("box", "[[box]]\ncenter = [0, 0, 0]\nsize = [2, 4, 6]\nrotation = [90, 90, 0]").unwrap();
    assert_bounds(&level, [-2.0, -3.0, -1.0], [2.0, 3.0, 1.0]);
    assert_eq!(level.summary, Summary { triangles: 12, dropped: 0, area: 2.0 * (8.0 + 24.0 + 12.0) });
    assert!(level.scenery.bounds().unwrap().maxs.abs_diff_eq(level.bounds.maxs, 1e-4));
}

#[test]
fn things_that_look_alike_are_drawn_as_one_part() {
    let folder = Folder::new();
    folder.write("tile.obj", SQUARE);
    let entry = |x| {
        format!(
            "[[mesh]]\npath = 'tile.obj'\nposition = [{x}, 0, 0]\n[[box]]\ncenter = [{x}, 9, 0]\nsize = [1, 1, 1]\ncolor = '#ff000{x}'\n"
        )
    };
    let level = folder.load("scene.toml", [0, 2, 4].map(entry).concat()).unwrap();
    let counts: Vec<_> = level.scenery.parts.iter().map(|part| part.triangles.len()).collect();
    assert_eq!((level.solids.len(), counts), (6, vec![6, 36]));
    assert_eq!(level.scenery.parts[1].colours[0], [1.0, 0.0, 0.0]);
    assert_bounds(&level, [-0.5, 0.0, -0.5], [6.0, 9.5, 2.5]);
}

#[test]
fn triangles_without_area_are_dropped_and_counted() {
    let level = load("a.obj", format!("{SQUARE}v 0.1 0.1 0.1\nv 0.3 0.3 0.3\nf 1 5 6\nf 1 1 2\n")).unwrap();
    assert_eq!(level.summary, Summary { triangles: 2, dropped: 2, area: 5.0 });
    assert_eq!(normals(&level).len(), 2);
    assert_refused(load("a.obj", "v 1 1 1\nf 1 1 1"), &["a.obj", "area"]);
}

#[test]
fn overrides_win_over_the_scene() {
    let folder = Folder::new();
    folder.write("a.obj", SQUARE);
    let scene = "[character]\nspawn = [1, 1, 1]\ncontroller = 'sweep'\n[[mesh]]\npath = 'a.obj'\nscale = 5";
    let (spawn, controller) = (Some(Vec3::NEG_X), Some(ControllerKind::Rapier));
    let overrides = Overrides { scale: Some(2.0), up: Some(Up::Z), spawn, controller, ..Overrides::default() };
    let level = Level::load(folder.write("scene.toml", scene), &overrides).unwrap();
    assert_eq!((level.spawn, Some(level.scene.character.controller)), (spawn, controller));
    assert_bounds(&level, [0.0; 3], [4.0, 5.0, 0.0]);
}

#[test]
fn overrides_are_checked() {
    for scale in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert_refused(
            load_with("a.obj", SQUARE, Overrides { scale: Some(scale), ..Overrides::default() }),
            &["--scale"],
        );
    }
    for spawn in [Vec3::NAN, Vec3::X * 2e5] {
        assert_refused(
            load_with("a.obj", SQUARE, Overrides { spawn: Some(spawn), ..Overrides::default() }),
            &["--spawn"],
        );
    }
}

#[test]
fn the_limit_on_coordinates_applies_after_scaling() {
    let far = room(|point| point.map(|value| value * 1e5));
    assert_refused(load("far.obj", &far), &["far.obj", "100 km", "--scale"]);
    assert!(load_with("far.obj", &far, Overrides { scale: Some(1e-5), ..Overrides::default() }).is_ok());
}

#[test]
fn copies_of_a_mesh_count_toward_the_limit() {
    let folder = Folder::new();
    folder.write("a.obj", SQUARE.to_owned() + &"f 1 2 3\n".repeat(10_000));
    assert_refused(folder.load("many.toml", "[[mesh]]\npath = 'a.obj'\n".repeat(1000)), &["many.toml", "10 million"]);
}

#[test]
fn other_units_and_axes_get_a_warning_that_names_the_flag() {
    let scaled = |scale: f32| room(|point| point.map(|value| value * scale));
    let z_up = room(|[x, y, z]| [x, -z, y]);
    assert_warned(&load("a.obj", scaled(100.0)).unwrap(), &["--scale 0.01"]);
    assert_warned(&load("a.obj", scaled(2000.0)).unwrap(), &["--scale 0.001"]);
    assert_warned(&load("a.obj", scaled(0.01)).unwrap(), &["--scale"]);
    assert_warned(&load("a.obj", &z_up).unwrap(), &["--up z"]);

    let wide_floor = obj(&box_faces([-300.0, -1.0, -300.0], [300.0, 0.0, 300.0]));
    let corridor = obj(&box_faces([-30.0, 0.0, -1.0], [30.0, 2.4, 1.0])[..]);
    let quiet = [
        load("a.obj", scaled(1.0)),
        load("a.obj", wide_floor),
        load("a.obj", corridor),
        load_with("a.obj", &scaled(100.0), Overrides { scale: Some(1.0), ..Overrides::default() }),
        load_with("a.obj", &z_up, Overrides { up: Some(Up::Z), ..Overrides::default() }),
    ];
    for level in quiet {
        assert_eq!(level.unwrap().warnings, [""; 0]);
    }
}

#[test]
fn missing_files_are_watched_too() {
    let folder = Folder::new();
    folder.write("a.obj", format!("mtllib gone.mtl\n{SQUARE}"));
    let level = folder.load("scene.toml", "[[mesh]]\npath = 'a.obj'").unwrap();
    assert_eq!(level.files, ["a.obj", "gone.mtl", "scene.toml"].map(|name| folder.path(name)));
}

#[test]
fn what_is_not_an_ordinary_file_is_refused_unread() {
    let folder = Folder::new();
    folder.write("level.obj/inside", "");
    assert_refused(Level::load(folder.path("level.obj"), &Overrides::default()), &["level.obj", "folder"]);
    assert_refused(Level::load(folder.path("absent.glb"), &Overrides::default()), &["absent.glb", "no such file"]);
    assert_refused(folder.load("a.toml", "\n[[mesh]]\npath = 'absent.obj'"), &["a.toml, line 3", "absent.obj"]);

    let large = folder.write("large.toml", "");
    std::fs::File::options().write(true).open(&large).unwrap().set_len(limits::SCENE_BYTES + 1).unwrap();
    assert_refused(Level::load(&large, &Overrides::default()), &["large.toml", "16 MiB"]);
}

#[cfg_attr(not(unix), ignore = "needs mkfifo")]
#[test]
fn a_pipe_does_not_hang_the_load() {
    let folder = Folder::new();
    assert!(std::process::Command::new("mkfifo").arg(folder.path("pipe.obj")).status().unwrap().success());
    assert_refused(Level::load(folder.path("pipe.obj"), &Overrides::default()), &["pipe.obj", "a pipe"]);
}
