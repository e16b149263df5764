//! What a collision does, and what it leaves.

use super::objects::{LONGEST_CODE_SHOWN, kind_of_code};
use super::text::shown;
use crate::analysis::names::Names;
use crate::search::collide::{Collision, Count};

/// What a target that survives does to `ship`, which is a phrase such as "it" or "the glider".
pub fn effect(collision: &Collision, ship: &str) -> String {
    let colour = match collision.keeps_colour() {
        Some(true) => ", keeping its colour",
        Some(false) => ", changing its colour",
        None => "",
    };
    match collision.angles()[..] {
        [] => format!("eats {ship}"),
        [0] => format!("lets {ship} go on{colour}"),
        [angle] => format!("turns {ship} {angle}°{colour}"),
        ref angles => {
            let list: Vec<String> = angles.iter().map(|angle| format!("{angle}°")).collect();
            format!("makes {} of {ship}, at {}", angles.len(), list.join(", "))
        }
    }
}

/// What it leaves, such as "4 × Beehive, Glider".
pub fn result(collision: &Collision, names: &Names) -> String {
    let words = |objects: Count| {
        let (code, count) = (objects.apgcode, objects.count);
        let name = match objects.name {
            Some(name) => shown(&name),
            None if code.starts_with('x') && code.len() <= LONGEST_CODE_SHOWN => code,
            None => kind_of_code(&code),
        };
        if count == 1 {
            name
        } else {
            format!("{count} × {name}")
        }
    };
    match Vec::from_iter(collision.named_objects(names).into_iter().map(words)) {
        list if list.is_empty() => "Nothing".into(),
        list => list.join(", "),
    }
}
