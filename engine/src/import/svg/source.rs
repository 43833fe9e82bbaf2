//! Checks an SVG's text and rewrites its outermost tag, before usvg sees it.

use std::collections::BTreeSet;

use super::SvgError;

/// The parsers recurse, and a browser's stack is small.
pub const DEEPEST: usize = 200;

/// Puts `defaults` on the root, and takes off a size that would scale its user units.
pub fn prepare(
    text: &str,
    defaults: &[(String, String)],
    lost: &mut BTreeSet<&'static str>,
) -> Result<String, SvgError> {
    if depth(text) > DEEPEST {
        return Err(SvgError::TooDeep);
    }
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(text, options)?;
    let root = document.root_element();
    if root.tag_name().name() != "svg" {
        return Err(SvgError::NotSvg(root.tag_name().name().into()));
    }
    lost.extend(root.descendants().filter_map(|node| match node.tag_name().name() {
        "text" | "flowRoot" => Some("text that is not converted to paths"),
        "image" => Some("images"),
        _ => None,
    }));
    let tag = root.range().start;
    let mut copied = tag + text[tag..].find(|c: char| c.is_whitespace() || c == '>' || c == '/').unwrap_or(0);
    let mut prepared = text[..copied].to_owned();
    for (name, value) in defaults.iter().filter(|(name, _)| !root.has_attribute(name.as_str())) {
        prepared += &format!(" {name}=\"{value}\"");
    }
    for size in root.attributes().filter(|a| matches!(a.name(), "width" | "height") && root.has_attribute("viewBox")) {
        prepared += &text[copied..size.range().start];
        copied = size.range().end;
    }
    Ok(prepared + &text[copied..])
}

/// How deep the tags nest, told without recursion.
fn depth(text: &str) -> usize {
    let (mut open, mut most) = (0usize, 0);
    for tag in text.split('<').skip(1) {
        if tag.starts_with('/') {
            open = open.saturating_sub(1);
        } else if tag.starts_with(char::is_alphabetic) && !tag.trim_end().ends_with("/>") {
            open += 1;
            most = most.max(open);
        }
    }
    most
}
