//! The page of one view: its form, and the places where the script puts the answer.

use maud::{DOCTYPE, Markup, html};
use serde_json::json;

use super::form::{Field, Form, Group, Preset, Widget};
use super::keeping::DOWNLOADS;
use super::views::{self, View};

pub fn render(view: &View) -> Markup {
    let (form, tab) = ((view.form)(), format!("/tabs/{:x}", cutcard_input::fresh_seed()));
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (view.title) " · Cutcard" }
                link rel="icon" href="/icon.svg";
                link rel="stylesheet" href="/report.css";
                link rel="stylesheet" href="/page.css";
                script type="module" src="/page.js" {}
            }
            body data-tab=(tab) data-view=(view.name) {
                header.top {
                    p.brand { "Cutcard" }
                    nav aria-label="Views" {
                        @for other in views::ALL {
                            a href=(other.path()) aria-current=[(other.name == view.name).then_some("page")] { (other.tab) }
                        }
                    }
                }
                main {
                    h1 { (view.title) }
                    (summary())
                    div.side { (fields(&form)) }
                    section #result tabindex="-1" aria-label="The answer in full" {
                        ul #warnings {}
                        div #details {}
                        (keeping(view, &tab))
                    }
                }
            }
        }
    }
}

fn summary() -> Markup {
    html! {
        section #summary aria-label="The answer" {
            noscript { p.answer { "This page needs JavaScript." } }
            p #lead .answer aria-live="polite" {}
            div.status {
                strong #stale hidden { "Stale" }
                span #status {}
                progress #progress aria-label="Progress" hidden {}
                button #stop type="button" hidden { "Stop" }
                button #again type="button" hidden { "Run again" }
            }
            p #problem .problem role="alert" {}
            button #skip type="button" { "Skip to the full answer" }
        }
    }
}

fn keeping(view: &View, tab: &str) -> Markup {
    let has_rules = views::WITH_RULES.iter().any(|other| other.name == view.name);
    let others = views::WITH_RULES.into_iter().filter(|other| other.name != view.name);
    html! {
        section #keeping {
            h2 { "Keep this" }
            p.note { "The page's address holds your changes, so a reload or a bookmark brings this answer back." }
            p.buttons {
                "Download "
                @for (file, _, name) in DOWNLOADS { a.button href={ (tab) "/" (file) } download=(file) { (name) } }
            }
            form #save .buttons {
                label for="folder" { "Save in the folder" }
                input #folder type="text" value={ "reports/" (view.name) } spellcheck="false";
                button { "Save" }
            }
            p #saved role="status" {}
            @if has_rules {
                p.buttons {
                    "Take these rules to "
                    @for other in others { a.button href=(other.path()) data-takes-rules { (other.tab) } }
                }
            }
            div #repeat {}
        }
    }
}

fn fields(form: &Form) -> Markup {
    html! {
        form #question autocomplete="off" aria-label="The question" {
            @if !form.examples.is_empty() {
                div.examples role="group" aria-label="Examples" {
                    @for Preset { name, values } in &form.examples {
                        button type="button" data-example=(json!(values)) { (name) }
                    }
                }
            }
            @for each in &form.groups { (group(each)) }
        }
    }
}

fn group(Group { title, is_folded, games, fields }: &Group) -> Markup {
    html! {
        details open[!is_folded] {
            summary { (title) }
            @if !games.is_empty() {
                div.field {
                    label for="game" { "Shipped game" }
                    select #game aria-describedby="game-help" {
                        @for Preset { name, values } in games { option value=(json!(values)) { (name) } }
                        option value="{}" disabled { "your own" }
                    }
                    p #game-help .help { "Sets every rule at once." }
                }
            }
            @for each in fields { (field(each)) }
        }
    }
}

fn field(field: &Field) -> Markup {
    let Field { name, label, unit, help, widget, needs, .. } = field;
    let is_tall = matches!(widget, Widget::List(_) | Widget::Code | Widget::Chart);
    html! {
        div.field.tall[is_tall] data-needs=[needs] {
            label for=(name) { (label) @if !unit.is_empty() { " " span.unit { "(" (unit) ")" } } }
            (control(field))
            p.problem id={ (name) "-problem" } role="alert" {}
            p.help id={ (name) "-help" } {
                @for (place, part) in help.split('`').enumerate() {
                    @if place % 2 == 1 { code { (part) } } @else { (part) }
                }
            }
        }
    }
}

fn control(Field { name, label, default, widget, clears, .. }: &Field) -> Markup {
    let described = format!("{name}-problem {name}-help");
    let text = |list: Option<&str>| {
        html! {
            input type="text" id=(name) name=(name) value=(default) list=[list] aria-describedby=(described)
                spellcheck="false" autocapitalize="off";
        }
    };
    let lines = html! {
        div.lines {
            div.numbers aria-hidden="true" {}
            textarea id=(name) name=(name) wrap="off" aria-describedby=(described) data-clears=[clears]
                spellcheck="false" autocapitalize="off" { (default) }
        }
    };
    html! {
        @match widget {
            Widget::Text => (text(None)),
            Widget::Suggesting(values) => {
                @let list = format!("{name}-list");
                (text(Some(&list)))
                datalist id=(list) { @for value in values { option value=(value) {} } }
            }
            Widget::Choice(values) => select id=(name) name=(name) aria-describedby=(described) {
                @for value in values { option value=(value) selected[value == default] { (value) } }
            },
            Widget::Switch => {
                input type="checkbox" id=(name) name=(name) checked[default == "true"] aria-describedby=(described);
            }
            Widget::Slider { least, most, step, suffix } => {
                (text(None))
                input type="range" min=(least) max=(most) step=(step) data-slides=(name) data-suffix=(suffix)
                    aria-label={ (label) " slider" };
            }
            Widget::List(items) => {
                (lines)
                div.buttons {
                    select aria-label={ "One to add to " (label) } { @for item in items { option { (item) } } }
                    button type="button" data-adds-to=(name) { "Add" }
                }
            }
            Widget::Code => (lines),
            Widget::Chart => {
                (lines)
                input type="file" data-reads-into=(name) aria-label="Upload a chart";
                p #upload-notes .help role="status" {}
            }
        }
    }
}
