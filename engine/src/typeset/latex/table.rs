//! Alignments: arrays, matrices, tabulars and displayed equations.
//!
//! `\@table{kind}{columns}{separation}{stretch}{style}` begins one. The kind names the scope's way of
//! spacing rows. Columns are written as for LaTeX's `array`, and `L` is an `l` that begins with an empty
//! atom, as amsmath's do. Cells are mathematics in the style given, or text if none is.

use super::code::{Code, points};
use super::limit::{COLUMNS, cost};
use super::state::{State, Style};
use super::token::Place;
use super::tree::{Kind, Node, size, spell};
use super::writer::{Writer, enter_box, length, number};
use crate::typeset::Fault;

/// The gap between two rules side by side, in points.
const DOUBLE_RULE_GAP: f64 = 2.0;

/// What stands beside a column's cells.
#[derive(Clone, Copy)]
enum Border<'n> {
    Gap(f64),
    Rule(Place),
    /// The argument of `@{…}`.
    Insert(&'n [Node]),
}

#[derive(Clone)]
struct Column<'n> {
    before: Vec<Border<'n>>,
    /// The argument of `>{…}`, with which every cell begins.
    opening: &'n [Node],
    alignment: char,
    /// The width of a column of paragraphs.
    width: Option<f64>,
    after: Vec<Border<'n>>,
}

impl Column<'_> {
    /// How many nodes it adds to each cell.
    fn size(&self) -> usize {
        let border = |border: &Border| match border {
            Border::Gap(_) => 0,
            Border::Rule(_) => 1,
            Border::Insert(nodes) => size(nodes),
        };
        size(self.opening) + self.before.iter().chain(&self.after).map(border).sum::<usize>()
    }
}

/// What every cell of a table needs to know.
#[derive(Clone, Copy)]
struct Setting {
    state: State,
    separation: f64,
    place: Place,
}

impl Writer<'_> {
    /// The table, and whether it is a display that stands on lines of its own.
    pub fn table(
        &mut self,
        arguments: &[Vec<Node>],
        body: &[Node],
        place: Place,
        outer: State,
    ) -> Result<(Code, bool), Fault> {
        let kind: String = spell(&arguments[0]).chars().filter(char::is_ascii_lowercase).collect();
        let inner = enter_box(outer, place)?;
        let state = Style::numbered(&spell(&arguments[4])).map_or(inner.text(), |style| inner.math(style));
        let setting = Setting { state, separation: length(&arguments[2], place, outer.look)?, place };
        let columns = columns(&arguments[1], setting)?;
        let mut rows = Vec::new();
        for row in body.split_inclusive(|node| node.primitive("@row").is_some()) {
            let (end, row) = match row {
                [row @ .., end] if end.primitive("@row").is_some() => (Some(end), row),
                _ => (None, row),
            };
            let leading = row.iter().take_while(|node| is_blank(node) || node.primitive("@rule").is_some()).count();
            self.spend(cost::BOX * leading, state, place)?;
            let mut rules = Vec::new();
            for (rule, place) in row[..leading].iter().filter_map(|node| Some((node.primitive("@rule")?, node.place))) {
                rules.push(horizontal_rule(rule, place, state)?);
            }
            // What follows the last `\\` is a row only if it holds something.
            let cells = if end.is_none() && leading == row.len() {
                Vec::new()
            } else {
                self.row(&row[leading..], &columns, setting)?
            };
            let gap =
                end.and_then(|end| Some(length(&end.primitive("@row")?[0], end.place, outer.look))).transpose()?;
            let tag = self.tag(row, kind == "numbered" && !cells.is_empty(), setting)?;
            let gap = Code::raw(points(gap.unwrap_or_default()));
            rows.push(Code::array([Code::array(rules), Code::array(cells), tag, gap]));
        }
        let settings = format!("\"{kind}\",{},{}", points(outer.look.text_size), number(&arguments[3], place)?);
        let displayed = matches!(&*kind, "display" | "numbered");
        if displayed && outer.in_math {
            return Err(
                place.fault("this environment begins a formula of its own: within one, use aligned or gathered")
            );
        }
        Ok((Code::call("alignment", [Code::raw(settings), Code::array(rows)]), displayed))
    }

    /// The label at the right of an equation: that of `\tag`, or the next number.
    fn tag(&mut self, row: &[Node], numbered: bool, Setting { state, place, .. }: Setting) -> Result<Code, Fault> {
        let counted;
        let label = match row.iter().find_map(|node| node.primitive("@tag")) {
            Some([label]) if !label.is_empty() => label,
            None if numbered => {
                self.equations += 1;
                let text = format!("({})", self.equations);
                counted = text.chars().map(|character| Node { kind: Kind::Char(character), place }).collect();
                &counted
            }
            _ => return Ok(Code::raw("none")),
        };
        Ok(self.boxed(label, state.text())?.content())
    }

    fn row(&mut self, row: &[Node], columns: &[Column], setting: Setting) -> Result<Vec<Code>, Fault> {
        let (mut cells, mut at) = (Vec::new(), 0);
        let mut tabs = row.iter().filter(|node| node.primitive("@tab").is_some());
        let mut place = setting.place;
        for cell in row.split(|node| node.primitive("@tab").is_some()) {
            let mut cell: Vec<Node> = cell.iter().filter(|node| node.primitive("@tag").is_none()).cloned().collect();
            cell.drain(..cell.iter().take_while(|node| is_blank(node)).count());
            while cell.pop_if(|node| is_blank(node)).is_some() {}
            let (span, own) = match cell.first().and_then(|first| first.primitive("@span")) {
                Some(span) => (number(&span[0], place)?.max(1.0) as usize, Some(span)),
                None => (1, None),
            };
            if at + span > columns.len() {
                return Err(place.fault(format!("this row has more than the table's {} columns", columns.len())));
            }
            let code = match own {
                Some(own) => {
                    let column = self::columns(&own[1], setting)?.swap_remove(0);
                    self.cell(&[&own[2], &cell[1..]].concat(), &column, setting)?
                }
                None => self.cell(&cell, &columns[at], setting)?,
            };
            cells.push(Code::array([Code::raw(span), code.content()]));
            at += span;
            place = tabs.next().map_or(place, |tab| tab.place);
        }
        Ok(cells)
    }

    fn cell(&mut self, nodes: &[Node], column: &Column, setting: Setting) -> Result<Code, Fault> {
        let state = setting.state;
        self.spend(cost::BOX + column.size(), state, setting.place)?;
        let fill = |wanted: &str| Code::raw(if wanted.contains(column.alignment) { "#h(1fr)" } else { "" });
        let before = self.borders(&column.before, state)?;
        let empty = (column.alignment == 'L').then_some(Node { kind: Kind::Group(Vec::new()), place: setting.place });
        let nodes = &[empty.as_slice(), column.opening, nodes].concat();
        let body = match column.width {
            Some(width) => {
                Code::call("column", [Code::raw(points(width)), self.paragraphs(nodes, state.text())?.content()])
            }
            None => self.boxed(nodes, state)?,
        };
        Ok([before, fill("rc"), body, fill("lcLp"), self.borders(&column.after, state)?].into_iter().collect())
    }

    fn borders(&mut self, borders: &[Border], state: State) -> Result<Code, Fault> {
        let each = borders.iter().map(|border| match *border {
            Border::Gap(width) => Ok(Code::kern(width)),
            Border::Rule(place) => Ok(Code::call("column-rule", [Code::line(state.mark(place)).content()])),
            Border::Insert([]) => Ok(Code::default()),
            Border::Insert(nodes) => self.boxed(nodes, state),
        });
        each.collect()
    }
}

fn is_blank(node: &Node) -> bool {
    node.is_space() || node.primitive("@par").is_some()
}

/// `\@rule{columns}{thickness}`, where the columns are a range such as `2-3`, or nothing for all.
fn horizontal_rule(arguments: &[Vec<Node>], place: Place, state: State) -> Result<Code, Fault> {
    let written = spell(&arguments[0]);
    let column = |number: &str| number.trim().parse::<u8>().ok().filter(|number| *number > 0);
    let range = match written.split_once('-').and_then(|(first, last)| column(first).zip(column(last))) {
        Some((first, last)) => format!("({first},{last})"),
        None if written.is_empty() => "none".into(),
        None => return Err(place.fault("expected a range of columns, such as 2-3")),
    };
    let thickness = Code::raw(points(length(&arguments[1], place, state.look)?));
    Ok(Code::array([Code::raw(range), thickness, Code::line(state.mark(place)).content()]))
}

/// Reads a table's preamble, which has at least one column.
fn columns<'n>(preamble: &'n [Node], setting: Setting) -> Result<Vec<Column<'n>>, Fault> {
    let mut entries = Vec::new();
    unroll(preamble, setting.place, &mut entries)?;
    let (mut columns, mut borders, mut opening) = (Vec::<Column>::new(), Vec::new(), &[][..]);
    let gap = |beside: Option<&Border>| {
        (!matches!(beside, Some(Border::Insert(_)))).then_some(Border::Gap(setting.separation))
    };
    let close = |columns: &mut Vec<Column<'n>>, borders: &mut Vec<Border<'n>>| {
        if let Some(last) = columns.last_mut() {
            last.after.extend(gap(borders.first()));
            last.after.append(borders);
        }
    };
    for (letter, argument, place) in entries {
        match letter {
            '@' => borders.push(Border::Insert(argument)),
            '>' => opening = argument,
            '|' => {
                if matches!(borders.last(), Some(Border::Rule(_))) {
                    borders.push(Border::Gap(DOUBLE_RULE_GAP));
                }
                borders.push(Border::Rule(place));
            }
            'l' | 'c' | 'r' | 'L' | 'p' => {
                let gap = gap(borders.last());
                close(&mut columns, &mut borders);
                let width = (letter == 'p').then(|| length(argument, place, setting.state.look)).transpose()?;
                let before = borders.drain(..).chain(gap).collect();
                columns.push(Column {
                    before,
                    opening: std::mem::take(&mut opening),
                    alignment: letter,
                    width,
                    after: Vec::new(),
                });
            }
            _ => return Err(place.fault(format!("unknown kind of column {letter}: use l, c, r, p, |, @, > or *"))),
        }
    }
    close(&mut columns, &mut borders);
    if columns.is_empty() {
        return Err(setting.place.fault("this table needs its columns, as in \\begin{array}{cc}"));
    }
    Ok(columns)
}

/// Lists the letters of a preamble, each with its argument, and repeats what `*{3}{c}` asks for.
fn unroll<'n>(preamble: &'n [Node], place: Place, entries: &mut Vec<(char, &'n [Node], Place)>) -> Result<(), Fault> {
    let mut nodes = preamble.iter().filter(|node| !node.is_space());
    while let Some(node) = nodes.next() {
        let mut argument = || match nodes.next() {
            Some(Node { kind: Kind::Group(nodes), .. }) => Ok(&nodes[..]),
            Some(single) => Ok(std::slice::from_ref(single)),
            None => Err(node.place.fault("an argument is missing after this")),
        };
        match node.kind {
            Kind::Char('*') => {
                let (count, start) = (number(argument()?, place)? as usize, entries.len());
                unroll(argument()?, place, entries)?;
                let once = entries.split_off(start);
                entries.extend(once.iter().cycle().take(count.saturating_mul(once.len()).min(COLUMNS + 1)));
            }
            Kind::Char(letter @ ('@' | '>' | 'p')) => entries.push((letter, argument()?, node.place)),
            Kind::Char(letter) => entries.push((letter, &[], node.place)),
            _ => return Err(node.place.fault("this cannot stand among a table's columns")),
        }
        if entries.len() > COLUMNS {
            return Err(
                place.fault(format!("this table has more than {COLUMNS} columns, counting rules and insertions"))
            );
        }
    }
    Ok(())
}
