//! Writes the tree as Typst source: here, what text and mathematics have in common.

use rustc_hash::FxHashMap;

use super::code::{Code, points};
use super::limit::{BOXES, LAYOUT, cost};
use super::spec::Spec;
use super::state::{Look, State, Style};
use super::token::Place;
use super::tree::{Kind, Node, spell};
use super::value;
use crate::typeset::{Fault, Rgba};

pub struct Writer<'a> {
    pub spec: &'a Spec,
    /// Where parts begin and end.
    pub cuts: &'a [usize],
    colors: FxHashMap<String, Rgba>,
    /// The number of the last numbered equation.
    pub equations: usize,
    /// How much of [`LAYOUT`] has been asked for.
    spent: usize,
}

/// A node, and the state in which it is set.
pub type Step<'n> = (&'n Node, State);

impl<'a> Writer<'a> {
    pub fn new(spec: &'a Spec, cuts: &'a [usize]) -> Self {
        Self { spec, cuts, colors: FxHashMap::default(), equations: 0, spent: 0 }
    }

    pub fn document(&mut self, nodes: &[Node]) -> Result<Code, Fault> {
        let body = self.paragraphs(nodes, State::default())?;
        Ok(Code::raw("#import \"/scope.typ\": *;").then(Code::call("sheet", [body.content()])))
    }

    pub fn spend(&mut self, cost: usize, state: State, place: Place) -> Result<(), Fault> {
        self.spent += cost << state.boxes;
        if self.spent > LAYOUT {
            return Err(place.fault(format!("this is over the limit of {LAYOUT} steps of layout: divide the formula")));
        }
        Ok(())
    }

    fn cost(&self, node: &Node) -> usize {
        match &node.kind {
            Kind::Fence(_) => 2 * cost::STRETCHY,
            Kind::Table(..) => cost::BOX,
            Kind::Primitive(name, _) => match &**name {
                "@middle" | "@root" | "@big" => cost::STRETCHY,
                "@arrow" => cost::ARROW,
                _ => self.spec.call(name).map_or(1, |_| cost::BOX),
            },
            _ => 1,
        }
    }

    /// Carries out the commands that only change the state or choose between nodes, and lists the rest.
    pub fn flatten<'n>(
        &mut self,
        nodes: &'n [Node],
        state: &mut State,
        steps: &mut Vec<Step<'n>>,
    ) -> Result<(), Fault> {
        for node in nodes {
            self.spend(self.cost(node), *state, node.place)?;
            let Kind::Primitive(name, arguments) = &node.kind else {
                steps.push((node, *state));
                continue;
            };
            let word = |index: usize| spell(&arguments[index]).trim().to_owned();
            match &**name {
                "@scope" => self.flatten(&arguments[0], &mut state.clone(), steps)?,
                "@mode" => self.flatten(&arguments[usize::from(!state.in_math)], state, steps)?,
                "@choice" => self.flatten(&arguments[state.look.style as usize], &mut state.clone(), steps)?,
                "@set" => {
                    let (key, value) = (word(0), word(1));
                    state.set(&key, &value).ok_or_else(|| node.place.fault(format!("there is no {key} {value}")))?;
                }
                "@color" => {
                    let built_in = |name: &str| value::color("HTML", self.spec.color(name)?, &|_| None);
                    let named = |name: &str| self.colors.get(name).copied().or_else(|| built_in(name));
                    let unknown = || node.place.fault(format!("unknown colour {}", word(2)));
                    let color = value::color(&word(1), &word(2), &named).ok_or_else(unknown)?;
                    match word(0) {
                        name if name.is_empty() => state.color = color,
                        name => drop(self.colors.insert(name, color)),
                    }
                }
                _ => steps.push((node, *state)),
            }
        }
        Ok(())
    }

    /// A box of the nodes, as mathematics or as text according to the state.
    pub fn boxed(&mut self, nodes: &[Node], state: State) -> Result<Code, Fault> {
        Ok(if state.in_math {
            Code::call("formula", [self.math(nodes, state, None)?.content()])
        } else {
            Code::call("hbox", [self.line(nodes, state)?.content()])
        })
    }

    /// Calls a function of the scope. `commands.txt` lists them, with the kinds of their arguments.
    pub fn call(&mut self, name: &str, arguments: &[Vec<Node>], place: Place, state: State) -> Result<Code, Fault> {
        let kinds = self.spec.call(name).ok_or_else(|| misplaced(name, place, state))?;
        let mut written = Vec::new();
        for (kind, nodes) in kinds.chars().zip(arguments) {
            written.push(match kind {
                'b' => self.boxed(nodes, enter_box(state, place)?)?.content(),
                'u' => self.boxed(nodes, state)?.content(),
                'p' => self.paragraphs(nodes, state.text())?.content(),
                'l' => Code::raw(points(length(nodes, place, state.look)?)),
                'n' => Code::raw(number(nodes, place)?),
                _ => {
                    // A rule, in any colour that its argument sets.
                    let mut colored = state;
                    self.flatten(nodes, &mut colored, &mut Vec::new())?;
                    Code::line(colored.mark(place)).content()
                }
            });
        }
        Ok(Code::call(&format!("tex-{}", &name[1..]), written))
    }

    /// A formula in text, or in the text of a formula.
    pub fn inline(&mut self, nodes: &[Node], state: State) -> Result<Code, Fault> {
        Ok(Code::call("inline", [self.math(nodes, state.math(Style::Text), None)?.content()]))
    }
}

pub fn enter_box(state: State, place: Place) -> Result<State, Fault> {
    if state.boxes == BOXES {
        return Err(place.fault(format!("boxes, braces and tables are nested more than {BOXES} deep")));
    }
    Ok(State { boxes: state.boxes + 1, ..state })
}

pub fn length(nodes: &[Node], place: Place, look: Look) -> Result<f64, Fault> {
    let written = spell(nodes);
    let wrong = || place.fault(format!("expected a length such as 2pt, under 16384pt, and found \"{written}\""));
    value::length(&written, look).ok_or_else(wrong)
}

pub fn number(nodes: &[Node], place: Place) -> Result<f64, Fault> {
    let written = spell(nodes);
    value::number(&written).ok_or_else(|| place.fault(format!("expected a number, and found \"{written}\"")))
}

pub fn misplaced(primitive: &str, place: Place, state: State) -> Fault {
    place.fault(match primitive {
        "@tab" => "& divides the columns of a table, and cannot stand in a group or in text: write \\& to print it",
        "@rule" | "@span" | "@tag" => "this must stand directly in a table or an equation",
        "@middle" => "\\middle must stand between \\left and \\right",
        "@limits" if state.in_math => "this must follow an operator, such as \\sum",
        _ if state.in_math => "this cannot stand here in a formula",
        _ => "this is mathematics, and must stand between $ signs",
    })
}
