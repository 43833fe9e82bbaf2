//! Text: words in their fonts, and the spaces and breaks between them.

use super::code::{BREAKABLE_SENTENCE_SPACE, Code, ITALIC_CORRECTION, SENTENCE_SPACE, SPACE, points};
use super::state::{Font, State};
use super::tree::{Kind, Node};
use super::writer::{Step, Writer, length, misplaced, number};
use crate::typeset::Fault;

/// Keeps two letters from forming a ligature.
const NON_JOINER: &str = "\\u{200c}";

#[derive(Default)]
struct Flow {
    /// Whether lines may break here.
    breaks: bool,
    code: Code,
    /// The characters since the last change of font, and that font with its size.
    run: Option<(Font, f64, Code)>,
    /// A space that is dropped if nothing follows it on the line.
    space: Option<(State, char)>,
    /// Whether the line has begun.
    begun: bool,
    /// Whether the last character was a capital, after which a full stop ends no sentence.
    capital: bool,
    sentence_ended: bool,
}

impl Flow {
    fn append(&mut self, state: State, code: Code) {
        let size = state.look.text_size;
        if self.run.as_ref().is_some_and(|run| (run.0, run.1) != (state.font, size)) {
            self.end_run();
        }
        self.run.get_or_insert((state.font, size, Code::default())).2.push(code);
    }

    fn end_run(&mut self) {
        if let Some((font, size, run)) = self.run.take() {
            self.code.push(font.apply(size, run));
        }
    }

    fn put_space(&mut self) {
        if let Some((state, space)) = self.space.take() {
            self.append(state, Code::raw(format_args!("\\u{{{:x}}}", u32::from(space))));
        }
    }

    fn put(&mut self, state: State, code: Code) {
        self.put_space();
        self.append(state, code);
        self.begun = true;
    }

    fn put_box(&mut self, state: State, code: Code) {
        self.put(state, code);
        (self.capital, self.sentence_ended) = (false, false);
    }

    fn part_letters(&mut self) {
        if let Some(run) = self.run.as_mut().filter(|_| self.space.is_none()) {
            run.2.push(Code::raw(NON_JOINER));
        }
    }

    fn space(&mut self, state: State, wide: bool) {
        if self.begun || !self.breaks {
            let spaces = if self.breaks { [' ', BREAKABLE_SENTENCE_SPACE] } else { [SPACE, SENTENCE_SPACE] };
            self.put_space();
            self.space = Some((state, spaces[usize::from(wide)]));
        }
    }

    /// Ends the line, and adds something that stands between lines.
    fn put_between(&mut self, code: Code) {
        self.end_run();
        self.code.push(code);
        (self.space, self.begun) = (None, false);
    }

    fn note(&mut self, character: char) {
        match character {
            ')' | ']' | '\'' | ITALIC_CORRECTION => return,
            '.' | '?' | '!' | ':' => self.sentence_ended = !self.capital,
            _ => self.sentence_ended = false,
        }
        self.capital = character.is_ascii_uppercase();
    }
}

impl Writer<'_> {
    pub fn paragraphs(&mut self, nodes: &[Node], state: State) -> Result<Code, Fault> {
        let mut flow = Flow { breaks: true, ..Flow::default() };
        self.flow(nodes, state, &mut flow)?;
        flow.end_run();
        Ok(flow.code)
    }

    /// Text that is not broken, and keeps the spaces at its ends.
    pub fn line(&mut self, nodes: &[Node], state: State) -> Result<Code, Fault> {
        let mut flow = Flow::default();
        self.flow(nodes, state, &mut flow)?;
        flow.put_space();
        flow.end_run();
        Ok(flow.code)
    }

    fn flow(&mut self, nodes: &[Node], mut state: State, flow: &mut Flow) -> Result<(), Fault> {
        let mut steps = Vec::new();
        self.flatten(nodes, &mut state, &mut steps)?;
        self.pour(&steps, flow)
    }

    fn pour(&mut self, steps: &[Step], flow: &mut Flow) -> Result<(), Fault> {
        let mut remaining = steps.iter().enumerate();
        while let Some((index, &(node, state))) = remaining.next() {
            match &node.kind {
                Kind::Char(' ') => flow.space(state, flow.sentence_ended),
                Kind::Literal(' ') => flow.space(state, false),
                &Kind::Char(character) | &Kind::Literal(character) => {
                    if character.is_ascii() && (!state.ligatures || self.cuts.binary_search(&node.place.start).is_ok())
                    {
                        flow.part_letters();
                    }
                    flow.put(state, Code::glyph(character, state.mark(node.place)));
                    flow.note(character);
                }
                Kind::Group(nodes) => {
                    flow.part_letters();
                    self.flow(nodes, state, flow)?;
                    flow.part_letters();
                }
                Kind::Math(nodes) => flow.put_box(state, self.inline(nodes, state)?),
                Kind::Symbol(_) => flow.put_box(state, self.inline(std::slice::from_ref(node), state)?),
                Kind::Fence(_) => return Err(misplaced("left", node.place, state)),
                Kind::Table(arguments, body) => match self.table(arguments, body, node.place, state)? {
                    (table, true) if flow.breaks => flow.put_between(table),
                    (table, _) => flow.put_box(state, table),
                },
                Kind::Primitive(name, arguments) => match &**name {
                    "@kern" => flow.put(state, Code::kern(length(&arguments[0], node.place, state.look)?)),
                    "@box" => flow.put_box(state, self.boxed(&arguments[0], state)?),
                    "@par" | "@row" if flow.breaks => {
                        // A second `\\` leaves an empty line, and a second `\par` nothing.
                        let empty = !flow.begun && &**name == "@row";
                        let gap = length(&arguments[0], node.place, state.look)?;
                        let gap = gap + if empty { 1.2 * state.look.text_size } else { 0.0 };
                        flow.put_between(Code::call("end-line", [Code::raw(points(gap))]));
                    }
                    "@align" if flow.breaks => {
                        // It holds to the end of the group, or to the next of its kind.
                        let rest = &steps[index + 1..];
                        let count = rest.iter().take_while(|(node, _)| node.primitive("@align").is_none()).count();
                        let mut inner = Flow { breaks: true, ..Flow::default() };
                        self.pour(&rest[..count], &mut inner)?;
                        inner.end_run();
                        let side = Code::raw(number(&arguments[0], node.place)?);
                        flow.put_between(Code::call("aligned", [side, inner.code.content()]));
                        remaining.by_ref().take(count).for_each(drop);
                    }
                    // As in TeX, a box has one line.
                    "@par" | "@row" | "@align" => {}
                    _ => match self.call(name, arguments, node.place, state)? {
                        block if flow.breaks && self.spec.call(name) == Some("p") => flow.put_between(block),
                        code => flow.put_box(state, code),
                    },
                },
            }
        }
        Ok(())
    }
}
