//! Lengths and colours, as LaTeX and xcolor write them.

use super::state::Look;
use crate::typeset::Rgba;

/// TeX's largest length, in points.
const MAX_LENGTH: f64 = 16384.0;

/// In points. A length that is a macro arrives as a product: `0.5\textwidth` is `0.5*345pt`.
pub fn length(written: &str, look: Look) -> Option<f64> {
    let natural = written.split("plus").next()?.split("minus").next()?.replace(' ', "").replace(',', ".");
    if natural.is_empty() {
        return Some(0.0);
    }
    let (factors, unit) = natural.split_at_checked(natural.len().checked_sub(2)?)?;
    let unit = match unit {
        "pt" => 1.0,
        "bp" | "px" => 72.27 / 72.0,
        "pc" => 12.0,
        "in" => 72.27,
        "cm" => 72.27 / 2.54,
        "mm" => 72.27 / 25.4,
        "dd" => 1238.0 / 1157.0,
        "sp" => 1.0 / 65536.0,
        "em" => look.text_size,
        "ex" => look.text_size * 0.430555,
        "mu" => look.mu(),
        _ => return None,
    };
    Some(number(factors)? * unit).filter(|length| length.abs() < MAX_LENGTH)
}

pub fn number(written: &str) -> Option<f64> {
    let factors = written.split('*').map(|factor| match factor.trim() {
        "" | "+" => Some(1.0),
        "-" => Some(-1.0),
        factor => factor.parse::<f64>().ok(),
    });
    factors.product::<Option<f64>>().filter(|number| number.abs() < 65536.0 * MAX_LENGTH)
}

/// A colour in one of xcolor's models or, with none, a name or a mixture such as `red!30!blue`.
pub fn color(model: &str, written: &str, named: &dyn Fn(&str) -> Option<Rgba>) -> Option<Rgba> {
    let numbers: Option<Vec<f64>> = written.split(',').map(|number| number.trim().parse().ok()).collect();
    let channels = match (model, numbers.as_deref()) {
        ("HTML", _) => {
            let [_, red, green, blue] =
                u32::from_str_radix(written, 16).ok().filter(|_| written.len() == 6)?.to_be_bytes();
            return Some([red, green, blue, 255]);
        }
        ("rgb", Some(&[red, green, blue])) => [red, green, blue],
        ("RGB", Some(&[red, green, blue])) => [red, green, blue].map(|channel| channel / 255.0),
        ("gray", Some(&[gray])) => [gray; 3],
        ("cmyk", Some(&[cyan, magenta, yellow, black])) => {
            [cyan, magenta, yellow].map(|ink| (1.0 - ink) * (1.0 - black))
        }
        ("" | "named", _) => {
            let channels =
                |name: &str| named(name).map(|[r, g, b, _]| [r, g, b].map(|channel| f64::from(channel) / 255.0));
            let mut words = written.split('!');
            let mut mixture = channels(words.next()?)?;
            while let Some(percent) = words.next() {
                let (share, other) = (percent.parse::<f64>().ok()? / 100.0, channels(words.next().unwrap_or("white"))?);
                mixture = std::array::from_fn(|index| share * mixture[index] + (1.0 - share) * other[index]);
            }
            mixture
        }
        _ => return None,
    };
    let [red, green, blue] = channels.map(|channel| (255.0 * channel).round() as u8);
    Some([red, green, blue, 255])
}
