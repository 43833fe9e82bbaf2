//! Checks an SVG's text and rewrites its outermost tag, before usvg sees it.

use std::collections::BTreeSet;

use super::{SvgError, extent};

/// Puts `defaults` on the root, and takes off a size that would scale its user units.
pub fn prepare(
    text: &str,
    defaults: &[(String, String)],
    lost: &mut BTreeSet<&'static str>,
) -> Result<String, SvgError> {
    let document = extent::parse_within_limits(text)?;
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
