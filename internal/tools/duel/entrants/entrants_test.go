package entrants_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/internal/tools/duel/entrants"
)

const plain = "name,command\nRózsa Péter,\"python3 \"\"my bot.py\"\"\"\nKurt Gödel,easy\n"

func encoded(as encoding.Encoding, text string) string {
	file, _ := as.NewEncoder().String(text)
	return file
}

var saved = map[string]string{
	"plain":             plain,
	"Excel's UTF-8":     "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"),
	"Excel's plain CSV": encoded(charmap.Windows1252, strings.ReplaceAll(plain, ",", ";")),
	"Unicode text":      encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), strings.ReplaceAll(plain, ",", "\t")),
	"big-endian":        encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), plain),
	"an old Mac":        strings.ReplaceAll(plain, "\n", "\r"),
	"a sep line":        "\ufeffsep=:\r\n" + strings.ReplaceAll(plain, ",", ":"),
	"a title":           "Class \"4b\", spring\n,\n" + plain,
	"two lists joined":  plain + "\n,\nName,Command",
	"combining accents": strings.ReplaceAll(plain, "é", "e\u0301"),
	"typed by hand":     " Name , COMMAND\n Rózsa  Péter , python3\u00a0\"my bot.py\" \nKurt Gödel, \"easy\",",
	"more columns":      "Command\tNote\tName\t\n\"python3 \"\"my bot.py\"\"\"\t\"late,\nagain\"\tRózsa Péter\n\t\t\neasy\t\t\x1b[31mKurt Gödel\t",
}

func TestEveryWayOfSavingAListGivesTheSameEntrants(t *testing.T) {
	want := []entrants.Entrant{{Name: "Rózsa Péter", Command: `python3 "my bot.py"`}, {Name: "Kurt Gödel", Command: "easy"}}
	for way, file := range saved {
		list, err := entrants.Parse([]byte(file))
		if err != nil || !slices.Equal(list.Entrants, want) || list.Windows1252 != (way == "Excel's plain CSV") {
			t.Errorf("%s: got %+v, %v", way, list, err)
		}
	}
}

func TestAWrongListNamesItsRows(t *testing.T) {
	for file, want := range map[string]string{
		"":                                      `no row has the headings "name" and "command"`,
		"student,command\nada,easy":             `no row has the headings`,
		"PK\x03\x04\x00\x00":                    `save it as "CSV UTF-8"`,
		"\nname,command\n,\n":                   "no entrants under the headings in row 2",
		"name,Name,command":                     `row 1: two columns are headed "name"`,
		"sep=;\nname;command\n\nada\n;easy":     "row 3: ada has no command: give one, or delete the row\nrow 4: the name is empty",
		"name,command\nAda,easy\nada,x":         "row 3: ada is also the name in row 2",
		"name,command\nLovelace, Ada,easy":      "row 2: it has more cells than there are headings",
		"name,command\nada,\"one\ntwo\"":        "row 2: the command of ada has more than one line",
		"name,command,note\na,b,\"x\ny\"\nkurt": "row 3: kurt has no command",
		"name,command,note\na,b,\"x\nkurt,easy": "row 2: a cell starts with a double quote",
		plain + strings.Repeat("é", 65) + ",x":  "row 4: the name has more than 64 characters",
		plain + strings.Repeat("\n", 1<<20):     "over 1 MB",
	} {
		if _, err := entrants.Parse([]byte(file)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.60q: got %v, want %q", file, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, file := range saved {
		f.Add([]byte(file))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		list, err := entrants.Parse(file)
		if err != nil {
			return
		}
		names := map[string]bool{}
		for _, e := range list.Entrants {
			if e.Name == "" || names[e.Name] || strings.ContainsAny(e.Name, "\x1b\n\t") || plaintext.Clean(e.Name) == "" || e.Command == "" || strings.ContainsAny(e.Command, "\x00\n") {
				t.Errorf("got %q", e)
			}
			names[e.Name] = true
		}
	})
}
