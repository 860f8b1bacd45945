// Package keyfile reads lists of SSH keys in the format of authorized_keys. No
// line counts for more here than it would for sshd.
package keyfile

import (
	"encoding/base64"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var lineEnd = regexp.MustCompile(`\r*\n|\r`)

// A File is the keys that count, and what the host should know of the rest.
type File struct {
	keys []key
	// Warnings each start with the file's name and a line's number.
	Warnings []string
}

type key struct {
	fingerprint string
	expires     time.Time // zero for never
}

// Read fails on a line that is not a key. An empty path is an empty list.
func Read(path string) (File, error) {
	var file File
	if path == "" {
		return file, nil
	}
	content, err := os.ReadFile(path)
	if err == nil {
		content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	}
	if err != nil {
		return file, err
	}
	confinedAt := map[string]int{}
	for index, line := range lineEnd.Split(string(content), -1) {
		// Files that were joined have a byte order mark each.
		if line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")); line == "" || line[0] == '#' {
			continue
		}
		public, comment, options, _, err := gossh.ParseAuthorizedKey([]byte(line))
		if err != nil {
			return File{}, fmt.Errorf("%s:%d: not a public key; a line looks like `ssh-ed25519 AAAA... comment`, in UTF-8", path, index+1)
		}
		warn := func(format string, args ...any) {
			file.Warnings = append(file.Warnings, fmt.Sprintf("%s:%d: ", path, index+1)+fmt.Sprintf(format, args...))
		}
		if slices.ContainsFunc(strings.Fields(comment), isKey) {
			warn("a second key is taken for a comment: give it a line of its own")
		}
		fingerprint, asked := gossh.FingerprintSHA256(public), readOptions(options)
		_, isCertificate := public.(*gossh.Certificate)
		switch {
		case isCertificate:
			warn("skipped, as it is a certificate: list the key itself, from the .pub file without -cert")
		case len(asked.unmet) > 0:
			warn("skipped, as Hovershell cannot enforce %s", strings.Join(asked.unmet, ", "))
			if asked.confines {
				confinedAt[fingerprint] = index + 1
			}
		case confinedAt[fingerprint] > 0:
			warn("skipped, as line %d restricts the same key, and the first line counts", confinedAt[fingerprint])
		case !asked.expires.IsZero() && !asked.expires.After(time.Now()):
			warn("skipped, as its expiry-time has passed")
		default:
			file.keys = append(file.keys, key{fingerprint, asked.expires})
		}
	}
	return file, nil
}

func isKey(word string) bool {
	blob, err := base64.StdEncoding.DecodeString(word)
	if err == nil {
		_, err = gossh.ParsePublicKey(blob)
	}
	return err == nil
}

// Fingerprints lists the keys that have not expired by a time.
func (f File) Fingerprints(now time.Time) (fingerprints []string) {
	for _, key := range f.keys {
		if key.expires.IsZero() || key.expires.After(now) {
			fingerprints = append(fingerprints, key.fingerprint)
		}
	}
	return fingerprints
}

// Expiries lists the times after now at which keys expire.
func (f File) Expiries(now time.Time) (times []time.Time) {
	for _, key := range f.keys {
		if key.expires.After(now) {
			times = append(times, key.expires)
		}
	}
	return times
}
