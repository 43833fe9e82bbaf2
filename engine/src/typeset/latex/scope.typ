// What the translation of LaTeX calls: TeX's boxes, from Typst's parts.
//
// A function named `tex-…` is the primitive `\@…` of `commands.txt`, which gives the kinds of its arguments.
// Arguments come in the order in which TeX ships their ink out. An argument named `ink` or `rule` is a
// bare `line` from the translation: we size it by a set rule, so that it keeps its place in the source.

// Takes no room, but makes a list of what it is joined to.
#let z = h(0pt)
// Makes a nucleus a box, whose height and depth then move its scripts.
#let solid = box()
#let line-width = 345pt

#let math-fonts(face) = ("Formula " + face, "New Computer Modern Math")
#let styles = (math.display, math.inline, math.script, math.sscript)
#let weight(bold) = if bold { 700 } else { 400 }

#let sheet(body) = {
  set page(width: line-width, height: auto, margin: 0pt)
  set par(leading: 0pt, spacing: 0pt, linebreaks: "simple", justify: true)
  set text(font: "Formula r10", size: 10pt, top-edge: 0.84em, bottom-edge: -0.36em, overhang: false, hyphenate: false)
  show math.equation: set text(font: "Formula t1", weight: 400, top-edge: "bounds", bottom-edge: "bounds")
  body
}

// Fonts

#let look(face, size, style, cramped, bold, body) = text(
  font: math-fonts(face),
  size: size,
  weight: weight(bold),
  styles.at(style)(math.upright(body), cramped: cramped),
)
#let heavy(body) = text(weight: 700, body)
#let words(face, size, bold, leans, body) = text(
  font: ("Formula " + face, "New Computer Modern"),
  size: size,
  weight: weight(bold),
  style: if leans { "italic" } else { "normal" },
  body,
)

// Mathematics

// With a class, a formula is one piece: no line break divides it, and Typst drops none of its spaces.
#let inline(body) = math.equation(math.class("normal", body + z) + z)
#let formula(body) = box(inline(body))
#let hbox(body) = box(text(top-edge: "bounds", bottom-edge: "bounds", body))

// The space makes a list of it, and only for a list does Typst take the constants of a new font.
#let with-scripts(face, base, above, below) = text(font: math-fonts(face), math.attach(base, tr: above, br: below) + z)
#let with-limits(above, base, below) = math.attach(
  math.limits(base),
  t: if above != none { box(inset: (top: 0.1em), formula(above)) },
  b: if below != none { box(inset: (bottom: 0.1em), formula(below)) },
)

// Our faces understate a delimiter's sizes by the tenth of an em that `lr` forgives.
#let sized(size, delimiter) = math.stretch(delimiter, size: size)
#let fence(left, body, right, tall) = {
  let side(class, sign) = if type(sign) == length { box(width: sign) } else { math.class(class, sign) }
  math.lr(side("opening", left) + z + body + z + side("closing", right), size: if tall { 100% - 5pt } else { 90.1% })
}

// Boxes

// A box that is no larger than the `least` that it is known to be needs no second measuring.
#let extent(body, least: (height: 0pt, depth: 0pt)) = {
  let (width, height) = measure(body)
  let smallest = height < least.height + least.depth + 0.001pt
  let depth = if smallest { least.depth } else { measure(body + box(height: 10000pt)).height - 10000pt }
  (width: width, height: height - depth, depth: depth)
}

// A box of the given extent. Each piece is (x, the height of its top above the baseline, content).
#let compose(width, height, depth, ..pieces) = box(width: width, height: height + depth, baseline: (at: bottom, shift: depth), {
  for (x, y, piece) in pieces.pos() { place(top + left, dx: x, dy: height - y, piece) }
})
#let stroked(ink, x, y, thickness) = {
  set line(start: (0pt, 0pt), end: (x, -y), stroke: thickness)
  ink
}
// A rule, by its lower left corner and its size, as a piece.
#let slab(ink, x, y, width, height) = (x, y + height / 2, stroked(ink, width, 0pt, height))
// A box that keeps its natural width wherever it is put.
#let rigid(body, width) = box(width: calc.max(width, 0pt) + 0.001pt, body)

#let tex-hide(body) = hide(body)
#let tex-raise(distance, body) = box(baseline: -distance, body)
#let tex-block(ink, lift, width, height) = compose(
  width, calc.max(lift + height, 0pt), calc.max(-lift, 0pt), slab(ink, 0pt, lift, width, height),
)
#let tex-smash(above, below, body) = context {
  let (width, height, depth) = extent(body)
  compose(width, height * above, depth * below, (0pt, height, rigid(body, width)))
}
// `share` is how much of the spare width goes to the left.
#let tex-fit(width, share, body) = context {
  let spare = width - measure(body).width
  h(spare * share) + body + h(spare * (1 - share))
}
#let tex-scale(x, y, body) = context {
  let (width, height, depth) = extent(body)
  let (above, below) = if y < 0 { (depth, height) } else { (height, depth) }
  let scaled = scale(x: x * 100%, y: y * 100%, origin: top + left, rigid(body, width))
  let (across, up) = (calc.abs(x), calc.abs(y))
  compose(width * across, above * up, below * up, (calc.max(-width * x, 0pt), height * y, scaled))
}
// Scales to a width and a height. One that is 0pt follows the other.
#let tex-resize(width, height, body) = context {
  let own = extent(body)
  let (x, y) = (width / calc.max(own.width, 0.01pt), height / calc.max(own.height, 0.01pt))
  tex-scale(if x == 0 { y } else { x }, if y == 0 { x } else { y }, body)
}
#let tex-rotate(degrees, body) = context {
  let (width, height, depth) = extent(body)
  let (cos, sin) = (calc.cos(degrees * 1deg), calc.sin(degrees * 1deg))
  let corners = ((0pt, height), (width, height), (0pt, -depth), (width, -depth))
  let xs = corners.map(((x, y)) => x * cos - y * sin)
  let ys = corners.map(((x, y)) => x * sin + y * cos)
  let turned = rotate(-degrees * 1deg, origin: top + left, rigid(body, width))
  let start = calc.min(..xs)
  compose(calc.max(..xs) - start, calc.max(..ys), -calc.min(..ys), (xs.first() - start, ys.first(), turned))
}

#let tex-frame(above, before, body, after, below, gap, thickness) = context {
  let inner = extent(body)
  let margin = gap + thickness
  let (width, height, depth) = (inner.width + 2 * margin, inner.height + margin, inner.depth + margin)
  compose(
    width, height, depth,
    slab(above, 0pt, height - thickness, width, thickness),
    slab(before, 0pt, thickness - depth, thickness, height + depth - 2 * thickness),
    (margin, inner.height, rigid(body, inner.width)),
    slab(after, width - thickness, thickness - depth, thickness, height + depth - 2 * thickness),
    slab(below, 0pt, -depth, width, thickness),
  )
}
#let tex-shade(ink, body, gap) = context {
  let (width, height, depth) = extent(body)
  let ground = slab(ink, 0pt, -depth - gap, width + 2 * gap, height + depth + 2 * gap)
  compose(width + 2 * gap, height + gap, depth + gap, ground, (gap, height, rigid(body, width)))
}
// A line through a box, rising to the right if `slope` is 1, level if it is 0 and falling if it is -1.
#let tex-strike(ink, body, slope) = context {
  let (width, height, depth) = extent(body)
  let long = calc.max(width, height + depth, 8pt) + 2pt
  // The cancel package has five slopes.
  let steepness = calc.clamp(int(5 * calc.min(width, height + depth) / long), 0, 4)
  let short = long * (1 / 6, 1 / 4, 1 / 2, 3 / 4, 1).at(steepness)
  let (run, rise) = if slope == 0 {
    (width, 0pt)
  } else if width > height + depth {
    (long, slope * short)
  } else {
    (short, slope * long)
  }
  let stroke = ((width - run) / 2, (height - depth - rise) / 2, stroked(ink, run, rise, 0.4pt))
  compose(width, height, depth, (0pt, height, rigid(body, width)), stroke)
}

// An accent for the letter that follows. It takes no room, and a top one rises with the letter.
#let tex-diacritic(accent, letter, rises) = context {
  let (own, under, x-height) = (extent(accent), extent(letter), 0.430555em.to-absolute())
  let top = own.height + rises * calc.max(under.height - x-height, 0pt)
  compose(0pt, top, own.depth, ((under.width - own.width) / 2, top, rigid(accent, own.width)))
}

// Two measured boxes, centred one on the other. The baseline is the lower one's, or if `hangs` the upper one's.
#let pile(upper, a, lower, b, gap, hangs) = {
  let (width, total) = (calc.max(a.width, b.width), a.height + a.depth + gap + b.height + b.depth)
  let height = if hangs { a.height } else { total - b.depth }
  compose(
    width, height, total - height,
    ((width - a.width) / 2, height, rigid(upper, a.width)),
    ((width - b.width) / 2, height - total + b.height + b.depth, rigid(lower, b.width)),
  )
}
#let tex-pile(upper, lower, gap, hangs) = context pile(upper, extent(upper), lower, extent(lower), gap, hangs == 1)

// Sets what `make` gives for the body's width over the body, or under it, with 3 points on either side.
#let spanned(make, body, under) = context {
  let own = extent(body)
  let sign = box(inset: if under { (bottom: 3pt) } else { (top: 3pt) }, make(own.width))
  if under { pile(body, own, sign, extent(sign), 3pt, true) } else { pile(sign, extent(sign), body, own, 3pt, false) }
}
// A brace and a bracket, each as a `make` for `spanned`. `level` is the height of the bracket's long rule.
#let brace(start, rule, middle, other-rule, end) = width => {
  let tip = extent(start)
  let length = calc.max(width / 2 - 2 * tip.width, 0pt)
  let bar(ink) = tex-block(ink, 0pt, length, tip.height)
  rigid(start + bar(rule) + middle + bar(other-rule) + end, 4 * tip.width + 2 * length)
}
#let bracket(level, start, rule, end) = width => compose(
  width, 3pt, 0pt,
  slab(start, 0pt, 0pt, 1.2pt, 3pt),
  slab(rule, 1.2pt, level, calc.max(width - 2.4pt, 0pt), 1.2pt),
  slab(end, width - 1.2pt, 0pt, 1.2pt, 3pt),
)
#let tex-overbrace(..parts, body) = spanned(brace(..parts), body, false)
#let tex-underbrace(body, ..parts) = spanned(brace(..parts), body, true)
#let tex-overbracket(..parts, body) = spanned(bracket(1.8pt, ..parts), body, false)
#let tex-underbracket(body, ..parts) = spanned(bracket(0pt, ..parts), body, true)

// An arrow as wide as the wider of two spans, its shaft made of as many whole bars as fit. As in TeX's
// `\arrowfill`, each end overlaps the shaft by 7 mu, and each bar gives up 2 mu on either side.
#let tex-arrow(start, bar, end, span, other-span, mu) = context {
  let (a, step, b, ..spans) = (start, bar, end, span, other-span).map(piece => measure(piece).width)
  let shortest = a + b - 14 * mu
  let room = calc.max(shortest, ..spans) - shortest
  let count = calc.floor(room / (step - 4 * mu) + 0.01)
  assert(count <= 200, message: "an arrow is over the limit of 200 bars in length")
  let margin = h((room - count * (step - 4 * mu)) / 2 - 7 * mu)
  let shaft = count * (h(-2 * mu) + bar + h(-2 * mu))
  // The inner box is wide enough that no line breaks in it.
  box(width: shortest + room, box(width: 10000pt, start + margin + shaft + margin + end))
}

// Paragraphs

#let end-line(gap) = if gap == 0pt { parbreak() } else { v(gap) }
#let ragged(side, body) = block(width: 100%, above: 10pt, below: 10pt, {
  set par(justify: false)
  align(side, body)
})
// `side` is 0 for left, 1 for centre, 2 for right and 3 for justified.
#let aligned(side, body) = {
  set par(justify: side == 3)
  align((left, center, right, left).at(side), body)
}
#let tex-center(body) = ragged(center, body)
#let tex-left(body) = ragged(left, body)
#let tex-right(body) = ragged(right, body)
#let tex-indent(body) = ragged(left, pad(left: 25pt, body))
#let tex-parbox(width, body) = box(width: width, baseline: (at: horizon, shift: -0.25em), aligned(3, body))
#let column(width, body) = box(width: width, aligned(3, body))
#let tex-fill(share) = h(share * 1fr)

// Tables

// The line takes its length from its row, in `tabulate`.
#let column-rule(ink) = box(place(ink))

// For each kind: whether rows have struts; the distance between baselines; and the gap left between rows
// that would come closer than a limit, with that limit.
#let row-spacing(kind, size) = if kind.starts-with("array") {
  (true, 0pt, 0pt, 0pt)
} else if kind == "small" {
  (false, 0.6 * size, 0.15 * size, 0.15 * size)
} else if kind == "stack" {
  (false, 0.571 * size, 0.102 * size, 0.102 * size)
} else {
  (true, 1.2 * size + 3pt, 4pt, 2.999pt)
}

#let column-widths(rows) = {
  let cells = ()
  for row in rows {
    let at = 0
    for cell in row {
      cells.push((at, at + cell.span, cell.width))
      at += cell.span
    }
  }
  let widths = (0pt,) * calc.max(0, ..cells.map(cell => cell.at(1)))
  // A cell that spans columns widens only the last of them.
  for (first, end, width) in cells.sorted(key: cell => cell.at(1)) {
    widths.at(end - 1) += calc.max(width - widths.slice(first, end).sum(), 0pt)
  }
  widths
}

// Lays rows out as TeX's `\halign` does. Each row is (rules above it, cells, tag, gap below it). A rule is (first and
// last column or `none` for all, thickness, ink), and a cell (columns spanned, content). `size` is the text's.
// An array's `kind` may end in `t` or `b`, to stand on its first or last baseline; others centre on the axis.
#let tabulate(kind, size, stretch, rows) = context {
  let array = kind.starts-with("array")
  let (strutted, pitch, least-gap, limit) = row-spacing(kind, size)
  let strut = if strutted { size * if array { stretch } else { 1 } } else { 0pt }
  let least = (height: 0.84 * strut, depth: 0.36 * strut)
  let prop = box(height: 1.2 * strut, baseline: least.depth)
  let propped((span, body)) = (span: span, body: body + prop, ..extent(body + prop, least: least))
  let measured = rows.map(row => row.at(1).map(propped))
  let widths = column-widths(measured)
  let natural = widths.sum(default: 0pt)
  // For lines of equations, `stretch` is the gap between pairs of columns; -1 shares the line out.
  let pairs = calc.div-euclid(widths.len() + 1, 2)
  let shared = calc.max((line-width - natural) / (pairs + 1), 10pt)
  let apart = if array { 0pt } else if stretch < 0 { shared } else { stretch * 1pt }
  let edges = (0pt,)
  for (index, width) in widths.enumerate() {
    edges.push(edges.last() + width + if calc.odd(index) and index + 1 < widths.len() { apart } else { 0pt })
  }

  // `y` runs down from the top of the table.
  let (pieces, baselines, y, last-depth) = ((), (), 0pt, none)
  for ((rules, _, tag, gap), cells) in rows.zip(measured) {
    for (index, (span, thickness, ink)) in rules.enumerate() {
      let (first, last) = if span == none { (1, widths.len()) } else { span.map(at => calc.min(at, widths.len())) }
      // `\hline` takes room, and a second stands 2 points from the first. `\cline` takes none.
      if span == none { y += thickness + if index > 0 { 2pt - thickness } else { 0pt } }
      let start = edges.at(first - 1)
      pieces.push(slab(ink, start, -y - if span == none { 0pt } else { thickness }, edges.at(last) - start, thickness))
    }
    if cells == () { continue }
    let height = calc.max(..cells.map(cell => cell.height))
    // In an array `\\[gap]` lengthens the strut; elsewhere it adds to the space between rows.
    let deepens = array and gap > 0pt
    let depth = calc.max(least.depth + if deepens { gap } else { 0pt }, ..cells.map(cell => cell.depth))
    if last-depth != none {
      let free = pitch - last-depth - height
      y += if free >= limit { free } else { least-gap }
    }
    y += height
    let at = 0
    for cell in cells {
      let width = widths.slice(at, at + cell.span).sum()
      pieces.push((edges.at(at), cell.height - y, {
        set line(start: (0pt, -height), end: (0pt, depth), stroke: 0.4pt)
        rigid(cell.body, width)
      }))
      at += cell.span
    }
    if tag != none {
      let label = extent(tag)
      let x = calc.max((edges.last() + line-width) / 2 - label.width, edges.last() + 5pt)
      pieces.push((x, label.height - y, rigid(tag, label.width)))
    }
    baselines.push(y)
    y += depth + if deepens { 0pt } else { gap }
    last-depth = depth
  }
  let height = if kind.ends-with("t") {
    baselines.first(default: 0pt)
  } else if kind.ends-with("b") {
    baselines.last(default: 0pt)
  } else {
    y / 2 + size / 4
  }
  compose(edges.last(), height, y - height, ..pieces.map(((x, top, piece)) => (x, top + height, piece)))
}

// A table, or a display on lines of its own. The commonest display, of one cell, needs no measuring.
#let alignment(kind, size, stretch, rows) = {
  let displayed = kind in ("display", "numbered")
  if not displayed { return tabulate(kind, size, stretch, rows) }
  let (rules, cells, tag, _) = rows.first(default: ((), (), none, 0pt))
  let body = if rows.len() == 1 and cells.len() == 1 and tag == none and rules == () {
    let (_, content) = cells.first()
    let unpadded = content.children.filter(piece => piece.func() != h).join()
    box(box(height: 1.2 * size, baseline: 0.36 * size) + unpadded)
  } else {
    tabulate(kind, size, stretch, rows)
  }
  // A display is centred, and may be wider than the line.
  block(above: 10pt, below: 10pt, pad(x: -50000pt, align(center, body)))
}
