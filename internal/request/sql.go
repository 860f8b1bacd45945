package request

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/internal/text/sheet"
	"github.com/hovershell/hovershell/store/query"
)

var sqlRows = forAdmins([]*Row{
	{Name: "sql", Raw: true, Acts: true, Args: list("[QUERY...]"), Switches: list("csv"), Summary: "ask the stats a question, or list their views", command: asAdmin(runSQL)},
})

// formatSwitch is at either end of a query. Anywhere else, two dashes start a comment.
var formatSwitch = regexp.MustCompile(`^--(json|csv)(?:\s+|$)|\s+--(json|csv)$`)

// readQuery takes the switches off a query, and the quotes around it that no shell has taken.
func (c *Call) readQuery() string {
	if c.options == nil { // in the chat
		c.options = map[string]string{}
	}
	text := strings.TrimSpace(cmp.Or(c.text, strings.Join(c.args, " ")))
	for found := formatSwitch.FindStringIndex(text); found != nil; found = formatSwitch.FindStringIndex(text) {
		c.options[strings.Trim(text[found[0]:found[1]], "- \t\r\n\f")] = "on"
		text = text[:found[0]] + text[found[1]:]
	}
	if last := len(text) - 1; last > 0 && text[0] == text[last] && strings.ContainsAny(text[:1], `"'`) {
		return text[1:last]
	}
	return text
}

func runSQL(c *Call, admin moderation.Admin) (answer, error) {
	text := c.readQuery()
	if c.has("csv") && c.has("json") {
		return answer{}, misuse("Choose one of --csv and --json.")
	}
	// The log has no query's text, which may name an account that is later deleted. With no
	// detail, the line is only in the full log, where it pushes no ban out of sight.
	admin.Record("sql", "", "")
	table, err := c.arcade.Reports.Query(c.ctx, text)
	if err != nil {
		return answer{}, err
	}
	switch {
	case c.has("csv"):
		return answer{text: asCSV(table)}, nil
	case c.has("json"):
		return answer{data: table.Objects()}, nil
	}
	return answer{text: linedUp(table)}, nil
}

// asCSV has an empty cell for NULL.
func asCSV(table query.Table) string {
	rows := make([][]any, len(table.Rows))
	for i, row := range table.Rows {
		for _, value := range row {
			var cell any = value // a number, whose sign starts no formula
			if value.IsText() {
				cell = value.String()
			}
			rows[i] = append(rows[i], cell)
		}
	}
	return sheet.CSV(table.Columns, rows)
}

func linedUp(table query.Table) string {
	lines := heading()
	for _, name := range table.Columns {
		lines[0] = append(lines[0], plaintext.Clean(name))
	}
	for _, row := range table.Rows {
		cells := make([]string, len(row))
		for i, value := range row {
			cells[i] = plaintext.Clean(value.String())
			if value == query.Null {
				cells[i] = "NULL"
			}
		}
		lines = append(lines, cells)
	}
	return lines.or("No rows.")
}
