//! Numbers and units, as the siunitx package writes them.

use super::expand::Expander;
use super::token::{self, Lexeme, Place, Token, made};
use crate::typeset::Fault;

/// One unit of a compound, such as the km² of km²/s.
struct Factor {
    symbol: Vec<Token>,
    power: Vec<Token>,
    reciprocal: bool,
    place: Place,
}

impl Expander<'_> {
    /// `\@quantity{options}{number}{unit}`, of which any may be empty.
    pub fn quantity(&mut self, token: &Token) -> Result<(), Fault> {
        // `\sisetup` defines this.
        let standing = token::spell(&self.body("si@options", token)?.unwrap_or_default());
        let options = format!("{standing},{}", token::spell(&self.argument(token)?)).replace(' ', "");
        let mut per = "power";
        for option in options.split(',').filter(|option| !option.is_empty()) {
            match option.strip_prefix("per-mode=") {
                Some(mode @ ("power" | "symbol" | "fraction")) => per = mode,
                _ => self.warn(format!("the siunitx option {option} is not available")),
            }
        }
        let mut tokens = number(&self.argument(token)?, token.place);
        let written = self.argument(token)?;
        let unit = self.unit(&written, per, token.place)?;
        if !tokens.is_empty() && !unit.is_empty() && token::spell(&written) != "\\degree" {
            tokens.extend(made("\\,", token.place));
        }
        let parts = [made("\\ensuremath{", token.place), tokens, unit, made("}", token.place)];
        self.push(token, parts.concat())
    }

    fn unit(&self, written: &[Token], per: &str, place: Place) -> Result<Vec<Token>, Fault> {
        let mut factors: Vec<Factor> = Vec::new();
        let fresh = || Factor { symbol: Vec::new(), power: Vec::new(), reciprocal: false, place };
        let mut next = fresh();
        let mut tokens = written.iter().filter(|token| !token.is(' '));
        while let Some(token) = tokens.next() {
            let name = token.name().map_or("", |name| name);
            let known = |kind: &str| Some(token::at(&self.meaning(&format!("{kind}:{name}"))?.body, token.place));
            let mut power = || match name {
                "square" | "squared" => made("2", token.place),
                "cubic" | "cubed" => made("3", token.place),
                _ => tokens.by_ref().skip(1).take_while(|token| !token.is('}')).cloned().collect(),
            };
            match (name, factors.last_mut()) {
                ("per", _) => next.reciprocal = true,
                ("square" | "cubic" | "raiseto", _) => next.power = power(),
                ("squared" | "cubed" | "tothe", Some(last)) => last.power = power(),
                _ => match (known("prefix"), known("unit")) {
                    (Some(prefix), _) => next.symbol.extend(prefix),
                    (_, Some(unit)) => {
                        next.symbol.extend(unit);
                        next.place = token.place;
                        factors.push(std::mem::replace(&mut next, fresh()));
                    }
                    _ => return Ok(self.literal_unit(written, place)),
                },
            }
        }
        if !next.symbol.is_empty() || !next.power.is_empty() || next.reciprocal {
            return Err(place.fault("this unit ends before it names one"));
        }
        let product = |wanted: &dyn Fn(&Factor) -> bool, signed: bool| {
            let each = factors.iter().filter(|factor| wanted(factor)).map(|factor| factor.written(signed));
            each.collect::<Vec<_>>().join(&made("\\,", place)[0])
        };
        let divisors = factors.iter().filter(|factor| factor.reciprocal).count();
        let mut above = product(&|factor| !factor.reciprocal, false);
        if above.is_empty() {
            above = made("1", place);
        }
        let [before, between, after] = match (per, divisors) {
            ("power", _) | (_, 0) => return Ok(product(&|_| true, true)),
            ("fraction", _) => ["\\frac{", "}{", "}"],
            (_, 1) => ["", "/", ""],
            _ => ["", "/(", ")"],
        };
        let below = product(&|factor| factor.reciprocal, false);
        Ok([made(before, place), above, made(between, place), below, made(after, place)].concat())
    }

    /// A unit that is spelt out, as in `kg.m/s^2`.
    fn literal_unit(&self, written: &[Token], place: Place) -> Vec<Token> {
        let each = written.iter().flat_map(|token| {
            let known = |kind| self.meaning(&format!("{kind}:{}", token.name()?));
            match known("prefix").or_else(|| known("unit")) {
                Some(meaning) => token::at(&meaning.body, token.place),
                None if token.is('.') || token.is('~') => made("\\,", token.place),
                None => vec![token.clone()],
            }
        });
        [made("\\mathrm{", place), each.collect(), made("}", place)].concat()
    }
}

impl Factor {
    fn written(&self, signed: bool) -> Vec<Token> {
        let made = |source| made(source, self.place);
        let exponent = match (signed && self.reciprocal, self.power.is_empty()) {
            (false, true) => Vec::new(),
            (true, true) => made("^{-1}"),
            (negative, false) => [made(if negative { "^{-" } else { "^{" }), self.power.clone(), made("}")].concat(),
        };
        [made("\\mathrm{"), self.symbol.clone(), made("}"), exponent].concat()
    }
}

/// Groups long runs of digits in threes, and writes out an exponent.
fn number(written: &[Token], place: Place) -> Vec<Token> {
    let written: Vec<Token> = written.iter().filter(|token| !token.is(' ')).cloned().collect();
    let digit = |token: &Token| matches!(token.lexeme, Lexeme::Char('0'..='9'));
    let point = |token: &Token| token.is('.') || token.is(',');
    let exponent = written.iter().position(|token| "eEdD".chars().any(|mark| token.is(mark)));
    let (mantissa, exponent) = written.split_at(exponent.unwrap_or(written.len()));
    let mut tokens: Vec<Token> = Vec::new();
    for run in mantissa.chunk_by(|before, after| digit(before) && digit(after)) {
        let decimals = tokens.last().is_some_and(point);
        if point(&run[0]) {
            tokens.extend(made(if tokens.last().is_some_and(digit) { "." } else { "0." }, run[0].place));
        } else if run[0].is('-') && tokens.pop_if(|last| last.is('+')).is_some() {
            tokens.extend(made("\\pm", run[0].place));
        } else {
            for (index, token) in run.iter().enumerate() {
                let from_point = if decimals { index } else { run.len() - index };
                if run.len() > 4 && index > 0 && from_point % 3 == 0 {
                    tokens.extend(made("\\,", place));
                }
                tokens.push(token.clone());
            }
        }
    }
    if let [mark, power @ ..] = exponent {
        tokens.extend(made(if tokens.last().is_some_and(digit) { "\\times10^{" } else { "10^{" }, mark.place));
        tokens.extend(power.iter().filter(|token| !token.is('+')).cloned());
        tokens.extend(made("}", mark.place));
    }
    tokens
}
