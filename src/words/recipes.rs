//! Recipes, and why there is none.

use super::objects::name_of;
use super::text::shown;
use crate::Pattern;
use crate::analysis::Species;
use crate::analysis::names::Names;
use crate::construct::{NoRecipe, Recipe, RecipeStep, Source};
use crate::number::{counted, grouped};

pub fn gliders(count: impl std::fmt::Display) -> String {
    counted(count, "glider")
}

/// Such as "tumbler_synth.rle by Mark Niemiec, in all.zip".
pub fn source(source: &Source) -> String {
    match source {
        Source::BuiltIn => "built in".into(),
        Source::Search => "found by search".into(),
        Source::Library {
            library,
            file,
            author,
        } => {
            let by = author
                .as_ref()
                .map_or(String::new(), |author| format!(" by {}", shown(author)));
            let within = if library == file {
                String::new()
            } else {
                format!(", in {}", shown(library))
            };
            format!("{}{by}{within}", shown(file))
        }
    }
}

/// Those of all the steps, each once and the last first.
pub fn sources(recipe: &Recipe) -> String {
    let mut all = Vec::new();
    for text in recipe.steps.iter().rev().map(|step| source(&step.source)) {
        if !all.contains(&text) {
            all.push(text);
        }
    }
    match all.is_empty() {
        true => source(&Source::BuiltIn),
        false => all.join("; "),
    }
}

/// What the recipe makes.
pub fn product(recipe: &Recipe, names: &Names) -> String {
    match names.of(&recipe.makes) {
        None if recipe.objects > 1 => counted(recipe.objects, "object"),
        _ => name_of(&recipe.makes, names),
    }
}

/// Such as "Step 2: 3 gliders make Pulsar".
pub fn step(place: usize, step: &RecipeStep, names: &Names) -> String {
    let verb = if step.gliders == 1 { "makes" } else { "make" };
    format!(
        "Step {}: {} {verb} {}",
        place + 1,
        gliders(step.gliders),
        name_of(&step.makes, names)
    )
}

/// The recipe's gliders, with a name, and with its steps and their sources as comments.
pub fn described(recipe: &Recipe, names: &Names) -> Pattern {
    let (mut pattern, name) = (recipe.pattern.clone(), product(recipe, names));
    let line = |(place, it): (usize, &RecipeStep)| {
        format!(
            "{}, from generation {} ({}).",
            step(place, it, names),
            grouped(it.generation),
            source(&it.source)
        )
    };
    let info = pattern.info_mut();
    info.name = Some(format!("{name} from {}", gliders(recipe.gliders())));
    info.comments.push(format!(
        "It is finished at generation {}.",
        grouped(recipe.generations)
    ));
    info.comments
        .extend(recipe.steps.iter().enumerate().map(line));
    pattern
}

/// Its name, or else its apgcode however long, which the user can look up.
fn called(species: &Species, names: &Names) -> String {
    match (names.of(species), species.apgcode()) {
        (None, Some(code)) => shown(code),
        _ => name_of(species, names),
    }
}

pub(super) fn no_recipe(cause: &NoRecipe, names: &Names) -> String {
    let mut text = match cause.missing.as_ref().map(|species| called(species, names)) {
        Some(name) if cause.is_part => format!("we know no recipe for {name}, which is one of its objects"),
        Some(name) => format!("we know no recipe for {name}"),
        None => "we know a recipe for each of its objects, but no order in which they keep out of each other's way".into(),
    };
    if let Some(searched) = cause.searched {
        text += &format!(
            ". None of {} of up to three gliders helps, and those are all that come within {} lanes and {} generations",
            counted(searched.collisions, "collision"),
            searched.lanes,
            searched.generations
        );
    }
    if let Some((species, cost)) = &cause.nearest {
        text += &format!(
            ". The nearest thing that we can make is {}, from {}",
            called(species, names),
            gliders(cost)
        );
    }
    text
}
