package delta

// CatchUp appends two frames that take a new decoder to where the last Append took
// the others, so that it can follow them from there. The first is not fit to show:
// it only gives each row the change that the rules will carry on.
func (e *Encoder) CatchUp(out []byte) ([]byte, error) {
	var first, second writer
	tables := newTables()
	writeTable := func(section int) {
		before, now := e.tables[section].lastTwo()
		first.addSection(section, tables[section].appendEdits(first.body, before))
		second.addSection(section, tables[section].appendEdits(second.body, now))
	}
	for section := range tableCount {
		if len(e.tables[section].rows) == maxRows {
			return out, ErrTooLarge // there is no room for the extra row
		}
		writeTable(section)
	}
	first.addSection(pixelSection, appendRuns(first.body, new(plane), []byte(e.pixels)))
	first.addSection(tileSection, appendRuns(first.body, new(plane), e.terrain))
	texts := make([]string, len(e.numbers))
	for text, number := range e.numbers {
		texts[number-1] = text
	}
	var counted []byte
	for _, text := range texts {
		counted = appendCounted(counted, text)
	}
	first.strings(counted)
	writeTable(linkSection)
	return second.appendTo(first.appendTo(out)), nil
}

// lastTwo returns the table's rows, and rows from which they follow with few errors.
// Those end with the key that was added last, since the next key is counted from it.
func (t *table) lastTwo() (before, now []row) {
	for _, r := range t.rows {
		earlier := r.row
		for i, rule := range t.rules {
			switch v := &earlier.values[i]; {
			case rule == steady || rule == eased:
				*v -= r.change[i]
			case rule == down && *v > 0:
				*v++
			case rule == up:
				*v--
			case rule == moved:
				*v -= r.values[i-4]
			}
		}
		before, now = append(before, earlier), append(now, r.row)
	}
	return append(before, row{key: t.lastKey}), now
}
