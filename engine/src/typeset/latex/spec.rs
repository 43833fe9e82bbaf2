//! The commands that we know, read from the tables beside this file. Each table explains its own lines.

use std::sync::Arc;

use mitex_spec::CommandSpec;
use mitex_spec::preludes::command::{define_command, define_normal_env};
use rustc_hash::FxHashMap;

use super::spacing::Class;
use super::token::{self, Lexeme, Place, Token};

/// The primitives that the writer knows, with their numbers of arguments.
const PRIMITIVES: [(&str, u8); 26] = [
    ("@accent", 2),
    ("@align", 1),
    ("@big", 2),
    ("@box", 1),
    ("@choice", 4),
    ("@class", 2),
    ("@color", 3),
    ("@infix", 3),
    ("@kern", 1),
    ("@like", 2),
    ("@limits", 1),
    ("@middle", 1),
    ("@mode", 2),
    ("@overline", 1),
    ("@par", 1),
    ("@root", 2),
    ("@row", 1),
    ("@rule", 2),
    ("@scope", 1),
    ("@set", 2),
    ("@span", 3),
    ("@sub", 0),
    ("@sup", 0),
    ("@tab", 0),
    ("@tag", 1),
    ("@underline", 1),
];
const TABLE_ARGUMENTS: u8 = 5;

#[derive(Clone, Copy, Debug)]
pub struct Symbol {
    pub character: char,
    pub class: Class,
    pub delimiter: bool,
}

/// How a macro takes one argument.
#[derive(Clone, Debug)]
pub enum Parameter {
    /// A token, or a group without its braces.
    Required,
    /// What stands between two characters if the first comes next, or else a default.
    Optional { open: char, close: char, default: Vec<Token>, after_spaces: bool },
    /// A star if one comes next, or else nothing.
    Star,
    /// A length without braces, as in `\kern3pt`.
    Length,
    /// Everything up to these tokens, as `\def` allows.
    Until(Vec<Lexeme>),
}

#[derive(Debug, Default)]
pub struct Macro {
    /// Tokens that must follow the name.
    pub prefix: Vec<Lexeme>,
    pub parameters: Vec<Parameter>,
    pub body: Vec<Token>,
}

#[derive(Default)]
struct Tables {
    macros: FxHashMap<Arc<str>, Arc<Macro>>,
    calls: FxHashMap<String, String>,
    colors: FxHashMap<String, String>,
}

pub struct Spec {
    tables: Tables,
    /// By the name of its command.
    symbols: FxHashMap<&'static str, Symbol>,
    /// By the character that may be typed for it.
    typed: FxHashMap<char, Symbol>,
    kerns: FxHashMap<(char, char), f64>,
    /// What mitex must know to find the arguments of primitives.
    pub shapes: CommandSpec,
}

fn lines(table: &str) -> impl Iterator<Item = &str> {
    table.lines().filter(|line| !line.is_empty() && !line.starts_with("//"))
}

impl Spec {
    pub fn read() -> Self {
        let commands = concat!(include_str!("commands.txt"), include_str!("packages.txt"));
        let mut tables = Tables::default();
        lines(&commands.replace("\r\n", "\n").replace("\n    ", "")).for_each(|line| tables.read(line));
        let calls = tables.calls.iter().map(|(name, kinds)| (name.as_str(), kinds.len() as u8));
        let shapes = PRIMITIVES.into_iter().chain(calls).map(|(name, count)| (name.into(), define_command(count)));
        let table = ("table".into(), define_normal_env(Some(TABLE_ARGUMENTS), ""));
        let (shapes, (symbols, typed)) = (CommandSpec::new(shapes.chain([table]).collect()), symbols());
        Self { tables, symbols, typed, kerns: kerns(), shapes }
    }

    pub fn macro_named(&self, name: &str) -> Option<&Arc<Macro>> {
        self.tables.macros.get(name)
    }

    pub fn symbol_named(&self, name: &str) -> Option<Symbol> {
        self.symbols.get(name).copied()
    }

    pub fn symbol_typed(&self, character: char) -> Option<Symbol> {
        self.typed.get(&character).copied()
    }

    pub fn is_primitive(&self, name: &str) -> bool {
        self.shapes.get_cmd(name).is_some()
    }

    /// How many arguments a primitive takes.
    pub fn arity(&self, name: &str) -> usize {
        let listed = PRIMITIVES.iter().chain(&[("@table", TABLE_ARGUMENTS)]).find(|(primitive, _)| *primitive == name);
        listed.map(|(_, count)| usize::from(*count)).or(self.call(name).map(str::len)).unwrap_or_default()
    }

    /// The kinds of the arguments of a primitive that calls the scope.
    pub fn call(&self, name: &str) -> Option<&str> {
        self.tables.calls.get(name).map(String::as_str)
    }

    /// Six hexadecimal digits.
    pub fn color(&self, name: &str) -> Option<&str> {
        self.tables.colors.get(name).map(String::as_str)
    }

    /// In ems.
    pub fn kern(&self, left: char, right: char) -> f64 {
        self.kerns.get(&(left, right)).copied().unwrap_or_default()
    }

    pub fn public_names(&self) -> Vec<String> {
        let names = self.tables.macros.keys().map(|name| &**name).chain(self.symbols.keys().copied());
        let public = |name: &&str| name.starts_with("begin:") || name.len() == 1 || !name.contains(['@', ':']);
        let mut names: Vec<String> = names.filter(public).map(Into::into).collect();
        names.sort();
        names.dedup();
        names
    }
}

impl Tables {
    fn read(&mut self, line: &str) {
        let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
        let words: Vec<&str> = rest.split_ascii_whitespace().collect();
        let pairs = words.as_chunks().0.iter().map(|&[name, value]: &[&str; 2]| (name, value));
        match first {
            "calls" => self.calls.extend(pairs.map(|(name, kinds)| (format!("@{name}"), kinds.into()))),
            "colors" => self.colors.extend(pairs.map(|(name, color)| (name.into(), color.into()))),
            "pairs" => pairs.skip(1).for_each(|(name, value)| {
                self.define(&words[0].replace('_', name), "", &words[1].replace('_', value));
            }),
            "each" => words[2..].iter().for_each(|name| {
                self.define(&words[0].replace('_', name), "", &words[1].replace('_', name));
            }),
            _ => {
                let (head, body) = line.split_once(" =").expect("a definition has an equals sign");
                let (names, signature): (Vec<&str>, Vec<&str>) =
                    head.split(' ').partition(|word| word.starts_with(['\\', '{']));
                names.iter().for_each(|name| self.define(name, &signature.join(" "), body));
            }
        }
    }

    fn define(&mut self, name: &str, signature: &str, body: &str) {
        let tokens = |source: &str| token::made(source.trim(), Place::default());
        let parameters = signature.split_whitespace().map(|kind| {
            let (letter, default) = kind.split_once(':').unwrap_or((kind, ""));
            let between = |open, close| Parameter::Optional {
                open,
                close,
                default: tokens(default),
                after_spaces: letter != "b",
            };
            match letter {
                "m" => Parameter::Required,
                "o" | "b" => between('[', ']'),
                "g" => between('{', '}'),
                "p" => between('(', ')'),
                "v" => between('|', '|'),
                "s" => Parameter::Star,
                "l" => Parameter::Length,
                _ => panic!("{name} has an unknown kind of parameter"),
            }
        });
        let parameters = parameters.collect();
        let mut add = |name: String, parameters, body| {
            self.macros.insert(name.into(), Arc::new(Macro { prefix: Vec::new(), parameters, body: tokens(body) }));
        };
        if let Some(environment) = name.strip_prefix('{').and_then(|name| name.strip_suffix('}')) {
            let (begin, end) = body.split_once("...").expect("an environment has a body");
            add(format!("begin:{environment}"), parameters, begin);
            add(format!("end:{environment}"), Vec::new(), end);
        } else {
            add(name[1..].replace('␣', " "), parameters, body);
        }
    }
}

fn symbols() -> (FxHashMap<&'static str, Symbol>, FxHashMap<char, Symbol>) {
    let (mut named, mut typed) = (FxHashMap::default(), FxHashMap::default());
    // A character means the first of its commands that is not an ordinary symbol, so `∖` is `\setminus`.
    for line in lines(include_str!("symbols.txt")) {
        let words: Vec<&str> = line.split(' ').collect();
        let coded = words[2].strip_prefix("U+").and_then(|code| char::from_u32(u32::from_str_radix(code, 16).ok()?));
        let character = coded.or(words[2].chars().next()).expect("a symbol has a character");
        let class = Class::named(words[1]).expect("a symbol has a class");
        let symbol = Symbol { character, class, delimiter: words.len() == 6 };
        match words[0].strip_prefix('\\') {
            Some(name) => _ = named.insert(name, symbol),
            None => typed.extend(words[0].chars().map(|key| (key, symbol))),
        }
        if !character.is_ascii() && coded.is_none() {
            let meant: &mut Symbol = typed.entry(character).or_insert(symbol);
            if meant.class == Class::Ord && !meant.delimiter {
                *meant = symbol;
            }
        }
    }
    (named, typed)
}

fn kerns() -> FxHashMap<(char, char), f64> {
    let mut kerns = FxHashMap::default();
    for line in lines(include_str!("kerns.txt")) {
        let mut words = line.split(' ').map(str::chars);
        let left = words.next().and_then(|mut word| word.next());
        let pairs = words.map(|mut word| Some(((left?, word.next()?), word.as_str().parse::<f64>().ok()? / 1000.0)));
        kerns.extend(pairs.map(|pair| pair.expect("a kern is a character and a number")));
    }
    kerns
}
