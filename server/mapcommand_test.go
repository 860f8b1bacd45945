package server_test

import (
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
)

func runMap(t *testing.T, name, text string, flags ...string) (string, error) {
	var out strings.Builder
	err := server.New(snakes.Game(), tanks.Game()).Run(t.Context(), append([]string{"map", writeFile(t, name, text)}, flags...), &out, io.Discard)
	return out.String(), err
}

const yard = `.....................
.S.....S.....S.....S.
.....................
....##...333...##....
....##.........##....
.R..33....F....33..R.
....##.........##....
....##...333...##....
.....................
.S.....S.....S.....S.
.....................
`

func TestMapChecksAndDrawsAFile(t *testing.T) {
	t.Parallel()
	out, err := runMap(t, "Yard.TXT", "\ufeff"+strings.ReplaceAll(yard, "\n", "\r\n"), "--rounds", "0")
	site.Must(t, err)
	for _, want := range []string{`yard is a sound map for tanks, in ffa, teams, ctf, survival\.`, `not offered for trial: .*course`, `\| +a +b .* c +d +\|`, `\| +e +f .* g +h +\|`, `####`} {
		if !regexp.MustCompile(want).MatchString(out) {
			t.Errorf("there is no %s in:\n%s", want, out)
		}
	}

	mustSay(t, site.Err(runMap(t, "yard.txt", strings.Replace(yard, "F", "?", 1))), "line 6, column 11")
	mustSay(t, site.Err(runMap(t, "yard.map", yard)), "NAME.txt")
	mustSay(t, site.Err(runMap(t, "my yard.txt", yard)), "letters, digits and hyphens")
	mustSay(t, site.Err(runMap(t, "yard.txt", yard, "--rounds", "5")), "--rounds must be from 100")
}
