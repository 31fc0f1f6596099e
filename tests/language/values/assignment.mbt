record Line { count: 0..9, notes: [string] }

model Parts {
  var lines: map[string, Line] = { tea: Line(1, []) }
  var grid = [[0, 0], [0, 0]]
  var done = false

  invariant not done or lines == { tea: Line(3, ["hot"]), jam: Line(1, []) }
  invariant not done or grid == [[0, 5], [2, 1]]

  on change when not done {
    lines["tea"].count += 2
    lines.tea.notes += ["hot"]
    lines["jam"] = Line(1, [])
    grid[0][1] = 5
    for i in 0..1 { grid[1][i] = 2 - i }
    done = true
  }
  on overfill when done { lines["tea"].count += 7 } # error: outside 0..9
}
