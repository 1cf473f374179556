use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};

/// The parts of `docs/` that the site's manual shows. Each after the first is one of its sections.
const CHAPTERS: [&str; 5] = ["manual", "ask", "rules", "links", "mathematics"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    keep_relocations();
    if env::var_os("CARGO_FEATURE_UI").is_some() {
        let out = PathBuf::from(env::var("OUT_DIR")?);
        for name in CHAPTERS {
            println!("cargo::rerun-if-changed=docs/{name}.md");
            let chapter = as_html(&fs::read_to_string(format!("docs/{name}.md"))?);
            fs::write(out.join(format!("{name}.html")), chapter)?;
        }
        let words = all_the_words(&fs::read_to_string("docs/rules.md")?)?;
        fs::write(out.join("words.html"), as_html(&words))?;
        fs::write(out.join("words.md"), words)?;
    }
    Ok(())
}

/// The one-page reference, which stands beside the editor.
fn all_the_words(chapter: &str) -> Result<String, &'static str> {
    let start = chapter.find("## Lines").ok_or("the reference has no start")?;
    let end = chapter.find("## A tutorial").ok_or("the reference has no end")?;
    Ok(format!("# The rules language of Penney Arcade\n\n{}", &chapter[start..end]))
}

/// A release of the page is cut by page (see `src/ui/route.rs`), and the tool that cuts it
/// needs the linker's record of what refers to what.
fn keep_relocations() {
    let is = |variable: &str, value: &str| env::var(variable).is_ok_and(|found| found == value);
    if is("PROFILE", "release") && is("CARGO_CFG_TARGET_ARCH", "wasm32") {
        println!("cargo::rustc-link-arg-bin=app=--emit-relocs");
    }
}

/// A chapter without its title, and with links that work within the site.
fn as_html(markdown: &str) -> String {
    let mut events = Parser::new_ext(markdown, Options::ENABLE_TABLES);
    events.find(|event| *event == Event::End(TagEnd::Heading(HeadingLevel::H1)));
    let markup = |html: &str| Event::Html(html.to_owned().into());
    // A phone shows each row as a list, in which a cell needs its column's heading beside it.
    let (mut headings, mut is_head, mut column) = (Vec::<String>::new(), false, 0);
    let mut is_game = false;
    let events = events.flat_map(|event| match event {
        Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(ref language))) => {
            is_game = &**language == "rules";
            vec![event]
        }
        Event::Text(ref game) if is_game => {
            is_game = false;
            let game = utf8_percent_encode(game, NON_ALPHANUMERIC);
            let link = format!(r##"<a href="#/rules?game={game}&amp;view=rules">Try it</a>"##);
            vec![event, markup(&link)]
        }
        Event::Start(Tag::Link { dest_url, .. }) => vec![markup(&link_to(&dest_url))],
        Event::Code(ref code)
            if code.starts_with("#/") && code.contains('=') && !code.contains('…') =>
        {
            let address = code.replace('&', "&amp;").replace('"', "&quot;");
            vec![markup(&format!(r#"<a href="{address}">"#)), event, markup("</a>")]
        }
        Event::Start(Tag::TableHead | Tag::TableRow) => {
            (is_head, column) = (event == Event::Start(Tag::TableHead), 0);
            vec![event]
        }
        Event::Start(Tag::Table(ref columns)) => {
            headings = vec![String::new(); columns.len()];
            vec![event]
        }
        Event::Text(ref words) | Event::Code(ref words) if is_head => {
            headings[column] += words;
            vec![event]
        }
        Event::Start(Tag::TableCell) if !is_head && column > 0 && headings.len() > 2 => {
            vec![markup(&format!(r#"<td data-heading="{}">"#, headings[column]))]
        }
        Event::End(TagEnd::TableCell) => {
            column += 1;
            vec![event]
        }
        _ => vec![event],
    });
    let mut written = String::new();
    html::push_html(&mut written, events);
    written
}

/// The address after `#` names a page here, so an anchor or a file that the site lacks leads nowhere.
fn link_to(target: &str) -> String {
    match CHAPTERS.iter().find(|name| target.starts_with(&format!("{name}.md"))) {
        Some(name) => format!(r##"<a href="#/manual?section={name}">"##),
        None if target.starts_with("https:") => format!(r#"<a href="{target}">"#),
        None => "<a>".to_owned(),
    }
}
