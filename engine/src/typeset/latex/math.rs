//! Mathematics: a list of atoms, each a nucleus with scripts, and the spaces between them.

use std::slice;

use super::code::{Code, ITALIC_CORRECTION, Mark, STRETCHY, points};
use super::spacing::{self, Class};
use super::spec::Symbol;
use super::state::{Alphabet, Family, Font, Look, Posture, State, Style};
use super::token::Place;
use super::tree::{Kind, Node, spell};
use super::writer::{Step, Writer, length, misplaced};
use crate::typeset::Fault;

/// The width of an absent delimiter, in points.
const NULL_DELIMITER: f64 = 1.2;
/// The room that Typst leaves on each side of a fraction, in ems.
const FRACTION_PADDING: f64 = 0.1;

struct Atom {
    class: Class,
    nucleus: Code,
    /// The nucleus, if it is a single glyph, accented or not. TeX places scripts on boxes differently.
    glyph: Option<char>,
    /// The superscript and the subscript.
    scripts: [Option<Code>; 2],
    /// Whether the superscript holds only primes so far, and may still grow.
    primed: bool,
    /// Whether the scripts stand above and below.
    limits: bool,
}

impl Atom {
    fn new(class: Class, nucleus: Code) -> Self {
        Self { class, nucleus, glyph: None, scripts: [None, None], primed: false, limits: false }
    }

    fn is_bare(&self) -> bool {
        self.scripts.iter().all(Option::is_none)
    }

    fn code(self, look: Look) -> Code {
        if self.is_bare() {
            return self.nucleus;
        }
        let face = look.face(self.scripts.iter().all(Option::is_some));
        let [above, below] = self.scripts.map(|script| script.map_or(Code::raw("none"), Code::content));
        let nucleus = self.nucleus.and(if self.glyph.is_some() { "" } else { "#solid" }).content();
        if self.limits {
            Code::call("with-limits", [above, nucleus, below])
        } else {
            Code::call("with-scripts", [face, nucleus, above, below])
        }
    }
}

enum Item {
    Atom(Atom),
    /// Something that takes no part in the spacing of atoms.
    Glue(Code),
}

type List = Vec<(Item, Look)>;

impl Writer<'_> {
    /// Writes a list. `ambient` is the look that holds where the code will stand, if known.
    pub fn math(&mut self, nodes: &[Node], state: State, ambient: Option<Look>) -> Result<Code, Fault> {
        let list = self.list(nodes, state, false)?;
        Ok(self.join(list, ambient))
    }

    fn join(&self, list: List, ambient: Option<Look>) -> Code {
        let atoms = list.iter().filter_map(|(item, _)| if let Item::Atom(atom) = item { Some(atom) } else { None });
        let mut classes: Vec<Class> = atoms.map(|atom| atom.class).collect();
        spacing::settle(&mut classes);
        let mut classes = classes.into_iter();
        let mut runs: Vec<(Look, Code)> = Vec::new();
        let (mut before, mut kerned) = (None, None);
        for (item, look) in list {
            let code = match item {
                Item::Glue(code) => {
                    kerned = None;
                    code
                }
                Item::Atom(atom) => {
                    let class = classes.next().unwrap_or(atom.class);
                    let kern = kerned.zip(atom.glyph).map_or(0.0, |(left, right)| self.spec.kern(left, right));
                    let space = before.map(|before| spacing::between(before, class, look.style >= Style::Script));
                    // Even a space of nothing keeps Typst from adding its own.
                    let space = space.map(|mu| Code::kern(mu * look.mu() + kern * look.size()));
                    (before, kerned) = (Some(class), atom.glyph.filter(|_| atom.is_bare()));
                    space.unwrap_or_default().then(atom.code(look))
                }
            };
            match runs.last_mut() {
                Some((last, run)) if *last == look => run.push(code),
                _ => runs.push((look, code)),
            }
        }
        runs.into_iter().map(|(look, run)| if ambient == Some(look) { run } else { look.apply(run) }).collect()
    }

    fn list(&mut self, nodes: &[Node], state: State, fenced: bool) -> Result<List, Fault> {
        let mut list = List::new();
        if let Some(at) = nodes.iter().position(|node| node.primitive("@infix").is_some()) {
            list.push((Item::Atom(self.fraction(&nodes[..at], &nodes[at], &nodes[at + 1..], state)?), state.look));
            return Ok(list);
        }
        let mut steps = Vec::new();
        self.flatten(nodes, &mut state.clone(), &mut steps)?;
        steps.retain(|(node, _)| !node.is_space() && node.primitive("@par").is_none());
        let mut steps = steps.as_slice();
        while let Some(&(node, state)) = steps.first() {
            let mut taken = 1;
            let item = match &node.kind {
                Kind::Char('\'') => {
                    let prime = self.spec.symbol_named("prime").map_or('′', |prime| prime.character);
                    let prime = state.look.superscript().apply(Code::glyph(prime, state.mark(node.place)).and("#z"));
                    attach(&mut list, 0, prime, node.place, state.look)?.primed = true;
                    None
                }
                Kind::Primitive(name, _) if matches!(&**name, "@sup" | "@sub") => {
                    taken = 2;
                    self.script(&mut list, usize::from(&**name == "@sub"), steps)?;
                    None
                }
                Kind::Primitive(name, arguments) if &**name == "@limits" => {
                    let Some((Item::Atom(atom @ Atom { class: Class::Op, .. }), _)) = list.last_mut() else {
                        return Err(misplaced(name, node.place, state));
                    };
                    let choice = spell(&arguments[0]);
                    atom.limits = choice == "always" || (choice == "display" && state.look.style == Style::Display);
                    None
                }
                Kind::Primitive(name, arguments) if &**name == "@kern" => {
                    Some(Item::Glue(Code::kern(length(&arguments[0], node.place, state.look)?)))
                }
                Kind::Primitive(name, arguments) if &**name == "@middle" && fenced => {
                    let delimiter = self.delimiter(&arguments[0], node.place, state)?.unwrap_or_default();
                    Some(Item::Atom(Atom::new(Class::Ord, Code::call("math.mid", [delimiter.content()]))))
                }
                _ => {
                    let word = word(steps);
                    taken = word.len().max(1);
                    Some(Item::Atom(if word.is_empty() { self.atom(node, state)? } else { spelt(word) }))
                }
            };
            list.extend(item.map(|item| (item, state.look)));
            steps = &steps[taken..];
        }
        Ok(list)
    }

    /// Attaches the script that follows the `^` or `_` with which `steps` begin.
    fn script(&mut self, list: &mut List, side: usize, steps: &[Step]) -> Result<(), Fault> {
        let (sign, outer) = steps[0];
        let is_sign = |node: &Node| ["@sup", "@sub", "@tab", "@row"].iter().any(|name| node.primitive(name).is_some());
        let Some(&(node, state)) = steps.get(1).filter(|(node, _)| !is_sign(node)) else {
            return Err(sign.place.fault("a script is missing after this"));
        };
        let look = Look { cramped: side == 1 || state.look.cramped, ..state.look.superscript() };
        let nodes = if let Kind::Group(nodes) = &node.kind { nodes } else { slice::from_ref(node) };
        let script = self.math(nodes, state.with(look), None)?;
        attach(list, side, script, sign.place, outer.look).map(drop)
    }

    fn atom(&mut self, node: &Node, state: State) -> Result<Atom, Fault> {
        let (place, look) = (node.place, state.look);
        let ord = |nucleus| Atom::new(Class::Ord, nucleus);
        let (name, arguments) = match &node.kind {
            &Kind::Char(character) | &Kind::Literal(character) => return Ok(self.character(character, place, state)),
            &Kind::Symbol(symbol) => return Ok(glyph(symbol, place, state)),
            Kind::Group(nodes) => return self.group(Class::Ord, nodes, state),
            Kind::Math(_) => return Err(place.fault("this is mathematics already, and needs no $")),
            Kind::Fence(nodes) => return self.fence(nodes, place, state),
            Kind::Table(arguments, body) => return Ok(ord(self.table(arguments, body, place, state)?.0)),
            Kind::Primitive(name, arguments) => (&**name, arguments),
        };
        let mark = state.mark(place);
        let cramped = state.with(look.cramp());
        Ok(match name {
            "@class" => match Class::named(&spell(&arguments[0])) {
                Some(class) => self.group(class, &arguments[1], state)?,
                // A `function`, such as sin: an operator that takes no limits.
                None => Atom { limits: false, ..self.group(Class::Op, &arguments[1], state)? },
            },
            "@like" => {
                let class = match self.list(&arguments[0], state, false)?.first() {
                    Some((Item::Atom(Atom { class: class @ (Class::Bin | Class::Rel), .. }), _)) => *class,
                    _ => Class::Ord,
                };
                self.group(class, &arguments[1], state)?
            }
            "@box" => ord(self.boxed(&arguments[0], state.text())?),
            "@accent" => {
                let Some(Kind::Symbol(accent)) = arguments[0].first().map(|node| &node.kind) else {
                    return Err(misplaced(name, place, state));
                };
                let base = self.group(Class::Ord, &arguments[1], cramped)?;
                let accent = Code::raw(format_args!("\"\\u{{{:x}}}\"", u32::from(accent.character)));
                let code = Code::call("math.accent", [base.nucleus.content(), accent]).marked(0, mark);
                Atom { glyph: base.glyph.and(Some('^')), ..ord(code) }
            }
            "@root" => {
                let small = state.with(Look { style: Style::ScriptScript, ..look });
                let index = self.math(&arguments[0], small, None)?;
                let earlier = index.marks().len();
                let index = if index.text().is_empty() { Code::raw("none") } else { index.content() };
                let body = self.math(&arguments[1], cramped, Some(cramped.look))?.content();
                ord(Code::call("math.root", [index, body]).marked(earlier, mark).and("#z"))
            }
            "@overline" => {
                let body = self.math(&arguments[0], cramped, Some(cramped.look))?.and("#z").content();
                ord(Code::call("math.overline", [body]).marked(0, mark).and("#z"))
            }
            "@underline" => {
                let body = self.math(&arguments[0], state, Some(look))?.and("#z").content();
                let earlier = body.marks().len();
                ord(Code::call("math.underline", [body]).marked(earlier, mark).and("#z"))
            }
            "@big" => ord(match self.delimiter(&arguments[1], place, state)? {
                Some(delimiter) => {
                    let size = Code::raw(points(length(&arguments[0], place, look)?));
                    Code::call("sized", [size, delimiter.content()])
                }
                None => Code::kern(0.0),
            }),
            _ => ord(self.call(name, arguments, place, state)?),
        })
    }

    fn group(&mut self, class: Class, nodes: &[Node], state: State) -> Result<Atom, Fault> {
        let list = self.list(nodes, state, false)?;
        let glyph = match &list[..] {
            [(Item::Atom(only), look)] if only.is_bare() && look.style == state.look.style => only.glyph,
            _ => None,
        };
        let limits = class == Class::Op && state.look.style == Style::Display;
        Ok(Atom { glyph, limits, ..Atom::new(class, self.join(list, Some(state.look))) })
    }

    fn character(&self, typed: char, place: Place, state: State) -> Atom {
        let from = |first: char, step: u32| char::from_u32(u32::from(first) + step).unwrap_or(typed);
        let code = u32::from(typed);
        let character = match (state.alphabet, typed) {
            (Alphabet::From(first), 'A'..='Z') => from(first, code - u32::from('A')),
            (Alphabet::From(first), 'a'..='z') => from(first, code - u32::from('a') + 26),
            (Alphabet::From('𝔸'), '0'..='9') => from('𝟘', code - u32::from('0')),
            (_, 'α'..='ω') => from('𝛼', code - u32::from('α')),
            _ => typed,
        };
        let plain = Symbol { character, class: Class::Ord, delimiter: false };
        glyph(self.spec.symbol_typed(character).unwrap_or(plain), place, state)
    }

    /// The stretching form of a delimiter, or `None` for the `.` that stands for none.
    fn delimiter(&self, nodes: &[Node], place: Place, state: State) -> Result<Option<Code>, Fault> {
        let node = nodes.iter().find(|node| !node.is_space());
        let symbol = match node.map(|node| &node.kind) {
            None | Some(Kind::Char('.')) => return Ok(None),
            Some(Kind::Char('<')) => self.spec.symbol_named("langle"),
            Some(Kind::Char('>')) => self.spec.symbol_named("rangle"),
            Some(Kind::Char(character)) => self.spec.symbol_typed(*character),
            Some(Kind::Symbol(symbol)) => Some(*symbol),
            _ => None,
        };
        let place = node.map_or(place, |node| node.place);
        let symbol = symbol.filter(|symbol| symbol.delimiter);
        let stretchy = symbol.and_then(|symbol| char::from_u32(STRETCHY + u32::from(symbol.character)));
        let stretchy = stretchy.ok_or_else(|| place.fault("this is not a delimiter that can change its size"))?;
        Ok(Some(Code::glyph(stretchy, state.mark(place))))
    }

    fn fence(&mut self, nodes: &[Node], place: Place, state: State) -> Result<Atom, Fault> {
        let [left, body @ .., right] = nodes else { return Err(place.fault("a delimiter is missing after \\right")) };
        let side = |writer: &Self, node| {
            let delimiter = writer.delimiter(slice::from_ref(node), place, state)?;
            Ok::<_, Fault>(delimiter.map_or(Code::raw(points(NULL_DELIMITER)), Code::content))
        };
        let (left, right) = (side(self, left)?, side(self, right)?);
        // TeX's delimiters cover nine tenths of a formula, but never fall over 5 points short of it.
        let rows = |node: &Node| match &node.kind {
            Kind::Table(_, body) => body.iter().filter(|node| node.primitive("@row").is_some()).count() + 1,
            _ => 0,
        };
        let tall = body.iter().any(|node| rows(node) > 4);
        let list = self.list(body, state, true)?;
        let [open, close] =
            [Class::Open, Class::Close].map(|class| (Item::Atom(Atom::new(class, Code::default())), state.look));
        let body = self.join([open].into_iter().chain(list).chain([close]).collect(), Some(state.look));
        Ok(Atom::new(Class::Inner, Code::call("fence", [left, body.content(), right, Code::raw(tall)])))
    }

    /// `\@infix{left}{right}{thickness}`, which makes a fraction of the list that it stands in.
    fn fraction(&mut self, above: &[Node], infix: &Node, below: &[Node], state: State) -> Result<Atom, Fault> {
        let (arguments, look) = (infix.primitive("@infix").unwrap_or_default(), state.look);
        if let Some(second) = below.iter().find(|node| node.primitive("@infix").is_some()) {
            return Err(second.place.fault("this is a second fraction in one group: add braces"));
        }
        let thickness = (!arguments[2].is_empty()).then(|| length(&arguments[2], infix.place, look)).transpose()?;
        let numerator = self.math(above, state.with(look.numerator()), None)?.content();
        let denominator = self.math(below, state.with(look.numerator().cramp()), None)?.content();
        let earlier = numerator.marks().len();
        let rule = Mark { thickness, ..state.mark(infix.place) };
        let padding = Code::kern(-FRACTION_PADDING * look.size());
        let parts = [
            self.math(&arguments[0], state, Some(look))?,
            padding.clone(),
            Code::call("math.frac", [numerator, denominator]).marked(earlier, rule),
            padding,
            self.math(&arguments[1], state, Some(look))?,
        ];
        Ok(Atom::new(Class::Ord, parts.into_iter().collect()))
    }
}

/// Adds a superscript (side 0) or a subscript (side 1) to the last atom, or to an empty one.
fn attach(list: &mut List, side: usize, script: Code, place: Place, look: Look) -> Result<&mut Atom, Fault> {
    if !matches!(list.last(), Some((Item::Atom(_), _))) {
        list.push((Item::Atom(Atom::new(Class::Ord, Code::default())), look));
    }
    let Some((Item::Atom(atom), _)) = list.last_mut() else { unreachable!("an atom was just added") };
    if atom.scripts[side].is_some() && !(side == 0 && atom.primed) {
        return Err(place.fault(format!("this is a second {}script: add braces", ["super", "sub"][side])));
    }
    atom.scripts[side].get_or_insert_default().push(script);
    atom.primed &= side == 1;
    Ok(atom)
}

fn glyph(symbol: Symbol, place: Place, state: State) -> Atom {
    let mut code = Code::glyph(symbol.character, state.mark(place));
    let follows_alphabet = symbol.character.is_ascii_alphanumeric() || ('Α'..='Ω').contains(&symbol.character);
    if follows_alphabet && matches!(state.alphabet, Alphabet::Text(Font { bold: true, .. })) {
        code = Code::call("heavy", [code.content()]);
    }
    let limits = symbol.class == Class::Op && state.look.style == Style::Display;
    Atom { glyph: Some(symbol.character), limits, ..Atom::new(symbol.class, code) }
}

/// The leading steps that are set in a text font, for its kerns and ligatures or since the math faces lack it.
fn word<'s, 'n>(steps: &'s [Step<'n>]) -> &'s [Step<'n>] {
    let first = steps[0].1;
    let font = if let Alphabet::Text(font) = first.alphabet { font } else { return &[] };
    let in_math_faces = font.family == Family::Roman && font.posture == Posture::Upright;
    let letters = steps.iter().take_while(|(node, state)| {
        let letter = |c: char| c.is_ascii_alphabetic() || (c.is_ascii_digit() && !in_math_faces);
        matches!(node.kind, Kind::Char(character) if letter(character))
            && (state.alphabet, state.look) == (first.alphabet, first.look)
    });
    let mut count = letters.count();
    // A script belongs to the last letter alone.
    let scripted = |(node, _): &Step| node.primitive("@sup").or(node.primitive("@sub")).is_some();
    count -= usize::from(in_math_faces && count > 0 && steps.get(count).is_some_and(scripted));
    &steps[..if in_math_faces && count < 2 { 0 } else { count }]
}

fn spelt(word: &[Step]) -> Atom {
    let State { alphabet, look, .. } = word[0].1;
    let font = if let Alphabet::Text(font) = alphabet { font } else { Font::default() };
    let letters = word.iter().filter_map(|(node, state)| match node.kind {
        Kind::Char(letter) => Some(Code::glyph(letter, state.mark(node.place))),
        _ => None,
    });
    let letters = letters.collect::<Code>().and(format_args!("\\u{{{:x}}}", u32::from(ITALIC_CORRECTION)));
    let code = Font { bold: font.bold || look.bold, ..font }.apply(look.size(), letters);
    Atom::new(Class::Ord, Code::call("hbox", [code.content()]))
}
