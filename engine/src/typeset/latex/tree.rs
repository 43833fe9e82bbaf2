//! Expanded tokens become a tree, through mitex's parser.
//!
//! mitex reads text and keeps no places. So it is shown the tokens' shape alone, with `x` for every
//! character and symbol, and its leaves are then paired with the tokens again, in order.

use std::sync::Arc;

use mitex_parser::syntax::{SyntaxElement, SyntaxKind, SyntaxNode};

use super::spec::{Spec, Symbol};
use super::token::{Lexeme, Place, Token};
use crate::typeset::Fault;

#[derive(Clone, Debug)]
pub struct Node {
    pub kind: Kind,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Char(char),
    /// A character that is neither a prime, nor a space to be merged, nor part of a ligature.
    Literal(char),
    Symbol(Symbol),
    Group(Vec<Node>),
    Primitive(Arc<str>, Vec<Vec<Node>>),
    Math(Vec<Node>),
    /// What stands between `\left` and `\right`, with the delimiters first and last.
    Fence(Vec<Node>),
    /// Arguments and body.
    Table(Vec<Vec<Node>>, Vec<Node>),
}

impl Node {
    pub fn is_space(&self) -> bool {
        matches!(self.kind, Kind::Char(' '))
    }

    /// How many nodes this is, with all those in it.
    pub fn size(&self) -> usize {
        1 + match &self.kind {
            Kind::Char(_) | Kind::Literal(_) | Kind::Symbol(_) => 0,
            Kind::Group(nodes) | Kind::Math(nodes) | Kind::Fence(nodes) => size(nodes),
            Kind::Primitive(_, arguments) => arguments.iter().map(|nodes| size(nodes)).sum(),
            Kind::Table(arguments, body) => arguments.iter().chain([body]).map(|nodes| size(nodes)).sum(),
        }
    }

    /// The arguments, if this is the primitive named.
    pub fn primitive(&self, wanted: &str) -> Option<&[Vec<Node>]> {
        match &self.kind {
            Kind::Primitive(name, arguments) if &**name == wanted => Some(arguments),
            _ => None,
        }
    }
}

pub fn size(nodes: &[Node]) -> usize {
    nodes.iter().map(Node::size).sum()
}

/// The characters of an argument that is a name, a number or a length.
pub fn spell(nodes: &[Node]) -> String {
    let each = nodes.iter().map(|node| match &node.kind {
        Kind::Char(character) | Kind::Literal(character) => character.to_string(),
        Kind::Group(nodes) => spell(nodes),
        _ => "?".into(),
    });
    each.collect()
}

pub fn parse(spec: &Spec, tokens: &[Token]) -> Result<Vec<Node>, Fault> {
    check_arguments(spec, tokens)?;
    let mut shape = String::new();
    for token in tokens {
        match token.name().map(|name| &**name) {
            Some("@math") => shape += "\\(",
            Some("@endmath") => shape += "\\)",
            Some("@table") => shape += "\\begin{table}",
            Some("@endtable") => shape += "\\end{table}",
            Some(name) if spec.symbol_named(name).is_none() => shape.extend(["\\", name, " "]),
            None if token.is('{') || token.is('}') => shape += &token.to_string(),
            _ => shape.push('x'),
        }
    }
    let root = mitex_parser::parse_without_macro(&shape, spec.shapes.clone());
    Ok(Pairing { spec, tokens: tokens.iter() }.children(&root))
}

/// Our macros give a primitive all its arguments, in braces, but an `\egroup` in one can end it early. Primitives
/// could then take one another as arguments, to a depth that the limit on groups does not see.
fn check_arguments(spec: &Spec, tokens: &[Token]) -> Result<(), Fault> {
    // How many arguments are still to come: here, and outside each open brace.
    let (mut owed, mut outside) = (0_usize, Vec::new());
    for token in tokens {
        let primitive = token.name().filter(|name| spec.symbol_named(name).is_none());
        if owed > 0 && (primitive.is_some() || token.is('}')) {
            return Err(token.place.fault("a group is closed in the middle of a command's argument"));
        }
        owed = owed.saturating_sub(1);
        if let Some(name) = primitive {
            owed = spec.arity(name);
        } else if token.is('{') {
            outside.push(std::mem::take(&mut owed));
        } else if token.is('}') {
            owed = outside.pop().unwrap_or_default();
        }
    }
    match tokens.last() {
        Some(last) if owed > 0 => Err(last.place.fault("an argument is missing after this")),
        _ => Ok(()),
    }
}

struct Pairing<'a> {
    spec: &'a Spec,
    tokens: std::slice::Iter<'a, Token>,
}

impl Pairing<'_> {
    fn children(&mut self, parent: &SyntaxNode) -> Vec<Node> {
        let mut nodes = Vec::new();
        for child in parent.children_with_tokens() {
            match child {
                SyntaxElement::Node(child) => self.branch(&child, &mut nodes),
                SyntaxElement::Token(word) if word.kind() == SyntaxKind::TokenWord => {
                    let spec = self.spec;
                    nodes.extend(self.tokens.by_ref().take(word.text().len()).filter_map(|token| leaf(spec, token)));
                }
                SyntaxElement::Token(space) if space.kind().is_trivia() => {}
                SyntaxElement::Token(_) => drop(self.tokens.next()),
            }
        }
        nodes
    }

    fn branch(&mut self, node: &SyntaxNode, nodes: &mut Vec<Node>) {
        let Some(first) = self.tokens.as_slice().first() else { return };
        let mut children = self.children(node);
        let kind = match node.kind() {
            SyntaxKind::ItemCurly => Kind::Group(children),
            SyntaxKind::ItemFormula => Kind::Math(children),
            SyntaxKind::ItemLR => Kind::Fence(children),
            SyntaxKind::ItemCmd | SyntaxKind::ItemBegin => {
                let name = first.name().cloned().unwrap_or_default();
                Kind::Primitive(name, children.into_iter().map(unbrace).collect())
            }
            SyntaxKind::ItemEnv => match children.remove(0).kind {
                Kind::Primitive(_, arguments) => Kind::Table(arguments, children),
                _ => unreachable!("an environment begins with its head"),
            },
            _ => return nodes.append(&mut children),
        };
        nodes.push(Node { kind, place: first.place });
    }
}

fn unbrace(node: Node) -> Vec<Node> {
    match node.kind {
        Kind::Group(nodes) => nodes,
        _ => vec![node],
    }
}

fn leaf(spec: &Spec, token: &Token) -> Option<Node> {
    let kind = match &token.lexeme {
        Lexeme::Char(character) => Kind::Char(*character),
        Lexeme::Literal(character) => Kind::Literal(*character),
        Lexeme::Command(name) | Lexeme::Fixed(name) => Kind::Symbol(spec.symbol_named(name)?),
    };
    Some(Node { kind, place: token.place })
}
