package keyfile_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"

	"github.com/hovershell/hovershell/server/internal/keyfile"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func signer(seed byte) gossh.Signer {
	return must(gossh.NewSignerFromKey(ed25519.NewKeyFromSeed(slices.Repeat([]byte{seed}, ed25519.SeedSize))))
}

func line(key gossh.PublicKey) string {
	return strings.TrimSpace(string(gossh.MarshalAuthorizedKey(key))) + " me@home"
}

var ada, bob = line(signer(1).PublicKey()), line(signer(2).PublicKey())

// expect reads a file, and checks how many keys count and what each warning says.
func expect(t *testing.T, content string, keys int, warnings ...string) keyfile.File {
	t.Helper()
	path := filepath.Join(t.TempDir(), "keys")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := keyfile.Read(path)
	warned := slices.EqualFunc(file.Warnings, warnings, func(got, want string) bool { return strings.HasPrefix(got, path+want) })
	if got := file.Fingerprints(time.Now()); err != nil || len(got) != keys || !warned {
		t.Errorf("%q: got %q, %q, %v; want %d keys and %q", content, got, file.Warnings, err, keys, warnings)
	}
	return file
}

func TestALineWithAnOptionThatCannotBeEnforcedIsSkippedAndNamed(t *testing.T) {
	for options, named := range map[string]string{
		`restrict,command="rrsync -ro /, pty"`: "restrict, command",
		`COMMAND="true"`:                       "COMMAND",
		`from="192.0.2.1"`:                     "from",
		`From="192.0.2.1"`:                     "From",
		`Cert-Authority,principals="ada"`:      "Cert-Authority, principals",
		`verify-required`:                      "verify-required",
		`restrict`:                             "restrict",
		`pty,No-Pty`:                           "No-Pty",
		`expiry-time="tomorrow"`:               "expiry-time unless",
		`expiry-time="29991340"`:               "expiry-time unless",
		`expiry-time="00010101Z"`:              "expiry-time unless",
		`tunnel="x"`:                           "tunnel",
		`permitopen="db"`:                      "permitopen",
		`environment="x"`:                      "environment",
		`invented-later`:                       "invented-later",
	} {
		expect(t, "# admins\n"+options+" "+ada+"\n"+bob, 1, ":2: skipped, as Hovershell cannot enforce "+named)
	}
}

func TestOptionsThatForbidNothingHereAreAccepted(t *testing.T) {
	for _, options := range []string{"restrict,pty", "No-X11-Forwarding,no-port-forwarding", `environment="A=b c",permitopen="db:5432"`,
		`permitlisten="8080",permitopen="[::1]:*",tunnel="0"`, "no-touch-required"} {
		expect(t, options+" "+ada, 1)
	}
}

func TestTheFirstLineThatSshdWouldTakeCounts(t *testing.T) {
	expect(t, `command="true" `+ada+"\n"+ada, 0, ":1: skipped", ":2: skipped, as line 1 restricts")
	expect(t, ada+"\n"+`command="true" `+ada, 1, ":2: skipped")
	expect(t, `from="192.0.2.1" `+ada+"\n"+ada, 1, ":1: skipped")
}

func TestAKeyCountsUntilItsEarliestExpiry(t *testing.T) {
	expect(t, `Expiry-Time="20200101" `+ada, 0, ":1: skipped, as its expiry-time has passed")
	for options, end := range map[string]time.Time{
		`expiry-time="29990102"`:                               time.Date(2999, 1, 2, 0, 0, 0, 0, time.Local),
		`Expiry-Time="299901020304Z"`:                          time.Date(2999, 1, 2, 3, 4, 0, 0, time.UTC),
		`expiry-time="29980102030405Z",expiry-time="29990102"`: time.Date(2998, 1, 2, 3, 4, 5, 0, time.UTC),
	} {
		file := expect(t, options+" "+ada+"\n"+bob, 2)
		if got := file.Expiries(time.Now()); len(got) != 1 || !got[0].Equal(end) || len(file.Fingerprints(end)) != 1 {
			t.Errorf("%s: expires at %v, and then lists %q", options, got, file.Fingerprints(end))
		}
	}
}

func TestACertificateIsNamed(t *testing.T) {
	certificate := &gossh.Certificate{Key: signer(1).PublicKey(), CertType: gossh.UserCert}
	if err := certificate.SignCert(rand.Reader, signer(2)); err != nil {
		t.Fatal(err)
	}
	expect(t, line(certificate), 0, ":1: skipped, as it is a certificate")
}

func TestFilesAsPeopleSaveAndJoinThem(t *testing.T) {
	plain := "# admins\n\n" + ada + "\n \t\n  " + bob + "\nrestrict " + ada + "\n"
	for _, content := range []string{
		plain,
		strings.ReplaceAll(plain, "\n", "\r"),
		strings.ReplaceAll(plain, "\n", "\r\r\n"),
		"\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n\ufeff"),
		strings.ReplaceAll(plain, "me@home", "Ren\xe9"),
		must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)),
	} {
		expect(t, content, 2, ":6: skipped")
	}
	expect(t, ada+bob, 1, ":1: a second key is taken for a comment")
}
