package query

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
)

// A Table is the answer to a query. Its lists are never nil.
type Table struct {
	Columns []string  `json:"columns"`
	Rows    [][]Value `json:"rows"`
}

// A Value is a cell as JSON: null, a number or a string. So no large integer is rounded on its way between nodes.
type Value string

// Null is SQL's NULL.
const Null Value = "null"

// valueOf writes a blob in hexadecimal, and infinity as SQLite's own JSON does.
func valueOf(cell any) Value {
	switch v := cell.(type) {
	case []byte:
		cell = fmt.Sprintf("%X", v)
	case float64:
		if math.IsInf(v, 1) {
			return "9e999"
		} else if math.IsInf(v, -1) {
			return "-9e999"
		}
	}
	encoded, _ := json.Marshal(cell) // SQLite has no NaN
	return Value(encoded)
}

// IsText reports whether the value is neither a number nor NULL.
func (v Value) IsText() bool { return strings.HasPrefix(string(v), `"`) }

// String returns the text or the digits, and nothing for NULL.
func (v Value) String() (text string) {
	if v != Null && !v.IsText() {
		return string(v)
	}
	_ = json.Unmarshal([]byte(v), &text) // it was made as JSON
	return text
}

// MarshalJSON returns the value as it is.
func (v Value) MarshalJSON() ([]byte, error) { return []byte(v), nil }

// UnmarshalJSON keeps the JSON as it is.
func (v *Value) UnmarshalJSON(data []byte) error {
	*v = Value(data)
	return nil
}

// Objects returns a JSON array with an object for each row, whose keys are in the order of
// the columns. A name that is used again gets a number, as in "name:2".
func (t Table) Objects() json.RawMessage {
	keys, taken := make([]Value, len(t.Columns)), map[string]bool{}
	for i, column := range t.Columns {
		name := column
		for n := 2; taken[name]; n++ {
			name = fmt.Sprint(column, ":", n)
		}
		keys[i], taken[name] = valueOf(name), true
	}
	objects := make([]string, len(t.Rows))
	for i, row := range t.Rows {
		fields := make([]string, len(row))
		for j, value := range row {
			fields[j] = string(keys[j] + ":" + value)
		}
		objects[i] = "{" + strings.Join(fields, ",") + "}"
	}
	return json.RawMessage("[" + strings.Join(objects, ",") + "]")
}
