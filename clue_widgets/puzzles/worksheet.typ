// The students' sheets, or the key. All is solid black on white, for a copier.
#let pages = json(bytes(sys.inputs.pages))
#let is-key = sys.inputs.part == "key"

#set document(title: if is-key { "Clue puzzles: the key" } else { "Clue puzzles" })
#set page(paper: sys.inputs.paper, margin: 16mm, numbering: if is-key { "1" })
#set text(font: "Libertinus Serif", size: 10pt, hyphenate: false)
#set par(leading: .5em, spacing: .8em)

#let title(words) = text(1.7em, weight: "bold", words)
#let caption(words) = block(above: 1.3em, below: .7em, text(1.1em, weight: "bold", words))
#let blank = box(width: 1fr, stroke: (bottom: .7pt))
#let own-name(sheet) = box(sheet.name)

#let setting(sheet) = {
  sheet.table
  for (label, cards) in sheet.sight [ \ #label: #strong(cards).]
}

#let clues(sheet, spacing) = enum(
  spacing: spacing,
  ..sheet.clues.map(((before, cards, after)) => [#before#strong(cards)#after]),
)

#let grid-of(sheet) = {
  let narrow = sheet.holders.len() > 7
  let is-upright(holder) = not narrow and holder.len() <= 3
  let heading(holder) = rotate(if is-upright(holder) { 0deg } else { -90deg }, reflow: true, strong(holder))
  table(
    columns: (auto, ..sheet.holders.map(_ => if narrow { 1.7em } else { 2.5em })),
    inset: (x: .4em, y: .55em),
    stroke: .6pt,
    align: (x, y) => if x == 0 { left + horizon } else { center + bottom },
    table.cell(stroke: none)[],
    ..sheet.holders.map(heading),
    table.vline(x: sheet.holders.len(), stroke: 1.6pt),
    ..sheet.plurals.zip(sheet.kinds).map(((plural, kind)) => (
      table.hline(stroke: 1.6pt),
      table.cell(colspan: sheet.holders.len() + 1, inset: .35em, strong(plural)),
      kind.map(card => (card, sheet.holders.map(_ => []))),
    )).flatten(),
    table.hline(stroke: 1.6pt),
  )
}

#let puzzle(sheet) = {
  grid(
    columns: (auto, 1fr),
    column-gutter: 3em,
    align: (left + bottom, right + bottom),
    [#title[Clue puzzle #sheet.number] \ #sheet.level],
    if sheet.name == "" [Name #blank] else { text(1.3em, weight: "bold", own-name(sheet)) },
  )
  line(length: 100%, stroke: 1.6pt)
  strong(sheet.task)
  v(.3em)
  grid(
    columns: (1fr, auto),
    column-gutter: 1.6em,
    {
      setting(sheet)
      caption[The clues]
      clues(sheet, .95em)
      caption[The rules]
      list(..sheet.rules, [On the grid, cross what is ruled out and tick what is certain.])
    },
    grid-of(sheet),
  )
  v(.6em)
  block(width: 100%, stroke: 1.2pt, inset: (x: 1em, top: 1.9em, bottom: 1em), grid(
    columns: (1fr,) * 3,
    column-gutter: 1.2em,
    ..sheet.nouns.map(noun => [#strong(noun) #blank]),
  ))
}

// The largest type in which a puzzle fits on one page.
#let fitted(sheet) = layout(room => {
  let at(size) = block(width: room.width, text(size * 1pt, puzzle(sheet)))
  at((12, 11, 10, 9, 8, 7, 6).find(size => size == 6 or measure(at(size)).height <= room.height))
})

#let worked(sheet) = {
  block(sticky: true, above: 1.8em, width: 100%, inset: (bottom: .5em), stroke: (bottom: 1pt), text(1.2em, weight: "bold")[Puzzle #sheet.number #h(1em) #own-name(sheet) #h(1fr) #sheet.answer.join(", ")])
  grid(
    columns: (2fr, 3fr),
    column-gutter: 1.6em,
    text(.9em, [#setting(sheet) #clues(sheet, .6em)]),
    enum(spacing: .7em, ..sheet.steps.map(((depth, words, rule)) => {
      pad(left: depth * 1.2em)[#words #box(emph("[" + rule + "]"))]
    })),
  )
}

#if is-key {
  title[Clue puzzles: the key]
  let (level, query, ..) = pages.first()
  par[#level. #if query != "" [To open puzzle 1 in the app, end its address with #raw(query). For another, use its seed from this table.]]
  table(
    columns: (auto, 1fr, auto, auto, auto, auto),
    stroke: (x, y) => (bottom: if y == 0 { 1.2pt } else { .5pt }),
    table.header(..("Puzzle", if pages.first().name == "" { "" } else { "Name" }, ..pages.first().nouns, "Seed").map(strong)),
    ..pages.map(sheet => (str(sheet.number), sheet.name, sheet.answer, sheet.seed)).flatten(),
  )
  pages.map(worked).join()
} else {
  pages.map(fitted).join(pagebreak())
}
