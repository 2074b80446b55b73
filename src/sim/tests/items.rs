use super::run::*;

const SWORD: &str = "item = [{ name = 'sword', position = [1, 0.05, 0] }]";

#[test]
fn an_item_is_picked_up_turns_with_its_holder_and_is_put_down_in_front() {
    let script = format!("script = [{GET_ON}, {{ seconds = 1, walk = [-4, 0] }}, {USE}, {USE}]");
    for &controller in ControllerKind::ALL {
        let run = run(controller, [0.0; 3], &format!("box = [{FLOOR}]\n{SWORD}\n{script}"));
        let (carried, dropped) = (run.at(2.0), run.at(2.5));
        assert_eq!(place(run.at(0.5), "sword"), Vec3::new(1.0, 0.05, 0.0));
        assert!((place(carried, "sword") - carried.feet).abs_diff_eq(Vec3::new(-0.5, 1.0, -0.4), 0.001));
        near(place(dropped, "sword").y, 0.05, 0.001, controller);
        assert!(place(dropped, "sword").x < dropped.feet.x - 0.8 && dropped.body("sword").unwrap().on.is_none());
        assert_eq!((run.times(Attached, "sword").len(), run.times(Detached, "sword").len()), (2, 1));
    }
}

#[test]
fn a_held_item_is_solid_to_others() {
    let guard = "npc = [{ name = 'guard', spawn = [3, 0, 2] }]";
    let pole = "item = [{ name = 'pole', size = [0.2, 0.2, 3], held_by = 'guard', offset = [0, 0.9, -2] }]";
    let run =
        run(Sweep, [0.0; 3], &format!("box = [{FLOOR}]\n{guard}\n{pole}\nscript = [{{ seconds = 1, walk = [4, 0] }}]"));
    near(run.end().feet.x, 3.0 - 0.1 - 0.3, 0.003, "the feet");
}

#[test]
fn an_item_rides_on_a_deck_and_drops_when_that_goes() {
    let deck = deck("path = [[0, 1.9, 0], [9, 1.9, 0]], spin = 30, blink = [1, 9]");
    let tables = format!("box = [{FLOOR}]\n{deck}\n{}\nscript = [{{ seconds = 2 }}]", SWORD.replace("0.05", "2.05"));
    let run = run(Ray, [-9.0, 0.0, 0.0], &tables);
    assert!(seen_from(run.at(0.9), "deck", "sword").abs_diff_eq(Vec3::new(1.0, 0.15, 0.0), 0.001));
    near(place(run.end(), "sword").y, 0.05, 0.001, "the sword");
}

#[test]
fn with_no_ground_for_it_an_item_stays_in_the_hand() {
    let pillar = block([-0.4, 0.4], [-5.0, 0.0], [-0.4, 0.4]);
    let run = run(
        Sweep,
        [0.0; 3],
        &format!("box = [{pillar}]\nitem = [{{ name = 'sword', held_by = 'player' }}]\nscript = [{USE}]"),
    );
    assert_eq!((run.count(ExitRefused), run.end().body("sword").unwrap().on.as_deref()), (1, Some("player")));
}
