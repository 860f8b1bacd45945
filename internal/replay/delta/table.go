package delta

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// A row is one thing in a frame, as numbers. Its key finds it in the next frame.
type row struct {
	key    int32
	values values
}

type values [19]int32

// A rule predicts a column from the frame before.
type rule uint8

const (
	same   rule = iota
	steady      // it changes as it last did
	eased       // by three quarters of that, rounded towards zero
	down        // by one, while it is above zero
	up          // by one
	moved       // by the new value of the column that is four before it
)

// A table is the rows of one section, as they were in the last frame.
type table struct {
	// rules is for the first columns. The others stay the same.
	rules       []rule
	rows, spare []tracked
	lastKey     int32 // of the last row added
}

type tracked struct {
	row
	change [4]int32 // in the last frame, of the columns that may be steady or eased
}

// A table's section is a list of edits. Each is a number whose two lowest bits say
// which, and whose others are a count of rows or a set of columns.
const (
	keep = iota // with a count of zero: all the rest, and the list ends
	alter
	drop
	add
)

// lookAhead bounds the search for a row's earlier self.
const lookAhead = 64

// predict returns a row as its rules foretell it, apart from those that are moved.
func (t *table) predict(old *tracked) values {
	next := old.values
	for i, rule := range t.rules {
		switch {
		case rule == steady:
			next[i] += old.change[i]
		case rule == eased:
			next[i] += old.change[i] * 3 / 4
		case rule == down && next[i] > 0:
			next[i]--
		case rule == up:
			next[i]++
		}
	}
	return next
}

func (t *table) move(v, speeds *values) {
	for i, rule := range t.rules {
		if rule == moved {
			v[i] += speeds[i-4]
		}
	}
}

// carry puts a row's new values in the next frame.
func (t *table) carry(old *tracked, next *values) {
	t.spare = append(t.spare, tracked{row: row{old.key, *next}})
	for i, change := 0, &t.spare[len(t.spare)-1].change; i < len(change); i++ {
		change[i] = next[i] - old.values[i]
	}
}

func (t *table) swapRows() { t.rows, t.spare = t.spare, t.rows[:0] }

// appendEdits appends nothing if all rows are as predicted.
func (t *table) appendEdits(out []byte, rows []row) []byte {
	start, old, kept := len(out), t.rows, 0
	edit := func(kind, n uint64) {
		if kept > 0 {
			out, kept = appendEdit(out, keep, uint64(kept)), 0
		}
		out = appendEdit(out, kind, n)
	}
	for i := range rows {
		r, at := &rows[i], 0
		for at < min(len(old), lookAhead) && old[at].key != r.key {
			at++
		}
		if at == min(len(old), lookAhead) {
			edit(add, differing(&r.values, &values{}))
			out = appendErrors(binary.AppendVarint(out, int64(r.key-t.lastKey)), &r.values, &values{})
			t.spare, t.lastKey = append(t.spare, tracked{row: *r}), r.key
			continue
		}
		if at > 0 {
			edit(drop, uint64(at))
		}
		guess := t.predict(&old[at])
		t.move(&guess, &r.values)
		if guess == r.values {
			kept++
		} else {
			edit(alter, differing(&r.values, &guess))
			out = appendErrors(out, &r.values, &guess)
		}
		t.carry(&old[at], &r.values)
		old = old[at+1:]
	}
	if len(old) > 0 {
		edit(drop, uint64(len(old)))
	}
	t.swapRows()
	if len(out) > start {
		out = append(out, keep)
	}
	return out
}

func appendEdit(out []byte, kind, n uint64) []byte { return binary.AppendUvarint(out, n<<2|kind) }

func differing(a, b *values) (columns uint64) {
	for i := range a {
		if a[i] != b[i] {
			columns |= 1 << i
		}
	}
	return columns
}

func appendErrors(out []byte, actual, guess *values) []byte {
	for i := range actual {
		if actual[i] != guess[i] {
			out = binary.AppendVarint(out, int64(actual[i]-guess[i]))
		}
	}
	return out
}

// readEdits moves the table on by a frame. With no section, all rows are as predicted.
func (t *table) readEdits(in *reader, present bool) {
	old := t.rows
	advance := func(columns uint64) {
		next := t.predict(&old[0])
		in.addErrors(&next, columns)
		t.move(&next, &next)
		t.carry(&old[0], &next)
		old = old[1:]
	}
	for present && in.err == nil {
		edit := in.uint()
		switch kind, n := edit&3, edit>>2; {
		case edit == keep:
			present = false
		case kind == add && len(t.spare) < maxRows:
			t.lastKey += in.int()
			t.spare = append(t.spare, tracked{row: row{key: t.lastKey}})
			in.addErrors(&t.spare[len(t.spare)-1].values, n)
		case kind == alter && len(old) > 0:
			advance(n)
		case kind == drop && n <= uint64(len(old)):
			old = old[n:]
		case kind == keep && n <= uint64(len(old)):
			for range n {
				advance(0)
			}
		default:
			in.fail("an edit does not fit its table")
		}
	}
	for t.spare = slices.Grow(t.spare, len(old)); len(old) > 0; {
		advance(0)
	}
	t.swapRows()
	if len(t.rows) > maxRows {
		in.fail("a table has too many rows")
	}
}

// addErrors skips the columns that a later release has added.
func (in *reader) addErrors(v *values, columns uint64) {
	for ; columns != 0; columns &= columns - 1 {
		if i, by := bits.TrailingZeros64(columns), in.int(); i < len(v) {
			v[i] += by
		}
	}
}

func newTables() [sectionCount]table {
	return [sectionCount]table{
		entitySection: {rules: []rule{eased, eased, steady, same, moved, moved, down, down}},
		seatSection:   {rules: []rule{same, same, steady, steady}},
		eventSection:  {rules: []rule{up}},
		roundSection:  {rules: []rule{down}},
		linkSection:   {rules: []rule{steady}},
	}
}
